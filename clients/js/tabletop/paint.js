// Draws a board's scene on a tabletop's canvas: bars, names, badges, spells' walls and zones, and holders' lines.

const COLOURS = { hp: "#3f9d58", mp: "#4a7fd6", empty: "#3a3a3a", accent: "#e08a00", badge: "#8c2f20", name: "#222c" };
const CONJURED = "#6a4fb3";
const LINE_PX = 15;
const MOST_BADGES = 4;

/**
 * `spotOf(id)` gives a token's `x`, `y` and `radius` in pixels, if it is there.
 * `circleOf({ at, radius })` gives the same for a circle that is in squares.
 */
export function paint(pen, { tokens, lines, walls = [], zones = [], circle }, spotOf, circleOf) {
  function ring({ x, y, radius }, fill, edge = COLOURS.accent) {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    Object.assign(pen, { strokeStyle: edge, fillStyle: fill, lineWidth: 3 });
    pen.fill();
    pen.stroke();
  }

  /** The letter that tells one foe from another comes last, so a name that is too long keeps its `tail`. */
  function tag(whole, x, y, colour, most, tail) {
    const letters = [...whole];
    let text = whole;
    for (let head = letters.length - tail - 1; head > 0 && pen.measureText(text).width > most; head--)
      text = [...letters.slice(0, head), "…", ...letters.slice(letters.length - tail)].join("");
    const { width } = pen.measureText(text);
    pen.beginPath();
    pen.roundRect(x - width / 2 - 4, y, width + 8, LINE_PX - 1, 4);
    pen.fillStyle = colour;
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(text, x, y + LINE_PX / 2);
  }

  function bar({ field, value, most }, { x, y, radius }, row) {
    const [left, top] = [x - radius, y - radius - 12 - 7 * row];
    pen.fillStyle = COLOURS.empty;
    pen.fillRect(left, top, 2 * radius, 6);
    pen.fillStyle = COLOURS[field] ?? COLOURS.hp;
    pen.fillRect(left, top, (2 * radius * Math.min(Math.max(value, 0), most)) / (most || 1), 6);
  }

  pen.save();
  Object.assign(pen, { font: "11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle" });
  for (const zone of zones) ring(circleOf(zone), `${CONJURED}22`, CONJURED);
  for (const ends of walls) {
    pen.beginPath();
    for (const { x, y } of ends.map((at) => circleOf({ at, radius: 0 }))) pen.lineTo(x, y);
    Object.assign(pen, { strokeStyle: CONJURED, lineWidth: 6, lineCap: "round" });
    pen.stroke();
  }
  if (circle) ring(circleOf(circle), `${COLOURS.accent}33`);
  for (const ends of lines.map((ids) => ids.map(spotOf)).filter((ends) => ends.every(Boolean))) {
    const turn = Math.atan2(ends[1].y - ends[0].y, ends[1].x - ends[0].x);
    pen.beginPath();
    for (const [at, { x, y, radius }] of ends.entries()) {
      const reach = (at ? -0.6 : 0.6) * radius;
      pen.lineTo(x + reach * Math.cos(turn), y + reach * Math.sin(turn));
    }
    Object.assign(pen, { strokeStyle: COLOURS.badge, lineWidth: 4, lineCap: "round" });
    pen.stroke();
  }
  for (const { id, name, gauges, badges, isActing } of tokens) {
    const spot = spotOf(id);
    if (!spot) continue;
    if (isActing) ring({ ...spot, radius: spot.radius + 3 }, "transparent");
    for (const [row, gauge] of gauges.toReversed().entries()) bar(gauge, spot, row);
    const [top, more] = [spot.y + spot.radius + 5, badges.length - MOST_BADGES];
    tag(name, spot.x, top, COLOURS.name, Math.max(2 * spot.radius, 56), 3);
    for (const [row, text] of [...badges.slice(0, MOST_BADGES), ...(more > 0 ? [`+${more}`] : [])].entries())
      tag(text, spot.x, top + LINE_PX * (row + 1), COLOURS.badge, Math.max(2 * spot.radius, 76), 0);
  }
  pen.restore();
}
