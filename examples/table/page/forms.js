// A form for any command's open arguments, built from how Bolas describes them.

import { fill, form, html, say } from "./page.js";

/** The GM's commands. One that needs a whole table, such as a sheet, has no form. */
export function gmControls(commands, act) {
  const forms = commands
    .filter((each) => each.arguments.every(({ kind }) => kind !== "table"))
    .map((each) => folded(each.label, { ...each, command: { do: each.do } }, act));
  return html("details", { class: "gm" }, html("summary", {}, say("gm_commands")), forms);
}

/** A form that is made when it is first opened, since a menu may have hundreds. */
export function folded(title, action, act) {
  const details = html("details", {}, html("summary", {}, title));
  details.addEventListener("toggle", () => details.append(formFor(action, act)), { once: true });
  return details;
}

function formFor({ command, arguments: open }, act) {
  const fields = open.map((argument) => ({ argument, ...controlFor(argument, command[argument.name]) }));
  function filledIn() {
    const whole = { ...command };
    for (const { argument, value } of fields) {
      if (value() === undefined) continue;
      for (const key of argument.replaces ?? []) delete whole[key];
      whole[argument.name] = value();
    }
    return whole;
  }
  const rows = fields.map(({ argument, node }) =>
    html(argument.kind === "targets" ? "div" : "label", {}, html("span", {}, argument.label), node),
  );
  const node = form(() => act(filledIn()), rows, html("button", { class: "main" }, say("enter")));
  node.className = "arguments";
  node.addEventListener("change", ({ target }) => {
    const changed = fields.find((each) => each.node === target)?.argument.name;
    for (const each of fields) if (changed && each.argument.depends_on === changed) each.list(filledIn()[changed]);
  });
  return node;
}

/** Returns a control's `node`, and its `value()`, which is undefined while it is left empty. */
function controlFor(argument, given) {
  const { kind, low, high, required } = argument;
  if (kind === "targets") {
    const boxes = argument.options.map(() => html("input", { type: "checkbox" }));
    const labelled = boxes.map((box, at) => html("label", {}, box, argument.labels[at]));
    const ticked = () => argument.options.filter((_, at) => boxes[at].checked);
    const node = html("div", { class: "choices", role: "group", "aria-label": argument.label }, labelled);
    return { node, value: () => (ticked().length ? ticked() : undefined) };
  }
  if (kind === "number" || kind === "text") {
    const node = html("input", { type: kind, min: low, max: high, value: given, required: required && "" });
    return { node, value: () => (node.value === "" ? undefined : kind === "number" ? Number(node.value) : node.value) };
  }
  const node = html("select", { required: required && "" });
  let options = [];
  function list(owner) {
    const own = (table) => (table && Object.hasOwn(table, owner) ? table[owner] : undefined);
    options = kind === "flag" ? [true, false] : (own(argument.options_by) ?? argument.options ?? []);
    const labels = kind === "flag" ? [say("yes"), say("no")] : (own(argument.labels_by) ?? argument.labels ?? []);
    fill(
      node,
      html("option", { value: "" }),
      labels.map((label, at) => html("option", { value: at }, label)),
    );
  }
  list();
  return { node, list, value: () => (node.value === "" ? undefined : options[node.value]) };
}
