// The HP chart and the lanes, on one axis of event numbers. A value shows by its word and pattern, not only its colour.
"use strict";

function showTimeline(root, zoom, fight, { html, svg, word, say, valueText, stateText, atRest }, seek) {
  const ZOOMED_EVENTS = 300;
  const PATTERNS = 6;
  const MOST_TALL_ROWS = 8;
  const { states } = fight.words;
  const lanes = [...new Set([...fight.words.lanes, "conditions"])];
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
    return html(
      "div",
      { class: `row ${side ? sideClass(fight, side) : ""}` },
      name,
      html("div", { class: "plot" }, plot),
    );
  }

  function axis() {
    const rounds = stretches(fight.tracks.round, from, to).filter(([, , round]) => round > 0);
    const every = Math.ceil(rounds.length / 10);
    const ticks = rounds.filter((_, at) => at % every === 0);
    const marks = ticks.map(([start, , round]) => placed(html("span", { class: "tick" }, `${round}`), start));
    return html("div", { class: "axis" }, row(say("rounds"), marks));
  }

  /** One small chart for each combatant, since many lines on one chart could only be told apart by colour. */
  function hpChart() {
    const everyone = having("hp");
    const shown =
      everyone.length > MOST_TALL_ROWS ? everyone.filter(({ tracks }) => tracks.hp[0].length > 1) : everyone;
    const rows = shown.map((each) => {
      const { hp, max_hp, side } = each.tracks;
      const top = hp[1].reduce((one, other) => Math.max(one, other), firstValue(max_hp) || 1);
      const bottom = hp[1].reduce((one, other) => Math.min(one, other), 0);
      const x = (seq) => share(seq).toFixed(2);
      const y = (value) => ((100 * (top - value)) / (top - bottom)).toFixed(1);
      const steps = stretches(hp, from, to);
      const outline = steps.map(
        ([a, b, value], at) => `${steps[at - 1]?.[1] === a ? "L" : "M"}${x(a)} ${y(value)}H${x(b)}`,
      );
      const area = steps.map(([a, b, value]) => `M${x(a)} ${y(0)}V${y(value)}H${x(b)}V${y(0)}z`);
      const label = say("hp_chart", { name: nameOf(each) });
      const plot = svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": label },
        svg("path", { class: "area", d: area.join("") }),
        svg("path", { class: "zero", d: `M0 ${y(0)}H100` }),
        svg("path", { class: "level", d: outline.join("") }),
      );
      const readout = html("b");
      readouts.push([readout, hp]);
      return row(nameOf(each), plot, firstValue(side), readout);
    });
    const header = html("header", {}, html("h3", {}, word("field", "hp")));
    return (
      rows.length > 0 && html("section", { class: rows.length > MOST_TALL_ROWS ? "chart low" : "chart" }, header, rows)
    );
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
    const rows = everyone
      .filter(stirs)
      .map((each) => row(nameOf(each), spans(each.tracks[field]), firstValue(each.tracks.side)));
    const still = everyone.filter((each) => !stirs(each));
    if (still.length) {
      const [{ tracks }, second] = still;
      const label = second ? say(rows.length ? "the_others" : "everyone") : nameOf(still[0]);
      rows.push(row(label, spans([[0], [firstValue(tracks[field])]]), !second && firstValue(tracks.side)));
    }
    const key = [...patterns].map(([text, pattern]) =>
      html("span", { class: "key" }, html("i", { class: pattern }), text),
    );
    const header = html("header", {}, html("h3", {}, word("field", field)), key);
    return rows.length > 0 && html("section", { class: "lane", "data-field": field }, header, rows);
  }

  function draw() {
    readouts = [];
    root.replaceChildren(html("div", {}, axis(), hpChart(), lanes.map(lane), html("div", { class: "over" }, cursor)));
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
    for (const [readout, track] of readouts) {
      const value = valueAt(track, seq);
      const text = value === null ? "" : valueText("hp", value);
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
