// Who is in the fight that is being set up: a row for each sheet, by side.
import { button, html, labelled, on, select, sideClass } from "../dom.js";
import { say, sideName, USUAL_SIDES } from "../session.js";
import { nameOf, sidesOf } from "./draft.js";
import { complaints } from "./uploads.js";

export function sideField(sides, current, attributes) {
  const pairs = [...new Set([...USUAL_SIDES, ...sides])].map((side) => [side, sideName(side)]);
  const list = select([...pairs, [null, say("other_side")]], current, attributes);
  return Object.assign(list, { side: () => list.chosen() ?? (prompt(say("side_name"))?.trim() || current) });
}

export const copiesField = (count, attributes) =>
  html("input", { type: "number", min: 1, max: 200, required: true, value: count ?? 1, ...attributes });

/** A list of the places where a combatant can start, by one of a game's `placing` arguments. */
export const placeField = ({ name, options, labels }, combatant, attributes) =>
  select(
    options.map((each, at) => [each, labels[at]]),
    combatant[name],
    attributes,
  );

const outOf = (now, most) => (now === undefined ? most : `${now} / ${most}`);

function summary({ combatant, abilities = [], warnings = [] }) {
  const left = abilities.filter(({ status }) => ["manual", "partly"].includes(status)).map((each) => each.heading);
  const played = abilities.filter(({ status }) => status === "automated").length;
  const hp = combatant.hp ?? combatant.sections?.map((each) => each.current_hp ?? each.hp).join(" / ");
  return [
    combatant.level !== undefined && `${say("key.level")} ${combatant.level}`,
    hp && `HP ${outOf(combatant.current_hp, hp)}`,
    combatant.mp && `MP ${outOf(combatant.current_mp, combatant.mp)}`,
    played && say("automated_count", { count: played }),
    left.length && `${say("status.manual")}: ${left.join(say("comma"))}`,
    warnings.length && say("note_count", { count: warnings.length }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** `acts` has `change(edit)`, and `edit`, `keep`, `isKept` and `remove` for an entry. `problems` are texts by entry. */
export function roster(draft, game, problems, acts) {
  const sides = sidesOf(draft);

  function row(entry) {
    const { combatant } = entry;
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
        const list = placeField(argument, combatant, key(argument.name));
        return setting(argument.label, list, () => ({ [argument.name]: list.chosen() }));
      });
    return html(
      "li",
      { class: "panel", "data-id": combatant.id },
      html("div", { class: "who" }, html("h4", {}, nameOf(entry)), html("p", { class: "hint" }, summary(entry))),
      html(
        "div",
        { class: "row" },
        setting(say("copies"), copies, () => ({ copies: Number(copies.value) })),
        setting(say("side"), side, () => ({ side: side.side() })),
        places,
        button(say("edit"), () => acts.edit(entry), key("edit")),
        button(say(acts.isKept(entry) ? "kept" : "keep"), () => acts.keep(entry), key("keep")),
        button("×", () => acts.remove(entry), { class: "icon", "aria-label": say("remove", { name: nameOf(entry) }) }),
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
