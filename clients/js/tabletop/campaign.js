// The GM's side of any tabletop: which token has which sheet, beginning a fight from the map, and a seat for each player.
// All of it is kept by the Bolas server, where no player can read it.
import { BolasError } from "../client.js";
import { same } from "../panel/fields.js";
import { inMetres, isSecret, PARTY, wallsOf } from "./board.js";

const OF_TOKEN = "tabletop token ";
const OF_FIGHT = "tabletop fight ";
/** The abilities that were dropped in, by game, until a fight has them. */
const OF_LIBRARY = "tabletop library ";

export const nameOf = ({ combatant }) => combatant.name || combatant.id;

export class Campaign {
  /** The party and then the bestiary. A character has `party`. */
  sheets = [];
  /** The campaign's last fight. */
  encounter = null;

  #map;
  #client;
  #shelf = {};
  #settings = [];

  constructor(map, client) {
    this.#map = map;
    this.#client = client;
  }

  async load() {
    const client = this.#client;
    const [{ party, prepared, fights, settings }, { sheets }, { shelf }] = await Promise.all([
      client.campaign(),
      client.bestiary(),
      client.shelf(),
    ]);
    this.sheets = [...party.filter(({ retired }) => !retired), ...sheets];
    this.encounter = fights.findLast(({ number, called_off }) => number && !called_off)?.encounter ?? null;
    this.#shelf = shelf;
    this.#settings = [settings, ...prepared].filter(Boolean);
  }

