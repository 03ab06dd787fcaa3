// Everyone in the fight: a card for each, by side, with what the GM most often does to them.
import { button, html } from "../client/panel/dom.js";
import { fill, openDialog, sideClass } from "../dom.js";
import { guarded, notify, partWords, say, sideName } from "../session.js";
import { gmMenu, openGmMenu } from "./gm.js";

/** By the second click of a double click, the button may have come to mean something else. */
export const press = (key, act, attributes, ...face) =>
  button(key, ({ detail }) => detail < 2 && act(), attributes, face);

const rule = (table, command) => table.send("do", { command: { ...command, reason: say("usual_reason") } });

const gauge = ({ field, label, value, most }) =>
  html(
    "span",
    { class: `meter ${field}` },
    html("bdi", {}, label),
    html("span", {}, html("b", {}, `${value}`.replace("-", "−")), `/${most}`),
    html("progress", { value: Math.max(value, 0), max: most || 1, "aria-hidden": "true" }),
  );

/** An amount, and a button each for damage and healing. Enter is damage. */
function points(table, target) {
  const { name, sections } = table.view.combatants[target];
  if (!table.typed.has(target)) table.typed.set(target, { amount: "" });
  const typed = table.typed.get(target);
  const parts = Object.keys(sections);
  const section = parts.includes(typed.section) ? typed.section : parts[0];

  async function apply(verb, form) {
    const given = typed.amount;
    const amount = given.normalize("NFKC").trim();
    if (!/^\d+$/.test(amount)) {
      form.elements.amount.focus();
      return notify({ text: say("running.amount_wanted") });
    }
    const part = form.elements.section?.value;
    const isTaken = await rule(table, { do: verb, target, amount: Number(amount), ...(part && { section: part }) });
    if (isTaken && typed.amount === given) typed.amount = "";
    table.draw();
  }

  const onsubmit = (event) => {
    event.preventDefault();
    apply(event.submitter.value, event.target);
  };
  const oninput = ({ target: field }) => {
    typed[field.name] = field.value;
  };
  const options = parts.map((id) => html("option", { value: id, selected: id === section }, id));
  const box = { name: "amount", inputmode: "numeric", autocomplete: "off", placeholder: "HP", value: typed.amount };
  return html(
    "form",
    { class: "harm", onsubmit, oninput, "aria-label": name },
    parts.length > 1 && html("select", { name: "section", "aria-label": say("key.section") }, options),
    html("input", { ...box, "aria-label": say("running.amount", { name }) }),
    ["apply_damage", "apply_healing"].map((verb) => html("button", { value: verb }, table.commands[verb].verb)),
  );
}

/** A game without HP: one wound level worse, or one better. */
function wounds(table, target) {
  const { name, wound } = table.view.combatants[target];
  const levels = partWords(table.view.ruleset).states.wound;
  const step = (code, by) => {
    const to = levels[levels.indexOf(wound) + by];
    const attributes = { disabled: !to, title: to && table.parts.word("wound", to) };
    return press(code, () => rule(table, { do: "set_wound", target, wound: to }), attributes, say(`running.${code}`));
  };
  return html("div", { class: "harm", role: "group", "aria-label": name }, step("wound", 1), step("heal", -1));
}

function card(table, id) {
  const { view, panel, commands } = table;
  const { name, turn, hidden, side } = view.combatants[id];
  const { down, marks, gauges } = view.glance[id];
  const isHere = turn !== "gone";
  const classes = {
    brief: true,
    down,
    unseen: hidden,
    wide: gauges.length > 2,
    active: id === (view.prompt?.who ?? view.actor ?? panel.acting) && !view.over,
  };
  const face = [
    html(
      "bdi",
      { class: "name" },
      turn === "done" && !down && html("span", { role: "img", "aria-label": say("running.acted") }, "✓ "),
      name,
    ),
    html("span", { class: "meters" }, gauges.map(gauge)),
    html(
      "span",
      { class: "marks" },
      marks.map((text) => html("span", {}, text)),
    ),
  ];
  const showing = hidden ? "reveal" : "hide";
  const more = { class: "more", "aria-haspopup": "dialog", "aria-label": say("running.more", { name }) };
  return html(
    "li",
    {
      class: Object.keys(classes)
        .filter((each) => classes[each])
        .join(" "),
      "data-id": id,
      "data-key": id,
    },
    press("target", () => panel.target(id), { class: "face" }, face),
    press("more", () => openSheet(table, id), more, "⋯"),
    isHere &&
      html(
        "div",
        { class: "hand" },
        commands.apply_damage ? points(table, id) : commands.set_wound && wounds(table, id),
        (hidden || side !== view.players_side) &&
          press(showing, () => rule(table, { do: showing, target: id }), { class: "showing" }, commands[showing].verb),
      ),
  );
}

/** Return each side's cards, under its name and the buttons that `forSide(side)` gives. */
export function cast(table, forSide) {
  const { combatants } = table.view;
  const sides = table.sides();
  const reinforce = press("join", () => openGmMenu(table, "join"), { class: "quiet" }, `+ ${table.commands.join.verb}`);
  return sides.map((side) => {
    const members = Object.keys(combatants).filter((id) => combatants[id].side === side);
    return html(
      "section",
      { class: sideClass(sides, side), "data-key": side },
      html("div", { class: "row" }, html("h2", {}, sideName(side)), side === sides.at(-1) && reinforce, forSide(side)),
      html(
        "ul",
        {},
        members.map((id) => card(table, id)),
      ),
    );
  });
}

function sheet(table, id) {
  const { view, parts, nameOf } = table;
  const whole = view.combatants[id];
  // What a turn gives is 0 until the turn begins, which says nothing.
  const status = Object.fromEntries(
    Object.entries(whole).filter(
      ([field, value]) => value !== 0 || whole.turn !== "waiting" || view.summary.fields[field],
    ),
  );
  const all = Object.entries(view.combatants);
  const bindings = all.flatMap(([victim, each]) => (each.bindings ?? []).map((binding) => ({ ...binding, victim })));
  const gauges = view.glance[id].gauges.filter(({ field }) => field === "sections");
  const card = parts.card(status, {
    nameOf,
    ids: Object.keys(view.combatants),
    lines: bindings.filter(({ holder }) => holder === id),
    fullSections: Object.fromEntries(gauges.map(({ label, most }) => [label, most])),
    entry: view.entries[id],
    nature: view.glance[id].nature,
  });
  card.classList.add(sideClass(table.sides(), status.side));
  const abilities = view.abilities[id]?.map(({ label, summary }) => [html("dt", {}, label), html("dd", {}, summary)]);
  return [card, abilities && html("dl", { class: "abilities" }, abilities)];
}

/** One combatant in full, kept up to date, beside the rest of the GM's commands for them. */
const openSheet = guarded(async (table, id) => {
  const [shown, commands] = [html("div", { class: "stack" }), html("div", { class: "stack" })];
  const { body, close } = openDialog(table.nameOf(id), { isEdited: () => "edited" in commands.dataset });
  table.onView = () => shown.isConnected && Object.hasOwn(table.view.combatants, id) && fill(shown, sheet(table, id));
  fill(body, html("div", { class: "whole" }, commands, shown));
  table.onView();
  await gmMenu(table, commands, close, { target: id });
});
