// What a viewer can do now: answer a prompt, or pick an action. Bolas says what is legal and supplies the words.

import { folded } from "./forms.js";
import { button, form, html, say } from "./page.js";

/** The controls for a prompt that this viewer may answer. */
export function promptControls(prompt, answer) {
  const question = html("h2", {}, prompt.question);
  if (prompt.options) {
    const choices = prompt.options.map((option, at) => button(prompt.labels[at], () => answer(option)));
    return [question, html("div", { class: "choices" }, choices)];
  }
  const typed = html("input", {
    "aria-label": say("faces"),
    placeholder: Array(prompt.dice).fill("_").join(" "),
    inputmode: "numeric",
    autocomplete: "off",
    required: "",
  });
  return [
    question,
    form(
      () => answer(facesIn(typed.value)),
      typed,
      html("button", { class: "main" }, say("enter")),
      button(say("roll"), () => answer(null)),
    ),
    html("p", { class: "hint" }, say("faces_hint", { hint: prompt.hint ?? `${prompt.dice}D6` })),
  ];
}

/** "3 4", "3,4" and "34" are faces. Anything else goes as it is, for Bolas to read as a BCDice line or to refuse. */
function facesIn(typed) {
  const plain = typed.normalize("NFKC");
  return /^[\d\s,、]+$/.test(plain) ? (plain.match(/\d/g) ?? []).map(Number) : typed;
}

/** A menu of actions. One that only adds to another, as an aim adds to an attack, is folded under it. */
export function actionControls(actions, act) {
  const legal = actions.filter((each) => each.legal);
  const illegal = actions.filter((each) => !each.legal);
  const families = new Map();
  for (const action of [...legal].sort((one, other) => size(one) - size(other))) {
    const plain = [...families.keys()].find((each) => addsTo(action.command, each.command));
    if (plain) families.get(plain).push(action);
    else families.set(action, []);
  }
  function offer(action, label = action.label) {
    const plain = button(label, () => act(action.command), { "aria-label": action.label });
    return action.arguments ? html("div", { class: "family" }, plain, folded(say("adjust"), action, act)) : plain;
  }

  function family(plain) {
    const others = legal.filter((each) => families.get(plain).includes(each));
    if (!others.length) return offer(plain);
    const rest = ({ label }) => (label.startsWith(plain.label) && label.slice(plain.label.length)) || label;
    const ways = others.map((each) => offer(each, rest(each).replace(/^[,、\s]+/, "… ")));
    const summary = html("summary", {}, say("more_ways", { count: others.length }));
    const more = html("details", {}, summary, html("div", { class: "choices" }, ways));
    return html("div", { class: "family" }, offer(plain), more);
  }

  const reasons = illegal.map(({ label, reason }) => html("li", {}, html("b", {}, label), " — ", reason));
  const summary = html("summary", {}, say("illegal", { count: illegal.length }));
  return [
    html("div", { class: "choices" }, legal.filter((each) => families.has(each)).map(family)),
    illegal.length > 0 && html("details", { class: "illegal" }, summary, html("ul", {}, reasons)),
  ];
}

const size = ({ command }) => Object.keys(command).length;
const addsTo = (command, plain) =>
  Object.keys(plain).every((key) => JSON.stringify(command[key]) === JSON.stringify(plain[key]));
