// The content, and where the reader stands in it. States are the engine's changes, added up.

import { byId, clamp } from "./dom.js";

export let DATA = JSON.parse(byId("content").textContent);
export const BOARD = DATA.board;
export const FIGHT = -1;
export const STANDING = "standing";
export const LEFT = "left";

export const view = {
  lang: document.documentElement.lang,
  play: null,
  other: null,
  step: 1,
  // In a comparison, how far it stands among the other line's own steps that follow this one.
  beyond: 0,
  // The open panel: {keys: true}, {play} for the step, or {play, who, field} for a ledger.
  // After a jump it has `back`, the place that was left.
  why: null,
};

// What the table adds to the page. The offline page adds nothing.
export const host = {
  tabs: [],
  // A live page opens at the last step.
  isLive: false,
  // The squares of map around those in use.
  margin: 1,
  // Called after the whole page is drawn, and after each move to a step.
  drawn() {},
  moved() {},
  // Elements for the open panel.
  tools: () => null,
};

const memories = [];

export const remembered = (make) => {
  const known = new Map();
  memories.push(known);
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key);
};

// Call it again whenever the content has grown.
export function useContent(content) {
  DATA = content;
  for (const known of memories) known.clear();
}

const isEdit = (value) => value?.drop != null;

// A number that no sheet gives is {unknown: [least, most]}.
export const isUnknown = (value) => value?.unknown != null;
export const isBlank = (value) => isUnknown(value) && value.unknown.every((end) => end == null);

// Whether a value misses a change that the record left out.
export const isIncomplete = (step, who, field) => step.incomplete.has(`${who} ${field}`);

function withGaps(before, gaps) {
  const after = new Set(before);
  for (const [who, field, opens] of gaps) after[opens ? "add" : "delete"](`${who} ${field}`);
  return after;
}

// A state maps each combatant's number, and FIGHT, to its fields.
function advance({ state, incomplete }, row, number) {
  const after = new Map(state);
  const changes = (row.changes ?? []).map(([who, field, value, told, rule, aloud]) => {
    const before = after.get(who)?.[field] ?? null;
    const now = isEdit(value)
      ? [...before.filter((_, place) => !value.drop.includes(place)), ...value.add]
      : value;
    after.set(who, { ...after.get(who), [field]: now });
    return { who, field, before, after: now, told, rule, aloud };
  });
  const lines = row.lines ?? [];
  return {
    ...row, number, lines, changes, state: after,
    incomplete: row.gaps ? withGaps(incomplete, row.gaps) : incomplete,
    blank: !lines.length && !changes.length && !row.script,
  };
}

export const isHeading = ([style]) => style === "round" || style === "turn";

// A line of play goes on from its step `kept`. `start` is the last step of the set-up.
export function playOn(play, kept, rows) {
  play.steps ??= [advance({ state: new Map([[FIGHT, DATA.initial]]), incomplete: new Set() }, {}, 0)];
  const { steps } = play;
  steps.length = kept + 1;
  for (const row of rows) steps.push(advance(steps.at(-1), row, steps.length));
  const last = steps.length - 1;
  const begun = steps.findIndex((step) => step.dice || step.actor || step.lines.some(isHeading));
  return Object.assign(play, { last, start: begun > 1 ? begun - 1 : last });
}

// A line of play, in which `steps[n]` is step n.
export function playAt(index) {
  const play = DATA.plays[index];
  if (play.steps) return play;
  const rows = [];
  for (let at = play.tip; at >= 0; at = DATA.steps[at].parent) rows.push(DATA.steps[at]);
  return playOn(Object.assign(play, { index }), 0, rows.reverse());
}

// A feature or a countdown is a field "@n", whose value is [left, most, idle].
export const pieceOf = (field) => field[0] === "@" && DATA.pieces[field.slice(1)];
export const piecesIn = (fields) => Object.keys(fields).filter((field) => pieceOf(field) && fields[field]);
export const usesPiece = (step, who, field) => step.uses?.some((use) => equal(use, [who, field]));

export const castOf = (state) =>
  [...state].filter(([who, fields]) => who !== FIGHT && Object.values(fields).some((v) => v !== null));

export const equal = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

export const mostOf = (gauge, fields) =>
  typeof gauge.most === "string" ? (fields[gauge.most] ?? null) : gauge.most;

export function isHealthUncertain(step, who) {
  const [gauge, fields] = [BOARD.gauges[0], step.state.get(who) ?? {}];
  return isIncomplete(step, who, gauge.field) || isUnknown(fields[gauge.field]) || isUnknown(mostOf(gauge, fields));
}

// What is left of the first gauge, from 0 to 1. Boxes count what is lost.
export function healthOf(step, who) {
  const [gauge, fields] = [BOARD.gauges[0], step.state.get(who)];
  const value = fields?.[gauge.field];
  const most = fields && mostOf(gauge, fields);
  if (value == null || !most || isHealthUncertain(step, who)) return null;
  return clamp(gauge.shape === "boxes" ? 1 - value / most : value / most, 0, 1);
}

export const fallsIn = (step) =>
  step.changes.filter((c) => c.field === "status" && c.before === STANDING && c.after !== LEFT).map((c) => c.who);

export const groupOf = (fields) => (isUnknown(fields[BOARD.group]) ? null : fields[BOARD.group] ?? null);

export const headcount = (step) => castOf(step.state).filter(([, fields]) => fields.status != null).length;
