// Keeps the present event in the address, as `#51`, and follows the browser's Back and Forward.
"use strict";

/** `onChange(seq)` is called when the address changes from outside, with null if it names no event. */
function keepAddress(onChange) {
  // Browsers limit how often the address may change.
  const REST_MILLISECONDS = 350;
  let [waiting, timer] = [null, null];

  const read = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : null);

  function write(method, seq) {
    try {
      if (seq !== null && seq !== read()) history[method](null, "", `#${seq}`);
    } catch {
      // A sandboxed preview refuses, and the page works without.
    }
  }

  function flush() {
    write("replaceState", waiting);
    clearTimeout(timer);
    timer = waiting === null ? null : setTimeout(flush, REST_MILLISECONDS);
    waiting = null;
  }

  window.addEventListener("hashchange", () => {
    waiting = null;
    onChange(read());
  });

  return {
    read,
    replace(seq) {
      waiting = seq;
      if (timer === null) flush();
    },
    /** Leave the present place in the history, for Back to return to. */
    push(seq) {
      flush();
      write("pushState", seq);
    },
  };
}
