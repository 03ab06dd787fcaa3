// The adapter for PlanarAlly v2026.1.2: all that Bolas knows of that tabletop. `bolas mod planarally` packs it.
import { paint } from "../js/tabletop/paint.js";
import { Session } from "../js/tabletop/session.js";
import { PlanarAlly } from "./map.js";

const WATCH_MS = 250;
const CLICK_PX = 4;
// The selected token's trackers would lie under the window, and a menu's entry has its odds on a second line.
const STYLE = `#selection-menu { right: 386px !important }
  .ContextMenu li > span { max-width: 26rem; white-space: pre-line }
  .ContextMenu ul li:not(.divider) { padding-block: 0.3rem }`;
const page = /** @type {any} */ (globalThis);

/** Run until the game is left, and return a function that stops sooner. */
function start(words) {
  const stopper = new AbortController();
  const map = new PlanarAlly(page, paint, (moves) => session.drop(moves, isShiftDown));
  const ui = page.state.ui.mutableReactive;
  let [session, isShiftDown, pressed] = [null, false, null];

  // PlanarAlly works its menu out again only when something reactive changes, so the entries are kept in its state.
  const entry = () => ui.bolasMenu ?? [];
  ui.shapeContextMenuEntries.push(entry);

  async function offer(id, press) {
    for await (const entries of session.menu(id)) {
      if (pressed !== press) return;
      ui.bolasMenu = entries.map(({ label, act }) => ({ title: label, action: () => act() ?? true }));
    }
  }

  const on = (type, act) =>
    addEventListener(type, (event) => session && act(event), { capture: true, signal: stopper.signal });
  const isOnMap = ({ target }) => target.matches?.("#layers canvas");
  for (const type of ["pointerup", "keydown"]) on(type, (event) => (isShiftDown = event.shiftKey));
  on("pointerdown", (event) => {
    if (!isOnMap(event)) return;
    pressed = event;
    ui.bolasMenu = [];
    const id = event.button === 2 && map.tokenAt(event);
    if (id) offer(id, event);
  });
  // A drag from a token's very middle has no length to measure from, and PlanarAlly would lose the token at NaN.
  on("pointermove", () => (page.toolMap.Select.dragRay.tMax ||= 0));
  on("click", (event) => {
    const isStill = pressed && Math.hypot(event.x - pressed.x, event.y - pressed.y) < CLICK_PX;
    if (isOnMap(event) && isStill) session.tap(map.pointAt(event), map.tokenAt(event, { isSelected: true }));
  });
  on("drop", (event) => {
    const files = [...event.dataTransfer.files].filter(({ name }) => /\.(json|toml|zip|xml|txt|html?)$/i.test(name));
    if (!isOnMap(event) || !files.length || !session.campaign) return;
    event.preventDefault();
    event.stopPropagation();
    session.import(files, [map.tokenAt(event)].filter(Boolean));
  });

  const style = Object.assign(document.createElement("style"), { textContent: STYLE });
  document.head.append(style);
  // PlanarAlly fits its menu to the screen only as it opens, which is before the entries have come.
  const fitter = new ResizeObserver((changes) => {
    for (const { target } of /** @type {any[]} */ (changes)) {
      const over = (near, size, most) => `${Math.max(-near, Math.min(0, most - near - size))}px`;
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = target;
      target.style.translate = `${over(offsetLeft, offsetWidth, innerWidth)} ${over(offsetTop, offsetHeight, innerHeight)}`;
    }
  });

  let role;
  const timer = setInterval(() => {
    if (session && !session.node.isConnected) return stop();
    if (!map.isReady || role === map.isGm) return;
    role = map.isGm;
    session?.stop();
    session = new Session(map, words);
    // Over PlanarAlly's tools, and under its menus and dialogs.
    document.querySelector("#floor-and-chat").before(session.node);
    for (const menu of document.querySelectorAll(".ContextMenu")) fitter.observe(menu);
  }, WATCH_MS);

  function stop() {
    if (stopper.signal.aborted) return;
    stopper.abort();
    clearInterval(timer);
    session?.stop();
    map.stop();
    style.remove();
    fitter.disconnect();
    ui.shapeContextMenuEntries = ui.shapeContextMenuEntries.filter((each) => each !== entry);
  }
  return { map, stop };
}

export const events = {
  // Not `initGame`, which is missed by whoever comes from another game without reloading the page.
  async init() {
    const words = await (await fetch(new URL("../words.json", import.meta.url))).json();
    // An older upload may still be in the game's list.
    page.bolasMod?.stop();
    page.bolasMod = start(words);
  },
};
