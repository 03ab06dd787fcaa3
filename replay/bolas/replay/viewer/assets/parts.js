// The pieces that any page about a fight is made of: dice, a narration line, a body figure and a combatant's card.
// They take plain status and event JSON and a table of words, and know no rule. Text only ever becomes text nodes.
"use strict";

function bolasParts(words) {
  // Asked of the parser, so that the page holds no address at all.
  const SVG = new DOMParser().parseFromString("<svg></svg>", "text/html").body.firstChild.namespaceURI;

  function filled(node, attributes, children) {
    for (const [name, value] of Object.entries(attributes)) {
      if (value !== undefined && value !== null && value !== false) node.setAttribute(name, value);
    }
    for (const child of children.flat(Infinity)) if (child || child === 0) node.append(child);
    return node;
  }
  const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);
  const svg = (tag, attributes = {}, ...children) => filled(document.createElementNS(SVG, tag), attributes, children);

  // Words

  const word = (kind, value) => words.texts[`${kind}.${value}`] ?? String(value);
  const say = (code, values = {}) => word("viewer", code).replace(/\{(\w+)\}/g, (_, name) => values[name]);
  const listed = (items) => items.join(word("list", "separator"));
  const number = (value) => String(value).replace("-", "−");

  function valueText(field, value, nameOf = String) {
    if (Array.isArray(value)) return listed(value.map((each) => valueText(field, each, nameOf))) || say("none");
    if (typeof value === "boolean") return word("option", value);
    const kind = words.kinds[field] ?? field;
    if (kind === "name") return nameOf(value);
    if (typeof value !== "object") return words.texts[`${kind}.${value}`] ?? (value < 0 ? number(value) : `${value}`);
    const entry = ([key, each]) => `${words.texts[`${kind}.${key}`] ?? nameOf(key)} ${valueText(field, each, nameOf)}`;
    return listed(Object.entries(value).map(entry));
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
    const sign = value < 0 ? "−" : index ? "+" : "";
    const source = text ?? [word("term", code), ...(faces ? [faces] : [])];
    const amount = html("b", {}, sign, value === undefined ? "?" : `${Math.abs(value)}`);
    return html("span", { class: value < 0 ? "term minus" : "term" }, amount, " ", prose(source));
  }

  /** An event with its sentence as `text`. Its `terms` follow the sentence, one by one. */
  function line(event) {
    const total = event.total !== undefined && html("b", { class: "total" }, `= ${number(event.total)}`);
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

  // The body figure faces the reader, so its right hand is on the left. A spot is [x, y, half width, tilt].

  const SPOTS = {
    head: [60, 17, 12, 0],
    neck: [60, 33, 7, 0],
    torso: [60, 58, 15, 0],
    legs: [60, 100, 17, 0],
    arm: [38, 55, 7, 28],
    "arm.left": [82, 55, 7, -28],
    weapon: [24, 56, 6, -20],
    special: [88, 92, 6, 10],
  };
  const MOST_LINES = 6;

  function spotOf({ location, detail }) {
    return SPOTS[`${location}.${detail}`] ?? (Object.hasOwn(SPOTS, location) ? SPOTS[location] : SPOTS.torso);
  }

  /** Where a point of the upright figure is once it has taken a posture. */
  function posed([x, y], [angle, scale, drop]) {
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => scale * ratio((angle * Math.PI) / 180));
    return [60 + (x - 60) * cos - (y - 66) * sin, 66 + drop + (x - 60) * sin + (y - 66) * cos];
  }

  function coil(binding) {
    const [x, y, half, tilt] = spotOf(binding);
    const d = [-2.4, 2.4].map((dy) => `M${-half} ${dy - 1}q${half} 4 ${2 * half} 0`).join("");
    const strands = [svg("path", { class: "edge", d }), svg("path", { d })];
    const transform = `translate(${x} ${y}) rotate(${tilt})`;
    return svg("g", { class: "coil", transform, "data-location": binding.location }, strands);
  }

  /** Each binding's line runs to its number: taut while someone holds it, slack and broken when loose. */
  function ropes(bindings, pose) {
    const ends = bindings.slice(0, MOST_LINES).map((binding, index) => [binding, index, posed(spotOf(binding), pose)]);
    ends.sort((one, other) => one[2][1] - other[2][1]);
    const floor = pose[0] === 90 ? 66 : 104;
    return ends.map(([binding, index, [x, y]], rank) => {
      const lowest = Math.min(...ends.slice(rank).map((end, below) => Math.min(end[2][1] - 14, floor) - 19 * below));
      const top = Math.max(10 + 19 * rank, lowest);
      const d = binding.holder ? `M${x} ${y}L112 ${top}` : `M${x} ${y}Q${(x + 124) / 2} ${y + 24} 112 ${top}`;
      return svg(
        "g",
        { class: binding.holder ? "rope held" : "rope loose" },
        svg("path", { d }),
        svg("circle", { cx: 112, cy: top, r: 8.5 }),
        svg("text", { x: 112, y: top + 4 }, `${index + 1}`),
      );
    });
  }

  function figure(status) {
    const bindings = status.bindings ?? [];
    const bound = (location) => bindings.some((binding) => binding.location === location);
    const pose = { prone: [90, 0.86, 34], rising: [20, 0.94, 5] }[status.posture] ?? [0, 1, 0];
    const body = svg(
      "g",
      { transform: `translate(60 ${66 + pose[2]}) rotate(${pose[0]}) scale(${pose[1]}) translate(-60 -66)` },
      bound("special") && svg("path", { class: "limb thin", d: "M66 76q10 16 22 16t12-14" }),
      (status.holding?.length > 0 || bound("weapon")) && svg("path", { class: "gear", d: "M32 77L18 39M22 67l10-4" }),
      svg("path", { class: "limb", d: "M47 41L38 55L30 70M73 41L82 55L90 70M60 26V40" }),
      svg("path", { class: "limb thick", d: "M54 76L51 98L50 119M66 76L69 98L70 119" }),
      svg("path", { class: "trunk", d: "M47 36.5h26q3 1 2 6l-4 18l1 18h-24l1-18l-4-18q-1-5 2-6z" }),
      svg("circle", { class: "trunk", cx: 60, cy: 17, r: 11 }),
      isDown(status) && svg("path", { class: "eyes", d: "M53 14l4 4m0-4l-4 4M63 14l4 4m0-4l-4 4" }),
      bindings.map(coil),
    );
    const label = listed([valueText("posture", status.posture), ...bindings.map((b) => word("location", b.location))]);
    const ground = svg("ellipse", { class: "ground", cx: 60, cy: 125, rx: status.posture === "prone" ? 52 : 28, ry: 4 });
    const attributes = { class: "figure", viewBox: "0 0 124 131", role: "img", "aria-label": label };
    return svg("svg", attributes, ground, body, ropes(bindings, pose));
  }

  // The card

  const DOWN = ["unconscious", "incapacitated", "mortally_wounded", "dead"];
  const isDown = (status) => words.lanes.some((field) => DOWN.includes(status[field]));
  const DRAWN = ["name", "side", "turn", "hp", "max_hp", "sections", "wound", "bindings", "bound", "can_move"];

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
      return words.summary.includes("hp") && html("div", { class: "gauge" }, word("field", "hp"), html("span", {}, say("hidden")), hidden);
    }
    const full = new Map(Object.entries(fullSections ?? {}));
    const sections = Object.entries(status.sections ?? {}).map(([id, hp]) => bar(id, hp, full.get(id)));
    return [
      html("div", { class: "hp" }, bar(word("field", "hp"), status.hp, status.max_hp)),
      sections.length > 1 && html("div", { class: "sections" }, sections),
    ];
  }

  function stateText(field, value, nameOf) {
    if (value === true) return word("field", field);
    const text = valueText(field, value, nameOf);
    return typeof value === "number" ? `${word("field", field)} ${text}` : text;
  }

  function chips(status, fields, nameOf) {
    const marks = fields.flatMap((field) =>
      [status[field]].flat().map((value) => {
        const attributes = { class: atRest(field, value) ? "chip" : "chip marked", title: word("field", field) };
        return value && html("li", { ...attributes, "data-field": field }, stateText(field, value, nameOf));
      }),
    );
    const stuck = status.can_move === false && html("li", { class: "chip marked" }, say("cannot_move"));
    return html("ul", { class: "chips" }, marks, stuck);
  }

  function bindingText(binding, nameOf, several) {
    const details = [several && binding.section, binding.detail && word("part", binding.detail)].filter(Boolean);
    const location = word("location", binding.location);
    const place = details.length ? say("place", { location, details: listed(details) }) : location;
    const grip = binding.holder ? say("held_by", { name: nameOf(binding.holder) }) : say("loose");
    return [html("b", {}, place), " ", binding.weapon ? say("with_weapon", { text: grip, weapon: binding.weapon }) : grip];
  }

  /**
   * A combatant's card. All else is optional: `nameOf(id)` gives a name, `fullSections` each section's HP when
   * unhurt, and `lines` the bindings that this combatant holds, each with its `victim`.
   */
  function card(status, { nameOf = String, fullSections, lines = [] } = {}) {
    const rest = Object.keys(status).filter((field) => !DRAWN.includes(field) && status[field] !== null);
    const isState = (field) => words.lanes.includes(field) || field in words.states || typeof status[field] === "boolean";
    const states = rest.filter((field) => isState(field) && (words.lanes.includes(field) || !atRest(field, status[field])));
    const facts = rest.filter((field) => !isState(field) && (status[field] === 0 || !atRest(field, status[field])));
    const fact = (field) =>
      html("div", { "data-field": field }, html("dt", {}, word("field", field)), html("dd", {}, valueText(field, status[field], nameOf)));
    const bindings = (status.bindings ?? []).map((binding, index) =>
      html(
        "li",
        { class: binding.holder ? "held" : "loose" },
        html("span", { class: "knot" }, `${index + 1}`),
        html("span", {}, bindingText(binding, nameOf, binding.section !== "body")),
      ),
    );
    const held = lines.map(({ victim, location }) => {
      const text = say("holds", { name: nameOf(victim), location: word("location", location) });
      return html("li", { class: "holds" }, html("span", { class: "knot", "aria-hidden": true }, "→"), html("span", {}, text));
    });
    const name = html("h3", { title: status.name }, html("bdi", {}, status.name));
    const turn = status.turn !== "waiting" && html("span", { class: "turn" }, word("turn", status.turn));
    return html(
      "article",
      { class: isDown(status) ? "card down" : "card", "data-turn": status.turn },
      html("header", {}, name, html("bdi", { class: "side", title: status.side }, status.side), turn),
      figure(status),
      html("div", { class: "condition" }, health(status, fullSections), chips(status, states, nameOf)),
      bindings.length + held.length > 0 && html("ul", { class: "bindings" }, bindings, held),
      facts.length > 0 && html("dl", { class: "facts" }, facts.map(fact)),
    );
  }

  return { html, svg, word, say, valueText, stateText, atRest, dice, line, figure, card };
}
