// Bringing someone into a fight that is going on, from the shelf or from a file.
import { button, fill, form, html, labelled } from "../dom.js";
import { say } from "../session.js";
import { nameOf } from "../setup/draft.js";
import { keptSheets } from "../setup/kept_sheets.js";
import { copiesField, placeField, sideField } from "../setup/roster.js";
import { complaints, dropZone } from "../setup/uploads.js";
import { openShelf, sheetKey } from "../shelf.js";

export async function reinforce(table, node, give, back) {
  const [shelf, { games }] = await Promise.all([openShelf(table.client), table.client.games()]);
  const { ruleset, combatants } = table.view;
  const isInUse = ({ name }) => Object.values(combatants).some((status) => status[name]);
  const placing = games.find(({ id }) => id === ruleset).placing.map(({ argument }) => argument);

  function place(entry) {
    const copies = copiesField(1, { name: "copies" });
    const side = sideField(table.sides(), entry.combatant.side, { name: "side" });
    const places = placing
      .filter(isInUse)
      .map((argument) => ({ ...argument, list: placeField(argument, entry.combatant, { name: argument.name }) }));
    function join() {
      const placed = Object.fromEntries(places.map(({ name, list }) => [name, list.chosen()]));
      const combatant = { ...entry.combatant, ...placed, copies: Number(copies.value), side: side.side() };
      return give({ do: "join", combatant });
    }
    const fields = html(
      "div",
      { class: "fields" },
      labelled(say("copies"), copies),
      labelled(say("side"), side),
      places.map(({ label, list }) => labelled(label, list)),
    );
    const buttons = html(
      "div",
      { class: "row" },
      html("button", { class: "main" }, say("confirm")),
      button(say("back"), pick),
    );
    fill(node, html("h3", {}, nameOf(entry)), form(join, fields, buttons));
    copies.focus();
  }

  function pick() {
    kept.draw(ruleset);
    fill(node, zone, told, kept.node, html("div", { class: "row" }, button(say("back"), back)));
    zone.querySelector("input").focus();
  }

  const kept = keptSheets(shelf, ([entry]) => place(entry), { severally: false });
  const told = html("div", { role: "status" });
  const zone = dropZone(table.client, node, async ({ entries, scenarios, errors }) => {
    const found = [...entries, ...scenarios.flatMap((each) => each.entries)].filter((each) => each.ruleset === ruleset);
    for (const entry of found)
      if (!shelf.get(sheetKey(ruleset, entry))) await shelf.put(sheetKey(ruleset, entry), entry);
    fill(told, html("p", {}, say("imported", { count: found.length })), complaints(errors));
    if (found.length === 1 && !errors.length) place(found[0]);
    else kept.draw(ruleset);
  });
  pick();
}
