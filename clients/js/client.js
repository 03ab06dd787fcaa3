// The interface that every transport shares: a function for each method of the protocol, and a live stream of events.

const CHANGES = ["create", "do", "answer", "say", "undo", "redo", "void", "take_back", "play_turn"];
const QUERIES = [
  "view",
  "events",
  "actions",
  "menu",
  "suggest",
  "odds",
  "preview",
  "way",
  "carry",
  "list",
  "export",
  "why",
  "roll",
  "words",
  "tokens",
];
/** Only an HTTP server has these. */
const OF_LINKS = ["links", "add_link", "revoke_link", "revoke_room", "move_links", "replay"];
const OF_CHANCES = ["start_chances", "chances", "stop_chances"];
const OF_PICTURES = ["pictures", "picture", "set_portrait", "set_background"];
const OF_FORMS = ["sheet_form", "make_sheet", "check_sheet"];
const OF_SIMULATING = ["start_simulation", "simulation", "stop_simulation", "simulation_pages"];
const OF_JOBS = [...OF_SIMULATING, "start_import", "imports", "settle_import"];
const OF_THE_DESK = [...OF_FORMS, ...OF_JOBS, "import", "check", "simulate", "games", "shelf", "shelve", "qr"];
const OF_SHEETS = ["bestiary", "sheet", "keep_sheets", "save_sheet", "restore_sheet", "revert_sheet", "forget_sheet"];
const OF_THE_CAMPAIGN = [...OF_SHEETS, "campaign", "seats", "save_fight", "preview_fight", "begin_fight", "mark_fight"];
const WITHOUT_ENCOUNTER = ["list", "roll", "words", ...OF_THE_DESK, ...OF_THE_CAMPAIGN];

/** A refusal or a failure. Branch on `code`; `message` is for people. */
export class BolasError extends Error {
  name = "BolasError";

  constructor(code, message, { details = {}, place = undefined, text = undefined, cause = undefined } = {}) {
    super(message, { cause });
    Object.assign(this, { code, details, place, text });
  }
}

/** Return a JSON-RPC reply's result, or throw its error. */
export function resultOf({ result, error }) {
  if (error) throw new BolasError(error.data.code, error.message, error.data);
  return result;
}

export const requestText = (method, params) => JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });

// Not randomUUID, which a page served over plain HTTP on a LAN does not have.
const freshId = () => [...crypto.getRandomValues(new Uint32Array(4))].map((each) => each.toString(36)).join("-");

/** Made by `httpClient` or `pyodideClient`. Each method of the protocol is a function: `client.view({ encounter })`. */
export class Client {
  #transport;
  #fixed;

  /** A transport has `call(method, params)`, which gives a result, and `follow(params, listener, signal)`. */
  constructor(transport, fixed = {}) {
    this.#transport = transport;
    this.#fixed = fixed;
    for (const method of [
      ...CHANGES,
      ...QUERIES,
      ...OF_LINKS,
      ...OF_CHANCES,
      ...OF_PICTURES,
      ...OF_THE_DESK,
      ...OF_THE_CAMPAIGN,
    ])
      this[method] = (params) => this.call(method, params);
  }

  /** Return a client that always sends these params. Nothing overrides them, so a side's requests may be relayed. */
  with(params) {
    for (const [name, value] of Object.entries(params)) {
      // A viewer that was looked up and not found must not become the GM.
      if (value === undefined || value === null) throw new TypeError(`with() was given no value for ${name}.`);
    }
    return new Client(this.#transport, { ...params, ...this.#fixed });
  }

  /** Call a method by name. A change gets a `command_id` if it has none, so that sending it again is harmless. */
  async call(method, given = {}) {
    /** @type {Record<string, unknown>} */
    const params = { ...given, ...this.#fixed };
    if (WITHOUT_ENCOUNTER.includes(method)) delete params.encounter;
    if (!CHANGES.includes(method)) return this.#transport.call(method, params);
    params.command_id ??= freshId();
    try {
      return await this.#transport.call(method, params);
    } catch (error) {
      throw Object.assign(error, { commandId: params.command_id });
    }
  }

  /**
   * Give `onEvents` each event above `after`, once and in order, and then each new one. Returns a function that stops.
   * `onLive(boolean)` hears of the connection, and `onError` of whatever ends the stream for good.
   */
  follow({ after = 0, ...params }, { onEvents, onLive = () => {}, onError = console.error }) {
    const stopper = new AbortController();
    this.#transport
      .follow({ ...params, ...this.#fixed, after }, { onEvents, onLive }, stopper.signal)
      .catch(onError)
      .finally(() => stopper.abort());
    return () => stopper.abort();
  }
}
