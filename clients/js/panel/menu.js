// The server's menu, a level at a time.
import { button, html } from "./dom.js";
import { commandOf, fieldsView } from "./fields.js";
import { isMany, matching, searchBox } from "./search.js";

const RECENT_SHOWN = 4;

export const isEnding = (item) => item.command?.do === "end_turn";

/** What tells an item from the others, from one menu to the next. */
export const keyOf = (item) => `${item.label} ${JSON.stringify(item.command ?? "")}`;

/** The feats that may be declared with an item, or with any of its own items. */
function featsOf(item) {
  const all = [item, ...(item.items ?? [])].flatMap((each) => each.with ?? []);
  return [...new Map(all.map((feat) => [keyOf(feat), { ...feat, isFeat: true }])).values()];
}

/** A group whose actions differ only in their target may also be used on several at once, or at a point. */
function severalOf({ items, arguments: open = [] }) {
  const first = items?.find((each) => each.command);
  const wide = open.filter(({ kind, high }) => kind === "point" || (kind === "targets" && high > 1));
  const label = `${wide.map((each) => each.label).join(" / ")}…`;
  return first && wide.length ? [{ ...first, label, isWide: true }] : [];
}

/** Return the trail to the first action under an item that takes a point. */
export function trailToPoint(item, isWanted) {
  for (const each of [...severalOf(item), ...(item.items ?? [])]) {
    const takesOne = each.command && each.arguments?.some(({ kind }) => kind === "point") && isWanted(each.command);
    const rest = takesOne ? [] : trailToPoint(each, isWanted);
    if (rest) return [keyOf(each), ...rest];
  }
  return null;
}

/** The outermost item of each ability under an item. */
export const abilitiesIn = ({ items = [] }) => items.flatMap((each) => (each.names ? [each] : abilitiesIn(each)));

/** Return the items that a trail of keys leads through, as far as the menu still has them. */
export function along(item, trail) {
  const [key, ...rest] = trail;
  const near = [...(item.items ?? []), ...severalOf(item), ...featsOf(item), ...abilitiesIn(item)];
  const found = near.find((each) => keyOf(each) === key);
  return found ? [found, ...along(found, rest)] : [];
}

/** Return the trail to the item with a key, wherever the menu now has it. */
export function trailTo({ items = [] }, key) {
  for (const item of items) {
    const rest = keyOf(item) === key ? [] : trailTo(item, key);
    if (rest) return [keyOf(item), ...rest];
  }
  return null;
}

/** What it costs, how far it goes, and whom it would catch. */
function facts({ say, nameOf, view, actor }, item) {
  const isFriend = (id) => view.combatants[id]?.side === view.combatants[actor].side;
  const figures = [
    item.cost_text,
    typeof item.range === "number" && say("range", { metres: item.range }),
    item.radius && say("radius", { metres: item.radius }),
    item.note,
  ].filter(Boolean);
  const aimedAt = item.target ?? (item.radius ? null : actor);
  const caught = (item.catches?.some((id) => id !== aimedAt) ? item.catches : []).map((id, at) => [
    at > 0 && say("comma"),
    isFriend(id) ? html("b", { class: "friend" }, say("friend", { name: nameOf(id) })) : nameOf(id),
  ]);
  return [
    figures.length > 0 && html("small", { class: "figures" }, figures.join(" · ")),
    caught.length > 0 && html("small", { class: "catches" }, say("catches"), caught),
  ];
}

// The line is there before its text, so that no button moves under a finger.
const oddsLine = (panel, command) => html("small", { class: "odds" }, panel.told("odds", command) ?? "…");

function offer(panel, item, above, label = item.label, key = keyOf(item)) {
  const mustOpen = item.items || item.folded || item.isWide || panel.needsMore(item);
  const open = () => panel.open(item);
  const summary = item.summary !== above?.summary && item.summary;
  const main = button(
    key,
    mustOpen ? open : () => panel.act(item),
    { class: mustOpen ? "opens" : "does", disabled: !mustOpen && panel.isHeld },
    html("span", { class: "label" }, label),
    facts(panel, item),
    item.has_odds && !mustOpen && oddsLine(panel, item.command),
    summary && html("small", { class: "summary" }, summary),
  );
  const hasMore = !mustOpen && key !== "again" && (item.arguments || summary || item.with);
  const more = { class: "more", "aria-label": panel.say("more", { label: item.label }) };
  const isWide =
    key === "again" || hasMore || summary || (item.target && (above || panel.targeted)) || (item.has_odds && !mustOpen);
  return html(
    "div",
    { class: isWide ? "offer wide" : "offer", "data-key": key },
    main,
    hasMore && button("more", open, more, "⋯"),
  );
}

