// A player's page: who they play, and then their panel, with a place for the board.
import "./client/panel.js";
import { boardFor } from "./board/board.js";
import { button, byId, fill, form, html, on, openDialog, ticked } from "./dom.js";
import { openRecords } from "./fight/records.js";
import { entitle, guarded, link, say } from "./session.js";

const NEXT_FIGHT_MS = 2_000;
const SEAT = "bolas.seat";

/** Those whom a link lets one choose. A servant goes with its owner. */
const playable = ({ plays, combatants }) => plays.filter((id) => !plays.includes(combatants[id].owner));

/** Whether a link is for a whole side of several. One that is for a seat, or only watches, has nothing to ask. */
function isShared(view) {
  const side = Object.values(view.combatants).filter((each) => each.side === view.viewer);
  return playable(view).length > 1 && view.plays.length === side.length;
}

function seatPicker(view, current, sit) {
  const ids = playable(view);
  const nameOf = (id) => view.combatants[id].name;
  const boxes = ids.map((id) => html("input", { type: "checkbox", checked: current.includes(id) }));
  const chosen = () => ids.filter((_, at) => boxes[at].checked);
  const confirm = html("button", { class: "main", disabled: !chosen().length }, say("confirm"));
  const several = form(
    () => sit(chosen()),
    html(
      "div",
      { class: "ticks" },
      ids.map((id, at) => ticked(nameOf(id), boxes[at])),
    ),
    confirm,
  );
  on(several, "change", () => (confirm.disabled = !chosen().length));
  return html(
    "div",
    { class: "stack seats" },
    ids.map((id) => button(say("player.i_play", { name: nameOf(id) }), () => sit([id]))),
    html("details", { open: current.length > 1 }, html("summary", {}, say("player.several")), several),
  );
}

export async function showPlayer(client, encounter) {
  const fight = client.with({ encounter });
  let view = await fight.view();
  // A tab keeps its own seat, whatever is picked in another.
  const remembered = sessionStorage.getItem(SEAT) ?? localStorage.getItem(SEAT);
  let seat = (JSON.parse(remembered) ?? []).filter((id) => view.plays.includes(id));
  const mayChoose = isShared(view);
  const panel = html("bolas-panel");
  const board = html("div", { id: "board" }, boardFor(panel));
  const layout = html("div", { id: "player" }, board, panel);

  function sit(ids) {
    seat = ids;
    if (mayChoose) for (const storage of [sessionStorage, localStorage]) storage.setItem(SEAT, JSON.stringify(ids));
    panel.client = mayChoose ? fight.with({ actors: ids }) : fight;
    if (layout.isConnected) return;
    document.body.classList.add("playing");
    fill(byId("screen"), layout);
    fill(byId("tools"), toggle, mayChoose && button(say("player.seat"), changeSeat), records);
  }

  const changeSeat = guarded(async () => {
    const whole = await fight.view();
    const { body, close } = openDialog(say("player.who"));
    fill(
      body,
      seatPicker(whole, seat, (ids) => {
        close();
        sit(ids);
      }),
    );
  });

  // A phone has room for the board or the cards, not both.
  const showBoard = (is) => {
    toggle.setAttribute("aria-pressed", is);
    layout.classList.toggle("on-board", is);
    panel.toggleAttribute("brief", is);
  };
  const toggle = button(say("player.board"), () => showBoard(!panel.hasAttribute("brief")), {
    id: "show-board",
    "aria-pressed": "false",
  });
  matchMedia("(min-width: 60rem)").addEventListener("change", () => showBoard(false));
  const records = button(say("records"), () => openRecords({ client, fight, encounter, view }));

  on(panel, "bolas-view", ({ detail }) => {
    const isNewPrompt = detail.view.prompt?.seq !== view.prompt?.seq;
    view = detail.view;
    const about = [view.round > 0 && say("round", { round: view.round }), view.watches && say("watching")];
    fill(byId("about"), about.filter(Boolean).join(" · "));
    if (isNewPrompt && view.plays.includes(view.prompt?.who)) document.querySelector("dialog")?.close();
  });

  async function followTheTable() {
    const { encounters } = await client.list().catch(() => ({ encounters: [encounter] }));
    if (encounters.at(-1) !== encounter) location.reload();
  }

  entitle(view.title || encounter);
  if (mayChoose && !seat.length)
    fill(byId("screen"), html("h2", { class: "who" }, say("player.who")), seatPicker(view, seat, sit));
  else sit(seat);
  if (link.has("encounter")) return;
  // The server ends the stream when the link moves on. The timer is for a page that has no stream.
  on(panel, "bolas-live", followTheTable);
  setInterval(followTheTable, NEXT_FIGHT_MS);
}
