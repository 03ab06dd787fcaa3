// What is being asked, and of whom: an action, some dice or a choice. It is always in view.
import { button, form, html, on, select } from "../dom.js";
import { say, sideName } from "../session.js";
import { actionMenu, oddsLines } from "./menu.js";

/** Return the `heading` and the `body` for the fight as it stands. */
export async function question(table) {
  const { view, nameOf } = table;
  const { prompt } = view;
  const told = (text, ...more) => [html("div", {}, html("h2", {}, text), more)];

  if (prompt) {
    const during = prompt.during && html("p", { class: "during" }, prompt.during);
    const isOurs = view.plays.includes(prompt.who);
    if (!isOurs) return { heading: told(say("waiting", { name: nameOf(prompt.who) })) };
    const body = promptControls(prompt, (value) => table.send("answer", { prompt: prompt.seq, value }));
    return { heading: told(prompt.question, during), body };
  }

  const isOurs = (id) => view.plays.includes(id);
  const onTurn = view.next_actors.filter(isOurs);
  const place = (id) => table.sides().indexOf(view.combatants[id].side);
  const offTurn = view.off_turn_actors.filter(isOurs).sort((one, other) => place(one) - place(other));
  const mine = [...new Set([...onTurn, ...offTurn])];
  const actor = table.chooseActor(onTurn, mine);

  const side = view.side ? sideName(view.side) : say("gm");
  let text = say("waiting", { name: view.actor ? nameOf(view.actor) : side });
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

const FACES = [1, 2, 3, 4, 5, 6];

function promptControls(prompt, answer) {
  if (!prompt.options) return diceControls(prompt, answer);
  const choices = prompt.options.map((option, at) => button(prompt.labels[at], () => answer(option)));
  return html("div", { class: "choices" }, choices);
}

/** A box for each die, so that a total of 11 is never taken for two 1s. */
function diceControls(prompt, answer) {
  const boxes = Array.from({ length: prompt.dice }, (_, at) =>
    html("input", {
      class: "face",
      inputmode: "numeric",
      autocomplete: "off",
      required: true,
      "aria-label": say("die", { number: at + 1 }),
    }),
  );
  const typedIn = (box) => box.value.normalize("NFKC").trim();
  const isPasted = (box) => /[^\d\s,、]/.test(typedIn(box)) && typedIn(box).length > 3;
  const enter = html("button", { class: "main" }, say("enter"));

  function judge() {
    const pasted = boxes.some(isPasted);
    for (const box of boxes) {
      box.required = !pasted;
      box.setCustomValidity(pasted || /^[1-6]?$/.test(typedIn(box)) ? "" : say("one_face"));
    }
  }

  /** A space or a comma goes on to the next box. */
  function spill(at) {
    const [first, ...rest] = boxes[at].value
      .normalize("NFKC")
      .trimStart()
      .split(/[\s,、]+/);
    if (rest.length && !isPasted(boxes[at]) && at + 1 < boxes.length) {
      boxes[at].value = first;
      boxes[at + 1].value = rest.join(" ");
      boxes[at + 1].focus();
      spill(at + 1);
    }
    judge();
  }

  function tap(face) {
    const empty = boxes.find((box) => !box.value);
    if (!empty) for (const box of boxes) box.value = "";
    (empty ?? boxes[0]).value = face;
    judge();
  }

  for (const [at, box] of boxes.entries()) {
    on(box, "input", ({ isComposing }) => isComposing || spill(at));
    on(box, "compositionend", () => spill(at));
  }
  const keys = FACES.map((face) =>
    on(html("button", { type: "button", tabindex: -1 }, `${face}`), "click", () => tap(face)),
  );
  return form(
    () => answer(boxes.find(isPasted)?.value ?? boxes.map((box) => Number(typedIn(box)))),
    html(
      "div",
      { class: "row" },
      boxes,
      enter,
      button(say("roll"), () => answer(null)),
    ),
    html("div", { class: "keypad", role: "group", "aria-label": say("keypad") }, keys),
    html("p", { class: "hint" }, say("faces_hint", { hint: prompt.hint ?? `${prompt.dice}D6` })),
  );
}