  async #shelve(key, value) {
    await this.#client.shelve({ key, value });
    this.#shelf[key] = value;
  }

  /** The tokens at the GM's place that have a sheet: `{ token, sheet, isIn }`. A fallen monster is not used twice. */
  get cast() {
    const here = this.#map.tokens().filter(({ place }) => place === this.#map.place);
    return here.flatMap((token) => {
      const given = this.#shelf[OF_TOKEN + token.id];
      const sheet = given && this.sheets.find(({ key }) => key === given.key);
      return sheet && (sheet.party || !token.down) ? [{ token, sheet, isIn: given.isIn }] : [];
    });
  }

  /** Give some tokens a sheet, or with no `key` take theirs away. A character has one token in a place. */
  async give(ids, key, isIn = true) {
    const isCharacter = this.sheets.find((each) => each.key === key)?.party;
    if (isCharacter && ids.length > 1) throw new BolasError("one_token", "");
    const others = this.cast.filter(({ token, sheet }) => isCharacter && sheet.key === key && token.id !== ids[0]);
    for (const { token } of others) await this.#shelve(OF_TOKEN + token.id, null);
    for (const id of ids) await this.#shelve(OF_TOKEN + id, key ? { key, isIn } : null);
  }

  /** Keep what some files hold, each a `name` and its `data` in Base64. Returns the sheets `kept`, and the `errors`. */
  async import(files) {
    const { entries, scenarios, libraries, errors } = await this.#client.import({ files });
    const all = [...entries, ...scenarios.flatMap((each) => each.entries)];
    const added = Object.assign({}, ...libraries, ...scenarios.map(({ options }) => options.library));
    const key = OF_LIBRARY + ([...all, ...this.sheets][0]?.ruleset ?? "sw2.0");
    const library = { ...this.#shelf[key], ...added };
    const { kept } = await this.#client.keep_sheets({ entries: all, library });
    await this.#shelve(key, library);
    await this.load();
    return { kept, errors };
  }

  /** What a fight is told of a token. `host` comes back in the GM's view, so the log itself matches the two. */
  #placed(token, { place, scale }) {
    return { position: inMetres(token.at, scale), hidden: token.hidden, host: { token: token.id, place, scale } };
  }

  get #here() {
    const { place, scale } = this.#map;
    if (!scale) throw new BolasError("no_scale", "");
    return { place, scale };
  }

  async #whole({ key }) {
    return { ...(await this.#client.sheet({ key })).combatant, copies: 1 };
  }

  /** Begin a fight of the cast as it stands on the map, with the options that the GM last used. */
  async begin() {
    const [client, here] = [this.#client, this.#here];
    await this.load();
    // The hidden come last, since a "Goblin (2)" in sight would tell of a first.
    const cast = this.cast.filter(({ isIn }) => isIn).sort((one, other) => one.token.hidden - other.token.hidden);
    if (new Set(cast.map(({ sheet }) => Boolean(sheet.party))).size < 2) throw new BolasError("two_sides", "");
    const [{ ruleset }] = cast.map(({ sheet }) => sheet);
    if (cast.some(({ sheet }) => sheet.ruleset !== ruleset)) throw new BolasError("two_games", "");

    const used = this.#settings.filter((each) => each.ruleset === ruleset);
    const library = Object.assign({}, ...used.map(({ options }) => options.library), this.#shelf[OF_LIBRARY + ruleset]);
    const walls = wallsOf(this.#map, { ...here, tokens: cast.map(({ token }) => token.id) });
    const options = { ...used.at(-1)?.options, library, walls };
    const { placing } = (await client.games()).games.find(({ id }) => id === ruleset);
    for (const { option, argument } of placing) options[option] = argument.name === "position";
    const entries = [];
    for (const { token, sheet } of cast) {
      const combatant = { ...(!sheet.party && (await this.#whole(sheet))), ...this.#placed(token, here) };
      entries.push(sheet.party ? { character: sheet.key, combatant } : { combatant });
    }

    const fight = { ruleset, options, entries, dice: used.at(-1)?.dice ?? "manual" };
    const { sound, problems } = await client.preview_fight({ fight });
    if (!sound) throw new BolasError("unsound", problems[0].text);
    const key = `map-${Date.now().toString(36)}`;
    await client.begin_fight({ key, ...(await client.save_fight({ key, revision: 0, fight })) });
    await this.#shelve(OF_LIBRARY + ruleset, null);
    await this.load();
    return problems;
  }

  /** Bring one of the cast into a fight that has begun. A character who is in it already only gets the token. */
  async join({ token, sheet }, view) {
    const { id } = sheet.combatant;
    if (sheet.party && Object.hasOwn(view.combatants, id)) return this.pair(id, token, view);
    const placed = this.#placed(token, this.stageOf(view) ?? this.#here);
    const combatant = { ...(await this.#whole(sheet)), ...placed, name: nameOf(sheet) };
    await this.#client.do({ encounter: this.encounter, command: { do: "join", combatant }, expected_seq: view.seq });
  }

  /** Say that a token is a combatant who came with none, such as a summons. */
  async pair(who, token, view) {
    const stage = this.stageOf(view);
    const { place, scale } = stage?.place === token.place ? stage : this.#here;
    const to = inMetres(token.at, scale);
    // A fight that began elsewhere is put where its tokens are. Otherwise the token goes to the combatant.
    const isNew = !Object.values(view.combatants).some(({ host }) => host?.token && host.place === token.place);
    if (isNew && view.board?.form === "metres" && !view.over && !same(to, view.combatants[who].position))
      await this.#client.do({ encounter: this.encounter, command: { do: "place", target: who, to } });
    const key = OF_FIGHT + this.encounter;
    await this.#shelve(key, { place, scale, tokens: { ...this.#shelf[key]?.tokens, [who]: token.id } });
  }

  /** Return the `stage` that a `Board` takes, or null if the fight is on no map. */
  stageOf(view) {
    const hosts = Object.entries(view.combatants).filter(([, { host }]) => host?.token && host.scale);
    const paired = this.#shelf[OF_FIGHT + this.encounter];
    const { place, scale } = paired ?? hosts[0]?.[1].host ?? {};
    const tokens = { ...Object.fromEntries(hosts.map(([who, { host }]) => [who, host.token])), ...paired?.tokens };
    return scale ? { place, scale, tokens } : null;
  }

  /**
   * Return what each player is to have: the `actors` whose tokens they own, and the `stage` as the party knows it.
   * Owning a foe's token gives nothing, since a seat sees all of its side's secrets.
   */
  seating({ view, stage, pairs }) {
    const isKnown = ([who, _]) => Object.hasOwn(view.combatants, who) && !isSecret(view.combatants[who]);
    const known = stage && { ...stage, tokens: Object.fromEntries(Object.entries(stage.tokens).filter(isKnown)) };
    const party = pairs.filter(({ status }) => status.side === PARTY);
    return this.#map.players().map((player) => ({
      player,
      actors: party.filter(({ token }) => token.owners.includes(player)).map(({ who }) => who),
      encounter: this.encounter,
      stage: known,
    }));
  }

  /** Send each player their own link, and revoke every other that this tabletop made. Who owns nobody only watches. */
  async seat(seating, url) {
    const fight = this.#client.with({ encounter: this.encounter });
    const mark = ` (${this.#map.name})`;
    let { links } = await fight.links();
    const given = [];
    for (const { player, actors, ...rest } of seating) {
      const label = player + mark;
      const isTheirs = (link) => link.label === label && link.side === PARTY && same(link.actors ?? [], actors);
      const wanted = actors.length ? { actors } : { watches: true };
      if (!links.some(isTheirs)) ({ links } = await fight.add_link({ side: PARTY, label, ...wanted }));
      given.push(links.find(isTheirs));
      await this.#map.deliver(player, { url, token: given.at(-1).token, ...rest });
    }
    const isStale = ({ label, link }) => label.endsWith(mark) && !given.some((each) => each.link === link);
    for (const { link } of links.filter(isStale)) await fight.revoke_link({ link });
  }
}
