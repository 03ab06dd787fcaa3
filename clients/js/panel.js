// <bolas-panel>: a player's seat at one fight. It draws the server's menu and prompts, and decides no rule itself.
import { castView, Story, sheetView } from "./panel/cast.js";
import { button, html, patch } from "./panel/dom.js";
import { commandOf, idOf, same, toggledTarget, withValue } from "./panel/fields.js";
import { abilitiesIn, along, isEnding, keyOf, menuView, trailTo, trailToPoint } from "./panel/menu.js";
import { promptView } from "./panel/prompt.js";
import { style } from "./panel/style.js";

/** The second tap of a double tap must not land on whatever the first one brought up. */
const SETTLE_MS = 300;
/** The time to rub out a wrong last face. */
const LAST_FACE_MS = 700;
const RETRY_MS = 2_000;
const USUAL_SETTINGS = { dice: "own", ending: "auto", declined: "{}", recent: "[]" };
const RECENT_KEPT = 12;
/** The codes whose own texts are for programmers. A prompt that is gone needs no word: the panel shows what came of it. */
const RETOLD = { unauthorized: "no_entry", unreachable: "offline", not_bolas: "offline", stale_seq: "overtaken" };

/** A page may be denied its storage, as in another site's frame. The settings then last as long as the page. */
const storage = (() => {
  try {
    return localStorage;
  } catch {
    return {};
  }
})();

/** One client's state and what its user can do, which the views in panel/ read and call. */
class Seat {
  view = null;
  actor = null;
  menu = { items: [] };
  /** What the user has chosen so far: at whom, the keys of the items opened, and the arguments' values. */
  targeted = null;
  trail = [];
  given = {};
  typed = "";
  query = "";
  /** The actor cannot act just now, so `menu` is the last that they had. */
  isHeld = false;

  #element;
  #client;
  #words = {};
  #story = new Story();
  #picked = null;
  #page = null;
  #notice = "";
  #told = new Map();
  #wanted = [];
  #announced = {};
  #timers = {};
  #stop = null;
  #refreshing = Promise.resolve();
  #nextRefresh = null;
  /** The actor and round of this panel's last action, and of its last feat that opened new choices. */
  #actedIn = null;
  #declaredIn = null;
  #triedAt = null;
  #isMenuOfTurn = false;
  #isLive = true;
  #isSending = false;
  #isSettling = false;
  #isAsking = false;

  constructor(element, client) {
    this.#element = element;
    this.#client = client.with({ text: true });
  }

