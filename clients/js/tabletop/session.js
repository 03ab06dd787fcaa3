// One page's part in a tabletop's fights. An adapter makes one, shows its `node`, and tells it what the user does.
import { BolasError } from "../client.js";
import { httpClient } from "../http.js";
import { html, patch } from "../panel/dom.js";
import "../panel.js";
import { Board, inMetres, PARTY } from "./board.js";
import { Campaign } from "./campaign.js";
import { frame, gmView, headView } from "./window.js";

const TICK_MS = 250;
const RETRY_MS = 2_000;
const SHOWN_MS = 10_000;
// A request may be 4 MiB, and Base64 adds a third.
const MOST_BYTES = 3_000_000;
const RETOLD = { stale_seq: "overtaken", unreachable: "offline", limit_line: "too_big" };

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: `${reader.result}`.replace(/^[^,]*,?/, "") });
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

export class Session {
  panel = html("bolas-panel");
  /** The server's `url`, and this page's `token` for it. */
  link = null;
  campaign = null;
  board = null;
  notices = [];
  typed = "";
  isBusy = false;
  /** Whether the list of tokens is unfolded. Unless the GM says, it is between fights. */
  isCastOpen = null;
  /** The `actors` whose turns Bolas is playing, and the `round`. */
  playing = null;

  #words;
  #language;
  #frame;
  #timer;
  #seat = null;
  #story = [];
  #told = 0;
  #outage = null;
  #due = { load: 0, seat: 0 };
  #last = {};
  #onFocus = () => Object.assign(this.#due, { load: 0 });

