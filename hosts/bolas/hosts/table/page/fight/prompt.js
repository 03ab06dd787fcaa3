// Answering a prompt: one of its options, or a face for each die.
import { button, form, html, on } from "../dom.js";
import { say } from "../session.js";

const FACES = [1, 2, 3, 4, 5, 6];

export function promptControls(prompt, answer) {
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
