// Keeps any tabletop's map in step with a fight. It has no DOM, and knows the tabletop only through its adapter.
// The fight is the truth: a drag or a hidden token is a request, and the map is then drawn from the view.
import { same } from "../panel/fields.js";

export const PARTY = "party";
/** A token that lies still for this long where it does not belong is in nobody's hand. */
const ABANDONED_MS = 3_000;
const MOST_OFFERS = 6;
const TRAVELS = ["action_undone", "action_redone", "action_voided"];
/** The refusals that pass by themselves. */
const PASSING = ["stale_seq", "prompt_open", "unreachable"];

// The small sum makes every half go up, so that two squares are equally far apart wherever they are.
export const inMetres = (at, scale) => at.map((each) => Math.round(each * scale * 10 + 1e-6) / 10);

/** The walls of a stage's place, in metres. No combatant's own token is a wall. */
export function wallsOf(map, { place, scale, tokens }) {
  const walls = map.walls(place, Object.values(tokens)).map((ends) => ends.map((end) => inMetres(end, scale)));
  return walls.filter(([from, to]) => !same(from, to));
}

export class Board {
  view = null;
  /** Where the fight is: a `place` on the tabletop, its `scale` in metres a square, and `tokens` by combatant. */
  stage = null;
  /** The menu item that is open in the panel. */
  aim = null;
  /** The map's walls differ from the fight's, and wait because the last thing done was an undo. */
  hasStaleWalls = false;

  #map;
  #fight;
  #complain;
  #seen = new Map();
  #dropped = new Map();
  #moving = Promise.resolve();
  #isRuling = false;
  #wasUndone = false;
  #wasOn = false;
  #heard = 0;
  #walls = {};

  /** `fight` is a client with its encounter. `complain(error)` hears of each refusal. */
  constructor(map, fight, complain) {
    this.#map = map;
    this.#fight = fight;
    this.#complain = complain;
  }

  see(view) {
    if (!this.view || view.seq >= this.view.seq) this.view = view;
  }

  hear(events) {
    this.#heard = events.at(-1).seq;
    const last = events.findLast(({ type }) => type === "action_began" || TRAVELS.includes(type));
    if (last) this.#wasUndone = TRAVELS.includes(last.type);
    if (last && this.#wasUndone) this.#walls.tried = null;
  }

  get #isMeasured() {
    return this.view.board?.form === "metres" && !this.view.over;
  }

  /** Each combatant in this viewer's sight who has a token: `{ who, token, status }`. */
  get pairs() {
    const tokens = new Map(this.#map.tokens().map((each) => [each.id, each]));
    return Object.entries(this.view?.combatants ?? {})
      .map(([who, status]) => ({ who, status, token: tokens.get(this.stage?.tokens[who]) }))
      .filter(({ token, status }) => token && token.place === this.stage.place && status.turn !== "gone");
  }

  whoIs(id) {
    return this.pairs.find(({ token }) => token.id === id)?.who;
  }

  /** Once there is a view, call this whenever it changes, and several times a second. */
  sync(now = Date.now()) {
    const { pairs, view } = this;
    this.#seen = new Map(pairs.map(({ token }) => [token.id, this.#seen.get(token.id) ?? {}]));
    // What happened as the fight ended is still followed. After that, the map is the GM's again.
    const isOn = !view.over || this.#wasOn;
    this.#wasOn = !view.over;
    for (const pair of pairs) {
      const seen = this.#seen.get(pair.token.id);
      if (isOn && view.board?.form === "metres") this.#followPosition(pair, seen, now);
      else seen.spot = null;
      if (isOn && view.viewer === "gm") this.#followHiding(pair, seen);
      else delete seen.hidden;
      this.#followFall(pair, seen);
    }
    if (view.viewer === "gm" && pairs.length && this.#isMeasured) this.#followWalls();
    this.#map.show(this.#scene(pairs));
  }

  #followPosition({ token, status }, seen, now) {
    if (!same(token.at, seen.at)) Object.assign(seen, { at: token.at, since: now });
    if (token.isHeld || this.#dropped.get(token.id)) return;
    // Once is enough for the tabletop's server to be told, and only the GM's page may move every token.
    if (!same([status.position, status.hidden], seen.spot)) this.#putBack(token, status, this.view.viewer === "gm");
    else if (!this.#isAt(token, status) && now - seen.since > ABANDONED_MS) this.#putBack(token, status, false);
  }

  #isAt(token, status) {
    return same(inMetres(token.at, this.stage.scale), status.position);
  }

  #putBack(token, status, isShared) {
    const at = this.#isAt(token, status) ? token.at : status.position.map((each) => each / this.stage.scale);
    this.#map.move(token.id, at, isShared && !isSecret(status));
    Object.assign(this.#seen.get(token.id) ?? {}, { spot: [status.position, status.hidden] });
  }

  #followHiding({ who, token, status }, seen) {
    if (token.hidden === !seen.hidden && "hidden" in seen) seen.wish = token.hidden;
    if (seen.wish === status.hidden || this.view.over) seen.wish = undefined;
    seen.hidden = token.hidden;
    if (seen.wish !== undefined) {
      this.#rule({ do: seen.wish ? "hide" : "reveal", target: who }, () => (seen.wish = undefined));
    } else if (token.hidden !== status.hidden || token.isSecret !== isSecret(status)) {
      this.#map.hide(token.id, status.hidden, isSecret(status));
      seen.hidden = status.hidden;
    }
  }

  /** After the fight the mark is the GM's again, until someone is healed. */
  #followFall({ who, token, status }, seen) {
    const { down } = this.view.glance[who];
    const isOurs = !this.view.over || seen.down === !down;
    if (isOurs && token.down !== down && !isSecret(status)) this.#map.strike(token.id, down, this.view.viewer === "gm");
    seen.down = down;
  }

