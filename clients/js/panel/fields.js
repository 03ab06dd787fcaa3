// A command's open arguments. What the user has set is `given`, by name, and the fields are drawn from it.
import { button, html } from "./dom.js";

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
export const idOf = (option) => option?.target ?? option;

/** The argument's options, which may depend on another key of the command, as pairs of a value and its label. */
function optionsOf({ options, labels, depends_on: owner, options_by, labels_by }, command) {
  const own = (table) => (table && Object.hasOwn(table, command[owner]) ? table[command[owner]] : []);
  const [values = [], names = []] = owner ? [own(options_by), own(labels_by)] : [options, labels];
  return values.map((value, at) => [value, names[at] ?? `${value}`]);
}

/** Those who are chosen for a `targets` argument: at first, whom the command is already at. */
export function chosenTargets({ name, options }, { command }, given) {
  const { target, target_section: section } = command;
  const wanted = given[name] ?? command[name] ?? [target, { target, section }];
  return wanted.filter((each) => options.some((option) => same(option, each)));
}

export function toggledTarget(argument, item, given, option) {
  const chosen = chosenTargets(argument, item, given);
  const others = chosen.filter((each) => !same(each, option));
  return others.length < chosen.length ? others : [...chosen, option].slice(-argument.high);
}

/** Return `given` with one more value, and without whatever that value stands in for or is replaced by. */
export function withValue(item, given, argument, value) {
  const rivals = item.arguments.filter(
    (each) =>
      argument.replaces?.includes(each.name) ||
      each.replaces?.includes(argument.name) ||
      each.depends_on === argument.name,
  );
  const kept = Object.entries(given).filter(([name]) => !rivals.some((each) => each.name === name));
  return { ...Object.fromEntries(kept), [argument.name]: value };
}

function valueFor(argument, item, given) {
  const value = given[argument.name];
  if (value === undefined || value === "") return undefined;
  if (argument.kind === "targets") return chosenTargets(argument, item, given);
  if (argument.kind === "point") return value.includes("") ? undefined : value.map(Number);
  return argument.kind === "number" ? Number(value) : value;
}

/** Return an item's command, with what is `given`. */
export function commandOf(item, given) {
  const command = { ...item.command };
  for (const argument of item.arguments ?? []) {
    const value = valueFor(argument, item, given);
    if (value === undefined) continue;
    for (const key of argument.replaces ?? []) delete command[key];
    command[argument.name] = value;
  }
  return command;
}

const labelled = (text, field) => html("label", { class: "field" }, html("span", { class: "soft" }, text), field);
const group = (legend, ...children) => html("fieldset", {}, html("legend", { class: "soft" }, legend), children);

const FIELDS = {
  targets({ argument, item, given, command, set, say }) {
    const isReplaced = !(argument.name in command || "target" in command);
    const chosen = isReplaced ? [] : chosenTargets(argument, item, given);
    const chips = optionsOf(argument).map(([option, label]) =>
      button(
        `target ${JSON.stringify(option)}`,
        () => set(toggledTarget(argument, item, { [argument.name]: chosen }, option)),
        { class: "key", "aria-pressed": `${chosen.some((each) => same(each, option))}` },
        label,
      ),
    );
    const legend = say("chosen", { label: argument.label, count: chosen.length, most: argument.high });
    return group(legend, html("div", { class: "chips" }, chips));
  },

  choice({ argument, item, command, set, say }) {
    const pairs = optionsOf(argument, command);
    if (!pairs.length) return null;
    if (argument.default === undefined && !(argument.name in item.command)) pairs.unshift([undefined, say("unset")]);
    const current = command[argument.name] ?? argument.default;
    const options = pairs.map(([value, label], at) =>
      html("option", { value: value === undefined ? "" : at, selected: same(value, current) }, label),
    );
    const onchange = ({ target }) => set(pairs[target.selectedIndex][0]);
    return labelled(argument.label, html("select", { name: argument.name, onchange }, options));
  },

  flag({ argument, command, set }) {
    const checked = Boolean(command[argument.name] ?? argument.default);
    const onchange = ({ target }) => set(target.checked);
    const box = html("input", { type: "checkbox", name: argument.name, checked, onchange });
    return html("label", { class: "tick" }, box, argument.label);
  },

  point({ argument: { name, label, within }, given, command, set, say }) {
    const point = given[name] ?? command[name] ?? ["", ""];
    const boxes = ["x", "y"].map((axis, at) => {
      const oninput = ({ target }) => set(point.with(at, target.value));
      const required = point.some((each) => each !== "");
      const box = { type: "number", step: "any", name: `${name}.${axis}`, value: point[at], required, oninput };
      return labelled(axis, html("input", box));
    });
    const legend = within === undefined ? label : say("within", { label, metres: within });
    return group(legend, html("div", { class: "row even" }, boxes));
  },

  text({ argument: { name, label, kind, low, high, default: usual }, given, command, set }) {
    const bounds = kind === "number" && { type: "number", min: low, max: high };
    const value = given[name] ?? command[name] ?? usual;
    const oninput = ({ target }) => set(target.value);
    return labelled(label, html("input", { name, value, autocomplete: "off", oninput, ...bounds }));
  },
};

export function fieldsView(panel, item) {
  const { given, say } = panel;
  const command = commandOf(item, given);
  // One list of targets says all that a single target would.
  const covered = item.arguments?.find(({ kind }) => kind === "targets")?.replaces ?? [];
  const shown = (item.arguments ?? []).filter(({ name, kind }) => kind !== "choice" || !covered.includes(name));
  const fields = shown.map((argument) => {
    const set = (value) => panel.give(argument, value);
    return (FIELDS[argument.kind] ?? FIELDS.text)({ argument, item, given, command, set, say });
  });
  return html("div", { class: "fields" }, fields);
}
