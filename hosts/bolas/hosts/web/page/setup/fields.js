// Draws the fields that `sheet_form` describes. It knows no game and no key.
// A field reads and writes through a slot, and a write copies only the way down to it: all else stays as it was.
import { button, fill, html, labelled, on, select, ticked } from "../dom.js";
import { language, say } from "../session.js";

const SIMPLE = ["number", "text", "choice", "flag"];
const plain = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]/g, "");

export const isTable = (value) => value?.constructor === Object;
const listed = (value) => [value ?? []].flat();

/** A key as a table spells it, since a file may have `HP` for `hp`. */
const spelled = (table, key) => Object.keys(table ?? {}).find((each) => plain(each) === plain(key)) ?? key;

/** What is not a number is kept as typed, for the server to say what is wrong with it. */
function asNumber(text) {
  const narrow = text
    .normalize("NFKC")
    .replace(/^[−ー]/, "-")
    .trim();
  return /^[+-]?\d{1,15}(\.\d+)?$/.test(narrow) ? Number(narrow) : text;
}

function keySlot(outer, key, short) {
  function table() {
    const value = outer.get();
    return short && typeof value === "string" ? { [short]: value } : (value ?? {});
  }
  function set(value) {
    const own = short === undefined ? key : spelled(table(), key);
    const pairs = Object.entries({ ...table(), [own]: value });
    outer.set(Object.fromEntries(pairs.filter(([, each]) => each !== undefined)));
  }
  const get = () => new Map(Object.entries(table())).get(short === undefined ? key : spelled(table(), key));
  return { place: outer.place ? `${outer.place}.${key}` : key, get, set };
}

const rowSlot = (outer, at) => ({
  place: `${outer.place}[${at + 1}]`,
  get: () => listed(outer.get())[at],
  set: (value) => outer.set(listed(outer.get()).with(at, value ?? "")),
});

const optionFor = ({ options }, value) =>
  options?.find((each) => [each.value, ...(each.also ?? [])].some((name) => plain(`${name}`) === plain(`${value}`)));

/**
 * Return the fields of a record's `shape`, for the value in `slot`. Each has a `data-place`, as errors name it.
 * `page` has the `sheet()`, what is `unfolded`, the open `pickers`, and `redraw(key)`, which focuses that control.
 */
