// The combatants' cards, grouped by side. A card is drawn again only when what it shows has changed.
"use strict";

function showCast(root, detailsButton, fight, { html, card, say, word, listed, isDown }) {
  const MOST_IN_FULL = 4;
  // A figure that is zero from start to end, such as a fighter's MP, is not worth its room.
  const inPlay = (tracks) =>
    Object.fromEntries(Object.entries(tracks).filter(([, [, values]]) => values.some((value) => value !== 0)));
  const seats = fight.seats.map((each) => ({
    ...each,
    tracks: inPlay(each.tracks),
    shows: null,
    node: html("div", { hidden: true }),
  }));
  const ids = seats.map((seat) => seat.id);

  const bands = fight.sides.map((side) => {
    const members = seats.filter((seat) => seat.side === side);
    const [name, tally] = [word("side", side), html("span")];
    const cards = members.map((seat) => seat.node);
    const node = html(
      "div",
      { class: `band ${sideClass(fight, side)}`, role: "group", "aria-label": name },
      html("p", {}, html("bdi", {}, name), tally),
      html("div", { class: "cards" }, cards),
    );
    node.style.setProperty("--members", `${members.length}`);
    return { node: root.appendChild(node), tally, members };
  });

  // The cards keep the most room they have needed, so that the timeline does not jump about under the pointer.
  let width = 0;
  new ResizeObserver(() => {
    root.style.minHeight = root.clientWidth === width ? `${root.offsetHeight}px` : "";
    width = root.clientWidth;
  }).observe(root);

  function detail(on) {
    detailsButton.setAttribute("aria-pressed", on);
    root.classList.toggle("brief", !on);
    root.style.minHeight = "";
  }
  detail(seats.length <= MOST_IN_FULL);
  detailsButton.addEventListener("click", () => detail(root.classList.contains("brief")));

  // A servant who has left is no loss to their side, and a summoner's many would crowd the others out.
  const isHere = ({ status }) => status.name !== undefined && !(status.owner && status.turn === "gone");

  const wrongLines = fight.lines.filter((line) => line.doubted && !line.undone);

  function draw(seat, options, wrong) {
    const shows = JSON.stringify([seat.status, options, wrong?.seq]);
    if (seat.shows === shows) return;
    const fullSections = firstValue(seat.tracks.sections);
    const node = isHere(seat) ? card(seat.status, { ...options, ids, fullSections }) : html("div", { hidden: true });
    if (isHere(seat)) node.dataset.id = seat.id;
    if (wrong) {
      const figures = listed(wrong.doubted.figures.map(([key, , due]) => `${key} ${due}`));
      node.append(html("p", { class: "doubted" }, say("doubted", { seq: wrong.seq, figures })));
    }
    seat.node.replaceWith(node);
    Object.assign(seat, { shows, node });
  }

  return (seq, selected = null) => {
    for (const seat of seats) seat.status = fieldsAt(seat.tracks, seq);
    const here = seats.filter(isHere);
    const nameOf = (id) => seats.find((seat) => seat.id === id && seat.status.name !== undefined)?.name ?? id;
    const bindings = here.flatMap(({ id, status }) => (status.bindings ?? []).map((one) => ({ ...one, victim: id })));
    const named = fight.lineAt(seq)?.about ?? [];
    for (const seat of seats) {
      const lines = bindings.filter((binding) => binding.holder === seat.id);
      const wrong = wrongLines.find((line) => line.seq <= seq && line.doubted.seat === seat.number);
      draw(seat, { nameOf, lines, ...fieldsAt(seat.looks, seq) }, wrong);
      seat.node.classList.toggle("named", named.includes(seat.number));
      seat.node.classList.toggle("selected", seat.id === selected);
    }
    for (const { node, tally, members } of bands) {
      const present = members.filter((seat) => here.includes(seat));
      const up = present.filter(({ status }) => status.turn !== "gone" && !isDown(status));
      node.hidden = present.length === 0;
      tally.textContent = say("still_up", { up: up.length, all: present.length });
    }
  };
}