/** A feat is declared at once, and the menu then shows what it has changed. */
function feats(panel, item) {
  const chips = featsOf(item).map((feat) =>
    button(
      `with ${keyOf(feat)}`,
      () => (feat.arguments ? panel.open(feat) : panel.act(feat)),
      { disabled: panel.isHeld, title: feat.summary },
      html("span", { class: "label" }, `+ ${feat.label}`),
      html("small", { class: "summary" }, [feat.cost_text, feat.summary].filter(Boolean).join(" · ")),
    ),
  );
  return chips.length > 0 && html("div", { class: "feats", role: "group", "aria-label": panel.say("with") }, chips);
}

/** The abilities that this seat last chose, of those that are here. */
function recent(panel, abilities) {
  const items = panel.recent.map((name) => abilities.find(({ names }) => names[0] === name)).filter(Boolean);
  const chips = items
    .slice(0, RECENT_SHOWN)
    .map((item) => button(`recent ${item.names[0]}`, () => panel.open(item), {}, item.ability));
  return chips.length > 0 && html("div", { class: "recent", role: "group", "aria-label": panel.say("recent") }, chips);
}

function details(panel, item) {
  const command = commandOf(item, panel.given);
  const isChanged = Object.keys(panel.given).length > 0;
  const onsubmit = (event) => {
    event.preventDefault();
    panel.act({ ...item, command });
  };
  return html(
    "form",
    { class: "details", onsubmit },
    html("p", {}, facts(panel, isChanged ? { ...item, catches: [] } : item)),
    fieldsView(panel, item),
    feats(panel, item),
    html(
      "div",
      { class: "stuck" },
      html(
        "p",
        { role: "status" },
        isChanged && item.radius && html("small", { class: "catches" }, panel.told("preview", command)),
        item.has_odds && oddsLine(panel, command),
      ),
      html("button", { class: "main", "data-key": "confirm", disabled: panel.isHeld }, panel.say("confirm")),
    ),
  );
}

function hintFor({ view, actor, menu, path, targeted, isHeld, hasCards }, items) {
  const isOnTurn = view.next_actors.includes(actor);
  if (menu.isComing) return null;
  if (isHeld) return "not_yet";
  if (path.length) return null;
  if (targeted) return !items.length && (isOnTurn || view.over ? "nothing_for" : "not_yet");
  return isOnTurn && !view.actor && !menu.again && hasCards && "tap_a_foe";
}

export function menuView(panel) {
  const { menu, path, targeted, say, nameOf } = panel;
  const here = path.at(-1);
  const items = (here ? here.items : menu.items.filter((each) => !isEnding(each))) ?? [];
  const steps = [targeted && nameOf(targeted), ...path.map(({ label }) => label)].filter(Boolean);
  // A label names its target, who may no longer be the one aimed at.
  const isAimedAnew = here?.command && (here.isWide || commandOf(here, panel.given).target !== here.command.target);
  const title = isAimedAnew ? (here.ability ?? (here.isWide ? path.at(-2) : here).label) : steps.at(-1);
  const heading =
    steps.length > 0 &&
    html(
      "div",
      { class: "row path" },
      button("back", () => panel.back(), { class: "back" }, say("back")),
      html("h3", {}, title),
      targeted && !here && button("sheet", () => panel.show({ sheet: targeted }), {}, say("sheet")),
    );
  const again = !steps.length && menu.again;
  const beside = new Set(featsOf(here ?? menu).map(keyOf));
  const rows = items.filter((item) => !beside.has(keyOf(item)));
  const abilities = abilitiesIn(here ?? menu);
  const found = isMany(abilities) && matching(abilities, panel.query, ({ names }) => names);
  const offers = found
    ? found.map((item) => offer(panel, item, here))
    : [
        again && offer(panel, again, null, say("again", again), "again"),
        [...rows, ...severalOf(here ?? {})].map((item) => offer(panel, item, here)),
      ];
  const finding = isMany(abilities) && [searchBox(panel, found), !found && recent(panel, abilities)];
  const choices = () => [html("div", { class: "choices" }, finding, offers), feats(panel, here ?? menu)];
  const hint = hintFor(panel, items);
  return html(
    "div",
    { class: here ? "menu" : "menu top", "data-key": `menu ${panel.actor} ${steps}` },
    heading,
    hint && html("p", { class: "soft" }, say(hint)),
    here?.summary && html("p", { class: "soft" }, here.summary),
    here?.command ? details(panel, here) : choices(),
  );
}
