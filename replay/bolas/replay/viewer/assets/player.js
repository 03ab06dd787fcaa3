// The scrubber, the buttons and the keys. They choose an event; the cards, story and timeline show it.
"use strict";

/** @returns {any} */
const byId = (id) => document.getElementById(id);

/**
 * `makeViews(seek)` returns the page's own views, each of which is told the present event. `strides` has the lines that
 * Shift with an arrow stops at (`short`), and those for PgUp and PgDn (`long`).
 */
function runPlayer(fight, parts, strides, makeViews) {
  const LINE_MILLISECONDS = 1200;
  const MOST_ROUND_MARKS = 40;
  const { html, say } = parts;
  const [scrubber, playButton, speed, search] = ["scrubber", "play", "speed", "search"].map(byId);

  const stops = (lines) => [0, ...lines.map((line) => line.seq), fight.last];
  const [long, short] = [strides.long, strides.short].map(stops);
  let [now, timer, lines] = [0, null, []];

  document.body.classList.add("live");
  const address = keepAddress((seq) => {
    play(false);
    show(seq ?? fight.opensAt);
  });
  const story = showStory(byId("story"), byId("caption"), fight, parts, seek);
  const finder = { search, who: byId("who"), jumps: byId("jumps"), found: byId("found") };
  const views = [...makeViews(seek), showFinder(finder, fight, parts, { onFilter, jump }), story.show];

  function onFilter(matching, headed, isFiltered) {
    lines = isFiltered ? matching.map((line) => line.seq) : stops(matching);
    story.list(headed);
  }

  function show(seq) {
    now = Math.max(0, Math.min(fight.last, seq));
    byId("position").textContent = `${now} / ${fight.last}`;
    scrubber.value = now;
    scrubber.setAttribute("aria-valuetext", say("position", { seq: now, last: fight.last }));
    scrubber.style.setProperty("--played", `${(100 * now) / (fight.last || 1)}%`);
    for (const view of views) view(now);
  }

  function seek(seq) {
    play(false);
    show(seq);
    address.replace(now);
  }

  /** A seek that Back can take back. */
  function jump(seq) {
    play(false);
    show(seq);
    address.push(now);
  }

  const next = (among) => among[countUpTo(among, now)] ?? now;
  const previous = (among) => among[countUpTo(among, now - 1) - 1] ?? now;

  function play(on) {
    clearTimeout(timer);
    timer = on ? setTimeout(advance, LINE_MILLISECONDS / speed.value) : null;
    playButton.classList.toggle("playing", on);
    for (const name of ["title", "aria-label"]) playButton.setAttribute(name, say(on ? "pause" : "play"));
    byId("caption").setAttribute("aria-live", on ? "off" : "polite");
  }

  function advance() {
    show(next(lines));
    address.replace(now);
    play(next(lines) > now);
  }

  function toggle() {
    if (timer) return seek(now);
    if (lines.length && next(lines) === now) show(0);
    advance();
  }

  const moves = {
    first: () => 0,
    back: () => previous(lines),
    forward: () => next(lines),
    last: () => fight.last,
  };
  const keys = {
    Home: moves.first,
    End: moves.last,
    ArrowLeft: (shift) => previous(shift ? short : lines),
    ArrowRight: (shift) => next(shift ? short : lines),
    PageUp: () => previous(long),
    PageDown: () => next(long),
  };

  // The result makes room for the cards when the reader first steps through the fight.
  let result = byId("result");
  function foldResult() {
    result?.removeAttribute("open");
    result = null;
  }
  for (const type of ["pointerdown", "click"]) document.querySelector(".transport").addEventListener(type, foldResult);

  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => seek(move()));
  playButton.addEventListener("click", toggle);
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  // A menu keeps only ↑, ↓ and Enter. Space presses a button that was reached with Tab, and otherwise plays.
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === search) return;
    if (event.key in keys) seek(keys[event.key](event.shiftKey));
    else if (event.key === " " && !document.activeElement.matches("button, summary")) toggle();
    else if (event.key === "/") search.focus();
    else return;
    event.preventDefault();
    if (event.key !== "/") foldResult();
  });
  document.addEventListener("click", ({ detail }) => {
    const pressed = document.activeElement;
    if (detail > 0 && pressed instanceof HTMLElement && pressed.matches("button, summary")) pressed.blur();
  });
  for (const link of document.querySelectorAll('a[href^="#"]')) {
    link.addEventListener("click", (event) => {
      event.preventDefault();
      jump(Number(link.getAttribute("href").slice(1)));
    });
  }

  function mark(kind, seqs) {
    const places = new Set(seqs.map((seq) => Math.round((200 * seq) / (fight.last || 1)) / 2));
    for (const place of places) byId("marks").appendChild(html("i", { class: kind })).style.left = `${place}%`;
  }
  const roundStarts = fight.rounds[0].slice(1);
  const falls = fight.seats.flatMap((seat) => seat.moments).filter(({ kind }) => kind === "fall");
  const seqsOf = (list) => list.map(({ seq }) => seq);
  mark("round", roundStarts.length <= MOST_ROUND_MARKS ? roundStarts : []);
  mark("fall", seqsOf(falls));
  mark("flag", seqsOf(fight.lines.filter((line) => line.findings)));

  const opensAt = address.read() ?? fight.opensAt;
  if (opensAt) foldResult();
  show(opensAt);
  addEventListener("beforeprint", () => byId("result")?.setAttribute("open", ""));
}
