// The combatants' cards, by side. A card is drawn again only when what it shows has changed.
"use strict";

function showCast(root, fight, { html, card }) {
  const sides = new Map(
    fight.sides.map((side) => {
      const cards = html("div", { class: "cards" });
      const heading = html("h2", {}, html("bdi", {}, side));
      root.append(html("section", { class: `side ${sideClass(fight, side)}` }, heading, cards));
      return [side, cards];
    }),
  );
  const drawn = new Map();
  root.classList.toggle("crowd", fight.combatants.length > 8);

  return (seq) => {
    const statuses = new Map(fight.combatants.map(({ id, tracks }) => [id, fieldsAt(tracks, seq)]));
    const nameOf = (id) => statuses.get(id)?.name ?? id;
    const bindings = [...statuses].flatMap(([victim, each]) => (each.bindings ?? []).map((one) => ({ ...one, victim })));
    for (const { id, tracks } of fight.combatants) {
      const status = statuses.get(id);
      const lines = bindings.filter((binding) => binding.holder === id);
      const shows = JSON.stringify([status, lines]);
      const before = drawn.get(id);
      if (before?.shows === shows) continue;
      const node = status.name && card(status, { nameOf, lines, fullSections: firstValue(tracks.sections) });
      if (node) {
        node.dataset.id = id;
        const cards = sides.get(status.side);
        cards.insertBefore(node, before?.node?.parentNode === cards ? before.node : null);
      }
      before?.node?.remove();
      drawn.set(id, { shows, node });
    }
    for (const cards of sides.values()) cards.parentNode.hidden = !cards.firstChild;
  };
}
