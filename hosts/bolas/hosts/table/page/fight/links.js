// The links that the GM hands out: each for one side, to play or only to watch, and each revocable.
import { button, fill, form, html, labelled, on, openDialog, select, ticked } from "../dom.js";
import { guarded } from "../notice.js";
import { linkFor, say, sideName } from "../session.js";

const isLoopback = /^(localhost|127\.|\[::1\])/.test(location.hostname);

async function copy(field, told) {
  field.select();
  // A page on a LAN is not a secure origin, and has only the older way.
  const copied = await navigator.clipboard?.writeText(field.value).then(
    () => true,
    () => false,
  );
  told.textContent = say(copied || document.execCommand("copy") ? "copied" : "copy_by_hand");
}

export const openLinks = guarded(async (table) => {
  const { fight } = table;
  const { body } = openDialog(say("links"));

  async function row({ link, token, side, watches, label }) {
    const address = linkFor({ token });
    const name = [sideName(side), label, watches && say("watching")].filter(Boolean).join(" · ");
    const field = html("input", { readonly: true, value: address, "data-side": side, "aria-label": name });
    const told = html("span", { role: "status", class: "hint" });
    const revoke = guarded(
      async () => confirm(say("revoke_sure", { name })) && draw(await fight.revoke_link({ link })),
    );
    const buttons = [button(say("copy"), () => copy(field, told)), button(say("revoke"), revoke), told];
    return html(
      "li",
      { class: "panel" },
      html("img", { src: (await fight.qr({ data: address })).image, alt: say("qr", { name }) }),
      html(
        "div",
        { class: "stack" },
        html("h3", {}, name),
        on(field, "focus", () => field.select()),
        html("div", { class: "row" }, buttons),
      ),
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
    );
    if (hadFocus) adder.focus();
  }

  const known = await fight.links();
  const first = table.sides().includes("party") ? "party" : table.sides()[0];
  await draw(known.links.length ? known : await fight.add_link({ side: first }));
});
