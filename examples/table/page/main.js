// Opens what the link names: a fight, or else the GM's lobby.

import { httpClient } from "./client/index.js";
import { showFight } from "./fight.js";
import { showLobby } from "./lobby.js";
import { entitle, language, link, notify, say } from "./page.js";

addEventListener("hashchange", () => location.reload());
document.documentElement.lang = language;
entitle(say("table"));

try {
  const [token, encounter] = [link.get("token"), link.get("encounter")];
  if (!token) throw new Error(say("bad_link"));
  const client = httpClient({ url: new URL(".", location.href).href, token }).with({ lang: language, text: true });
  await (encounter ? showFight(client, encounter, token) : showLobby(client, token));
} catch (error) {
  notify(error);
}
