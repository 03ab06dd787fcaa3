// A menu of actions that opens a step at a time, so that it fits a phone. Bolas says what is legal and gives the words.
import { argumentFields } from "../arguments.js";
import { button, fill, form, html, on } from "../dom.js";
import { say } from "../session.js";

const FEW = 4;

/** Part actions by the first key in which they differ. Each part has the `label` of what its actions share. */
function parted(actions) {
  const keys = new Set(actions.flatMap(({ command }) => Object.keys(command)));
  for (const key of keys) {
    const parts = new Map();
    for (const action of actions) {
      const value = JSON.stringify(action.command[key]);
      if (!parts.has(value)) parts.set(value, { key, label: action.words[key], actions: [] });
      parts.get(value).actions.push(action);
    }
    if (parts.size > 1) return [...parts.values()];
  }
  return [{ actions }];
}

/** What the one ability does that all these actions use, if there is one. */
const summaryOf = ([{ summary }, ...others]) => others.every((each) => each.summary === summary) && summary;

const targetsOf = (action) => action.arguments?.find(({ kind }) => kind === "targets");

/** Whether actions differ only in whom they are at, which one list of targets then settles. */
function areOneChoice(actions) {
  const replaced = targetsOf(actions[0])?.replaces;
  const rest = ({ command }) => JSON.stringify(Object.entries(command).filter(([key]) => !replaced.includes(key)));
  return replaced && actions.every((each) => targetsOf(each) && rest(each) === rest(actions[0]));
}

function reasons(illegal) {
  const byReason = new Map();
  for (const action of illegal) byReason.set(action.reason, [...(byReason.get(action.reason) ?? []), action]);
  const rows = [...byReason].map(([reason, alike]) => {
    const labels = new Set(alike.length > FEW ? alike.map(({ words }) => words.do) : alike.map(({ label }) => label));
    return html("li", {}, html("b", {}, [...labels].join(say("comma"))), " — ", reason);
  });
  return (
    rows.length > 0 && html("details", { class: "illegal" }, html("summary", {}, say("illegal")), html("ul", {}, rows))
  );
}

/** Return the menu's node. `act` gets the command that is settled on, and `oddsOf` is from `oddsLines`. */
export function actionMenu(actions, act, oddsOf) {
  const node = html("div", { class: "menu" });
  const legal = actions.filter((each) => each.legal && each.command.do !== "end_turn");
  const ending = actions.find((each) => each.legal && each.command.do === "end_turn");
  const trail = [];

  function go(step) {
    if (step) trail.push(step);
    else trail.pop();
    draw();
    (node.querySelector(".choices button, form :is(input, select, button)") ?? node.querySelector("button")).focus();
  }

  function details({ actions: [first, ...others] }) {
    const { target, target_section: section } = first.command;
    const given = others.length ? {} : { targets: [target, { target, section }] };
    const { node: fields, values } = argumentFields(first.arguments, { fixed: first.command, given });
    const { do: _verb, ...named } = first.words;
    const settled = Object.entries(named)
      .filter(
        ([key, words]) =>
          !targetsOf(first)?.replaces.includes(key) && !trail.some(({ label }) => label.includes(words)),
      )
      .map(([, words]) => words);
    const odds = [first, ...others].some((each) => each.has_odds) && oddsOf(values());
    if (odds) on(fields, "change", () => odds.show(values()));
    return form(
      () => act(values()),
      settled.length > 0 && html("h3", {}, settled.join(say("comma"))),
      fields,
      odds && html("p", { role: "status" }, odds.node),
      html("div", { class: "row stuck" }, html("button", { class: "main" }, say("confirm"))),
    );
  }

  function offer(part) {
    const [first, ...others] = part.actions;
    const label = others.length || (trail.length && part.label) ? (part.label ?? say("plainly")) : first.label;
    const node =
      others.length || first.arguments
        ? button(label, () => go({ ...part, label }), { class: "opens" })
        : button(label, () => act(first.command), { title: first.label });
    const summary = summaryOf(part.actions);
    if (summary && !(trail.length && summaryOf(trail.at(-1).actions))) {
      // It describes the button, and is no part of its name.
      node.setAttribute("aria-description", summary);
      node.append(html("small", { class: "summary", "aria-hidden": "true" }, summary));
    }
    if (!others.length && first.has_odds) node.append(oddsOf(first.command).node);
    return node;
  }

  function choices(among) {
    const byCommand = () =>
      [...new Set(among.map(({ command }) => command.do))].map((name) => {
        const alike = among.filter(({ command }) => command.do === name);
        return { label: alike[0].words.do, actions: alike };
      });
    const parts = trail.length ? parted(among) : byCommand();
    // Actions that lack the key come as they are, before those that add to them.
    const spread = parts.flatMap((part) =>
      part.label === undefined && part.actions.length <= FEW ? part.actions.map((one) => ({ actions: [one] })) : part,
    );
    return html("div", { class: "choices" }, spread.map(offer));
  }

  function draw() {
    const step = trail.at(-1);
    if (!step) {
      const end = ending && button(ending.label, () => act(ending.command), { class: "end" });
      const list = choices(legal);
      if (end) list.append(end);
      return fill(node, list, reasons(actions.filter((each) => !each.legal)));
    }
    const back = button(say("back"), () => go(), { class: "back" });
    const path = html(
      "div",
      { class: "row path" },
      back,
      html("span", {}, trail.map(({ label }) => label).join(" › ")),
    );
    const isSettled = step.actions.length === 1 || areOneChoice(step.actions);
    const summary = summaryOf(step.actions);
    fill(
      node,
      path,
      summary && html("p", { class: "summary" }, summary),
      isSettled ? details(step) : choices(step.actions),
    );
  }

  node.addEventListener("keydown", ({ key }) => key === "Escape" && trail.length && go());
  draw();
  return node;
}

/**
 * Return a function that gives a node for a command's odds, with a `show` to put another command's there.
 * They are asked for after the menu is drawn and one at a time, so nothing waits on them.
 */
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
