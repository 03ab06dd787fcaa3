// Sends the GM's files to be imported, whether chosen or dropped anywhere on the page, and keeps their sheets.
import { complaints, html, on } from "../dom.js";
import { keptNotes } from "../party.js";
import { errorText, guarded, say } from "../session.js";
import { revisionOf } from "../shelf.js";

// A request may be 4 MiB, and Base64 adds a third.
const BATCH_BYTES = 3_000_000;
const BATCH_SHEETS = 100;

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

async function upload(client, files) {
  const tooBig = files.filter(({ size }) => size > BATCH_BYTES);
  const errors = tooBig.map(({ name }) => `${name}: ${say("too_big")}`);
  const all = { entries: [], scenarios: [], libraries: [], errors };
  for (const batch of batches(files.filter((each) => !tooBig.includes(each)))) {
    const encoded = await Promise.all(batch.map(async (file) => ({ name: file.name, data: await inBase64(file) })));
    const found = await client.import({ files: encoded });
    for (const key of Object.keys(all)) all[key].push(...found[key]);
  }
  return all;
}

/** Return the control for choosing files. `onImported` gets all that they held, as `import` gives it. */
export function dropZone(client, catcher, onImported) {
  const input = html("input", { type: "file", multiple: true });
  const zone = html("label", { class: "drop" }, html("b", {}, say("drop")), html("span", {}, say("drop_hint")), input);
  const take = guarded(async (files) => {
    zone.ariaBusy = "true";
    try {
      await onImported(await upload(client, [...files]));
    } finally {
      zone.ariaBusy = null;
      input.value = "";
    }
  });
  on(input, "change", () => take(input.files));
  on(catcher, "dragover", (event) => event.preventDefault());
  on(catcher, "drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files);
  });
  return zone;
}

/** Keep imported entries. Returns them as `kept`, each with its `key` if it has one, and `notes` on what came of it. */
export async function keepImported(shelf, entries, onChanged, library = undefined) {
  const [told, notes] = [[], []];
  try {
    for (let at = 0; at < entries.length; at += BATCH_SHEETS)
      told.push(...(await shelf.client.keep_sheets({ entries: entries.slice(at, at + BATCH_SHEETS), library })).kept);
  } catch (error) {
    notes.push(`${say("not_kept", { count: entries.length - told.length })} ${errorText(error)}`);
  }
  await shelf.refresh();
  const kept = entries.map(
    (entry, at) => shelf.character(told[at]?.key) ?? { ...entry, ...revisionOf(told[at] ?? {}) },
  );
  return { kept, notes: [complaints(notes), keptNotes(shelf, told, onChanged)] };
}
