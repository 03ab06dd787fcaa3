// The dialog in which a sheet is made up or changed. A new one may come from a recipe, such as a monster's level:
// the server works the sheet out again at each change, and what the GM has set by hand stays.
import { button, complaints, fill, form, html, on, openDialog, ticked } from "../dom.js";
import { errorText, notify, say } from "../session.js";
import { fieldsOf, folded, isTable } from "./fields.js";

const PAUSE_MS = 200;
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

/** Return `next`, but for the changes that made `mine` of `base`. Rows go by their ids. */
function merged(base, mine, next) {
  if (same(base, mine)) return next;
  if (isTable(mine) && isTable(next)) {
    const pairs = Object.keys({ ...mine, ...next }).map((key) => [key, merged(base?.[key], mine[key], next[key])]);
    return Object.fromEntries(pairs.filter(([, value]) => value !== undefined));
  }
  if (!Array.isArray(mine)) return mine;
  const like = (rows, row) => rows?.find((each) => same(each?.id ?? each, row?.id ?? row));
  const origin = (row, at) => like(base, row) ?? (base?.[at] && !like(mine, base[at]) ? base[at] : undefined);
  const kept = mine.map((row, at) =>
    origin(row, at) ? merged(origin(row, at), row, like(next, origin(row, at))) : row,
  );
  return [
    ...kept.filter((row) => row !== undefined),
    ...(next ?? []).filter((row) => !like(base, row) && !like(mine, row)),
  ];
}

/** Say each problem or note beside its field, or beside the nearest thing around that. Returns the nodes. */
function annotate(within, problems, kind) {
  const own = (selector) =>
    [...within.querySelectorAll(selector)].filter((each) => each.closest("#editor, #of-recipe") === within);
  for (const each of own(`.${kind}`)) each.remove();
  const places = own("[data-place]");
  return problems.map(({ code, place: given, details, text, fatal }, at) => {
    const inner = (given ?? "").replace(/^.*?combatant(\[\d+\])?\.?/, "");
    const named = code === "missing_key" ? [inner, details.name].filter(Boolean).join(".") : inner;
    const place = named === "id" ? "name" : named;
    const around = places.findLast(({ dataset }) =>
      [".", "["].some((joint) => `${place}.`.startsWith(dataset.place + joint)),
    );
    const words = code === "missing_key" && around?.dataset.place === place ? say("form.needed") : text;
    const told = around || !place ? words : `${place}: ${words}`;
    const node = html("p", { class: `${kind} ${fatal ? "fatal" : ""}`, id: `${within.id}-${kind}-${at}` }, told);
    const legend = around?.querySelector(":scope > legend");
    if (legend) legend.after(node);
    else (around ?? within).append(node);
    return node;
  });
}

function markInvalid(within) {
  for (const each of within.querySelectorAll("div[data-place] :is(input, select), .pair input")) {
    const problem = each.closest("[data-place]").querySelector(":scope > .problem");
    each.setAttribute("aria-invalid", `${Boolean(problem?.matches(".fatal"))}`);
    if (problem) each.setAttribute("aria-describedby", problem.id);
    else each.removeAttribute("aria-describedby");
  }
}

export function importNotes({ abilities = [], warnings = [] }) {
  const named = (status) => abilities.filter((each) => each.status === status).map((each) => each.heading);
  const rows = ["automated", "partly", "manual", "no_effect"]
    .filter((status) => named(status).length)
    .map((status) => [
      html("dt", {}, say(`status.${status}`)),
      html("dd", {}, [...new Set(named(status))].join(say("comma"))),
    ]);
  return [rows.length > 0 && html("dl", { class: "found" }, rows), complaints(warnings)];
}

/** @returns {any} */
const focused = () => document.activeElement;
const fatal = (error) => ({ ...error, text: errorText(error), fatal: true });

