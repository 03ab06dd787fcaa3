// Turns mouse, pen and touch into taps, drags, pans and zooms. It knows nothing of what is on the map.

/** A press that strays less than this is a tap. */
const SLOP = 7;

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const between = ([one, other = one]) => ({
  clientX: (one.clientX + other.clientX) / 2,
  clientY: (one.clientY + other.clientY) / 2,
});

/**
 * `grab(press)` may return a drag, with `move(event)`, `drop()` and `cancel()`. Any other drag pans.
 * The map itself holds the pointer, so that a drag outlives the token that it began on being drawn again.
 * Returns `isBusy()`, and `cancel()` for the drag under way.
 */
export function gestures(map, { tap, hover, grab, pan, zoom }) {
  const pointers = new Map();
  let [press, drag] = [null, null];

  function cancel() {
    drag?.cancel();
    if (drag) pointers.clear();
    press = drag = null;
  }

  map.addEventListener("pointerdown", (event) => {
    // A palm or a second finger must not spoil a drag.
    if (drag || event.button > 1) return;
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    const { target, clientX, clientY, shiftKey } = event;
    press = pointers.size === 1 && event.button === 0 ? { target, clientX, clientY, shiftKey } : null;
  });

  map.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) return pointers.size || hover(event);
    if (press && apart(press, event) < SLOP) return;
    if (press) [drag, press] = [grab(press), null];
    const before = [...pointers.values()];
    const after = [...pointers.set(event.pointerId, event).values()];
    if (drag) return drag.move(event);
    const [from, to] = [before, after].map(between);
    pan(to.clientX - from.clientX, to.clientY - from.clientY);
    if (after.length > 1) zoom(apart(after[0], after[1]) / (apart(before[0], before[1]) || 1), to);
  });

  map.addEventListener("pointerup", (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const [pressed, dragged] = [press, drag];
    const { left, top, right, bottom } = map.getBoundingClientRect();
    const isInside = left <= event.clientX && event.clientX <= right && top <= event.clientY && event.clientY <= bottom;
    press = drag = null;
    if (pressed) tap(pressed);
    else if (isInside) dragged?.drop();
    else dragged?.cancel();
  });

  map.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId) && cancel());
  map.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && !pointers.size && hover(null));
  map.addEventListener("contextmenu", (event) => pointers.size && event.preventDefault());
  map.addEventListener(
    "wheel",
    (event) => {
      // A touchpad's pinch comes as small turns of the wheel, with Ctrl.
      const turned = Math.max(-100, Math.min(100, event.deltaY * (event.deltaMode ? 33 : event.ctrlKey ? 5 : 1)));
      if (zoom(2 ** (-turned / 300), event)) event.preventDefault();
    },
    { passive: false },
  );

  return { isBusy: () => pointers.size > 0, cancel };
}
