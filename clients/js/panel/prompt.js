// A prompt that is this seat's to answer: a choice, or some dice.
import { button, html } from "./dom.js";

const FACES = [1, 2, 3, 4, 5, 6];

/** Return the faces in what was typed, however they are parted, or null if it is not just digits. */
function facesIn(typed) {
  const digits = typed.normalize("NFKC").replace(/[\s,、]/g, "");
  return /^\d*$/.test(digits) ? [...digits].map(Number) : null;
}

export function promptView(panel, prompt) {
  const choices = prompt.options?.map((option, at) =>
    button(`option ${prompt.seq} ${at}`, () => panel.answer(option), {}, prompt.labels[at]),
  );
  // Some offers come at nearly every roll, such as that of turning the dice over.
  const mayDecline = prompt.options?.includes(false) && panel.maySetDice;
  const decline = mayDecline && button("decline", () => panel.declineAlways(prompt), {}, panel.say("decline"));
  return html(
    "div",
    { class: "prompt", "data-key": `prompt ${prompt.seq}` },
    prompt.question !== panel.view.turn && html("h3", { class: "question" }, prompt.question),
    prompt.during && html("p", { class: "soft during" }, prompt.during),
    choices ? html("div", { class: "choices" }, choices, decline) : dicePad(panel, prompt),
  );
}

function dicePad(panel, { dice, hint }) {
  const { say, typed } = panel;
  const faces = facesIn(typed) ?? [];
  const areWhole = (given) => given.length === dice && given.every((face) => FACES.includes(face));

  function enter(event) {
    event.preventDefault();
    // Anything but digits is a dice bot's line, which Bolas reads.
    if (!facesIn(typed)) panel.answer(typed);
    else if (areWhole(faces)) panel.answer(faces);
    else panel.complain(say("bad_faces", { count: dice }));
  }

  function tap(face) {
    const more = [...faces, face];
    panel.type(more.join(" "), areWhole(more) && more);
  }

  const keys = FACES.map((face) =>
    button(`face ${face}`, () => tap(face), { class: "key", disabled: faces.length >= dice }, `${face}`),
  );
  const rub = () => panel.type(faces.slice(0, -1).join(" "));
  const slots = Array.from({ length: dice }, (_, at) => html("span", { class: "die" }, `${faces[at] ?? ""}`));
  const box = html("input", {
    class: "faces",
    value: typed,
    inputmode: "numeric",
    enterkeyhint: "send",
    autocomplete: "off",
    placeholder: say("type_or_paste", { hint: hint ?? `${dice}D6` }),
    "aria-label": say("faces"),
    oninput: ({ target }) => panel.type(target.value),
  });
  return html(
    "form",
    { class: "pad", onsubmit: enter },
    html(
      "div",
      { class: "row" },
      html("div", { class: "dice", "aria-hidden": "true" }, slots),
      box,
      html("button", { "data-key": "enter" }, say("enter")),
    ),
    html(
      "div",
      { class: "keys", role: "group", "aria-label": say("keypad") },
      keys,
      button("backspace", rub, { class: "key", "aria-label": say("backspace") }, "⌫"),
    ),
    html(
      "div",
      { class: "row even" },
      button("roll", () => panel.answer(null), { class: "main" }, say("roll")),
      panel.maySetDice && button("always", () => panel.set("dice", "bolas"), {}, say("always_roll")),
    ),
  );
}
