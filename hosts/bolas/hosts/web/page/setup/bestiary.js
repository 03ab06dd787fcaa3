// The bestiary, to browse by name, level and kind.
import { button, fill, html, labelled, on, redraw, select } from "../dom.js";
import { guarded, language, say } from "../session.js";
import { distinctNames, mainFigures, revisionOf } from "../shelf.js";
import { importNotes } from "./editor.js";

const PAGE = 30;
const FEWEST_FILTERED = 10;
const OF_A_SHEET = ["initiative", "speed", "fortitude", "willpower", "reputation"];
const OF_A_SECTION = ["hp", "accuracy", "damage", "evasion", "defense"];
const { compare } = new Intl.Collator(language, { numeric: true });

/** Neither width nor case counts, and hiragana finds katakana. */
const plain = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
const kindOf = ({ combatant }) => (combatant.undead ? "undead" : (combatant.classification ?? ""));
const listed = (list) => list.map((each) => each.name ?? each.id ?? each).join(say("comma"));
const labelledFigures = (table, keys) =>
  keys
    .filter((key) => table[key] !== undefined)
    .map((key) => `${say(`key.${key}`)} ${table[key]}`)
    .join(" · ");

function preview({ combatant, abilities, warnings }) {
  const { sections = [], weapons = [], skills = {}, loot = [], feats = [], unique_skills = [] } = combatant;
  // An import's own list says which of them Bolas plays.
  const own = abilities.length ? [] : [...feats, ...(combatant.abilities ?? []), ...unique_skills];
  const rows = [
    ...sections.map((each) => [
      sections.length > 1 ? each.id : say("key.section"),
      labelledFigures(each, OF_A_SECTION),
    ]),
    [say("key.weapons"), listed(weapons)],
    [say("key.skills"), listed(Object.entries(skills).map((pair) => pair.join(" ")))],
    [say("key.abilities"), listed(own)],
    [say("key.loot"), listed(loot.map(({ roll, item }) => `${roll}: ${item}`))],
  ].filter(([, text]) => text);
  return [
    html("p", {}, labelledFigures(combatant, OF_A_SHEET)),
    html(
      "dl",
      { class: "found" },
      rows.map(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]),
    ),
    importNotes({ abilities, warnings }),
  ];
}

/**
 * The bestiary, after any `characters` who may be picked: the list's `node`, and `draw(ruleset)`.
 * `pick` gets the whole entry, with a character as they now stand.
 */
export function bestiary(shelf, pick, characters = () => []) {
  const search = html("input", { type: "search", "aria-label": say("search"), placeholder: say("search") });
  const [lowest, highest] = [0, 1].map(() => html("input", { type: "number", min: 0, inputmode: "numeric" }));
  const [ofKinds, party] = [html("div"), html("div", { class: "kept" })];
  const levels = [labelled(say("browse.lowest"), lowest), labelled(say("browse.highest"), highest)];
  const filters = html("div", { class: "filters" }, search, ofKinds, levels);
  const [list, count] = [html("ul", { class: "monsters" }), html("p", { class: "hint", "aria-live": "polite" })];
  let [game, monsters, kind, shown, opened] = [undefined, [], undefined, PAGE, undefined];

  function row({ entry, name }) {
    const { key } = entry;
    const add = guarded(async () => pick(await shelf.client.sheet({ key })));
    const isOpen = opened?.key === key;
    const look = guarded(async () => {
      opened = isOpen ? undefined : await shelf.client.sheet({ key });
      drawList();
      list.querySelector(".preview")?.parentNode.scrollIntoView({ block: "nearest" });
    });
    const forget = guarded(async () => {
      if (!confirm(say("forget_sure", { name }))) return;
      await shelf.client.forget_sheet(revisionOf(entry)).finally(() => shelf.refresh().then(() => draw(game)));
    });
    const facts = [shelf.kinds[kindOf(entry)], ...mainFigures(entry)].filter(Boolean).join(" · ");
    const control = (code, attributes) => ({
      "aria-label": say(code, { name }),
      "data-key": code + key,
      ...attributes,
    });
    return html(
      "li",
      {},
      button(name, add, control("add_named", { class: "pick" })),
      html("small", { class: "hint" }, facts),
      !entry.party && button("▾", look, control("browse.preview", { class: "icon", "aria-expanded": `${isOpen}` })),
      isOpen &&
        html(
          "div",
          { class: "preview stack" },
          preview(opened),
          button(say("browse.forget"), forget, control("forget", { class: "danger" })),
        ),
    );
  }

  function drawList() {
    const words = plain(search.value).split(/\s+/);
    const fits = ({ entry, text, level }) =>
      (kind === undefined || kindOf(entry) === kind) &&
      !(level < lowest.valueAsNumber || level > highest.valueAsNumber) &&
      words.every((word) => text.includes(word));
    const found = filters.hidden ? monsters : monsters.filter(fits);
    const more = () => {
      shown += PAGE;
      drawList();
      list.children[shown - PAGE].firstChild.focus();
    };
    const { scrollTop } = list;
    redraw(
      list,
      found.slice(0, shown).map(row),
      found.length > shown && html("li", {}, button(say("browse.more"), more)),
    );
    list.scrollTop = scrollTop;
    const figures = { shown: Math.min(shown, found.length), count: found.length || monsters.length };
    const code = monsters.length ? `browse.${found.length ? "count" : "no_match"}` : "none_kept";
    fill(count, (!filters.hidden || !monsters.length) && say(code, figures));
  }

  function filter() {
    [shown, list.scrollTop] = [PAGE, 0];
    drawList();
  }

  function draw(ruleset) {
    game = ruleset;
    monsters = named(shelf.bestiary.filter((each) => each.ruleset === ruleset));
    monsters.sort((one, other) => (one.level ?? 0) - (other.level ?? 0) || compare(one.name, other.name));
    const kinds = [...new Set(monsters.map(({ entry }) => kindOf(entry)))];
    if (!kinds.includes(kind)) kind = undefined;
    const pairs = kinds.map((each) => [each, shelf.kinds[each] ?? say("browse.no_kind")]);
    pairs.sort((one, other) => compare(one[1], other[1]));
    const chooser = select([[undefined, say("browse.any_kind")], ...pairs], kind, { "data-key": "kind" });
    on(chooser, "change", () => {
      kind = chooser.chosen();
      filter();
    });
    redraw(ofKinds, labelled(say("browse.kind"), chooser));
    filters.hidden = monsters.length < FEWEST_FILTERED;
    for (const each of [ofKinds, ...levels]) each.hidden = monsters.every(({ level }) => level === undefined);
    const absent = named(characters());
    redraw(party, absent.length > 0 && [html("h3", {}, say("party")), html("ul", {}, absent.map(row))]);
    party.hidden = !absent.length;
    if (!monsters.some(({ entry }) => entry.key === opened?.key && entry.revision === opened.revision))
      opened = undefined;
    drawList();
  }

  for (const each of [search, lowest, highest]) on(each, "input", filter);
  const browser = html("div", { class: "kept" }, html("h3", {}, say("bestiary")), filters, count, list);
  return { node: html("div", { class: "stack" }, party, browser), draw };
}

function named(entries) {
  const names = distinctNames(entries);
  return entries.map((entry, at) => ({ entry, name: names[at], text: plain(names[at]), level: entry.combatant.level }));
}
