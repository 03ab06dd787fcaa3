// The GM's screen for one fight. After each event it asks Bolas how things stand, and changes only what differs.
import "../client/panel.js";
import { boardFor } from "../board/board.js";
import { html as drawn, patch } from "../client/panel/dom.js";
import { button, byId, fill, html, on, sideClass } from "../dom.js";
import { entitle, notify, ownLink, partWords, say, sidesInOrder } from "../session.js";
import { cast, press } from "./cards.js";
import { openGmMenu } from "./gm.js";
import { openLinks } from "./links.js";
import { monsterPlayer } from "./monsters.js";
import { afterwards, openRecords } from "./records.js";
import { storyIn } from "./story.js";

/** Lay the screen out, and return the places to draw in. */
function layOut() {
  const panel = html("bolas-panel", { bare: true });
  const [advice, over] = [html("fieldset", { id: "advice" }), html("div")];
  const notice = html("p", { class: "notice", role: "alert" });
  const move = html("section", { id: "move", "aria-label": say("move") }, over, advice, panel, notice);
  const cards = html("fieldset", { id: "cast", "aria-label": say("cast") });
  const board = html("div", { id: "board" }, boardFor(panel));
  const story = html("ol", {});
  const scroller = html(
    "div",
    { id: "story", class: "panel", role: "log", tabindex: 0, "aria-label": say("story") },
    story,
  );
  document.body.classList.add("fighting");
  fill(byId("screen"), html("div", { id: "fight" }, move, cards, board, scroller));
  return { panel, advice, over, move, cards, story };
}

export async function showFight(client, encounter) {
  const fight = client.with({ encounter });
  const [first, { gm_commands: commands }] = await Promise.all([fight.view(), fight.actions()]);
  const { panel, advice, over, move, cards, story } = layOut();
  const live = html("span", { id: "live", role: "status" });
  const round = html("span");
  const travels = html("div", { class: "row travels" });
  const changing = html("fieldset", { class: "row" });
  let isSending = false;
  let loading = Promise.resolve();

  /** What the screen's parts share. */
  const table = {
    client,
    fight,
    encounter,
    panel,
    view: first,
    /** The game's GM commands by name, as they were described when the page opened. */
    commands: Object.fromEntries(commands.map((each) => [each.do, each])),
    /** What the GM has typed or chosen on each card, by id. */
    typed: new Map(),
    /** Draws the open sheet again. */
    onView: () => {},
    parts: bolasParts(partWords(first.ruleset)),
    nameOf: (id) => (Object.hasOwn(table.view.combatants, id) ? table.view.combatants[id].name : id),
    sides: () => sidesInOrder(Object.values(table.view.combatants)),
    send,
    refresh,
    draw,
  };
  const monsters = monsterPlayer(table);

  /** Send a change, and tell whether it was taken. */
  async function send(method, params) {
    if (isSending) return false;
    isSending = true;
    const failure = await fight.call(method, params).then(
      ({ refusal }) => refusal,
      (error) => error,
    );
    await refresh();
    isSending = false;
    notify(failure);
    return !failure;
  }

  /** One at a time, so that an old reply is never drawn over a newer one. */
  function refresh() {
    loading = loading.then(load).catch(notify);
    return loading;
  }

  async function load() {
    const view = await fight.view();
    if (view.seq === table.view.seq) return;
    table.view = view;
    notify();
    table.onView();
    draw();
  }

  /** Undo or Redo, with the action that it is for. */
  function travel(method) {
    const { seq, [method]: what } = table.view;
    const face = [drawn("span", { class: "label" }, say(method)), method === "undo" && drawn("small", {}, what ?? "")];
    const go = () => monsters.stop().then(() => send(method, { expected_seq: seq }));
    return press(method, go, { disabled: !what, title: what }, face);
  }

  function draw() {
    const { view } = table;
    const show = (node, ...children) => patch(node, drawn("div", {}, children));
    const isOver = view.over && !view.prompt;
    if (isOver !== over.hasChildNodes()) fill(over, isOver && afterwards(table));
    show(cards, cast(table, monsters.forSide));
    show(advice, !view.over && monsters.advice());
    show(travels, travel("undo"), travel("redo"));
    fill(round, view.round > 0 && say("round", { round: view.round }));
    move.dataset.seq = view.seq;
  }

  function showLive(is) {
    changing.disabled = advice.disabled = !is;
    live.textContent = say(is ? "live" : "offline");
    live.className = is ? "on" : "off";
    notify(is ? undefined : { code: "unreachable" }, { lasting: true });
  }

  fill(
    changing,
    travels,
    button(say("gm_hand"), () => openGmMenu(table)),
    button(say("links"), () => openLinks(table)),
  );
  const records = button(say("records"), () => openRecords(table));
  const lobby = html("a", { class: "button", href: ownLink() }, say("all_fights"));
  entitle(first.title || encounter);
  fill(byId("tools"), changing, records, lobby);
  fill(byId("about"), live, round);
  on(panel, "bolas-actor", draw).client = fight;
  draw();

  const tell = storyIn(story, table.parts, (id) => sideClass(table.sides(), table.view.combatants[id]?.side));
  fight.follow(
    {},
    {
      async onEvents(events) {
        tell(events);
        monsters.hear(events);
        if (events.at(-1).seq > table.view.seq) await refresh();
        monsters.playOn();
      },
      onLive(is) {
        showLive(is);
        if (is) refresh();
      },
      onError(error) {
        showLive(false);
        notify(error, { lasting: true });
      },
    },
  );
}
