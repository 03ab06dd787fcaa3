// The panel's look. It is a script, so that a bundler takes it along and no page's policy on styles refuses it.

export const style = new CSSStyleSheet();
style.replaceSync(`
:host { display: block; min-height: 0; container-type: inline-size; color-scheme: light dark; }
:host([hidden]) { display: none; }
.panel {
  --_paper: var(--bolas-paper, light-dark(#f5f1e8, #16171b));
  --_panel: var(--bolas-panel, light-dark(#fffdf8, #202228));
  --_rule: var(--bolas-rule, light-dark(#d9d1bf, #3b3f49));
  --_ink: var(--bolas-ink, light-dark(#26221c, #ece8df));
  --_soft: var(--bolas-soft, light-dark(#686052, #a8a59d));
  --_accent: var(--bolas-accent, light-dark(#9a5b00, #f0b552));
  --_alarm: var(--bolas-alarm, light-dark(#b3261e, #ff9a8f));
  --_friend: var(--bolas-friend, light-dark(#1f6a86, #6dbcd9));
  --_foe: var(--bolas-foe, light-dark(#a3402f, #ee907c));
  --_wash: color-mix(in srgb, var(--_accent) 12%, var(--_panel));
  display: flex; flex-direction: column; gap: 5px; height: 100%; max-height: inherit;
  background: var(--_paper); color: var(--_ink);
  font: 15px/1.3 var(--bolas-font, system-ui, "Hiragino Sans", "Yu Gothic UI", sans-serif); overflow-wrap: anywhere;
}
.panel.bare { background: none; }
* { box-sizing: border-box; min-width: 0; scrollbar-width: thin; }
h2, h3, p, ul, ol, dl, dd, fieldset, legend { margin: 0; padding: 0; border: 0; list-style: none; }
h2, h3 { font-size: 1em; }
small, .soft { color: var(--_soft); font-size: 12.5px; font-weight: 400; }
small { display: block; }
:focus-visible { outline: 3px solid var(--_accent); outline-offset: -2px; }
button, input, select { min-height: 44px; padding: 3px 10px; border: 1px solid var(--_rule); border-radius: 8px; background: var(--_paper); color: inherit; font: inherit; }
button { min-width: 44px; cursor: pointer; touch-action: manipulation; user-select: none; }
/* Below 16px, a phone zooms in on a field. */
input, select { width: 100%; border-color: var(--_soft); background: var(--_panel); font-size: 16px; }
input[type="checkbox"] { flex: none; width: 20px; min-height: 20px; margin: 0; accent-color: var(--_accent); }
@media (hover: hover) { button:enabled:hover { border-color: var(--_soft); } }
button:disabled { cursor: default; opacity: 0.5; }
button.main { border-color: transparent; background: var(--_ink); color: var(--_panel); font-weight: 700; }
button[aria-pressed="true"] { background: var(--_wash); box-shadow: inset 0 0 0 2px var(--_accent); }
.settling button:not(.key), .sending button { pointer-events: none; }
.sending .body { opacity: 0.6; transition: opacity 0s 0.3s; }
.row { display: flex; gap: 5px; align-items: center; }
.row > button { flex: none; }
.row.even > * { flex: 1; }

.scene { display: flex; flex: 0 1 auto; flex-direction: column; gap: 5px; min-height: 0; max-height: 50%; }
.cast { display: grid; gap: 5px; min-height: 44px; overflow-y: auto; }
.foes, .friends, .gauges { display: grid; gap: 4px; grid-template-columns: repeat(auto-fit, minmax(var(--least, min(150px, 48%)), 1fr)); }
.friends { --least: 68px; }
.card { --side: var(--_friend); display: grid; align-content: center; padding: 2px 7px; border-inline-start: 4px solid var(--side) !important; background: var(--_panel); text-align: start; }
.card.foe { --side: var(--_foe); }
.card.friend { padding-inline: 4px; font-size: 12.5px; }
.card .name, .marks { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.card .name { font-weight: 700; }
/* The letter that tells one foe from another comes last. */
.foe .name { line-height: 1.15; white-space: normal; }
.foe .marks { display: -webkit-box; white-space: normal; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.card.active { border-color: var(--side); box-shadow: inset 0 0 0 1px var(--side); }
.card.down { background: none; }
.card.down .name { font-weight: 400; text-decoration: line-through; }
.mine { align-items: stretch; }
.mine > .own { display: flex; flex: 1; flex-wrap: wrap; column-gap: 10px; align-items: center; }
.own > * { flex: 1 1 56px; }
.own > .marks { flex-basis: 100%; white-space: normal; }
.gauge { display: flex; flex-wrap: wrap; column-gap: 4px; justify-content: space-between; color: var(--_soft); font-size: 12px; font-variant-numeric: tabular-nums; }
.gauge b { color: var(--_ink); }
progress { flex: 1 0 100%; width: 0; height: 4px; overflow: hidden; border: 0; border-radius: 2px; appearance: none; background: var(--_rule); }
progress::-webkit-progress-bar { background: none; }
progress::-webkit-progress-value { background: var(--side, var(--_friend)); }
progress::-moz-progress-bar { background: var(--side, var(--_friend)); }
.mp progress { opacity: 0.55; }
.last { position: relative; display: flex; flex: none; flex-direction: column; justify-content: flex-end; height: 51px; padding: 0 22px 0 4px; overflow: hidden; border: 0; border-radius: 0; background: none; font-size: 13px; line-height: 17px; text-align: start; }
.last > :not(:last-child) { color: var(--_soft); }
.last::after { position: absolute; inset: 17px 6px auto auto; content: "›" / ""; font-size: 20px; }

.dock { display: flex; flex: 1 1 auto; flex-direction: column; gap: 5px; min-height: 0; padding: 7px; border: 1px solid var(--_rule); border-radius: 10px; background: var(--_panel); }
.panel:not(.bare, .brief) .dock { flex-basis: 0; min-height: 290px; }
.dock.yours { border-color: var(--_accent); box-shadow: inset 0 0 0 1px var(--_accent); }
.head > h2 { flex: 1; outline: none; }
.dock:not(:has(.prompt)) h2 { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.head > select { flex: 0 0 36%; text-overflow: ellipsis; }
/* Without cards, this list alone tells Goblin A from Goblin B, so it has a line of its own. */
.bare .head { flex-wrap: wrap; }
.bare .head > select { flex-basis: 100%; }
.notice { padding: 5px 10px; border: 1px solid var(--_alarm); border-radius: 8px; font-size: 13.5px; }
.notice:empty { display: none; }
.body { display: flex; flex: 1 1 auto; flex-direction: column; min-height: 0; overflow-y: auto; }
.foot { justify-content: space-between; }
.foot > [data-key="end"] { flex: 0 1 auto; margin-inline-start: auto; border-color: var(--_soft); font-weight: 700; }
.foot > [data-key="settings"] { flex: 0 1 auto; border-color: transparent; background: none; color: var(--_soft); font-size: 12.5px; padding-inline: 4px; }
.menu, .prompt, .pad, .details, .fields, .page { display: grid; gap: 5px; align-content: start; }
.path { position: sticky; top: 0; z-index: 1; background: var(--_panel); }
.path h3 { flex: 1; font-size: 13.5px; }
.back::before { content: "‹ " / ""; }
.choices { display: flex; flex-wrap: wrap; gap: 4px; }
.choices > * { flex: 1 1 max(130px, 30%); }
.choices > :is(.search, .recent, .none) { flex-basis: 100%; }
.top .choices > .search:placeholder-shown { flex-basis: max(130px, 30%); min-width: 0; text-overflow: ellipsis; }
.offer { display: flex; gap: 2px; }
.offer.wide { flex-basis: 100%; }
.offer > :first-child { flex: 1; text-align: start; }
.more { flex: none; padding: 0; }
.does .label { font-weight: 600; }
.opens .label::after { color: var(--_soft); content: " ›" / ""; }
[data-key="again"] > button { background: var(--_wash); }
.recent { display: grid; grid-template-columns: repeat(auto-fit, minmax(70px, 1fr)); gap: 4px; }
.recent button { padding-inline: 4px; background: var(--_wash); font-size: 12.5px; line-height: 1.15; }
.summary { display: -webkit-box; overflow: hidden; -webkit-box-orient: vertical; -webkit-line-clamp: 2; }
.top:has(.offer:nth-child(4)) .summary, .menu > .feats .summary { -webkit-line-clamp: 1; }
.odds { min-height: 1.3em; }
b.friend { color: var(--_alarm); }
.feats { display: grid; grid-template-columns: repeat(auto-fit, minmax(104px, 1fr)); gap: 4px; }
.menu > .feats { position: sticky; bottom: 0; padding-top: 3px; background: var(--_panel); }
.feats button { border-style: dashed; border-color: var(--_accent); background: none; font-size: 13.5px; text-align: start; }
.details .summary { display: block; }
.chips { display: flex; flex-wrap: wrap; gap: 4px; }
.field { display: grid; }
.tick { display: flex; gap: 8px; align-items: center; min-height: 44px; }
.stuck { position: sticky; bottom: 0; display: grid; grid-template-columns: 1fr auto; gap: 5px; align-items: center; padding-top: 3px; background: var(--_panel); }

.dice { display: flex; flex: 0 1 auto; flex-wrap: wrap; gap: 3px; }
.die { width: 34px; height: 34px; border: 2px solid var(--_soft); border-radius: 7px; font-size: 20px; font-weight: 700; line-height: 30px; text-align: center; }
.die:empty { border-style: dashed; }
.faces { flex: 1 0 70px; width: 0; }
.keys { display: grid; grid-template-columns: repeat(7, 1fr); gap: 3px; }
.keys button { min-width: 0; min-height: 48px; padding: 0; font-size: 19px; }

.status { display: grid; grid-template-columns: auto 1fr; gap: 0 10px; }
.page :is(dl, ul, ol) { font-size: 13.5px; }
.status dt, .abilities dd { color: var(--_soft); }
.abilities dt, .story .turn { margin-top: 5px; font-weight: 700; }
.story li { padding-block: 2px; }

/* A small phone has the foes in one row, so that the friends show too, and no feats over its few lines of menu. */
@media (max-height: 600px) {
  .foes, .friends { --least: 56px; }
  .card.foe { padding-inline: 3px; font-size: 12px; }
  .foe .marks { font-size: 11px; line-height: 1.15; }
  .menu > .feats { position: static; }
  .row.even > * { padding-inline: 2px; }
  .brief .prompt:has(.pad) .during { display: none; }
  .brief :is(h2, .question) { font-size: 13.5px; }
  .keys button { min-height: 44px; }
}

.brief .scene { flex: none; flex-direction: row; height: 51px; }
.brief .own { flex: 0 0 108px; overflow: hidden; font-size: 12.5px; line-height: 1.1; }
.brief .own > .marks, .brief .own progress { display: none; }
.brief .last { flex: 1; }

@container (min-width: 540px) {
  .panel:not(.bare, .brief) { flex-direction: row; }
  .scene { flex: 1 1 0; max-height: none; }
  .last { margin-top: auto; }
  .panel:not(.bare, .brief) .dock { flex: 1.2 1 0; min-height: 0; }
}
`);
