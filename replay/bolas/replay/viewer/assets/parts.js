// The pieces that any page about a fight is made of: dice, a narration line, a body figure and a combatant's card.
// They take plain status and event JSON and a table of words, and know no rule. Text only ever becomes text nodes.
"use strict";

/** The makers of elements, which the live table uses too. */
function bolasDom() {
  // Asked of the parser, so that the page holds no address at all.
  const SVG = new DOMParser().parseFromString("<svg></svg>", "text/html").body.firstElementChild.namespaceURI;

  function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== undefined && value !== null && value !== false) node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
    return node;
  }
  const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
  const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);
  return { html, svg, filled };
}

function bolasParts(words) {
  const { html, svg } = bolasDom();

  // Words

  /** The fields whose values are other combatants' ids. */
  const TIES = ["partner", "climbers", "mount", "owner"];
  const word = (kind, value) => words.texts[`${kind}.${value}`] ?? String(value);
  const say = (code, values = {}) => word("viewer", code).replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const listed = (items) => items.join(word("list", "separator"));
  const number = (value) => String(value).replace("-", "−");

  function detailed(text, details) {
    const given = details.filter(Boolean);
    return given.length ? say("detailed", { text, details: listed(given) }) : text;
  }

  function valueText(field, value, nameOf = (id) => id) {
    if (Array.isArray(value)) return listed(value.map((each) => valueText(field, each, nameOf))) || say("none");
    if (typeof value === "boolean") return word("option", value);
    const kind = words.kinds[field] ?? field;
    if (TIES.includes(field) || field === "skirmish") return nameOf(value);
    if (typeof value !== "object") return words.texts[`${kind}.${value}`] ?? (value < 0 ? number(value) : `${value}`);
    // A table reads better by value: "Melee (Ana, Bo), Long (Cy)".
    const keysOf = (each) => Object.keys(value).filter((key) => value[key] === each);
    const keyText = (key) => words.texts[`${kind}.${key}`] ?? nameOf(key);
    if (field === "items" || field === "cards") {
      return listed(Object.entries(value).map(([key, count]) => say("count", { text: keyText(key), count })));
    }
    if (field === "counters") {
      return listed(Object.entries(value).map(([name, count]) => `${word("counter_name", name)} ${count}`));
    }
    return listed(
      [...new Set(Object.values(value))].map((each) => detailed(valueText(field, each), keysOf(each).map(keyText))),
    );
  }

  /** Whether a value is the one that needs no remark: a machine's first state, nothing or zero. */
  function atRest(field, value) {
    if (!value || typeof value === "object") return !value || !Object.keys(value).length;
    return value === words.states[field]?.[0];
  }

  // Dice and narration

  const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

  function die(face) {
    if (!PIPS[face]) return html("b", {}, `[${face}]`);
    const pips = PIPS[face].map((at) => `M${5.5 + (at % 3) * 4.5} ${5.5 + Math.floor(at / 3) * 4.5}h0`);
    return svg(
      "svg",
      { class: "die", viewBox: "0 0 20 20", role: "img", "aria-label": say("die", { face }), "data-face": face },
      svg("rect", { x: 0.75, y: 0.75, width: 18.5, height: 18.5, rx: 4 }),
      svg("path", { d: pips.join("") }),
    );
  }
  const dice = (faces) => html("span", { class: "dice" }, faces.map(die));

  /** A text is a string, or a list of strings and lists of die faces. */
  const prose = (text) => (Array.isArray(text) ? text.map((part) => (Array.isArray(part) ? dice(part) : part)) : text);

  function term({ code, value, faces, text }, index) {
    const sign = value < 0 ? "−" : index && value !== undefined ? "+" : "";
    const source = text ?? [word("term", code), ...(faces ? [faces] : [])];
    const amount = html("b", {}, sign, value === undefined ? "?" : `${Math.abs(value)}`);
    return html("span", { class: value < 0 ? "term minus" : "term" }, amount, " ", prose(source));
  }

  /** An event with its sentence as `text`. Its `terms` follow the sentence, one by one. */
  function line(event) {
    const total =
      event.total !== undefined && event.terms?.length > 1 && html("b", { class: "total" }, `= ${number(event.total)}`);
    return html(
      "div",
      { class: `line depth-${event.depth ?? 2}${event.undone ? " undone" : ""}`, "data-type": event.type },
      html("span", { class: "seq" }, `${event.seq}`),
      html(
        "div",
        { class: "said" },
        html(event.undone ? "s" : "span", { class: "sentence" }, prose(event.text)),
        event.undone && html("span", { class: "tag" }, say("undone")),
        event.terms?.length > 0 && html("div", { class: "terms" }, event.terms.map(term), total),
      ),
    );
  }

  // The card

  const isDown = ({ vitality, senses, wound }) => !atRest("vitality", vitality) || senses === "out" || wound === "dead";
  const figure = bolasFigure({ svg, word, listed, valueText, isDown });
  /** The fields that have a place of their own. Any other is a chip if it is a state, and else a line of figures. */
  const DRAWN = [
    ...["name", "side", "turn", "hp", "max_hp", "sections", "wound", "can_move"],
    ...["bindings", "bound", "conditions", "sources", "sheet", "entry", ...TIES],
  ];

  function bar(label, value, most) {
    const fill = html("i");
    fill.style.width = `${most > 0 ? Math.max(0, Math.min(100, (100 * value) / most)) : 0}%`;
    const amount = html("span", {}, html("b", {}, number(value)), most !== undefined && ` / ${most}`);
    const track = most !== undefined && html("div", { class: "bar" }, fill);
    return html("div", { class: value > 0 ? "gauge" : "gauge spent" }, html("bdi", {}, label), amount, track);
  }

  function health(status, fullSections) {
    if (status.wound !== undefined) {
      const levels = (words.states.wound ?? []).slice(1);
      const reached = levels.indexOf(status.wound);
      const boxes = levels.map((each, at) => html("i", { class: at <= reached && "hit", title: word("wound", each) }));
      const level = html("b", {}, valueText("wound", status.wound));
      return html("div", { class: "gauge" }, word("field", "wound"), level, html("div", { class: "boxes" }, boxes));
    }
    if (status.hp === undefined) {
      const hidden = html("div", { class: "bar secret" });
      return (
        words.summary.includes("hp") &&
        html("div", { class: "gauge" }, word("field", "hp"), html("span", {}, say("hidden")), hidden)
      );
    }
    const full = new Map(Object.entries(fullSections ?? {}));
    const sections = Object.entries(status.sections ?? {}).map(([id, hp]) => bar(id, hp, full.get(id)));
    // What its other sections have left does not keep a fallen monster up.
    const whole =
      sections.length > 1 && isDown(status)
        ? html("div", { class: "gauge spent" }, word("field", "hp"), html("b", {}, say("down")))
        : bar(word("field", "hp"), status.hp, status.max_hp);
    return [html("div", { class: "hp" }, whole), sections.length > 1 && html("div", { class: "sections" }, sections)];
  }

  function stateText(field, value, nameOf) {
    if (value === true) return word("field", field);
    const text = valueText(field, value, nameOf);
    return typeof value === "number" ? `${word("field", field)} ${text}` : text;
  }

  function chips(status, fields, nameOf, ids) {
    const chip = (field, text, rests) =>
      html("li", { class: rests ? "chip" : "chip marked", title: word("field", field), "data-field": field }, text);
    const states = fields.map((field) =>
      chip(field, stateText(field, status[field], nameOf), atRest(field, status[field])),
    );
    // A source is a combatant or the code of a cause, and only the first has a name to show.
    const isCombatant = (id) => (ids ? ids.includes(id) : nameOf(id) !== id);
    const sources = (condition) => (status.sources?.[condition] ?? []).filter(isCombatant).map((id) => nameOf(id));
    const conditions = (status.conditions ?? []).map((each) => detailed(valueText("conditions", each), sources(each)));
    const stuck = status.can_move === false && !isDown(status) && chip("can_move", say("cannot_move"));
    return html(
      "ul",
      { class: "chips" },
      states,
      conditions.map((text) => chip("conditions", text)),
      stuck,
    );
  }

  function bindingText(binding, nameOf) {
    // A monster's own hold is detailed by the skill that made it, and made with one of its sections.
    const isHold = binding.location === "hold";
    const detail = binding.detail && word(isHold ? "effect" : "part", binding.detail);
    const details = [binding.section !== "body" && binding.section, detail];
    const weapon = !(isHold && binding.weapon === "body") && binding.weapon;
    const place = detailed(word("location", binding.location), details);
    const grip = binding.holder ? say("held_by", { name: nameOf(binding.holder) }) : say("loose");
    return [html("b", {}, place), " ", weapon ? say("with_weapon", { text: grip, weapon }) : grip];
  }

  /**
   * A combatant's card. All else is optional: `nameOf(id)` gives a name, `ids` lists the combatants, `fullSections` gives
   * each section's HP when unhurt, `lines` the bindings that this combatant holds, each with its `victim`, `entry` an
   * identified monster's sheet in words, and `nature` a monster's classification, which chooses its figure.
   */
  function card(status, options = {}) {
    const { nameOf = (id) => id, ids, fullSections, lines = [], entry = status.entry, nature } = options;
    const flags = Object.entries(words.noneUnless ?? {});
    const lacked = flags.filter(([, flag]) => status[flag] === false).map(([field]) => field);
    const placed = [...DRAWN, ...lacked, ...flags.map(([, flag]) => flag)];
    const rest = Object.keys(status).filter((field) => !placed.includes(field) && status[field] !== null);
    const isState = (field) =>
      words.lanes.includes(field) || field in words.states || typeof status[field] === "boolean";
    const states = rest.filter((field) => isState(field) && (field === "posture" || !atRest(field, status[field])));
    const facts = [
      ...lacked,
      ...rest.filter((field) => !isState(field) && (status[field] === 0 || !atRest(field, status[field]))),
    ];
    const fact = (field) =>
      html(
        "div",
        { "data-field": field },
        html("dt", {}, word("field", field)),
        html("dd", {}, lacked.includes(field) ? word("figure", "none") : valueText(field, status[field], nameOf)),
      );
    const bindings = (status.bindings ?? []).map((binding, index) =>
      html(
        "li",
        { class: binding.holder ? "held" : "loose" },
        html("span", { class: "knot" }, `${index + 1}`),
        html("span", {}, bindingText(binding, nameOf)),
      ),
    );
    const held = [
      ...lines.map(({ victim, location }) =>
        say(location === "hold" ? "has_hold" : "holds", { name: nameOf(victim), location: word("location", location) }),
      ),
      ...TIES.filter((field) => !atRest(field, status[field])).map((field) => [
        `${word("field", field)} `,
        html("b", {}, valueText(field, status[field], nameOf)),
      ]),
    ].map((text) =>
      html("li", { class: "holds" }, html("span", { class: "knot", "aria-hidden": true }, "→"), html("span", {}, text)),
    );
    const name = html("h3", {}, html("bdi", {}, status.name));
    const side = word("side", status.side);
    const turn = status.turn !== "waiting" && html("span", { class: "turn" }, word("turn", status.turn));
    return html(
      "article",
      { class: isDown(status) ? "card down" : "card", "data-turn": status.turn },
      html("header", {}, name, html("bdi", { class: "side", title: side }, side), turn),
      figure(status, nature),
      html("div", { class: "condition" }, health(status, fullSections), chips(status, states, nameOf, ids)),
      bindings.length + held.length > 0 && html("ul", { class: "bindings" }, bindings, held),
      facts.length > 0 && html("dl", { class: "facts" }, facts.map(fact)),
      entry?.length > 0 &&
        html(
          "ul",
          { class: "entry", "aria-label": word("field", "sheet") },
          entry.map((text) => html("li", {}, text)),
        ),
    );
  }

  return { html, svg, word, say, listed, valueText, stateText, atRest, isDown, number, dice, line, bar, figure, card };
}
