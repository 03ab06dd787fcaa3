// An address that the GM hands out.
import { button, html, on } from "../dom.js";
import { say } from "../session.js";

export const isLoopback = /^(localhost|127\.|\[::1\])/.test(location.hostname);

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
export function copyable(address, attributes, ...others) {
  const field = html("input", { readonly: true, value: address, ...attributes });
  const told = html("span", { role: "status", class: "hint" });
  const copier = button(say("copy"), () => copy(field, told));
  return [on(field, "focus", () => field.select()), html("div", { class: "row" }, copier, others, told)];
}
