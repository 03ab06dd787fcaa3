// The GM's first page: begin a fight, or go back to one.

import { byId, fill, form, html, linkTo, notify, say } from "./page.js";

export async function showLobby(client, token) {
  const { encounters } = await client.list();
  const offers = await (await fetch("scenarios.json", { headers: { Authorization: `Bearer ${token}` } })).json();
  const options = (pairs) => pairs.map(([value, label]) => html("option", { value }, label));
  const scenario = html("select", { id: "scenario" }, options((offers ?? []).map(({ title }, at) => [at, title])));
  const dice = html("select", { id: "dice" }, options(["manual", "auto"].map((each) => [each, say(`dice_${each}`)])));
  const submit = html("button", { class: "main" }, say("begin"));

  async function begin() {
    const offer = offers[scenario.value];
    submit.disabled = true;
    try {
      const taken = (await client.list()).encounters;
      let encounter = offer.id;
      for (let number = 2; taken.includes(encounter); number++) encounter = `${offer.id}-${number}`;
      await client.create({ encounter, scenario: offer.scenario, dice: dice.value });
      location.href = linkTo({ token, encounter });
    } catch (error) {
      notify(error);
      submit.disabled = false;
    }
  }

  const panel = (title, body) => html("section", { class: "panel" }, html("h2", {}, say(title)), body);
  const labelled = (code, field) => html("label", {}, say(code), field);
  const fights = encounters.map((id) => html("li", {}, html("a", { href: linkTo({ token, encounter: id }) }, id)));
  fill(
    byId("lobby"),
    offers && panel("new_fight", form(begin, labelled("scenario", scenario), labelled("dice", dice), submit)),
    fights.length > 0 && panel("fights", html("ul", {}, fights)),
  );
  byId("lobby").hidden = false;
}
