// The board that is played on. The viewer's `bolasBoard` draws it, and the server says what is allowed.
// A *spot* is a point in metres, or an area's id.
import { button, fill, html, labelled, on } from "../dom.js";
import { errorText, partWords, say, sidesInOrder } from "../session.js";
import { gestures } from "./gestures.js";
import { guideShapes } from "./guides.js";
import { picturesOf } from "./pictures.js";

const { svg } = bolasDom();

const SCALES = { least: 0.02, most: 200 };
/** How near, in pixels, counts as on something. */
const NEAR = 16;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };
const TOOLS = ["move", "place", "walls", "erase", "background"];

const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const tenths = (number) => Math.round(number * 10) / 10 + 0;
const apart = ([x, y], [u, v]) => Math.hypot(u - x, v - y);
const shifted = (point, by, times = 1) => point.map((each, axis) => tenths(each + by[axis] * times));

function fromWall(point, [start, end]) {
  const [along, off] = [end, point].map((each) => [each[0] - start[0], each[1] - start[1]]);
  const share = (along[0] * off[0] + along[1] * off[1]) / apart(start, end) ** 2;
  return apart(point, shifted(start, along, Math.max(0, Math.min(1, share))));
}

/** Return a function that gives the last answer that has come, and asks one question at a time, skipping to the latest. */
function asking(ask, onAnswer) {
  let [wanted, last, isAsking] = [null, null, false];
  async function askOn() {
    for (isAsking = true; wanted && !same(wanted, last?.question); onAnswer()) {
      const question = wanted;
      last = { question, ...(await ask(question).catch((refusal) => ({ refusal }))) };
    }
    isAsking = false;
  }
  return (question) => {
    wanted = question;
    if (!question) last = null;
    else if (!isAsking) askOn();
    return last;
  };
}

class Board {
  node = html("section", { class: "table-board", "aria-label": say("board.title"), hidden: true });
  #panel;
  #view;
  #drawing;
  #gestures;
  #pictures;
  #dressing = { background: null, portraits: new Map() };
  #framed = null;
  #controls;
  #guides = svg("g", { class: "guides", "aria-hidden": true });
  #sending = Promise.resolve();

  #tool = "move";
  #selected = null;
  #notice = "";
  /** The panel's open item, and whose it is. */
  #aim = { actor: null, item: null };
  /** A move that is not yet sent: `who`, the spot it is `to`, and whether it `isPlacing`. In a hand it is `at` a pixel. */
  #plan = null;
  /** Where the pointer or the keyboard's cursor is, where a circle is dragged to, and where the next wall begins. */
  #hovered = null;
  #cursor = null;
  #centre = null;
  #corner = null;

