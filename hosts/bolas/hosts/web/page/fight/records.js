// What is left of a fight: its replay and log to take home, and the party for the next one.
import { button, download, fill, html, openDialog, secretCopies, secretName } from "../dom.js";
import { guarded, ownLink, say, sideName, sidesInOrder } from "../session.js";
import { emptyDraft, freeId, mayBecome } from "../setup/draft.js";
import { nameOf, openShelf } from "../shelf.js";

/** Return a button for the replay and one for the log, as a `viewer` sees them. `label(kind)` gives their texts. */
export function recordButtons({ fight, view, encounter }, viewer, label, isSecret = viewer === "gm") {
  const title = (view.title || encounter) + (viewer === "gm" ? "" : ` (${sideName(viewer)})`);
  const name = isSecret ? secretName(title) : title;
  const savers = {
    replay: async () => download(`${name}.html`, (await fight.replay({ viewer })).html, "text/html"),
    log: async () => download(`${name}.jsonl`, (await fight.export({ viewer })).log, "application/x-ndjson"),
  };
  return Object.entries(savers).map(([kind, save]) => button(label(kind), guarded(save)));
}

function gmsRecords(table) {
  const sides = sidesInOrder(Object.values(table.view.combatants));
  // The foes' copies hold their sheets, which the party must not see.
  const isSecret = (side) => side !== "party" && sides.includes("party");
  const forSide = (side) =>
    recordButtons(table, side, (kind) => say(`${kind}_for`, { side: sideName(side) }), isSecret(side));
  const own = recordButtons(table, "gm", (kind) => say(`gm_${kind}`));
  return [
    html("div", { class: "row" }, sides.filter((side) => !isSecret(side)).map(forSide)),
    secretCopies(own, sides.filter(isSecret).map(forSide)),
  ];
}

async function sidesRecords(table) {
  const earlier = (await table.client.list()).encounters.filter((id) => id !== table.encounter);
  const views = await Promise.all(earlier.map((encounter) => table.client.view({ encounter })));
  const links = earlier.map((encounter, at) =>
    html("li", {}, html("a", { class: "button", href: ownLink({ encounter }) }, views[at].title || encounter)),
  );
  return [
    html("div", { class: "row" }, recordButtons(table, table.view.viewer, say)),
    links.length > 0 && [html("h3", {}, say("fights")), html("ul", { class: "row" }, links)],
  ];
}

export const openRecords = guarded(async (table) => {
  const records = table.view.viewer === "gm" ? gmsRecords(table) : await sidesRecords(table);
  fill(
    openDialog(say("records")).body,
    records,
    html("p", { class: "hint", id: "opening" }, say("opening"), " ", html("code", {}, table.view.opening)),
  );
});

/** Go to the set-up with the party as it now stands, beside whoever was put there beforehand. The links will follow. */
const setUpNext = guarded(async ({ client, fight, encounter, view: { ruleset } }) => {
  const shelf = await openShelf(client);
  const { options = {}, dice = "manual", sheets = {} } = shelf.get(`fight:${encounter}`) ?? {};
  // A game that carries nothing over begins its next fight from the kept sheets.
  const { combatants } = await fight.carry().catch((error) => {
    if (error.code !== "nothing_to_carry") throw error;
    return { combatants: [] };
  });
  const prepared = shelf.get("draft") ?? emptyDraft(ruleset);
  if (!mayBecome(prepared, ruleset)) return;
  const isPrepared = prepared.ruleset === ruleset && prepared.entries.length > 0;
  const draft = isPrepared ? prepared : { ...emptyDraft(ruleset), options, dice };
  for (const combatant of combatants) {
    const key = sheets[combatant.id];
    const carried = { ...shelf.get(key), key, combatant };
    const isSame = (row) =>
      row.key === key && (key || row.combatant.id === combatant.id) && nameOf(row) === nameOf(carried);
    draft.entries = draft.entries.filter((row) => !isSame(row));
    combatant.id = freeId(combatant.id, (free) => draft.entries.some((row) => row.combatant.id === free));
    draft.entries.push(carried);
  }
  await shelf.put("draft", { ...draft, after: encounter });
  location.href = ownLink({ setup: 1 });
});

export function afterwards(table) {
  const next = table.view.viewer === "gm" && button(say("next_fight"), () => setUpNext(table), { class: "main" });
  return html(
    "div",
    { class: "row afterwards" },
    next,
    button(say("records"), () => openRecords(table)),
  );
}
