// The GM's commands, each a form built from its description, and reinforcements.
import { argumentFields } from "../arguments.js";
import { button, complaints, fill, form, html, labelled, on, openDialog, ticked } from "../dom.js";
import { guarded, say } from "../session.js";
import { bestiary } from "../setup/bestiary.js";
import { freeId } from "../setup/draft.js";
import { copiesField, placeField, sideField } from "../setup/form.js";
import { dropZone, keepImported } from "../setup/uploads.js";
import { nameOf, openShelf } from "../shelf.js";

const argumentOf = (command, wanted) => command.arguments.find(({ name }) => name === wanted);
const needsReason = (command) => Boolean(argumentOf(command, "reason")?.required);

/** Whether a command has anything to work on: there is no ending an effect of someone who has none. */
const isOfUse = (command, target) =>
  command.arguments.every(
    ({ required, depends_on, options_by }) => !required || depends_on !== "target" || options_by?.[target]?.length,
  );

/**
 * Fill a node with the commands for one `target`, or without one with those for the whole fight, or with the form of
 * the one to `begin` with. The node has `data-edited` while it holds something that was typed.
 */
export async function gmMenu(table, node, close, { target = undefined, begin = undefined }) {
  const { gm_commands: all } = await table.fight.actions();
  const pointless = table.view.combatants[target]?.hidden ? "hide" : "reveal";
  // Setting things by hand is what a GM reaches for most.
  const commands = all
    .filter((each) => Boolean(argumentOf(each, "target")) === Boolean(target))
    .filter((each) => each.do !== pointless && isOfUse(each, target))
    .sort((one, other) => +needsReason(other) - +needsReason(one));
  const give = async (command) => (await table.send("do", { command })) && close({ asking: false });
  on(node, "input", (event) => event.target.form && node.toggleAttribute("data-edited", true));

  function open(command) {
    if (command.do === "join") return guarded(reinforce)(table, node, give, list);
    const asked = command.arguments
      .filter(({ name }) => name !== "target")
      .map((each) => ({ ...each, threeWay: true, required: each.required && each.name !== "reason" }));
    const reason = needsReason(command) ? say("usual_reason") : undefined;
    const fixed = { do: command.do, target, reason };
    const fields = argumentFields(asked, { fixed, given: { winner: table.sides()[0] } });
    const buttons = html(
      "div",
      { class: "row stuck" },
      html("button", { class: "main" }, say("confirm")),
      button(say("back"), list),
    );
    fill(
      node,
      html("h3", {}, command.verb),
      form(() => give(fields.values()), fields.node, buttons),
    );
    node.querySelector("input, select, button").focus();
  }

  function list() {
    const buttons = commands.map((command) => button(command.verb, () => open(command), { "data-do": command.do }));
    const hadFocus = node.contains(document.activeElement);
    node.removeAttribute("data-edited");
    fill(
      node,
      target && html("h3", {}, say("gm_hand")),
      html("div", { class: "choices" }, buttons),
      !target && html("p", { class: "hint" }, say("gm_hint")),
    );
    if (hadFocus) buttons[0].focus();
  }

  if (begin) open(commands.find((each) => each.do === begin));
  else list();
}

export const openGmMenu = guarded(async (table, begin) => {
  const commands = html("div", { class: "stack" });
  const { body, close } = openDialog(say("gm_hand"), { isEdited: () => "edited" in commands.dataset });
  fill(body, commands);
  await gmMenu(table, commands, close, { begin });
});

/** Return an id and a name without the letter that tells one copy from another. */
export function kindOf(id, name) {
  const letter = id.match(/-([a-z]+)$/)?.[1].toUpperCase();
  const isCopy = letter && name.endsWith(letter);
  return isCopy ? [id.slice(0, -letter.length - 1), name.slice(0, -letter.length).trimEnd()] : [id, name];
}

/** The id to join under: that of those who have its name, so as to take their next letter, or else one of its own. */
function joiningId(entry, combatants) {
  const kinds = Object.entries(combatants).map(([id, { name }]) => kindOf(id, name));
  const namesake = kinds.find(([, name]) => name === nameOf(entry));
  return namesake?.[0] ?? freeId(entry.combatant.id, (free) => kinds.some(([id]) => id === free));
}

/** Bring someone into the fight, from the shelf or from a file. */
async function reinforce(table, node, give, back) {
  const [shelf, { games }] = await Promise.all([openShelf(table.client), table.client.games()]);
  const { ruleset, combatants } = table.view;
  const isInUse = ({ name }) => Object.values(combatants).some((status) => status[name]);
  const placing = games.find(({ id }) => id === ruleset).placing.map(({ argument }) => argument);

  function place(entry, ...notes) {
    const copies = copiesField(1, { name: "copies" });
    const side = sideField(table.sides(), entry.combatant.side, { name: "side" });
    const hidden = html("input", { type: "checkbox", name: "hidden", checked: entry.combatant.hidden });
    const places = placing
      .filter(isInUse)
      .map((argument) => ({ ...argument, ...placeField(argument, entry.combatant, { name: argument.name }) }));
    function join() {
      const placed = Object.fromEntries(places.map(({ name, value }) => [name, value()]));
      const named = {
        id: entry.party ? entry.combatant.id : joiningId(entry, table.view.combatants),
        name: nameOf(entry),
      };
      const combatant = { ...entry.combatant, ...named, ...placed, copies: Number(copies.value), side: side.side() };
      return give({ do: "join", combatant: { ...combatant, hidden: hidden.checked } });
    }
    const fields = html(
      "div",
      { class: "fields" },
      labelled(say("copies"), copies),
      labelled(say("side"), side),
      places.map(({ node }) => node),
      ticked(say("running.unseen"), hidden),
    );
    const buttons = html(
      "div",
      { class: "row" },
      html("button", { class: "main" }, say("confirm")),
      button(say("back"), pick),
    );
    fill(node, html("h3", {}, nameOf(entry)), notes, form(join, fields, buttons));
    copies.focus();
  }

  function pick() {
    node.removeAttribute("data-edited");
    kept.draw(ruleset);
    fill(node, zone, told, kept.node, html("div", { class: "row" }, button(say("back"), back)));
    zone.querySelector("input").focus();
  }

  const absent = () => shelf.able(ruleset).filter(({ combatant }) => !Object.hasOwn(combatants, combatant.id));
  const kept = bestiary(shelf, (entry) => place(entry), absent);
  const told = html("div", { role: "status" });
  const zone = dropZone(table.client, node, async ({ entries, scenarios, libraries, hasUnread }) => {
    const all = [...entries, ...scenarios.flatMap((each) => each.entries)];
    const taken = await keepImported(shelf, all, () => shelf.refresh().then(() => kept.draw(ruleset)));
    const found = taken.kept.filter((each) => each.ruleset === ruleset);
    const problems = [
      found.length < all.length && say("kept_for_other_game"),
      libraries.length > 0 && say("late_library"),
    ];
    fill(told, taken.notes, complaints(problems.filter(Boolean)));
    if (found.length === 1 && !hasUnread) place(found[0], told);
    else kept.draw(ruleset);
  });
  pick();
}
