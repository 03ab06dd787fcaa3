// The draft as a form: a row for each sheet, by side, and the fight's settings.
import { argumentFields, point } from "../arguments.js";
import { button, complaints, html, labelled, on, select, sideClass } from "../dom.js";
import { say, sideName, USUAL_SIDES } from "../session.js";
import { distinctNames, mainFigures } from "../shelf.js";
import { sidesOf } from "./draft.js";

export function sideField(sides, current, attributes) {
  const pairs = [...new Set([...USUAL_SIDES, ...sides])].map((side) => [side, sideName(side)]);
  const list = select([...pairs, [null, say("other_side")]], current, attributes);
  return Object.assign(list, { side: () => list.chosen() ?? (prompt(say("side_name"))?.trim() || current) });
}

export const copiesField = (count, attributes) =>
  html("input", { type: "number", min: 1, max: 200, required: true, value: count ?? 1, ...attributes });

/** The `node` and `value()` of a field for where a combatant starts, by one of a game's `placing` arguments. */
export function placeField(argument, combatant, attributes) {
  const { name, kind, label, options, labels } = argument;
  if (kind === "point") return point(argument, combatant[name], attributes);
  const list = select(
    options.map((each, at) => [each, labels[at]]),
    combatant[name],
    attributes,
  );
  return { node: labelled(label, list), value: list.chosen };
}

function summary(entry) {
  const { abilities = [], warnings = [] } = entry;
  const left = abilities.filter(({ status }) => ["manual", "partly"].includes(status)).map((each) => each.heading);
  const played = abilities.filter(({ status }) => status === "automated").length;
  return [
    ...mainFigures(entry),
    played && say("automated_count", { count: played }),
    left.length && `${say("status.manual")}: ${left.join(say("comma"))}`,
    warnings.length && say("note_count", { count: warnings.length }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** `acts` has `change(edit)`, and `edit`, `keep`, `isKept` and `remove` for an entry. `problems` are texts by entry. */
export function roster(draft, game, problems, acts) {
  const [sides, names] = [sidesOf(draft), distinctNames(draft.entries)];

  function row(entry) {
    const { combatant } = entry;
    const shown = names[draft.entries.indexOf(entry)];
    const key = (name) => ({ "data-key": `${name}:${combatant.id}`, name });
    const setting = (label, field, values) =>
      labelled(
        label,
        on(field, "change", () => acts.change(() => Object.assign(combatant, values()))),
      );
    const copies = copiesField(combatant.copies, key("copies"));
    const side = sideField(sides, combatant.side, key("side"));
    const places = game.placing
      .filter(({ option }) => draft.options[option])
      .map(({ argument }) => {
        const { node, value } = placeField(argument, combatant, key(argument.name));
        return on(node, "change", () => {
          // Half a point is no change yet, and a redraw would lose it.
          if (!node.querySelector(":invalid"))
            acts.change(() => Object.assign(combatant, { [argument.name]: value() }));
        });
      });
    return html(
      "li",
      { class: "panel", "data-id": combatant.id },
      html("div", { class: "who" }, html("h4", {}, shown), html("p", { class: "hint" }, summary(entry))),
      html(
        "div",
        { class: "row" },
        setting(say("copies"), copies, () => ({ copies: Number(copies.value) })),
        setting(say("side"), side, () => ({ side: side.side() })),
        places,
        button(say("edit"), () => acts.edit(entry), key("edit")),
        button(say(acts.isKept(entry) ? "kept" : "keep"), () => acts.keep(entry), key("keep")),
        button("×", () => acts.remove(entry), { class: "icon", "aria-label": say("remove", { name: shown }) }),
      ),
      complaints(problems.get(entry) ?? []),
    );
  }

  const members = (side) => draft.entries.filter(({ combatant }) => combatant.side === side);
  return sides.length
    ? sides.map((side) =>
        html(
          "section",
          { class: sideClass(sides, side) },
          html("h3", {}, sideName(side)),
          html("ul", {}, members(side).map(row)),
        ),
      )
    : html("p", { class: "empty" }, say("nobody_yet"));
}

/** The title, the game and its options, who goes first, and how dice are rolled. */
export function settings(draft, games, change) {
  const game = games.find(({ id }) => id === draft.ruleset);
  const bound = (key, field, value) =>
    on(field, "change", () => change(() => Object.assign(draft, { [key]: value() })));
  const list = (key, pairs, attributes) => {
    const field = select(pairs, draft[key], { id: key, "data-key": key, ...attributes });
    return labelled(say(key), bound(key, field, field.chosen));
  };
  const title = html("input", {
    id: "fight-title",
    value: draft.title,
    placeholder: say("untitled"),
    "data-key": "title",
  });
  on(title, "input", () => Object.assign(draft, { title: title.value }));

  const own = Object.entries(draft.options).filter(([key]) => !game.options.some(({ name }) => name === key));
  const options = argumentFields(game.options, { fixed: Object.fromEntries(own), given: draft.options });
  for (const field of options.node.querySelectorAll("[name]")) field.dataset.key = `option:${field.name}`;
  const dropOwn = (key) =>
    button(say("drop_option", { name: say(`option.${key}`, {}, key) }), () => change(() => delete draft.options[key]));

  return [
    html(
      "div",
      { class: "fields" },
      labelled(say("key.title"), title),
      list(
        "ruleset",
        games.map(({ id }) => [id, say(`game.${id}`, {}, id)]),
        { disabled: draft.entries.length > 0 },
      ),
      list("first", [[undefined, say("by_the_rules")], ...sidesOf(draft).map((side) => [side, sideName(side)])]),
      list(
        "dice",
        ["manual", "auto"].map((each) => [each, say(`dice_${each}`)]),
      ),
    ),
    bound("options", options.node, options.values),
    own.length > 0 &&
      html(
        "div",
        { class: "row" },
        own.map(([key]) => dropOwn(key)),
      ),
  ];
}
