// How the fight that is being set up would go, from a simulation.
import { button, download, fill, html, openDialog, secretCopies, secretName } from "../dom.js";
import { errorText, say } from "../session.js";

const FEW_FIGHTS = 50;
const percent = (rate) => `${(100 * rate).toFixed(1)}%`;

function figures({ combatants, danger }) {
  const cells = ({ fall_rate, death_rate, mean_mp_spent }) =>
    [percent(fall_rate), percent(death_rate), mean_mp_spent.toFixed(1)].map((text) => html("td", {}, text));
  const rows = Object.values(combatants)
    .filter(({ side }) => side === danger.side)
    .map((each) => html("tr", {}, html("th", { scope: "row" }, each.name), cells(each)));
  const header = ["name", "falls", "dies", "mp"].map((key) => html("th", { scope: "col" }, say(`forecast.${key}`)));
  return html("table", { class: "forecast" }, html("tr", {}, header), rows);
}

export async function openSimulation(client, scenario) {
  const { body } = openDialog(say("forecast.title"));
  const told = html("p", { role: "status" }, say("forecast.working"));
  fill(body, told);
  try {
    const { report, text, html: page, replays } = await client.simulate({ scenario });
    const saver = (code, contents) =>
      button(say(`forecast.${code}`), () =>
        download(`${secretName(scenario.title)}-${code}.html`, contents, "text/html"),
      );
    fill(told, html("b", {}, text));
    body.append(
      ...(report.runs < FEW_FIGHTS ? [html("p", { class: "complaints" }, say("forecast.few", report))] : []),
      figures(report),
      html("p", { class: "hint" }, say("forecast.about", { runs: report.runs, ...report.rounds })),
      secretCopies(saver("report", page), saver("median", replays.median), saver("worst", replays.worst)),
    );
  } catch (error) {
    fill(told, errorText(error));
  }
}
