// Finding one's way in the story: a search, a filter by combatant, and jumps to the moments that matter.
"use strict";

/** `onFilter(lines, headed, isFiltered)` is given the lines that match, and the same with their rounds' headings. */
function showFinder({ search, who, jumps, found }, fight, { html, say, word }, { onFilter, jump }) {
  /** Width, case and the two kana make no difference to a search. */
  const folded = (text) =>
    text
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
  const texts = new Map();
  function textOf(line) {
    if (!texts.has(line)) {
      const terms = (line.terms ?? []).map((term) => [term.value, ...term.text]);
      texts.set(line, folded([...line.text, ...terms.flat(), ...(line.findings ?? [])].join(" ")));
    }
    return texts.get(line);
  }

  const momentLines = (...kinds) => {
    const moments = fight.seats.flatMap((seat) => seat.moments).filter(({ kind }) => kinds.includes(kind));
    const lines = new Set(moments.map(({ seq }) => fight.lineAt(seq)));
    return (line) => lines.has(line);
  };
  const marked = (mark) => (line) => line.mark === mark && !line.undone;
  const kinds = Object.entries({
    fall: momentLines("fall"),
    fumble: marked("fumble"),
    override: marked("override"),
    arrival: momentLines("join", "leave"),
    undo: marked("undo"),
    finding: (line) => line.findings,
  })
    .filter(([, picks]) => fight.lines.some(picks))
    .map(([kind, picks]) => {
      const [label, count] = [say(`jump.${kind}`), html("b")];
      const button = html("button", { type: "button", "data-jump": kind, title: say("jump_hint") }, label, " ", count);
      return { picks, count, button: jumps.appendChild(button), seqs: [] };
    });
  jumps.hidden = kinds.length === 0;

  for (const side of fight.sides) {
    const members = fight.seats.filter((seat) => seat.side === side);
    const options = members.map(({ number, name }) => html("option", { value: number }, name));
    who.append(html("optgroup", { label: word("side", side) }, options));
  }

  let [now, matches] = [0, []];

  function count() {
    for (const { count, seqs } of kinds) {
      const place = seqs.indexOf(now) + 1;
      count.textContent = place ? `${place}/${seqs.length}` : `${seqs.length}`;
    }
  }

  function filter() {
    const words = folded(search.value).split(/\s+/).filter(Boolean);
    const isAbout = (line) => who.value === "" || line.about?.includes(Number(who.value));
    const lines = fight.lines.filter((line) => isAbout(line) && words.every((each) => textOf(line).includes(each)));
    const chosen = new Set(lines);
    const isHeading = (line) => line.type === "round_began" && !line.undone;
    const headed = fight.lines
      .filter((line) => chosen.has(line) || isHeading(line))
      .filter((line, at, all) => chosen.has(line) || (all[at + 1] && !isHeading(all[at + 1])));
    matches = lines.map((line) => line.seq);
    for (const kind of kinds) {
      kind.seqs = lines.filter(kind.picks).map((line) => line.seq);
      kind.button.disabled = kind.seqs.length === 0;
    }
    const isFiltered = words.length > 0 || who.value !== "";
    found.textContent = isFiltered ? say("found", { count: lines.length, all: fight.lines.length }) : "";
    count();
    onFilter(lines, headed, isFiltered);
  }

  /** Go to the next of some events, or the one before, and round again past the last. */
  function cycle(seqs, backwards) {
    if (seqs.length) jump(seqs.at((backwards ? countUpTo(seqs, now - 1) - 1 : countUpTo(seqs, now)) % seqs.length));
  }

  for (const kind of kinds) kind.button.addEventListener("click", ({ shiftKey }) => cycle(kind.seqs, shiftKey));
  who.addEventListener("change", filter);
  search.addEventListener("input", filter);
  search.addEventListener("keydown", ({ key, shiftKey, isComposing }) => {
    if (isComposing) return;
    if (key === "Enter") cycle(matches, shiftKey);
    if (key !== "Escape") return;
    search.value = "";
    search.blur();
    filter();
  });
  filter();

  return (seq) => {
    now = seq;
    count();
  };
}
