// The draft as a form: a row for each sheet, by side, and the fight's settings.
import { argumentFields, point } from "../arguments.js";
import { button, complaints, html, labelled, on, select, sideClass, ticked } from "../dom.js";
import { badges } from "../party.js";
import { say, sideName, USUAL_SIDES } from "../session.js";
import { distinctNames, mainFigures } from "../shelf.js";
import { inFull, sidesOf } from "./draft.js";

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

/** `problems` are texts by entry, and the `absent` are the characters who sit the fight out. */
export function roster(shelf, draft, game, { problems, absent }, acts) {
  const full = draft.entries.map((entry) => inFull(shelf, entry));
  const [sides, names] = [sidesOf(shelf, draft), distinctNames(full)];

  function row(entry) {
    const at = draft.entries.indexOf(entry);
    const { combatant, dead, retired } = full[at];
    const key = (name) => ({ "data-key": `${name}:${combatant.id}`, name });
    const setting = (field, values) =>
      on(field, "change", () => acts.change(() => Object.assign(entry.combatant, values())));
    const places = game.placing
      .filter(({ option }) => draft.options[option])
      .map(({ argument }) => {
        const field = placeField(argument, combatant, key(argument.name));
        // Half a point is not yet a change, and a redraw would wipe it.
        on(field.node, "change", (event) => field.node.querySelector(":invalid") && event.stopImmediatePropagation());
        return setting(field.node, () => ({ [argument.name]: field.value() }));
      });
    const copies = copiesField(combatant.copies, key("copies"));
    const side = sideField(sides, combatant.side, key("side"));
    const hidden = html("input", { type: "checkbox", checked: combatant.hidden, ...key("hidden") });
    // Someone who is moved to the party's side is not yet one of its characters.
    on(side, "change", () => (entry.corrected ||= side.chosen() === "party"));
    setting(copies, () => ({ copies: Number(copies.value) }));
    setting(side, () => ({ side: side.side() }));
    setting(hidden, () => ({ hidden: hidden.checked || undefined }));
    const keeping = combatant.side === "party" ? "campaign.join" : "keep";
    const isOut = dead || retired;
    return html(
      "li",
      { class: "panel", "data-id": combatant.id },
      html(
        "div",
        { class: "who" },
        html("div", { class: "row" }, html("h4", {}, names[at]), badges(full[at])),
        html("p", { class: "hint" }, isOut ? say("campaign.stays_out") : summary(full[at])),
      ),
      html(
        "div",
        { class: "row" },
        !entry.character && [labelled(say("copies"), copies), labelled(say("side"), side)],
        !isOut && places,
        (!entry.character || combatant.hidden) && ticked(say("campaign.hidden"), hidden),
        !isOut && button(say("edit"), () => acts.edit(entry), key("edit")),
        !entry.character &&
          button(say(entry.key && !entry.corrected ? "kept" : keeping), () => acts.keep(entry), key("keep")),
        button("×", () => acts.remove(entry), { class: "icon", "aria-label": say("remove", { name: names[at] }) }),
      ),
      complaints(problems.get(entry) ?? []),
    );
  }

  const adder = (label, entries) => button(label, () => acts.add(entries));
  const waiting = html(
    "div",
    { class: "row", id: "sitting-out" },
    html("span", { class: "hint" }, say("campaign.sitting_out")),
    distinctNames(absent).map((name, at) => adder(say("add_named", { name }), [absent[at]])),
    absent.length > 1 && adder(say("add_all"), absent),
  );
  const members = (side) => draft.entries.filter((_, at) => full[at].combatant.side === side);
  const section = (side) =>
    html(
      "section",
      { class: sideClass(sides, side) },
      html("h3", {}, sideName(side)),
      html("ul", {}, members(side).map(row)),
    );
  const parts = sides.length ? sides.map(section) : [html("p", { class: "empty" }, say("nobody_yet"))];
  return parts.toSpliced(+(sides[0] === "party"), 0, absent.length > 0 && waiting);
}

/** The title, the game and its options, who goes first, and how dice are rolled. */
export function settings(shelf, draft, games, { change, become }) {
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
  on(title, "change", () => change());
  const named = games.map(({ id }) => [id, say(`game.${id}`, {}, id)]);
  const ruleset = select(named, draft.ruleset, { id: "ruleset", "data-key": "ruleset" });
  on(ruleset, "change", () => become(ruleset.chosen()));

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
      labelled(say("ruleset"), ruleset),
      list("first", [[undefined, say("by_the_rules")], ...sidesOf(shelf, draft).map((side) => [side, sideName(side)])]),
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
