// The window that floats over a tabletop: the panel, and for the GM the link, the cast and a few buttons.
import { button, html } from "../panel/dom.js";
import { nameOf } from "./campaign.js";

const style = new CSSStyleSheet();
style.replaceSync(`
:host { position: fixed; top: 60px; right: 12px; display: flex; flex-direction: column; gap: 6px; width: min(350px, 94vw);
  max-height: calc(100vh - 200px); padding: 8px; border-radius: 10px; background: #f5f1e8; color: #26221c; color-scheme: light;
  box-shadow: 0 2px 10px #0006; font: 14px/1.35 system-ui, sans-serif; overflow-wrap: anywhere; pointer-events: auto; }
* { box-sizing: border-box; min-width: 0; }
p, ul { margin: 0; padding: 0; }
.head, .tools, .stack, form { display: grid; gap: 6px; }
[aria-busy="true"] { opacity: 0.5; transition: opacity 0s 0.3s; }
.body { display: flex; flex-direction: column; gap: 6px; min-height: 0; overflow-y: auto; }
.body[hidden] { display: none; }
bolas-panel { flex: none; height: clamp(300px, 100vh - 340px, 520px); color-scheme: light; }
.row, li { display: flex; gap: 5px; align-items: center; }
.row { flex-wrap: wrap; }
.grow { flex: 1; }
.title { cursor: move; touch-action: none; user-select: none; }
.title b { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
button, select, input[name="link"] { min-height: 30px; padding: 2px 9px; border: 1px solid #b9b09c; border-radius: 7px; background: #fffdf8; color: inherit; font: inherit; }
button, summary { cursor: pointer; }
button:disabled { cursor: default; opacity: 0.5; }
.main { background: #26221c; color: #fffdf8; font-weight: 700; }
select, input[name="link"] { width: 100%; }
details > .stack { margin-top: 6px; }
small { color: #686052; }
[role="alert"] { max-height: 9em; padding: 5px 9px; overflow-y: auto; border: 1px solid #b3261e; border-radius: 7px; background: #fffdf8; }
[role="alert"]:empty { display: none; }
`);

/** Return the window's `node`, the places to draw its `head` and `tools` in, and a function to `open` it. */
export function frame(session, language) {
  const node = html("div", { id: "bolas", lang: language, role: "region", "aria-label": "Bolas" });
  const [head, tools] = [html("div", { class: "head" }), html("div", { class: "tools" })];
  const body = html("div", { class: "body" }, tools, session.panel);
  const fold = button("fold", () => (body.hidden = !body.hidden), { "aria-label": session.say("fold") }, "▾");
  const title = html("div", { class: "row title" }, html("b", { class: "grow" }, "Bolas"), fold);
  const root = node.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [style];
  root.append(title, head, body);

  title.onpointerdown = ({ target, pointerId }) => target !== fold && title.setPointerCapture(pointerId);
  title.onpointermove = ({ pointerId, movementX, movementY }) => {
    if (!title.hasPointerCapture(pointerId)) return;
    const within = (value, most) => `${Math.max(0, Math.min(value, most - 60))}px`;
    const [left, top] = [
      within(node.offsetLeft + movementX, innerWidth),
      within(node.offsetTop + movementY, innerHeight),
    ];
    Object.assign(node.style, { left, top, right: "auto" });
  };
  // To the tabletop, Backspace in the dice pad would mean "delete the selected token".
  for (const type of ["keydown", "keyup", "wheel", "paste"])
    node.addEventListener(type, (event) => event.stopPropagation());
  node.ondragover = (event) => event.preventDefault();
  node.ondrop = (event) => {
    event.preventDefault();
    if (session.campaign && event.dataTransfer.files.length) session.import([...event.dataTransfer.files]);
  };

  function open(toGive) {
    body.hidden = false;
    if (!toGive) return;
    session.isCastOpen = true;
    session.tick();
    root.querySelector("select")?.focus();
  }
  return { node, head, tools, open };
}

export function headView({ trouble, notices }) {
  const texts = [...new Set([trouble, ...notices])].filter(Boolean);
  return html(
    "div",
    { role: "alert" },
    texts.map((text) => html("p", {}, text)),
  );
}

export function gmView(session) {
  const { say, campaign, board, isBusy } = session;
  if (!campaign) return linkForm(session);
  const view = board?.view;
  const isOn = Boolean(view && !view.over);
  const fold = (event) => {
    event.preventDefault();
    session.isCastOpen = !event.target.parentNode.open;
    session.tick();
  };
  const isOpen = session.isCastOpen ?? !isOn;
  const cast = html(
    "details",
    { open: isOpen },
    html("summary", { onclick: fold }, say("cast")),
    isOpen && castView(session, isOn),
  );
  return html(
    "div",
    { class: "stack", "aria-busy": `${isBusy}` },
    view && fightButtons(session, view),
    view && withoutTokens(session),
    cast,
  );
}

function linkForm(session) {
  const onsubmit = (event) => {
    event.preventDefault();
    session.connect(session.typed);
  };
  const oninput = ({ target }) => (session.typed = target.value);
  const field = html("input", { name: "link", type: "password", autocomplete: "off", oninput });
  field.value = session.typed;
  return html(
    "form",
    { onsubmit },
    html("label", {}, session.say("link"), field),
    html("small", {}, session.say("link_hint", { origin: location.origin })),
    html("button", { class: "main", disabled: session.isBusy }, session.say("connect")),
  );
}