  /** `map` is the adapter, and `words` is what `bolas mod` writes: the texts by language. */
  constructor(map, words) {
    this.map = map;
    this.#language = navigator.languages.map((each) => each.slice(0, 2)).find((each) => each in words) ?? "en";
    this.#words = words[this.#language];
    this.#frame = frame(this, this.#language);
    this.node = this.#frame.node;
    for (const [name, value] of map.isGm
      ? [
          ["bare", ""],
          ["dice", "bolas"],
        ]
      : [["brief", ""]])
      this.panel.setAttribute(name, value);
    const on = (name, act) => this.panel.addEventListener(`bolas-${name}`, ({ detail }) => act(detail) ?? this.tick());
    on("view", ({ view }) => this.board.see(view));
    on("events", ({ events }) => this.#hear(events));
    on("aim", ({ item }) => void (this.board.aim = item));
    on("live", ({ live }) => void (live ? (this.#outage = null) : this.#diagnose()));
    // The GM may have been at the table's own page.
    addEventListener("focus", this.#onFocus);
    if (map.isGm && localStorage[this.#key]) this.#use(JSON.parse(localStorage[this.#key]));
    this.#timer = setInterval(() => this.tick(), TICK_MS);
  }

  stop() {
    clearInterval(this.#timer);
    removeEventListener("focus", this.#onFocus);
    this.node.remove();
  }

  say = (code, values = {}) => this.#words[code].replace(/\{(\w+)\}/g, (_, name) => values[name]);

  // Connecting

  /** The GM's token stays in the GM's browser, since whatever a tabletop stores it may send to everyone. */
  get #key() {
    return `bolas.link.${this.map.user}.${this.map.name}`;
  }

  #client(link, timeoutMs = 10_000) {
    return httpClient({ ...link, retries: 1, timeoutMs }).with({ lang: this.#language, text: true });
  }

  #use(link) {
    this.link = link;
    this.campaign = link && new Campaign(this.map, this.#client(link, 120_000));
    this.#due.load = 0;
    this.#outage = null;
    this.#sit(null);
  }

  /** Take the link that `bolas table` printed, with any words that were copied along. */
  connect(typed) {
    return this.work(async () => {
      const [, url, token] = typed.match(/(https?:\/\/[^\s#]+)#(?:\S*&)?token=([\w%.~-]+)/) ?? [];
      if (!URL.canParse(url)) throw new BolasError("bad_link", "");
      const link = { url, token: decodeURIComponent(token) };
      const { viewer } = await this.#client(link)
        .call("list")
        .catch(async (error) => Promise.reject(error.code === "unreachable" ? await whyNot(url) : error));
      if (viewer !== "gm") throw new BolasError("players_link", "");
      localStorage[this.#key] = JSON.stringify(link);
      this.typed = "";
      this.#use(link);
    });
  }

  disconnect() {
    delete localStorage[this.#key];
    this.#use(null);
    this.tick();
  }

  async #diagnose() {
    const { link } = this;
    const outage = (this.#outage = { code: "offline" });
    const cause = await whyNot(link.url);
    if (this.#outage === outage) this.#outage = cause;
  }

  /** What stands in the way just now, in words. */
  get trouble() {
    if (!this.map.isReady) return this.say("no_map");
    if (this.#outage) return this.#textOf(this.#outage);
    if (!this.map.isGm && !this.link) return this.say("no_seat");
    return this.board?.hasStaleWalls && this.say("stale_walls");
  }

  #textOf(error) {
    const given = error.data?.code ?? error.code;
    const code = RETOLD[given] ?? given;
    const values = { url: this.link?.url, origin: location.origin, turn: this.board?.view?.turn, ...error.details };
    return Object.hasOwn(this.#words, code)
      ? this.say(code, values)
      : (error.text ?? error.data?.text ?? error.message);
  }

  #complain = (error) => {
    const shown = (this.notices = error ? [this.#textOf(error)] : []);
    setTimeout(() => shown.pop(), SHOWN_MS);
    this.#draw();
  };

  /** Follow a fight, with a `url`, a `token` and an `encounter`. */
  #sit(seat) {
    const mark = seat && [seat.url, seat.token, seat.encounter].join();
    if (mark === this.#seat?.mark) return;
    if (seat?.encounter !== this.#seat?.encounter) this.#told = 0;
    this.#seat = seat && { ...seat, mark };
    this.#last = {};
    const fight = seat && this.#client(seat).with({ encounter: seat.encounter });
    this.board = fight && new Board(this.map, fight, this.#complain);
    this.panel.client = fight;
    this.map.show({ tokens: [], lines: [] });
  }

  // Keeping in step

  tick() {
    const { map, campaign } = this;
    if (campaign) {
      this.#whenDue("load", async () => {
        await campaign.load();
        this.#due.seat = 0;
      });
      this.#sit(campaign.encounter && { ...this.link, encounter: campaign.encounter });
    } else if (!map.isGm && map.seat()) {
      this.link = map.seat();
      this.#sit(this.link);
    }
    const { board } = this;
    if (board?.view) board.stage = campaign ? campaign.stageOf(board.view) : this.link.stage;
    if (!map.isReady) this.#last.seating = null;
    else if (board?.view) {
      board.sync();
      map.tell(this.#story);
      if (campaign) this.#seatPlayers();
      if (this.playing) this.#playOn();
    }
    this.#draw();
  }

  /** Do some background work if it is due and not under way. If it fails, it is soon due again. */
  async #whenDue(name, work) {
    if (this.#due[name] > Date.now() || this.#due[`${name}ing`]) return;
    Object.assign(this.#due, { [name]: Infinity, [`${name}ing`]: true });
    try {
      await work();
      if (name === "load") this.#outage = null;
    } catch (error) {
      this.#due[name] = Date.now() + RETRY_MS;
      if (error.code === "unreachable") this.#diagnose();
      else this.#outage = error;
    }
    this.#due[`${name}ing`] = false;
  }

  #seatPlayers() {
    const { board, campaign, link } = this;
    const hasParty = Object.values(board.view.combatants).some(({ side }) => side === PARTY);
    // A GM who looks at another map sees no owners, and must not unseat them.
    if (!hasParty || (board.stage && !board.pairs.length)) return;
    const seating = campaign.seating(board);
    if (this.#isNew("seating", seating)) this.#due.seat = 0;
    this.#whenDue("seat", () => campaign.seat(seating, link.url));
  }

  #isNew(name, value) {
    const before = this.#last[name];
    return (this.#last[name] = JSON.stringify(value)) !== before;
  }

  /** The story is a list of passages, each of one action's sentences. */
  #hear(events) {
    this.board.hear(events);
    const passages = [[]];
    for (const { seq, type, text } of events.filter(({ seq }) => seq > this.#told)) {
      if (type === "action_began") passages.push([]);
      if (type === "action_undone") this.playing = null;
      if (text) passages.at(-1).push(text);
      this.#told = seq;
    }
    this.#story.push(...passages.filter((each) => each.length));
  }

  #draw() {
    const { panel, board } = this;
    const { head, tools } = this.#frame;
    panel.hidden = !board;
    patch(head, html("div", {}, headView(this)));
    if (this.map.isGm) patch(tools, html("div", {}, gmView(this)));
  }

  // What the user does on the map

  /** Tokens were let go of: see `Board.drop`. */
  async drop(moves, isPlacing) {
    const { board, panel } = this;
    await board.drop(moves, isPlacing);
    const { actor, plays } = board.view;
    if (plays.includes(actor) && actor !== panel.acting) panel.pick(actor);
    this.tick();
  }

  /** A click, `at` a point in squares and perhaps on the token `id`. It aims whatever is open in the panel. */
  tap(at, id) {
    const { board, panel } = this;
    if (!board?.view || !board.stage) return;
    const who = board.whoIs(id);
    const { plays, actor, next_actors: due } = board.view;
    if (!who) return board.aim && panel.point(inMetres(at, board.stage.scale));
    const mayBegin = !actor && due.includes(who) && plays.includes(who);
    if (mayBegin && !board.aim && who !== panel.acting) panel.pick(who);
    else panel.target(who);
  }

  /** Yield the entries for a token's context menu, each a `label` and an `act`, and again as their odds come. */
  async *menu(id) {
    const { board, panel, say } = this;
    const who = board?.view && board.whoIs(id);
    const entry = (label, act, toGive = false) => ({ label, act: () => this.#frame.open(toGive) ?? act() });
    const entryOf = (item) => {
      const caught = item.catches?.filter((each) => each !== who).map((each) => board.view.combatants[each].name);
      const others = caught?.length && say("catches", { names: caught.join(say("comma")) });
      const facts = [item.cost_text, item.note, others, item.odds].filter(Boolean).join(" · ");
      return entry(`${item.label}${item.items ? "…" : ""}\n${facts}`.trim(), () => panel.choose(item, who));
    };
    const last = [
      who && entry(say("in_panel"), () => panel.target(who)),
      this.campaign && (!who || board.view.over) && entry(say("give"), () => {}, true),
    ].filter(Boolean);
    yield last;
    if (!who || !panel.acting || board.view.prompt || board.view.watches) return;
    try {
      for await (const items of board.offers(panel.acting, id)) yield [...items.map(entryOf), ...last];
    } catch (error) {
      this.#complain(error);
    }
  }

  // What the GM does in the window

  /** Do one thing at a time, so that a double click counts once. `task` may return some sentences to show. */
  async work(task) {
    if (this.isBusy) return;
    this.isBusy = true;
    this.#complain(null);
    try {
      this.notices = (await task()) ?? [];
    } catch (error) {
      this.notices = [this.#textOf(error)];
      this.playing = null;
    }
    this.isBusy = false;
    this.tick();
  }

  /** Change the fight, if it is still as the GM sees it. */
  async send(method, params = {}) {
    const fight = this.panel.client;
    const { refusal } = await fight.call(method, { ...params, expected_seq: this.board.view.seq });
    this.board.see(await fight.view());
    if (refusal) throw refusal;
  }

  /** Keep some files' sheets. If they hold just one, give it to the tokens `ids`. */
  import(files, ids = []) {
    return this.work(async () => {
      if (files.reduce((sum, { size }) => sum + size, 0) > MOST_BYTES) throw new BolasError("too_big", "");
      const { kept, errors } = await this.campaign.import(await Promise.all(files.map(inBase64)));
      if (kept.length === 1 && ids.length) await this.campaign.give(ids, kept[0].key);
      return [this.say("kept", { count: kept.length }), ...errors];
    });
  }

  /** The foes who are still to act in this round. The hidden are left out, since acting would show them. */
  get foesDue() {
    const { combatants, glance, side } = this.board.view;
    const isDue = ([who, each]) => each.side === side && ["waiting", "acting"].includes(each.turn) && !glance[who].down;
    const due = side === PARTY ? [] : Object.entries(combatants).filter(isDue);
    return due.filter(([, { hidden }]) => !hidden).map(([who]) => who);
  }

  play(isOn) {
    this.playing = isOn ? { round: this.board.view.round, actors: this.foesDue } : null;
    this.#last.played = null;
    this.tick();
  }

  /** The server stops at each player's roll or turn, and this goes on afterwards. */
  #playOn() {
    const { round, over, seq, prompt, next_actors: due } = this.board.view;
    const { actors } = this.playing;
    const isTheirs = (prompt ? [prompt.who] : due).some((who) => actors.includes(who));
    if (over || round !== this.playing.round) this.playing = null;
    else if (isTheirs && !this.isBusy && this.#isNew("played", seq))
      this.work(() =>
        this.send("play_turn", { actors }).catch((error) => (error.code === "stale_seq" ? [] : Promise.reject(error))),
      );
  }
}

/** A browser tells a page nothing of why a request failed. But one whose reply it may not read shows who is there. */
const whyNot = (url) =>
  fetch(url, { mode: "no-cors", cache: "no-store", signal: AbortSignal.timeout(RETRY_MS) }).then(
    () => ({ code: "not_allowed", details: { url } }),
    () => ({ code: "offline", details: { url } }),
  );
