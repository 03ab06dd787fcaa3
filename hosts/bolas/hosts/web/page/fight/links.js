// The addresses that the GM hands out, each for one side and each revocable: links to this page, and chat rooms.
import { button, fill, form, html, labelled, on, openDialog, select, ticked } from "../dom.js";
import { guarded, linkFor, say, sideName } from "../session.js";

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

/** A field that holds an address, and under it a button that copies it, beside any `others`. */
function copyable(address, attributes, ...others) {
  const field = html("input", { readonly: true, value: address, ...attributes });
  const told = html("span", { role: "status", class: "hint" });
  const copier = button(say("copy"), () => copy(field, told));
  return [on(field, "focus", () => field.select()), html("div", { class: "row" }, copier, others, told)];
}

/** A card with a QR code for each link. `revoke(link)` takes one back. */
async function linkCards(client, links, nameOf, revoke) {
  async function card({ link, token, side, actors, watches, label }) {
    const address = linkFor({ token });
    // A character's own link is labelled with their name, even in a fight that they sit out.
    const who = (actors ?? []).map(nameOf).filter((each) => each && each !== label);
    const name = [sideName(side), ...who, label, watches && say("watching")].filter(Boolean).join(" · ");
    const take = guarded(async () => confirm(say("revoke_sure", { name })) && revoke(link));
    const marks = { "data-side": !actors && side, "data-seat": actors?.join(), "aria-label": name };
    return html(
      "li",
      { class: "panel" },
      html("img", { src: (await client.qr({ data: address })).image, alt: say("qr", { name }) }),
      html("div", { class: "stack" }, html("h3", {}, name), copyable(address, marks, button(say("revoke"), take))),
    );
  }

  return [
    html("p", { class: "hint" }, say("link_hint")),
    isLoopback && html("p", { class: "complaints" }, say("loopback")),
    html("ul", { class: "links" }, await Promise.all(links.map(card))),
  ];
}

/** The campaign's links, outside any fight. */
export const openSeats = guarded(async (client) => {
  const { body } = openDialog(say("links"));
  async function draw(revoke = undefined) {
    const { links } = await client.seats({ revoke });
    fill(body, links.length ? await linkCards(client, links, () => "", draw) : say("campaign.no_party"));
  }
  await draw();
});

export const openLinks = guarded(async (table) => {
  const { client, fight } = table;
  const { body } = openDialog(say("links"));
  const rooms = await roomsSection(fight);
  const nameOf = (id) => Object.hasOwn(table.view.combatants, id) && table.nameOf(id);
  const listed = (revoke = undefined) => client.seats({ revoke }).then(() => fight.links());

  async function draw({ links }) {
    const side = select(
      table.sides().map((each) => [each, sideName(each)]),
      "party",
      { name: "side" },
    );
    const { combatants } = table.view;
    const seat = select(
      [[null, say("whole_side")], ...Object.keys(combatants).map((id) => [id, table.nameOf(id)])],
      null,
      { name: "seat" },
    );
    on(seat, "change", () => (side.disabled = seat.chosen() !== null));
    const label = html("input", { name: "label", maxlength: 100 });
    const watches = html("input", { type: "checkbox", name: "watches" });
    const add = guarded(async () => {
      const who = seat.chosen();
      const plays = who === null ? { side: side.chosen() } : { side: combatants[who].side, actors: [who] };
      await draw(await fight.add_link({ ...plays, label: label.value, watches: watches.checked }));
    });
    const fields = [
      labelled(say("side"), side),
      labelled(say("link_plays"), seat),
      labelled(say("link_label"), label),
      ticked(say("watch_only"), watches),
    ];
    const adder = html("button", {}, say("add_link"));
    const hadFocus = body.contains(document.activeElement);
    fill(
      body,
      await linkCards(client, links, nameOf, async (link) => draw(await listed(link))),
      form(add, html("div", { class: "fields" }, fields), adder),
      rooms,
    );
    if (hadFocus) adder.focus();
  }

  const known = await listed();
  const first = table.sides().includes("party") ? "party" : table.sides()[0];
  await draw(known.links.length ? known : await fight.add_link({ side: first }));
});

const CLIENTS = ["ytchat", "udonarium", "discord", "foundry"];

const steps = (client) =>
  html(
    "details",
    { "data-client": client },
    html("summary", {}, say(`room_client.${client}`)),
    html(
      "ol",
      { class: "steps" },
      say(`room_steps.${client}`)
        .split("\n")
        .map((step) => html("li", {}, step)),
    ),
  );

/** Each side's address for chat tools that take a BCDice-API server, and how to set each tool up. */
async function roomsSection(fight) {
  const list = html("ul", { class: "links" });

  function row([side, path]) {
    const name = say("room_of", { side: sideName(side) });
    // Relative to the page, since a proxy may have added a prefix.
    const address = new URL(`.${path}`, location.href).href;
    const renew = guarded(async () => {
      if (!confirm(say("room_revoke_sure", { side: sideName(side) }))) return;
      draw(await fight.revoke_room({ side }));
      [...list.querySelectorAll("input")].find((each) => each.dataset.room === side)?.focus();
    });
    const controls = copyable(address, { "data-room": side, "aria-label": name }, button(say("room_revoke"), renew));
    return html("li", { class: "panel" }, html("div", { class: "stack" }, html("h4", {}, name), controls));
  }

  const draw = ({ rooms }) => fill(list, Object.entries(rooms).map(row));

  draw(await fight.tokens());
  return html(
    "section",
    { class: "stack rooms" },
    html("h3", {}, say("rooms")),
    html("p", { class: "hint" }, say("room_hint")),
    location.protocol === "http:" &&
      html("p", { class: "complaints" }, say(isLoopback ? "room_loopback" : "room_http")),
    list,
    html("div", {}, CLIENTS.map(steps)),
  );
}