export function fieldsOf(shape, slot, page) {
  const control = ({ place }, part = "") => ({ "data-key": `${page.prefix}${place}${part}` });
  const placed = (slot, ...children) => html("div", { "data-place": slot.place }, children);

  function change(slot, value, focus = control(slot)) {
    slot.set(value);
    page.redraw(focus["data-key"]);
  }

  function box(shape, slot) {
    const isDigits = shape.type === "number" && (shape.least ?? -1) >= 0;
    const attributes = { name: shape.key, inputmode: isDigits && "numeric", autocomplete: "off", ...control(slot) };
    const input = html("input", { value: slot.get(), placeholder: shape.default, ...attributes });
    on(input, "input", () => {
      const typed = shape.type === "number" ? asNumber(input.value) : input.value;
      slot.set(input.value.trim() ? typed : undefined);
    });
    if (!shape.among) return input;
    const names = html("datalist", { id: `names-${control(slot)["data-key"].replace(/\s/g, "_")}` });
    input.setAttribute("list", names.id);
    on(input, "focus", () => {
      const among = page.sheet()[shape.among];
      const ids = isTable(among) ? Object.keys(among) : listed(among).map((each) => each?.id);
      names.replaceChildren(...ids.map((value) => html("option", { value })));
    });
    return [input, names];
  }

  function choice(shape, slot) {
    const value = slot.get() ?? shape.default ?? undefined;
    const current = optionFor(shape, value)?.value ?? value;
    const pairs = shape.options.map((each) => [each.value, each.label]);
    if (current !== undefined && !optionFor(shape, value)) pairs.push([current, current]);
    if (current === undefined || !(shape.required || shape.default)) pairs.unshift([undefined, say("form.unset")]);
    if (shape.open) pairs.push([null, say("form.another")]);
    const list = select(pairs, current, { name: shape.key, ...control(slot) });
    return on(list, "change", () =>
      list.chosen() === null ? change(slot, prompt(shape.label)?.trim() || slot.get()) : slot.set(list.chosen()),
    );
  }

  function simple(shape, slot) {
    if (shape.type !== "flag")
      return placed(slot, labelled(shape.label, (shape.type === "choice" ? choice : box)(shape, slot)));
    // Left unsaid, such a flag follows from the rest of the sheet.
    if (shape.default === null && !shape.usual) {
      const options = [true, false].map((value) => ({ value, label: say(value ? "form.yes" : "form.no") }));
      return simple({ ...shape, type: "choice", options }, slot);
    }
    const checked = slot.get() ?? shape.default;
    const tick = html("input", { type: "checkbox", name: shape.key, checked, ...control(slot) });
    on(tick, "change", () => slot.set(tick.checked === Boolean(shape.default) ? undefined : tick.checked));
    return placed(slot, ticked(shape.label, tick));
  }

  function record(shape, slot, { needs = [], without = undefined } = {}) {
    const own = (each) => keySlot(slot, each.key, shape.short ?? null);
    const isSet = (each) => ![undefined, null, each.default].includes(own(each).get());
    const isShown = (each) => each.usual || needs.includes(each.key);
    const all = shape.fields.filter((each) => each.key !== without);
    const grid = (fields) => {
      const inOrder = fields.toSorted((one, other) => +SIMPLE.includes(other.type) - +SIMPLE.includes(one.type));
      const nodes = inOrder.map((each) => field(each, own(each)));
      return nodes.length > 0 && html("div", { class: "fields" }, nodes);
    };
    const rest = all.filter((each) => !isShown(each));
    const names = rest.filter(isSet).map(({ label }) => label);
    const title = names.length ? say("form.more_set", { names: names.join(say("comma")) }) : say("form.more");
    return [grid(all.filter(isShown)), rest.length > 0 && folded(title, control(slot, ":more"), page, grid(rest))];
  }

  /** A button that adds something: at once, or once a name is picked from those in `names`. */
  function adder(shape, slot, names, add, taken = []) {
    const attributes = { "aria-label": say("form.add_to", shape), class: "add", ...control(slot, ":add") };
    if (!names) return button(say("form.add"), () => add(), attributes);
    const key = attributes["data-key"];
    const opener = button(say("form.add"), open, attributes);

    function open() {
      const offered = (names.options ?? []).filter((each) => !taken.some((name) => optionFor(names, name) === each));
      const node = picker(shape.label, offered, names.open ?? true, add, () => page.redraw(key));
      page.pickers.set(key, node);
      opener.replaceWith(node);
      node.querySelector("input").dataset.key = key;
      node.querySelector("input").focus();
      node.scrollIntoView({ block: "nearest" });
    }

    return page.pickers.get(key) ?? opener;
  }

  const remover = (name, remove) => button("×", remove, { class: "icon", "aria-label": say("form.remove", { name }) });

  function about(names, value) {
    const { label = value, summary = "" } = optionFor(names, value) ?? {};
    return html("p", { class: "about" }, html("b", {}, label), summary && html("small", { class: "hint" }, summary));
  }

  const row = (slot, remove, ...content) =>
    html("li", { "data-place": slot.place }, html("div", { class: "stack" }, content), remove);

  function list(shape, slot) {
    const { entry } = shape;
    const rows = () => listed(slot.get());
    const lead = entry.short ? entry.fields.find(({ key }) => key === entry.short) : entry;
    const names = lead.type === "choice" ? lead : undefined;

    function drawn(value, at) {
      const inner = rowSlot(slot, at);
      const name = isTable(value) ? (value.id ?? value.name) : value;
      const label = optionFor(lead, name)?.label ?? (name || `${shape.label} ${at + 1}`);
      const remove = remover(label, () => change(slot, rows().toSpliced(at, 1), control(slot, ":add")));
      if (entry.type !== "record")
        return row(inner, remove, names ? about(names, name) : simple({ ...entry, label: `${at + 1}` }, inner));
      const needs = names && optionFor(names, name)?.needs;
      return row(inner, remove, names && about(names, name), record(entry, inner, { needs, without: entry.short }));
    }

    function add(name) {
      const last = rows().at(-1);
      // A second weapon or section is likely to be like the first.
      const like = Object.entries(entry.start ?? {}).map(([key, value]) => [key, last?.[key] ?? value]);
      const added = rowSlot(slot, rows().length);
      const first = names ? optionFor(names, name)?.needs?.[0] : entry.fields?.[0].key;
      const focus = first ? control(keySlot(added, first)) : names ? control(slot, ":add") : control(added);
      change(slot, [...rows(), name ?? (entry.type === "record" ? Object.fromEntries(like) : "")], focus);
    }

    return [html("ul", {}, rows().map(drawn)), adder(shape, slot, names, add, entry.short ? [] : rows())];
  }

  function table(shape, slot) {
    const { entry, names } = shape;
    const keys = Object.keys(slot.get() ?? {});

    function drawn(key) {
      const inner = keySlot(slot, key);
      const label = optionFor(names, key)?.label ?? key;
      const remove = remover(label, () => change(inner, undefined, control(slot, ":add")));
      if (entry.type === "record") return row(inner, remove, about(names, key), record(entry, inner));
      // Emptying a box must not take its row away.
      const input = box(entry, { ...inner, set: (value) => inner.set(value ?? "") });
      return row(inner, remove, html("label", { class: "pair" }, about(names, key), input));
    }

    function add(key) {
      const inner = keySlot(slot, key);
      const first = entry.type === "record" ? keySlot(inner, entry.fields[0].key) : inner;
      const start = shape.first ?? entry.start ?? (entry.type === "number" ? 1 : "");
      change(inner, inner.get() ?? start, control(first));
    }

    return [html("ul", {}, keys.map(drawn)), adder(shape, slot, names, add, keys)];
  }

  /** A record that a sheet may be without, such as a shield. */
  function optional(shape, slot) {
    const add = () => change(slot, { ...shape.start }, control(keySlot(slot, shape.fields[0].key)));
    if (!slot.get()) return adder(shape, slot, undefined, add);
    const remove = remover(shape.label, () => change(slot, undefined, control(slot, ":add")));
    return html("ul", {}, row(slot, remove, record(shape, slot)));
  }

  /** A list of a fixed length, whose `entries` each have a field of their own. */
  function fixed({ entries }, slot) {
    const nodes = entries.map((each, at) => field(each, rowSlot(slot, at)));
    return html("div", { class: "fields" }, nodes);
  }

  function field(shape, slot) {
    if (SIMPLE.includes(shape.type)) return simple(shape, slot);
    const draw = { list, table, record: optional, row: fixed }[shape.type];
    return html("fieldset", { "data-place": slot.place }, html("legend", {}, shape.label), draw(shape, slot));
  }

  return record(shape, slot);
}

