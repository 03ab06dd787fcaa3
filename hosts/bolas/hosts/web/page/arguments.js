// Fields for a command's open arguments, built from Bolas's own descriptions of them.
import { fill, html, labelled, on, select, ticked } from "./dom.js";
import { say } from "./session.js";

const paired = (options = [], labels = []) => options.map((option, at) => [option, labels[at] ?? `${option}`]);
const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);

function targets(argument, given = []) {
  const pairs = paired(argument.options, argument.labels);
  const boxes = pairs.map(([option]) =>
    html("input", { type: "checkbox", checked: given.some((g) => same(g, option)) }),
  );
  const value = () => pairs.filter((_, at) => boxes[at].checked).map(([option]) => option);
  const legend = html("legend");
  function count() {
    const chosen = value().length;
    fill(legend, say("chosen", { label: argument.label, count: chosen, most: argument.high }));
    for (const box of boxes) box.disabled = !box.checked && chosen >= argument.high;
    boxes[0]?.setCustomValidity(chosen < argument.low ? say("choose_one") : "");
  }
  count();
  const rows = pairs.map(([, label], at) => ticked(label, boxes[at]));
  return { node: on(html("fieldset", { class: "ticks" }, legend, rows), "change", count), value };
}

function choice(argument, given, earlier) {
  const node = html("div");
  let list;
  function refresh() {
    const owner = earlier()[argument.depends_on];
    const own = (table) => (table && Object.hasOwn(table, owner) ? table[owner] : []);
    const pairs = argument.depends_on
      ? paired(own(argument.options_by), own(argument.labels_by))
      : paired(argument.options, argument.labels);
    const mayLeaveOut = !argument.required && argument.default === undefined;
    list = select([...(mayLeaveOut ? [[undefined, say("unset")]] : []), ...pairs], given ?? argument.default, {
      name: argument.name,
    });
    fill(node, labelled(argument.label, list));
    node.hidden = !pairs.length && !argument.required;
  }
  refresh();
  return { node, refresh, value: () => list.chosen() };
}

function flag(argument, given) {
  // A flag that means something when it is left out has three states.
  if (argument.default === undefined && argument.threeWay) {
    return choice({ ...argument, options: [true, false], labels: [say("yes"), say("no")] }, given, () => ({}));
  }
  const box = html("input", { type: "checkbox", name: argument.name, checked: given ?? argument.default });
  const isUsual = () => !argument.required && box.checked === Boolean(argument.default);
  return { node: ticked(argument.label, box), value: () => (isUsual() ? undefined : box.checked) };
}

function typed(argument, given) {
  const { name, required, kind, low, high } = argument;
  const bounds = kind === "number" && { type: "number", min: low, max: high };
  const box = html("input", { name, required, autocomplete: "off", value: given ?? argument.default, ...bounds });
  function value() {
    if (!box.value.trim()) return undefined;
    if (kind === "number") return Number(box.value);
    try {
      return kind === "table" ? JSON.parse(box.value) : box.value;
    } catch {
      // Bolas says what it expected.
      return box.value;
    }
  }
  return { node: labelled(argument.label, box), value };
}

/** Two numbers, both or neither. */
export function point({ name, label, required, within }, given = [], attributes = {}) {
  const boxes = ["x", "y"].map((axis, at) => {
    const key = attributes["data-key"] && { "data-key": `${attributes["data-key"]}:${axis}` };
    return html("input", { type: "number", step: 0.1, name: `${name}.${axis}`, value: given?.[at], required, ...key });
  });
  const legend = html("legend", {}, within === undefined ? label : say("point_within", { label, metres: within }));
  const rows = boxes.map((box, at) => labelled(say(at ? "axis_y" : "axis_x"), box));
  const node = on(html("fieldset", {}, legend, html("div", { class: "fields point" }, rows)), "input", () => {
    for (const box of boxes) box.required = required || boxes.some((each) => each.value);
  });
  return { node, value: () => (boxes.every((box) => box.value) ? boxes.map((box) => Number(box.value)) : undefined) };
}

const BUILDERS = { targets, choice, flag, point: (argument, given) => point(argument, given) };

/** Return the fields' `node`, and `values()`, which adds what they hold to the `fixed` keys. */
export function argumentFields(described, { fixed = {}, given = {} } = {}) {
  const fields = [];
  function values() {
    const command = { ...fixed };
    for (const { argument, value } of fields.filter((each) => !each.isReplaced && each.value() !== undefined)) {
      for (const key of argument.replaces ?? []) delete command[key];
      command[argument.name] = value();
    }
    return command;
  }
  for (const argument of described) {
    fields.push({ argument, ...(BUILDERS[argument.kind] ?? typed)(argument, given[argument.name], values) });
  }
  const nodes = fields.map((each) => each.node);
  const node = on(html("div", { class: "fields" }, nodes), "change", ({ target }) => {
    for (const each of fields) if (target.name && each.argument.depends_on === target.name) each.refresh();
  });
  // What a point stands in for is put away, so that it is neither required nor sent.
  on(node, "input", () => {
    const given = fields.filter(({ argument, value }) => argument.kind === "point" && value());
    for (const each of fields) {
      each.isReplaced = given.some(({ argument }) => argument.replaces?.includes(each.argument.name));
      for (const part of each.node.matches("fieldset") ? [each.node] : each.node.querySelectorAll("input, select")) {
        part.disabled = each.isReplaced;
      }
    }
  });
  return { node, values };
}
