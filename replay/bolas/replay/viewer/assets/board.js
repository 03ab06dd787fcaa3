// The board: walls, tokens, skirmishes, held lines and auras, drawn from a view's `board` and knowing no rule.
// It is laid out in pixels, so that tokens and names keep their size at any scale. y runs down the page, as on a map.
"use strict";

/**
 * Makes a board from `bolasParts(words)`. `onPick(id, event)` hears of a token that is clicked or pressed.
 * One that `fills` takes the height that a style sheet gives it, has tokens fit for a finger, and can be zoomed.
 * `onPaint()` hears that it was drawn again.
 */
function bolasBoard(
  { html, svg, word, say, listed, number },
  onPick = (_id, _event) => {},
  { fills = false, onPaint = () => {} } = {},
) {
  const RADIUS = fills ? 15 : 12;
  const NAME = { width: 88, height: 14 };
  const CELL = { width: 92, height: 2 * RADIUS + 30 };
  const MARGIN = 36;
  const LEAST_METRES = 6;
  /** A shape for each side, so that colour is not all that tells them apart. */
  const SHAPES = [
    "M-12 0a12 12 0 1 0 24 0a12 12 0 1 0-24 0",
    "M-11-11h22v22h-22z",
    "M0-14L14 0L0 14L-14 0z",
    "M-7-12H7L13 0L7 12H-7L-13 0z",
    "M-12-11h24V4L0 14L-12 4z",
    "M-8-11H8L14 11H-14z",
  ];

  const picture = svg("svg", { role: "group", "aria-label": say("board.title") });
  const [ground, beneath, scene] = [true, true, null].map((isHidden) => svg("g", { "aria-hidden": isHidden }));
  const laid = new Map();
  const [legend, inWords] = [html("p", { class: "legend", "aria-hidden": true }), html("ul", { class: "in-words" })];
  // The background is never made anew, since decoding it again would flicker.
  const backcloth = svg("image", { class: "backcloth", "aria-hidden": true, preserveAspectRatio: "none" });
  picture.append(backcloth, ground, beneath, scene);
  const map = html("div", { class: "map" }, picture);
  const node = html("div", { class: fills ? "board fills" : "board" }, map, legend, inWords);
  let [frame, layout, shown, room, isFitted] = [null, null, null, 0, false];
  let [tall, camera, dressing] = [0, null, { background: null, portraits: new Map() }];

  /** Keeps a function's last answer for as long as its arguments are the same. */
  function remembering(work) {
    let [asked, answer] = [[], undefined];
    return (...key) => {
      if (key.some((each, at) => each !== asked[at])) [asked, answer] = [key, work(...key)];
      return answer;
    };
  }

  // Geometry

  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
  const apart = ([x, y], [u, v]) => Math.hypot(u - x, v - y);
  const through = (points) => `M${points.map(([x, y]) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L")}`;
  const boxAt = ([x, y], wide, high = wide) => [x - wide / 2, y - high / 2, x + wide / 2, y + high / 2];
  const overlap = (one, other) => one[0] < other[2] && other[0] < one[2] && one[1] < other[3] && other[1] < one[3];
  const holds = (box, point) => point.every((each, axis) => box[axis] <= each && each <= box[axis + 2]);
  const grown = (box, by) => box.map((edge, at) => (at < 2 ? edge - by : edge + by));
  const around = (points) =>
    points.reduce(
      (box, [x, y]) => [Math.min(box[0], x), Math.min(box[1], y), Math.max(box[2], x), Math.max(box[3], y)],
      [Infinity, Infinity, -Infinity, -Infinity],
    );

  function towards(from, to, length) {
    const share = length / (apart(from, to) || 1);
    return from.map((each, at) => each + (to[at] - each) * share);
  }

  /** The least of 1, 2, 5, 10, 20… that is not below a number. */
  function roundUp(least) {
    const power = 10 ** Math.floor(Math.log10(least));
    return power * [1, 2, 5, 10].find((each) => each * power >= least);
  }

  // Names

  const pen = document.createElement("canvas").getContext("2d");
  const letters = (text) => Array.from(new Intl.Segmenter().segment(text), ({ segment }) => segment);
  const labels = new Map();

  /** A name cut to fit, and the letters for its token. Both keep the ending that tells Hound A from Hound B. */
  function labelOf(name, most = NAME.width) {
    const key = `${most} ${name}`;
    if (!labels.has(key)) {
      pen.font = `700 11px ${getComputedStyle(picture).fontFamily}`;
      const ending = /(?<=.)(?:\s\S|\s?\d{1,2}|(?<=\P{ASCII})[A-ZＡ-Ｚ])$/u.exec(name)?.[0] ?? "";
      const stem = letters(name.slice(0, name.length - ending.length).slice(0, 200));
      let text = name;
      for (let kept = Math.min(stem.length, 40); kept > 1 && pen.measureText(text).width > most; kept--) {
        text = `${stem
          .slice(0, kept - 1)
          .join("")
          .trimEnd()}…${ending}`;
      }
      const initials = /\d/.test(ending) || /\P{ASCII}/u.test(stem[0]) ? ending.trim() : stem[0] + ending.trim();
      labels.set(key, { text, width: pen.measureText(text).width + 4, initials: initials || stem[0] });
    }
    return labels.get(key);
  }

  const pointText = (point) => `(${point.map(number).join(", ")})`;
  const areaName = ({ kind, side }) =>
    say(kind === "front" ? "board.front" : side === null ? "board.other_rear" : "board.rear", {
      side: word("side", side),
    });

  // The frame

  /** The first side's rear, the front line, then the other rears. */
  function inOrder(areas, sides) {
    const rank = ({ side }) => (side === null ? sides.length : sides.indexOf(side));
    const [first, ...others] = areas.filter(({ kind }) => kind === "rear").sort((a, b) => rank(a) - rank(b));
    return [first, areas.find(({ kind }) => kind === "front"), ...others];
  }

  const sidesOn = (boards) => [
    ...new Set(
      boards.flatMap(({ tokens, areas }) => [...Object.values(tokens), ...areas].flatMap(({ side }) => side ?? [])),
    ),
  ];

  /** The ids in each area, side by side. */
  const parties = ({ areas, tokens }, sides) =>
    inOrder(areas, sides).map(({ id }) =>
      sides.map((side) => Object.keys(tokens).filter((who) => tokens[who].area === id && tokens[who].side === side)),
    );

  function frameOf(boards, marks) {
    const kinds = ["walls", "skirmishes", "lines", "auras", "zones"].filter((key) =>
      boards.some((each) => each[key]?.some(({ ends }) => !ends?.length)),
    );
    const anyDown = boards.some(({ tokens }) => Object.values(tokens).some(({ down }) => down));
    return { boards, marks, keys: anyDown ? [...kinds, "down"] : kinds };
  }

  /** Where people stand and act, with the walls and lines that end close by. A longer one runs off the edge. */
  function extentOf({ boards, marks }) {
    const circles = [...boards.flatMap(({ skirmishes }) => skirmishes), ...marks.filter(({ centre }) => centre)];
    const pointsOf = (kind) => marks.flatMap((mark) => (mark.kind === kind ? mark.points : []));
    const points = [
      ...boards.flatMap(({ tokens }) => Object.values(tokens).map(({ position }) => position)),
      ...circles.flatMap(({ centre, radius }) => [-radius, radius].map((by) => centre.map((each) => each + by))),
      ...pointsOf("path"),
    ];
    const core = around(points.length ? points : [[0, 0]]);
    const near = grown(core, Math.max(LEAST_METRES, (core[2] - core[0]) / 4, (core[3] - core[1]) / 4));
    const ends = [...[...new Set(boards.map(({ walls }) => walls))].flat(2), ...pointsOf("line")];
    return around([core.slice(0, 2), core.slice(2), ...ends.filter((end) => holds(near, end))]);
  }

  // In metres

  /** A crowd is too much for a phone's width, so its map is wider, and scrolls. */
  function inMetres() {
    const [left, top, right, bottom] = extentOf(frame);
    const crowd = frame.boards.reduce((most, { tokens }) => Math.max(most, Object.keys(tokens).length), 0);
    const width = crowd > 16 && !fills ? Math.max(room, Math.min(820, crowd * 22)) : room;
    const roomForAll = (crowd * CELL.width * CELL.height * 1.3) / width;
    const tallest = Math.max(260, Math.min(innerHeight * 0.48, width), roomForAll, Math.min(width * 0.6, crowd * 14));
    // A board that is played on leaves room to move into.
    const spare = fills ? LEAST_METRES : 0;
    const fitting = Math.min(
      (width - 2 * MARGIN) / (Math.max(LEAST_METRES * 2, right - left) + spare),
      Math.max(MARGIN, (tall || tallest) - 2 * MARGIN) / (Math.max(1, bottom - top) + spare),
    );
    const { scale, centre } = camera ?? { scale: fitting, centre: [(left + right) / 2, (top + bottom) / 2] };
    const height = tall || Math.ceil(Math.max(150, roomForAll, (bottom - top) * scale + 2 * MARGIN));
    const origin = [width / 2 - centre[0] * scale, height / 2 - centre[1] * scale];
    const toPixels = (point) => point.map((each, at) => origin[at] + each * scale);
    const toMetres = (point) => point.map((each, at) => Math.round(((each - origin[at]) / scale) * 10) / 10 + 0);

    const step = Math.max(1, roundUp(44 / scale));
    const [across, down] = [width, height].map((length, at) => {
      const first = Math.ceil(-origin[at] / scale / step);
      return Array.from({ length: Math.ceil(length / scale / step) }, (_, count) => (first + count) * step)
        .map((metres) => [metres, Math.round(origin[at] + metres * scale) + 0.5])
        .filter(([, pixels]) => pixels < length);
    });
    const grid = [...across.map(([, x]) => `M${x} 0V${height}`), ...down.map(([, y]) => `M0 ${y}H${width}`)];
    const [barEnd, barY] = [34 + step * scale, height - 9];
    const backdrop = [
      svg("path", { class: "grid", d: grid.join("") }),
      across.map(([metres, x]) => x > 24 && x < width - 30 && svg("text", { x: x + 3, y: 11 }, number(metres))),
      down.map(([metres, y]) => y > 24 && svg("text", { x: 3, y: y - 3 }, number(metres))),
    ];
    const ruler = svg(
      "g",
      { class: "scale" },
      svg("path", { d: `M34 ${barY - 5}v5H${barEnd}v-5` }),
      svg("text", { x: (34 + barEnd) / 2, y: barY - 5 }, say("board.metres", { metres: step })),
    );
    const walls = (all) =>
      svg("path", {
        class: "walls",
        "stroke-width": Math.max(1.5, Math.min(4, scale / 4)),
        d: all.map((wall) => through(wall.map(toPixels))).join(""),
      });
    const places = remembering((listed) =>
      spreadOut(
        JSON.parse(listed).map(([id, name, position]) => ({ id, name, point: toPixels(position) })),
        // While the map is panned, its edges must not push tokens about.
        camera ? [-Infinity, -Infinity, Infinity, Infinity] : [2, 2, width - 2, height - 2],
        camera ? [] : [[0, height - 28, barEnd + 4, height]],
      ),
    );
    return {
      width,
      height,
      scale,
      centre,
      toPixels,
      toMetres,
      ground: (board) => [backdrop, walls(board.walls), ruler],
      // The fallen come last, and so give way to those who stand.
      places: ({ tokens }) =>
        places(
          JSON.stringify(
            Object.entries(tokens)
              .sort(([, one], [, other]) => one.down - other.down)
              .map(([id, { name, position }]) => [id, name, position]),
          ),
        ),
    };
  }

  /** Steps away from a point, nearest first. */
  const NUDGES = Array.from({ length: 60 }, (_, ring) =>
    Array.from({ length: Math.max(1, 6 * ring) }, (_, at) =>
      [Math.sin, Math.cos].map((ratio) => 9 * ring * ratio((Math.PI * at) / (3 * ring || 1))),
    ),
  ).flat();

  const CLEAR_OFF = NUDGES.findIndex((step) => Math.hypot(...step) > 2.5 * RADIUS);

  /** Gives each token and its name room: on its own point if it can, and else as near as it can. */
  function spreadOut(tokens, bounds, taken) {
    const SIZE = 2 * RADIUS + 3;
    const isFree = (box) =>
      holds(bounds, box.slice(0, 2)) && holds(bounds, box.slice(2)) && !taken.some((other) => overlap(box, other));
    const kept = new Map();
    for (const token of tokens) {
      const box = boxAt(token.point, SIZE);
      if (isFree(box)) kept.set(token, taken[taken.push(box) - 1]);
    }
    const [places, tried] = [new Map(), new Map()];
    for (const token of new Set([...kept.keys(), ...tokens])) {
      const { id, name, point } = token;
      if (kept.has(token)) taken.splice(taken.indexOf(kept.get(token)), 1);
      const wide = labelOf(name).width;
      const [beside, below] = [(SIZE + wide) / 2 + 2, (SIZE + NAME.height) / 2 + 2];
      const sides = [0, below, 0, -below, beside, 0, -beside, 0];
      places.set(id, { point, at: point, label: [0, below] });
      if (!holds(bounds, point)) continue;
      search: for (let step = tried.get(`${point}`) ?? 0; step < NUDGES.length; step++) {
        const at = point.map((each, axis) => each + NUDGES[step][axis]);
        // The next on this point stands well off, so that its pin shows.
        tried.set(`${point}`, Math.max(step, CLEAR_OFF));
        for (let side = isFree(boxAt(at, SIZE)) ? 0 : Infinity; side < sides.length; side += 2) {
          const label = sides.slice(side, side + 2);
          const box = boxAt([at[0] + label[0], at[1] + label[1]], wide, NAME.height - 0.1);
          if (!isFree(box)) continue;
          taken.push(box, boxAt(at, SIZE));
          places.set(id, { point, at, label });
          break search;
        }
      }
    }
    return places;
  }

  // In areas

  /** The areas lie side by side if there is room, and else one below another. Each side forms ranks of its own. */
  function inAreas(sides, width = room) {
    const [HEADING, GAP] = [24, 6];
    const crowds = frame.boards.map((board) => parties(board, sides));
    const slots = crowds.reduce((most, each) => (each.length > most.length ? each : most));
    const ranksIn = (groups, file) => sum(groups.map((ids) => Math.ceil(ids.length / file)));
    const depths = (file) =>
      slots.map((_, slot) => crowds.reduce((most, each) => Math.max(most, ranksIn(each[slot] ?? [], file)), 1));
    const fits = (file) => sum(depths(file)) * CELL.width + slots.length * (2 * GAP + 16) <= width;
    const inARow = width > 480 && [2, 3, 4, 5, 6].find(fits);
    const file = inARow || Math.max(1, Math.floor((width - 2 * GAP) / CELL.width));
    const deep = depths(file);
    const share = (width - GAP) / sum(deep.map((each) => each + 0.5));
    const lengths = deep.map((each) => (inARow ? (each + 0.5) * share : each * CELL.height + HEADING + GAP));
    const height = inARow ? Math.max(tall, file * CELL.height + HEADING + 2 * GAP) : sum(lengths) + GAP;
    // Too tall for its place, it is laid out wider and shown smaller.
    if (fills && height > tall && width === room) return inAreas(sides, room * 1.25);
    const boxes = lengths.map((length, slot) => {
      const start = sum(lengths.slice(0, slot));
      return inARow
        ? [start + GAP, GAP, start + length, height - GAP]
        : [GAP, start + GAP, width - GAP, start + length];
    });

    function places(board) {
      const found = new Map();
      for (const [slot, groups] of parties(board, sides).entries()) {
        const [left, top, right, bottom] = boxes[slot];
        const ranks = groups.flatMap((ids) =>
          Array.from({ length: Math.ceil(ids.length / file) }, (_, at) => ids.slice(at * file, (at + 1) * file)),
        );
        for (const [rank, ids] of ranks.entries()) {
          for (const [place, id] of ids.entries()) {
            const shares = [(rank + 0.5) / ranks.length, (place + 0.5) / ids.length];
            const [x, y] = inARow ? shares : shares.reverse();
            const at = [left + x * (right - left), top + HEADING - 8 + y * (bottom - top - HEADING)];
            found.set(id, { point: at, at, label: [0, RADIUS + 11] });
          }
        }
      }
      return found;
    }

    const boxOf = (board, id) => boxes[inOrder(board.areas, sides).findIndex((area) => area.id === id)];
    return {
      width,
      height,
      places,
      boxOf,
      areaAt: (board, point) => board.areas.find(({ id }) => holds(boxOf(board, id), point))?.id ?? null,
      /** The point just inside an area that is nearest to someone outside it. */
      edgeOf(board, id, point) {
        const box = boxOf(board, id) && grown(boxOf(board, id), -14);
        return box && point.map((each, axis) => Math.max(box[axis], Math.min(box[axis + 2], each)));
      },
      ground: (board) =>
        board.areas.map((area) => {
          const [x, y, right, bottom] = boxOf(board, area.id);
          const isSkirmish = board.skirmishes.some(({ members }) => board.tokens[members[0]]?.area === area.id);
          return svg(
            "g",
            { class: isSkirmish ? "area skirmish" : "area" },
            svg("rect", { x, y, width: right - x, height: bottom - y, rx: 7 }),
            svg("text", { x: x + 8, y: y + 15 }, labelOf(areaName(area), right - x - 16).text),
          );
        }),
    };
  }

  // Drawing

  /** A line through some points, or with `isCurve` one that only leans towards the middle of three. */
  function arrow(kind, points, { short = 0, isCurve = false } = {}) {
    const [before, end] = points.slice(-2);
    const tip = towards(end, before, Math.min(short, apart(end, before) / 2));
    const neck = towards(tip, before, 5);
    const angle = (Math.atan2(end[1] - before[1], end[0] - before[0]) * 180) / Math.PI;
    return svg(
      "g",
      { class: kind },
      svg("path", { d: isCurve ? `M${points[0]}Q${before} ${neck}` : through([...points.slice(0, -1), neck]) }),
      svg("path", { class: "head", d: "M0 0l-9-4.5v9z", transform: `translate(${tip}) rotate(${angle})` }),
    );
  }

  function circle(kind, { centre, radius }) {
    const [cx, cy] = layout.toPixels(centre);
    return svg("circle", { class: kind, cx, cy, r: radius * layout.scale });
  }

  /** A curve from one token to another, with the first of some `bends` that clears the rest. A bend of 1 is upward. */
  function bow(from, to, places, bends) {
    const [x, y] = towards(from, to, apart(from, to) / 2);
    const sag = Math.min(0.22, 56 / (apart(from, to) || 1)) * (to[0] < from[0] ? -1 : 1);
    const middles = bends.map((bend) => [x + (to[1] - from[1]) * sag * bend, y - (to[0] - from[0]) * sag * bend]);
    const others = [...places.values()].filter(({ at }) => at !== from && at !== to);
    const isClear = (middle) =>
      Array.from({ length: 15 }, (_, step) => (step + 1) / 16)
        .map((t) => from.map((each, axis) => (1 - t) ** 2 * each + 2 * t * (1 - t) * middle[axis] + t * t * to[axis]))
        .every(
          (point) =>
            point[1] > 0 && point[1] < layout.height && others.every(({ at }) => apart(at, point) > RADIUS + 4),
        );
    const middle = middles.find(isClear) ?? middles[0];
    return [towards(from, middle, RADIUS), middle, towards(to, middle, RADIUS + 2)];
  }

  function heldLine({ holder, held, kind }, places) {
    const [start, middle, end] = bow(places.get(holder).at, places.get(held).at, places, [-0.5, 0.5, -1.3, 1.3]);
    const d = `M${start}Q${middle} ${end}`;
    const knot = svg("circle", { cx: end[0], cy: end[1], r: 3.5 });
    return svg("g", { class: `lines ${kind}` }, svg("path", { class: "edge", d }), svg("path", { d }), knot);
  }

  function drawMark(mark, board, places) {
    const [own, aimed] = [mark.who, mark.target].map((id) => places.get(id));
    if (mark.kind === "circle") return circle("blast", mark);
    if (mark.kind === "line") {
      const ray = svg("path", { class: "ray", d: through(mark.points.map(layout.toPixels)) });
      ray.style.strokeWidth = Math.max(5, 2 * layout.scale);
      return [ray, arrow("aim", mark.points.map(layout.toPixels))];
    }
    if (mark.kind === "aim")
      return own && aimed && arrow("aim", bow(own.at, aimed.at, places, [1, -1, 0, 1.8, -1.8]), { isCurve: true });
    const points = mark.points?.map(layout.toPixels) ?? (own && [layout.edgeOf(board, mark.area, own.at), own.at]);
    if (!points?.[0]) return null;
    const isUnderToken = own && apart(own.at, points.at(-1)) < RADIUS;
    const start = svg("circle", { class: "start", cx: points[0][0], cy: points[0][1], r: 3.5 });
    return [arrow("path", points, { short: isUnderToken ? RADIUS + 6 : 0 }), start];
  }

  const sideOf = (side, sides) => sides.indexOf(side) % SHAPES.length;
  const cross = () => svg("path", { class: "cross", d: "M-6-6L6 6M6-6L-6 6" });

  function drawToken([id, token], board, { at, label }, { selected, sides }) {
    const { text, initials } = labelOf(token.name);
    const [side, area] = [sideOf(token.side, sides), board.areas.find((each) => each.id === token.area)];
    const states = { down: token.down, hidden: token.hidden, acting: id === board.actor };
    const [href, face] = [dressing.portraits.get(id), RADIUS - 1];
    const marked = Object.keys(states).filter((state) => states[state]);
    const details = [
      word("side", token.side),
      area ? areaName(area) : say("board.at", { point: pointText(token.position) }),
      ...marked.map((state) => say(state === "down" ? state : `board.${state}`)),
    ];
    return svg(
      "g",
      {
        class: ["token", `side-${side}`, ...marked].join(" "),
        transform: `translate(${at})`,
        role: "button",
        tabindex: 0,
        "aria-pressed": `${id === selected}`,
        "data-token": id,
      },
      svg("title", {}, say("detailed", { text: token.name, details: listed(details) })),
      svg("circle", { class: "halo", r: RADIUS + 5 }),
      svg("path", { class: "body", d: SHAPES[side], transform: fills && `scale(${(RADIUS + (href ? 2 : 0)) / 12})` }),
      href && svg("image", { class: "portrait", href, x: -face, y: -face, width: 2 * face, height: 2 * face }),
      token.down ? cross() : !href && svg("text", { class: "initials", y: 4 }, initials),
      svg("text", { class: "name", x: label[0], y: label[1] + 4 }, text),
    );
  }

  /** Ties a token that had to stand aside to its true point. */
  const pin = ({ point, at }) =>
    apart(point, at) > 0 && [
      svg("path", { class: "pin", d: through([point, at]) }),
      svg("circle", { class: "pin", cx: point[0], cy: point[1], r: 2 }),
    ];

  function auraRing(aura, { tokens }, sides, key = "auras") {
    const [[cx, cy], r] = [layout.toPixels(aura.centre), aura.radius * layout.scale];
    const { text, width } = labelOf(word("effect", aura.name), 2 * NAME.width);
    // Its name goes just inside the ring, where that is in sight.
    const spots = [
      [cx, cy - r + 15],
      [cx + r - width / 2 - 4, cy - 6],
      [cx - r + width / 2 + 4, cy - 6],
    ];
    const spot = r > 40 && spots.find((each) => holds([width / 2, 24, layout.width - width / 2, layout.height], each));
    const kind = `${key} side-${sideOf(tokens[aura.who]?.side, sides)}`;
    return svg("g", { class: kind }, circle(null, aura), spot && svg("text", { x: spot[0], y: spot[1] }, text));
  }

  /** All that the picture shows beside its tokens, in sentences. */
  function told(board, marks) {
    const name = (id) => board.tokens[id]?.name ?? id;
    const markText = ({ kind, who, target, centre, radius, points, area }) => {
      const from = board.areas.find(({ id }) => id === area);
      const [point, place] = [
        pointText(centre ?? points?.at(-1) ?? []),
        from ? areaName(from) : pointText(points?.[0] ?? []),
      ];
      return say(`board.${kind}`, { who: name(who), target: name(target), radius, point, place });
    };
    return [
      ...(board.walls.length ? [say("board.walls", { count: board.walls.length })] : []),
      ...board.skirmishes.map(({ members }) => say("board.skirmish", { members: listed(members.map(name)) })),
      ...board.lines.map(({ kind, holder, held }) => say(`board.${kind}`, { holder: name(holder), held: name(held) })),
      ...board.auras.map((each) =>
        say("board.aura", { ...each, who: name(each.who), name: word("effect", each.name) }),
      ),
      ...(board.zones ?? []).map((each) => say("board.zone", { who: name(each.who), name: word("effect", each.name) })),
      ...marks.map(markText),
    ];
  }

  function drawLegend(sides) {
    const entry = (kind, shape, text) =>
      html(
        "span",
        {},
        svg("svg", { viewBox: "-16 -16 32 32" }, svg("g", { class: kind }, shape)),
        html("bdi", {}, text),
      );
    const body = (side) => svg("path", { class: "body", d: SHAPES[side] });
    const [stroke, ring] = [() => svg("path", { d: "M-13 9L13-9" }), () => svg("circle", { r: 13 })];
    const samples = {
      walls: stroke,
      lines: stroke,
      skirmishes: ring,
      auras: ring,
      zones: ring,
      down: () => [body(0), cross()],
    };
    legend.replaceChildren(
      ...sides.map((side, at) => entry(`side-${at % 6}`, body(at % 6), word("side", side))),
      ...frame.keys.map((key) => entry(key, samples[key](), say(`board.key.${key}`))),
    );
  }

  const layOut = remembering((fitted, listedSides, ..._sizes) => {
    const sides = JSON.parse(listedSides);
    layout = fitted.boards[0].form === "areas" ? inAreas(sides) : inMetres();
    picture.setAttribute("viewBox", `0 0 ${layout.width} ${layout.height}`);
    picture.style.minWidth = layout.width > room && !fills ? `${layout.width}px` : "";
    if (fills) picture.style.minHeight = layout.scale ? "" : `${layout.height * 0.7}px`;
    drawLegend(sides);
  });

  function layBackcloth() {
    const lying = layout.scale && dressing.background;
    const [x, y] = lying ? layout.toPixels(lying.corner) : [0, 0];
    const [width, height] = lying ? [lying.width, lying.height].map((metres) => metres * layout.scale) : [0, 0];
    for (const [name, value] of Object.entries({ x, y, width, height })) backcloth.setAttribute(name, value);
    if (lying && backcloth.getAttribute("href") !== lying.href) backcloth.setAttribute("href", lying.href);
  }

  const layGround = remembering((..._shows) =>
    ground.replaceChildren(...layout.ground(shown.board).flat(2).filter(Boolean)),
  );

  /** Draws again only the tokens that have changed, since laying text out is most of a step's cost. */
  function layTokens(board, places, selected, sides) {
    const focused = scene.querySelector(":focus")?.dataset.token;
    for (const [id, { node }] of laid) if (!places.has(id) && laid.delete(id)) node.remove();
    for (const [id, token] of Object.entries(board.tokens)) {
      const [old, place] = [laid.get(id), places.get(id)];
      const shows = JSON.stringify([token, place, id === board.actor, id === selected, sides]);
      const portrait = dressing.portraits.get(id);
      if (old?.shows === shows && old.portrait === portrait) continue;
      const node = drawToken([id, token], board, place, { selected, sides });
      if (old) old.node.replaceWith(node);
      else scene.append(node);
      laid.set(id, { shows, portrait, node });
      if (id === focused) node.focus({ preventScroll: true });
    }
  }

  /** Scrolls a wide map to whoever acts, when they change or move. */
  const follow = remembering((x) => x && map.scrollTo({ left: x - room / 2 }));

  const paint = remembering((..._shows) => {
    const { board, marks, selected, sides } = shown;
    layOut(frame, JSON.stringify(sides), room, tall, camera);
    layBackcloth();
    layGround(
      layout,
      board.walls,
      JSON.stringify([board.areas, board.skirmishes.map(({ members }) => board.tokens[members[0]]?.area)]),
    );
    const places = layout.places(board);
    const drawn = (isArea) =>
      marks
        .filter(({ kind }) => (kind === "circle" || kind === "line") === isArea)
        .map((each) => drawMark(each, board, places));
    const figures = [
      board.auras.map((each) => auraRing(each, board, sides)),
      board.zones?.map((each) => each.centre && auraRing(each, board, sides, "zones")),
      board.skirmishes.map((each) => each.centre && circle("skirmishes", each)),
      drawn(true),
      [...places.values()].map(pin),
      board.lines.map((each) => heldLine(each, places)),
      drawn(false),
    ];
    beneath.replaceChildren(...figures.flat(Infinity).filter(Boolean));
    layTokens(board, places, selected, sides);
    if (layout.width > room && !fills) follow(places.get(board.actor)?.at[0]);
    inWords.replaceChildren(...told(board, marks).map((text) => html("li", {}, text)));
    onPaint();
  });

  function redraw() {
    if (!shown || room < 2 * CELL.width) return;
    const { walls, ...rest } = shown.board;
    paint(frame, room, tall, camera, dressing, walls, JSON.stringify({ ...shown, board: rest }));
  }

  new ResizeObserver(([{ contentRect }]) => {
    room = Math.floor(contentRect.width) || room;
    if (fills) tall = Math.floor(contentRect.height) || tall;
    // Drawing changes the height, which must not happen while sizes are being reported.
    requestAnimationFrame(redraw);
  }).observe(fills ? map : node);

  // The pointer

  const tokenAt = ({ target }) => target.closest("[data-token]")?.dataset.token ?? null;

  function pixelsAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
    return [x, y];
  }

  picture.addEventListener("click", (event) => tokenAt(event) !== null && onPick(tokenAt(event), event));
  picture.addEventListener("keydown", (event) => {
    if (tokenAt(event) === null || ![" ", "Enter"].includes(event.key)) return;
    event.preventDefault();
    event.stopPropagation();
    onPick(tokenAt(event), event);
  });

  return {
    node,
    tokenAt,
    pixelsAt,
    areaName,
    pointText,
    /** How it is laid out in pixels: its `width` and `height`, and in metres its `scale`, `centre` and `toPixels`. */
    layout: () => layout,
    /** Looks at a `centre` in metres, at a `scale` of pixels to the metre, or with null at the whole frame. */
    look(at) {
      camera = at;
      redraw();
    },
    /** Shows a map of `portraits` by id, and a `background` with its `href`, `corner`, `width` and `height` in metres. */
    dress(pictures) {
      dressing = pictures;
      redraw();
    },
    /** The point under a pointer event, in metres to a tenth, or null among areas. */
    pointAt: (event) => layout?.toMetres?.(pixelsAt(event)) ?? null,
    /** The id of the area under a pointer event, or null. */
    areaAt: (event) => layout?.areaAt?.(shown.board, pixelsAt(event)) ?? null,
    /** Fixes the frame on all that these boards and marks take in. Until then, each board is framed by itself. */
    fit(boards, marks = []) {
      [frame, isFitted] = [frameOf(boards, marks), true];
    },
    /**
     * Draws a board. `sides` gives the order of their colours and shapes, `selected` is an id, and each of `marks` is a
     * `path` or a `line` with `who` and `points`, a `circle` with `centre` and `radius`, or an `aim` of `who` at a `target`.
     */
    draw(board, { marks = [], selected = null, sides = [] } = {}) {
      shown = { board, marks, selected, sides: [...new Set([...sides, ...sidesOn([board])])] };
      if (!isFitted) frame = frameOf([board], []);
      room ||= node.clientWidth;
      redraw();
    },
  };
}
