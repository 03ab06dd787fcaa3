// The transport that needs no server: the Bolas wheel, running in this page or process under Pyodide.

import { BolasError, Client, requestText, resultOf } from "./client.js";

/**
 * Unpack `wheels` (URLs or bytes) into a loaded `pyodide`, take up the kept `logs`, and return a client.
 *
 * `logs` holds, by encounter id, each log's lines or its text. `keep(encounter, lines)` must store all the new lines or
 * none, and may be async: nobody sees a change until it returns, and if it throws, the change never happened.
 */
export async function pyodideClient({ pyodide, wheels = [], logs = {}, keep = (_encounter, _lines) => {} }) {
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const bytes of await Promise.all(wheels.map(bytesOf))) pyodide.unpackArchive(bytes, "wheel", { extractDir });
  pyodide.runPython("import importlib; importlib.invalidate_caches()");
  const bolas = pyodide.pyimport("bolas.hosts.protocol.embedded").Embedded();
  for (const [encounter, log] of logs instanceof Map ? logs : Object.entries(logs)) {
    resultOf(JSON.parse(bolas.restore(encounter, Array.isArray(log) ? log.join("\n") : log)));
  }
  const waiting = new Set();
  let queue = Promise.resolve();

  async function answer(request) {
    const reply = JSON.parse(bolas.handle(request));
    const grown = JSON.parse(bolas.unkept());
    try {
      for (const [encounter, lines] of grown) await keep(encounter, lines);
    } catch (cause) {
      bolas.discard();
      throw new BolasError("log_unwritable", `The log could not be kept: ${cause?.message ?? cause}`, { cause });
    }
    bolas.kept();
    if (grown.length) for (const wake of waiting) wake();
    return resultOf(reply);
  }

  // One at a time, so that lines are kept in order and no reply tells of a line that is not kept yet.
  function call(method, params) {
    const request = requestText(method, params);
    const result = queue.then(() => answer(request));
    queue = result.catch(() => {});
    return result;
  }

  async function follow({ after, ...params }, { onEvents, onLive }, signal) {
    let wake;
    const wakeUp = () => wake();
    waiting.add(wakeUp);
    signal.addEventListener("abort", wakeUp);
    try {
      for (let first = true; !signal.aborted; first = false) {
        const changed = new Promise((resolve) => (wake = resolve));
        const { events } = await call("events", { ...params, after });
        if (signal.aborted) return;
        if (first) onLive(true);
        after = events.at(-1)?.seq ?? after;
        if (events.length) await onEvents(events);
        await changed;
      }
    } finally {
      waiting.delete(wakeUp);
    }
  }

  return new Client({ call, follow });
}

async function bytesOf(wheel) {
  // Copied, since Pyodide refuses a subclass such as Node's Buffer.
  if (typeof wheel !== "string" && !(wheel instanceof URL)) return new Uint8Array(wheel);
  const response = await fetch(wheel);
  if (!response.ok) throw new BolasError("unreachable", `${wheel} answered ${response.status}.`);
  return response.arrayBuffer();
}
