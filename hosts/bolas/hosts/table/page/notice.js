// Errors, told where the viewer is looking and gone when they no longer matter.
import { say } from "./session.js";

const SHOWN_MS = 10_000;
/** The codes whose own texts are for programmers, since they cite tokens and event numbers. */
const RETOLD = {
  unauthorized: "bad_link",
  unreachable: "unreachable",
  not_bolas: "unreachable",
  limit_line: "too_big",
  stale_seq: "overtaken",
  stale_prompt: "overtaken",
  prompt_open: "overtaken",
};
let timer;

export const errorText = (error) =>
  Object.hasOwn(RETOLD, error.code) ? say(RETOLD[error.code]) : (error.text ?? error.data?.text ?? error.message);

/** Show an error, or with none, take the last one away. */
export function notify(error, { lasting = false } = {}) {
  clearTimeout(timer);
  const places = [...document.querySelectorAll("#notice, dialog[open] > .notice, #move > .notice")];
  for (const each of places) each.textContent = "";
  if (!error) return;
  const nearest = ["dialog[open]:last-of-type > .notice", "#move > .notice", "#notice"];
  nearest.map((each) => document.querySelector(each)).find(Boolean).textContent = errorText(error);
  if (!lasting) timer = setTimeout(notify, SHOWN_MS);
}

/** Return a function that does something, and tells of its failure. */
export const guarded =
  (act) =>
  async (...given) => {
    try {
      await act(...given);
    } catch (error) {
      notify(error);
    }
  };
