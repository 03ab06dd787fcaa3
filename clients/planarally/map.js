// PlanarAlly's map, as a `Session` asks for it. Points are in squares, from the middle of the first one.
//
// Its mods get no way to hear of a move or to send one, so this listens on the page's own socket. That also lets it
// hold back what PlanarAlly would tell every player: a move not yet judged, and where a secret token is.

const SQUARE_PX = 50;
const FRAME = "42/planarally,";
const MOVES = "Shapes.Position.Update";
const DM_ROLE = 1;
const SHARED = { server: true, ui: true };
const LAYER_CHANGE_MS = 1_000;
const MOST_PASSAGES = 100;
/** Five feet are 1.5 m, as games have it. */
const UNITS = new Map([
  [/^(m|met(er|re)s?|メートル)$/, 1],
  [/^(ft|f(ee|oo)t|'|フィート)$/, 0.3],
  [/^(yds?|yards?|ヤード)$/, 0.9],
  [/^cm$/, 0.01],
]);

const inSquares = ([x, y]) => [x / SQUARE_PX - 0.5, y / SQUARE_PX - 0.5];
const inPixels = ([x, y]) => ({ x: (x + 0.5) * SQUARE_PX, y: (y + 0.5) * SQUARE_PX });
const centreOf = ({ center }) => inSquares([center.x, center.y]);
/** The chat reads Markdown, and a name must stay text. */
const asText = (line) => line.replace(/[!-/:-@[-`{-~]/g, "\\$&");

export class PlanarAlly {
  #page;
  #paint;
  #socket = null;
  #send;
  #scene = { tokens: [], lines: [] };
  #painted = new Map();
  #outlines = new WeakMap();
  #told = 0;
  #hasAsked = false;

  /** `page` is the window, on which PlanarAlly keeps its `systems` and `state`. */
  constructor(page, paint, onDrop) {
    this.#page = page;
    this.#paint = paint;
    const send = (this.#send = page.WebSocket.prototype.send);
    const sift = (socket, data) => {
      if (!data.startsWith?.(FRAME)) return data;
      this.#socket = socket;
      return data.startsWith(`${FRAME}["${MOVES}"`) ? this.#withoutOurs(data, onDrop) : data;
    };
    page.WebSocket.prototype.send = function (data) {
      const rest = sift(this, data);
      if (rest) send.call(this, rest);
    };
    // PlanarAlly clears every system when it loads a map, as it does after losing its server.
    page.systems.bolas = {
      clear: (reason) => {
        this.#hasAsked = false;
        if (reason === "full-loading") this.#told = 0;
      },
    };
  }

  stop() {
    this.show({ tokens: [], lines: [] });
    this.#page.WebSocket.prototype.send = this.#send;
    delete this.#page.systems.bolas;
  }

  #withoutOurs(data, onDrop) {
    const [, { shapes, temporary }] = JSON.parse(data.slice(FRAME.length));
    const drawn = ({ uuid }) => this.#scene.isRefereed && this.#scene.tokens.find(({ id }) => id === uuid);
    const mayPass = (each) => temporary && !drawn(each).isSecret;
    const dropped = temporary ? [] : shapes.filter(drawn);
    if (dropped.length) onDrop(dropped.map(({ uuid }) => ({ id: uuid, at: centreOf(this.#shape(uuid)) })));
    const rest = shapes.filter((each) => !drawn(each) || mayPass(each));
    return rest.length > 0 && FRAME + JSON.stringify([MOVES, { shapes: rest, temporary }]);
  }

  #emit(...message) {
    this.#send.call(this.#socket, FRAME + JSON.stringify(message));
  }

  #shape(id) {
    return this.#page.idMap.get(this.#page.getLocalId(id, false));
  }

  #propertiesOf(shape) {
    return this.#page.state.properties.readonly.data.get(shape.id);
  }

  #placeOf(floor) {
    return `${this.#page.state.locationSettings.raw.activeLocation}/${floor?.name}`;
  }

  #layers(...names) {
    const { systems, state } = this.#page;
    const all = state.floors.raw.floors.flatMap((floor) =>
      systems.floors.getLayers(floor).map((layer) => ({ floor, layer })),
    );
    return all
      .filter(({ layer }) => names.includes(layer.name))
      .map(({ floor, layer }) => ({ layer, place: this.#placeOf(floor) }));
  }

  #shapes(...names) {
    return this.#layers(...names).flatMap(({ layer, place }) =>
      layer
        .getShapes({ includeComposites: false, onlyInView: false })
        .filter((shape) => !shape.options.skipDraw)
        .map((shape) => ({ shape, place, id: this.#page.getGlobalId(shape.id) })),
    );
  }

  // Who and where

  get isReady() {
    const { isConnected, boardInitialized } = this.#page.state.game.raw;
    if (isConnected && boardInitialized && !this.#hasAsked) {
      // A note is pushed only as it changes. Asking for it also shows which socket is the game's.
      for (const gm of this.#named(true))
        this.#page.systems.notes.downloadNote(this.#noteOf(gm, this.user)).catch(() => {});
      this.#hasAsked = true;
    }
    return isConnected && boardInitialized && this.#socket?.readyState === 1;
  }

  get isGm() {
    return this.#page.state.game.isDmOrFake.value;
  }

  get user() {
    return this.#page.systems.players.getCurrentPlayer()?.name;
  }

  get name() {
    return this.#page.state.game.fullRoomName.value;
  }

  get place() {
    return this.#placeOf(this.#page.state.floors.currentFloor.value);
  }

  get scale() {
    const { unitSize, unitSizeUnit } = this.#page.state.locationSettings.raw;
    const unit = unitSizeUnit.value.normalize("NFKC").trim().toLowerCase().replace(/\.$/, "");
    const metres = [...UNITS].find(([spelling]) => spelling.test(unit))?.[1];
    return metres && Number((unitSize.value * metres).toPrecision(6));
  }

  #named(areGms) {
    const all = [...this.#page.state.players.raw.players.values()];
    return all.filter(({ role }) => (role === DM_ROLE) === areGms).map(({ name }) => name);
  }

  players() {
    return this.#named(false);
  }

  tokens() {
    const { systems, state, toolMap } = this.#page;
    const mayPlay = (access) => access?.edit || access?.movement;
    return this.#shapes("tokens", "dm").map(({ shape, place, id }) => {
      const { isInvisible, isDefeated } = this.#propertiesOf(shape);
      const [isSecret, isSelected] = [shape.layerName === "dm", state.selected.raw.selected.has(shape.id)];
      const isOwner = (name) =>
        mayPlay(systems.access.getDefault(shape.id)) || mayPlay(systems.access.getAccess(shape.id, name));
      return {
        id,
        place,
        at: centreOf(shape),
        hidden: isSecret || isInvisible,
        isSecret,
        down: isDefeated,
        owners: this.players().filter(isOwner),
        isSelected,
        isHeld: isSelected && toolMap.Select.active.value,
      };
    });
  }

  /** Whatever blocks movement. Not the DM layer, since a board's walls are public. */
  walls(place, exceptIds) {
    const isWall = ({ shape, id }) => this.#propertiesOf(shape).blocksMovement && !exceptIds.includes(id);
    const shapes = this.#shapes("map", "tokens", "fow").filter((each) => each.place === place && isWall(each));
    // By id, since bringing a shape to the front moves no wall.
    return shapes.sort((one, other) => (one.id < other.id ? -1 : 1)).flatMap(({ shape }) => this.#outline(shape));
  }

  /** PlanarAlly's own tracing, which also knows the walls that come with an imported map. */
  #outline(shape) {
    const mark = `${shape.points} ${shape.svgData?.length}`;
    if (this.#outlines.get(shape)?.mark !== mark) {
      const walls = [];
      function triangulatePath(_target, _shape, points, isClosed) {
        const corners = [...points, ...(isClosed ? [points[0]] : [])].map(inSquares);
        walls.push(...corners.slice(1).map((to, at) => [corners[at], to]));
      }
      this.#page.visionState.triangulateShape.call({ triangulatePath }, "movement", shape);
      this.#outlines.set(shape, { mark, walls });
    }
    return this.#outlines.get(shape).walls;
  }

  pointAt(event) {
    const { x, y } = this.#page.l2g(event);
    return inSquares([x, y]);
  }

  /** The token under a pointer, as PlanarAlly picks it: one that is selected, or else the topmost. */
  tokenAt(event, { isSelected = false } = {}) {
    const { state, l2g } = this.#page;
    const isUnder = ({ shape, place }) => place === this.place && shape.contains(l2g(event));
    const under = this.#shapes(state.floors.currentLayer.value.name).filter(isUnder);
    const selected = under.find(({ shape }) => state.selected.raw.selected.has(shape.id));
    return (selected ?? (isSelected ? null : under.at(-1)))?.id;
  }

  // Changing it. What is not `isShared` stays in this page.

  move(id, at, isShared) {
    const shape = this.#shape(id);
    shape.center = inPixels(at);
    const position = shape.getPositionRepresentation();
    shape.setPositionRepresentation(position);
    if (isShared) this.#emit(MOVES, { shapes: [{ uuid: id, position }], temporary: false });
  }

  /** PlanarAlly sends an invisible token to every browser, so a secret one goes to the DM layer. */
  hide(id, isHidden, isSecret) {
    const { systems } = this.#page;
    const shape = this.#shape(id);
    const [from, to] = [shape.layer, systems.floors.getLayer(shape.floor, isSecret ? "dm" : "tokens")];
    const setInvisible = (is) =>
      this.#propertiesOf(shape).isInvisible !== is && systems.properties.setIsInvisible(shape.id, is, SHARED);
    // As it changes a layer, the server writes back the whole shape that it read, over any change that came meanwhile.
    if (isSecret) setTimeout(() => this.#shape(id) === shape && setInvisible(false), LAYER_CHANGE_MS);
    else setInvisible(isHidden);
    if (from !== to) {
      systems.selected.remove(shape.id);
      shape.setLayer(to.floor, to.name);
      from.setShapes(
        ...from.getShapes({ includeComposites: false, onlyInView: false }).filter((each) => each !== shape),
      );
      to.pushShapes(shape);
      for (const layer of [from, to]) layer.invalidate(false);
      this.#emit("Shapes.Layer.Change", { uuids: [id], layer: to.name, floor: shape.floor.name });
    }
  }

  strike(id, isDown, isShared) {
    this.#page.systems.properties.setIsDefeated(this.#shape(id).id, isDown, { ...SHARED, server: isShared });
  }

  /** The scene is painted on the tokens' own layer, so that fog covers it as it does them. */
  show(scene) {
    this.#scene = scene;
    const layers = this.#layers("tokens");
    const mark = JSON.stringify([scene, scene.tokens.map(({ id }) => this.#shape(id)?.center)]);
    this.#painted = new Map(layers.map(({ layer }) => [layer, this.#painted.get(layer)]));
    for (const { layer, place } of layers.filter(({ layer }) => this.#painted.get(layer) !== mark)) {
      this.#painted.set(layer, mark);
      layer.draw = (...given) => {
        const isStale = !layer.isValid();
        Object.getPrototypeOf(layer).draw.apply(layer, given);
        if (isStale && place === this.#scene.place) this.#paintOn(layer.ctx);
      };
      layer.invalidate(true);
    }
  }

  #paintOn(pen) {
    const { g2l, state } = this.#page;
    const { zoom } = state.position.readonly;
    const spotOf = (id) => {
      const shape = this.#shape(id);
      return shape && { ...g2l(shape.center), radius: (shape.getBoundingBox().h / 2) * zoom };
    };
    const circleOf = ({ at, radius }) => ({ ...g2l(inPixels(at)), radius: radius * SQUARE_PX * zoom });
    this.#paint(pen, this.#scene, spotOf, circleOf);
  }

  /** Each page puts its own side's story in its own chat, and sends none of it. */
  tell(passages) {
    for (const lines of passages.slice(this.#told).slice(-MOST_PASSAGES))
      this.#page.systems.chat.addMessage("bolas", "Bolas", [lines.map(asText).join("  \n")], false);
    this.#told = passages.length;
  }

  // A seat travels in a note, the one thing that PlanarAlly's server sends only to those who may read it.

  #noteOf(gm, player) {
    return `bolas ${JSON.stringify([this.name, gm, player])}`;
  }

  #note(gm, player) {
    const note = this.#page.state.notes.raw.notes.get(this.#noteOf(gm, player));
    // Anyone can make a note with any id.
    return note?.creator === gm ? note : null;
  }

  async deliver(player, seat) {
    const { notes } = this.#page.systems;
    const [uuid, creator] = [this.#noteOf(this.user, player), this.user];
    const text = JSON.stringify({ ...seat, sent: Date.now() });
    if (!(await notes.downloadNote(uuid))) {
      const blank = { tags: [], rooms: [], access: [], shapes: [], showOnHover: false, showIconOnShape: false };
      await notes.newNote({ ...blank, uuid, creator, title: `Bolas: ${player}`, text: "" }, true);
    }
    const note = this.#note(creator, player);
    if (!note) return;
    notes.setText(uuid, text, true);
    if (!note.access.some(({ name }) => name === player))
      notes.addAccess(uuid, player, { can_view: true, can_edit: false }, true);
  }

  /** The newest that any GM has sent this user. */
  seat() {
    const seats = this.#named(true).flatMap((gm) => {
      try {
        return [JSON.parse(this.#note(gm, this.user).text)];
      } catch {
        return [];
      }
    });
    return seats.sort((one, other) => other.sent - one.sent)[0];
  }
}
