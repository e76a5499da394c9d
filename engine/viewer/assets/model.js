// The content, and where the reader stands in it. States are the engine's changes, added up.

const DATA = JSON.parse(byId("content").textContent);
const BOARD = DATA.board;
const FIGHT = -1;
const STANDING = "standing";
const LEFT = "left";

const view = {
  lang: document.documentElement.lang,
  play: null,
  other: null,
  step: 1,
  // The open panel: {keys: true}, {play} for the step, or {play, who, field} for a ledger.
  why: null,
};

const remembered = (make) => {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, make(key)).get(key);
};

const isEdit = (value) => value?.drop != null;

// A number that no sheet gives is {unknown: [least, most]}.
const isUnknown = (value) => value?.unknown != null;
const isBlank = (value) => isUnknown(value) && value.unknown.every((end) => end == null);

// Whether a value misses a change that the record left out.
const isIncomplete = (step, who, field) => step.incomplete.has(`${who} ${field}`);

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

const isHeading = ([style]) => style === "round" || style === "turn";

// A line of play. `steps[n]` is step n, and `start` the last step of the set-up.
const playAt = remembered((index) => {
  const play = DATA.plays[index];
  const rows = [];
  for (let at = play.tip; at >= 0; at = DATA.steps[at].parent) rows.push(DATA.steps[at]);
  const steps = [advance({ state: new Map([[FIGHT, DATA.initial]]), incomplete: new Set() }, {}, 0)];
  for (const row of rows.reverse()) steps.push(advance(steps.at(-1), row, steps.length));
  const last = steps.length - 1;
  const begun = steps.findIndex((step) => step.dice || step.actor || step.lines.some(isHeading));
  return { ...play, index, steps, last, start: begun > 1 ? begun - 1 : last };
});

// A feature or a countdown is a field "@n", whose value is [left, most, idle].
const pieceOf = (field) => field[0] === "@" && DATA.pieces[field.slice(1)];
const piecesIn = (fields) => Object.keys(fields).filter((field) => pieceOf(field) && fields[field]);
const usesPiece = (step, who, field) => step.uses?.some((use) => equal(use, [who, field]));

const castOf = (state) =>
  [...state].filter(([who, fields]) => who !== FIGHT && Object.values(fields).some((v) => v !== null));

const equal = (one, other) => JSON.stringify(one ?? null) === JSON.stringify(other ?? null);

const mostOf = (gauge, fields) =>
  typeof gauge.most === "string" ? (fields[gauge.most] ?? null) : gauge.most;

function isHealthUncertain(step, who) {
  const [gauge, fields] = [BOARD.gauges[0], step.state.get(who) ?? {}];
  return isIncomplete(step, who, gauge.field) || isUnknown(fields[gauge.field]) || isUnknown(mostOf(gauge, fields));
}

// What is left of the first gauge, from 0 to 1. Boxes count what is lost.
function healthOf(step, who) {
  const [gauge, fields] = [BOARD.gauges[0], step.state.get(who)];
  const value = fields?.[gauge.field];
  const most = fields && mostOf(gauge, fields);
  if (value == null || !most || isHealthUncertain(step, who)) return null;
  return clamp(gauge.shape === "boxes" ? 1 - value / most : value / most, 0, 1);
}

const fallsIn = (step) =>
  step.changes.filter((c) => c.field === "status" && c.before === STANDING && c.after !== LEFT).map((c) => c.who);

// For each step of `one`, its twin in `other`. A what-if may add or drop steps, which shifts the
// numbers, so steps are paired by their action where one is near.
function pairSteps(one, other) {
  const REACH = 12;
  const twins = [0];
  const nearest = (i, j) => {
    for (let far = 0; far <= REACH; far++)
      for (let ours = 0; ours <= far; ours++) {
        const action = one.steps[i + ours]?.action;
        if (action != null && action === other.steps[j + far - ours]?.action) return [ours, far - ours];
      }
    return [1, 1];
  };
  for (let i = 1, j = 1; i <= one.last; i++) {
    const [ours, theirs] = nearest(i, j);
    if (!ours) j += theirs;
    if (!ours || theirs) j++;
    twins.push(Math.min(j - 1, other.last));
  }
  return twins;
}

// The first step of play that is told differently, if any.
function partingOf(one, other) {
  const [ours, theirs] = [one, other].map((play) => play.steps.slice(1).filter((s) => !s.aside));
  const told = (step) => step && [step.lines, step.changes, step.gaps];
  const found = ours.find((step, n) => !equal(told(step), told(theirs[n])));
  return found?.number ?? (theirs.length > ours.length ? one.last : null);
}

const comparisons = remembered((one) =>
  remembered((other) => ({ twins: pairSteps(one, other), parting: partingOf(one, other) })));
const comparison = () => comparisons(view.play)(view.other);

const stepIn = (play) => play.steps[play === view.play ? view.step : comparison().twins[view.step]];