/** Something folded away, which stays open when it is drawn again. */
export function folded(title, attributes, { unfolded }, ...content) {
  const key = attributes["data-key"];
  const node = html("details", { open: unfolded.has(key) }, html("summary", attributes, title), content);
  return on(node, "toggle", () => (node.open ? unfolded.add(key) : unfolded.delete(key)));
}

/** A list to search, by any of its names or by what each does. If it `isOpen`, any other name will do too. */
function picker(label, options, isOpen, pick, close) {
  const name = say("form.search", { label });
  const search = html("input", { type: "search", "aria-label": name, placeholder: name });
  const found = html("ul", { class: "options" });

  function draw() {
    const [typed, wanted] = [search.value.trim(), plain(search.value)];
    function distance({ value, label, summary, also = [] }) {
      const names = [label, value, ...also].map(plain);
      const tests = [names.includes(wanted), names.some((each) => each.includes(wanted))];
      return [...tests, plain(summary ?? "").includes(wanted)].indexOf(true);
    }
    const matches = options
      .filter((each) => distance(each) >= 0)
      .sort((one, other) => distance(one) - distance(other) || one.label.localeCompare(other.label, language));
    if (isOpen && typed && !matches.some((each) => distance(each) === 0))
      matches.push({ value: typed, label: say("form.add_own", { name: typed }) });
    const rows = matches.map(({ value, label, summary }) =>
      html(
        "li",
        {},
        button([html("b", {}, label), summary && html("small", { class: "hint" }, summary)], () => pick(value)),
      ),
    );
    fill(found, rows.length || isOpen ? rows : html("li", { class: "hint" }, say("form.none_found")));
  }

  const top = html("div", { class: "row" }, search, button(say("cancel"), close));
  on(search, "input", draw);
  draw();
  return on(html("div", { class: "picker stack" }, top, found), "keydown", (event) => {
    const act = { Escape: close, Enter: event.target === search && (() => found.querySelector("button")?.click()) };
    if (event.isComposing || !act[event.key]) return;
    event.preventDefault();
    act[event.key]();
  });
}
