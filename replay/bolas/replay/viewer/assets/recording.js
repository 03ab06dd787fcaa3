// What the views share, chiefly looking values up in what Python recorded.
// A track is [the events at which a field changed, its values from then on].
"use strict";

/** How many of these ascending numbers are at most `limit`. */
function countUpTo(numbers, limit) {
  let [low, high] = [0, numbers.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (numbers[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

const valueAt = ([seqs, values], seq) => values[countUpTo(seqs, seq) - 1] ?? null;

/** The fields that have a value just after an event. */
function fieldsAt(tracks, seq) {
  const fields = Object.entries(tracks).map(([field, track]) => [field, valueAt(track, seq)]);
  return Object.fromEntries(fields.filter(([, value]) => value !== null));
}

/** Each stretch between two events over which a track keeps one value, as [start, end, value]. */
function stretches([seqs, values], from, to) {
  const found = [];
  for (let at = Math.max(0, countUpTo(seqs, from) - 1); at < seqs.length && seqs[at] < to; at++) {
    if (values[at] !== null) found.push([Math.max(from, seqs[at]), Math.min(to, seqs[at + 1] ?? to), values[at]]);
  }
  return found;
}

const firstValue = (track) => track?.[1][0];

/** The class that gives a side its colour. */
const sideClass = (fight, side) => `side-${fight.sides.indexOf(side) % 6}`;

/**
 * The recording, with what follows from it. `rounds` and each seat's `standing` tracks leave out what was taken back,
 * and a seat's `moments` are where it joins, falls and leaves.
 */
function readFight(recorded, { isDown }) {
  const detourEdges = recorded.detours.flat();
  const isDetour = (seq) => countUpTo(detourEdges, seq) % 2 === 1;
  const standing = ([seqs, values]) => [seqs, values].map((list) => list.filter((_, at) => !isDetour(seqs[at])));

  function momentsOf(tracks) {
    const { name, turn, vitality, senses, wound } = tracks;
    const health = Object.fromEntries(Object.entries({ vitality, senses, wound }).filter(([, track]) => track));
    const changes = [...new Set(Object.values(health).flatMap(([seqs]) => seqs))];
    const isDownAt = (seq) => isDown(fieldsAt(health, seq));
    const [came] = name[0];
    return [
      ...(came > 0 ? [{ kind: "join", seq: came }] : []),
      ...changes
        .filter((seq) => seq > came && isDownAt(seq) && !isDownAt(seq - 1))
        .map((seq) => ({ kind: "fall", seq })),
      ...turn[0].filter((_, at) => turn[1][at] === "gone").map((seq) => ({ kind: "leave", seq })),
    ];
  }

  /** A monster of several sections can fall with HP left, and its chart then drops to nothing. */
  function withHpInPlay(tracks) {
    const { hp, vitality, sections } = tracks;
    if (Object.keys(firstValue(sections) ?? {}).length < 2) return tracks;
    const seqs = [...new Set([...hp[0], ...vitality[0]])].sort((one, other) => one - other);
    const values = seqs.map((seq) => (isDown(fieldsAt({ vitality }, seq)) ? 0 : valueAt(hp, seq)));
    return { ...tracks, hp: [seqs, values] };
  }

  const seats = recorded.combatants.map((given, number) => {
    const each = { ...given, tracks: withHpInPlay(given.tracks) };
    const tracks = Object.fromEntries(Object.entries(each.tracks).map(([field, track]) => [field, standing(track)]));
    const [name, side] = [each.tracks.name, each.tracks.side].map(firstValue);
    const stands = tracks.name[0].length > 0;
    return { ...each, number, name, side, stands, standing: tracks, moments: stands ? momentsOf(tracks) : [] };
  });
  seats.sort((one, other) => recorded.sides.indexOf(one.side) - recorded.sides.indexOf(other.side));
  const lineSeqs = recorded.lines.map((line) => line.seq);
  const lineAt = (seq) => recorded.lines[countUpTo(lineSeqs, seq) - 1];
  return { ...recorded, seats, lineAt, rounds: standing(recorded.tracks.round) };
}
