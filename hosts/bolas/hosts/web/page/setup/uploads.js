// Sends the GM's files to be imported, whether chosen or dropped anywhere on the page, and shows how that goes.
import { button, complaints, fill, html, on } from "../dom.js";
import { keptNotes } from "../party.js";
import { errorText, guarded, say } from "../session.js";
import { revisionOf } from "../shelf.js";

// A request may be 4 MiB, and Base64 adds a third.
const BATCH_BYTES = 3_000_000;
const BATCH_SHEETS = 100;
const POLL_MS = 250;

const inBase64 = (file) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(`${reader.result}`.replace(/^[^,]*,?/, ""));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });

/** As few batches as fit, so that a scenario travels with the sheets that it names. */
function batches(files) {
  const found = [];
  let room = 0;
  for (const file of files) {
    if (file.size >= room) {
      found.push([]);
      room = BATCH_BYTES;
    }
    found.at(-1).push(file);
    room -= file.size + 1_000;
  }
  return found;
}

/** The imports that this tab began, each with the screen that it was for. A reload keeps them. */
const begunHere = (key) => sessionStorage.getItem(`import:${key}`) === location.hash;
const isGoing = ({ state }) => state === "waiting" || state === "running";
const sum = (reports, key) => reports.reduce((total, each) => total + each[key], 0);

function filesOf(...reports) {
  const [name, ...others] = reports.flatMap((each) => each.files);
  return others.length ? say("importing.and_others", { name, count: others.length }) : name;
}

function progress(reports) {
  const [value, max] = [sum(reports, "done"), sum(reports, "total")];
  const text = say("importing.reading", { files: filesOf(...reports), done: value, total: max });
  return html("label", { class: "progress" }, text, html("progress", { value, max }));
}

/**
 * Return the control for choosing files, with the progress and the errors of every import that the server has.
 * `onImported` gets all that the files held, once the server has kept the sheets, and whether it `hasUnread` any.
 */
