// The fight as it stands, on one axis of event numbers: who comes and falls, HP, and a lane for each state that stirs.
// A value shows by its word and pattern, not only its colour. What was taken back is a shaded band, and no more.
"use strict";

function showTimeline(root, zoom, fight, { html, svg, word, say, valueText, stateText, atRest }, seek) {
  const ZOOMED_EVENTS = 300;
  /** The share of the axis that runs on past the last event, so that how the fight ends can be seen. */
  const TAIL = 0.08;
  const PATTERNS = 6;
  const MOST_TALL_ROWS = 12;
  const SIGNS = {
    join: "M4 2.5l10 5.5l-10 5.5z",
    fall: "M2 4.5L4.5 2L8 5.5L11.5 2L14 4.5L10.5 8L14 11.5L11.5 14L8 10.5L4.5 14L2 11.5L5.5 8z",
    leave: "M3 3h10v10H3z",
  };
  const { states } = fight.words;
  const lanes = [...new Set([...fight.words.lanes, "conditions"])];
  const seats = fight.seats.filter((seat) => seat.stands);
  const cursor = html("div", { class: "cursor" });
  let [from, to, now] = [0, 0, 0];
  let readouts = [];

  const share = (seq) => (100 * (seq - from)) / (to - from);
  const having = (field) => seats.filter(({ standing }) => standing[field]);

  /** The stretches of a field that are in sight, up to where the combatant leaves. */
  function stretchesOf({ standing, moments }, field) {
    const end = Math.min(to, moments.find(({ kind }) => kind === "leave")?.seq ?? to);
    return end > from ? stretches(standing[field], from, end) : [];
  }

  function placed(node, start, end) {
    node.style.left = `${share(start)}%`;
    if (end !== undefined) node.style.width = `${share(end) - share(start)}%`;
    return node;
  }

  function row({ name, side = undefined }, plot, readout) {
    return html(
      "div",
      { class: `row ${side === undefined ? "" : sideClass(fight, side)}` },
      html("div", { class: "label" }, html("bdi", {}, name), readout),
      html("div", { class: "plot" }, plot),
    );
  }

  const keyOf = (sample, text) => html("span", { class: "key" }, sample, text);
  const header = (title, keys) => html("header", {}, html("h3", {}, title), keys);

  function roundTicks() {
    const rounds = stretches(fight.rounds, from, to).filter(([, , round]) => round > 0);
    const every = Math.ceil(rounds.length / 10);
    return rounds.filter((_, at) => at % every === 0);
  }

  function axis() {
    const ticks = (fight.ticks ?? roundTicks)(from, to);
    const marks = ticks.map(([start, , round]) => placed(html("span", { class: "tick" }, `${round}`), start));
    return html("div", { class: "axis" }, row({ name: say("rounds") }, marks));
  }

  const sign = (kind, attributes) =>
    svg("svg", { class: `sign ${kind}`, viewBox: "0 0 16 16", ...attributes }, svg("path", { d: SIGNS[kind] }));

  function comings() {
    const stirring = seats.filter(({ moments }) => moments.length > 0);
    const rows = stirring.map((seat) => {
      const stays = stretchesOf(seat, "name").map(([start, end]) =>
        placed(html("span", { class: "stay" }), start, end),
      );
      const signs = seat.moments
        .filter(({ seq }) => seq >= from && seq < to)
        .map(({ kind, seq }) => {
          const label = say("moment_at", { moment: say(`moment.${kind}`), round: valueAt(fight.rounds, seq) });
          return placed(sign(kind, { role: "img", "aria-label": label, "data-seq": seq }), seq);
        });
      return row(seat, [stays, signs]);
    });
    const kinds = Object.keys(SIGNS).filter((kind) =>
      stirring.some((seat) => seat.moments.some((at) => at.kind === kind)),
    );
    const keys = kinds.map((kind) => keyOf(sign(kind, { "aria-hidden": true }), say(`moment.${kind}`)));
    return rows.length > 0 && html("section", { class: "comings" }, header(say("comings"), keys), rows);
  }

  /** One small chart for each combatant, since many lines on one chart could only be told apart by colour. */
  function chart(field) {
    const everyone = having(field);
    const shown =
      everyone.length > MOST_TALL_ROWS ? everyone.filter(({ standing }) => standing[field][0].length > 1) : everyone;
    const rows = shown.map((seat) => {
      const [, values] = seat.standing[field];
      const top = values.reduce((one, other) => Math.max(one, other), firstValue(seat.standing[`max_${field}`]) || 1);
      const bottom = values.reduce((one, other) => Math.min(one, other), 0);
      const x = (seq) => share(seq).toFixed(2);
      const y = (value) => ((100 * (top - value)) / (top - bottom)).toFixed(1);
      const steps = stretchesOf(seat, field);
      const outline = steps.map(
        ([a, b, value], at) => `${steps[at - 1]?.[1] === a ? "L" : "M"}${x(a)} ${y(value)}H${x(b)}`,
      );
      const area = steps.map(([a, b, value]) => `M${x(a)} ${y(0)}V${y(value)}H${x(b)}V${y(0)}z`);
      const label = say(`${field}_chart`, { name: seat.name });
      const plot = svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
        svg("path", { class: "area", d: area.join("") }),
        svg("path", { class: "zero", d: `M0 ${y(0)}H100` }),
        svg("path", { class: "level", d: outline.join("") }),
      );
      const readout = html("b");
      readouts.push([readout, seat.tracks[field]]);
      return row(seat, plot, readout);
    });
    const kind = rows.length > MOST_TALL_ROWS ? "chart low" : "chart";
    return rows.length > 0 && html("section", { class: kind }, header(word("field", field)), rows);
  }

  function lane(field) {
    const patterns = new Map();
    function patternOf(value) {
      const text = stateText(field, value);
      const known = states[field]?.indexOf(value) ?? -1;
      if (!patterns.has(text)) patterns.set(text, `pattern-${(known > 0 ? known - 1 : patterns.size) % PATTERNS}`);
      return patterns.get(text);
    }
    const spans = (parts) =>
      parts.map(([start, end, value], at) => {
        const rests = atRest(field, value);
        const text = rests ? valueText(field, value || []) : stateText(field, value);
        const attributes = { class: `span ${rests ? "rest" : patternOf(value)}`, title: text };
        const worded = rests ? at === 0 : share(end) - share(start) > 2;
        return placed(html("span", attributes, worded && html("span", {}, text)), start, end);
      });
    const everyone = having(field);
    const stirs = ({ standing }) => standing[field][1].some((value) => !atRest(field, value));
    const rows = everyone.filter(stirs).map((seat) => row(seat, spans(stretchesOf(seat, field))));
    if (rows.length === 0) return false;
    const [still, alsoStill] = everyone.filter((seat) => !stirs(seat));
    if (alsoStill) rows.push(row({ name: say("the_others") }, spans([[from, to, firstValue(still.standing[field])]])));
    else if (still) rows.push(row(still, spans(stretchesOf(still, field))));
    const keys = [...patterns].map(([text, pattern]) => keyOf(html("i", { class: pattern }), text));
    const attributes = { class: "lane", "data-field": field };
    return html("section", attributes, header(word("field", field), keys), rows);
  }

  function draw() {
    readouts = [];
    const detours = fight.detours
      .filter(([start, end]) => end > from && start < to)
      .map(([start, end]) => placed(html("div", { class: "detour" }), Math.max(from, start), Math.min(to, end)));
    const over = html("div", { class: "over" }, detours, cursor);
    root.replaceChildren(
      html("div", {}, axis(), comings(), (fight.charted ?? ["hp"]).map(chart), lanes.map(lane), over),
    );
    if (detours.length) root.append(html("p", {}, keyOf(html("i", { class: "detour" }), say("undone"))));
  }

  const isZoomed = () => zoom.getAttribute("aria-pressed") === "true";

  function show(seq) {
    now = seq;
    const span = isZoomed() ? ZOOMED_EVENTS : fight.last + 1;
    const tail = Math.ceil(span * TAIL);
    const width = isZoomed() ? span : span + tail;
    if (to - from !== width || seq < from || seq >= to) {
      from = Math.max(0, Math.min(fight.last + 1 + tail - width, seq - width / 2));
      to = from + width;
      draw();
    }
    cursor.style.left = `${share(seq)}%`;
    for (const [readout, track] of readouts) {
      const value = valueAt(track, seq);
      const text = value === null ? "" : valueText("hp", value);
      if (readout.textContent !== text) readout.textContent = text;
    }
  }

  function point({ clientX, target, type }) {
    const { left, width } = cursor.parentNode.getBoundingClientRect();
    const aimed = type === "click" && target.closest("[data-seq]");
    if (aimed) seek(Number(aimed.dataset.seq));
    else if (clientX >= left) seek(Math.min(to - 1, Math.floor(from + ((clientX - left) / width) * (to - from))));
  }

  root.addEventListener("click", point);
  root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && event.buttons === 1 && point(event));
  zoom.hidden = fight.last < ZOOMED_EVENTS;
  zoom.addEventListener("click", () => {
    zoom.setAttribute("aria-pressed", !isZoomed());
    show(now);
  });
  return show;
}
