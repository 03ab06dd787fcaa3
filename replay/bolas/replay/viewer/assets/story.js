// The narration. Of a long fight, only the lines around those in sight are in the page; more come as it scrolls.
"use strict";

function showStory(root, caption, fight, { html, line, say }, seek) {
  const MOST_AT_ONCE = 400;
  const REACH = 50;
  const list = root.appendChild(html("ol"));
  let [lines, seqs, from, to, now] = [[], [], 0, 0, 0];

  function told(each) {
    const findings = (each.findings ?? []).map((text) =>
      html("p", { class: "finding" }, html("b", {}, say("finding")), " ", text),
    );
    return [line(each), findings];
  }

  const items = (start, end) =>
    lines.slice(start, end).map((each) => {
      const side = each.side === undefined ? null : sideClass(fight, each.side);
      return html("li", { class: side, "data-seq": each.seq, "data-mark": each.mark }, told(each));
    });

  function markPresent() {
    const present = fight.lineAt(now);
    for (const [at, item] of [...list.children].entries()) {
      item.classList.toggle("ahead", seqs[from + at] > now);
      if (lines[from + at] === present) item.setAttribute("aria-current", "step");
      else item.removeAttribute("aria-current");
    }
  }

  /** Only the list moves: scrolling the page would take the cards out of sight. */
  function bringIntoSight(item) {
    const top = item.offsetTop - root.scrollTop;
    if (top < 0 || top + item.offsetHeight > root.clientHeight * 0.75) {
      root.scrollTop = item.offsetTop - root.clientHeight / 4;
    }
  }

  function follow() {
    const index = Math.max(0, countUpTo(seqs, now) - 1);
    if (index < from || index >= to || to - from > MOST_AT_ONCE) {
      const reach = lines.length > MOST_AT_ONCE ? REACH : Infinity;
      [from, to] = [Math.max(0, index - reach), Math.min(lines.length, index + reach)];
      list.replaceChildren(...items(from, to));
    }
    markPresent();
    if (lines.length) bringIntoSight(list.children[index - from]);
  }

  root.addEventListener("scroll", () => {
    const { scrollTop, scrollHeight, clientHeight } = root;
    if (to < lines.length && scrollHeight - scrollTop < 1.5 * clientHeight) {
      list.append(...items(to, to + REACH));
      to = Math.min(lines.length, to + REACH);
    } else if (from > 0 && scrollTop < clientHeight / 2) {
      const start = Math.max(0, from - REACH);
      list.prepend(...items(start, from));
      from = start;
      root.scrollTop = scrollTop + root.scrollHeight - scrollHeight;
    } else return;
    markPresent();
  });

  root.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-seq]");
    if (chosen && getSelection().isCollapsed) seek(Number(chosen.dataset.seq));
  });

  return {
    /** Tell only these lines from now on. */
    list(chosen) {
      [lines, seqs, from, to] = [chosen, chosen.map((each) => each.seq), 0, 0];
      follow();
    },
    show(seq) {
      const [present, before] = [fight.lineAt(seq), fight.lineAt(now)];
      now = seq;
      if (present === before && caption.firstChild) return;
      caption.replaceChildren(html("div", {}, present ? told(present) : say("before")));
      follow();
    },
  };
}
