// The narration: a line for each event that has a sentence, struck out when its action is taken back.

import { html } from "../dom.js";

const DEPTHS = { order_set: 0, round_began: 0, fight_ended: 0, fight_resumed: 0, turn_began: 1 };
const NEAR_THE_END_PX = 60;
// No undo takes these back.
const NOTICES = ["dice_source_set", "seed_replaced"];
const UNDOES = { action_undone: true, action_voided: true, action_redone: false };

/** Return the function that takes the next events. */
export function storyIn(root, { line }, sideClassOf) {
  const standing = [];
  const takenBack = new Map();

  function draw({ event, node }, undone) {
    const { seq, type } = event;
    node.replaceChildren(line({ seq, type, undone, depth: DEPTHS[type], text: withDice(event) }));
  }

  function add(event) {
    const told = { event, node: html("li", { class: event.type === "turn_began" && sideClassOf(event.who) }) };
    if (event.type in UNDOES) {
      const undone = UNDOES[event.type];
      // By number, since a side does not see a hidden combatant's action begin.
      const before = standing.findLastIndex((each) => each.event.seq < event.action);
      if (undone) takenBack.set(event.action, standing.splice(before + 1));
      else standing.push(...takenBack.get(event.action));
      for (const each of takenBack.get(event.action)) draw(each, undone);
    } else if (event.text && !NOTICES.includes(event.type)) standing.push(told);
    if (!event.text) return;
    draw(told, false);
    root.append(told.node);
  }

  // The story keeps to its end, as it grows or its box shrinks, until the reader scrolls back.
  const box = root.parentElement;
  let [isFollowing, lastTop] = [true, 0];
  function follow() {
    if (isFollowing) box.scrollTop = box.scrollHeight;
  }
  box.addEventListener("scroll", () => {
    if (box.scrollHeight - box.scrollTop - box.clientHeight <= NEAR_THE_END_PX) isFollowing = true;
    else if (box.scrollTop < lastTop) isFollowing = false;
    lastTop = box.scrollTop;
  });
  new ResizeObserver(follow).observe(box);

  return (events) => {
    events.forEach(add);
    follow();
  };
}

/** Part a sentence around its event's own dice, so that they are drawn. */
function withDice({ text, faces, rolled, terms = [] }) {
  const own = [faces, rolled, ...terms.map((term) => term.faces)].filter(Boolean).map((each) => `[${each}]`);
  return text.split(/(\[[\d,]+\])/).map((part) => (own.includes(part) ? JSON.parse(part) : part));
}
