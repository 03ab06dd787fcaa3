// What is being asked, and of whom. It is always in view.
import { html, on, select } from "../dom.js";
import { say, sideName } from "../session.js";
import { actionMenu } from "./menu.js";
import { oddsLines } from "./odds.js";
import { promptControls } from "./prompt.js";

/** Return the `heading` and the `body` for the fight as it stands. */
export async function dock(table) {
  const { view, nameOf } = table;
  const { prompt } = view;
  const told = (text, ...more) => [html("div", {}, html("h2", {}, text), more)];

  if (prompt) {
    const during = prompt.during && html("p", { class: "during" }, prompt.during);
    const isOurs = (prompt.dice || prompt.options) && !view.watches;
    if (!isOurs) return { heading: told(say("waiting", { name: nameOf(prompt.who) })) };
    const body = promptControls(prompt, (value) => table.send("answer", { prompt: prompt.seq, value }));
    return { heading: told(prompt.question, during), body };
  }

  const isOurs = (id) => !view.watches && ["gm", view.combatants[id].side].includes(view.viewer);
  const onTurn = view.next_actors.filter(isOurs);
  const place = (id) => table.sides().indexOf(view.combatants[id].side);
  const offTurn = view.off_turn_actors.filter(isOurs).sort((one, other) => place(one) - place(other));
  const mine = [...new Set([...onTurn, ...offTurn])];
  const actor = table.chooseActor(onTurn, mine);

  let text = say("waiting", { name: view.actor ? nameOf(view.actor) : sideName(view.side) });
  if (view.over) text = view.winner ? say("won", { side: sideName(view.winner) }) : say("over");
  else if (onTurn.includes(actor)) text = say("to_act", { name: nameOf(actor) });
  if (!actor) return { heading: told(text) };

  const { actions } = await table.fight.actions({ actor });
  const shown = onTurn.includes(actor) ? actions : actions.filter(({ legal }) => legal);
  const act = (command) => table.send("do", { command, expected_seq: view.seq });
  const body = actionMenu(shown, act, oddsLines(table.fight));
  const picker = select(
    mine.map((id) => [id, nameOf(id)]),
    actor,
    { id: "actor", "aria-label": say("who_acts"), "data-key": "actor" },
  );
  on(picker, "change", () => table.pick(picker.chosen()));
  return { heading: [told(text), (mine.length > 1 || !onTurn.length) && picker], body, actor };
}
