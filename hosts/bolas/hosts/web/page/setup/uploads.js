// Sends the GM's files to be imported, whether chosen or dropped anywhere on the page, and keeps their sheets.
import { button, complaints, html, on } from "../dom.js";
import { errorText, guarded, say } from "../session.js";
import { areAlike, nameOf } from "../shelf.js";

// A request may be 4 MiB, and Base64 adds a third.
const BATCH_BYTES = 3_000_000;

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

/**
 * Keep imported entries, giving each its `key`, and return nodes that say what came of it.
 * `onForgotten(sheets)` is called if the GM then lets a sheet replace the earlier ones of its name.
 */
export async function keepImported(shelf, entries, onForgotten) {
  const counts = { imported: 0, already_kept: 0 };
  const notes = [];
  try {
    await shelf.refresh();
    for (const entry of entries) {
      const namesakes = shelf.sheets(entry.ruleset).filter((each) => nameOf(each) === nameOf(entry));
      const same = namesakes.find((each) => areAlike(each, entry));
      entry.key = same?.key ?? (await shelf.add(entry.ruleset, entry));
      counts[same ? "already_kept" : "imported"]++;
      if (!same && namesakes.length) notes.push(namesakeNote(shelf, entry, namesakes, onForgotten));
    }
  } catch (error) {
    const count = entries.length - counts.imported - counts.already_kept;
    notes.unshift(`${say("not_kept", { count })} ${errorText(error)}`);
  }
  const told = Object.entries(counts).filter(([, count]) => count);
  return [told.map(([code, count]) => html("p", {}, say(code, { count }))), complaints(notes)];
}

function namesakeNote(shelf, entry, earlier, onForgotten) {
  const name = nameOf(entry);
  const replace = guarded(async () => {
    if (!confirm(say("replace_sure", { name, count: earlier.length }))) return;
    await shelf.refresh();
    // With the new one forgotten meanwhile, this would leave none.
    const forgotten = shelf.get(entry.key) ? earlier : [];
    for (const { key } of forgotten) await shelf.put(key, null);
    note.closest("li").remove();
    await onForgotten(forgotten);
  });
  const label = say("replace_earlier", { name });
  const note = html("div", { class: "stack" }, say("namesake", { name }), button(label, replace));
  return note;
}
