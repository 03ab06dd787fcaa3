// The HP chart and the lanes, on one axis of event numbers. A value shows by its word and pattern, not only its colour.
"use strict";

function showTimeline(root, zoom, fight, { html, svg, word, say, valueText, stateText, atRest }, seek) {
  const ZOOMED_EVENTS = 300;
  const PATTERNS = 6;
  const { lanes, states } = fight.words;
  const cursor = html("div", { class: "cursor" });
  let [from, to, now] = [0, 0, 0];
  let readouts = [];

  const share = (seq) => (100 * (seq - from)) / (to - from);
  const nameOf = ({ tracks }) => firstValue(tracks.name);
  const having = (field) => fight.combatants.filter(({ tracks }) => tracks[field]);

  function placed(node, start, end) {
    node.style.left = `${share(start)}%`;
    if (end !== undefined) node.style.width = `${share(end) - share(start)}%`;
    return node;
  }

  function row(label, plot, side, readout) {
    const name = html("div", { class: "label", title: label }, html("bdi", {}, label), readout);
    return html("div", { class: `row ${side ? sideClass(fight, side) : ""}` }, name, html("div", { class: "plot" }, plot));
  }

  function axis() {
    const rounds = stretches(fight.tracks.round, from, to).filter(([, , round]) => round > 0);
    const every = Math.ceil(rounds.length / 10);
    const ticks = rounds.filter((_, at) => at % every === 0);
    const marks = ticks.map(([start, , round]) => placed(html("span", { class: "tick" }, `${round}`), start));
    return html("div", { class: "axis" }, row(say("rounds"), marks));
  }

  /** One small chart for each combatant, since many lines on one chart could only be told apart by colour. */
  function chart(field, heightOf, mostOf) {
    const everyone = having(field);
    const shown = everyone.length > 8 ? everyone.filter(({ tracks }) => tracks[field][0].length > 1) : everyone;
    const rows = shown.map((each) => {
      const track = each.tracks[field];
      const heights = track[1].filter((value) => value !== null).map(heightOf);
      const top = heights.reduce((one, other) => Math.max(one, other), mostOf(each.tracks) || 1);
      const bottom = heights.reduce((one, other) => Math.min(one, other), 0);
      const y = (height) => ((100 * (top - height)) / (top - bottom)).toFixed(1);
      const steps = stretches(track, from, to).map(([a, b, value]) => [share(a).toFixed(2), share(b).toFixed(2), y(heightOf(value))]);
      const outline = steps.map(([a, b, level], at) => `${steps[at - 1]?.[1] === a ? "L" : "M"}${a} ${level}H${b}`);
      const area = steps.map(([a, b, level]) => `M${a} ${y(0)}V${level}H${b}V${y(0)}z`);
      const label = say("chart_of", { field: word("field", field), name: nameOf(each) });
      const plot = svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
        svg("path", { class: "area", d: area.join("") }),
        svg("path", { class: "zero", d: `M0 ${y(0)}H100` }),
        svg("path", { class: "level", d: outline.join("") }),
      );
      const readout = html("b");
      readouts.push([readout, field, track]);
      return row(nameOf(each), plot, firstValue(each.tracks.side), readout);
    });
    const attributes = { class: `chart${rows.length > 8 ? " low" : ""}`, "data-field": field };
    return rows.length > 0 && html("section", attributes, html("header", {}, html("h3", {}, word("field", field))), rows);
  }

  function lane(field) {
    const patterns = new Map();
    function patternOf(value) {
      const text = stateText(field, value);
      const known = states[field]?.indexOf(value) ?? -1;
      if (!patterns.has(text)) patterns.set(text, `pattern-${(known > 0 ? known - 1 : patterns.size) % PATTERNS}`);
      return patterns.get(text);
    }
    const spans = (track) =>
      stretches(track, from, to).map(([start, end, value], at) => {
        const rests = atRest(field, value);
        const text = rests ? valueText(field, value || []) : stateText(field, value);
        const attributes = { class: `span ${rests ? "rest" : patternOf(value)}`, title: text };
        const worded = rests ? at === 0 : share(end) - share(start) > 2;
        return placed(html("span", attributes, worded && html("span", {}, text)), start, end);
      });
    const everyone = having(field);
    const stirs = ({ tracks }) => tracks[field][1].some((value) => !atRest(field, value));
    const rows = everyone.filter(stirs).map((each) => row(nameOf(each), spans(each.tracks[field]), firstValue(each.tracks.side)));
    const still = everyone.filter((each) => !stirs(each));
    if (still.length) {
      const label = still.length === 1 ? nameOf(still[0]) : say(rows.length ? "the_others" : "everyone");
      rows.push(row(label, spans([[0], [firstValue(still[0].tracks[field])]])));
    }
    const key = [...patterns].map(([text, pattern]) => html("span", { class: "key" }, html("i", { class: pattern }), text));
    const header = html("header", {}, html("h3", {}, word("field", field)), key);
    return rows.length > 0 && html("section", { class: "lane", "data-field": field }, header, rows);
  }

  function draw() {
    readouts = [];
    const wounds = states.wound ?? [];
    const charts = [
      chart("hp", Number, (tracks) => firstValue(tracks.max_hp)),
      chart("wound", (wound) => wounds.length - 1 - wounds.indexOf(wound), () => wounds.length - 1),
    ];
    root.replaceChildren(html("div", {}, axis(), charts, lanes.map(lane), html("div", { class: "over" }, cursor)));
  }

  function show(seq) {
    now = seq;
    const width = zoom.ariaPressed === "true" ? ZOOMED_EVENTS : fight.last + 1;
    if (to - from !== width || seq < from || seq >= to) {
      from = Math.max(0, Math.min(fight.last + 1 - width, seq - width / 2));
      to = from + width;
      draw();
    }
    cursor.style.left = `${share(seq)}%`;
    for (const [readout, field, track] of readouts) {
      const value = valueAt(track, seq);
      const text = value === null ? "" : valueText(field, value);
      if (readout.textContent !== text) readout.textContent = text;
    }
  }

  function point({ clientX }) {
    const { left, width } = cursor.parentNode.getBoundingClientRect();
    if (clientX >= left) seek(Math.min(to - 1, Math.floor(from + ((clientX - left) / width) * (to - from))));
  }

  root.addEventListener("click", point);
  root.addEventListener("pointermove", (event) => event.pointerType === "mouse" && event.buttons === 1 && point(event));
  zoom.hidden = fight.last < ZOOMED_EVENTS;
  zoom.addEventListener("click", () => {
    zoom.ariaPressed = String(zoom.ariaPressed !== "true");
    show(now);
  });
  return show;
}
