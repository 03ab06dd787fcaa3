// The transport for `bolas serve --http`.

import { BolasError, Client, requestText, resultOf } from "./client.js";

const LONGEST_PAUSE_MS = 4_000;
// The server speaks every 15 seconds, so a stream that is silent for this long is dead.
const SILENCE_MS = 40_000;
const POLL_PATIENCE_MS = 4_000;
const POLL_EVENTS = 1_000;
// A browser allows six connections to a server, among all its tabs, and requests need some of them.
const MOST_STREAMS = 4;
const STAND_IN_POLL_MS = 700;
const STAND_IN_MS = 60_000;

/**
 * Return a client of the server at `url`, which must have its scheme and may have a path.
 * A request that gets no reply within `timeoutMs` is sent again, up to `retries` times, after pauses that double.
 * `follow` holds a stream, and polls for a while if a proxy holds it back or the browser has too many. With `pollMs`
 * it only polls, that often.
 */
export function httpClient({
  url,
  token,
  retries = 5,
  pauseMs = 250,
  timeoutMs = 15_000,
  pollMs = 0,
  fetch = globalThis.fetch,
}) {
  if (!/^https?:\/\/[^/]/i.test(url)) throw new TypeError(`The URL must start with http:// or https://: ${url}`);
  if (!/^[!-~]+$/.test(token ?? "")) throw new TypeError("The token must be visible ASCII, with no spaces.");
  const root = new URL(url);
  root.pathname = root.pathname.replace(/\/?$/, "/");
  const headers = { Authorization: `Bearer ${token}` };
  const pause = (attempt) => new Promise((go) => setTimeout(go, Math.min(pauseMs * 2 ** attempt, LONGEST_PAUSE_MS)));

  async function call(method, params, { attempts = retries, patienceMs = timeoutMs } = {}) {
    const request = {
      method: "POST",
      headers: { ...headers, "Content-Type": "application/json" },
      body: requestText(method, params),
    };
    for (let attempt = 0; ; attempt++) {
      try {
        const response = await fetch(new URL("rpc", root), { ...request, signal: AbortSignal.timeout(patienceMs) });
        return resultOf(await replyIn(response));
      } catch (cause) {
        if (cause instanceof BolasError) throw cause;
        if (attempt >= attempts) throw new BolasError("unreachable", `No reply from ${root}`, { cause });
      }
      await pause(attempt);
    }
  }

  /**
   * Yield lists of events until the connection is lost, and an empty list as soon as it is made.
   * Returns "poll" if a stream will not do for now, and "renew" if it should be made again at once.
   */
  async function* connection(params, signal) {
    const dropper = new AbortController();
    const drop = (next) => dropper.abort(next);
    signal.addEventListener("abort", drop);
    let watchdog = setTimeout(drop, Math.min(timeoutMs, POLL_PATIENCE_MS), "poll");
    if (globalThis.document) mindTheBrowser(root.origin, drop, dropper.signal);
    try {
      // Not EventSource, which Node lacks and which would put the token in the URL.
      const query = new URLSearchParams(Object.entries(params).filter(([, value]) => value !== undefined));
      const response = await fetch(new URL(`events?${query}`, root), { headers, signal: dropper.signal });
      if (response.status >= 500) return;
      if (!response.headers.get("Content-Type")?.startsWith("text/event-stream")) resultOf(await replyIn(response));
      const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
      for (let unread = "", isFirst = true, chunk; !(chunk = await reader.read()).done; isFirst = false) {
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, SILENCE_MS);
        if (isFirst) yield [];
        const lines = (unread + chunk.value).split("\n");
        unread = lines.pop();
        const events = lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice(5)));
        if (events.length) yield events;
      }
    } catch (error) {
      if (error instanceof BolasError) throw error;
      return dropper.signal.reason;
    } finally {
      clearTimeout(watchdog);
      signal.removeEventListener("abort", drop);
      drop();
    }
  }

  /** Yield what `connection` does, by asking again and again. */
  async function* polling(params, signal, until) {
    const ask = (after) =>
      call(
        "events",
        { ...params, after, limit: POLL_EVENTS },
        { attempts: 0, patienceMs: Math.min(timeoutMs, POLL_PATIENCE_MS) },
      );
    try {
      let { after } = params;
      let { events } = await ask(after);
      for (yield []; !signal.aborted; { events } = await ask(after)) {
        after = events.at(-1)?.seq ?? after;
        if (events.length) yield events;
        if (Date.now() > until) return "renew";
        if (events.length < POLL_EVENTS) await new Promise((go) => setTimeout(go, pollMs || STAND_IN_POLL_MS));
      }
    } catch (error) {
      if (error.code !== "unreachable") throw error;
    }
  }

  // A stream is the whole side's, and a query holds no list.
  async function follow({ after, actors: _, ...params }, { onEvents, onLive }, signal) {
    let [attempt, next] = [0, undefined];
    async function* source() {
      const asked = { ...params, after };
      if (pollMs) next = yield* polling(asked, signal, Infinity);
      else if (next === "poll") next = yield* polling(asked, signal, Date.now() + STAND_IN_MS);
      else next = yield* connection(asked, signal);
    }
    while (!signal.aborted) {
      for await (const events of source()) {
        if (signal.aborted) return;
        attempt = 0;
        after = events.at(-1)?.seq ?? after;
        await (events.length ? onEvents(events) : onLive(true));
      }
      if (signal.aborted || next === "poll" || next === "renew") continue;
      if (attempt === 0) onLive(false);
      await pause(attempt++);
    }
  }

  return new Client({ call, follow });
}

/** Drop a stream once enough newer ones are open in this browser, or when it may have died while a phone slept. */
function mindTheBrowser(origin, drop, signal) {
  const others = new BroadcastChannel(`bolas streams ${origin}`);
  let newer = 0;
  others.onmessage = () => ++newer >= MOST_STREAMS && drop("poll");
  others.postMessage("opened");
  signal.addEventListener("abort", () => others.close());
  const renew = () => document.hidden || drop("renew");
  document.addEventListener("visibilitychange", renew, { signal });
  addEventListener("online", renew, { signal });
}

/** Return the JSON-RPC reply in a response. What a proxy says while the server is down throws a plain `Error`. */
async function replyIn(response) {
  const text = await response.text();
  if (text.startsWith('{"jsonrpc"')) return JSON.parse(text);
  const message = `${response.url} answered ${response.status}, and not as Bolas does.`;
  throw response.status >= 500 ? new Error(message) : new BolasError("not_bolas", message);
}
