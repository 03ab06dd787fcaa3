// The narration. Of a long fight, only the lines around those in sight are in the page; more come as it scrolls.
"use strict";

function showStory(root, caption, fight, { html, line, say }, seek) {
  const MOST_AT_ONCE = 400;
  const REACH = 50;
  const list = root.appendChild(html("ol"));
  let [lines, seqs, from, to, now] = [[], [], 0, 0, 0];

  const blows = new Map((fight.blows ?? []).map((pair) => pair.map(fight.lineAt)));

  function finding({ fault, figures, ...sentences }, doubted) {
    const onCard = (doubted?.figures ?? []).map(([key, ...values]) => [say("on_card", { key }), ...values]);
    const heads = ["logged", "by_rules"].map((code) => html("th", { scope: "col" }, say(`figures.${code}`)));
    const row = ([key, logged, due]) =>
      html(
        "tr",
        {},
        html("th", { scope: "row" }, key),
        [html("del", {}, logged), html("ins", {}, due)].map((value) => html("td", {}, value)),
      );
    const rows = [...(figures ?? []), ...onCard].map(row);
    return html(
      "div",
      { class: "finding" },
      html("p", {}, html("b", {}, say("finding")), " ", fault),
      rows.length > 0 && html("table", {}, html("tr", {}, html("td"), heads), rows),
      Object.entries(sentences).map(([name, text]) => html("p", { class: name }, text)),
      rows.length > 0 && html("p", { class: "belief" }, say(doubted ? "card_follows_log" : "believe")),
    );
  }

  function told(each) {
    const findings = each.explained ?? each.findings?.map((fault) => ({ fault })) ?? [];
    return [line(each), findings.map((one, at) => finding(one, at === findings.length - 1 ? each.doubted : undefined))];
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
      item.classList.toggle("cause", lines[from + at] === blows.get(present));
      if (lines[from + at] === present) item.setAttribute("aria-current", "step");
      else item.removeAttribute("aria-current");
    }
  }

  /** Only the list moves: scrolling the page would take the cards out of sight. A fall comes with its blow. */
  function bringIntoSight(item) {
    const room = root.clientHeight;
    const [first, end] = [(list.querySelector(".cause") ?? item).offsetTop, item.offsetTop + item.offsetHeight];
    if (first >= root.scrollTop && end <= root.scrollTop + room * 0.75) return;
    root.scrollTop = Math.min(item.offsetTop, Math.max(first - room / 4, end - room));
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

  // Paper does not scroll.
  addEventListener("beforeprint", () => {
    [from, to] = [0, lines.length];
    list.replaceChildren(...items(from, to));
  });
  addEventListener("afterprint", follow);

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
      const blow = blows.get(present) !== present && blows.get(present);
      caption.replaceChildren(html("div", {}, blow && line(blow), present ? told(present) : say("before")));
      follow();
    },
  };
}
