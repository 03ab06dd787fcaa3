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

/** Scroll a list to one of its items. Only the list moves: scrolling the page would take the rest out of sight. */
function bringIntoSight(list, item) {
  const top = item.offsetTop - list.scrollTop;
  if (top < 0 || top + item.offsetHeight > list.clientHeight * 0.75)
    list.scrollTop = item.offsetTop - list.clientHeight / 4;
}
