// How the fight that is being set up would go. The server simulates it, and this only looks on.
import { button, download, fill, html, openDialog, secretCopies, secretName } from "../dom.js";
import { errorText, guarded, say } from "../session.js";

const POLL_MS = 700;
const isGoing = ({ state }) => state === "waiting" || state === "running";

/** A range and no single figure, which after a few fights would look surer than it is. */
function interval([least, most]) {
  const [low, high] = [Math.floor(100 * least), Math.ceil(100 * most)];
  const reach = html("span");
  Object.assign(reach.style, { left: `${low}%`, right: `${100 - high}%` });
  return html("td", {}, say("forecast.span", { low, high }), html("div", { class: "interval" }, reach));
}

function figures({ combatants, danger, rounds, runs }) {
  const row = ({ name, intervals, mean_mp_spent }) =>
    html(
      "tr",
      {},
      html("th", { scope: "row" }, name),
      [intervals.fall_rate, intervals.death_rate].map(interval),
      html("td", {}, mean_mp_spent.toFixed(1)),
    );
  const own = Object.values(combatants).filter(({ side }) => side === danger.side);
  const header = ["name", "falls", "dies", "mp"].map((key) => html("th", { scope: "col" }, say(`forecast.${key}`)));
  return [
    html("table", { class: "forecast" }, html("tr", {}, header), own.map(row)),
    runs >= 10 && html("p", { class: "hint" }, say("forecast.about", rounds)),
  ];
}

/** Show this very fight's simulation, which is begun if there is none. */
export async function openSimulation(client, scenario) {
  const { body } = openDialog(say("forecast.title"));
  const [verdict, detail, count, bar] = [html("b"), html("div", { class: "stack" }), html("span"), html("progress")];
  // Only the end is announced, since the figures change all the time.
  const status = html("p", { role: "status", class: "hint" });
  let [latest, pages, timer, asked] = [undefined, undefined, undefined, 0];

  function draw() {
    const { state, done, total, report, text } = latest;
    fill(verdict, text ?? (isGoing(latest) && say("forecast.working")));
    fill(count, say("forecast.progress", latest));
    Object.assign(bar, { max: total, value: done });
    fill(detail, report && figures(report));
    const told = state === "done" ? "" : say(`forecast.${isGoing(latest) ? "background" : state}`);
    if (status.textContent !== told) fill(status, told);
    fill(toggle, say(isGoing(latest) ? "forecast.stop" : "forecast.go_on"));
    [toggle.hidden, saving.hidden] = [state === "done", !report];
  }

  /** Call a method, and go on asking while the simulation runs. A reply that a later call overtook is dropped. */
  async function ask(method) {
    clearTimeout(timer);
    const turn = ++asked;
    let goesOn;
    try {
      const reply = await client[method]({ scenario });
      if (turn !== asked || !body.isConnected) return;
      if (reply.state === null) return ask("start_simulation");
      latest = reply;
      draw();
      goesOn = isGoing(reply);
    } catch (error) {
      fill(status, errorText(error));
      goesOn = error.code === "unreachable" && turn === asked;
    }
    if (goesOn && body.isConnected) timer = setTimeout(ask, POLL_MS, "simulation");
  }

  const save = guarded(async (code) => {
    saving.disabled = true;
    try {
      if (pages?.report.runs !== latest.done) pages = await client.simulation_pages({ scenario });
      download(`${secretName(scenario.title)}-${code}.html`, pages.replays[code] ?? pages.html, "text/html");
    } finally {
      saving.disabled = false;
    }
  });
  const savers = ["report", "median", "worst"].map((code) => button(say(`forecast.${code}`), () => save(code)));
  const saving = Object.assign(secretCopies(...savers), { hidden: true });
  const toggle = button("", () => ask(isGoing(latest) ? "stop_simulation" : "start_simulation"), { hidden: true });
  const progress = html("div", { class: "row" }, html("label", { class: "progress" }, count, bar), toggle);
  // The controls come first, so that they keep their place while the words under them change.
  fill(body, progress, html("p", { class: "verdict" }, verdict), status, detail, saving);
  await ask("simulation");
}
