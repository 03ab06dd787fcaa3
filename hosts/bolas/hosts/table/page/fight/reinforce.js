// Bringing someone into a fight that is going on, from the shelf or from a file.
import { fill, form, html, labelled } from "../dom.js";
import { say } from "../session.js";
import { nameOf } from "../setup/draft.js";
import { keptSheets } from "../setup/kept_sheets.js";
import { copiesField, sideField } from "../setup/roster.js";
import { complaints, dropZone } from "../setup/uploads.js";
import { openShelf, sheetKey } from "../shelf.js";

export async function reinforce(table, node, give) {
  const shelf = await openShelf(table.client);
  const { ruleset } = table.view;

  function place(entry) {
    const copies = copiesField(1, { name: "copies" });
    const side = sideField(table.sides(), entry.combatant.side, { name: "side" });
    const join = () =>
      give({ do: "join", combatant: { ...entry.combatant, copies: Number(copies.value), side: side.side() } });
    const fields = html("div", { class: "fields" }, labelled(say("copies"), copies), labelled(say("side"), side));
    fill(node, html("h3", {}, nameOf(entry)), form(join, fields, html("button", { class: "main" }, say("confirm"))));
    copies.focus();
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
  kept.draw(ruleset);
  fill(node, zone, told, kept.node);
  zone.querySelector("input").focus();
}
