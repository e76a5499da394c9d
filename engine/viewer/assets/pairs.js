// The moments of a comparison. The engine has paired the steps, and this only counts along them.

import { clamp } from "./dom.js";
import { DATA, equal, remembered, view } from "./model.js";

export const runsOf = (one, other) =>
  DATA.plays[other].pairs?.[one] ?? DATA.plays[one].pairs?.[other]?.map(([a, b, count]) => [b, a, count]);

// The first step of play that is told differently, if any.
function partingOf(one, other) {
  const [ours, theirs] = [one, other].map((play) => play.steps.slice(1).filter((s) => !s.aside));
  const said = (step) => step && [step.lines, step.changes, step.gaps];
  const found = ours.find((step, n) => !equal(said(step), said(theirs[n])));
  return found?.number ?? (theirs.length > ours.length ? one.last : null);
}

// A moment has each side's latest step, and whether that side has `moved`. `firsts[n]` is the
// moment of the first side's step n.
function compare(one, other) {
  const moments = [{ steps: [0, 0], moved: [1, 1] }];
  const firsts = [0];
  for (const [a, b, count] of runsOf(one.index, other.index) ?? [])
    for (let n = 0; n < count; n++) {
      const { steps } = moments.at(-1);
      if (a) firsts.push(moments.length);
      moments.push({ steps: [steps[0] + a, steps[1] + b], moved: [a, b] });
    }
  return { moments, firsts, parting: partingOf(one, other) };
}

const comparisons = remembered((one) => remembered((other) => compare(one, other)));
export const comparison = () => comparisons(view.play)(view.other);

// Along the timeline: the step, or in a comparison the moment.
export const position = () => (view.other ? comparison().firsts[view.step] + view.beyond : view.step);
export const lastPosition = () => (view.other ? comparison().moments.length - 1 : view.play.last);
export const positionOf = (step) => (view.other ? comparison().firsts[step] : step);
export const moment = () => comparison().moments[position()];

export function standAt(wanted) {
  const at = clamp(wanted, 1, lastPosition());
  view.step = view.other ? comparison().moments[at].steps[0] : at;
  view.beyond = at - positionOf(view.step);
}

export const stepIn = (play) => play.steps[play === view.play ? view.step : moment().steps[1]];

// For each step of `one`, how far `other` has got by then.
export function twinsOf(one, other) {
  const { moments, firsts } = comparisons(one)(other);
  return firsts.map((at) => moments[at].steps[1]);
}