function fightButtons(session, view) {
  const { say, playing } = session;
  const send = (method, params) => session.work(() => session.send(method, params));
  const travel = (way) => button(way, () => send(way), { disabled: !view[way], title: view[way] }, say(way));
  const end = () => confirm(say("end_sure")) && send("do", { command: { do: "end_fight" } });
  const mayPlay = playing || session.foesDue.length;
  return html(
    "div",
    { class: "row" },
    travel("undo"),
    travel("redo"),
    !view.over && [
      button("play", () => session.play(!playing), { disabled: !mayPlay }, say(playing ? "stop" : "play")),
      button("end", end, {}, say("end")),
    ],
  );
}

/** Those in the fight who are not on this map, as `[id, status]`. */
function loose({ board }) {
  const paired = board?.pairs.map(({ who }) => who);
  const isLoose = ([who, { turn }]) => turn !== "gone" && !paired.includes(who) && !board.view.over;
  return Object.entries(board?.view?.combatants ?? {}).filter(isLoose);
}

/** A mount needs no token while its rider's stands for both. */
function withoutTokens(session) {
  const lines = session.board.view.board?.lines ?? [];
  const isRidden = (who) => lines.some(({ kind, held }) => kind === "ride" && held === who);
  const names = loose(session).flatMap(([who, { name }]) => (isRidden(who) ? [] : name));
  return names.length > 0 && html("small", {}, session.say("no_token", { names: names.join(session.say("comma")) }));
}

function castView(session, isOn) {
  const { say, campaign, board, map, link } = session;
  const isFighting = (id) => isOn && board.whoIs(id);
  const selected = map.tokens().filter(({ id, isSelected }) => isSelected && !isFighting(id));
  const ids = selected.map(({ id }) => id);

  function row(member) {
    const { token, sheet, isIn } = member;
    const label = [
      nameOf(sheet),
      token.hidden && say("hidden"),
      sheet.party && (token.owners.join(say("comma")) || say("no_owner")),
    ];
    const text = html(token.isSelected ? "b" : "span", { class: "grow" }, label.filter(Boolean).join(" · "));
    const onchange = () => session.work(() => campaign.give([token.id], sheet.key, !isIn));
    const join = () => session.work(() => campaign.join(member, board.view));
    const tick = html("label", { class: "row" }, html("input", { type: "checkbox", checked: isIn, onchange }), text);
    return html("li", { "data-key": token.id }, isOn ? [text, button("join", join, {}, say("join"))] : tick);
  }

  function pick({ target }) {
    const files = [...target.files];
    target.value = "";
    session.import(files, ids);
  }

  const begin = () =>
    session.work(async () => {
      const problems = await campaign.begin();
      session.isCastOpen = null;
      return problems.map(({ text }) => text);
    });
  const table = `${link.url}#${new URLSearchParams({ token: link.token, ...(isOn && { encounter: campaign.encounter }) })}`;
  return html(
    "div",
    { class: "stack" },
    sheetChoice(session, selected),
    html("label", {}, html("small", {}, say("files")), html("input", { type: "file", multiple: true, onchange: pick })),
    html("ul", { class: "stack" }, campaign.cast.filter(({ token }) => !isFighting(token.id)).map(row)),
    !isOn && button("begin", begin, { class: "main" }, say("begin")),
    html(
      "small",
      {},
      map.scale ? say("scale", { metres: (isOn && board.stage?.scale) || map.scale }) : say("no_scale"),
    ),
    html(
      "div",
      { class: "row" },
      html("a", { href: table, target: "_blank", rel: "noreferrer", class: "grow" }, say("table")),
      button("disconnect", () => session.disconnect(), {}, say("disconnect")),
    ),
  );
}

function sheetChoice(session, selected) {
  const { say, campaign, board } = session;
  if (!selected.length) return html("p", {}, say("select"));
  const now = campaign.cast.find(({ token }) => token.id === selected[0].id)?.sheet.key;
  const option = (value, label) => html("option", { value, selected: value === now, "data-key": value }, label);
  const group = (label, options) =>
    options.length > 0 && html("optgroup", { label: say(label), "data-key": label }, options);
  const sheets = (isParty) =>
    campaign.sheets.filter(({ party }) => Boolean(party) === isParty).map((each) => option(each.key, nameOf(each)));
  const onchange = ({ target: { value } }) =>
    session.work(() =>
      value.startsWith("=")
        ? campaign.pair(value.slice(1), selected[0], board.view)
        : campaign.give(
            selected.map(({ id }) => id),
            value,
          ),
    );
  return html(
    "label",
    { class: "choice" },
    say("sheet", { count: selected.length }),
    html(
      "select",
      { onchange },
      option("", say("no_sheet")),
      group(
        "fighting",
        loose(session).map(([who, { name }]) => option(`=${who}`, name)),
      ),
      group("party", sheets(true)),
      group("bestiary", sheets(false)),
    ),
  );
}
