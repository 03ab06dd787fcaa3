// The campaign as the server keeps it, and the list of its sheets to pick from.
import { button, html, on, redraw } from "./dom.js";
import { guarded, language, say } from "./session.js";

const MOST_SHOWN = 30;
const plain = (text) => text.normalize("NFKC").toLowerCase();
const outOf = (now, most) => (now === undefined ? most : `${now} / ${most}`);

export const nameOf = ({ combatant }) => combatant.name || combatant.id;

/** What a write must name. */
export const revisionOf = ({ key, revision }) => ({ key, revision });

/** The level, HP and MP, or in D6 the attributes, as a list of texts. */
export function mainFigures({ combatant }) {
  const hp = combatant.hp ?? combatant.sections?.map((each) => each.current_hp ?? each.hp).join(" / ");
  return [
    combatant.level !== undefined && `${say("key.level")} ${combatant.level}`,
    hp && `HP ${outOf(combatant.current_hp, hp)}`,
    combatant.mp && `MP ${outOf(combatant.current_mp, combatant.mp)}`,
    ...["brawn", "finesse", "earned_xp"].map((key) => combatant[key] && `${say(`key.${key}`)} ${combatant[key]}`),
  ].filter(Boolean);
}

/** Return what `campaign` gives, with the `bestiary`. It is only a copy: every change is the server's to make. */
export async function openShelf(client) {
  /** @type {any} */
  const shelf = {
    client,
    async refresh() {
      const [campaign, { sheets }] = await Promise.all([client.campaign(), client.bestiary()]);
      Object.assign(shelf, campaign, { bestiary: sheets });
    },
    character: (key) => shelf.party.find((each) => each.key === key),
    /** Those of a game's characters who can fight. */
    able: (ruleset) => shelf.party.filter((each) => each.ruleset === ruleset && !each.retired && !each.dead),
  };
  await shelf.refresh();
  return shelf;
}

/**
 * The bestiary, after any `characters` who may be picked: the list's `node`, and `draw(ruleset)`.
 * `pick` gets the whole entry, with a character as they now stand.
 */
export function keptSheets(shelf, pick, characters = () => []) {
  const search = html("input", { type: "search", "aria-label": say("search"), placeholder: say("search") });
  const lists = html("div", { class: "kept" });
  let game;

  function row({ entry, name, hasNamesake }) {
    const forget = guarded(async () => {
      if (!confirm(say("forget_sure", { name }))) return;
      try {
        await shelf.client.forget_sheet(revisionOf(entry));
      } finally {
        await shelf.refresh();
        draw(game);
      }
    });
    const add = guarded(async () => pick(await shelf.client.sheet({ key: entry.key })));
    return html(
      "li",
      {},
      button(name, add, { "data-key": entry.key, "aria-label": say("add_named", { name }) }),
      !entry.party && button("×", forget, { class: "icon", "aria-label": say("forget", { name }) }),
      hasNamesake && html("small", { class: "hint" }, mainFigures(entry).join(" · ")),
    );
  }

  function list(heading, kept) {
    const names = distinctNames(kept);
    const repeated = new Set(kept.map(nameOf).filter((name, at) => name !== names[at]));
    const found = kept
      .map((entry, at) => ({ entry, name: names[at], hasNamesake: repeated.has(nameOf(entry)) }))
      .filter(({ name }) => plain(name).includes(plain(search.value)))
      .sort((one, other) => one.name.localeCompare(other.name, language));
    return [
      html("h3", {}, say(heading)),
      found.length
        ? html("ul", {}, found.slice(0, MOST_SHOWN).map(row))
        : html("p", { class: "hint" }, say("none_kept")),
      found.length > MOST_SHOWN && html("p", { class: "hint" }, say("and_more", { count: found.length - MOST_SHOWN })),
    ];
  }

  function draw(ruleset) {
    game = ruleset;
    const [party, monsters] = [characters(), shelf.bestiary.filter((each) => each.ruleset === ruleset)];
    search.hidden = monsters.length < 10;
    redraw(lists, party.length > 0 && list("party", party), list("bestiary", monsters));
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
