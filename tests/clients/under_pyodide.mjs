// Drives the Pyodide client for test_pyodide.py, and reports what it saw.

import { readFileSync } from "node:fs";
import { pyodideClient } from "../../clients/js/index.js";
import { loadPyodide } from "../../clients/js/node_modules/pyodide/pyodide.mjs";

const { wheels, fights, scenario } = JSON.parse(readFileSync(0, "utf-8"));
const pyodide = await loadPyodide();
const caught = (promise) => promise.catch(({ code }) => code);
const logs = {};
let diskIsFull = false;

async function keep(encounter, lines) {
  await new Promise((resolve) => setTimeout(resolve));
  if (diskIsFull) throw new Error("disk full");
  (logs[encounter] ??= []).push(...lines);
}

let client = await pyodideClient({ pyodide, wheels: wheels.map((path) => readFileSync(path)), keep });
const report = { results: {} };
for (const [encounter, requests] of Object.entries(fights)) {
  const results = (report.results[encounter] = []);
  for (const [method, params] of requests) {
    results.push(await caught(client[method]({ encounter, ...params })));
    // At every prompt, start again from nothing but the kept lines.
    if (results.at(-1).prompt) client = await pyodideClient({ pyodide, logs: { [encounter]: logs[encounter] }, keep });
  }
}
report.logs = structuredClone(logs);

const gm = client.with({ encounter: "fresh" });
const party = gm.with({ viewer: "party" });
const endTurn = (actor) => ({ command: { do: "end_turn", actor } });
diskIsFull = true;
report.unkept = { create: await caught(gm.create({ scenario })), view: await caught(gm.view()) };
diskIsFull = false;
await gm.create({ scenario });

const streamed = [];
const stop = party.follow({ after: 2 }, { onEvents: (events) => streamed.push(...events) });
diskIsFull = true;
Object.assign(report.unkept, { do: await caught(party.do(endTurn("mira"))), seq: (await gm.view()).seq });
diskIsFull = false;
await Promise.all([party.do(endTurn("bren")), party.do(endTurn("mira"))]);
report.stream = { wanted: (await party.events({ after: 2 })).events, streamed };
report.relayed = [
  await caught(party.call("undo", { viewer: "gm" })),
  await caught(party.with({ viewer: "foes" }).do(endTurn("ogre"))),
];
await gm.view();
stop();
await gm.do(endTurn("ogre"));
report.fresh = { kept: logs.fresh, exported: (await gm.export()).log };

const forged = logs.fresh.join("\n").replace('"hp":60', '"hp":6');
report.forged = await caught(pyodideClient({ pyodide, logs: { fresh: forged } }));
report.why = (await gm.why({ who: "ogre", field: "hp", lang: "ja" })).value;
report.roll = (await gm.roll({ command: "2d6+1", dice: [3, 4] })).text;
report.installed = pyodide
  .runPython("from importlib.metadata import distributions; ' '.join(sorted(each.name for each in distributions()))")
  .split(" ");
console.log(JSON.stringify(report));
