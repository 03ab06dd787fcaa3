// What is left of a fight to take home.
import { download } from "../dom.js";
import { guarded } from "../notice.js";

export const saveReplay = guarded(async (fight, title, params = {}) =>
  download(`${title}.html`, (await fight.replay(params)).html, "text/html"),
);

export const saveLog = guarded(async (fight, title) =>
  download(`${title}.jsonl`, (await fight.export()).log, "application/x-ndjson"),
);
