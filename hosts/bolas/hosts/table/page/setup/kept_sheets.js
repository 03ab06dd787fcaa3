// The party and the bestiary: the sheets on the shelf, to pick from.
import { button, html, on, redraw } from "../dom.js";
import { guarded } from "../notice.js";
import { language, say } from "../session.js";
import { nameOf } from "./draft.js";

const MOST_SHOWN = 30;
const plain = (text) => text.normalize("NFKC").toLowerCase();

/** Return the list's `node`, and `draw(ruleset)`. `pick` gets a list of the entries that are chosen. */
export function keptSheets(shelf, pick, { severally = true } = {}) {
  const search = html("input", { type: "search", "aria-label": say("search"), placeholder: say("search") });
  const lists = html("div", { class: "kept" });
  let game;

  function row([key, entry]) {
    const name = nameOf(entry);
    const forget = guarded(async () => {
      if (!confirm(say("forget_sure", { name }))) return;
      await shelf.put(key, null);
      draw(game);
    });
    return html(
      "li",
      {},
      button(name, () => pick([entry]), { "data-key": key, "aria-label": say("add_named", { name }) }),
      button("×", forget, { class: "icon", "aria-label": say("forget", { name }) }),
    );
  }

  function list(heading, sheets) {
    const entries = sheets.map(([, entry]) => entry);
    const all =
      severally &&
      heading === "party" &&
      sheets.length > 1 &&
      button(say("add_all"), () => pick(entries), { "data-key": "all" });
    return [
      html("div", { class: "row apart" }, html("h3", {}, say(heading)), all),
      sheets.length
        ? html("ul", {}, sheets.slice(0, MOST_SHOWN).map(row))
        : html("p", { class: "hint" }, say("none_kept")),
      sheets.length > MOST_SHOWN &&
        html("p", { class: "hint" }, say("and_more", { count: sheets.length - MOST_SHOWN })),
    ];
  }

  function draw(ruleset) {
    game = ruleset;
    const kept = shelf.under(`sheet:${ruleset}`);
    const found = kept
      .filter(([, entry]) => plain(nameOf(entry)).includes(plain(search.value)))
      .sort(([, one], [, other]) => nameOf(one).localeCompare(nameOf(other), language));
    const onSide = (wanted) => found.filter(([, { combatant }]) => (combatant.side === "party") === wanted);
    search.hidden = kept.length < 10;
    redraw(lists, list("party", onSide(true)), list("bestiary", onSide(false)));
  }

  on(search, "input", () => draw(game));
  return { node: html("div", { class: "stack" }, search, lists), draw };
}
