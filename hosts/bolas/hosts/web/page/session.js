// What every screen shares: the link's settings, the words, and the telling of errors.

const allWords = await (await fetch("words.json")).json();

/** The settings are in the link's fragment, which a browser does not send to the server. */
export const link = new URLSearchParams(location.hash.slice(1));

export const language =
  [link.get("lang"), ...navigator.languages.map((each) => each.slice(0, 2))].find(
    (each) => each && Object.hasOwn(allWords, each),
  ) ?? "en";

const words = allWords[language];

export const partWords = (ruleset) => words.parts[ruleset];

/** One of the table's own texts, or the `fallback` if it has none by that code. */
export const say = (code, values = {}, fallback = code) =>
  Object.hasOwn(words.table, code) ? words.table[code].replace(/\{(\w+)\}/g, (_, name) => values[name]) : fallback;

export const sideName = (side) => say(`side.${side}`, {}, side);

export const USUAL_SIDES = ["party", "foes"];

/** The sides of some combatants, with the party first, so that each keeps its place and its colour. */
export function sidesInOrder(combatants) {
  const sides = combatants.map(({ side }) => side);
  return [...new Set([...sides.filter((side) => side === USUAL_SIDES[0]), ...sides])];
}

/** An address of this page for someone else, whose browser chooses its own language. */
export const linkFor = (settings) => new URL(`#${new URLSearchParams(settings)}`, location.href).href;

/** The address of another screen for this viewer. */
export const ownLink = (settings = {}) =>
  linkFor({ token: link.get("token"), ...settings, ...(link.has("lang") && { lang: language }) });

export function entitle(title) {
  document.title = title;
  document.querySelector("h1").textContent = title;
}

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

export const RETRY_MS = 2000;

/** Whether an error means only that the server did not answer. */
export const isAway = (error) => RETOLD[error.code] === "unreachable";

export const errorText = (error) =>
  Object.hasOwn(RETOLD, error.code) && !error.details?.waiting
    ? say(RETOLD[error.code])
    : (error.text ?? error.data?.text ?? error.message);

/** Show an error where the viewer is looking, or with none, take the last one away. */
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
