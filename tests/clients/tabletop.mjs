// The tabletop modules against a real server, on a map that is only a list of tokens. Prints each case's failure.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { httpClient } from "../../clients/js/index.js";
import { Board, inMetres } from "../../clients/js/tabletop/board.js";
import { Campaign } from "../../clients/js/tabletop/campaign.js";
import { paint } from "../../clients/js/tabletop/paint.js";
import { PlanarAlly } from "../../clients/planarally/map.js";

const { url, token, sheets } = JSON.parse(readFileSync(0, "utf8"));
/** @type {any} */
const client = httpClient({ url, token }).with({ text: true });
await client.keep_sheets({ entries: sheets.map((combatant) => ({ ruleset: "sw2.0", combatant })) });

/** A square is 2 m. */
class FakeMap {
  name = "mill";
  place = "yard";
  scale = 2;
  outlines = [];
  shared = [];
  seats = {};
  scene = null;
  all = Object.fromEntries(
    Object.entries({ Mira: [0, 0], Sol: [0, 2], Brute: [5, 0], Lurker: [9, 9] }).map(([id, at]) => {
      const [hidden, owners] = [id === "Lurker", { Mira: ["one"], Sol: ["two"], Brute: ["three"] }[id] ?? []];
      return [id, { id, at, place: "yard", hidden, isSecret: hidden, down: false, owners }];
    }),
  );

  players = () => ["one", "two", "three"];
  tokens = () => structuredClone(Object.values(this.all));
  walls = () => this.outlines;
  hide = (id, hidden, isSecret) => Object.assign(this.all[id], { hidden, isSecret });
  strike = (id, down) => Object.assign(this.all[id], { down });
  show = (scene) => (this.scene = scene);
  deliver = (player, seat) => (this.seats[player] = seat);

  move(id, at, isShared) {
    this.all[id].at = at;
    if (isShared) this.shared.push(id);
  }
}

/** One page's board. `settle` lets it hear of everything, and give the commands that it wants to. */
function page(map, fight, stageOf) {
  const complaints = [];
  const sent = [];
  const noting = (params) => sent[sent.push(fight.do(params)) - 1];
  const board = new Board(
    map,
    { ...fight, do: noting },
    (error) => error && complaints.push(error.data?.code ?? error.code),
  );
  async function settle(now = 0) {
    for (let pass = 0; pass < 3; pass++) {
      await Promise.allSettled(sent);
      board.hear((await fight.events()).events);
      board.see(await fight.view());
      board.stage = stageOf(board.view);
      board.sync(now);
    }
  }
  async function drag(id, at, isPlacing = false) {
    map.all[id].at = at;
    await board.drop([{ id, at }], isPlacing);
  }
  return { map, fight, board, complaints, settle, drag };
}

async function prepared(map = new FakeMap()) {
  const campaign = new Campaign(map, client);
  await campaign.load();
  const { encounter } = campaign;
  if (encounter) await client.mark_fight({ fight: encounter, called_off: true });
  const keyOf = (name) => campaign.sheets.find(({ combatant }) => combatant.name === name).key;
  for (const id of Object.keys(map.all)) await campaign.give([id], keyOf(id));
  return { map, campaign, keyOf };
}

async function answerAll(fight, faces) {
  for (let { prompt } = await fight.view(); prompt; )
    ({ prompt } = await fight.answer({ prompt: prompt.seq, value: prompt.dice ? faces : false }));
}

/** A fight that the party is to open, as the GM and Mira's player have it. */
async function begun(given = undefined) {
  const { map, campaign, keyOf } = given ?? (await prepared());
  await campaign.begin();
  const fight = client.with({ encounter: campaign.encounter });
  await answerAll(fight, [5, 4]);
  const gm = page(map, fight, (view) => campaign.stageOf(view));
  await gm.settle();
  const seat = () => campaign.seat(campaign.seating(gm.board), url);
  await seat();
  const { encounter, stage } = map.seats.one;
  const one = page(new FakeMap(), httpClient(map.seats.one).with({ encounter, text: true }), () => stage);
  await one.settle();
  map.shared.length = 0;
  const played = async () => (await fight.events()).events.flatMap(({ command }) => command?.do ?? []).slice(1);
  const statusOf = async (who) => (await fight.view()).combatants[who];
  return { map, campaign, keyOf, fight, gm, one, seat, played, statusOf };
}

