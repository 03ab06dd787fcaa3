// Once the fight is over, or at any time from the menu: its records, and the next fight.
import { button, fill, html, openDialog } from "../dom.js";
import { guarded } from "../notice.js";
import { ownLink, say, sideName } from "../session.js";
import { emptyDraft } from "../setup/draft.js";
import { openShelf, sheetKey } from "../shelf.js";
import { saveLog, saveReplay } from "./records.js";

/** Go to the set-up with the party as it now stands. The players' links will follow. */
const goOn = guarded(async ({ client, fight, encounter, view }) => {
  const shelf = await openShelf(client);
  const { options = {}, dice = "manual" } = shelf.get(`fight:${encounter}`) ?? {};
  // A game that carries nothing over begins its next fight from the kept sheets.
  const { combatants } = await fight.carry().catch((error) => {
    if (error.code !== "nothing_to_carry") throw error;
    return { combatants: [] };
  });
  const entries = combatants.map((combatant) => ({ ...shelf.get(sheetKey(view.ruleset, { combatant })), combatant }));
  await shelf.put("draft", { ...emptyDraft(view.ruleset), options, dice, entries, after: encounter });
  location.href = ownLink({ setup: 1 });
});

export function afterwards(table) {
  const next = table.view.viewer === "gm" && button(say("next_fight"), () => goOn(table), { class: "main" });
  return html(
    "div",
    { class: "row afterwards" },
    next,
    button(say("records"), () => openRecords(table)),
  );
}

export const openRecords = guarded(async (table) => {
  const { fight, view } = table;
  const title = view.title || table.encounter;
  const sides = view.viewer === "gm" ? table.sides() : [];
  const forSide = (viewer) =>
    button(say("replay_for", { side: sideName(viewer) }), () =>
      saveReplay(fight, `${title} (${sideName(viewer)})`, { viewer }),
    );
  const earlier = sides.length ? [] : (await table.client.list()).encounters.filter((id) => id !== table.encounter);
  const views = await Promise.all(earlier.map((encounter) => table.client.view({ encounter })));
  const links = earlier.map((encounter, at) =>
    html("li", {}, html("a", { class: "button", href: ownLink({ encounter }) }, views[at].title || encounter)),
  );
  fill(
    openDialog(say("records")).body,
    html(
      "div",
      { class: "choices" },
      sides.map(forSide),
      button(say(sides.length ? "gm_replay" : "replay"), () => saveReplay(fight, title)),
      button(say(sides.length ? "gm_log" : "log"), () => saveLog(fight, title)),
    ),
    links.length > 0 && [html("h3", {}, say("fights")), html("ul", { class: "row" }, links)],
    html("p", { class: "hint", id: "opening" }, say("opening"), " ", html("code", {}, view.opening)),
  );
});
