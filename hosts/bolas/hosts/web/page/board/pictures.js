// The background and the portraits: fetching them once each, and making a file small enough to send.
import { html, on } from "../dom.js";
import { say } from "../session.js";

// Pictures are in no log, so no event tells of them.
const LOOK_AGAIN_MS = 3_000;
const FILE_MIB = 30;
const BACKGROUND = { pixels: 3072, bytes: 2 * 2 ** 20 };
const PORTRAIT_PIXELS = 192;
const SIGNATURE = /^(.PNG\r\n|\xff\xd8\xff|RIFF.{4}WEBP)/s;

/** Ask for a picture's file, and return it decoded and upright. It never returns if none is chosen. */
async function chosenPicture() {
  const input = html("input", { type: "file", accept: "image/png,image/jpeg,image/webp" });
  await new Promise((chosen) => on(input, "change", chosen).click());
  const [file] = input.files;
  if (file.size > FILE_MIB * 2 ** 20) throw new Error(say("board.too_big", { limit: FILE_MIB }));
  const start = String.fromCharCode(...new Uint8Array(await file.slice(0, 12).arrayBuffer()));
  const bitmap = SIGNATURE.test(start) && (await createImageBitmap(file).catch(() => null));
  if (!bitmap) throw new Error(say("board.not_a_picture"));
  return bitmap;
}

/** Return part of a picture at a scale, in Base64. Drawing it anew also drops a photograph's place and date. */
function encoded(bitmap, [x, y, wide, high], scale) {
  const [width, height] = [wide, high].map((each) => Math.max(1, Math.round(each * Math.min(1, scale))));
  const canvas = html("canvas", { width, height });
  const pen = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high", fillStyle: "white" });
  pen.fillRect(0, 0, width, height);
  pen.drawImage(bitmap, x, y, wide, high, 0, 0, width, height);
  return canvas.toDataURL("image/jpeg", 0.88).split(",")[1];
}

/** Keeps a fight's pictures fresh while `isWanted()`. `onChange({ background, portraits })` is given them to draw. */
export function picturesOf(fight, isWanted, onChange) {
  const hrefs = new Map();
  let [known, last, queue] = ["", null, /** @type {Promise<unknown>} */ (Promise.resolve())];

  async function take(listed) {
    if (JSON.stringify(listed) === known) return;
    const { background, portraits } = listed;
    const wanted = [...Object.entries(portraits), ...(background ? [[undefined, background.id]] : [])];
    for (const [who, id] of wanted) if (!hrefs.get(id)) hrefs.set(id, (await fight.picture({ who })).image);
    known = JSON.stringify(listed);
    const [across, down] = background?.pixels ?? [];
    onChange({
      background: background && {
        ...background,
        href: hrefs.get(background.id),
        height: (background.width * down) / across,
      },
      portraits: new Map(Object.entries(portraits).map(([who, id]) => [who, hrefs.get(id)])),
    });
  }

  /** One at a time, and only the last reply is drawn, so that an old list never undoes a newer change. */
  function send(method, params) {
    const sent = queue.then(() => fight.call(method, params)).then((listed) => last === sent && take(listed));
    // After a failure, the next list is drawn even if it is the same.
    [last, queue] = [sent, sent.catch(() => (known = ""))];
    return sent;
  }

  // The panel tells of a lost connection.
  const refresh = () => send("pictures").catch(() => {});
  async function keepLooking() {
    if (isWanted() && !document.hidden) await refresh();
    setTimeout(keepLooking, LOOK_AGAIN_MS);
  }
  keepLooking();

  return {
    refresh,
    removePortrait: (who) => send("set_portrait", { who }),
    removeBackground: () => send("set_background", { remove: true }),
    layBackground: ({ corner, width }) => send("set_background", { corner, width }),

    /** A tall picture is most likely a figure, whose face is at the top. */
    async choosePortrait(who) {
      const bitmap = await chosenPicture();
      const side = Math.min(bitmap.width, bitmap.height);
      const data = encoded(bitmap, [(bitmap.width - side) / 2, 0, side, side], PORTRAIT_PIXELS / side);
      await send("set_portrait", { who, data });
    },

    /** `lying(shape)` gives the corner and width for a picture whose height is so many of its widths. */
    async chooseBackground(lying) {
      const bitmap = await chosenPicture();
      const { width, height } = bitmap;
      let data;
      for (let most = BACKGROUND.pixels; !data || data.length * 0.75 > BACKGROUND.bytes; most *= 0.75) {
        data = encoded(bitmap, [0, 0, width, height], most / Math.max(width, height));
      }
      await send("set_background", { data, ...lying(height / width) });
    },
  };
}
