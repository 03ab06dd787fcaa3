// What the GM keeps on the server between evenings: sheets, a half-made fight, and a note on each fight.
// A sheet is never written over. Each version has a key of its own, so no name, id or other tab can displace one.
import { button, html, on, redraw } from "./dom.js";
import { guarded, language, say } from "./session.js";

const MOST_SHOWN = 30;
const plain = (text) => text.normalize("NFKC").toLowerCase();
const outOf = (now, most) => (now === undefined ? most : `${now} / ${most}`);

export const nameOf = ({ combatant }) => combatant.name || combatant.id;

/** A sheet as text, without its place in a fight, and whatever the order of its keys. */
const figuresOf = ({ combatant: { id, name, side, copies, ...figures } }) =>
  JSON.stringify(figures, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

export const areAlike = (one, other) => nameOf(one) === nameOf(other) && figuresOf(one) === figuresOf(other);

/** The level, HP and MP, as a list of texts. */
export function mainFigures({ combatant }) {
  const hp = combatant.hp ?? combatant.sections?.map((each) => each.current_hp ?? each.hp).join(" / ");
  return [
    combatant.level !== undefined && `${say("key.level")} ${combatant.level}`,
    hp && `HP ${outOf(combatant.current_hp, hp)}`,
    combatant.mp && `MP ${outOf(combatant.current_mp, combatant.mp)}`,
  ].filter(Boolean);
}

export async function openShelf(client) {
  let kept;
  const shelf = {
    /** Read it again, since another tab may have changed it. */
    async refresh() {
      kept = new Map(Object.entries((await client.shelf()).shelf));
    },
    get: (key) => kept.get(key),
    /** Keep a value, or with null forget it. */
    async put(key, value) {
      await client.shelve({ key, value });
      if (value === null) kept.delete(key);
      else kept.set(key, structuredClone(value));
    },
    /** A game's sheets, oldest first, each with its `key`. */
    sheets: (ruleset) =>
      [...kept].filter(([key]) => key.startsWith(`sheet:${ruleset}:`)).map(([key, entry]) => ({ ...entry, key })),
    /** Keep a sheet beside all the others, and return its key. */
    async add(ruleset, entry) {
      const key = `sheet:${ruleset}:${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`;
      await shelf.put(key, { ...entry, key: undefined, combatant: { ...entry.combatant, copies: undefined } });
      return key;
    },
    /** The kept sheet that is just as an entry stands. */
    holding: (ruleset, entry) =>
      shelf.sheets(ruleset).find((each) => each.combatant.side === entry.combatant.side && areAlike(each, entry)),
    /** Keep a corrected entry in place of the sheet that it came from. Under a new name, it is a new sheet. */
    async correct(ruleset, entry) {
      await shelf.refresh();
      const [same, source] = [shelf.holding(ruleset, entry), entry.key];
      entry.key = same?.key ?? (await shelf.add(ruleset, entry));
      if (!same && kept.has(source) && nameOf(kept.get(source)) === nameOf(entry)) await shelf.put(source, null);
    },
  };
  await shelf.refresh();
  return shelf;
}

/** The party and the bestiary: the list's `node`, and `draw(ruleset)`. `pick` gets a list of the chosen entries. */
export function keptSheets(shelf, pick, { severally = true } = {}) {
  const search = html("input", { type: "search", "aria-label": say("search"), placeholder: say("search") });
  const lists = html("div", { class: "kept" });
  let game;

  function row({ entry, name, hasNamesake }) {
    const forget = guarded(async () => {
      if (!confirm(say("forget_sure", { name }))) return;
      await shelf.put(entry.key, null);
      draw(game);
    });
    return html(
      "li",
      {},
      button(name, () => pick([entry]), { "data-key": entry.key, "aria-label": say("add_named", { name }) }),
      button("×", forget, { class: "icon", "aria-label": say("forget", { name }) }),
      hasNamesake && html("small", { class: "hint" }, mainFigures(entry).join(" · ")),
    );
  }

  function list(heading, sheets) {
    const entries = sheets.map(({ entry }) => entry);
    const all =
      severally &&
      heading === "party" &&
      sheets.length > 1 &&
      button(say("add_all"), () => pick(entries), { "data-key": "all" });
    return [
      html("div", { class: "row apart" }, html("h3", {}, say(heading)), all),
      sheets.length
        ? html("ul", {}, sheets.slice(0, MOST_SHOWN).map(row))
        : html("p", { class: "hint" }, say("none_kept")),
      sheets.length > MOST_SHOWN &&
        html("p", { class: "hint" }, say("and_more", { count: sheets.length - MOST_SHOWN })),
    ];
  }

  function draw(ruleset) {
    game = ruleset;
    const kept = shelf.sheets(ruleset);
    const names = distinctNames(kept);
    const repeated = new Set(kept.map(nameOf).filter((name, at) => name !== names[at]));
    const found = kept
      .map((entry, at) => ({ entry, name: names[at], hasNamesake: repeated.has(nameOf(entry)) }))
      .filter(({ name }) => plain(name).includes(plain(search.value)))
      .sort((one, other) => one.name.localeCompare(other.name, language));
    const onSide = (wanted) => found.filter(({ entry }) => (entry.combatant.side === "party") === wanted);
    search.hidden = kept.length < 10;
    redraw(lists, list("party", onSide(true)), list("bestiary", onSide(false)));
  }

  on(search, "input", () => draw(game));
  return { node: html("div", { class: "stack" }, search, lists), draw };
}

/** The names of some entries, where a second Goblin is "Goblin (2)". */
export function distinctNames(entries) {
  const [own, given] = [new Set(entries.map(nameOf)), new Set()];
  return entries.map((entry) => {
    let name = nameOf(entry);
    for (let number = 2; given.has(name) || (number > 2 && own.has(name)); number++)
      name = `${nameOf(entry)} (${number})`;
    given.add(name);
    return name;
  });
}
