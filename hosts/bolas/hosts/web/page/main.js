// Opens what the link names: a fight, the set-up of one, or the GM's list of fights.
import { httpClient } from "./client/index.js";
import { showFight } from "./fight/fight.js";
import { warnIfPast } from "./fight/records.js";
import { awaitFirstFight, showLobby } from "./lobby.js";
import { showPlayer } from "./player.js";
import { entitle, isAway, language, link, notify, RETRY_MS, say } from "./session.js";
import { showSetup } from "./setup/setup.js";

/** The server may be restarting as the page opens. */
async function firstAnswer(client) {
  for (;;) {
    try {
      return await client.call("list").finally(notify);
    } catch (error) {
      if (!isAway(error)) throw error;
      notify(error, { lasting: true });
      await new Promise((go) => setTimeout(go, RETRY_MS));
    }
  }
}

addEventListener("hashchange", () => location.reload());
document.documentElement.lang = language;
entitle(say("title"));

try {
  const token = link.get("token") ?? "";
  if (!/^[!-~]+$/.test(token)) throw new Error(say("bad_link"));
  const settings = { url: new URL(".", location.href).href, token, retries: 1, timeoutMs: 120_000 };
  const client = httpClient(settings).with({ lang: language, text: true });
  const { encounters, viewer } = await firstAnswer(client);
  const encounter = link.get("encounter") ?? (viewer === "gm" ? null : encounters.at(-1));
  // A phone's request that was lost on the way is soon sent again.
  const brisk = httpClient({ ...settings, retries: 2, timeoutMs: 10_000 }).with({ lang: language, text: true });
  if (encounter) await (viewer === "gm" ? showFight(client, encounter) : showPlayer(brisk, encounter));
  else if (link.has("setup")) await showSetup(client);
  else if (viewer === "gm") await showLobby(client, encounters);
  else awaitFirstFight(client);
  if (encounter && viewer === "gm") await warnIfPast(client, encounter);
} catch (error) {
  notify(error, { lasting: true });
}
