// One fight, live. The page keeps no state of its own: after each event it asks Bolas how things stand.
import "../client/panel.js";
import { button, byId, fill, html, redraw, sideClass } from "../dom.js";
import { entitle, notify, ownLink, partWords, say, sidesInOrder } from "../session.js";
import { cast } from "./cards.js";
import { openGmMenu } from "./gm.js";
import { openLinks } from "./links.js";
import { afterwards, openRecords } from "./records.js";
import { storyIn } from "./story.js";

/** Lay the screen out, and return the places to draw in. */
function layOut() {
  const panel = html("bolas-panel", { bare: true });
  const controls = html("div");
  const notice = html("p", { class: "notice", role: "alert" });
  const move = html("section", { id: "move", "aria-label": say("move") }, notice, controls, panel);
  const cards = html("div", { id: "cast" });
  const story = html("ol", {});
  const scroller = html(
    "div",
    { id: "story", class: "panel", role: "log", tabindex: 0, "aria-label": say("story") },
    story,
  );
  document.body.classList.add("fighting");
  fill(byId("screen"), html("div", { id: "fight" }, move, cards, scroller));
  return { panel, controls, move, cards, story };
}

export async function showFight(client, encounter) {
  const fight = client.with({ encounter });
  const first = await fight.view();
  const { panel, controls, move, cards, story } = layOut();
  const live = html("span", { id: "live", role: "status" });
  const changing = html("fieldset", { class: "row" });
  let [drawn, isSending] = [null, false];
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
    send,
  };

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
    drawing = drawing.then(draw).catch(notify);
    return drawing;
  }

  async function draw() {
    const view = await fight.view();
    if (drawn?.seq === view.seq) return;
    table.view = view;
    fill(controls, view.over && !view.prompt && afterwards(table));
    redraw(cards, cast(table, panel.acting));
    const about = [view.round > 0 && say("round", { round: view.round }), say("seat", { seat: say("gm") })];
    fill(byId("about"), live, about.filter(Boolean).join(" · "));
    if (drawn) notify();
    move.dataset.seq = view.seq;
    drawn = view;
  }

  function showLive(is) {
    changing.disabled = !is;
    live.textContent = say(is ? "live" : "offline");
    live.className = is ? "on" : "off";
    notify(is ? undefined : { code: "unreachable" }, { lasting: true });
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
  fill(byId("tools"), changing, records, lobby);
  panel.client = fight;
  await draw();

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
        showLive(false);
        notify(error, { lasting: true });
      },
    },
  );
}
