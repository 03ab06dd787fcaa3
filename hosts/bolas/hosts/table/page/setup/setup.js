// Setting a fight up: bring sheets in, correct and place them, choose the options, and begin.
import { button, byId, fill, html, redraw } from "../dom.js";
import { errorText, guarded } from "../notice.js";
import { entitle, ownLink, say } from "../session.js";
import { openShelf, sheetKey } from "../shelf.js";
import { addEntry, addLibrary, addScenario, emptyDraft, scenarioOf } from "./draft.js";
import { editSheet } from "./editor.js";
import { openForecast } from "./forecast.js";
import { keptSheets } from "./kept_sheets.js";
import { roster } from "./roster.js";
import { settings } from "./settings.js";
import { complaints, dropZone } from "./uploads.js";

/** An upload of more sheets than this is a bestiary, not one fight's cast. */
const MOST_ADDED = 20;

export async function showSetup(client) {
  const [shelf, { games, offers }] = await Promise.all([openShelf(client), client.games()]);
  const draft = structuredClone(shelf.get("draft")) ?? emptyDraft(games[0].id);
  const [cast, choices, told] = [
    html("div", { id: "roster" }),
    html("div", { class: "stack" }),
    html("div", { role: "status" }),
  ];
  const verdict = html("div", { role: "status" });
  let problems = new Map();
  let working = Promise.resolve();

  /** Have Bolas look the draft over. Returns whether it could begin. */
  async function check() {
    const found = [];
    let isSound = draft.entries.length > 0;
    try {
      if (isSound) found.push(...(await client.check({ scenario: scenarioOf(draft) })).warnings);
    } catch (error) {
      found.push({ place: error.place, text: errorText(error) });
      isSound = false;
    }
    problems = new Map();
    for (const { place, text } of found) {
      const entry = draft.entries[place?.match(/combatant\[(\d+)\]/)?.[1] - 1];
      problems.set(entry, [...(problems.get(entry) ?? []), text]);
    }
    fill(verdict, complaints(problems.get(undefined) ?? []));
    start.disabled = foresee.disabled = !isSound;
    return isSound;
  }

  function draw() {
    const game = games.find(({ id }) => id === draft.ruleset);
    redraw(cast, roster(draft, game, problems, acts));
    redraw(choices, settings(draft, games, change));
    kept.draw(draft.ruleset);
  }

  /** Change the draft, keep it, and draw it with whatever is now wrong with it. */
  function change(edit = () => {}) {
    edit();
    working = working.then(
      guarded(async () => {
        await shelf.put("draft", draft);
        await check();
        draw();
      }),
    );
    return working;
  }

  const withoutCopies = (entry) => ({ ...entry, combatant: { ...entry.combatant, copies: undefined } });
  const keep = (entry) => shelf.put(sheetKey(draft.ruleset, entry), withoutCopies(entry));
  const acts = {
    change,
    keep: guarded((entry) => keep(entry).then(draw)),
    isKept: (entry) =>
      JSON.stringify(shelf.get(sheetKey(draft.ruleset, entry))) === JSON.stringify(withoutCopies(entry)),
    remove: (entry) => change(() => draft.entries.splice(draft.entries.indexOf(entry), 1)),
    edit: (entry) =>
      editSheet(entry, async (combatant) => {
        await client.check({ scenario: scenarioOf({ ...draft, entries: [{ combatant }] }) });
        await change(() => Object.assign(entry, { combatant }));
      }),
  };

  async function take({ entries, scenarios, libraries, errors }) {
    const mayChangeGame = (ruleset) => ruleset === draft.ruleset || !draft.entries.length || confirm(say("other_game"));
    for (const scenario of scenarios) if (mayChangeGame(scenario.ruleset)) addScenario(draft, scenario);
    for (const library of libraries) addLibrary(draft, library);
    const ruleset = entries[0]?.ruleset;
    if (ruleset && mayChangeGame(ruleset)) {
      addScenario(draft, {
        ruleset,
        options: {},
        first: draft.first,
        entries: entries.length > MOST_ADDED ? [] : entries,
      });
      // Never over a kept sheet, which may hold the GM's corrections.
      for (const entry of entries) if (!shelf.get(sheetKey(ruleset, entry))) await keep(entry);
    }
    fill(told, entries.length > 0 && html("p", {}, say("imported", { count: entries.length })), complaints(errors));
    await change();
  }

  async function begin() {
    start.disabled = true;
    await working;
    if (!(await check())) return draw();
    const began = new Date().toISOString();
    const encounter = `fight-${began.replace(/\D/g, "")}`;
    await client.create({ encounter, scenario: titled(), dice: draft.dice });
    await shelf.put(`fight:${encounter}`, { began, dice: draft.dice, options: draft.options });
    if (draft.after) await client.move_links({ encounter: draft.after, to: encounter });
    await shelf.put("draft", { ...emptyDraft(draft.ruleset), options: draft.options, dice: draft.dice });
    location.href = ownLink({ encounter });
  }

  const start = button(say("begin"), guarded(begin), { class: "main", id: "begin", disabled: true });
  const titled = () => ({ ...scenarioOf(draft), title: draft.title || say("untitled") });
  const foresee = button(say("forecast.ask"), () => openForecast(client, titled()), { id: "forecast", disabled: true });
  const kept = keptSheets(shelf, (entries) =>
    change(() => {
      for (const entry of entries) addEntry(draft, entry);
    }),
  );
  const offered = offers.map((offer) =>
    button(
      offer.title,
      guarded(() => take(offer)),
    ),
  );
  const panel = (title, ...body) => html("section", { class: "panel stack" }, html("h2", {}, say(title)), body);
  const clear = button(say("clear"), () => change(() => Object.assign(draft, { entries: [], title: "" })));

  entitle(say("new_fight"));
  fill(byId("tools"), html("a", { class: "button", href: ownLink() }, say("all_fights")));
  fill(
    byId("screen"),
    html(
      "div",
      { id: "setup" },
      panel(
        "bring_in",
        dropZone(client, document.body, take),
        told,
        html("div", { class: "row", id: "offers" }, offered),
        kept.node,
      ),
      html(
        "div",
        { class: "stack" },
        html("div", { class: "row apart" }, html("h2", {}, say("cast")), clear),
        cast,
        panel("settings", choices),
      ),
      html("div", { class: "row stuck" }, verdict, foresee, start),
    ),
  );
  await check();
  draw();
}
