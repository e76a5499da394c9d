// The story: every step's sentences, with what each changed.

function changeText({ who, field, before, after }) {
  return `${fieldLabel(who, field)} ${valueText(who, field, before)} → ${valueText(who, field, after)}`;
}

function chips(play, step, changes) {
  return changes.length > 0 && html("p", "chips", {}, changes.map((change) =>
    html("button", "chip", {
      tabindex: -1,
      "--own": change.who === FIGHT ? "var(--fear)" : colourOf(change.who),
      onclick: () => {
        if (play === view.play) go(step.number);
        openWhy({ play, who: change.who, field: change.field });
      },
    }, change.who !== FIGHT && [html("bdi", "", {}, DATA.names[change.who]), " "], changeText(change))));
}

// A note is the GM's own prose, so its numbers have no reasons to open.
const storyLine = ([style, id]) => html("p", `line ${style}`, {}, style === "note" ? textOf(id) : sentence(id));

const unsound = (step) => step.unsound && html("p", "line unsound", {}, textOf(step.unsound[0]));

// One step. A click on a number or a die opens its reasons, and any other click goes to it.
function told(play, step) {
  const aloud = step.changes.filter((c) => c.aloud && (fieldOf(c.who, c.field)?.told || isUnknown(c.before)));
  const after = (count) => chips(play, step, aloud.filter((c) => Math.max(c.told, 1) === count));
  const onclick = ({ target }) => {
    if (target.closest(".chip") || !getSelection().isCollapsed) return;
    if (play === view.play) go(step.number);
    if (target.closest(".asks")) openWhy({ play });
  };
  const unsaid = step.script ? textOf(step.script[0]) : step.blank && label("withheld");
  return html("div", "step", { "data-step": step.number, onclick },
    html("button", "ordinal asks", { tabindex: -1, title: label("whyStep") }, step.number),
    html("div", "lines", {},
      step.lines.map((line, n) => [storyLine(line), after(n + 1)]),
      !step.lines.length && [unsaid && html("p", classes("line quiet", step.script && "typed"), {}, unsaid), after(1)],
      unsound(step),
      step.asks?.map((id) => html("p", "line question", {}, textOf(id)))));
}

let storyRows = [];

function drawStory() {
  const { play } = view;
  storyRows = play.steps.map((step) => (step.blank ? null : told(play, step)));
  // Notes just before the first roll set the scene, so they stay in sight.
  let folded = play.start;
  while (folded > 0 && play.steps[folded].lines[0]?.[0] === "note") folded--;
  fill(byId("story"),
    html("details", "", { id: "set-up", open: play.start === play.last && "" },
      html("summary", "", {}, label("setUp"), html("small", "", {}, `1–${folded}`)),
      storyRows.slice(0, folded + 1)),
    storyRows.slice(folded + 1),
    html("p", "hint", {}, label("hint")));
}

function followStory() {
  const story = byId("story");
  storyRows.forEach((row, n) => {
    row?.classList.toggle("current", n === view.step);
    row?.classList.toggle("ahead", n > view.step && view.step > view.play.start);
  });
  if (view.step < view.play.start) byId("set-up").open = true;
  const row = storyRows[view.step];
  if (row && !row.closest("details:not([open])")) {
    const [frame, box] = [story.getBoundingClientRect(), row.getBoundingClientRect()];
    if (box.top < frame.top || box.bottom > frame.bottom)
      story.scrollTop += box.top - frame.top - Math.max(0, (frame.height - box.height) / 3);
  } else if (row) story.scrollTop = 0;
  fill(byId("now"), told(view.play, stepIn(view.play)));
}
