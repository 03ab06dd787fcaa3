// The campaign as the server keeps it.
import { say } from "./session.js";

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
      const [campaign, { sheets, kinds }] = await Promise.all([client.campaign(), client.bestiary()]);
      Object.assign(shelf, campaign, { bestiary: sheets, kinds });
    },
    character: (key) => shelf.party.find((each) => each.key === key),
    /** Those of a game's characters who can fight. */
    able: (ruleset) => shelf.party.filter((each) => each.ruleset === ruleset && !each.retired && !each.dead),
  };
  await shelf.refresh();
  return shelf;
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
