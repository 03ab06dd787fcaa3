// Everyone in the fight: a card for each, by side, which opens the whole sheet.
import { button, fill, html, openDialog, sideClass } from "../dom.js";
import { guarded, sideName } from "../session.js";
import { gmMenu } from "./gm.js";

function gauge(label, value, most, kind = "") {
  const level = html("i");
  level.style.width = `${Math.max(0, Math.min(100, (100 * value) / most))}%`;
  const amount = html("span", {}, html("b", {}, `${value}`.replace("-", "−")), ` / ${most}`);
  return html(
    "span",
    { class: `meter ${kind}` },
    html("bdi", {}, label),
    amount,
    html("span", { class: "level" }, level),
  );
}

function card(table, id, actor) {
  const { view } = table;
  const status = view.combatants[id];
  const { down, marks, gauges } = view.glance[id];
  const classes = ["brief", down && "down", id === (view.prompt?.who ?? view.actor ?? actor) && "active"];
  const face = [
    html("span", { class: "name" }, html("bdi", {}, status.name), status.turn === "done" && !down && " ✓"),
    gauges.map(({ label, value, most, field }) => gauge(label, value, most, field)),
    marks.length > 0 &&
      html(
        "span",
        { class: "marks" },
        marks.map((text) => html("span", {}, text)),
      ),
  ];
  const attributes = {
    class: classes.filter(Boolean).join(" "),
    "data-id": id,
    "data-key": id,
    "aria-haspopup": "dialog",
  };
  return html(
    "li",
    {},
    button(face, () => openSheet(table, id), attributes),
  );
}

export function cast(table, actor) {
  const { combatants } = table.view;
  return table.sides().map((side) => {
    const members = Object.keys(combatants).filter((id) => combatants[id].side === side);
    const cards = members.map((id) => card(table, id, actor));
    return html(
      "section",
      { class: sideClass(table.sides(), side) },
      html("h2", {}, sideName(side)),
      html("ul", {}, cards),
    );
  });
}

/** One combatant in full, with the GM's commands for them. */
const openSheet = guarded(async (table, id) => {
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
  const { body, close } = openDialog(status.name);
  const commands = html("div", { class: "stack" });
  const abilities = view.abilities[id]?.map(({ label, summary }) => [html("dt", {}, label), html("dd", {}, summary)]);
  fill(body, card, abilities && html("dl", { class: "abilities" }, abilities.flat()), commands);
  if (view.viewer === "gm") await gmMenu(table, commands, close, id);
});