  #way = asking(
    ({ actor, to }) => this.#fight.way({ actor, to }),
    () => this.#draw(),
  );
  #preview = asking(
    ({ command }) => this.#fight.preview({ command }),
    () => this.#draw(),
  );

  constructor(panel) {
    this.#panel = panel;
    on(panel, "bolas-view", ({ detail }) => this.#show(detail.view));
    on(panel, "bolas-aim", ({ detail }) => {
      // The same item comes again whenever someone else's action changes its facts.
      const isNew = detail.item && detail.item.label !== this.#aim.item?.label && !this.#gestures?.isBusy();
      if (isNew) [this.#plan, this.#tool, this.#notice] = [null, "move", ""];
      this.#aim = detail;
      this.#draw();
    });
  }

  get #fight() {
    return this.#panel.client.with({ text: true });
  }

  get #board() {
    return this.#view.board;
  }

  get #inMetres() {
    return this.#board.form === "metres";
  }

  get #isGm() {
    return this.#view.viewer === "gm" && !this.#view.watches;
  }

  #token = (id) => (id !== null && Object.hasOwn(this.#board.tokens, id) ? this.#board.tokens[id] : null);
  #tokenNode = (id) => this.node.querySelector(`[data-token="${CSS.escape(id)}"]`);
  #spotOf = (id) => this.#token(id).position ?? this.#token(id).area;
  #spotAt = (event) => this.#drawing.pointAt(event) ?? this.#drawing.areaAt(event);
  #metres = (pixels) => pixels / this.#drawing.layout().scale;

  /** Where the rules measure someone from. */
  #pointOf(id) {
    return this.#board.skirmishes.find(({ members }) => members.includes(id))?.centre ?? this.#token(id)?.position;
  }

  // Following the fight

  #show(view) {
    const before = this.#view;
    this.node.hidden = !view.board;
    if (!view.board) return;
    this.#view = view;
    if (!before) this.#build();
    if (!same(Object.keys(view.board.tokens), Object.keys(before?.board.tokens ?? {}))) this.#pictures.refresh();
    if (this.#plan && !this.#token(this.#plan.who)) this.#cancel();
    if (!this.#token(this.#selected)) this.#selected = null;
    this.#draw();
  }

  /** The frame holds still under a hand, and in metres for as long as everyone is in it. */
  #reframe() {
    const [board, framed, layout] = [this.#board, this.#framed, this.#drawing.layout()];
    const isBusy = this.#gestures.isBusy() || this.#plan || this.#corner;
    if (board === framed || (isBusy && same(board.areas, framed.areas))) return;
    const isSeen = ({ position }) => this.#isInSight(position);
    if (this.#inMetres && layout && Object.values(board.tokens).every(isSeen)) return;
    this.#framed = board;
    this.#drawing.fit([board]);
  }

  #isInSight(point) {
    const { toPixels, width, height } = this.#drawing.layout();
    const [x, y] = toPixels(point);
    return NEAR <= Math.min(x, y, width - x, height - y);
  }

  // Looking

  #look(camera) {
    if (!camera) this.#drawing.fit([this.#board]);
    this.#drawing.look(camera);
  }

  #pan(across, down) {
    const { centre, scale } = this.#drawing.layout();
    if (scale) this.#look({ scale, centre: [centre[0] - across / scale, centre[1] - down / scale] });
    else this.#drawing.node.querySelector(".map").scrollBy(0, -down);
  }

  /** Zoom about the pointer, or the middle. Tells whether this board can. */
  #zoom(times, event = null) {
    if (!this.#inMetres) return false;
    const { centre, scale: old, width, height } = this.#drawing.layout();
    const scale = Math.max(SCALES.least, Math.min(SCALES.most, old * times));
    const [x, y] = event ? this.#drawing.pixelsAt(event) : [width / 2, height / 2];
    const off = [x - width / 2, y - height / 2];
    this.#look({ scale, centre: centre.map((each, axis) => each + off[axis] / old - off[axis] / scale) });
    return true;
  }

  // Changing the fight

  /** Changes go one after another, so that walls drawn in haste are all kept. */
  #change(act) {
    this.#sending = this.#sending.then(() => this.#attempt(act));
  }

  async #attempt(act) {
    this.#notice = "";
    try {
      const refusal = (await act())?.refusal;
      if (refusal) throw refusal;
    } catch (error) {
      this.#notice = errorText(error);
    }
    this.#draw();
  }

  #send = (command) => this.#fight.do({ command });

  /** `set_walls` replaces them all, so an edit is made on the walls as they are just then. */
  #editWalls(edit) {
    const tryOnce = async () => {
      const { seq, board } = await this.#fight.view();
      return this.#fight.do({ command: { do: "set_walls", walls: edit(board.walls) }, expected_seq: seq });
    };
    const again = (error) => (error.code === "stale_seq" ? tryOnce() : Promise.reject(error));
    this.#change(() => tryOnce().catch(again).catch(again));
  }

  /** Return a plan for someone to go somewhere, or null if they are not this viewer's. */
  #planFor(who, isForced = false) {
    const { plays, next_actors: onTurn } = this.#view;
    const isPlacing = this.#isGm && (isForced || this.#tool === "place" || !onTurn.includes(who));
    return this.#token(who) && (isPlacing || plays.includes(who)) ? { who, isPlacing, to: this.#spotOf(who) } : null;
  }

  /** The areas are named from the mover's side. */
  #areaFor(who, id) {
    const { side } = this.#token(who);
    const area = this.#board.areas.find((each) => each.id === id);
    if (area.kind === "front" || area.side === side) return area.kind;
    return area === this.#board.areas.find((each) => each.kind === "rear" && each.side !== side) ? "enemy_rear" : null;
  }

  #carryOut() {
    const plan = this.#plan;
    const { who, to } = plan;
    if (plan.isSent) return;
    if (!to || same(to, this.#spotOf(who))) return this.#cancel();
    plan.isSent = true;
    this.#change(async () => {
      try {
        const outcome = await this.#send(await this.#commandFor(plan));
        // Its likeness waits there for the token.
        plan.until = outcome.seq;
        return outcome;
      } finally {
        plan.until ??= 0;
      }
    });
    this.#draw();
  }

  async #commandFor({ who, to, isPlacing }) {
    if (!this.#inMetres) {
      const area = this.#areaFor(who, to);
      if (!area) throw new Error(say("board.no_way_there", this.#token(who)));
      return isPlacing
        ? { do: "set_area", target: who, area, reason: say("usual_reason") }
        : { do: "move", actor: who, area };
    }
    if (isPlacing) return { do: "place", target: who, to };
    const { command, refusal } = await this.#fight.way({ actor: who, to });
    // A turn that begins with dice cannot be judged until they are rolled.
    if (refusal && refusal.data.code !== "turn_not_begun") throw refusal;
    return command;
  }

  #cancel() {
    this.#gestures.cancel();
    this.#plan = this.#corner = this.#centre = null;
    this.#notice = "";
    this.#draw();
  }

  /** A corner goes to a wall's end that is near, so that no gap is left, and else to a round number. Keys are exact. */
  #snapped(point) {
    if (point === this.#cursor) return point;
    const [nearest] = this.#board.walls.flat().sort((one, other) => apart(one, point) - apart(other, point));
    if (nearest && apart(nearest, point) < this.#metres(NEAR)) return nearest;
    const step = [0.1, 0.5].find((each) => each > this.#metres(NEAR / 2)) ?? 1;
    return point.map((each) => tenths(Math.round(each / step) * step));
  }

  /** Begin a wall, or end the one that is begun and go on from there. The same corner twice ends the run. */
  #addCorner(point) {
    const [start, end] = [this.#corner, this.#snapped(point)];
    this.#corner = same(start, end) ? null : end;
    if (start && this.#corner) this.#editWalls((walls) => [...walls, [start, end]]);
  }

  #erase(point) {
    const [nearest] = this.#board.walls.toSorted((one, other) => fromWall(point, one) - fromWall(point, other));
    if (!nearest || fromWall(point, nearest) > Math.max(0.5, this.#metres(NEAR))) return;
    this.#editWalls((walls) => walls.filter((each) => !same(each, nearest)));
  }

  #dress(dressing) {
    this.#dressing = dressing;
    this.#drawing.dress(dressing);
    this.#draw();
  }

  /** Show the background somewhere else at once, and if that `isFinal` keep it so. */
  #layBackground(changes, isFinal = true) {
    const { background: old } = this.#dressing;
    if (!old) return;
    const background = { ...old, ...changes };
    background.height = (old.height * background.width) / old.width;
    this.#dress({ ...this.#dressing, background });
    if (isFinal) this.#attempt(() => this.#pictures.layBackground(background));
  }

  /** A new picture takes the old one's place, or else fills what is in sight. */
  #lyingFor(shape) {
    const { centre, width: across, height: down } = this.#drawing.layout();
    const fitting = Math.max(1, Math.round(this.#metres(Math.max(across, down / shape))));
    const { corner, width } = this.#dressing.background ?? {};
    return { corner: corner ?? shifted(centre, [1, shape], -fitting / 2), width: width ?? fitting };
  }

  // The pointer and the keys

  /** The open item's argument that a tap on the ground would fill, or that of an action under it. */
  get #wantedPoint() {
    const { item } = this.#aim;
    const open = item?.arguments ?? (item?.radius && item.items?.[0].arguments);
    return this.#tool === "move" && open?.find(({ kind }) => kind === "point");
  }

  #tap(spot, who) {
    const { item } = this.#aim;
    this.#notice = "";
    if (this.#tool === "walls") this.#addCorner(spot);
    else if (this.#tool === "erase") this.#erase(spot);
    else if (this.#tool === "background") return;
    else if (this.#wantedPoint && (who === null || item.radius)) this.#panel.point(who ? this.#pointOf(who) : spot);
    else if (who !== null) {
      [this.#selected, this.#plan] = [who, null];
      if (this.#tool === "move") this.#panel.target(who);
    } else if (this.#plan && !this.#plan.isSent && same(this.#plan.to, spot)) this.#carryOut();
    else {
      const mover = this.#plan?.who ?? (this.#tool === "place" ? this.#selected : this.#panel.acting);
      const plan = this.#plan ?? this.#planFor(mover);
      const mayGo = plan && (this.#plan || this.#tool === "place" || this.#view.next_actors.includes(mover));
      this.#plan =
        mayGo && spot && !same(spot, this.#spotOf(mover))
          ? { ...this.#planFor(mover, plan.isPlacing), to: spot }
          : null;
    }
    this.#draw();
  }

  /** Return the drag that a press begins, or null to pan. */
  #grab(press) {
    const [who, start] = [this.#drawing.tokenAt(press), this.#spotAt(press)];
    const along = (point, event) => shifted(shifted(point, start, -1), this.#spotAt(event));
    const ending = (act) => () => {
      act();
      this.#corner = this.#centre = null;
      this.#draw();
    };
    const drag = (move, drop, cancel = () => {}) => ({
      move: (event) => this.#after(() => move(event)),
      drop: ending(drop),
      cancel: ending(cancel),
    });
    const { background } = this.#dressing;
    const circle = this.#wantedPoint && this.#circle({ isPlaced: true });
    [this.#notice, this.#cursor, this.#hovered] = ["", null, null];
    if (this.#tool === "walls") {
      this.#corner = this.#snapped(start);
      return drag(
        (event) => (this.#hovered = this.#spotAt(event)),
        () => this.#addCorner(this.#hovered),
      );
    }
    if (this.#tool === "background" && background) {
      let { corner } = background;
      const move = (event) => {
        corner = along(background.corner, event);
        this.#layBackground({ corner }, false);
      };
      const putBack = () => this.#layBackground({ corner: background.corner }, false);
      return drag(move, () => this.#layBackground({ corner }), putBack);
    }
    if (circle && apart(circle.centre, start) <= Math.max(circle.radius, this.#metres(NEAR))) {
      return drag(
        (event) => (this.#centre = along(circle.centre, event)),
        () => this.#wantedPoint && this.#panel.point(this.#centre),
      );
    }
    const plan = who !== null && ["move", "place"].includes(this.#tool) && this.#planFor(who, press.shiftKey);
    if (!plan) return null;
    [this.#plan, this.#selected] = [plan, who];
    const home = this.#drawing.pixelsAt(press);
    const move = (event) => Object.assign(plan, { to: this.#spotAt(event), at: this.#drawing.pixelsAt(event) });
    const lift = () => (this.#plan = null);
    return drag(move, () => (apart(plan.at, home) < NEAR / 2 ? lift() : this.#carryOut()), lift);
  }

  #after(act) {
    act();
    this.#draw();
  }

  /** Return the next spot in a direction. The areas lie in one row or one column, so any arrow goes along them. */
  #step(spot, [across, down], metres) {
    if (this.#inMetres) {
      const point = shifted(spot, [across, down], metres);
      if (!this.#isInSight(point)) this.#look({ centre: point, scale: this.#drawing.layout().scale });
      return point;
    }
    const place = (id) => this.#drawing.layout().boxOf(this.#board, id).slice(0, 2);
    const ids = this.#board.areas.map(({ id }) => id).sort((a, b) => apart(place(a), [0, 0]) - apart(place(b), [0, 0]));
    return ids[ids.indexOf(spot) + across + down] ?? spot;
  }

  #arrow(way, who, metres) {
    const { background } = this.#dressing;
    this.#notice = "";
    if (this.#tool === "background") {
      if (background) this.#layBackground({ corner: shifted(background.corner, way, metres) });
    } else if (who !== null && ["move", "place"].includes(this.#tool) && !this.#wantedPoint) {
      const plan = this.#plan?.who === who && !this.#plan.isSent ? this.#plan : this.#planFor(who);
      this.#plan = plan && { ...plan, to: this.#step(plan.to, way, metres) };
      if (!plan) this.#notice = say("board.not_yours", this.#token(who));
    } else if (this.#inMetres) {
      const start = this.#token(who ?? this.#panel.acting)?.position ?? this.#drawing.layout().centre.map(Math.round);
      this.#cursor = this.#step((who === null && this.#cursor) || start, way, metres);
      this.#guides.parentElement.focus();
    }
  }

  #key(event) {
    const { key, shiftKey } = event;
    const who = this.#drawing.tokenAt(event);
    const isEnter = key === "Enter" || key === " ";
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in ARROWS) this.#arrow(ARROWS[key], who, shiftKey ? 0.1 : 1);
    else if (key in ZOOMS) this.#zoom(ZOOMS[key]);
    else if (key === "0") this.#look(null);
    else if (isEnter && this.#plan && this.#plan.who === who) this.#carryOut();
    else if (isEnter && (who !== null || this.#cursor)) this.#tap(who === null ? this.#cursor : this.#spotOf(who), who);
    else return;
    event.preventDefault();
    event.stopPropagation();
    this.#draw();
  }

  // Drawing

  #build() {
    // A real pointer's taps come as gestures. This click is one that a screen reader makes.
    const onPick = (who, { detail }) => detail === 0 && this.#tap(this.#spotOf(who), who);
    const parts = bolasParts(partWords(this.#view.ruleset));
    const drawing = bolasBoard(parts, onPick, { fills: true, onPaint: () => this.#drawGuides() });
    const map = drawing.node.querySelector(".map");
    const picture = map.firstElementChild;
    this.#drawing = drawing;
    picture.append(this.#guides);
    picture.setAttribute("tabindex", "0");
    picture.setAttribute("aria-describedby", "board-keys");
    map.addEventListener("keydown", (event) => this.#key(event), { capture: true });
    on(picture, "blur", () => this.#after(() => (this.#cursor = null)));
    on(map, "focusin", (event) => {
      const point = event.target.matches(":focus-visible") && this.#token(drawing.tokenAt(event))?.position;
      if (point && !this.#plan && !this.#isInSight(point)) this.#look({ centre: point, scale: drawing.layout().scale });
    });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#cancel());
    this.#gestures = gestures(map, {
      tap: (press) => {
        this.#cursor = this.#hovered = null;
        this.#tap(this.#spotAt(press), drawing.tokenAt(press));
      },
      hover: (event) => {
        this.#hovered = event && drawing.pointAt(event);
        if (this.#corner || this.#wantedPoint) this.#draw();
      },
      grab: (press) => this.#grab(press),
      pan: (across, down) => this.#pan(across, down),
      zoom: (times, event) => this.#zoom(times, event),
    });
    this.#pictures = picturesOf(
      this.#fight,
      () => this.node.offsetParent !== null,
      (dressing) => this.#dress(dressing),
    );
    const { tools, bar } = this.#buildControls();
    fill(
      this.node,
      this.#isGm && tools,
      drawing.node,
      bar,
      html("p", { id: "board-keys", hidden: true }, say("board.keys")),
    );
  }

  /** The controls are made once, and shown as they apply, so that none is taken from under a finger or the focus. */
  #buildControls() {
    const named = (code, act, attributes = {}) => button(say(`board.${code}`), act, attributes);
    const picturing = (code, act) => named(code, () => this.#attempt(() => act(this.#pictures)));
    const icon = (code, sign, act) => {
      const label = say(`board.${code}`);
      return on(
        html("button", { type: "button", class: "icon", "aria-label": label, title: label }, sign),
        "click",
        act,
      );
    };
    const pick = (tool) => () => {
      this.#tool = tool;
      this.#cancel();
    };
    const rule = (verb) => () => this.#attempt(() => this.#send({ do: verb, target: this.#selected }));
    const width = html("input", { type: "number", min: 0.1, max: 10_000, step: 0.1, required: true });
    on(width, "change", () => width.reportValidity() && this.#layBackground({ width: width.valueAsNumber }));
    const tools = Object.fromEntries(TOOLS.map((tool) => [tool, named(tool, pick(tool), { class: "quiet" })]));
    const actions = {
      go: named("move_here", () => this.#carryOut(), { class: "main" }),
      put: named("place_here", () => this.#carryOut(), { class: "main" }),
      cancel: icon("cancel", "×", () => this.#cancel()),
      done: named("walls_done", () => this.#cancel()),
      hide: named("hide", rule("hide")),
      reveal: named("reveal", rule("reveal")),
      portrait: picturing("portrait", (pictures) => pictures.choosePortrait(this.#selected)),
      noPortrait: picturing("remove_portrait", (pictures) => pictures.removePortrait(this.#selected)),
      width: labelled(say("board.width"), width),
      background: picturing("add_background", (pictures) =>
        pictures.chooseBackground((shape) => this.#lyingFor(shape)),
      ),
      noBackground: picturing("remove_background", (pictures) => pictures.removeBackground()),
    };
    const zooms = html(
      "div",
      { class: "zooms" },
      icon("zoom_out", "−", () => this.#zoom(ZOOMS["-"])),
      icon("zoom_in", "+", () => this.#zoom(ZOOMS["+"])),
      icon(
        "fit",
        svg("svg", { viewBox: "0 0 20 20" }, svg("path", { d: "M2 7V2h5M13 2h5v5M18 13v5h-5M7 18H2v-5" })),
        () => this.#look(null),
      ),
    );
    const status = html("p", { role: "status" });
    this.#controls = { tools, actions, width, zooms, status };
    const row = html("div", { class: "tools", role: "group", "aria-label": say("board.tools") }, Object.values(tools));
    const inner = html("div", {}, status, Object.values(actions), !this.#isGm && zooms);
    if (this.#isGm) row.append(zooms);
    return { tools: row, bar: html("div", { class: "bar" }, inner) };
  }

  /** The circle of the open item: where it is dragged to, placed or aimed, or else under the pointer. */
  #circle({ isPlaced = false } = {}) {
    const { actor, item } = this.#aim;
    if (!item?.radius || !this.#inMetres) return null;
    const aimed = item.range === 0 ? actor : (item.command?.target ?? item.command?.targets?.[0]);
    const placed = this.#centre ?? item.command?.centre ?? (aimed && this.#pointOf(aimed.target ?? aimed));
    const centre = placed ?? (!isPlaced && this.#wantedPoint && (this.#cursor ?? this.#hovered));
    return centre ? { kind: "circle", centre, radius: item.radius } : null;
  }

  /** What the server says of the move or the action in hand. An answer about the spot before stands in meanwhile. */
  #forecast() {
    const [plan, { actor, item }, { seq }] = [this.#plan, this.#aim, this.#view];
    const isMoving = item?.command?.do === "move" && this.#wantedPoint && this.#token(actor);
    const walker = plan ? !plan.isPlacing && plan.who : isMoving && actor;
    const way = this.#way(
      this.#inMetres && walker ? { actor: walker, to: plan?.to ?? this.#spotOf(walker), seq } : null,
    );
    let command = !plan && item?.command;
    if (plan && !plan.isPlacing && !this.#inMetres && plan.to && plan.to !== this.#spotOf(plan.who)) {
      command = { do: "move", actor: plan.who, area: this.#areaFor(plan.who, plan.to) };
    } else if (command && this.#centre)
      command = { ...command, target: undefined, targets: undefined, centre: this.#centre };
    const isAsked = command && (plan ? command.area : item.radius || item.catches || command.to);
    const preview = this.#preview(isAsked ? { command, seq } : null);
    return { way: way?.question.actor === walker ? way : null, preview };
  }

  #draw() {
    if (!this.#drawing) return;
    if (this.#plan?.until <= this.#view.seq) this.#plan = null;
    this.#reframe();
    const marks = [this.#circle()].filter(Boolean);
    const sides = sidesInOrder(Object.values(this.#view.combatants));
    this.#drawing.draw(this.#board, { marks, selected: this.#selected, sides });
    this.#drawGuides();
  }

  #drawGuides() {
    const layout = this.#drawing.layout();
    const [plan, { actor, item }] = [this.#plan, this.#aim];
    const { way, preview } = this.#forecast();
    const refusal = (plan?.isSent ? [] : [plan && way?.refusal, preview?.refusal]).find(
      (each) => each && !["no_change", "turn_not_begun"].includes(each.data?.code ?? each.code),
    );
    const isFriend = (who) => this.#token(who)?.side === this.#token(actor)?.side;
    const ids = [...new Set(preview?.caught?.map(({ target }) => target))].filter(this.#token);
    const caught = ids.map((who) => ({ who, isFriend: isFriend(who) }));
    const paces = (way?.paces ?? []).map((each) => ({ ...each, label: say("board.pace", each) }));
    const rings = paces.map((each) => ({ ...each, centre: way.points[0], kind: each.pace }));
    if (this.#inMetres && !plan && item?.range && this.#token(actor))
      rings.push({ centre: this.#pointOf(actor), metres: item.range, kind: "range" });
    const [from, to] = plan
      ? [this.#spotOf(plan.who), plan.to]
      : [this.#token(actor)?.position, way && item.command.to];
    const isRouted = plan && way?.points;
    const path = this.#inMetres &&
      to && {
        points: [from, ...(isRouted ? way.points.slice(1, -1) : []), to],
        metres: isRouted ? way.metres : tenths(apart(from, to)),
        isRefused: Boolean(refusal),
      };
    const end = this.#corner && this.#snapped(this.#cursor ?? this.#hovered ?? this.#corner);
    const wall = end && { points: [this.#corner, end], metres: tenths(apart(this.#corner, end)) };
    const hint = this.#hint({ path, paces, wall, caught, preview });
    this.#drawControls(this.#notice || (refusal && errorText(refusal)), hint);
    if (!layout) return;
    const at = plan && (plan.at ?? layout.toPixels?.(plan.to));
    const guides = { rings, path, caught, wall, cursor: this.#cursor, areaId: !this.#inMetres && plan?.to };
    const ghost = at && { who: plan.who, at };
    fill(this.#guides, guideShapes(this.#drawing, this.#board, this.#tokenNode, { ...guides, ghost }));
  }

  #hint({ path, paces, wall, caught, preview }) {
    const [plan, { areaName, pointText }] = [this.#plan, this.#drawing];
    const name = this.#token(plan?.who ?? this.#aim.actor)?.name;
    const left = paces.map(({ label }) => label).join(" · ");
    const area = this.#board.areas.find(({ id }) => id === plan?.to);
    if (area) return say("board.moving_to", { name, area: areaName(area) });
    if (path && plan?.isPlacing) return say("board.placing", { name, point: pointText(plan.to) });
    if (path) return `${say("board.moving", { name, metres: path.metres ?? 0 })} ${left}`;
    if (wall?.metres) return say("board.wall", wall);
    if (preview?.caught && !plan && (this.#aim.item?.radius || caught.length > 1)) {
      const names = caught.map(({ who, isFriend }) =>
        isFriend ? say("board.friend", this.#token(who)) : this.#token(who).name,
      );
      const code = preview.is_drawn ? "catches_drawn" : names.length ? "catches" : "catches_nobody";
      return say(`board.${code}`, { names: names.join(say("comma")) });
    }
    if (this.#cursor) return say("board.cursor", { point: pointText(this.#cursor) });
    if (this.#wantedPoint) return `${say("board.point_hint")} ${left}`;
    if (this.#isGm && this.#selected && ["move", "place"].includes(this.#tool)) return this.#token(this.#selected).name;
    return this.#view.watches ? "" : say(`board.${this.#tool}_hint`);
  }

  #drawControls(complaint, hint) {
    const { tools, actions, width, zooms, status } = this.#controls;
    const [plan, { background, portraits }] = [this.#plan, this.#dressing];
    const isWaiting = plan && !plan.at && !plan.isSent;
    const token =
      this.#isGm && !plan && !this.#aim.item && ["move", "place"].includes(this.#tool) && this.#token(this.#selected);
    const isLaying = this.#tool === "background";
    const shown = {
      go: isWaiting && !plan.isPlacing,
      put: isWaiting && plan.isPlacing,
      cancel: isWaiting,
      done: this.#corner && !this.#gestures.isBusy(),
      hide: token && !token.hidden,
      reveal: token?.hidden,
      portrait: token,
      noPortrait: token && portraits.has(this.#selected),
      width: isLaying && background,
      background: isLaying,
      noBackground: isLaying && background,
    };
    const focused = document.activeElement;
    for (const [name, node] of Object.entries(actions)) node.hidden = !shown[name];
    if (Object.values(actions).some((each) => each === focused && each.hidden)) this.#guides.parentElement.focus();
    for (const [at, tool] of TOOLS.entries()) {
      tools[tool].setAttribute("aria-pressed", tool === this.#tool);
      tools[tool].hidden = at > 1 && !this.#inMetres;
    }
    if (background && focused !== width) width.value = background.width;
    zooms.hidden = !this.#inMetres || Boolean(plan && !this.#isGm);
    status.className = complaint ? "refused" : "";
    if (status.textContent !== (complaint || hint)) status.textContent = complaint || hint;
    Object.assign(this.node.dataset, { tool: this.#tool, seq: this.#view.seq });
  }
}

/** Return the board that goes with a `<bolas-panel>`. It follows that panel, and hides in a fight that is nowhere. */
export const boardFor = (panel) => new Board(panel).node;
