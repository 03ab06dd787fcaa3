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

  /** The board, above the cards. A click on a token selects its card, and another lets it go. */
  function withBoard(showCards) {
    const { parts: tracks, tokens } = fight.board;
    const { actor, marks, ...framed } = tracks;
    const boardAt = (seq) => ({ ...fieldsAt(framed, seq), tokens: fieldsAt(tokens, seq) });
    let [now, selected] = [0, null];
    const board = bolasBoard(parts, (id, event) => {
      selected = id === selected ? null : id;
      show(now);
      if (event.type !== "click") return;
      // Space is to go on playing the fight.
      board.node.querySelector(":focus")?.blur();
      document.querySelector(".card.selected")?.scrollIntoView({ block: "nearest" });
    });
    byId("board").append(board.node);
    const changes = new Set([framed, tokens].flatMap(Object.values).flatMap(([seqs]) => seqs));
    board.fit([...changes].map(boardAt), marks[1].flat());

    function show(seq) {
      now = seq;
      board.draw(
        { ...boardAt(seq), actor: valueAt(actor, seq) },
        { marks: valueAt(marks, seq), selected, sides: fight.sides },
      );
      showCards(seq, selected);
    }
    return show;
  }

  const showCards = showCast(byId("cast"), byId("details"), fight, parts);
  runPlayer(fight, parts, { long, short }, (seek) => [
    showRound,
    fight.board ? withBoard(showCards) : showCards,
    showTimeline(byId("timeline"), byId("zoom"), fight, parts, seek),
  ]);
})();