async function openEditor(settings) {
  const { client, ruleset, kind, sheet: existing, library, options = {}, found = {}, without = [], onSave } = settings;
  /** What the sheet says of an option, such as the edition. It counts where the fight says nothing. */
  let stated = {};
  const asked = () => ({ ruleset, kind, library, options: { ...stated, ...options } });
  let sheet = structuredClone(existing);
  let shapes = await client.sheet_form(asked());
  const recipe = existing ? null : shapes.recipe;
  /** The recipe's last answer, and the figures in the sheet that came from it. */
  let made = recipe && (await client.make_sheet(asked()));
  let [given, figures, usesRecipe] = [made?.given, made?.combatant ?? {}, Boolean(recipe)];
  sheet ??= { ...shapes.start, ...figures };
  const untouched = structuredClone([sheet, given]);
  let [timer, wasTried, working] = [undefined, false, Promise.resolve()];

  const [ofRecipe, ofSheet] = ["recipe", "sheet"].map((id) => html("div", { id: `of-${id}`, class: "stack" }));
  const text = html("textarea", { rows: 16, spellcheck: "false", "aria-label": say("form.as_text") });
  const [unfolded, pickers] = [new Set(), new Map()];
  const broken = html(
    "p",
    { class: "row", hidden: true },
    say("form.not_json"),
    button(say("form.take_back"), mendText),
  );
  const drawer = folded(say("form.as_text"), { "data-key": "text" }, { unfolded }, text, broken);
  const nameField = html("div");
  const sheetSlot = { place: "", get: () => sheet, set: (value) => edited(() => (sheet = value)) };
  const givenSlot = { place: "", get: () => given, set: (value) => edited(() => (given = value)) };
  const whole = () => (existing ? sheet : { id: sheet.name, ...sheet });

  function edited(edit) {
    edit();
    notify();
    showText();
    clearTimeout(timer);
    timer = setTimeout(review, PAUSE_MS);
  }

  function showText() {
    if (text.validity.valid && focused() !== text) mendText();
  }

  /** While the text cannot be read the fields wait, since mending it would undo what was done in them. */
  function setBroken(isBroken) {
    text.setCustomValidity(isBroken ? say("form.not_json") : "");
    [sheetPart.inert, broken.hidden] = [isBroken, !isBroken];
  }

  function mendText() {
    setBroken(false);
    text.value = JSON.stringify(sheet, null, 2);
  }

  function readText() {
    let read;
    try {
      read = JSON.parse(text.value);
    } catch {}
    setBroken(!isTable(read));
    if (!isTable(read)) return;
    sheetSlot.set(read);
    draw();
  }

  function draw(parts = [nameField, ofRecipe, ofSheet]) {
    const drawn = (shape, fields, slot, prefix) =>
      fieldsOf({ ...shape, fields }, slot, { prefix, unfolded, pickers, sheet: () => sheet, redraw: refocus });
    const ofKey = (isName) =>
      shapes.sheet.fields.filter(({ key }) => (key === "name") === isName && !without.includes(key));
    const offered = (each) => (made.fields?.[each.key] === null ? [] : { ...each, ...made.fields?.[each.key] });
    const contents = new Map();
    contents.set(nameField, () => drawn(shapes.sheet, ofKey(true), sheetSlot, ""));
    contents.set(ofRecipe, () => usesRecipe && drawn(recipe, recipe.fields.flatMap(offered), givenSlot, "recipe:"));
    contents.set(ofSheet, () => {
      const isAbove = ({ key }) => recipe && !recipe.alone && recipe.fields.some((each) => each.key === key);
      const fields = drawn(
        shapes.sheet,
        ofKey(false).filter((each) => !isAbove(each)),
        sheetSlot,
        "",
      );
      return usesRecipe && recipe.alone
        ? folded(say("form.finished"), { "data-key": "sheet" }, { unfolded }, fields)
        : fields;
    });
    const before = focused();
    const { selectionStart, selectionEnd } = before;
    for (const each of parts) fill(each, contents.get(each)());
    showNotes();
    if (focused() === before) return;
    const control = controlOf(before.dataset.key);
    control?.focus({ preventScroll: true });
    if (Number.isInteger(control?.selectionStart)) control.setSelectionRange(selectionStart, selectionEnd);
  }

  const controlOf = (key) => [...body.querySelectorAll("[data-key]")].find((each) => each.dataset.key === key);

  function refocus(key) {
    pickers.clear();
    draw();
    controlOf(key)?.focus();
    controlOf(key)?.select?.();
  }

  function showNotes() {
    const notes = Object.entries((usesRecipe && made.notes) || {}).map(([place, text]) => ({ place, text }));
    annotate(ofRecipe, notes, "note");
  }

  function take(next) {
    const before = sheet;
    [sheet, figures] = [merged(figures, sheet, next), next];
    showText();
    if (!same(before, sheet)) draw([ofSheet]);
  }

  async function remake() {
    const sent = given;
    const answer = await client.make_sheet({ ...asked(), given: sent });
    // It has been changed meanwhile, and will be asked about again.
    if (sent !== given || !usesRecipe) return [];
    const isOtherwise = !same([made.fields, given], [answer.fields, answer.given]);
    [made, given] = [answer, answer.given];
    if (isOtherwise) draw([ofRecipe]);
    showNotes();
    if (answer.combatant) take(answer.combatant);
    return answer.problems;
  }

  async function check() {
    const now = Object.fromEntries(shapes.options.map((key) => [key, sheet[key]]));
    if (!same(stated, now)) {
      stated = now;
      shapes = await client.sheet_form(asked());
      draw([ofSheet]);
    }
    // A name is asked for only on saving, so that its lack hides nothing else.
    const combatant = wasTried ? whole() : { ...whole(), id: whole().id ?? "new" };
    return (await client.check_sheet({ ...asked(), combatant })).problems;
  }

  function show(within, problems) {
    const shown = problems.filter(({ code }) => wasTried || code !== "missing_key");
    const nodes = annotate(within, shown, "problem");
    return shown.map((each, at) => ({ ...each, node: nodes[at] }));
  }

  /** Have the server look it all over, in its turn. Returns the problems of the recipe and of the sheet. */
  function review() {
    clearTimeout(timer);
    const attempt = (ask) => ask().catch((error) => [fatal(error)]);
    const reviewed = working.then(async () => {
      const problems = [usesRecipe ? await attempt(remake) : [], await attempt(check)];
      const [inSheet, inRecipe] = [show(sheetPart, problems[1]), show(ofRecipe, problems[0])];
      markInvalid(body);
      return [inRecipe, inSheet];
    });
    working = reviewed.then(() => {});
    return reviewed;
  }

  function pointAt({ node }) {
    for (let each = node.closest("details"); each; each = each.parentElement.closest("details")) each.open = true;
    if (node.parentElement.dataset.place) node.parentElement.querySelector("input, select, button")?.focus();
    node.scrollIntoView({ block: "center" });
    const label = node.parentElement.querySelector(":scope > label > span, :scope > legend")?.textContent;
    const problem = [label, node.textContent].filter(Boolean).join(": ");
    notify(new Error(say("form.mend", { problem })), { lasting: true });
  }

  /** Returns what stands in the way, if anything. */
  async function save() {
    const [inRecipe, inSheet] = await review();
    const worst = [...inRecipe, ...inSheet].find((each) => each.fatal);
    if (worst) return worst;
    const problems = inRecipe.filter((each) => each.illegal).map((each) => each.text);
    if (problems.length && !confirm(say("form.anyway", { problems: problems.join("\n") }))) return undefined;
    try {
      await onSave(structuredClone(whole()));
      close({ asking: false });
      return undefined;
    } catch (error) {
      return show(sheetPart, [fatal(error)])[0];
    }
  }

  async function submit() {
    notify();
    wasTried = node.inert = true;
    const problem = await save().finally(() => (node.inert = false));
    if (problem) pointAt(problem);
  }

  function way(isByRecipe) {
    const radio = html("input", { type: "radio", name: "way", checked: isByRecipe });
    on(radio, "change", () => {
      usesRecipe = isByRecipe;
      if (!usesRecipe) take({});
      sheet = { ...shapes.start, ...sheet };
      draw();
      review();
    });
    return ticked(say(isByRecipe ? "form.by_recipe" : "form.by_figures"), radio);
  }

  const isEdited = () => !(same([sheet, given], untouched) && text.validity.valid);
  const title = existing ? existing.name || existing.id : say(`form.new_${kind}`, {}, kind);
  const { body, close } = openDialog(title, { isEdited });
  const ways = recipe?.alone ? html("div", { class: "row" }, way(true), way(false)) : false;
  const lead = recipe && !recipe.alone && html("p", { class: "hint" }, say("form.start_from"));
  const sheetPart = html("div", { id: "editor", class: "stack" }, nameField, ways, lead, ofRecipe, ofSheet);
  const buttons = [html("button", { class: "main" }, say("form.save")), button(say("cancel"), () => close())];
  const node = form(submit, sheetPart, drawer, html("div", { class: "row stuck" }, buttons));
  on(text, "input", readText);
  on(text, "invalid", () => (drawer.open = true));
  fill(body, importNotes(found), node);
  showText();
  draw();
  if (existing) review();
  else refocus("name");
}

let isOpening = false;

/** A second press, while the server is being asked for the form, opens no second dialog. */
async function openOnce(settings) {
  if (isOpening) return;
  isOpening = true;
  await openEditor(settings).catch(notify);
  isOpening = false;
}

/**
 * Change a `sheet`. `onSave(sheet)` keeps it, or throws what is wrong. Also taken: the fight's `options`, its `library`,
 * what its import `found` (`abilities` and `warnings`), and the keys that the form is to be `without`.
 */
export const editSheet = (settings) => openOnce({ ...settings, kind: settings.sheet.kind });

/** Make up a sheet of a `kind`, "character" or "monster". The rest is as for `editSheet`. */
export const newSheet = (settings) => openOnce(settings);
