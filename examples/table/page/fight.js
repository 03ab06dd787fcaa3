// One fight, live. The page keeps no state of its own: after each event it asks Bolas how things stand.

import { gmControls } from "./forms.js";
import { actionControls, promptControls } from "./moves.js";
import { button, byId, entitle, fill, html, linkTo, notify, partsFor, say } from "./page.js";
import { storyIn } from "./story.js";

const SIDE_COLOURS = 6;

export async function showFight(client, encounter, token) {
  const fight = client.with({ encounter });
  let view = await fight.view();
  const opening = (await fight.view({ at: 0 })).combatants;
  let picked = null;
  let drawn = null;
  let drawing = Promise.resolve();
  const isGm = view.viewer === "gm";
  const parts = partsFor(view.ruleset);
  const move = byId("move");
  const statusOf = (id) => (Object.hasOwn(view.combatants, id) ? view.combatants[id] : undefined);
  const nameOf = (id) => statusOf(id)?.name ?? id;
  const sides = () => [...new Set(Object.values(view.combatants).map(({ side }) => side))];
  const sideClass = (side) => `side-${sides().indexOf(side) % SIDE_COLOURS}`;

  /** Send a change. The controls are off until what came of it is drawn. */
  async function send(method, params) {
    if (move.disabled) return;
    move.disabled = true;
    try {
      notify((await fight.call(method, params)).refusal);
    } catch (error) {
      notify(error);
    }
    await refresh();
    move.disabled = false;
    move.querySelector("input")?.select();
  }

  /** One at a time, so that an old reply is never drawn over a newer one. */
  const refresh = () => (drawing = drawing.then(draw).catch(notify));

  async function draw() {
    const now = await fight.view();
    // Drawing the same thing again would wipe out what is being typed.
    if (drawn?.seq === now.seq && drawn.picked === picked) return;
    const state = { seq: now.seq, picked };
    view = now;
    fill(move, await controls());
    fill(byId("cast"), cards());
    const round = view.round > 0 && `${parts.say("round", { round: view.round })} · `;
    fill(byId("about"), round, isGm ? parts.say("gm_view") : parts.say("side_view", { side: view.viewer }));
    move.dataset.seq = view.seq;
    drawn = state;
  }

  async function controls() {
    const { prompt, seq } = view;
    const told = (text) => html("h2", { class: "idle" }, text);
    if (prompt?.dice || prompt?.options) {
      return promptControls(prompt, (value) => send("answer", { prompt: prompt.seq, value }));
    }
    if (prompt) return told(say("waiting", { name: nameOf(prompt.who) }));
    const onTurn = view.next_actors.filter((id) => isGm || statusOf(id).side === view.viewer);
    const mine = [...new Set([...onTurn, ...view.off_turn_actors])];
    const ending = view.winner ? say("won", { side: view.winner }) : say("draw");
    const news = view.over ? ending : say("waiting", { name: view.actor ? nameOf(view.actor) : view.side });
    const act = (command) => send("do", { command, expected_seq: seq });
    const gm = isGm && gmControls((await fight.actions()).gm_commands, act);
    if (!mine.length) return [told(news), gm];
    const actor = mine.includes(picked) ? picked : mine[0];
    const { actions } = await fight.actions({ actor });
    const pick = (id) => {
      picked = id;
      refresh();
    };
    const tabs = mine.map((id) => button(nameOf(id), () => pick(id), { "aria-pressed": `${id === actor}` }));
    return [
      !onTurn.length && told(news),
      html(
        "div",
        { class: `actor ${sideClass(statusOf(actor).side)}` },
        html("h2", {}, say("to_act", { name: nameOf(actor) })),
        mine.length > 1 && html("div", { class: "choices", role: "group", "aria-label": say("who_acts") }, tabs),
      ),
      actionControls(actions, act),
      gm,
    ];
  }

  function cards() {
    const all = Object.entries(view.combatants);
    const bindings = all.flatMap(([victim, { bindings = [] }]) => bindings.map((each) => ({ ...each, victim })));
    return all.map(([id, status]) => {
      const lines = bindings.filter(({ holder }) => holder === id);
      const card = parts.card(status, { nameOf, lines, fullSections: opening[id]?.sections, entry: view.entries[id] });
      card.classList.add(sideClass(status.side));
      card.dataset.id = id;
      return card;
    });
  }

  async function showLinks() {
    const rows = Object.entries((await fight.tokens()).tokens).map(([side, token]) => {
      const field = html("input", { readonly: "", value: linkTo({ token, encounter }), "data-side": side });
      field.addEventListener("focus", () => field.select());
      return html("label", { class: sideClass(side) }, html("bdi", {}, side), field);
    });
    fill(byId("links"), html("summary", {}, say("links")), rows, html("p", { class: "hint" }, say("link_hint")));
    Object.assign(byId("links"), { hidden: false, open: view.round <= 1 });
  }

  const live = html("span", { id: "live", role: "status" });
  const travel = (method) => button(say(method), () => send(method, { expected_seq: drawn.seq }));
  entitle(view.title || encounter);
  fill(byId("opening"), say("opening"), " ", html("code", {}, view.opening));
  await draw();
  if (isGm) await showLinks();
  const lobby = html("a", { href: linkTo({ token }) }, say("all_fights"));
  fill(byId("tools"), live, isGm && [lobby, travel("undo"), travel("redo")]);
  byId("story").ariaLabel = parts.say("story");
  byId("fight").hidden = false;

  const tell = storyIn(byId("story"), parts, (id) => sideClass(statusOf(id)?.side));
  fight.follow(
    {},
    {
      onEvents(events) {
        tell(events);
        return refresh();
      },
      onLive(isLive) {
        live.textContent = say(isLive ? "live" : "offline");
        live.className = isLive ? "on" : "off";
        if (!isLive) return;
        notify();
        refresh();
      },
      onError: notify,
    },
  );
}
