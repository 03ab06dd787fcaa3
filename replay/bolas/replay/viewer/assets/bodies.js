// The shapes of body that figure.js draws, as paths on a sheet of 124 by 131 whose ground is at 125.
"use strict";

/** The body for a creature's nature, such as "animal". `unknown` is a monster of which nothing more is known. */
function bolasBody(nature) {
  const disc = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0z`;

  // It faces the reader, so its right hand is on the left. A spot is [x, y, half width, tilt], and a pose is
  // [angle, scale, drop]. Each of the `paths` is drawn in order, with its key as its class.
  const human = {
    name: "human",
    spots: {
      head: [60, 17, 12, 0],
      neck: [60, 33, 7, 0],
      torso: [60, 58, 15, 0],
      legs: [60, 100, 17, 0],
      arm: [38, 55, 7, 28],
      "arm.left": [82, 55, 7, -28],
      weapon: [24, 56, 6, -20],
      special: [88, 92, 6, 10],
    },
    lying: [90, 0.86, 34],
    paths: {
      limb: "M47 41L38 55L30 70M73 41L82 55L90 70M60 26V40",
      "limb thick": "M54 76L51 98L50 119M66 76L69 98L70 119",
      trunk: `M47 36.5h26q3 1 2 6l-4 18l1 18h-24l1-18l-4-18q-1-5 2-6z${disc(60, 17, 11)}`,
    },
  };
  const upright = (name, paths) => ({ ...human, name, paths });

  const brute = upright("brute", {
    "limb thick": "M42 42L32 58L28 78M78 42L88 58L92 78M52 80L44 100L46 119M68 80L76 100L74 119M60 26V40",
    trunk: `M41 34h38q5 2 3 10l-7 22l1 18h-32l1-18l-7-22q-2-8 3-10z${disc(60, 19, 12)}`,
    "trunk horns": "M50 15Q38 12 39-2Q45 7 55 9zM70 15Q82 12 81-2Q75 7 65 9z",
  });
  const bones = upright("bones", {
    "limb thin": "M46 39L38 55L30 70M74 39L82 55L90 70M60 26V76M46 39H74M52 77H68M53 78L51 98V120M67 78L69 98V120",
    "limb fine": "M48 48q12 4 24 0M49 56q11 4 22 0M51 64q9 4 18 0",
    trunk: "M48 15a12 12 0 0 1 24 0q0 7-5 9v6h-14v-6q-5-2-5-9z",
  });
  const machine = upright("machine", {
    trunk: "M49 6h22v22h-22zM41 33h38v32h-38zM48 68h24v12h-24zM25 35h13v42h-13zM82 35h13v42h-13z",
    "trunk legs": "M44 83h14v40h-19v-9h5zM76 83h-14v40h19v-9h-5z",
  });
  const sprite = upright("sprite", {
    wing: "M56 48Q20 2 10 26Q8 46 48 54Q18 66 28 84Q46 84 58 56zM64 48Q100 2 110 26Q112 46 72 54Q102 66 92 84Q74 84 62 56z",
    ...human.paths,
  });
  const plant = upright("plant", {
    limb: "M54 66Q34 62 26 44M66 66Q86 62 94 44M56 108Q48 120 36 120M64 108Q72 120 84 120",
    trunk: "M52 34h16q-2 44 6 88h-28q8-44 6-88z",
    "trunk crown": [disc(60, 17, 17), disc(41, 24, 12), disc(79, 24, 12), disc(24, 41, 8), disc(96, 41, 8)].join(""),
  });
  const unknown = upright("unknown", {
    "limb thick": "M42 46Q26 58 26 82M78 46Q94 58 94 82",
    trunk: "M44 2l9 6q7-3 14 0l9-6l-1 22q13 14 10 50l5 49l-11-7l-9 8l-10-8l-10 8l-9-8l-11 7l5-49q-3-36 10-50z",
  });

  const beast = {
    name: "beast",
    spots: {
      head: [25, 55, 12, 60],
      neck: [38, 67, 11, -50],
      torso: [64, 78, 17, 90],
      legs: [88, 106, 10, 0],
      arm: [40, 106, 7, 0],
      "arm.left": [52, 106, 7, 0],
      weapon: [12, 62, 6, 70],
      special: [104, 66, 6, 40],
    },
    lying: [180, 0.9, 40],
    paths: {
      limb: "M44 86L40 104V120M53 88L52 120M80 88L84 104L79 120M88 82L96 102L94 120",
      "limb thin": "M94 74q16-4 16-26",
      trunk: "M4 60l12-11l3-14l8 10l7-9l2 14q8 12 22 12h24q17 2 16 17q-2 15-18 14l-30 2q-14-2-20-24l-23-3z",
    },
  };
  const winged = {
    ...beast,
    name: "winged",
    paths: { wing: "M52 68Q48 30 70 10L108 22Q94 28 96 42Q82 42 82 66z", ...beast.paths },
  };

  const bodies = {
    animal: beast,
    barbarous: brute,
    construct: machine,
    daemon: brute,
    fairy: sprite,
    humanoid: human,
    magitech: machine,
    mythical_beast: winged,
    plant,
    undead: bones,
  };
  if (!nature) return human;
  return Object.hasOwn(bodies, nature) ? bodies[nature] : unknown;
}
