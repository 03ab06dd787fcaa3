// The table's controls, made with the viewer's `bolasDom` from parts.js. Text only ever becomes text nodes.
import { say } from "./session.js";

const SIDE_COLOURS = 6;

/** @type {Record<string, (...given: any[]) => any>} */
const { html, filled } = bolasDom();
export { html };

export function fill(node, ...children) {
  node.replaceChildren();
  filled(node, {}, children);
}

/** @returns {any} */
export const byId = (id) => document.getElementById(id);

export function on(node, type, listener) {
  node.addEventListener(type, listener);
  return node;
}

// By the second click of a double click, another button may be under the pointer.
export const button = (label, onClick, attributes = {}) =>
  on(html("button", { type: "button", ...attributes }, label), "click", ({ detail }) => detail < 2 && onClick());

export const form = (onSubmit, ...children) =>
  on(html("form", {}, children), "submit", (event) => {
    event.preventDefault();
    onSubmit();
  });

export const labelled = (text, field) => html("label", { class: "field" }, html("span", {}, text), field);

export const ticked = (text, box) => html("label", { class: "tick" }, box, html("span", {}, text));

/** A list to choose from, of pairs of a value and its label. `chosen()` gives the value as it was given. */
export function select(pairs, current, attributes = {}) {
  const options = pairs.map(([value, label], at) => html("option", { value: at, selected: value === current }, label));
  const node = html("select", attributes, options);
  return Object.assign(node, { chosen: () => pairs[node.value]?.[0] });
}

export const sideClass = (sides, side) => `side-${Math.max(0, sides.indexOf(side)) % SIDE_COLOURS}`;

/** Redraw part of the page, and give the focus back to the control with the same `data-key`. */
export function redraw(node, ...children) {
  const key = node.contains(document.activeElement) && document.activeElement.getAttribute("data-key");
  fill(node, children);
  if (key) [...node.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key)?.focus();
}

/**
 * Open a modal dialog. It returns the body to fill, and a function that closes it.
 * While it `isEdited()`, every way out asks first, and so does leaving the page.
 */
export function openDialog(title, { isEdited = /** @returns {boolean} */ () => false } = {}) {
  const body = html("div", { class: "body" });
  const warn = (event) => isEdited() && event.preventDefault();

  function close({ asking = true } = {}) {
    if (asking && isEdited() && !confirm(say("form.discard"))) return;
    removeEventListener("beforeunload", warn);
    node.close();
    node.remove();
  }

  const header = html("header", {}, html("h2", {}, title), button(say("close"), close));
  const node = html("dialog", { "aria-label": title }, header, html("p", { class: "notice", role: "alert" }), body);
  addEventListener("beforeunload", warn);
  on(node, "cancel", (event) => {
    if (event.target !== node || !event.cancelable) return;
    event.preventDefault();
    close();
  });
  // A browser lets no page refuse a second Escape, or a second press of Back.
  on(node, "close", () => {
    if (node.isConnected) close();
    if (node.isConnected) node.showModal();
  });
  on(node, "click", ({ target }) => target === node && close());
  document.body.append(node);
  node.showModal();
  return { body, close };
}

export const complaints = (texts) =>
  texts.length > 0 &&
  html(
    "ul",
    { class: "complaints" },
    texts.map((text) => html("li", {}, text)),
  );

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name.replace(/[\\/:*?"<>|\p{Cc}]/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Set apart the downloads that players must not be given. */
export const secretCopies = (...buttons) =>
  html(
    "fieldset",
    { class: "secret" },
    html("legend", {}, say("secret_copies")),
    html("div", { class: "row" }, buttons),
  );

/** The mark comes first, since a long name is cut short at its end. */
export const secretName = (title) => say("secret_file", { title });
