// Odds for the buttons in view. They are asked for after the menu is drawn and one at a time, so nothing waits on them.
import { html } from "../dom.js";

/** Return a function that gives a node for a command's odds, with a `show` to put another command's there. */
export function oddsLines(fight) {
  const known = new Map();
  let queue = Promise.resolve();

  // A command that is not whole, or is at a monster that nobody has identified, has no odds to show.
  async function textOf(command) {
    const key = JSON.stringify(command);
    if (!known.has(key)) known.set(key, (await fight.odds({ command }).catch(() => ({ text: "" }))).text);
    return known.get(key);
  }

  return (first) => {
    const node = html("small", { class: "odds" });
    let wanted;
    function show(command) {
      wanted = command;
      node.classList.add("coming");
      queue = queue.then(async () => {
        await new Promise((resolve) => setTimeout(resolve));
        if (!node.isConnected || wanted !== command) return;
        node.textContent = await textOf(command);
        node.classList.remove("coming");
      });
    }
    show(first);
    return { node, show };
  };
}
