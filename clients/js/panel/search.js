// Finding one ability among many, by any of its names.
import { html } from "./dom.js";

const ROWS = 12;
const HIRAGANA_TO_KATAKANA = 0x60;

export const isMany = (items) => items.length > ROWS;

/** Case, width, spacing and the kind of kana do not count. */
const plain = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + HIRAGANA_TO_KATAKANA))
    .replace(/[^\p{L}\p{N}]/gu, "");

/** Return the first few items with the query in a name, those that begin with it first; or null for no query. */
export function matching(items, query, namesOf) {
  const wanted = plain(query);
  const having = (test) => items.filter((item) => namesOf(item).some((name) => plain(name)[test](wanted)));
  return wanted ? [...new Set([...having("startsWith"), ...having("includes")])].slice(0, ROWS) : null;
}

export function searchBox(panel, found) {
  const label = panel.say("search");
  const oninput = ({ target }) => panel.search(target.value);
  const box = { type: "search", class: "search", placeholder: label, "aria-label": label, autocomplete: "off" };
  return [
    html("input", { ...box, value: panel.query, oninput }),
    found?.length === 0 && html("p", { class: "soft none", role: "status" }, panel.say("none_found")),
  ];
}
