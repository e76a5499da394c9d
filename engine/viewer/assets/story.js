// The story: every step's sentences, with what each changed.

import { byId, classes, fill, html } from "./dom.js";
import { DATA, FIGHT, isUnknown, view } from "./model.js";
import { stepIn } from "./pairs.js";
import { go, openWhy } from "./place.js";
import { colourOf, fieldLabel, fieldOf, label, sentence, textOf, valueText } from "./words.js";

function changeText({ who, field, before, after }) {
  return `${fieldLabel(who, field)} ${valueText(who, field, before)} → ${valueText(who, field, after)}`;
}

function chips(play, step, changes) {
  return changes.length > 0 && html("p", "chips", {}, changes.map((change) =>
    html("button", "chip", {
      tabindex: -1,
      "--own": change.who === FIGHT ? "var(--fear)" : colourOf(change.who),
      onclick: () => {
        if (!view.other || stepIn(play) !== step) go(step.number);
        openWhy({ play, who: change.who, field: change.field });
      },
    }, change.who !== FIGHT && [html("bdi", "", {}, DATA.names[change.who]), " "], changeText(change))));
}

// A note is the GM's own prose, so its numbers have no reasons to open.
export const storyLine = ([style, id, differs]) =>
  html("p", classes("line", style, differs && "differs"), {}, style === "note" ? textOf(id) : sentence(id));

export const unsound = (step) => step.unsound && html("p", "line unsound", {}, textOf(step.unsound[0]));

// One step. A click on a number or a die opens its reasons, and any other click goes to it.
export function told(play, step, differs = () => false) {
  const aloud = step.changes.filter((c) => c.aloud && (fieldOf(c.who, c.field)?.told || isUnknown(c.before)));
  const after = (count) => chips(play, step, aloud.filter((c) => Math.max(c.told, 1) === count));
  const onclick = ({ target }) => {
    if (target.closest(".chip") || !getSelection().isCollapsed) return;
    if (!view.other || stepIn(play) !== step) go(step.number);
    if (target.closest(".asks")) openWhy({ play });
  };
  const unsaid = step.script ? textOf(step.script[0]) : step.blank && label("withheld");
  return html("div", "step", { "data-step": step.number, onclick },
    html("button", "ordinal asks", { tabindex: -1, title: label("whyStep") }, step.number),
    html("div", "lines", {},
      step.lines.map(([style, id], n) => [storyLine([style, id, differs(id)]), after(n + 1)]),
      !step.lines.length && [unsaid && html("p", classes("line quiet", step.script && "typed"), {}, unsaid), after(1)],
      unsound(step),
      step.asks?.map((id) => html("p", "line question", {}, textOf(id)))));
}

// A long fight shows only the steps within this many of the reader's.
const NEAR = 150;
let shown = { first: 1, last: 0, rows: [] };

// A live fight is drawn again at every move, and most of its steps are as they were.
function rowOf(play, step) {
  if (step.blank) return null;
  if (step.row?.lang !== view.lang) step.row = { lang: view.lang, element: told(play, step) };
  return step.row.element;
}

export function drawStory() {
  const { play } = view;
  const [first, last] = [Math.max(1, view.step - NEAR), Math.min(play.last, view.step + NEAR)];
  shown = { first, last, rows: play.steps.slice(first, last + 1).map((step) => rowOf(play, step)) };
  // Notes just before the first roll set the scene, so they stay in sight.
  let folded = play.start;
  while (folded > 0 && play.steps[folded].lines[0]?.[0] === "note") folded--;
  const cut = Math.max(0, folded + 1 - first);
  const onward = (key, to) => html("button", "link onward", { onclick: () => go(to) }, label(key));
  fill(byId("story"),
    first > 1 && onward("earlier", first - 1),
    cut > 0 && html("details", "", { id: "set-up", open: play.start === play.last && "" },
      html("summary", "", {}, label("setUp"), html("small", "", {}, `1–${folded}`)),
      shown.rows.slice(0, cut)),
    shown.rows.slice(cut),
    last < play.last && onward("later", last + 1),
    html("p", "hint", {}, label("hint")));
}

export function followStory() {
  const story = byId("story");
  if (view.step < shown.first || view.step > shown.last) drawStory();
  const { first, rows } = shown;
  rows.forEach((each, n) => {
    each?.classList.toggle("current", first + n === view.step);
    each?.classList.toggle("ahead", first + n > view.step && view.step > view.play.start);
  });
  if (view.step < view.play.start) byId("set-up")?.setAttribute("open", "");
  // A step that only the GM sees has no row, and the one before it stands in.
  const row = rows.slice(0, view.step - first + 1).findLast(Boolean);
  fill(byId("now"), told(view.play, stepIn(view.play)));
  if (row && !row.closest("details:not([open])")) {
    const [frame, box] = [story.getBoundingClientRect(), row.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom)
      story.scrollTop += box.top - frame.top - Math.max(0, (frame.height - box.height) / 3);
  } else if (row) story.scrollTop = 0;
}
