// The combatants' cards, side by side. A card is drawn again only when what it shows has changed.
"use strict";

function showCast(root, fight, { html, card }) {
  const CROWD = 9;
  const sideOf = ({ tracks }) => fight.sides.indexOf(firstValue(tracks.side));
  // A figure that is zero from start to end, such as a fighter's MP, is not worth its room.
  const inPlay = (tracks) =>
    Object.fromEntries(Object.entries(tracks).filter(([, [, values]]) => values.some((value) => value !== 0)));
  const seats = [...fight.combatants]
    .sort((one, other) => sideOf(one) - sideOf(other))
    .map((each) => ({ id: each.id, tracks: inPlay(each.tracks), shows: null, node: root.appendChild(html("div")) }));
  root.classList.toggle("crowd", seats.length > CROWD);

  // The cards keep the most room they have needed, so that the timeline does not jump about under the pointer.
  let width = 0;
  new ResizeObserver(() => {
    root.style.minHeight = root.clientWidth === width ? `${root.offsetHeight}px` : "";
    width = root.clientWidth;
  }).observe(root);

  return (seq) => {
    const statuses = new Map(seats.map(({ id, tracks }) => [id, fieldsAt(tracks, seq)]));
    const nameOf = (id) => statuses.get(id)?.name ?? id;
    const bindings = [...statuses].flatMap(([victim, each]) =>
      (each.bindings ?? []).map((one) => ({ ...one, victim })),
    );
    let acting = null;
    for (const seat of seats) {
      const status = statuses.get(seat.id);
      const lines = bindings.filter((binding) => binding.holder === seat.id);
      const shows = JSON.stringify([status, lines]);
      if (seat.shows === shows) continue;
      const fullSections = firstValue(seat.tracks.sections);
      const node = status.name ? card(status, { nameOf, lines, fullSections }) : html("div", { hidden: true });
      node.classList.add(sideClass(fight, status.side));
      node.dataset.id = seat.id;
      seat.node.replaceWith(node);
      Object.assign(seat, { shows, node });
      if (status.turn === "acting") acting = node;
    }
    if (acting && seats.length > CROWD) {
      bringIntoSight(root, acting);
      // Cards out of sight have a guessed height until they have been drawn.
      requestAnimationFrame(() => setTimeout(() => acting.isConnected && bringIntoSight(root, acting)));
    }
  };
}
