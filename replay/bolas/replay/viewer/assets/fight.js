// Starts the replay of a fight that Bolas refereed.
"use strict";

(() => {
  const recorded = JSON.parse(byId("fight").textContent);
  const parts = bolasParts(recorded.words);
  const fight = readFight(recorded, parts);
  const [long, short] = [0, 1].map((depth) => fight.lines.filter((line) => line.depth <= depth && !line.undone));

  function showRound(seq) {
    const round = valueAt(fight.tracks.round, seq);
    byId("round").textContent = round ? parts.say("round", { round }) : parts.say("opening");
    byId("round").classList.toggle("undone", round !== valueAt(fight.rounds, seq));
  }

  runPlayer(fight, parts, { long, short }, (seek) => [
    showRound,
    showCast(byId("cast"), byId("details"), fight, parts),
    showTimeline(byId("timeline"), byId("zoom"), fight, parts, seek),
  ]);
})();
