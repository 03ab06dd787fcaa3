// What the lobby and the fight share: the link's settings, the words, and the notice of an error.

const allWords = await (await fetch("words.json")).json();

/** The settings are in the link's fragment, which a browser does not send to the server. */
export const link = new URLSearchParams(location.hash.slice(1));
export const language = [link.get("lang"), navigator.language.slice(0, 2), "en"].find((each) =>
  Object.hasOwn(allWords, each),
);
const words = allWords[language];

export const partsFor = (ruleset) => bolasParts(words.parts[ruleset]);
export const { html } = partsFor(Object.keys(words.parts)[0]);
export const say = (code, values = {}) => words.table[code].replace(/\{(\w+)\}/g, (_, name) => values[name]);
/** @returns {any} */
export const byId = (id) => document.getElementById(id);
export const fill = (node, ...children) => node.replaceChildren(...html("div", {}, children).childNodes);

export function linkTo(settings) {
  const chosen = link.has("lang") ? { lang: language } : {};
  return new URL(`#${new URLSearchParams({ ...settings, ...chosen })}`, location.href).href;
}

export function button(label, onClick, attributes = {}) {
  const node = html("button", { type: "button", ...attributes }, label);
  // By the second click of a double click, another button may be under the pointer.
  node.addEventListener("click", ({ detail }) => detail < 2 && onClick());
  return node;
}

export function form(onSubmit, ...children) {
  const node = html("form", {}, children);
  node.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit();
  });
  return node;
}

export function entitle(title) {
  document.title = byId("title").textContent = title;
}

/** Show an error, or with none, take the last one away. */
export function notify(error) {
  const own = { unauthorized: "bad_link", unreachable: "unreachable" }[error?.code];
  byId("notice").textContent = own ? say(own) : (error?.message ?? "");
}
