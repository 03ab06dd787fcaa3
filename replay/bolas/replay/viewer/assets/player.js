// The scrubber, the buttons and the keys. They choose an event; the cards, story and timeline show it.
"use strict";

(() => {
  /** @returns {any} */
  const byId = (id) => document.getElementById(id);
  const fight = JSON.parse(byId("fight").textContent);
  const parts = bolasParts(fight.words);
  const { html, say } = parts;
  const [scrubber, playButton, speed] = ["scrubber", "play", "speed"].map(byId);
  const LINE_MILLISECONDS = 1200;

  const stops = (deepest) => [
    0,
    ...fight.lines.filter((line) => line.depth <= deepest).map((line) => line.seq),
    fight.last,
  ];
  const [rounds, turns, lines] = [0, 1, 2].map(stops);
  let [now, timer, addressTimer] = [0, null, null];

  document.body.classList.add("live");
  const views = [
    showCast(byId("cast"), fight, parts),
    showTimeline(byId("timeline"), byId("zoom"), fight, parts, seek),
    showStory(byId("story"), byId("caption"), fight, parts, seek),
  ];

  function show(seq) {
    now = Math.max(0, Math.min(fight.last, seq));
    const round = valueAt(fight.tracks.round, now);
    byId("round").textContent = round ? say("round", { round }) : say("opening");
    byId("position").textContent = `${now} / ${fight.last}`;
    scrubber.value = now;
    scrubber.ariaValueText = say("position", { seq: now, last: fight.last });
    scrubber.style.setProperty("--played", `${(100 * now) / (fight.last || 1)}%`);
    for (const view of views) view(now);
  }

  function seek(seq) {
    play(false);
    show(seq);
    // Browsers limit how often the address may change, and refuse it in a sandboxed preview.
    clearTimeout(addressTimer);
    addressTimer = setTimeout(() => {
      try {
        history.replaceState(null, "", `#${now}`);
      } catch {}
    }, 300);
  }

  const next = (among) => among[countUpTo(among, now)] ?? fight.last;
  const previous = (among) => among[countUpTo(among, now - 1) - 1] ?? 0;

  function play(on) {
    clearTimeout(timer);
    timer = on ? setTimeout(advance, LINE_MILLISECONDS / speed.value) : null;
    playButton.classList.toggle("playing", on);
    playButton.title = playButton.ariaLabel = say(on ? "pause" : "play");
    byId("caption").ariaLive = on ? "off" : "polite";
  }

  function advance() {
    show(next(lines));
    play(now < fight.last);
  }

  function toggle() {
    if (timer) return seek(now);
    if (now === fight.last) show(0);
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
    ArrowLeft: (shift) => previous(shift ? turns : lines),
    ArrowRight: (shift) => next(shift ? turns : lines),
    PageUp: () => previous(rounds),
    PageDown: () => next(rounds),
  };

  for (const [id, move] of Object.entries(moves)) byId(id).addEventListener("click", () => seek(move()));
  playButton.addEventListener("click", toggle);
  scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target === speed) return;
    if (event.key in keys) seek(keys[event.key](event.shiftKey));
    else if (event.key === " " && !document.activeElement.matches("button, summary")) toggle();
    else return;
    event.preventDefault();
  });

  const addressed = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null);
  window.addEventListener("hashchange", () => addressed() !== null && seek(addressed()));
  // A finding's link must work again after play has moved on, when following it would not change the address.
  for (const link of document.querySelectorAll(".audit a")) {
    link.addEventListener("click", () => seek(Number(link.getAttribute("href").slice(1))));
  }

  function mark(kind, seqs) {
    const places = new Set(seqs.map((seq) => Math.round((200 * seq) / (fight.last || 1)) / 2));
    for (const place of places) byId("marks").appendChild(html("i", { class: kind })).style.left = `${place}%`;
  }
  const roundStarts = fight.tracks.round[0].slice(1);
  mark("round", roundStarts.length <= 40 ? roundStarts : []);
  mark(
    "flag",
    fight.lines.filter((line) => line.findings).map((line) => line.seq),
  );

  show(addressed() ?? fight.opensAt);
})();
