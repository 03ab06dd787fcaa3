// The body figure of parts.js: a combatant's posture, bindings, conditions and grapple, as one drawing.
"use strict";

function bolasFigure({ svg, word, listed, valueText, isDown }) {
  const MOST_LINES = 6;

  function spotOf({ spots }, { location, detail = "" }) {
    return spots[`${location}.${detail}`] ?? (Object.hasOwn(spots, location) ? spots[location] : spots.torso);
  }

  /** Where a point of the upright figure is once it has taken a posture. */
  function posed([x, y], [angle, scale, drop]) {
    const [cos, sin] = [Math.cos, Math.sin].map((ratio) => scale * ratio((angle * Math.PI) / 180));
    return [60 + (x - 60) * cos - (y - 66) * sin, 66 + drop + (x - 60) * sin + (y - 66) * cos];
  }

  function coil(body, binding) {
    const [x, y, half, tilt] = spotOf(body, binding);
    const d = [-2.4, 2.4].map((dy) => `M${-half} ${dy - 1}q${half} 4 ${2 * half} 0`).join("");
    const strands = [svg("path", { class: "edge", d }), svg("path", { d })];
    const transform = `translate(${x} ${y}) rotate(${tilt})`;
    return svg("g", { class: "coil", transform, "data-location": binding.location }, strands);
  }

  /** Each binding's line runs to its number: taut while someone holds it, slack and broken when loose. */
  function ropes(body, bindings, pose) {
    // The numbers stand in a column beside the figure, or in a row above it when it lies down, without touching.
    const along = pose[0] === 90 ? 0 : 1;
    const ends = bindings
      .slice(0, MOST_LINES)
      .map((binding, index) => [binding, index, posed(spotOf(body, binding), pose)]);
    ends.sort((one, other) => one[2][along] - other[2][along]);
    let taken = -9;
    return ends.map(([binding, index, [x, y]], rank) => {
      taken = Math.min(Math.max(taken + 19, along ? y - 14 : x + 6), 112 - 19 * (ends.length - 1 - rank));
      const [cx, cy] = along ? [112, taken] : [taken, 48];
      const sag = along ? `${(x + cx) / 2 + 6} ${y + 24}` : `${x - 18} ${(y + cy) / 2}`;
      const d = `M${x} ${y}${binding.holder ? "L" : `Q${sag} `}${cx} ${cy}`;
      return svg(
        "g",
        { class: binding.holder ? "rope held" : "rope loose" },
        svg("path", { d }),
        svg("circle", { cx, cy, r: 8.5 }),
        svg("text", { x: cx, y: cy + 4 }, `${index + 1}`),
      );
    });
  }

  const MARKS = {
    burning: "M34 122q-9-12 1-26q1 9 7 11q2-6 0-12q12 12 3 27zM76 122q-8-11 1-23q1 7 6 9q3-8 0-16q14 15 4 30z",
    fear: "M78 4v11m0 5v0M85 6l-2 9m-1 5v0",
    frozen: "M39 123l-3-32l10 6l6-14l9 11l9-13l5 14l10-5l-4 33z",
    muted: "M50 22h20",
    poisoned: "M60 48q8 11 5 15t-10 0t5-15z",
    surprised: "M35 7q1-5 6-4t2 7q-3 2-3 5m0 5v0",
  };

  function marks(body, { conditions = [], frozen }) {
    const shown = Object.keys(MARKS).filter((name) => conditions.includes(name) || (name === "frozen" && frozen));
    const arms = conditions.includes("restrained") && [{ location: "arm" }, { location: "arm", detail: "left" }];
    return [
      shown.map((name) => svg("path", { class: `mark ${name}`, d: MARKS[name] })),
      (arms || []).map((arm) => coil(body, arm)),
    ];
  }

  const silhouette = ({ paths }) => Object.entries(paths).map(([kind, d]) => svg("path", { class: kind, d }));

  /** Crossed out on someone who is down. A monster's are open until then. */
  function eyes(body, status) {
    const [x, y] = body.spots.head;
    if (isDown(status)) return svg("path", { class: "eyes", d: `M${x - 7} ${y - 3}l4 4m0-4l-4 4m10-4l4 4m0-4l-4 4` });
    return body.name !== "human" && svg("path", { class: "eyes open", d: `M${x - 7} ${y - 2}l3 2m8 0l3-2` });
  }

  /** Where the other party to a grapple is drawn: looming, bent over, huge, or small and on the shoulder. */
  const OTHERS = {
    lower: "translate(34 -2) rotate(-8 60 120)",
    upper: "translate(38 22) scale(0.82) rotate(14 60 120)",
    climbing: "translate(8 -8) scale(1.25 1.1)",
    climbed: "translate(62 12) scale(0.45) rotate(-14 60 66)",
  };

  /** Only a monster can be `identified`, and its sheet then says what it is. Nor is anything so big a person. */
  function natureOf({ identified, sheet, size }) {
    if (["large", "huge", "colossal"].includes(size)) return "unknown";
    if (sheet?.undead) return "undead";
    return sheet?.classification ?? (typeof identified === "boolean" ? "unknown" : null);
  }

  function figure(status, nature = natureOf(status)) {
    const body = bolasBody(nature);
    const bindings = status.bindings ?? [];
    const bound = (location) => bindings.some((binding) => binding.location === location);
    const lies = status.posture === "prone" || isDown(status);
    const pose = lies ? body.lying : status.posture === "rising" ? [20, 0.94, 5] : [0, 1, 0];
    const isUpright = body.lying[0] === 90;
    const isArmed = status.holding?.length > 0 || bound("weapon");
    const drawn = svg(
      "g",
      { transform: `translate(60 ${66 + pose[2]}) rotate(${pose[0]}) scale(${pose[1]}) translate(-60 -66)` },
      isUpright && bound("special") && svg("path", { class: "limb thin", d: "M66 76q10 16 22 16t12-14" }),
      isUpright && isArmed && svg("path", { class: "gear", d: "M32 77L18 39M22 67l10-4" }),
      silhouette(body),
      eyes(body, status),
      marks(body, status),
      bindings.map((binding) => coil(body, binding)),
    );
    const stance = isDown(status) ? word("viewer", "down") : valueText("posture", status.posture);
    const label = listed([stance, ...bindings.map((binding) => word("location", binding.location))]);
    const ground = svg("ellipse", { class: "ground", cx: 60, cy: 125, rx: lies || !isUpright ? 52 : 28, ry: 4 });
    const other =
      OTHERS[status.grapple] &&
      svg("g", { class: "other", transform: OTHERS[status.grapple] }, silhouette(bolasBody(null)));
    const sleeps = status.awareness === "asleep" && !isDown(status);
    return svg(
      "svg",
      { class: "figure", viewBox: "0 0 124 131", role: "img", "aria-label": label, "data-body": body.name },
      ground,
      other,
      drawn,
      sleeps && svg("path", { class: "mark asleep", d: "M84 34h12l-12 14h12M100 10h17l-17 20h17" }),
      ropes(body, bindings, pose),
    );
  }

  return figure;
}