export function dropZone(client, catcher, onImported) {
  const input = html("input", { type: "file", multiple: true });
  const zone = html("label", { class: "drop" }, html("b", {}, say("drop")), html("span", {}, say("drop_hint")), input);
  const [going, ended] = [html("div"), html("div", { class: "stack", "aria-live": "polite" })];
  const node = html("div", { class: "stack imports" }, zone, going, ended);
  let [working, pending, unsent, drawn] = [Promise.resolve(), 0, [], ""];

  /** One thing at a time, so that nothing is used twice. */
  function inTurn(work) {
    pending++;
    working = working.then(guarded(work)).then(() => {
      if (--pending === 0) zone.ariaBusy = null;
    });
  }

  async function use(reports) {
    const all = (key) => reports.flatMap(({ found }) => found[key]);
    const hasUnread = unsent.length > 0 || reports.some(({ errors }) => errors.length);
    await onImported({ entries: all("entries"), scenarios: all("scenarios"), libraries: all("libraries"), hasUnread });
    for (const { key } of reports) {
      sessionStorage.removeItem(`import:${key}`);
      await client.settle_import({ key });
    }
  }

  function notice(report) {
    const { key, state, errors, found } = report;
    const files = filesOf(report);
    const act = (label, work) =>
      button(say(`importing.${label}`), () =>
        inTurn(async () => {
          const { imports } = await client.imports();
          // Another tab may have been first.
          await work(imports.filter((each) => each.key === key && each.found));
          await watch();
        }),
      );
    const kept = found?.entries.filter((each) => each.kept).length;
    const count = found ? found.entries.length - kept + found.scenarios.length + found.libraries.length : 0;
    return html(
      "div",
      { class: "stack complaints" },
      state !== "done" && html("p", {}, say("importing.stopped", { files })),
      found && html("p", {}, say("importing.waiting", { files, kept, count })),
      errors.length > 0 && [
        html("b", {}, say("importing.unread", { files, count: errors.length })),
        html(
          "ul",
          { class: "unread", tabindex: 0 },
          errors.map((text) => html("li", {}, text)),
        ),
      ],
      html(
        "div",
        { class: "row" },
        found && act("use", use),
        act("dismiss", () => client.settle_import({ key, dismiss: true })),
      ),
    );
  }

  /** Show how the imports stand. This tab's own are used together, once all of them have ended. */
  async function watch() {
    let { imports } = await client.imports();
    const own = imports.filter(({ key }) => begunHere(key));
    const ready = own.some(isGoing) ? [] : own.filter((each) => each.found);
    if (ready.length && node.isConnected) {
      await use(ready);
      ({ imports } = await client.imports());
    }
    const running = imports.filter((each) => isGoing(each) || (own.some(isGoing) && own.includes(each)));
    const over = imports.filter((each) => !running.includes(each));
    fill(going, running.length > 0 && progress(running));
    const now = JSON.stringify([unsent, over.map(({ key, found }) => [key, !found])]);
    if (now !== drawn) fill(ended, complaints(unsent), over.map(notice));
    drawn = now;
    return running.length > 0;
  }

  /** Watch for as long as any is running. A server that is away for a moment may come back with it finished. */
  async function follow() {
    const retry = (error) => (error.code === "unreachable" ? node.isConnected : Promise.reject(error));
    while (await watch().catch(retry)) {
      zone.ariaBusy = "true";
      if (pending > 1) return;
      await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  }

  async function send(files) {
    // Only once the server has the files can it go on alone.
    const warn = (event) => event.preventDefault();
    addEventListener("beforeunload", warn);
    fill(going, html("label", { class: "progress" }, say("importing.sending"), html("progress")));
    unsent = files.filter(({ size }) => size > BATCH_BYTES).map(({ name }) => `${name}: ${say("too_big")}`);
    for (const batch of batches(files.filter(({ size }) => size <= BATCH_BYTES))) {
      const failed = ({ name }, error) => void unsent.push(`${name}: ${errorText(error)}`);
      const encode = (file) =>
        inBase64(file).then(
          (data) => ({ name: file.name, data }),
          (error) => failed(file, error),
        );
      const encoded = (await Promise.all(batch.map(encode))).filter(Boolean);
      try {
        if (!encoded.length) continue;
        const { key } = await client.start_import({ files: encoded });
        sessionStorage.setItem(`import:${key}`, location.hash);
      } catch (error) {
        for (const file of encoded) failed(file, error);
      }
    }
    removeEventListener("beforeunload", warn);
    await follow();
  }

  function take(chosen) {
    const files = [...chosen];
    input.value = "";
    zone.ariaBusy = "true";
    inTurn(() => send(files));
  }

  on(input, "change", () => take(input.files));
  on(catcher, "dragover", (event) => event.preventDefault());
  on(catcher, "drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files);
  });
  inTurn(follow);
  return node;
}

/**
 * Keep those entries that the server has not. Returns all as `kept`, each with its `key` if it has one, and `notes` on
 * what came of it.
 */
export async function keepImported(shelf, entries, onChanged, library = undefined) {
  const told = new Map(entries.filter((each) => each.kept).map((each) => [each, each.kept]));
  const [rest, notes] = [entries.filter((each) => !each.kept), []];
  try {
    for (let at = 0; at < rest.length; at += BATCH_SHEETS) {
      const { kept } = await shelf.client.keep_sheets({ entries: rest.slice(at, at + BATCH_SHEETS), library });
      for (const [offset, each] of kept.entries()) told.set(rest[at + offset], each);
    }
  } catch (error) {
    notes.push(`${say("not_kept", { count: entries.length - told.size })} ${errorText(error)}`);
  }
  await shelf.refresh();
  const kept = entries.map(
    (entry) => shelf.character(told.get(entry)?.key) ?? { ...entry, ...revisionOf(told.get(entry) ?? {}) },
  );
  return { kept, notes: [complaints(notes), keptNotes(shelf, [...told.values()], onChanged)] };
}
