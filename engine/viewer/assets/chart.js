// Charts over the steps, and the one of everyone's health.

import { groupName } from "./cards.js";
import { chancesFigure } from "./chances.js";
import { byId, clamp, classes, fill, html, nodes, range, svg } from "./dom.js";
import { DATA, castOf, fallsIn, groupOf, headcount, healthOf, isHealthUncertain, view } from "./model.js";
import { twinsOf } from "./pairs.js";
import { go } from "./place.js";
import { colourOf, label } from "./words.js";

const STAR = "M0-6 1.7-2 6-1.9 2.7 1 3.7 5.2 0 2.9-3.7 5.2-2.7 1-6-1.9-1.7-2Z";
const CROSS = "M-4-4 4 4M4-4-4 4";
const MARGIN = { left: 38, right: 12, top: 10, bottom: 20 };

let cursors = [];

// Values hold until the step that changes them, so lines are stairs.
export function stairs(values, first, x, y) {
  let path = "";
  let held = null;
  for (let n = first; n < values.length; n++) {
    const value = values[n];
    if (value === held) continue;
    if (held != null) path += `H${x(n)}`;
    if (value != null) path += held == null ? `M${x(n)} ${y(value)}` : `V${y(value)}`;
    held = value;
  }
  return held == null ? path : `${path}H${x(values.length - 1)}`;
}

// The axes and the cursor, around what `draw` makes of the scales.
function plot(holder, draw) {
  const { play } = view;
  const { width, height } = holder.getBoundingClientRect();
  if (!width) return;
  const first = play.start < play.last ? play.start : 1;
  const span = Math.max(1, play.last - first);
  const inner = width - MARGIN.left - MARGIN.right;
  const x = (n) => +(MARGIN.left + (inner * (Math.max(n, first) - first)) / span).toFixed(1);
  const y = (share) => +(MARGIN.top + (height - MARGIN.top - MARGIN.bottom) * (1 - share)).toFixed(1);
  const gap = [1, 2, 5, 10, 20, 50, 100, 200, 500].find((n) => (inner * n) / span > 44) ?? Math.ceil(span / 5);
  const seek = (event) => {
    if (!event.buttons) return;
    const across = event.clientX - holder.getBoundingClientRect().left - MARGIN.left;
    go(clamp(first + Math.round((across / inner) * span), first, play.last));
  };
  const cursor = svg("path", "cursor", { d: `M0 2V${y(0) + 4}` });
  cursors.push(() => cursor.setAttribute("transform", `translate(${x(view.step)})`));
  fill(holder, svg("svg", "", { width, height, onpointerdown: seek, onpointermove: seek },
    [0, 0.5, 1].map((share) => [
      svg("path", "level", { d: `M${MARGIN.left} ${y(share)}h${inner}` }),
      svg("text", "share", { x: MARGIN.left - 6, y: y(share) + 3.5 }, `${share * 100}%`),
    ]),
    range(play.last + 1).filter((n) => n >= first && n % gap === 0).map((n) =>
      svg("text", "tick", { x: x(n), y: height - 3 }, n)),
    draw({ x, y, first }),
    cursor));
}

function healthLines(series, marks, { x, y, first }) {
  // Equal lines are set a little apart, so that none hides another.
  const lift = (place) => ((place % 5) - 2) * 1.2;
  const lineOf = (who) => series.findLast((each) => !each.rival && each.members.includes(who));
  return [
    series.map(({ colour, name, values, rival }) =>
      svg("path", classes("series", rival && "rival"), {
        "--own": colourOf(colour), d: stairs(values, first, x, (share) => y(share) + lift(colour)),
      }, svg("title", "", {}, name))),
    marks.map(({ kind, who, step }) =>
      svg("path", `mark ${kind}`, {
        "--own": colourOf(lineOf(who)?.colour ?? who),
        "data-step": step.number,
        d: kind === "fall" ? CROSS : STAR,
        transform: `translate(${x(step.number)} ${y(lineOf(who)?.values[step.number] ?? +(kind !== "fall")) + lift(lineOf(who)?.colour ?? who)})`,
      }, svg("title", "", {}, `${label(kind)}: ${DATA.names[who]}, ${label("step", { step: step.number })}`))),
  ];
}

const markKey = (kind) => html("span", "key", {},
  svg("svg", "", { viewBox: "-7 -7 14 14" }, svg("path", `mark ${kind}`, { d: kind === "fall" ? CROSS : STAR })),
  label(kind));

export const rivalKey = () => html("span", "key rival", {}, html("i"), "B");

export function figure(id, series, keys, draw, note) {
  const holder = html("div", "plot", { role: "img", "aria-label": label(id) });
  const legend = series.map((each) => {
    const reading = html("b");
    if (each.readout) cursors.push(() => fill(reading, each.readout()));
    return html("span", "key", { "--own": colourOf(each.colour) }, html("i"), html("bdi", "", {}, each.name), reading);
  });
  const element = html("figure", "", { id }, html("figcaption", "", {}, html("h2", "", {}, label(id)), legend, keys), holder, note);
  return { element, draw: () => plot(holder, draw) };
}

function meanHealth(step, members) {
  const here = members.filter((who) => step.state.get(who)?.status != null);
  const shares = here.map((who) => healthOf(step, who));
  return !shares.length || shares.includes(null) ? null : shares.reduce((a, b) => a + b) / shares.length;
}

const isTangled = (play) => headcount(play.steps.at(-1)) > 6;

// Where everyone's lines would be a tangle: each side, and whoever's ledger is open.
function chartedGroups() {
  const end = view.play.steps.at(-1);
  const alone = (who) => ({ name: DATA.names[who], members: [who] });
  if (!isTangled(view.play)) return DATA.names.map((_, who) => alone(who));
  const cast = castOf(end.state);
  const sides = [...new Set(cast.map(([, fields]) => groupOf(fields)))].map((group) => (
    { name: groupName(group), members: cast.filter(([, fields]) => groupOf(fields) === group).map(([who]) => who) }));
  return view.why?.who >= 0 ? [...sides, alone(view.why.who)] : sides;
}

function healthSeries(steps, rival) {
  return chartedGroups()
    .map((group, colour) => ({ ...group, colour, rival, values: steps.map((step) => meanHealth(step, group.members)) }))
    .filter(({ values }) => values.some((value) => value != null));
}

export function drawCharts() {
  const { play, other } = view;
  cursors = [];
  const marks = play.steps.flatMap((step) => [
    ...(step.criticals ?? []).map((who) => ({ kind: "critical", who, step })),
    ...fallsIn(step).map((who) => ({ kind: "fall", who, step })),
  ]);
  const rivals = other ? healthSeries(twinsOf(play, other).map((n) => other.steps[n]), true) : [];
  const series = healthSeries(play.steps);
  const uncertain = play.steps.some((step) => castOf(step.state).some(([who]) => isHealthUncertain(step, who)));
  const figures = nodes([
    figure("health", series, [other && rivalKey(), markKey("critical"), markKey("fall")],
      (scale) => healthLines([...rivals, ...series], marks, scale),
      [isTangled(play) && "sideMean", uncertain && "notDrawn"].map((key) => key && html("p", "method", {}, label(key)))),
    play.chances && chancesFigure(),
  ]);
  fill(byId("charts"), figures.map(({ element }) => element));
  moveCursors();
  for (const { draw } of figures) draw();
  moveCursors();
}

export function moveCursors() {
  for (const move of cursors) move();
}
