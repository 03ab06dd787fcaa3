// What every screen shares: the link's settings and the words.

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