const SEGMENT = [
  [3, -9],
  [3, 9],
];

/** As much of PlanarAlly's window as its socket, its units and its chat need. */
function planarAlly() {
  const [wire, said, dropped] = [[], [], []];
  class WebSocket {
    send(data) {
      wire.push(data);
    }
  }
  const raw = { unitSize: { value: 5 }, unitSizeUnit: { value: "ft" } };
  const window = {
    WebSocket,
    systems: { chat: { addMessage: (_id, _author, [text], isSent) => said.push([text, isSent]) } },
    state: { floors: { raw: { floors: [] } }, locationSettings: { raw } },
    idMap: { get: () => ({ center: { x: 125, y: 75 } }) },
    getLocalId: (id) => id,
  };
  const map = new PlanarAlly(window, paint, (moves) => dropped.push(...moves));
  return { map, window, wire, said, dropped, raw, socket: new WebSocket() };
}

const cases = {
  async a_fight_begins_as_the_map_stands() {
    const given = await prepared();
    given.map.outlines = [SEGMENT, [SEGMENT[0], SEGMENT[0]]];
    const { gm, statusOf, played } = await begun(given);
    assert.deepEqual((await statusOf("brute")).position, [10, 0]);
    assert.equal((await statusOf("lurker")).hidden, true);
    assert.equal(JSON.stringify(gm.board.view.board.walls), "[[[6,-18],[6,18]]]");
    assert.deepEqual(await played(), []);
  },

  async a_fight_that_cannot_begin_says_why() {
    const { map, campaign, keyOf } = await prepared();
    await assert.rejects(campaign.give(["Mira", "Sol"], keyOf("Mira")), { code: "one_token" });
    map.scale = undefined;
    await assert.rejects(campaign.begin(), { code: "no_scale" });
    map.scale = 2;
    map.all.Brute.down = true;
    await campaign.give(["Lurker"], keyOf("Lurker"), false);
    await assert.rejects(campaign.begin(), { code: "two_sides" });
  },

  async a_namesake_in_sight_does_not_tell_of_a_hidden_one() {
    const given = await prepared();
    await given.campaign.give(["Lurker"], given.keyOf("Brute"));
    given.map.all = Object.fromEntries(Object.entries(given.map.all).reverse());
    const { one } = await begun(given);
    assert.deepEqual(Object.keys(one.board.view.combatants).sort(), ["brute", "mira", "sol"]);
    assert.equal(one.board.view.combatants.brute.name, "Brute");
  },

  async owners_get_seats_and_no_secret() {
    const { map, gm, fight, seat } = await begun();
    const seatOf = async (player) =>
      httpClient(map.seats[player]).call("view", { encounter: map.seats[player].encounter });
    assert.deepEqual((await seatOf("one")).plays, ["mira"]);
    const { viewer, watches } = await seatOf("three");
    assert.deepEqual([viewer, watches], ["party", true]);
    assert.doesNotMatch(JSON.stringify(map.seats), new RegExp(`lurker|${token}`, "i"));

    const before = { ...map.seats };
    map.all.Sol.owners = ["one"];
    await gm.settle();
    await seat();
    assert.deepEqual((await seatOf("one")).plays, ["mira", "sol"]);
    assert.equal(map.seats.three.token, before.three.token);
    await assert.rejects(httpClient(before.two).call("list"), { code: "unauthorized" });
    assert.equal((await fight.links()).links.length, 3);
  },

  async a_drag_is_a_move_and_an_undo_takes_the_token_back() {
    const { map, fight, gm, one, played, statusOf } = await begun();
    await one.drag("Mira", [3, 0]);
    await gm.settle();
    assert.deepEqual([await played(), (await statusOf("mira")).position], [["move"], [6, 0]]);
    assert.deepEqual([map.all.Mira.at, one.map.shared], [[3, 0], ["Mira"]]);
    await fight.undo();
    await one.settle();
    assert.deepEqual(one.map.all.Mira.at, [0, 0]);
  },

  async a_refused_drag_goes_back_with_the_reason() {
    const { one, played } = await begun();
    // Her Full Move is 54 m.
    await one.drag("Mira", [0, -28]);
    await one.drag("Sol", [1, 2], true);
    await one.drag("Mira", [NaN, NaN]);
    assert.deepEqual(one.complaints, ["too_far_to_move", "not_your_combatant"]);
    assert.deepEqual([...one.map.all.Mira.at, ...one.map.all.Sol.at], [0, 0, 0, 2]);
    assert.deepEqual(await played(), []);
  },

  async the_gm_places_anyone_and_a_secret_move_is_not_shared() {
    const { map, gm, played, statusOf } = await begun();
    await gm.drag("Brute", [90, 0]);
    await gm.drag("Mira", [0, 90], true);
    await gm.drag("Lurker", [8, 8]);
    await gm.settle();
    await gm.drag("Sol", [0, 3]);
    assert.deepEqual(await played(), ["place", "place", "place", "move"]);
    assert.deepEqual((await statusOf("lurker")).position, [16, 16]);
    assert.deepEqual([...new Set(map.shared)], ["Brute", "Mira", "Sol"]);
  },

  async a_token_is_left_alone_only_while_someone_drags_it() {
    const { map, gm } = await begun();
    map.all.Mira.at = [1, 1];
    Object.assign(map.all.Sol, { at: [2, 2], isHeld: true });
    await gm.settle(1_000);
    assert.deepEqual(map.all.Mira.at, [1, 1]);
    await gm.settle(9_000);
    assert.deepEqual([...map.all.Mira.at, ...map.all.Sol.at], [0, 0, 2, 2]);
  },

  async hiding_goes_both_ways_and_waits_for_a_roll() {
    const { map, fight, gm, played, statusOf } = await begun();
    await fight.do({ command: { do: "cast", actor: "sol", spell: "Dull Weapon", target: "brute" } });
    map.all.Brute.hidden = true;
    await gm.settle();
    assert.deepEqual([map.all.Brute.hidden, await played()], [true, ["cast"]]);
    await answerAll(fight, [1, 2]);
    await gm.settle();
    assert.deepEqual([(await statusOf("brute")).hidden, map.all.Brute.isSecret], [true, true]);
    await fight.undo();
    await gm.settle();
    assert.deepEqual([map.all.Brute.hidden, await played()], [false, ["cast", "hide"]]);
  },

  async walls_follow_the_map_once_and_an_undo_gets_past_them() {
    const { map, campaign, fight, gm, played } = await begun();
    const other = page(map, fight, (view) => campaign.stageOf(view));
    map.outlines = [SEGMENT];
    await Promise.all([gm.settle(), other.settle()]);
    assert.deepEqual(await played(), ["set_walls"]);
    await fight.undo();
    await gm.settle();
    assert.deepEqual([gm.board.hasStaleWalls, await played()], [true, ["set_walls"]]);
    await fight.do({ command: { do: "end_turn", actor: "sol" } });
    await gm.settle();
    assert.deepEqual([gm.board.hasStaleWalls, await played()], [false, ["set_walls", "end_turn", "set_walls"]]);
  },

  async a_spells_wall_stands_and_is_drawn_whatever_the_maps_walls_do() {
    const { map, fight, gm, one, played } = await begun();
    await fight.do({ command: { do: "use", actor: "sol", ability: "Stone Wall", to: [6, 4] } });
    await answerAll(fight, [5, 4]);
    await gm.settle();
    assert.deepEqual(await played(), ["use"]);
    map.outlines = [SEGMENT.map(([, y]) => [-5, y])];
    await gm.settle();
    await one.settle();
    const heights = (ends) => ends.map(([, y]) => y).sort((a, b) => a - b);
    assert.deepEqual(gm.board.view.board.walls.map(heights), [
      [-18, 18],
      [-1, 9],
    ]);
    assert.deepEqual(await played(), ["use", "set_walls"]);
    assert.deepEqual(one.map.scene.walls.map(heights), [[-0.5, 4.5]]);
  },

  async each_side_draws_what_it_knows_of_a_hold_and_a_fall() {
    const { map, fight, gm, one } = await begun();
    await one.drag("Mira", [4, 0]);
    await fight.do({ command: { do: "attack", actor: "mira", target: "brute", weapon: "whip", aim: "neck" } });
    await answerAll(fight, [5, 5]);
    await Promise.all([gm.settle(), one.settle()]);
    const bruteOf = ({ scene }) => scene.tokens.find(({ id }) => id === "Brute");
    assert.deepEqual(bruteOf(one.map).badges, ["held", "bound: neck", "choking"]);
    assert.deepEqual(one.map.scene.lines, [["Mira", "Brute"]]);
    // Power 10 on [5,5] is 5, with 7 of Extra Damage against Defense 4.
    assert.deepEqual([bruteOf(one.map).gauges, bruteOf(map).gauges[0].value], [[], 42 - 8]);
    assert.equal(one.map.scene.tokens.length, 3);

    const calls = [];
    const pen = new Proxy(
      {},
      {
        get:
          (_, name) =>
          (...given) =>
            calls.push([name, ...given]) && { width: 9 },
      },
    );
    paint(pen, map.scene, (id) => ({ x: { Mira: 0, Brute: 100 }[id] ?? 500, y: 0, radius: 21 }), null);
    assert.ok(calls.some(([name, x, _, width]) => name === "fillRect" && x === 79 && width === 34));
    assert.ok(calls.some(([name, text, x]) => name === "fillText" && text === "choking" && x === 100));

    await fight.do({ command: { do: "apply_damage", target: "brute", amount: 99, reason: "test" } });
    await answerAll(fight, [5, 5]);
    await one.settle();
    assert.equal(one.map.all.Brute.down, true);
  },

  async a_reinforcement_and_a_new_token_are_matched() {
    const { map, campaign, keyOf, gm, played, statusOf } = await begun();
    map.all.Late = { ...map.all.Brute, id: "Late", at: [7, 7] };
    map.all.Again = { ...map.all.Mira, id: "Again", at: [1, 1] };
    delete map.all.Mira;
    map.scale = 50;
    for (const [id, name] of Object.entries({ Late: "Brute", Again: "Mira" })) {
      await campaign.give([id], keyOf(name));
      await campaign.join(
        campaign.cast.find(({ token }) => token.id === id),
        gm.board.view,
      );
      await gm.settle();
    }
    assert.deepEqual([await played(), gm.board.whoIs("Again")], [["join"], "mira"]);
    assert.deepEqual(map.all.Again.at, [0, 0]);
    assert.deepEqual((await statusOf(gm.board.whoIs("Late"))).position, [14, 14]);
    assert.equal(gm.board.whoIs("Brute"), "brute");
  },

  async a_token_on_another_map_or_after_the_fight_is_free() {
    const { map, fight, gm, played } = await begun();
    Object.assign(map.all.Mira, { place: "cellar", at: [4, 4] });
    await gm.settle(9_000);
    await fight.do({ command: { do: "place", target: "brute", to: [2, 2] } });
    await fight.do({ command: { do: "reveal", target: "lurker" } });
    await fight.do({ command: { do: "end_fight" } });
    await gm.settle(9_000);
    assert.deepEqual([map.all.Brute.at, map.all.Lurker.hidden], [[1, 1], false]);
    Object.assign(map.all.Sol, { at: [5, 5], down: true });
    map.outlines = [SEGMENT];
    await gm.settle(20_000);
    await gm.settle(30_000);
    assert.deepEqual([...map.all.Mira.at, ...map.all.Sol.at, map.all.Sol.down], [4, 4, 5, 5, true]);
    assert.deepEqual([map.scene.isRefereed, await played()], [false, ["place", "reveal", "end_fight"]]);
  },

  async dropped_files_bring_their_sheets_and_abilities() {
    const given = await prepared();
    const file = (name, text) => ({ name, data: btoa(text) });
    const imp = { ...sheets[2], id: "imp", name: "Imp", abilities: ["Thick Hide"] };
    const library = '["Thick Hide"]\nkind = "skill"\neffects = [{ add = 2, to = "defense" }]';
    await given.campaign.import([file("house.toml", library)]);
    const { kept, errors } = await given.campaign.import([
      file("imp.json", JSON.stringify(imp)),
      file("torn.json", "{"),
    ]);
    assert.match(errors.join(), /torn\.json/);
    await given.campaign.give(["Brute"], kept[0].key);
    const { statusOf } = await begun(given);
    assert.equal((await statusOf("imp")).defense, 4 + 2);
  },

  two_squares_are_equally_far_apart_everywhere() {
    for (let x = -40.5; x < 40; x++) {
      const [near, far] = inMetres([x, x + 2], 1.5);
      assert.equal(Math.round((far - near) * 10), 30);
    }
  },

  planarally_holds_back_unjudged_and_secret_moves() {
    const { map, socket, wire, dropped } = planarAlly();
    const frame = (temporary, ...ids) => {
      const shapes = ids.map((uuid) => ({ uuid, position: { angle: 0, points: [[125, 75]] } }));
      return `42/planarally,${JSON.stringify(["Shapes.Position.Update", { shapes, temporary }])}`;
    };
    map.show({ isRefereed: true, tokens: [{ id: "seen" }, { id: "secret", isSecret: true }] });
    for (const data of [
      "3",
      frame(true, "seen", "secret", "crate"),
      frame(false, "seen", "crate"),
      frame(false, "secret"),
    ])
      socket.send(data);
    assert.deepEqual(wire, ["3", frame(true, "seen", "crate"), frame(false, "crate")]);
    assert.deepEqual(
      dropped,
      ["seen", "secret"].map((id) => ({ id, at: [2, 1] })),
    );
    map.stop();
    socket.send(frame(false, "seen"));
    assert.equal(wire.at(-1), frame(false, "seen"));
  },

  planarally_gives_metres_for_the_units_that_people_type() {
    const { map, raw } = planarAlly();
    const scales = {
      ft: 1.5,
      " Feet": 1.5,
      "ft.": 1.5,
      ｍ: 5,
      メートル: 5,
      Meters: 5,
      yd: 4.5,
      mi: undefined,
      "": undefined,
    };
    for (const [unit, scale] of Object.entries(scales)) {
      raw.unitSizeUnit.value = unit;
      assert.equal(map.scale, scale, unit);
    }
  },

  planarally_tells_each_passage_once_as_text_and_sends_none() {
    const { map, window, said } = planarAlly();
    const story = [["![x](http://a.b)", "*Mira*"]];
    map.tell(story);
    window.systems.bolas.clear("partial-loading");
    map.tell(story);
    assert.deepEqual(said, [[`${String.raw`\!\[x\]\(http\:\/\/a\.b\)`}  \n\\*Mira\\*`, false]]);
    window.systems.bolas.clear("full-loading");
    map.tell(story);
    assert.equal(said.length, 2);
  },
};

const failures = {};
for (const [name, run] of Object.entries(cases))
  failures[name] = await (async () => run())().then(
    () => "",
    (error) => error.stack,
  );
console.log(JSON.stringify(failures));
