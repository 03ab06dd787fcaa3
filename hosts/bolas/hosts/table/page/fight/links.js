// The links that the GM hands out: each for one side, to play or only to watch, and each revocable.
import { button, fill, form, html, labelled, openDialog, select, ticked } from "../dom.js";
import { guarded } from "../notice.js";
import { linkFor, say, sideName } from "../session.js";
import { copyable, isLoopback } from "./addresses.js";
import { roomsSection } from "./rooms.js";

export const openLinks = guarded(async (table) => {
  const { fight } = table;
  const { body } = openDialog(say("links"));
  const rooms = await roomsSection(fight);

  async function row({ link, token, side, watches, label }) {
    const address = linkFor({ token });
    const name = [sideName(side), label, watches && say("watching")].filter(Boolean).join(" · ");
    const revoke = guarded(
      async () => confirm(say("revoke_sure", { name })) && draw(await fight.revoke_link({ link })),
    );
    const controls = copyable(address, { "data-side": side, "aria-label": name }, button(say("revoke"), revoke));
    return html(
      "li",
      { class: "panel" },
      html("img", { src: (await fight.qr({ data: address })).image, alt: say("qr", { name }) }),
      html("div", { class: "stack" }, html("h3", {}, name), controls),
    );
  }

  async function draw({ links }) {
    const side = select(
      table.sides().map((each) => [each, sideName(each)]),
      "party",
      { name: "side" },
    );
    const label = html("input", { name: "label", maxlength: 100 });
    const watches = html("input", { type: "checkbox", name: "watches" });
    const add = guarded(async () =>
      draw(await fight.add_link({ side: side.chosen(), label: label.value, watches: watches.checked })),
    );
    const fields = [
      labelled(say("side"), side),
      labelled(say("link_label"), label),
      ticked(say("watch_only"), watches),
    ];
    const adder = html("button", {}, say("add_link"));
    const hadFocus = body.contains(document.activeElement);
    fill(
      body,
      html("p", { class: "hint" }, say("link_hint")),
      isLoopback && html("p", { class: "complaints" }, say("loopback")),
      html("ul", { class: "links" }, await Promise.all(links.map(row))),
      form(add, html("div", { class: "fields" }, fields), adder),
      rooms,
    );
    if (hadFocus) adder.focus();
  }

  const known = await fight.links();
  const first = table.sides().includes("party") ? "party" : table.sides()[0];
  await draw(known.links.length ? known : await fight.add_link({ side: first }));
});
