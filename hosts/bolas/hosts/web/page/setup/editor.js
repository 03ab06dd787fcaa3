// Shows what a sheet holds and lets the GM correct it. It knows no key: a number is a box, and a table a group.
import { button, complaints, fill, form, html, labelled, on, openDialog, ticked } from "../dom.js";
import { errorText, notify, say } from "../session.js";
import { nameOf } from "../shelf.js";

/** These are set in the sheet's row, or are too deep to be worth more than the text. */
const NOT_SHOWN = ["id", "side", "copies", "kind", "definitions"];
const keyName = (key) => say(`key.${key}`, {}, key);

function field(owner, key, label) {
  const value = owner[key];
  if (typeof value === "boolean") {
    const box = html("input", { type: "checkbox", checked: value });
    on(box, "change", () => Object.assign(owner, { [key]: box.checked }));
    return ticked(label, box);
  }
  if (typeof value === "object") return group(value, label);
  const isNumber = typeof value === "number";
  const box = html("input", { value, type: isNumber && "number", step: "any", required: isNumber, name: key });
  on(box, "input", () => Object.assign(owner, { [key]: isNumber ? Number(box.value) : box.value }));
  return labelled(label, box);
}

function fields(table, hidden = []) {
  const keys = Object.keys(table).filter((key) => !hidden.includes(key) && table[key] !== null);
  const groupsLast = keys.toSorted(
    (one, other) => +(typeof table[one] === "object") - +(typeof table[other] === "object"),
  );
  const label = (key) => (Array.isArray(table) ? (table[key].id ?? table[key].name ?? `${+key + 1}`) : keyName(key));
  const nodes = groupsLast.map((key) => field(table, key, label(key)));
  return html("div", { class: "fields" }, nodes);
}

const group = (table, label) => html("fieldset", {}, html("legend", {}, label), fields(table));

function abilityList({ abilities = [] }) {
  const named = (status) => abilities.filter((each) => each.status === status).map((each) => each.heading);
  const rows = ["automated", "partly", "manual", "no_effect"]
    .filter((status) => named(status).length)
    .map((status) => [html("dt", {}, say(`status.${status}`)), html("dd", {}, named(status).join(say("comma")))]);
  return rows.length > 0 && html("dl", { class: "found" }, rows);
}

/** `save(combatant)` keeps the corrected sheet, or throws what is wrong with it. */
export function editSheet(entry, save) {
  const { body, close } = openDialog(nameOf(entry));
  let sheet = structuredClone(entry.combatant);
  const text = html("textarea", { rows: 16, spellcheck: "false", "aria-label": say("as_text") });
  const figures = html("div");
  const drawer = html("details", {}, html("summary", {}, say("as_text")), text);

  function showText() {
    if (drawer.open) text.value = JSON.stringify(sheet, null, 2);
  }

  function readText() {
    try {
      sheet = { ...JSON.parse(text.value) };
      text.setCustomValidity("");
      fill(figures, fields(sheet, NOT_SHOWN));
    } catch {
      text.setCustomValidity(say("not_json"));
    }
  }

  async function submit() {
    try {
      await save(sheet);
      close();
    } catch (error) {
      const place = error.place?.replace(/^.*?\]\.?/, "");
      notify(new Error([place, errorText(error)].filter(Boolean).join(": ")), { lasting: true });
    }
  }

  on(drawer, "toggle", showText);
  on(figures, "input", showText);
  on(text, "input", readText);
  fill(figures, fields(sheet, NOT_SHOWN));
  const buttons = html(
    "div",
    { class: "row stuck" },
    html("button", { class: "main" }, say("save")),
    button(say("cancel"), close),
  );
  fill(body, abilityList(entry), complaints(entry.warnings ?? []), form(submit, figures, drawer, buttons));
}
