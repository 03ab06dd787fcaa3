// What is left of a fight: its replay and log to take home, and the party for the next one.
import { button, byId, download, fill, html, openDialog, secretCopies, secretName } from "../dom.js";
import { guarded, ownLink, say, sideName, sidesInOrder } from "../session.js";
import { freshKey } from "../setup/draft.js";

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

/** Go to the first fight that is prepared, or else a new one. A fight that a program began joins the campaign first. */
const setUpNext = guarded(async ({ client, encounter }) => {
  await client.mark_fight({ fight: encounter, adopt: true });
  const { prepared } = await client.campaign();
  location.href = ownLink({ setup: prepared[0]?.key ?? freshKey() });
});

/** Tell the GM if what they do in this fight will not reach the party. */
export async function warnIfPast(client, encounter) {
  const { fights } = await client.campaign();
  const note = fights.find((each) => each.encounter === encounter);
  const isPast = note?.number > 0 && fights.some((each) => each.number > note.number && !each.called_off);
  const code = note?.called_off ? "campaign.was_called_off" : isPast && "campaign.is_past";
  if (code) byId("title").after(html("p", { id: "past", class: "complaints" }, say(code)));
}

export function afterwards(table) {
  const next = table.view.viewer === "gm" && button(say("next_fight"), () => setUpNext(table), { class: "main" });
  return html(
    "div",
    { class: "row afterwards" },
    next,
    button(say("records"), () => openRecords(table)),
  );
}
