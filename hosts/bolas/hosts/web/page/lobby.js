// The GM's first screen: begin a fight, go back to one, or put one away.
import { button, byId, fill, html, on, redraw } from "./dom.js";
import { openRecords, recordButtons } from "./fight/records.js";
import { errorText, guarded, language, ownLink, say, sideName } from "./session.js";
import { openShelf } from "./shelf.js";

export async function showLobby(client, encounters) {
  if (!encounters.length) return location.replace(ownLink({ setup: 1 }));
  const shelf = await openShelf(client);
  const noteOn = (id) => shelf.get(`fight:${id}`) ?? {};
  const newestFirst = encounters.toSorted((one, other) =>
    (noteOn(other).began ?? "").localeCompare(noteOn(one).began ?? ""),
  );
  const views = new Map();
  const [current, putAway] = [html("ul", { class: "fights" }), html("ul", { class: "fights" })];
  const summary = html("summary");
  const drawer = on(html("details", { id: "put-away" }, summary, putAway), "toggle", guarded(draw));

  function result({ error, over, winner, round }) {
    if (error) return errorText(error);
    if (!over) return say("in_progress", { round });
    return winner ? say("won_in", { side: sideName(winner), round }) : say("ended_in", { round });
  }

  function row(encounter) {
    const [view, note, fight] = [views.get(encounter), noteOn(encounter), client.with({ encounter })];
    const table = { client, fight, view, encounter };
    const sides = Object.values(view.combatants ?? {}).map(({ side }) => side);
    const title = view.title || encounter;
    const began =
      note.began && new Date(note.began).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const toggle = guarded(async () => {
      await shelf.put(`fight:${encounter}`, { ...note, put_away: !note.put_away });
      await draw();
      summary.focus();
    });
    return html(
      "li",
      { class: "panel" },
      html(
        "div",
        {},
        html("a", { href: ownLink({ encounter }) }, title),
        html("p", { class: "hint" }, [began, result(view)].filter(Boolean).join(" · ")),
      ),
      html(
        "div",
        { class: "row" },
        sides.includes("party") && recordButtons(table, "party", say),
        !view.error && button(say("records"), () => openRecords(table)),
        button(say(note.put_away ? "bring_back" : "put_away"), toggle),
      ),
    );
  }

  async function draw() {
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
      }
      redraw(list, ids.map(row));
    }
  }

  const begin = html("a", { class: "button main", href: ownLink({ setup: 1 }) }, say("new_fight"));
  const heading = html("div", { class: "row apart" }, html("h2", {}, say("fights")), begin);
  fill(
    byId("screen"),
    html("div", { id: "lobby" }, heading, html("p", { class: "hint" }, say("records_hint")), current, drawer),
  );
  await draw();
}
