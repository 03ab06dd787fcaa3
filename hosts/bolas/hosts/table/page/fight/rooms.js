// Each side's address for chat tools that take a BCDice-API server, and how to set each tool up.
import { button, fill, html } from "../dom.js";
import { guarded } from "../notice.js";
import { say, sideName } from "../session.js";
import { copyable, isLoopback } from "./addresses.js";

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

export async function roomsSection(fight) {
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
