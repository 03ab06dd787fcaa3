// The party between fights: each character as they now stand, and what an import has done to the kept sheets.
import { button, complaints, html } from "./dom.js";
import { guarded, say } from "./session.js";
import { howItStarts, newDraft } from "./setup/draft.js";
import { editSheet } from "./setup/editor.js";
import { distinctNames, mainFigures, revisionOf } from "./shelf.js";

/**
 * Open a character's sheet as it stands. Only what the GM changes in it is kept, so nothing else can go stale.
 * If they are `placed` in a fight, the form also asks how they start it, which is for `onChanged(sheet)` to keep.
 */
export function editCharacter(shelf, character, options, onChanged, placed = undefined) {
  const [{ client }, { key, ruleset, combatant: shown }] = [shelf, character];
  let { revision } = character;
  async function onSave(combatant) {
    try {
      ({ revision } = await client.save_sheet({ key, revision, combatant, shown, library: options.library }));
    } catch (error) {
      if (error.code !== "stale_revision") throw error;
      ({ revision } = await client.sheet({ key }));
      throw new Error(`${error.text} ${say("campaign.apply_again")}`);
    }
    await onChanged(combatant);
  }
  const starts = howItStarts(placed ?? {});
  const without = placed ? [] : Object.keys(starts);
  editSheet({ client, ruleset, options, sheet: { ...shown, ...starts }, found: character, without, onSave });
}

/** What is the matter with a character, if anything, as badges. */
export function badges({ dead, down, retired, marks = [] }) {
  const out = (retired && "retired") || (dead && "dead") || (down && "down");
  return [
    out && html("span", { class: "badge out" }, say(`campaign.${out}`)),
    !dead && marks.map((mark) => html("span", { class: "badge" }, mark)),
  ];
}

function card(shelf, character, name, onChanged) {
  const { combatant, dead, down, retired, carries = [], gauges = [], marks = [], error } = character;
  const act = (label, method, { sure = false, back = undefined } = {}) =>
    button(
      say(`campaign.${label}`),
      guarded(async () => {
        if (sure && !confirm(say(`campaign.${label}_sure`, { name }))) return;
        await shelf.client[method]({ ...revisionOf(character), back }).finally(onChanged);
      }),
      { "data-key": `${method}:${character.key}` },
    );
  const isWorn = down || marks.length || gauges.some(({ value, most }) => value < most) || combatant.uses_spent;
  const facts = mainFigures(character).filter((text) => !/^[HM]P /.test(text));
  const items = carries.map(([item, count]) => `${item} ×${count}`);
  if (combatant.mana_stones) items.push(`${say("key.mana_stones")} ${combatant.mana_stones.join("+")}`);
  const gauge = ({ label, value, most }) =>
    html("label", { class: "vital" }, `${label} ${value} / ${most}`, html("progress", { value, max: most }));
  const { options } = newDraft(shelf, character.ruleset);
  const edit = button(say("edit"), () => editCharacter(shelf, character, options, onChanged), { name: "edit" });
  return html(
    "li",
    { class: "panel stack", "data-id": combatant.id },
    html("div", { class: "row" }, html("h3", {}, name), badges(character)),
    !dead && html("div", { class: "vitals" }, gauges.map(gauge)),
    [facts, items].map((each) => each.length > 0 && html("p", { class: "hint" }, each.join(" · "))),
    complaints(error ? [error] : []),
    html(
      "div",
      { class: "row" },
      retired
        ? act("rejoin", "forget_sheet", { back: true })
        : [
            edit,
            dead
              ? act("revive", "restore_sheet", { sure: true })
              : (isWorn || error) && act("restore", "restore_sheet"),
            character.changes > 0 && act("revert", "revert_sheet", { sure: true }),
            act("retire", "forget_sheet"),
          ],
    ),
  );
}

/** A card for each character, or for each who has `retired`. */
export function partyCards(shelf, retired, onChanged) {
  const listed = shelf.party.filter((each) => each.retired === retired);
  const names = distinctNames(listed);
  return listed.map((each, at) => card(shelf, each, names[at], onChanged));
}

function change({ path, was, now }) {
  const shown = (value) => (typeof value === "object" ? JSON.stringify(value) : `${value}`);
  const where = path.map((key) => say(`key.${key}`, {}, key)).join(" › ");
  if (was === null) return `${where}: + ${shown(now)}`;
  return now === null ? `${where}: − ${shown(was)}` : `${where}: ${shown(was)} → ${shown(now)}`;
}

/** Return nodes that say what came of some sheets, as `keep_sheets` tells it. `onChanged(forgotten keys)` may follow. */
export function keptNotes(shelf, kept, onChanged) {
  const { client } = shelf;

  /** A note whose buttons each settle it, by returning the keys of any sheets that they forgot. */
  function note(body, choices) {
    const settle = (act) =>
      guarded(async () => {
        const forgotten = await act();
        if (!forgotten) return;
        node.remove();
        await onChanged(forgotten);
      });
    const buttons = choices.map(([label, act]) => button(label, settle(act)));
    const node = html("div", { class: "stack complaints" }, body, html("div", { class: "row" }, buttons));
    return node;
  }

  function updated({ name, changes, key, revision }) {
    const revert = (keep_both) => () => client.revert_sheet({ key, revision, keep_both }).then(() => []);
    const lines = changes.filter(({ path }) => path[0] !== "definitions").map((each) => html("li", {}, change(each)));
    return note(
      [html("b", {}, say("campaign.updated", { name })), html("ul", { class: "changes" }, lines)],
      [
        [say("campaign.keep_old"), revert(false)],
        [say("campaign.keep_both"), revert(true)],
      ],
    );
  }

  function namesake({ name, key, namesakes }) {
    async function replace() {
      if (!confirm(say("replace_sure", { name, count: namesakes.length }))) return;
      await shelf.refresh();
      const all = [...shelf.party, ...shelf.bestiary];
      // With the new one forgotten meanwhile, this would leave none.
      const earlier = all.some((each) => each.key === key) ? all.filter((each) => namesakes.includes(each.key)) : [];
      for (const each of earlier) await client.forget_sheet(revisionOf(each));
      return earlier.map((each) => each.key);
    }
    return note(say("namesake", { name }), [[say("replace_earlier", { name }), replace]]);
  }

  const having = (outcome) => kept.filter((each) => each.outcome === outcome);
  const counted = (code, { length: count }) => count > 0 && html("p", {}, say(code, { count }));
  return [
    counted("imported", having("new")),
    counted("already_kept", having("same")),
    having("updated").map(updated),
    having("new").map((each) => each.namesakes.length > 0 && namesake(each)),
    complaints(having("known").map(({ name }) => say("campaign.known", { name }))),
  ];
}
