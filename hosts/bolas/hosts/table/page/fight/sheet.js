// One combatant in full, with the GM's commands for them.
import { fill, html, openDialog, sideClass } from "../dom.js";
import { guarded } from "../notice.js";
import { gmMenu } from "./gm.js";

export const openSheet = guarded(async (table, id) => {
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
  fill(body, card, commands);
  if (view.viewer === "gm") await gmMenu(table, commands, close, id);
});
