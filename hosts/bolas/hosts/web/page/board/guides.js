// What is drawn over the board while someone makes up their mind: how far, which way, and who would be caught.
import { say } from "../session.js";

const { svg } = bolasDom();

/** Return the shapes for a board's `guides`. `tokenOf(id)` gives a token's element. */
export function guideShapes(drawing, board, tokenOf, { rings, path, ghost, caught, wall, cursor, areaId }) {
  const { toPixels, scale, width, height, boxOf } = drawing.layout();
  const through = (points) => `M${points.map(toPixels).join("L")}`;

  function ring({ centre, metres, label, kind }) {
    const [[cx, cy], r] = [toPixels(centre), metres * scale];
    // Its name goes where the ring is in sight.
    const spots = [-2, -1, -3, 2, 1, 3, 0, 4].map((eighths) => [
      cx + r * Math.cos((eighths * Math.PI) / 4),
      cy + r * Math.sin((eighths * Math.PI) / 4) - 3,
    ]);
    const [x, y] = spots.find(([x, y]) => 50 < x && x < width - 50 && 24 < y && y < height) ?? [];
    return svg(
      "g",
      { class: `ring ${kind}` },
      svg("circle", { cx, cy, r }),
      label && r > 60 && x && svg("text", { x, y }, label),
    );
  }

  /** A length goes well above its end, clear of a finger. */
  function measured(kind, { points, metres, isRefused = false }) {
    const [x, y] = toPixels(points.at(-1));
    const text = metres > 0 && svg("text", { x, y: y < 60 ? y + 52 : y - 38 }, say("board.metres", { metres }));
    const [cx, cy] = toPixels(points[0]);
    const line = [svg("path", { d: through(points) }), svg("circle", { cx, cy, r: 3 })];
    return svg("g", { class: `${kind}${isRefused ? " refused" : ""}` }, line, text);
  }

  function lookalike({ who, at }) {
    const token = tokenOf(who);
    const face = [...token.querySelectorAll(".body, .portrait, .initials")].map((each) => each.cloneNode(true));
    const side = [...token.classList].find((each) => each.startsWith("side-"));
    return svg("g", { class: `ghost ${side}`, transform: `translate(${at})` }, face);
  }

  function catching({ who, isFriend }) {
    const attributes = { class: isFriend ? "caught friend" : "caught", "data-caught": who };
    const warning = isFriend && svg("text", { x: 19, y: -12 }, "!");
    const transform = tokenOf(who).getAttribute("transform");
    return svg("g", { ...attributes, transform }, svg("circle", { r: 21 }), warning);
  }

  const [x, y, right, bottom] = (areaId && boxOf(board, areaId)) || [];
  return [
    right && svg("rect", { class: "goal", x, y, width: right - x, height: bottom - y, rx: 7 }),
    rings.map(ring),
    caught.filter(({ who }) => tokenOf(who)).map(catching),
    path && measured("way", path),
    wall && measured("new-wall", wall),
    ghost && tokenOf(ghost.who) && lookalike(ghost),
    cursor && svg("path", { class: "cursor", d: "M-10 0H10M0-10V10", transform: `translate(${toPixels(cursor)})` }),
  ];
}
