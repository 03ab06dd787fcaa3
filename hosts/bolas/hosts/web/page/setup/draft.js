// The fight that is being set up. Each of its `entries` is a sheet as `import` gives one,
// with the `key` of the kept sheet that it came from, if any.
import { say, sidesInOrder } from "../session.js";
import { areAlike, distinctNames, nameOf } from "../shelf.js";

export const emptyDraft = (ruleset) => ({ ruleset, title: "", options: {}, dice: "manual", entries: [] });

export const sidesOf = (draft) => sidesInOrder(draft.entries.map(({ combatant }) => combatant));

/** An id like this one for which `isTaken` is false. */
export function freeId(id, isTaken) {
  let free = id;
  for (let number = 2; isTaken(free); number++) free = `${id}-${number}`;
  return free;
}

/** Add a sheet. If that very one is there already, a monster gains copies and a character stays as it stands. */
export function addEntry(draft, entry) {
  const { id, kind, side, copies = 1 } = entry.combatant;
  function isSame(row) {
    const hasSameSource = entry.key && row.key === entry.key;
    if (hasSameSource && !kind) return nameOf(row) === nameOf(entry);
    return (hasSameSource || row.combatant.id === id) && row.combatant.side === side && areAlike(row, entry);
  }
  const same = draft.entries.find(isSame)?.combatant;
  if (same && kind) same.copies = (same.copies ?? 1) + copies;
  if (same) return;
  const added = structuredClone(entry);
  added.combatant.id = freeId(id, (free) => draft.entries.some((each) => each.combatant.id === free));
  // A sheet without a name goes by its id, and must not seem renamed.
  if (added.combatant.id !== id) added.combatant.name = nameOf(entry);
  draft.entries.push(added);
}

/** Tell whether the draft may become a game's, asking first if that would empty it. */
export const mayBecome = (draft, ruleset) =>
  ruleset === draft.ruleset || !draft.entries.length || confirm(say("other_game"));

/** Add a scenario's cast, and take its settings. Returns what `addLibrary` does. */
export function addScenario(draft, { title = "", ruleset, options, first, entries }) {
  const { library, ...others } = options;
  if (ruleset !== draft.ruleset) Object.assign(draft, { ruleset, options: {}, entries: [] });
  Object.assign(draft, { title: title || draft.title, first: first ?? undefined });
  Object.assign(draft.options, others);
  for (const entry of entries) addEntry(draft, entry);
  return addLibrary(draft, library);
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

/** The draft as a scenario, in which no two have one name. */
export function scenarioOf(draft) {
  const { ruleset, title, options, first, entries } = draft;
  const combatant = distinctNames(entries).map((name, at) => {
    const [sheet, own] = [entries[at].combatant, nameOf(entries[at])];
    // What a monster is, and so what it can do by nature, goes by its own name.
    return name === own ? sheet : { ...(sheet.kind === "monster" && { species: own }), ...sheet, name };
  });
  return { ruleset, title, options, combatant, ...(sidesOf(draft).includes(first) && { first }) };
}
