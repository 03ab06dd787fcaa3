// A chat's figures: a card of HP and MP for each character, and each player's dice against the odds.
"use strict";

const personClass = (person) => `side-${person % 6}`;

function showGauges(root, chat, { html, bar, say, word }) {
  const MOST_IN_A_COLUMN = 2;
  const cards = [...new Set(chat.gauges.map(({ who }) => who))].map((who) => ({
    who,
    gauges: chat.gauges.filter((gauge) => gauge.who === who),
    node: root.appendChild(html("article")),
    shows: "",
  }));

  return (seq) => {
    const named = chat.lineAt(seq)?.changes?.map(({ who }) => who) ?? [];
    for (const card of cards) {
      const { who, gauges, node } = card;
      const values = gauges.map(({ track }) => valueAt(track, seq));
      // In a gap, a bar keeps the last figure that the log gave.
      const given = gauges.map(({ track }, at) => values[at] ?? track[1][countUpTo(track[0], seq) - 2]);
      const shows = JSON.stringify([values, given, named.includes(who)]);
      if (shows === card.shows) continue;
      card.shows = shows;
      // One fallen section says nothing of the others, which the log may never mention.
      const health = gauges.flatMap((gauge, at) => (gauge.field === "hp" ? [{ ...gauge, value: values[at] }] : []));
      const isSpent = ({ value, most }) => value !== null && value <= 0 && most > 0;
      const isDown =
        health.some((each) => !each.section && isSpent(each)) || (health.length > 1 && health.every(isSpent));
      const marks = {
        down: isDown,
        absent: values.every((value) => value === null),
        named: named.includes(who),
        wide: gauges.length > MOST_IN_A_COLUMN,
      };
      node.className = ["card", personClass(who), ...Object.keys(marks).filter((mark) => marks[mark])].join(" ");
      const bars = gauges.map(({ section, field, track, most }, at) => {
        const isInGap = values[at] === null && given[at] !== undefined;
        const label = `${section} ${word("field", field)} ${isInGap ? say("last_given") : ""}`.trim();
        return html("div", { class: field }, bar(label, given[at] ?? firstValue(track), most));
      });
      const name = html("h3", {}, html("bdi", {}, chat.people[who]));
      node.replaceChildren(html("header", {}, name, isDown && html("span", { class: "fallen" }, say("down"))), ...bars);
    }
  };
}

function showLuck(root, chat, { html, svg, say }) {
  const [COLUMN, HEIGHT, LOWEST] = [18, 48, 2];
  const fact = (code, values) =>
    html("div", {}, html("dt", {}, say(`dice.${code}`)), html("dd", {}, say(`dice.${code}_value`, values)));

  for (const { who, counts, fair, rolls, mean, standing } of chat.luck) {
    const top = Math.max(...counts, ...fair);
    const y = (count) => (HEIGHT + 1 - (HEIGHT * count) / top).toFixed(1);
    const x = (at) => (at + 0.5) * COLUMN;
    const told = counts.map((count, at) => say("dice.total", { total: at + LOWEST, count, fair: fair[at] }));
    const chart = svg(
      "svg",
      { viewBox: `0 0 ${counts.length * COLUMN} ${HEIGHT + 12}`, role: "img", "aria-label": told.join(" ") },
      counts.map((count, at) => [
        svg(
          "rect",
          { x: at * COLUMN + 2, y: y(count), width: COLUMN - 4, height: (HEIGHT * count) / top },
          svg("title", {}, told[at]),
        ),
        svg("text", { x: x(at), y: HEIGHT + 11 }, `${at + LOWEST}`),
      ]),
      svg("polyline", { points: fair.map((count, at) => `${x(at)},${y(count)}`).join(" ") }),
    );
    root.append(
      html(
        "article",
        { class: `card ${personClass(who)}` },
        html("h3", {}, html("bdi", {}, chat.people[who] || say("nameless"))),
        chart,
        html(
          "dl",
          { class: "facts" },
          fact("rolls", { rolls }),
          fact("mean", { mean: mean.toFixed(2) }),
          fact("ones", { count: counts[0], fair: fair[0] }),
          fact("sixes", { count: counts.at(-1), fair: fair.at(-1) }),
        ),
        html("p", { class: ["low", "high"].includes(standing) ? "chip marked" : "aside" }, say(`standing.${standing}`)),
      ),
    );
  }
}
