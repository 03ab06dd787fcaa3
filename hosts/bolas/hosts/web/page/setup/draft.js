// A prepared fight, as `save_fight` takes one. An entry with a `character` key holds only what is for this fight.
import { say, sidesInOrder, USUAL_SIDES } from "../session.js";
import { nameOf } from "../shelf.js";

const [PARTY] = USUAL_SIDES;
const OF_A_FIGHT = ["area", "position", "hidden", "surprised"];
const only = (table, keys) => Object.fromEntries(Object.entries(table).filter(([key]) => keys.includes(key)));

/** What a sheet's form may say that is for one fight alone, and is never kept with the sheet. */
export const howItStarts = ({ hidden = undefined, surprised = undefined }) => ({ hidden, surprised });

export const freshKey = () => crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);

/** A fight of the whole party's, with the settings that were last used, for a game or else for the party's own. */
export function newDraft(shelf, ruleset = undefined, usual = undefined) {
  const known = [...shelf.prepared.toReversed(), shelf.settings, ...shelf.party.filter((each) => !each.retired)];
  const like = known.find((each) => each && each.ruleset === (ruleset ?? each.ruleset)) ?? {};
  const { walls: _, ...options } = structuredClone(like.options ?? {});
  const dice = like.dice ?? "manual";
  const draft = { ruleset: ruleset ?? like.ruleset ?? usual, title: "", options, dice, entries: [] };
  for (const each of known.toReversed()) if (each?.ruleset === draft.ruleset) addLibrary(draft, each.options?.library);
  for (const each of shelf.able(draft.ruleset)) addEntry(draft, each);
  return draft;
}

/** An entry with its whole sheet, which for a character is as they now stand. */
export function inFull(shelf, entry) {
  const character = shelf.character(entry.character);
  return character ? { ...character, combatant: { ...character.combatant, ...entry.combatant } } : entry;
}

export const sidesOf = (shelf, draft) => sidesInOrder(draft.entries.map((each) => inFull(shelf, each).combatant));

/** An id like this one for which `isTaken` is false. */
export function freeId(id, isTaken) {
  let free = id;
  for (let number = 2; isTaken(free); number++) free = `${id}-${number}`;
  return free;
}

/** Add a sheet. If that very one is there already, a monster gains copies and a character stays as they are. */
export function addEntry(draft, entry, placed = {}) {
  if (entry.party) {
    if (!draft.entries.some((row) => row.character === entry.key))
      draft.entries.push({ character: entry.key, combatant: only(placed, OF_A_FIGHT) });
    return;
  }
  const added = structuredClone(only(entry, ["combatant", "key", "revision", "abilities", "warnings"]));
  const { id, copies = 1 } = added.combatant;
  const isSame = (row) => entry.key && row.key === entry.key && row.revision === entry.revision && !row.corrected;
  const same = draft.entries.find(isSame)?.combatant;
  if (same) {
    same.copies = (same.copies ?? 1) + copies;
    return;
  }
  added.combatant.id = freeId(id, (free) => draft.entries.some((each) => each.combatant.id === free));
  // A sheet without a name goes by its id, and must not seem renamed.
  if (added.combatant.id !== id) added.combatant.name = nameOf(entry);
  draft.entries.push(added);
}

/** Make the draft a game's, and tell whether it is. This asks first if it would take out more than the party. */
export function become(shelf, draft, ruleset) {
  if (ruleset === draft.ruleset) return true;
  if (draft.entries.some((each) => !each.character) && !confirm(say("other_game"))) return false;
  Object.assign(draft, newDraft(shelf, ruleset), { title: draft.title, first: undefined });
  return true;
}

/** The side of a scenario that is the players', if any is. One of foes alone is for the party as it is. */
function playersSide(sheets, options) {
  if (sheets.some(({ side }) => side === PARTY)) return PARTY;
  const hasTwoSides = sheets.some(({ side }) => side !== sheets[0].side);
  return options.players ?? (hasTwoSides ? sheets.find(({ kind }) => !kind)?.side : undefined);
}

/**
 * Add a scenario's cast, and take its settings. Its players' side joins the party, and fights in place of the rest.
 * Returns how they were `kept`, and the names of the abilities that its library has `redefined`.
 */
export async function addScenario(shelf, draft, { title = "", ruleset, options, first, entries }) {
  const sheets = entries.map(({ combatant }) => combatant);
  const players = playersSide(sheets, options);
  const renamed = (side) => (side === players ? PARTY : side);
  const cast = sheets.map((each) => ({ ruleset, combatant: { ...each, side: renamed(each.side) } }));
  const own = cast.filter(({ combatant }) => combatant.side === PARTY && !(combatant.copies > 1));
  const { library, ...others } = options;
  const { kept } = await shelf.client.keep_sheets({ entries: own, update: false, library });
  await shelf.refresh();

  Object.assign(draft, { title: title || draft.title, first: first ? renamed(first) : undefined });
  // A scenario leaves out whatever is at its default, so an earlier fight's options must not show through.
  draft.options = { ...only(draft.options, ["library"]), ...others };
  if (options.players) draft.options.players = renamed(options.players);
  if (own.length) draft.entries = draft.entries.filter((each) => !each.character);
  for (const [at, each] of kept.entries()) addEntry(draft, each, own[at].combatant);
  for (const entry of cast.filter((each) => !own.includes(each))) addEntry(draft, entry);
  return { kept, redefined: addLibrary(draft, library) };
}

/** Keep a scenario as a prepared fight of its own, and return how its players' side were kept. */
export async function prepare(shelf, scenario) {
  const fight = newDraft(shelf, scenario.ruleset);
  const { kept } = await addScenario(shelf, fight, scenario);
  await shelf.client.save_fight({ key: freshKey(), revision: 0, fight });
  return kept;
}

/** Add some abilities, and return the names of those that this has changed. */
export function addLibrary(draft, library = {}) {
  const before = draft.options.library ?? {};
  const names = Object.keys(library);
  if (names.length) draft.options.library = { ...before, ...library };
  return names.filter(
    (name) => Object.hasOwn(before, name) && JSON.stringify(before[name]) !== JSON.stringify(library[name]),
  );
}
