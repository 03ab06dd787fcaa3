// Having monsters played by the skilled policy: a suggestion, one turn, or a whole pack's turns.
import { html } from "../client/panel/dom.js";
import { guarded, notify, say } from "../session.js";
import { press } from "./cards.js";
import { kindOf } from "./gm.js";

const TRAVELS = ["action_undone", "action_redone", "action_voided"];

export function monsterPlayer(table) {
  const { fight, panel } = table;
  /** The last turns that were played. `actions` counts them while they are the log's last, and is then null. */
  let run = null;
  let suggestion = null;
  let heard = 0;
  let playing = null;

  const sideOf = (id) => table.view.combatants[id]?.side;
  const isToAct = (id) =>
    ["waiting", "acting"].includes(table.view.combatants[id]?.turn) && !table.view.glance[id].down;

  function play(actors) {
    if (run?.isOn || playing) return;
    const { round, seq } = table.view;
    run = { actors, side: sideOf(actors[0]), round, since: seq, triedAt: seq, actions: 0, isOn: true };
    step({ isFirst: true });
  }

  function step({ isFirst = false } = {}) {
    const { seq } = table.view;
    run.triedAt = seq;
    playing = fight
      .play_turn({ actors: run.actors, expected_seq: seq })
      .then(
        ({ refusal }) => refusal,
        (error) => error,
      )
      .then(async (failure) => {
        await table.refresh();
        playing = null;
        if (failure && (isFirst || failure.code !== "stale_seq")) {
          run.isOn = false;
          notify(failure);
        }
        playOn();
        table.draw();
      });
    table.draw();
  }

  /** The server stops at a player's roll, and at a player's turn where sides alternate. This goes on afterwards. */
  function playOn() {
    const { seq, round, over, prompt, next_actors: due } = table.view;
    // An undo that has not been heard of yet must not be played over.
    if (!run?.isOn || playing || heard !== seq || run.triedAt === seq) return;
    if (round !== run.round || over || !(prompt || run.actors.some(isToAct))) run.isOn = false;
    else if (prompt ? sideOf(prompt.who) === run.side : run.actors.some((id) => due.includes(id))) step();
    table.draw();
  }

  function hear(events) {
    heard = events.at(-1).seq;
    for (const { type, command } of events.filter(({ seq }) => seq > run?.since)) {
      if (TRAVELS.includes(type)) Object.assign(run, { isOn: false, actions: null });
      else if (type === "action_began" && run.actions !== null)
        run.actions = run.actors.includes(command.actor) ? run.actions + 1 : null;
    }
    table.draw();
  }

  async function stop() {
    if (run) run.isOn = false;
    table.draw();
    await playing;
  }

  const takeBack = guarded(async () => {
    let [{ actions }, seq] = [run, heard];
    run.actions = null;
    table.draw();
    for (; actions > 0; actions--) {
      const outcome = await fight.undo({ expected_seq: seq });
      if (outcome.refusal) throw outcome.refusal;
      seq = outcome.seq;
    }
  });

  const suggest = guarded(async (actor) => {
    suggestion = { actor, seq: table.view.seq };
    table.draw();
    try {
      suggestion = { actor, ...(await fight.suggest({ actor })) };
    } finally {
      if (!suggestion?.command) suggestion = null;
      table.draw();
    }
  });

  /** What is offered for whoever the panel shows. A player's turn is never played by one stray tap. */
  function advice() {
    const { view } = table;
    const actor = panel.acting;
    const told = (text) => html("p", { role: "status" }, text);
    if (run?.isOn)
      return [
        told(say("running.playing", { names: run.actors.map(table.nameOf).join(say("comma")) })),
        press("stop", stop, {}, say("running.stop")),
      ];
    if (suggestion?.actor === actor && suggestion.seq === view.seq) {
      const { command, label, seq } = suggestion;
      const dismiss = () => {
        suggestion = null;
        table.draw();
      };
      return [
        told(label ? say("running.suggested", { name: table.nameOf(actor), label }) : say("running.thinking")),
        command &&
          press("follow", () => table.send("do", { command, expected_seq: seq }), { class: "main" }, say("running.do")),
        command && press("dismiss", dismiss, { class: "icon", "aria-label": say("cancel") }, "×"),
      ];
    }
    const off = { disabled: !actor || !(view.prompt || view.next_actors.includes(actor)) };
    return [
      press("suggest", () => suggest(actor), off, say("running.suggest")),
      sideOf(actor) !== view.players_side && press("play", () => play([actor]), off, say("running.play")),
    ];
  }

  /** The buttons beside a side's name. Those who are hidden are left out of a pack, since acting would show them. */
  function forSide(side) {
    const { combatants, players_side, over, seq } = table.view;
    if (side === players_side || run?.isOn) return [];
    const members = Object.keys(combatants).filter((id) => combatants[id].side === side && !combatants[id].hidden);
    const due = table.view.side === side && !over ? members.filter(isToAct) : [];
    const nameOfKind = (id) => kindOf(id, combatants[id].name)[1];
    const kinds = [...new Set(due.map(nameOfKind))];
    const packs = kinds
      .map((name) => ({ name, ids: due.filter((id) => nameOfKind(id) === name) }))
      .filter(({ ids }) => ids.length > 1 && kinds.length > 1)
      .map(({ name, ids }) =>
        press(`pack ${name}`, () => play(ids), {}, say("running.play_kind", { name, count: ids.length })),
      );
    const mayTakeBack = run?.side === side && run.actions > 1 && heard === seq && !playing;
    return [
      mayTakeBack && press("take back", takeBack, { class: "quiet" }, say("running.take_back")),
      packs,
      due.length > 1 &&
        press("all", () => play(due), { class: "main" }, say("running.play_all", { count: due.length })),
    ];
  }

  return { advice, forSide, hear, playOn, stop };
}
