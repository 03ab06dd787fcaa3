// Setting a fight up: bring sheets in, correct and place them, choose the options, and begin.
import { button, byId, complaints, fill, html, redraw } from "../dom.js";
import { entitle, errorText, guarded, ownLink, say } from "../session.js";
import { areAlike, keptSheets, openShelf } from "../shelf.js";
import { addEntry, addLibrary, addScenario, emptyDraft, mayBecome, scenarioOf } from "./draft.js";
import { editSheet, newSheet } from "./editor.js";
import { roster, settings } from "./form.js";
import { openSimulation } from "./simulation.js";
import { dropZone, keepImported } from "./uploads.js";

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
  /** The fight that this draft became, so that trying again after a failure does not begin a second. */
  let begun;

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
    start.disabled = simulate.disabled = !isSound;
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
    begun = undefined;
    working = working.then(
      guarded(async () => {
        try {
          await shelf.put("draft", draft);
        } finally {
          await check();
          draw();
        }
      }),
    );
    return working;
  }

  const acts = {
    change,
    // In its turn, or a second press could keep a sheet twice.
    keep: (entry) => (working = working.then(guarded(() => shelf.correct(draft.ruleset, entry)))).then(() => change()),
    isKept: (entry) => Boolean(shelf.holding(draft.ruleset, entry)),
    remove: (entry) => change(() => draft.entries.splice(draft.entries.indexOf(entry), 1)),
    edit: (entry) =>
      editSheet({
        client,
        ruleset: draft.ruleset,
        options: draft.options,
        sheet: entry.combatant,
        found: entry,
        onSave: (combatant) => change(() => Object.assign(entry, { combatant })),
      }),
  };

  /** Take out the rows of sheets that have been replaced, unless the GM has changed them since. */
  const dropRows = (forgotten) =>
    change(() => {
      const isReplaced = (row) => forgotten.some((each) => areAlike(each, row));
      draft.entries = draft.entries.filter((row) => !isReplaced(row));
    });

  async function take({ entries: given, scenarios, libraries, errors }) {
    const entries = structuredClone(given);
    const outcome = await keepImported(shelf, entries, dropRows);
    const redefined = scenarios.flatMap((each) => (mayBecome(draft, each.ruleset) ? addScenario(draft, each) : []));
    const ruleset = entries[0]?.ruleset;
    if (ruleset && mayBecome(draft, ruleset)) {
      const added = entries.length > MOST_ADDED ? [] : entries;
      addScenario(draft, { ruleset, options: {}, first: draft.first, entries: added });
    }
    redefined.push(...libraries.flatMap((library) => addLibrary(draft, library)));
    fill(told, outcome, complaints([...redefined.map((name) => say("redefined", { name })), ...errors]));
    await change();
  }

  async function create() {
    const began = new Date().toISOString();
    const encounter = `fight-${began.replace(/\D/g, "")}`;
    const sheets = Object.fromEntries(draft.entries.map(({ combatant, key }) => [combatant.id, key]));
    await shelf.put(`fight:${encounter}`, { began, dice: draft.dice, options: draft.options, sheets });
    await client.create({ encounter, scenario: titled(), dice: draft.dice });
    return encounter;
  }

  async function begin() {
    start.disabled = true;
    await working;
    if (!(await check())) return draw();
    start.disabled = true;
    try {
      const encounter = (begun ??= await create());
      if (draft.after) await client.move_links({ encounter: draft.after, to: encounter });
      await shelf.put("draft", { ...emptyDraft(draft.ruleset), options: draft.options, dice: draft.dice });
      location.href = ownLink({ encounter });
    } catch (error) {
      start.disabled = false;
      throw error;
    }
  }

  const start = button(say("begin"), guarded(begin), { class: "main", id: "begin", disabled: true });
  const titled = () => ({ ...scenarioOf(draft), title: draft.title || say("untitled") });
  const simulate = button(say("forecast.ask"), () => openSimulation(client, titled()), {
    id: "forecast",
    disabled: true,
  });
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
  const makeUp = (kind) =>
    button(say(`form.new_${kind}`), () => {
      const { ruleset, options } = draft;
      const onSave = (combatant) =>
        take({ entries: [{ ruleset, combatant }], scenarios: [], libraries: [], errors: [] });
      newSheet({ client, ruleset, kind, options, onSave });
    });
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
        html("div", { class: "row" }, ["character", "monster"].map(makeUp)),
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
      html("div", { class: "row stuck" }, verdict, simulate, start),
    ),
  );
  await check();
  draw();
}