  say = (code, values = {}) => (this.#words[code] ?? "").replace(/\{(\w+)\}/g, (_, name) => values[name]);
  nameOf = (id) => (Object.hasOwn(this.view.combatants, id) ? this.view.combatants[id].name : id);

  // Following the fight

  start() {
    this.#story = new Story();
    this.#stop = this.#client.follow(
      {},
      {
        onEvents: (events) => {
          for (const event of events) this.#story.add(event);
          this.#element.dispatchEvent(new CustomEvent("bolas-events", { detail: { events } }));
          if (events.at(-1).seq === this.view?.seq) this.draw();
          else this.refresh();
        },
        onLive: (is) => {
          this.#isLive = is;
          this.#element.dispatchEvent(new CustomEvent("bolas-live", { detail: { live: is } }));
          if (is) this.refresh();
          else this.draw();
        },
        onError: (error) => this.complain(this.#textOf(error)),
      },
    );
    this.refresh();
  }

  stop() {
    this.#stop?.();
    this.#stop = null;
    for (const timer of Object.values(this.#timers)) clearTimeout(timer);
    this.#isSettling = false;
  }

  #later(name, ms, act) {
    clearTimeout(this.#timers[name]);
    if (act && this.#stop) this.#timers[name] = setTimeout(act, ms);
  }

  /** One at a time, so that an old reply is never drawn over a newer one. Those that wait together are one. */
  refresh() {
    this.#nextRefresh ??= this.#refreshing = this.#refreshing.then(async () => {
      this.#nextRefresh = null;
      try {
        if (this.#stop) await this.#load();
      } catch (error) {
        if (error.code !== "unauthorized") this.#later("retry", RETRY_MS, () => this.refresh());
        if (error.code === "unreachable" && this.view) this.#isLive = false;
        else this.#notice = this.#textOf(error);
      }
      this.draw();
      this.#playOn();
    });
    return this.#nextRefresh;
  }

  async #load() {
    if (!this.#words.comma) {
      const { lang, words } = await this.#client.call("words");
      this.#words = words.panel;
      this.#element.lang = lang;
    }
    const view = await this.#client.call("view");
    const actor = this.#chooseActor(view);
    const [wanted, isThere] = [this.targeted, (id) => Object.hasOwn(view.combatants, id)];
    const target = actor === this.actor && isThere(wanted) ? wanted : null;
    const mayAct = view.next_actors.includes(actor) || view.off_turn_actors.includes(actor);
    const asked = { actor, ...(target && { target }) };
    const menu = mayAct && !view.prompt ? await this.#client.call("menu", asked) : { items: [] };
    await this.#unfold(menu, actor);
    const before = this.view;
    this.view = view;
    this.#isLive = true;
    if (actor !== this.actor || (this.targeted && !isThere(this.targeted))) this.#forget();
    if (this.#page?.sheet && !isThere(this.#page.sheet)) this.#page = null;
    this.actor = actor;
    if (view.seq !== before?.seq) this.#notice = "";
    if (view.prompt?.seq !== before?.prompt?.seq) this.type("");
    if (this.#prompt && view.prompt.seq !== before?.prompt?.seq) this.#settle();
    // The user has tapped someone else meanwhile, and that menu is on its way.
    if (target !== this.targeted) return;
    const isOnTurn = view.next_actors.includes(actor) || (view.over && !view.prompt);
    this.isHeld = !isOnTurn && Boolean((target || this.trail.length) && (view.prompt || this.#isMenuOfTurn));
    if (this.isHeld) {
      this.menu = { items: this.menu.items };
      return;
    }
    this.menu = menu;
    this.#isMenuOfTurn = isOnTurn;
    // A declared feat, or a foe's fall, may have moved what was open to another level.
    if (along(menu, this.trail).length < this.trail.length) this.trail = trailTo(menu, this.trail.at(-1)) ?? this.trail;
  }

  /** A folded item is opened rather than sent, and what is in it is asked for only then. */
  async #unfold(menu, actor) {
    for (const item of abilitiesIn(menu).filter((each) => each.folded)) {
      Object.assign(item, { command: undefined, arguments: undefined });
      if (!this.trail.includes(keyOf(item))) continue;
      const [whole] = (await this.#client.call("menu", { actor, ability: item.names[0] })).items;
      if (whole)
        Object.assign(item, whole.items ? { items: whole.items, arguments: whole.arguments } : { items: [whole] });
    }
  }

  /** The ids that this panel plays. The attribute `actor` narrows them to one, with their servants. */
  #mine({ plays, combatants } = this.view) {
    const only = this.#element.getAttribute("actor");
    return only ? plays.filter((id) => id === only || combatants[id].owner === only) : plays;
  }

  #chooseActor(view) {
    const mine = this.#mine(view);
    const isBusy = this.targeted || this.trail.length;
    const turnOf = (each) => each && `${each.round} ${each.side} ${each.actor}`;
    if (turnOf(view) !== turnOf(this.view) && !view.next_actors.includes(this.#picked)) this.#picked = null;
    const isStillToAct =
      view.combatants[this.actor]?.turn !== "done" && view.combatants[this.actor]?.side === view.side;
    const candidates = [
      this.#picked,
      isBusy && isStillToAct && this.actor,
      view.actor,
      view.next_actors.includes(this.actor) && this.actor,
      ...view.next_actors,
      this.actor,
    ];
    const own = [...candidates, ...mine].filter((id) => mine.includes(id));
    // After the fight, whoever was last shown may have fallen, and has no healing or loot to offer.
    return (view.over && own.find((id) => view.off_turn_actors.includes(id))) || (own[0] ?? null);
  }

  /** The open prompt, if it is this panel's to answer. The GM may answer anyone's. */
  get #prompt() {
    const { prompt, viewer } = this.view;
    return prompt && (viewer === "gm" || this.#mine().includes(prompt.who)) ? prompt : null;
  }

  // What goes by itself

  #keyOf(name) {
    const { viewer, combatants } = this.view;
    const seat = viewer === "gm" ? [] : this.#mine().filter((id) => !combatants[id].owner);
    return `bolas.${name}.${JSON.stringify([viewer, ...seat.slice(0, 1)])}`;
  }

  #setting(name) {
    return storage[this.#keyOf(name)] ?? this.#element.getAttribute(name) ?? USUAL_SETTINGS[name];
  }

  set(name, value) {
    storage[this.#keyOf(name)] = value;
    this.#triedAt = null;
    this.draw();
    this.#playOn();
  }

  /** Whether the seat's choice of dice holds for this prompt. The GM's never rolls for a player. */
  get maySetDice() {
    const { viewer, prompt, combatants, players_side } = this.view;
    return viewer !== "gm" || combatants[prompt.who].side !== players_side;
  }

  /** For each purpose of a question that the seat always answers with no, how it was last put. */
  get #declined() {
    return JSON.parse(this.#setting("declined"));
  }

  declineAlways({ purpose, question }) {
    this.set("declined", JSON.stringify({ ...this.#declined, [purpose]: question }));
  }

  get #answersItself() {
    const prompt = this.#prompt;
    if (!prompt || !this.maySetDice) return false;
    if (prompt.dice) return this.#setting("dice") === "bolas";
    return prompt.options.includes(false) && Object.hasOwn(this.#declined, prompt.purpose);
  }

  get #turn() {
    return `${this.view.round} ${this.actor}`;
  }

  #playOn() {
    if (!this.view || !this.#stop || this.#isSending || this.#triedAt === this.view.seq) return;
    const { seq, actor } = this.view;
    // Only the panel that acted ends the turn, and only once, so that an undo or a take-back stands.
    const isSpent = this.menu.spent && this.menu.seq === seq && actor === this.actor && this.#actedIn === this.#turn;
    const ends = isSpent && this.#setting("ending") === "auto";
    if (!ends && !this.#answersItself) return;
    this.#triedAt = seq;
    if (ends) this.act({ command: { do: "end_turn", actor } });
    else this.answer(this.view.prompt.dice ? null : false);
  }

  // Changing the fight

  /** Send a change. The buttons are off until what came of it is drawn. */
  async #send(method, params, onTaken = () => {}) {
    if (this.#isSending) return;
    this.#isSending = true;
    this.#notice = "";
    this.draw();
    // What two tabs of one seat do for one combatant at one moment counts once.
    const who = Object.keys(this.view.combatants).indexOf(this.actor);
    const once = method === "answer" ? {} : { command_id: `panel-${method}-${this.view.seq}-${who}` };
    const failure = await this.#client.call(method, { ...params, ...once }).then(
      ({ refusal }) => refusal,
      (error) => error,
    );
    if (failure?.code === "unreachable") this.#triedAt = null;
    if (!failure) onTaken();
    await this.refresh();
    this.#isSending = false;
    if (failure && !["stale_prompt", "unreachable"].includes(failure.code)) this.#notice = this.#textOf(failure);
    this.#playOn();
    if (!this.#isSending) this.#settle();
    this.draw();
  }

  /** Send an item's command. After a feat, the user stays with what it was declared for. */
  act(item) {
    const [turn, isOpen] = [this.#turn, Boolean(this.#opened?.isFeat)];
    return this.#send("do", { command: item.command }, () => {
      this.#actedIn = isEnding(item) ? null : turn;
      if (item.reopens) this.#declaredIn = turn;
      if (item.names) this.#remember(item.names[0]);
      if (!item.isFeat) this.#forget();
      else if (isOpen) Object.assign(this, { trail: this.trail.slice(0, -1), given: {} });
    });
  }

  /** The names of the abilities that this seat has used, the latest first. */
  get recent() {
    return JSON.parse(this.#setting("recent"));
  }

  #remember(name) {
    storage[this.#keyOf("recent")] = JSON.stringify([...new Set([name, ...this.recent])].slice(0, RECENT_KEPT));
  }

  answer(value) {
    this.#later("faces");
    return this.#send("answer", { prompt: this.view.prompt.seq, value });
  }

  #takeBack(actor) {
    this.#send("take_back", { actor }, () => {
      this.#actedIn = this.#declaredIn = null;
      this.#picked = actor;
    });
  }

  #textOf(error) {
    const retold = Object.hasOwn(RETOLD, error.code) && this.say(RETOLD[error.code]);
    return retold || (error.text ?? error.data?.text ?? error.message);
  }

  complain(text) {
    this.#notice = text;
    this.draw();
  }

  // Choosing

  get path() {
    return along(this.menu, this.trail);
  }

  /** The action whose arguments are being set. */
  get #opened() {
    const item = this.path.at(-1);
    return item?.command ? item : null;
  }

  #argument(kind) {
    return this.#opened?.arguments?.find((each) => each.kind === kind);
  }

  /** Whether an action is opened rather than sent. A feat that was just declared may have given it more targets. */
  needsMore({ command, arguments: open = [] }) {
    const isWanting = open.some(({ name, required }) => required && !(name in command));
    return isWanting || (this.#declaredIn === this.#turn && open.some(({ kind }) => kind === "targets"));
  }

  #forget() {
    if (this.targeted) this.menu = { items: [], isComing: true };
    Object.assign(this, { targeted: null, trail: [], given: {}, query: "", isHeld: false });
  }

  #go(trail) {
    Object.assign(this, { trail, given: {} });
    this.#notice = "";
    this.#settle();
    this.draw();
    if (this.isHeld || (this.path.at(-1)?.folded && !this.path.at(-1).items)) this.refresh();
  }

  search(text) {
    this.query = text;
    this.draw();
  }

  open(item) {
    this.#go([...this.path, item].map(keyOf));
  }

  back() {
    if (this.#page) this.show(null);
    else if (this.path.length) this.#go(this.trail.slice(0, this.path.length - 1));
    else if (this.targeted) this.#aimAt(null);
  }

  show(page) {
    this.#page = page;
    this.query = "";
    this.#settle();
    this.draw();
    const body = this.#element.shadowRoot.querySelector(".body");
    if (page?.story) body.scrollTop = body.scrollHeight;
  }

  pick(id) {
    this.#picked = id;
    this.refresh();
  }

  #aimAt(id) {
    this.targeted = id;
    this.menu = { items: [], isComing: true };
    this.#isMenuOfTurn = false;
    this.#page = null;
    this.#go([]);
    // A keyboard goes on from a card to what can be done.
    this.#element.shadowRoot.querySelector(".panel:has(.card:focus-visible) h2")?.focus();
    this.refresh();
  }

  /** A tap on someone: a target for the action that is open, or else what can be done to them. */
  target(id) {
    if (!this.view || !Object.hasOwn(this.view.combatants, id)) return;
    if (!this.actor) return this.show({ sheet: id });
    const isFor = (option) => idOf(option) === id;
    const open = this.#opened?.arguments?.filter(({ options }) => options?.some(isFor)) ?? [];
    const argument =
      open.find(({ kind }) => kind === "targets") ?? open.find((each) => each.option_kind === "combatant");
    if (argument) {
      const option = argument.options.find(isFor);
      return this.give(
        argument,
        argument.kind === "targets" ? toggledTarget(argument, this.#opened, this.given, option) : id,
      );
    }
    const here = this.path.at(-1);
    const aimed = !this.targeted && here?.items?.filter((item) => item.target === id);
    if (aimed?.length === 1) this.open(aimed[0]);
    else this.#aimAt(id);
  }

  choose(item, target) {
    if (item.command && !this.needsMore(item)) return this.act(item);
    this.#aimAt(target);
    this.open(item);
  }

  /** A tap on the ground: the centre or the destination of what is open, or with nothing open, of a move. */
  point(point) {
    const { path } = this;
    const further = trailToPoint(path.at(-1) ?? this.menu, (command) => path.length || command.do === "move");
    if (further && !this.#opened) this.#go([...path.map(keyOf), ...further]);
    const argument = this.#argument("point");
    if (argument) this.give(argument, point);
  }

  isAimedAt(id) {
    const command = this.#opened && commandOf(this.#opened, this.given);
    return command ? (command.targets ?? [command.target]).map(idOf).includes(id) : id === this.targeted;
  }

  give(argument, value) {
    this.given = withValue(this.#opened, this.given, argument, value);
    this.draw();
  }

  /** Set the text of the dice pad. Whole `faces` go by themselves, unless it changes again first. */
  type(text, faces = null) {
    this.typed = text;
    this.#later("faces", LAST_FACE_MS, faces && (() => this.answer(faces)));
    this.draw();
  }

  /** Return the `text` that a method has for a command, if it has come. It is asked for once the panel is drawn. */
  told(method, command) {
    const key = JSON.stringify([method, command]);
    if (this.#told.get(key)?.seq !== this.view.seq && !this.isHeld) this.#wanted.push({ key, method, command });
    return this.#told.get(key)?.text;
  }

  /** One at a time and only for what is shown, so that nothing waits on the odds. */
  async #askOn() {
    if (this.#isAsking || this.#isSending || !this.#stop || !this.#wanted.length) return;
    const [{ key, method, command }] = this.#wanted;
    const { seq } = this.view;
    this.#isAsking = true;
    const { text } = await this.#client.call(method, { command }).catch((error) => ({ text: error.text ?? "" }));
    this.#isAsking = false;
    this.#told.set(key, { seq, text });
    this.draw();
  }

  // Drawing

  #settle() {
    this.#isSettling = true;
    this.#later("settle", SETTLE_MS, () => {
      this.#isSettling = false;
      this.draw();
    });
  }

  draw() {
    if (!this.#stop) return;
    const root = this.#element.shadowRoot;
    const focused = root.activeElement;
    this.#wanted = [];
    patch(root, html("div", {}, this.view ? this.#whole() : html("p", { role: "alert" }, this.#notice)));
    if (!this.view) return;
    if (focused && (!focused.isConnected || focused.disabled || focused.matches("h2"))) this.#focus(root);
    this.#announce();
    this.#askOn();
  }

  /** A touch screen's keyboard would cover the dice, so there the keys are left to do the job. */
  #focus(root) {
    const box = matchMedia("(pointer: coarse)").matches ? [] : [".faces"];
    const wanted = [...box, ".body :is(.choices, .keys, .details) :is(button, input, select):enabled", "h2"];
    wanted
      .map((each) => root.querySelector(each))
      .find(Boolean)
      .focus({ preventScroll: true });
  }

  /** Tell the page of what has changed since it was last told. */
  #announce() {
    const { actor, view } = this;
    const here = this.#page || view.prompt ? null : this.path.at(-1);
    const item = here?.command ? { ...here, command: commandOf(here, this.given) } : (here ?? null);
    const news = { view: [view.seq, { view }], actor: [actor, { actor }], aim: [item, { actor, item }] };
    for (const [name, [mark, detail]] of Object.entries(news)) {
      if (same(mark, this.#announced[name] ?? null)) continue;
      this.#announced[name] = mark;
      this.#element.dispatchEvent(new CustomEvent(`bolas-${name}`, { detail, bubbles: true, composed: true }));
    }
  }

  get hasCards() {
    return !["bare", "brief"].some((name) => this.#element.hasAttribute(name));
  }

  #whole() {
    const { view, say } = this;
    const bare = this.#element.hasAttribute("bare");
    const brief = !bare && !this.hasCards;
    const prompt = (!this.#answersItself || (this.#notice && this.#triedAt === view.seq)) && this.#prompt;
    const states = { panel: true, bare, brief, settling: this.#isSettling, sending: this.#isSending };
    const last = button(
      "story",
      () => this.show({ story: true }),
      { class: "last", title: say("story") },
      this.#story.latest(),
    );
    if (!last.hasChildNodes()) last.append(html("span", {}, say("story")));
    const isYours = prompt || view.next_actors.includes(this.actor);
    return html(
      "div",
      {
        class: Object.keys(states)
          .filter((each) => states[each])
          .join(" "),
        "data-seq": view.seq,
        "aria-busy": `${this.#isSending || Boolean(this.menu.isComing)}`,
      },
      !bare && html("div", { class: "scene" }, castView(this), last),
      html(
        "div",
        { class: isYours ? "dock yours" : "dock", part: "dock" },
        html(
          "div",
          { class: "row head" },
          html("h2", { tabindex: -1, "aria-live": "polite", title: view.turn }, view.turn),
          prompt ? this.#takeBackButton() : this.#actorList(),
        ),
        html("p", { class: "notice", role: "alert" }, this.#notice || (!this.#isLive && say("offline"))),
        html("fieldset", { class: "body", disabled: !this.#isLive && !this.#page }, this.#body(prompt)),
        !prompt && this.actor && !(this.#page || this.targeted || this.path.length) && this.#foot(),
      ),
    );
  }

  #actorList() {
    const { view, actor } = this;
    const able = [...view.next_actors, ...view.off_turn_actors, actor];
    const ids = this.#mine().filter((id) => view.viewer !== "gm" || able.includes(id));
    const options = ids.map((id) =>
      html("option", { value: id, selected: id === actor, "data-key": id }, this.nameOf(id)),
    );
    const onchange = ({ target }) => this.pick(target.value);
    return ids.length > 1 && html("select", { class: "actor", "aria-label": this.say("who_acts"), onchange }, options);
  }

  #body(prompt) {
    if (prompt) return promptView(this, prompt);
    if (!this.#page) return this.actor && menuView(this);
    const { sheet, story } = this.#page;
    const title = sheet ? this.nameOf(sheet) : this.say(story ? "story" : "settings");
    const content = sheet ? sheetView(this, sheet) : story ? this.#story.whole() : this.#settings();
    const back = button("back", () => this.back(), { class: "back" }, this.say("back"));
    return html(
      "div",
      { class: "page", "data-key": title },
      html("div", { class: "row path" }, back, html("h3", {}, title)),
      content,
    );
  }

  #settings() {
    const tick = (name, on, off, label) => {
      const onchange = ({ target }) => this.set(name, target.checked ? on : off);
      const box = html("input", { type: "checkbox", name, checked: this.#setting(name) === on, onchange });
      return html("label", { class: "tick" }, box, this.say(label));
    };
    return [
      this.view.dice === "manual" &&
        tick("dice", "bolas", "own", this.view.viewer === "gm" ? "rolls_for_foes" : "rolls_for_me"),
      tick("ending", "auto", "manual", "ends_itself"),
      Object.entries(this.#declined).map(([purpose, question]) => {
        const askAgain = () => this.set("declined", JSON.stringify({ ...this.#declined, [purpose]: undefined }));
        return button(`ask ${purpose}`, askAgain, {}, this.say("ask_again", { question }));
      }),
    ];
  }

  #takeBackButton() {
    const taker = this.#mine().find((id) => this.view.may_take_back?.includes(id));
    return (
      taker && button("take back", () => this.#takeBack(taker), { disabled: !this.#isLive }, this.say("take_back"))
    );
  }

  #foot() {
    const { view, say } = this;
    const ending = this.menu.items.find(isEnding);
    const dice = view.dice === "manual" ? this.#setting("dice") : "bolas";
    const isDeclining = Object.keys(this.#declined).length > 0;
    const off = { disabled: !this.#isLive };
    return html(
      "div",
      { class: "row foot" },
      button(
        "settings",
        () => this.show({ settings: true }),
        { title: say("settings") },
        `⚙\ufe0e ${[say(`dice_${dice}`), ...(isDeclining ? [say("declining")] : [])].join(" · ")}`,
      ),
      this.#takeBackButton(),
      ending && button("end", () => this.act(ending), off, ending.label),
    );
  }
}

export class BolasPanel extends HTMLElement {
  static observedAttributes = ["actor", "bare", "brief", "dice", "ending"];
  #client = null;
  #seat = null;
  // Another tab of this seat may change its settings.
  #onStorage = () => this.#seat?.refresh();

  constructor() {
    super();
    this.attachShadow({ mode: "open" }).adoptedStyleSheets = [style];
    this.addEventListener("keydown", (event) => event.key === "Escape" && this.#seat?.back());
    // A page may have set it before this module was loaded.
    if (Object.hasOwn(this, "client")) {
      const { client } = this;
      delete this.client;
      this.client = client;
    }
  }

  /** A `Client` that is already `.with({ encounter })`. */
  get client() {
    return this.#client;
  }

  set client(client) {
    if (client === this.#client) return;
    this.#seat?.stop();
    this.shadowRoot.replaceChildren();
    this.#client = client;
    this.#seat = client ? new Seat(this, client) : null;
    if (this.isConnected) this.#seat?.start();
  }

  /** The id of the combatant whose menu is shown. */
  get acting() {
    return this.#seat?.actor ?? null;
  }

  /** Show the menu of another of the seat's combatants. */
  pick(id) {
    this.#seat?.pick(id);
  }

  /** Tell of a tap on a combatant elsewhere on the page. */
  target(id) {
    this.#seat?.target(id);
  }

  /** Tell of a choice from a `target`'s menu that the page drew itself. It is played, or opened if it needs more. */
  choose(item, target) {
    this.#seat?.choose(item, target);
  }

  /** Tell of a tap on the board, at `[x, y]` in metres. */
  point(point) {
    this.#seat?.point(point);
  }

  connectedCallback() {
    addEventListener("storage", this.#onStorage);
    this.#seat?.stop();
    this.#seat?.start();
  }

  disconnectedCallback() {
    removeEventListener("storage", this.#onStorage);
    this.#seat?.stop();
  }

  attributeChangedCallback() {
    this.#seat?.refresh();
  }
}

if (!customElements.get("bolas-panel")) customElements.define("bolas-panel", BolasPanel);
