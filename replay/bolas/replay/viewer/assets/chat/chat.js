// Starts the replay of a chat. It gives the messages the shape of a fight's lines, for the viewer's own parts.
"use strict";

(() => {
  const MOST_DICE_DRAWN = 24;
  const MOST_TICKS = 6;
  const recorded = JSON.parse(byId("fight").textContent);
  const parts = bolasParts(recorded.words);
  const { html, say, dice, number } = parts;
  const { people, tabs, gauges, lines } = recorded;

  /** A log gives a moment, which is shown in the reader's own zone, or else a clock time, which is shown as it is. */
  function clockOf(time = "") {
    const count = /^\d{9,14}$/.test(time) && Number(time) * (time.length > 11 ? 1 : 1000);
    const moment = new Date(count || (/T.*(Z|[+-]\d\d:\d\d)$/.test(time) ? time : NaN));
    if (Number.isNaN(moment.getTime())) return time.match(/\d?\d:\d\d(?:\s?[AP]M)?/)?.[0] ?? "";
    return [moment.getHours(), moment.getMinutes()].map((each) => `${each}`.padStart(2, "0")).join(":");
  }

  // The filter offers people, then tabs, then kinds of message, all by one run of numbers.
  const KINDS = {
    rolls: (line) => line.rolls,
    unchecked: (line) => line.unread || line.rolls?.some(({ verdict }) => verdict === "unchecked"),
    changes: (line) => line.changes,
  };
  const kinds = Object.keys(KINDS).filter((kind) => lines.some(KINDS[kind]));
  const fallen = (line) => line.changes?.filter(({ moment }) => moment === "fall") ?? [];
  const choices = [
    ...people.map((name) => ({ name: name || say("nameless"), side: say("group.people") })),
    ...tabs.map((name) => ({ name, side: say("group.tabs") })),
    ...kinds.map((kind) => ({ name: say(`kind.${kind}`), side: say("group.kinds") })),
  ].map((choice, number) => ({ ...choice, number, moments: [] }));

  for (const line of lines) {
    const { speaker, tab, said = [], rolls = [], changes = [] } = line;
    line.text = [people[speaker] ?? "", ...said, ...rolls.map(({ text }) => text)];
    line.about = [speaker, people.length + tab, ...changes.map(({ who }) => who)];
    for (const [at, kind] of kinds.entries()) if (KINDS[kind](line)) line.about.push(people.length + tabs.length + at);
    for (const { who } of fallen(line)) choices[who].moments.push({ kind: "fall", seq: line.seq });
  }

  function roll({ text, verdict, faces = [], note }) {
    const drawn = faces.length > 0 && faces.length <= MOST_DICE_DRAWN && dice(faces);
    const chip = html("span", { class: `chip ${verdict}` }, say(`verdict.${verdict}`));
    return html(
      "div",
      { class: "roll" },
      chip,
      drawn,
      " ",
      html("bdi", {}, text),
      note && html("p", { class: "aside" }, note),
    );
  }

  const change = ({ who, field, by, moment, gapFrom }) => [
    moment !== "set_up" &&
      html(
        "span",
        { class: by < 0 ? "term minus" : "term" },
        html("bdi", {}, `${people[who]} ${field}`),
        " ",
        html("b", {}, by < 0 ? number(by) : `+${by}`),
      ),
    moment && html("span", { class: `chip ${moment}` }, say(`moment.${moment}`)),
    gapFrom !== undefined && html("span", { class: "chip" }, say("gap", { last: gapFrom })),
  ];

  function line({ seq, speaker, tab, time, secret, unread, said, rolls = [], changes }) {
    const notes = [tabs[tab], clockOf(time), secret && say("private"), unread && say("unread")].filter(Boolean);
    const name = speaker !== undefined && html("bdi", { class: "speaker" }, people[speaker]);
    return html(
      "div",
      { class: `line ${changes ? "status" : ""} ${speaker === undefined ? "" : personClass(speaker)}` },
      html("span", { class: "seq" }, `${seq}`),
      html(
        "div",
        { class: "said" },
        html(
          "div",
          { class: "byline" },
          name,
          notes.map((note) => html("bdi", {}, note)),
        ),
        said && html("div", { class: "talk", dir: "auto" }, said.join("\n")),
        rolls.map(roll),
        changes && html("div", { class: "terms" }, changes.map(change)),
      ),
    );
  }

  const seqs = lines.map(({ seq }) => seq);
  const chat = {
    ...recorded,
    seats: choices,
    sides: [...new Set(choices.map(({ side }) => side))],
    rounds: [[], []],
    detours: [],
    lineAt: (seq) => lines[countUpTo(seqs, seq) - 1],
  };

  function ticks(from, to) {
    const power = 10 ** Math.floor(Math.log10(Math.max(1, (to - from) / MOST_TICKS)));
    const step = [1, 2, 5, 10].map((each) => each * power).find((each) => (to - from) / each <= MOST_TICKS);
    const starts = Array.from({ length: MOST_TICKS + 1 }, (_, at) => (Math.ceil(from / step) + at) * step);
    return starts.filter((start) => start < to && start <= chat.last).map((start) => [start, start, start]);
  }

  const seats = gauges.map(({ who, section, field, track, most }) => {
    const tracks = { [field]: track, [`max_${field}`]: [[0], [most]] };
    const name = section ? say("detailed", { text: people[who], details: section }) : people[who];
    return { name, side: people[who], stands: true, moments: [], tracks, standing: tracks };
  });
  const charts = { ...chat, seats, sides: people, ticks, charted: ["hp", "mp"] };

  function showClock(seq) {
    byId("round").textContent = seq ? clockOf(chat.lineAt(seq)?.time) : say("opening");
  }

  byId("details").hidden = true;
  for (const id of ["cast", "timeline"]) byId(id).parentNode.hidden = gauges.length === 0;
  byId("cast").after(html("p", { class: "aside" }, say("most_key")));
  for (const link of byId("falls").querySelectorAll("a")) {
    link.append(` ${clockOf(chat.lineAt(Number(link.hash.slice(1))).time)}`.replace(/ (.+)/, " ($1)"));
  }
  showLuck(byId("luck"), chat, parts);
  const strides = { short: lines.filter(KINDS.rolls), long: lines.filter(KINDS.changes) };
  runPlayer(chat, { ...parts, line }, strides, (seek) => [
    showClock,
    showGauges(byId("cast"), chat, parts),
    showTimeline(byId("timeline"), byId("zoom"), charts, parts, seek),
  ]);
})();
