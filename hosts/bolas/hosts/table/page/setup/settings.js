// The title, the game and its options, who goes first, and how dice are rolled.
import { argumentFields } from "../arguments.js";
import { button, html, labelled, on, select } from "../dom.js";
import { say, sideName } from "../session.js";
import { sidesOf } from "./draft.js";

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
