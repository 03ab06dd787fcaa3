// Everyone in the fight at a glance, by side. A card opens the whole sheet.
import { button, html, sideClass } from "../dom.js";
import { sideName } from "../session.js";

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
    button(face, () => table.openSheet(id), attributes),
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
