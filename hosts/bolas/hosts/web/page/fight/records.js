// What is left of a fight: its replay and log to take home, and the party for the next one.
import { button, byId, download, fill, html, openDialog, secretCopies, secretName } from "../dom.js";
import { guarded, ownLink, say, sideName, sidesInOrder } from "../session.js";
import { freshKey } from "../setup/draft.js";

const POLL_MS = 700;

/** What stands before and after a title in the name of a `viewer`'s copy. */
const naming = (viewer, isSecret) => ({
  prefix: isSecret ? secretName("") : "",
  suffix: viewer === "gm" ? "" : ` (${sideName(viewer)})`,
});

/** Save a replay under the name by which the campaign's other replays link to it. */
async function saveReplay(fight, params) {
  const { file, html: page, fights } = await fight.replay(params);
  download(file, page, "text/html");
  return fights;
}

/** Save the replay of each of the campaign's fights, so that every link between them leads somewhere. */
function allReplays({ client, fight, encounter }, viewer, label) {
  const params = { viewer, ...naming(viewer, viewer === "gm") };
  const saveAll = guarded(async () => {
    const others = (await saveReplay(fight, params)).filter((each) => each !== encounter);
    for (const each of others) await saveReplay(client.with({ encounter: each }), params);
  });
  return button(label, saveAll);
}

/** The GM's replay with each side's chances. The server simulates them, and goes on if the dialog is closed. */
function chancesControls({ fight }) {
  const [bar, status] = [html("progress", { "aria-label": say("chances.working") }), html("span", { role: "status" })];
  let timer;
  const ask = guarded(async (method, isWanted = true) => {
    clearTimeout(timer);
    const { state, done, total } = await fight[method]();
    const isGoing = state === "waiting" || state === "running";
    Object.assign(bar, { hidden: !isGoing, max: total || 1, value: done });
    [start.disabled, stop.hidden] = [isGoing, !isGoing];
    const told = isGoing ? say("chances.working") : state === "failed" ? say("forecast.failed") : "";
    if (status.textContent !== told) fill(status, told);
    if (!bar.isConnected) return;
    if (isGoing) timer = setTimeout(ask, POLL_MS, "chances");
    else if (state === "done" && isWanted) await saveReplay(fight, { ...naming("gm", true), chances: true });
  });
  const start = button(say("chances.save"), () => ask("start_chances"));
  const stop = button(say("forecast.stop"), () => ask("stop_chances", false), { hidden: true });
  bar.hidden = true;
  ask("chances", false);
  return [start, bar, stop, status];
}

/** Return a button for the replay and one for the log, as a `viewer` sees them. `label(kind)` gives their texts. */
export function recordButtons({ fight, view, encounter }, viewer, label, isSecret = viewer === "gm") {
  const { prefix, suffix } = naming(viewer, isSecret);
  const name = prefix + (view.title || encounter) + suffix;
  const savers = {
    replay: () => saveReplay(fight, { viewer, prefix, suffix }),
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
  const ofParty =
    sides.includes("party") && allReplays(table, "party", say("replays_for", { side: sideName("party") }));
  return [
    html("div", { class: "row" }, sides.filter((side) => !isSecret(side)).map(forSide), ofParty),
    secretCopies(
      own,
      sides.filter(isSecret).map(forSide),
      allReplays(table, "gm", say("gm_replays")),
      chancesControls(table),
    ),
  ];
}

async function sidesRecords(table) {
  const { viewer } = table.view;
  const earlier = (await table.client.list()).encounters.filter((id) => id !== table.encounter);
  const views = await Promise.all(earlier.map((encounter) => table.client.view({ encounter })));
  const links = earlier.map((encounter, at) =>
    html("li", {}, html("a", { class: "button", href: ownLink({ encounter }) }, views[at].title || encounter)),
  );
  return [
    html(
      "div",
      { class: "row" },
      recordButtons(table, viewer, say),
      links.length > 0 && allReplays(table, viewer, say("replays")),
    ),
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
