// Preparing a fight: bring sheets in, correct and place them, choose the options, and begin.
import { button, byId, complaints, fill, html, on, redraw, select } from "../dom.js";
import { editCharacter, keptNotes } from "../party.js";
import { entitle, errorText, guarded, isAway, link, notify, ownLink, RETRY_MS, say } from "../session.js";
import { nameOf, openShelf, revisionOf } from "../shelf.js";
import { bestiary } from "./bestiary.js";
import { addEntry, addLibrary, addScenario, become, freshKey, howItStarts, newDraft, prepare } from "./draft.js";
import { editSheet, newSheet } from "./editor.js";
import { roster, settings } from "./form.js";
import { openSimulation } from "./simulation.js";
import { dropZone, keepImported } from "./uploads.js";

/** An upload of more sheets than this is a bestiary, not one fight's cast. */
const MOST_ADDED = 20;
const OVERTAKEN = ["stale_fight", "fight_has_begun"];

export async function showSetup(client) {
  const [shelf, { games, offers }] = await Promise.all([openShelf(client), client.games()]);
  const [cast, choices, others] = [html("div", { id: "roster" }), html("div", { class: "stack" }), html("div")];
  const [told, verdict, forked] = [0, 1, 2].map(() => html("div", { role: "status", class: "stack" }));
  /** @type {any} */
  const draft = {};
  let [key, revision, saved, scenario] = [link.get("setup") || freshKey(), 0, "", undefined];
  let working = Promise.resolve();
  let retry;

  function keepAs(newKey) {
    [key, revision, saved] = [newKey, 0, ""];
    history.replaceState(null, "", ownLink({ setup: key }));
  }

  /** Take the fight as the server has it. */
  function load() {
    const { key: _, revision: kept = 0, ...fight } = shelf.prepared.find((each) => each.key === key) ?? {};
    const hasBegun = shelf.fights.some((each) => each.prepared === key && !each.called_off);
    keepAs(hasBegun ? freshKey() : key);
    const fresh = newDraft(shelf, fight.ruleset, games[0].id);
    Object.assign(draft, { first: undefined }, fresh, structuredClone(fight));
    if (kept) [revision, saved] = [kept, JSON.stringify(draft)];
    if (!draft.entries.length) draft.entries = fresh.entries;
  }

  /** Keep the draft if it has changed. If another tab was first, its fight stands, and this one becomes a second. */
  async function save() {
    const text = JSON.stringify(draft);
    if (text === saved) return;
    try {
      ({ revision } = await client.save_fight({ key, revision, fight: JSON.parse(text) }));
      saved = text;
    } catch (error) {
      if (!OVERTAKEN.includes(error.code)) throw error;
      keepAs(freshKey());
      await save();
      await shelf.refresh();
      fill(forked, complaints([`${errorText(error)} ${say("campaign.forked")}`]));
    }
  }

  /** Have Bolas look the draft over, and draw it with whatever is wrong with it. */
  async function draw() {
    const [entries, problems] = [[...draft.entries], new Map()];
    const fight = { ...draft, title: draft.title || say("untitled") };
    const found = await client.preview_fight({ fight }).catch((error) => {
      clearTimeout(retry);
      // Once the server is back, it takes what was changed meanwhile, and the fight can begin.
      if (isAway(error)) retry = setTimeout(tryAgain, RETRY_MS);
      return { problems: [{ text: errorText(error) }], entries: [] };
    });
    scenario = found.scenario;
    for (const { place, text } of entries.length ? found.problems : []) {
      const entry = entries[found.entries[place?.match(/combatant\[(\d+)\]/)?.[1] - 1]];
      problems.set(entry, [...(problems.get(entry) ?? []), text]);
    }
    const absent = shelf.able(draft.ruleset).filter((each) => !draft.entries.some((row) => row.character === each.key));
    const names = absent.map(nameOf).join(say("comma"));
    const reminder = names && html("p", { class: "hint" }, say("campaign.without", { names }));
    fill(verdict, complaints(problems.get(undefined) ?? []), reminder);
    start.disabled = simulate.disabled = !found.sound;
    const game = games.find(({ id }) => id === draft.ruleset);
    redraw(cast, roster(shelf, draft, game, { problems, absent }, acts));
    redraw(choices, settings(shelf, draft, games, acts));
    redraw(others, switcher());
    redraw(offered, offers.filter(isWanted).map(offerButton));
    kept.draw(draft.ruleset);
  }

  /** One thing at a time, so that each save names the revision of the one before. */
  const inTurn = (work) => (working = working.then(guarded(work)));

  /** Change the draft, and keep it. */
  function change(edit = undefined) {
    edit?.();
    return inTurn(() => save().finally(draw));
  }

  function tryAgain() {
    notify();
    change();
  }

  const refresh = () => inTurn(() => shelf.refresh().then(draw));

  /** Keep a row in place of the sheet that it came from, unless it was renamed or that was changed meanwhile. */
  async function keep(entry) {
    const { combatant, abilities, warnings } = entry;
    const { library } = draft.options;
    if (!draft.entries.includes(entry) || (entry.key && !entry.corrected)) return;
    await shelf.refresh();
    const source = shelf.bestiary.find((each) => each.key === entry.key && each.revision === entry.revision);
    let made;
    if (source && nameOf(source) === nameOf(entry) && combatant.side !== "party") {
      made = await client.save_sheet({ ...revisionOf(entry), combatant, library });
    } else {
      const entries = [{ ruleset: draft.ruleset, combatant, abilities, warnings }];
      [made] = (await client.keep_sheets({ entries, library })).kept;
      fill(told, keptNotes(shelf, [made], afterNote));
    }
    Object.assign(entry, revisionOf(made), { corrected: false });
    if (made.party) {
      draft.entries = draft.entries.filter((each) => each !== entry);
      addEntry(draft, made, combatant);
    }
    await shelf.refresh();
    await save().finally(draw);
  }

  /** Change a row from a form. A failure is thrown, with the row as it was, so that the form stays open. */
  function saveRow(entry, changes) {
    const saving = working.then(async () => {
      const before = { combatant: entry.combatant, corrected: entry.corrected };
      Object.assign(entry, changes);
      await save().catch((error) => {
        Object.assign(entry, before);
        throw error;
      });
    });
    inTurn(() => saving.then(draw, () => {}));
    return saving;
  }

  /** Keep a sheet that was made up, and put it in the fight. It never takes the place of a character of its name. */
  async function addMade(combatant) {
    const { ruleset, options } = draft;
    const entries = [{ ruleset, combatant }];
    const [made] = (await client.keep_sheets({ entries, update: false, library: options.library })).kept;
    if (made.outcome === "known") throw Object.assign(new Error(say("form.name_taken")), { place: "name" });
    await inTurn(() => shelf.refresh());
    await change(() => addEntry(draft, { ...made, combatant }, combatant));
  }

  function edit(entry) {
    const { ruleset, options } = draft;
    const onKept = (sheet) =>
      saveRow(entry, { combatant: { ...entry.combatant, ...howItStarts(sheet) } }).then(refresh);
    if (entry.character)
      return editCharacter(shelf, shelf.character(entry.character), options, onKept, entry.combatant);
    const onSave = (combatant) => saveRow(entry, { combatant, corrected: true });
    editSheet({ client, ruleset, options, sheet: entry.combatant, found: entry, onSave });
  }

  const acts = {
    change,
    edit,
    keep: (entry) => inTurn(() => keep(entry)),
    add: (entries) => change(() => entries.map((each) => addEntry(draft, each))),
    remove: (entry) => change(() => (draft.entries = draft.entries.filter((each) => each !== entry))),
    become: (ruleset) => change(() => become(shelf, draft, ruleset)),
  };

  /** Take out the rows of sheets that have been replaced, unless the GM has changed them since. */
  async function afterNote(forgotten) {
    await shelf.refresh();
    const isReplaced = (row) => forgotten.includes(row.character ?? row.key) && !row.corrected;
    await change(() => (draft.entries = draft.entries.filter((row) => !isReplaced(row))));
  }

  async function take({ entries, scenarios, libraries, errors = [] }) {
    const [notes, redefined] = [[], []];
    const [first, ...more] = scenarios;
    if (first && become(shelf, draft, first.ruleset)) {
      const added = await addScenario(shelf, draft, first);
      notes.push(keptNotes(shelf, added.kept, afterNote));
      redefined.push(...added.redefined);
    }
    for (const each of more) notes.push(keptNotes(shelf, await prepare(shelf, each), afterNote));
    if (more.length) notes.push(html("p", {}, say("campaign.more_prepared", { count: more.length })));
    const fits = entries.length > 0 && become(shelf, draft, entries[0].ruleset);
    redefined.push(...libraries.flatMap((library) => addLibrary(draft, library)));
    const loose = await keepImported(shelf, entries, afterNote, fits ? draft.options.library : undefined);
    for (const entry of fits && entries.length <= MOST_ADDED ? loose.kept : []) {
      if (!draft.entries.some((row) => row.key && row.key === entry.key)) addEntry(draft, entry);
    }
    fill(told, notes, loose.notes, complaints([...redefined.map((name) => say("redefined", { name })), ...errors]));
    await change();
  }

  async function begin(anyway = false) {
    start.disabled = true;
    try {
      await save();
      const { encounter } = await client.begin_fight({ key, revision, anyway });
      location.href = ownLink({ encounter });
    } catch (error) {
      if (error.code === "stale_fight") await shelf.refresh().then(load);
      if (error.code !== "fight_unfinished") notify(error);
      else if (confirm(`${errorText(error)} ${say("campaign.begin_anyway")}`)) return begin(true);
      await draw();
    }
  }

  function switcher() {
    const waiting = shelf.prepared.filter((each) => each.key !== key);
    const pairs = [{ key, ...draft }, ...waiting].map((each) => [each.key, each.title || say("untitled")]);
    const list = select([...pairs, [freshKey(), say("new_fight")]], key, { "aria-label": say("campaign.prepared") });
    return on(list, "change", () => inTurn(() => location.assign(ownLink({ setup: list.chosen() }))));
  }

  const start = button(say("begin"), () => inTurn(() => begin()), { class: "main", id: "begin", disabled: true });
  const forecast = () => inTurn(() => draw().then(() => void openSimulation(client, scenario)));
  const simulate = button(say("forecast.ask"), forecast, { id: "forecast", disabled: true });
  const kept = bestiary(shelf, (entry) => acts.add([entry]));
  const offered = html("div", { class: "row", id: "offers" });
  const offerButton = (offer) =>
    button(
      offer.title,
      guarded(() => take(offer)),
      { "data-key": offer.title },
    );
  /** The sample's heroes would join the party, so a group with characters of its own is not offered it. */
  const isWanted = ({ sample, scenarios }) =>
    !sample || shelf.party.every((each) => scenarios[0].entries.some((hero) => nameOf(hero) === nameOf(each)));
  const makeUp = (kind) =>
    button(say(`form.new_${kind}`), () => {
      const { ruleset, options } = draft;
      newSheet({ client, ruleset, kind, options, onSave: addMade });
    });
  const panel = (title, ...body) => html("section", { class: "panel stack" }, html("h2", {}, say(title)), body);
  const clear = button(say("clear"), () => change(() => Object.assign(draft, { entries: [], title: "" })));
  // A change may still be on its way to the server.
  const leave = button(say("all_fights"), () => inTurn(() => location.assign(ownLink({ campaign: 1 }))));

  load();
  entitle(say("campaign.preparing"));
  fill(byId("tools"), others, leave);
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
        offered,
        kept.node,
      ),
      html(
        "div",
        { class: "stack" },
        html("div", { class: "row apart" }, html("h2", {}, say("cast")), clear),
        cast,
        panel("settings", choices),
      ),
      html("div", { class: "row stuck" }, forked, verdict, simulate, start),
    ),
  );
  await inTurn(draw);
  // The party may have been healed in another tab.
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}
