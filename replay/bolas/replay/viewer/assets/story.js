// The narration. Of a long fight, only the lines around the present one are in the page.
"use strict";

function showStory(root, caption, fight, { html, line, say }, seek) {
  const reach = fight.lines.length > 400 ? 50 : Infinity;
  const seqs = fight.lines.map((each) => each.seq);
  let [from, to, current] = [0, 0, null];
  let items = [];

  function told(each) {
    const findings = (each.findings ?? []).map((text) =>
      html("p", { class: "finding" }, html("b", {}, say("finding")), " ", text),
    );
    return [line(each), findings];
  }

  function more(code, index) {
    const button = html("button", { type: "button", class: "more", "data-seq": seqs[index] }, say(code));
    return index >= 0 && index < seqs.length && button;
  }

  function draw(around) {
    [from, to] = [Math.max(0, around - reach), Math.min(seqs.length, around + reach)];
    items = fight.lines.slice(from, to).map((each) => {
      const side = each.side === undefined ? null : sideClass(fight, each.side);
      return html("li", { class: side, "data-seq": each.seq }, told(each));
    });
    root.replaceChildren(html("div", {}, more("earlier", from - 1), html("ol", {}, items), more("later", to)));
  }

  root.addEventListener("click", ({ target }) => {
    const chosen = target.closest("[data-seq]");
    if (chosen && getSelection().isCollapsed) seek(Number(chosen.dataset.seq));
  });

  return (seq) => {
    const index = countUpTo(seqs, seq) - 1;
    if (index === current) return;
    current = index;
    if (!items.length || Math.max(0, index) < from || index >= to) draw(Math.max(0, index));
    items.forEach((item, at) => {
      item.classList.toggle("ahead", from + at > index);
      item.ariaCurrent = from + at === index ? "step" : null;
    });
    caption.replaceChildren(html("div", {}, index < 0 ? say("before") : told(fight.lines[index])));
    if (items.length) bringIntoSight(root, items[Math.max(0, index - from)]);
  };
}