  /** The walls that spells keep up. They are the fight's alone, and no shape on the map stands for them. */
  get #conjured() {
    const { walls, zones } = this.view.board;
    return zones.map(({ ends }) => ends).filter((ends) => ends.length && walls.some((wall) => same(wall, ends)));
  }

  #followWalls() {
    const conjured = this.#conjured;
    const built = (all) => all.filter((wall) => !conjured.some((each) => same(each, wall)));
    const walls = built(wallsOf(this.#map, this.stage));
    const [drawn, logged] = [JSON.stringify(walls), JSON.stringify(built(this.view.board.walls))];
    const { last = drawn } = this.#walls;
    this.#walls.last = drawn;
    // Were an undone door to open again at once, no undo could ever get past it.
    if (drawn !== last) this.#wasUndone = false;
    this.hasStaleWalls = drawn !== logged && this.#wasUndone;
    const isSettled = drawn === last && this.#heard >= this.view.seq;
    if (drawn === logged || this.#wasUndone || !isSettled || this.#walls.tried === drawn + logged) return;
    this.#rule({ do: "set_walls", walls: [...walls, ...conjured] }, () => (this.#walls.tried = drawn + logged));
  }

  /** Give a GM's command as soon as nobody is rolling. `expected_seq` makes it count once, however many pages send it. */
  async #rule(command, onAnswered) {
    if (this.#isRuling || this.view.prompt) return;
    this.#isRuling = true;
    const failure = await this.#send(() => this.#fight.do({ command, expected_seq: this.view.seq }));
    this.#isRuling = false;
    if (PASSING.includes(failure?.code)) return;
    onAnswered();
    if (failure) this.#complain(failure);
  }

  /** Make a change and look at what came of it. Returns the refusal, if there is one. */
  async #send(change) {
    const failure = await change().then(
      (outcome) => outcome?.refusal,
      (error) => error,
    );
    if (failure?.code === "unreachable") return failure;
    return this.#fight.view().then(
      (view) => this.see(view) ?? failure,
      (error) => failure ?? error,
    );
  }

  /** Tell of tokens that this page's user has let go of, as `{ id, at }`. With `isPlacing`, a GM ignores the rules. */
  drop(moves, isPlacing = false) {
    for (const { id, at } of moves) {
      this.#dropped.set(id, (this.#dropped.get(id) ?? 0) + 1);
      this.#moving = this.#moving.then(async () => {
        const failure = await this.#send(() => this.#move(this.whoIs(id), at, isPlacing || moves.length > 1));
        this.#complain(failure);
        this.#dropped.set(id, this.#dropped.get(id) - 1);
        const pair = this.pairs.find(({ token }) => token.id === id);
        if (!pair || this.#dropped.get(id) || pair.token.isHeld || !this.#isMeasured) return;
        this.#putBack(pair.token, pair.status, true);
      });
    }
    return this.#moving;
  }

  async #move(who, at, isPlacing) {
    const to = inMetres(at, this.stage.scale);
    const { viewer, next_actors: due, combatants } = this.view;
    if (!who || !to.every(Number.isFinite) || same(to, combatants[who].position)) return null;
    // A hidden combatant's own move would reveal it.
    if (viewer === "gm" && (isPlacing || combatants[who].hidden || !due.includes(who)))
      return this.#fight.do({ command: { do: "place", target: who, to } });
    const { command, refusal } = await this.#fight.way({ actor: who, to });
    // A turn that begins with dice cannot be judged until they are rolled.
    return refusal && refusal.data.code !== "turn_not_begun" ? { refusal } : this.#fight.do({ command });
  }

  /** What to draw over the map. Nothing in it is sent anywhere: each page draws its own side's view. */
  #scene(pairs) {
    if (!pairs.length) return { tokens: [], lines: [] };
    const { view, stage, aim } = this;
    const idOf = (who) => pairs.find((each) => each.who === who)?.token.id;
    const centre = aim?.radius && (aim.command?.centre ?? view.combatants[aim.command?.target]?.position);
    const point = centre || aim?.command?.to;
    const inSquares = (at) => at.map((each) => each / stage.scale);
    const circleOf = (at, radius) => ({ at: inSquares(at), radius: radius / stage.scale });
    const zones = this.#isMeasured ? view.board.zones.filter((each) => each.centre) : [];
    return {
      place: stage.place,
      isRefereed: this.#isMeasured,
      tokens: pairs.map(({ who, token, status }) => ({
        id: token.id,
        name: status.name,
        gauges: view.glance[who].gauges,
        badges: view.glance[who].down ? [] : view.glance[who].marks,
        isActing: who === (view.prompt?.who ?? view.actor),
        isSecret: isSecret(status),
      })),
      lines: (view.board?.lines ?? []).map(({ holder, held }) => [idOf(holder), idOf(held)]).filter(([a, b]) => a && b),
      walls: this.#isMeasured ? this.#conjured.map((ends) => ends.map(inSquares)) : [],
      zones: zones.map((each) => circleOf(each.centre, each.radius)),
      circle: point && circleOf(point, centre ? aim.radius : 0.3),
    };
  }

  /** Yield the first few things that an actor can do to a token: at once, and again as each gets its `odds`. */
  async *offers(actor, id) {
    const items = (await this.#fight.menu({ actor, target: this.whoIs(id) })).items.slice(0, MOST_OFFERS);
    yield items;
    for (const item of items.filter(({ has_odds }) => has_odds)) {
      item.odds = (await this.#fight.odds({ command: item.command }).catch(() => ({}))).text;
      yield items;
    }
  }
}

/** Whether no player may know of someone. */
export const isSecret = ({ hidden, side }) => Boolean(hidden) && side !== PARTY;
