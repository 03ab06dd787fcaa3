// The GM's first screen: the party as it stands, the fights that are prepared, and those so far.
import { button, byId, complaints, fill, html, on, redraw } from "./dom.js";
import { openSeats } from "./fight/links.js";
import { openRecords, recordButtons } from "./fight/records.js";
import { keptNotes, partyCards } from "./party.js";
import { entitle, errorText, guarded, language, link, ownLink, say, sideName } from "./session.js";
import { freshKey, prepare } from "./setup/draft.js";
import { dropZone, keepImported } from "./setup/uploads.js";
import { nameOf, openShelf, revisionOf } from "./shelf.js";

const FIRST_FIGHT_MS = 2_000;

function result({ error, over, winner, round }) {
  if (error) return errorText(error);
  if (!over) return say("in_progress", { round: Math.max(round, 1) });
  return winner ? say("won_in", { side: sideName(winner), round }) : say("ended_in", { round });
}

const item = (title, href, about, ...buttons) =>
  html(
    "li",
    { class: "panel" },
    html("div", {}, html("a", { href }, title), html("p", { class: "hint" }, about.filter(Boolean).join(" · "))),
    html("div", { class: "row" }, buttons),
  );

/** A seat's link may be opened before there is any fight, and so any stream to follow. */
export function awaitFirstFight(client) {
  fill(byId("screen"), html("p", { class: "empty" }, say("campaign.waiting")));
  const ask = guarded(async () => (await client.list()).encounters.length && location.reload());
  setInterval(ask, FIRST_FIGHT_MS);
}

export async function showLobby(client, encounters) {
  const shelf = await openShelf(client);
  const isBare = !(encounters.length || shelf.party.length || shelf.prepared.length);
  if (isBare && !link.has("campaign")) return location.replace(ownLink({ setup: freshKey() }));
  const views = new Map();
  const [party, retired] = [0, 1].map(() => html("ul", { class: "party" }));
  const [prepared, current, putAway] = ["prepared", "so-far", null].map((id) => html("ul", { class: "fights", id }));
  const summary = html("summary");
  const drawer = on(html("details", { id: "put-away" }, summary, putAway), "toggle", guarded(draw));
  const resting = html("details", { id: "retired" }, html("summary", {}, say("campaign.retired")), retired);
  const told = html("div", { role: "status", class: "stack" });
  const noteOn = (id) => shelf.fights.find((each) => each.encounter === id) ?? {};
  const refresh = () => shelf.refresh().then(draw);

  function preparedRow(fight) {
    const name = fight.title || say("untitled");
    const foes = fight.entries
      .filter((each) => !each.character)
      .map((each) => nameOf(each) + (each.combatant.copies > 1 ? ` ×${each.combatant.copies}` : ""));
    const discard = guarded(async () => {
      if (!confirm(say("campaign.discard_sure", { name }))) return;
      await client.save_fight({ ...revisionOf(fight), fight: null }).finally(refresh);
    });
    return item(name, ownLink({ setup: fight.key }), foes, button(say("campaign.discard"), discard));
  }

  function fightRow(encounter) {
    const [view, note] = [views.get(encounter), noteOn(encounter)];
    const table = { client, fight: client.with({ encounter }), view, encounter };
    const sides = Object.values(view.combatants ?? {}).map(({ side }) => side);
    const name = view.title || encounter;
    const began =
      note.began && new Date(note.began).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const mark = (label, marks, sure = false) =>
      button(
        say(label),
        guarded(async () => {
          if (sure && !confirm(say(`${label}_sure`, { name }))) return;
          await client.mark_fight({ fight: encounter, ...marks });
          await refresh();
          if ("put_away" in marks) summary.focus();
        }),
      );
    const isLatest = note.number > 0 && !shelf.fights.some((each) => each.number > note.number && !each.called_off);
    return item(
      name,
      ownLink({ encounter }),
      [began, note.called_off ? say("campaign.called_off") : result(view)],
      sides.includes("party") && recordButtons(table, "party", say),
      !view.error && button(say("records"), () => openRecords(table)),
      !note.called_off && (isLatest || view.error) && mark("campaign.call_off", { called_off: true }, true),
      note.called_off && isLatest && mark("campaign.count_again", { called_off: false }),
      mark(note.put_away ? "bring_back" : "put_away", { put_away: !note.put_away }),
    );
  }

  async function draw() {
    const orEmpty = (rows, code) => (rows.length ? rows : html("li", { class: "hint" }, say(code)));
    redraw(party, orEmpty(partyCards(shelf, false, refresh), "campaign.no_party"));
    redraw(retired, partyCards(shelf, true, refresh));
    resting.hidden = !retired.children.length;
    redraw(prepared, orEmpty(shelf.prepared.map(preparedRow), "campaign.none_prepared"));
    const newestFirst = encounters.toSorted((one, other) => (noteOn(other).number ?? 0) - (noteOn(one).number ?? 0));
    const away = newestFirst.filter((id) => noteOn(id).put_away);
    fill(summary, say("put_away_count", { count: away.length }));
    drawer.hidden = !away.length;
    const lists = [
      [current, newestFirst.filter((id) => !away.includes(id))],
      [putAway, drawer.open ? away : []],
    ];
    for (const [list, ids] of lists) {
      for (const encounter of ids.filter((id) => !views.has(id))) {
        views.set(encounter, await client.view({ encounter }).catch((error) => ({ error })));
        // A long campaign's older fights are slow to open, and the newest should not wait for them.
        redraw(list, ids.filter((id) => views.has(id)).map(fightRow));
      }
      redraw(list, ids.map(fightRow));
    }
  }

  /** Sheets are kept, and each scenario becomes a prepared fight. */
  async function take({ entries, scenarios, libraries }) {
    const { notes } = await keepImported(shelf, entries, refresh);
    for (const each of scenarios) notes.push(keptNotes(shelf, await prepare(shelf, each), refresh));
    fill(told, notes, complaints(libraries.length ? [say("campaign.library_elsewhere")] : []));
    await refresh();
    told.scrollIntoView({ block: "nearest" });
  }

  const heading = (code, ...beside) => html("div", { class: "row apart" }, html("h2", {}, say(code)), beside);
  const column = (...parts) => html("section", { class: "stack" }, parts);
  const begin = html("a", { class: "button main", href: ownLink({ setup: freshKey() }) }, say("new_fight"));
  const soFar = encounters.length > 0 && [heading("fights"), html("p", { class: "hint" }, say("records_hint"))];
  entitle(say("campaign.title"));
  fill(
    byId("tools"),
    button(say("links"), () => openSeats(client)),
  );
  fill(
    byId("screen"),
    html(
      "div",
      { id: "lobby" },
      column(heading("party"), told, party, resting, dropZone(client, document.body, take)),
      column(heading("campaign.prepared", begin), prepared, soFar, current, drawer),
    ),
  );
  await draw();
}
