// Who is in the fight, their sheets, and what has happened to them.
import { button, html } from "./dom.js";
import { isMany, matching, searchBox } from "./search.js";

const LAST_LINES = 4;
const ONLY_TURNS = ["turn_began", "turn_ended", "side_called", "round_began"];
const UNDOES = { action_undone: true, action_voided: true, action_redone: false };
// No undo takes these back.
const NOTICES = ["dice_source_set", "seed_replaced"];

const signed = (value) => `${value}`.replace("-", "−");

const gauge = ({ field, label, value, most }, isBrief = false) =>
  html(
    "span",
    { class: `gauge ${field}` },
    !isBrief && html("bdi", {}, label),
    html("span", {}, html("b", {}, signed(value)), `/${most}`),
    html("progress", { value: Math.max(value, 0), max: most || 1, "aria-hidden": "true" }),
  );

function card(panel, id, kind) {
  const { view, say } = panel;
  const { name, turn } = view.combatants[id];
  const { down, gauges, marks } = view.glance[id];
  const isActive = id === (view.prompt?.who ?? view.actor);
  const attributes = {
    class: ["card", kind, down && "down", isActive && "active"].filter(Boolean).join(" "),
    "data-id": id,
    "aria-pressed": `${panel.isAimedAt(id)}`,
  };
  return button(
    `card ${id}`,
    () => panel.target(id),
    attributes,
    html(
      "bdi",
      { class: "name" },
      turn === "done" && !down && html("span", { role: "img", "aria-label": say("acted") }, "✓ "),
      name,
    ),
    kind === "own" ? gauges.map((each) => gauge(each)) : gauges.slice(0, 1).map((each) => gauge(each, true)),
    kind !== "friend" && html("small", { class: "marks" }, marks.join(" · ")),
  );
}

export function castView(panel) {
  const { view, actor, say } = panel;
  if (!panel.hasCards) return actor && card(panel, actor, "own");
  const ids = Object.keys(view.combatants).filter((id) => view.combatants[id].turn !== "gone");
  const ourSide = view.combatants[actor]?.side ?? view.viewer;
  const isFriend = (id) => view.combatants[id].side === ourSide;
  const row = (kind, members) =>
    members.length > 0 &&
    html(
      "div",
      { class: `${kind}s`, role: "group", "aria-label": say(`${kind}s`) },
      members.map((id) => card(panel, id, kind)),
    );
  return [
    html(
      "div",
      { class: "cast" },
      row(
        "foe",
        ids.filter((id) => !isFriend(id)),
      ),
      row(
        "friend",
        ids.filter((id) => isFriend(id) && id !== actor),
      ),
    ),
    actor &&
      html(
        "div",
        { class: "row mine" },
        card(panel, actor, "own"),
        button("own sheet", () => panel.show({ sheet: actor }), {}, say("sheet")),
      ),
  ];
}

export function sheetView(panel, id) {
  const { view } = panel;
  const { gauges, marks, nature } = view.glance[id];
  const cells = Object.entries(view.summary.combatants[id]).filter(
    ([field, text]) => !["?", "-"].includes(text) && !gauges.some((each) => each.field === field),
  );
  const abilities = view.abilities[id] ?? [];
  const found = isMany(abilities) && matching(abilities, panel.query, ({ names }) => names);
  const lines = (view.entries[id] ?? []).filter((line) => !abilities.some(({ label }) => label === line));
  const terms = (kind, pairs) =>
    pairs.length > 0 &&
    html(
      "dl",
      { class: kind },
      pairs.map(([term, text]) => [html("dt", {}, term), html("dd", {}, text)]),
    );
  return [
    html(
      "div",
      { class: "gauges" },
      gauges.map((each) => gauge(each)),
    ),
    html("p", {}, [nature, ...marks].filter(Boolean).join(" · ")),
    terms(
      "status",
      cells.map(([field, text]) => [view.summary.fields[field], text]),
    ),
    html(
      "ul",
      { class: "entry" },
      lines.map((line) => html("li", {}, line)),
    ),
    isMany(abilities) && searchBox(panel, found),
    terms(
      "abilities",
      (found || abilities).map(({ label, summary }) => [label, summary]),
    ),
  ];
}

/** The sentences of the log, each knowing whether its action has been taken back. */
export class Story {
  #lines = [];
  #takenBack = new Map();

  add({ seq, type, text, action }) {
    // By number, since a side does not see a hidden combatant's action begin.
    const isOfAction = (line) => line.seq >= action && line.mayBeUndone && !line.isUndone;
    if (UNDOES[type]) this.#takenBack.set(action, this.#lines.filter(isOfAction));
    if (type in UNDOES) for (const line of this.#takenBack.get(action) ?? []) line.isUndone = UNDOES[type];
    const mayBeUndone = !(type in UNDOES || NOTICES.includes(type));
    if (text) this.#lines.push({ seq, text, mayBeUndone, isUndone: false, isTurn: ONLY_TURNS.includes(type) });
  }

  latest() {
    const told = this.#lines.filter(({ isTurn, isUndone }) => !isTurn && !isUndone);
    return told.slice(-LAST_LINES).map(({ text }) => html("span", {}, text));
  }

  whole() {
    const rows = this.#lines.map(({ seq, text, isTurn, isUndone }) =>
      html("li", { "data-key": seq, class: isTurn && "turn" }, isUndone ? html("s", {}, text) : text),
    );
    return html("ol", { class: "story" }, rows);
  }
}
