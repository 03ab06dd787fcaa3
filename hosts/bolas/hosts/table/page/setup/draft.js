// The fight that is being set up. Each of its `entries` is a sheet as `import` gives one.
import { sidesInOrder } from "../session.js";

export const emptyDraft = (ruleset) => ({ ruleset, title: "", options: {}, dice: "manual", entries: [] });

export const sidesOf = (draft) => sidesInOrder(draft.entries.map(({ combatant }) => combatant));

export const nameOf = ({ combatant }) => combatant.name || combatant.id;

/** Add a sheet. A character who is there already is replaced, and any other gains a copy. */
export function addEntry(draft, entry) {
  const { id, kind } = entry.combatant;
  const at = draft.entries.findIndex((each) => each.combatant.id === id && nameOf(each) === nameOf(entry));
  const added = structuredClone(entry);
  if (at >= 0 && kind) draft.entries[at].combatant.copies = (draft.entries[at].combatant.copies ?? 1) + 1;
  else if (at >= 0) draft.entries[at] = added;
  else {
    const isTaken = () => draft.entries.some((each) => each.combatant.id === added.combatant.id);
    for (let number = 2; isTaken(); number++) added.combatant.id = `${id}-${number}`;
    draft.entries.push(added);
  }
}

/** Add a scenario's cast, and take its settings. */
export function addScenario(draft, { title = "", ruleset, options, first, entries }) {
  if (ruleset !== draft.ruleset) Object.assign(draft, { ruleset, options: {}, entries: [] });
  Object.assign(draft, { title: title || draft.title, first: first ?? undefined });
  addLibrary(draft, options.library);
  Object.assign(draft.options, { ...options, ...(options.library && { library: draft.options.library }) });
  for (const entry of entries) addEntry(draft, entry);
}

export function addLibrary(draft, library) {
  if (library && Object.keys(library).length) draft.options.library = { ...draft.options.library, ...library };
}

export function scenarioOf(draft) {
  const { ruleset, title, options, first, entries } = draft;
  const combatant = entries.map((each) => each.combatant);
  return { ruleset, title, options, combatant, ...(sidesOf(draft).includes(first) && { first }) };
}
