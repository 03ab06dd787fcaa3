// The GM's commands, each a form built from its description.
import { argumentFields } from "../arguments.js";
import { button, fill, form, html, openDialog } from "../dom.js";
import { guarded } from "../notice.js";
import { say } from "../session.js";
import { reinforce } from "./reinforce.js";

const takesTarget = (command) => command.arguments.some(({ name }) => name === "target");
const needsReason = (command) => command.arguments.some(({ name, required }) => name === "reason" && required);

/** Fill a node with the commands for one `target`, or without one with those for the whole fight. */
export async function gmMenu(table, node, close, target) {
  const { gm_commands: all } = await table.fight.actions();
  // Setting things by hand is what a GM reaches for most.
  const commands = all
    .filter((command) => takesTarget(command) === Boolean(target))
    .sort((one, other) => +needsReason(other) - +needsReason(one));
  const give = async (command) => (await table.send("do", { command })) && close();

  function open(command) {
    if (command.do === "join") return guarded(reinforce)(table, node, give, list);
    const asked = command.arguments
      .filter(({ name }) => name !== "target")
      .map((each) => ({ ...each, threeWay: true }));
    const given = { reason: needsReason(command) ? say("usual_reason") : undefined, winner: table.sides()[0] };
    const fields = argumentFields(asked, { fixed: { do: command.do, ...(target && { target }) }, given });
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
    fill(node, target && html("h3", {}, say("gm_hand")), html("div", { class: "choices" }, buttons));
    if (hadFocus) buttons[0].focus();
  }

  list();
}

export const openGmMenu = guarded(async (table) => {
  const { body, close } = openDialog(say("gm_hand"));
  const commands = html("div", { class: "stack" });
  fill(body, commands, html("p", { class: "hint" }, say("gm_hint")));
  await gmMenu(table, commands, close);
});
