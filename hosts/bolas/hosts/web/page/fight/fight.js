// One fight, live. The page keeps no state of its own: after each event it asks Bolas how things stand.
import { button, byId, fill, html, redraw, sideClass } from "../dom.js";
import { entitle, link, notify, ownLink, partWords, say, sideName, sidesInOrder } from "../session.js";
import { cast } from "./cards.js";
import { openGmMenu } from "./gm.js";
import { openLinks } from "./links.js";
import { question } from "./prompt.js";
import { afterwards, openRecords } from "./records.js";
import { storyIn } from "./story.js";

const NEXT_FIGHT_MS = 2_000;
const FAVOURITE = "bolas.actor";

/** Lay the screen out, and return the places to draw in. */
function layOut() {
  const heading = html("div", { class: "asked", tabindex: -1, "aria-live": "polite" });
  const controls = html("fieldset", { class: "controls", "aria-label": say("controls") });
  const notice = html("p", { class: "notice", role: "alert" });
  const move = html("section", { id: "move", class: "panel", "aria-label": say("move") }, heading, notice, controls);
  const cards = html("div", { id: "cast" });
  const story = html("ol", {});
  const scroller = html(
    "div",
    { id: "story", class: "panel", role: "log", tabindex: 0, "aria-label": say("story") },
    story,
  );
  document.body.classList.add("fighting");
  fill(byId("screen"), html("div", { id: "fight" }, move, cards, scroller));
  return { heading, controls, move, cards, story };
}

export async function showFight(client, encounter) {
  const fight = client.with({ encounter });
  const first = await fight.view();
  const { heading, controls, move, cards, story } = layOut();
  const live = html("span", { id: "live", role: "status" });
  const changing = html("fieldset", { class: "row" });
  let [picked, drawn, isLive, isSending] = [null, null, true, false];
  let drawing = Promise.resolve();

  /** What the screen's parts share. */
  const table = {
    client,
    fight,
    encounter,
    view: first,
    parts: bolasParts(partWords(first.ruleset)),
    nameOf: (id) => (Object.hasOwn(table.view.combatants, id) ? table.view.combatants[id].name : id),
    sides: () => sidesInOrder(Object.values(table.view.combatants)),
    /** Whom this viewer just picked, or else whom they usually play, or else whoever is first. */
    chooseActor: (onTurn, mine) =>
      [
        mine.includes(picked) && picked,
        (onTurn.length ? onTurn : mine).find((id) => id === localStorage.getItem(FAVOURITE)),
        ...mine,
      ].find(Boolean),
    pick(id) {
      picked = id;
      if (first.viewer !== "gm") localStorage.setItem(FAVOURITE, id);
      refresh();
    },
    send,
  };

  function enable() {
    controls.disabled = isSending || !isLive;
    changing.disabled = !isLive;
  }

  /** Send a change, and tell whether it was taken. The controls are off until what came of it is drawn. */
  async function send(method, params) {
    if (isSending) return false;
    const focused = document.activeElement;
    const wasInDock = move.contains(focused);
    isSending = true;
    enable();
    const failure = await fight.call(method, params).then(
      ({ refusal }) => refusal,
      (error) => error,
    );
    await refresh();
    isSending = false;
    enable();
    notify(failure);
    if (wasInDock && focused.isConnected && focused instanceof HTMLElement) focused.focus();
    else if (wasInDock) focusDock();
    return !failure;
  }

  /** A touch screen's keyboard would cover the dice, so there the keypad is left to do the job. */
  function focusDock() {
    const wanted = matchMedia("(pointer: coarse)").matches ? "button" : "input, button";
    (controls.querySelector(wanted) ?? heading).focus({ preventScroll: true });
  }

  /** One at a time, so that an old reply is never drawn over a newer one. */
  function refresh() {
    drawing = drawing.then(draw).catch(notify);
    return drawing;
  }

  async function draw() {
    const view = await fight.view();
    // Drawing the same thing again would wipe out what is being typed.
    if (drawn?.seq === view.seq && drawn.picked === picked) return;
    if (drawn && drawn.turn !== `${view.round} ${view.side} ${view.actor}` && !view.prompt) picked = null;
    const state = {
      seq: view.seq,
      picked,
      turn: view.prompt ? drawn?.turn : `${view.round} ${view.side} ${view.actor}`,
    };
    table.view = view;
    const asked = await question(table);
    const hadFocus = controls.contains(document.activeElement) || heading === document.activeElement;
    redraw(heading, asked.heading);
    fill(controls, view.over && !view.prompt && afterwards(table), asked.body);
    move.classList.toggle("yours", Boolean(asked.body));
    redraw(cards, cast(table, asked.actor));
    const seat = say("seat", { seat: view.viewer === "gm" ? say("gm") : sideName(view.viewer) });
    fill(
      byId("about"),
      live,
      [view.round > 0 && say("round", { round: view.round }), seat, view.watches && say("watching")]
        .filter(Boolean)
        .join(" · "),
    );
    if (hadFocus) focusDock();
    if (drawn) notify();
    move.dataset.seq = view.seq;
    drawn = state;
  }

  function showLive(is) {
    isLive = is;
    enable();
    live.textContent = say(is ? "live" : "offline");
    live.className = is ? "on" : "off";
    notify(is ? undefined : { code: "unreachable" }, { lasting: true });
  }

  async function followTheTable() {
    const { encounters } = await client.list().catch(() => ({ encounters: [encounter] }));
    if (encounters.at(-1) !== encounter) location.reload();
    else if (!isEnded) setTimeout(followTheTable, NEXT_FIGHT_MS);
  }

  const travel = (method) => button(say(method), () => send(method, { expected_seq: drawn.seq }));
  const records = button(say("records"), () => openRecords(table));
  fill(
    changing,
    travel("undo"),
    travel("redo"),
    button(say("gm_hand"), () => openGmMenu(table)),
    button(say("links"), () => openLinks(table)),
  );
  const lobby = html("a", { class: "button", href: ownLink() }, say("all_fights"));
  entitle(first.title || encounter);
  fill(byId("tools"), first.viewer === "gm" ? [changing, records, lobby] : records);
  await draw();

  let isEnded = false;
  const tell = storyIn(story, table.parts, (id) => sideClass(table.sides(), table.view.combatants[id]?.side));
  fight.follow(
    {},
    {
      onEvents(events) {
        tell(events);
        return refresh();
      },
      onLive(is) {
        showLive(is);
        if (is) refresh();
      },
      onError(error) {
        isEnded = true;
        showLive(false);
        notify(error, { lasting: true });
      },
    },
  );
  if (first.viewer !== "gm" && !link.has("encounter")) setTimeout(followTheTable, NEXT_FIGHT_MS);
}
