// What the GM keeps on the server between evenings: sheets, a half-made fight, and a note on each fight.

export async function openShelf(client) {
  const kept = new Map(Object.entries((await client.shelf()).shelf));
  return {
    get: (key) => kept.get(key),
    /** The keys and values under one heading, such as `sheet`. */
    under: (heading) => [...kept].filter(([key]) => key.startsWith(`${heading}:`)),
    /** Keep a value, or with null forget it. */
    async put(key, value) {
      await client.shelve({ key, value });
      if (value === null) kept.delete(key);
      else kept.set(key, structuredClone(value));
    },
  };
}

export const sheetKey = (ruleset, { combatant }) => `sheet:${ruleset}:${combatant.id}`;
