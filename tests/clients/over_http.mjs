// Drives the HTTP client for test_http_client.py over a line that fails, and reports what it saw.

import { readFileSync } from "node:fs";
import { httpClient } from "../../clients/js/index.js";

const { url, token, scenario } = JSON.parse(readFileSync(0, "utf-8"));
const connect = (options) => httpClient({ url, token, pauseMs: 1, ...options }).with({ encounter: "沼 & ?" });
const endTurn = (actor) => ({ command: { do: "end_turn", actor } });
const failure = async (attempt) => {
  try {
    await attempt();
  } catch ({ name, code, place, commandId }) {
    return { name, code, place, commandId };
  }
};
const report = {};
const gm = connect();
await gm.create({ scenario });
const { tokens } = await gm.tokens();

const seat = gm.with({ viewer: "party", actors: ["mira"] });
report.seat = {
  other: await failure(() => seat.do({ ...endTurn("bren"), actors: ["bren"] })),
  first: await new Promise((onEvents, onError) => {
    const stop = seat.follow({}, { onEvents: (events) => onEvents(stop() ?? events[0].seq), onError });
  }),
};

// The server gets each try. The first reply is lost, and a proxy's error takes the place of the second.
let tries = 0;
const lossy = connect({
  async fetch(...request) {
    const response = await fetch(...request);
    if (++tries === 1) throw new TypeError("connection reset");
    return tries === 2 ? new Response("Bad Gateway", { status: 502 }) : response;
  },
});
report.retry = { outcome: await lossy.do(endTurn("mira")), log: (await gm.events({ after: 4 })).events, tries };

// Each connection gives a byte at a time, and ends after 400: in the middle of an event.
async function brittle(...request) {
  const response = await fetch(...request);
  let left = 400;
  const cut = new TransformStream({
    transform(chunk, out) {
      for (const byte of chunk) if (left-- > 0) out.enqueue(Uint8Array.of(byte));
      if (left <= 0) out.terminate();
    },
  });
  return new Response(response.body.pipeThrough(cut), response);
}
const [streamed, live] = [[], []];
let stop;
const caughtUp = new Promise((resolve, onError) => {
  stop = connect({ token: tokens.party, fetch: brittle }).follow(
    { after: 2, text: true, lang: "ja" },
    {
      onEvents: (events) => streamed.push(...events) && events.at(-1).type === "action_undone" && resolve(),
      onLive: (isLive) => live.push(isLive),
      onError,
    },
  );
});
await gm.do(endTurn("bren"));
await gm.do({ command: { do: "attack", actor: "ogre", target: "mira" } });
await gm.undo();
await caughtUp;
stop();
const { events: wanted } = await gm.events({ after: 2, viewer: "party", text: true, lang: "ja" });
report.stream = { streamed, wanted, live };

const dead = () => Promise.reject(new TypeError("no route"));
const following = (client) => new Promise((_, onError) => client.follow({}, { onEvents() {}, onError }));
report.errors = {
  refused: await failure(() => gm.do({ command: { do: "attack", actor: "ogre", target: "nobody" }, command_id: "a" })),
  token: await failure(() => connect({ token: "wrong" }).view()),
  streamToken: await failure(() => following(connect({ token: "wrong" }))),
  path: await failure(() => connect({ url: `${url}/elsewhere` }).view()),
  dead: await failure(() => connect({ fetch: dead, retries: 2 }).undo({ command_id: "b" })),
  scheme: await failure(() => connect({ url: url.replace("http://", ""), fetch: dead })),
  viewer: await failure(() => gm.with({ viewer: undefined })),
};

const proxied = (address) => Promise.resolve(Response.json({ jsonrpc: "2.0", id: 1, result: `${address}` }));
report.proxied = await connect({ url: "https://table.example/bolas", fetch: proxied }).view();
console.log(JSON.stringify(report));
