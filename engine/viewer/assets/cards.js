// A card for each combatant. `sight` is {play, step, before, rival, crowd}: the step shown, the state
// before it, and the state of the line of play that it is compared with.

import { drawBoard } from "./board.js";
import { clamp, classes, html, keepingFocus, range } from "./dom.js";
import {
  BOARD, DATA, FIGHT, LEFT, STANDING, castOf, equal, groupOf, isBlank, isIncomplete, isUnknown, mostOf, pieceOf,
  piecesIn, usesPiece, view,
} from "./model.js";
import { openWhy } from "./place.js";
import { colourOf, fieldLabel, label, lookUp, textOf, token, valueText } from "./words.js";

export const MOST_BOXES = 24;

// Any value is a button that opens its ledger.
export function valueButton(sight, who, field, kind, ...children) {
  const value = sight.step.state.get(who)[field];
  const before = sight.before.get(who);
  const open = view.why?.play === sight.play && view.why.who === who && view.why.field === field;
  const most = sight.step.state.get(who)[BOARD.gauges.find((gauge) => gauge.field === field)?.most];
  const incomplete = isIncomplete(sight.step, who, field);
  const title = pieceOf(field)
    ? textOf(pieceOf(field).about)
    : `${fieldLabel(who, field)}: ${valueText(who, field, value)}${most == null ? "" : `/${valueText(who, field, most)}`}`
      + (incomplete ? ` (${label("incomplete")})` : "");
  return html("button", classes("value", kind, open && "open", incomplete && "incomplete",
    before && !equal(before[field], value) && "changed",
    sight.rival && !equal(sight.rival.get(who)?.[field], value) && "differs"), {
    id: `value-${sight.play.index}-${who}-${field}`,
    "data-field": field,
    title,
    "aria-label": !pieceOf(field) && title,
    onclick: () => openWhy({ play: sight.play, who, field }),
  }, children, incomplete && html("span", "gap", {}, label("incomplete")));
}

export function delta(who, field, before, after) {
  if (typeof before !== "number" || typeof after !== "number" || before === after) return null;
  const size = valueText(who, field, Math.abs(after - before));
  // "HP +3" would read as healing.
  const isMarks = who !== FIGHT && BOARD.gauges.some((gauge) => gauge.field === field && gauge.shape === "boxes");
  return html("span", "delta", {},
    isMarks ? label(after > before ? "marked" : "cleared", { n: size }) : [after > before ? "+" : "−", size]);
}

function bar(value, before, most) {
  const share = (part) => `${most ? clamp(part / most, 0, 1) * 100 : 0}%`;
  return html("span", "bar", { "--now": share(value), "--was": share(before) });
}

function boxes(shape, value, before, most) {
  return html("span", shape, {}, range(Math.max(most, value)).map((n) =>
    html("i", classes(n < value && "on", n < value !== n < before && "new"))));
}

// A gauge with an unknown end has no scale, so it shows only what was counted.
function openGauge(sight, who, gauge, { value, before, most, incomplete }) {
  const untouched = isBlank(value) || (gauge.shape === "boxes" && !value && !before && isBlank(most));
  if (untouched && !incomplete && gauge !== BOARD.gauges[0]) return null;
  const counts = gauge.shape !== "bar" && !isUnknown(value) && Math.max(value, before) <= MOST_BOXES;
  return valueButton(sight, who, gauge.field, classes("gauge open-ended", gauge.shape === "boxes" && "long"),
    html("span", "label", {}, gauge.shape === "boxes" ? fieldLabel(who, gauge.field) : textOf(gauge.label)),
    counts && boxes(gauge.shape, value, before, before),
    html("span", "amount", {},
      delta(who, gauge.field, before, value),
      html("b", "", {}, valueText(who, gauge.field, value)),
      most != null && !(isBlank(value) && isBlank(most)) && html("small", "", {}, "/", valueText(who, gauge.field, most))));
}

export function gaugeRow(sight, who, gauge) {
  const fields = sight.step.state.get(who);
  const value = fields[gauge.field];
  const most = mostOf(gauge, fields);
  const incomplete = isIncomplete(sight.step, who, gauge.field);
  if (value == null || (most === 0 && !value && !incomplete)) return null;
  const earlier = sight.before.get(who)?.[gauge.field];
  const before = typeof earlier === "number" ? earlier : value;
  if (isUnknown(value) || isUnknown(most)) return openGauge(sight, who, gauge, { value, before, most, incomplete });
  const slots = most ?? Math.max(value, before);
  const tooMany = gauge.shape !== "bar" && slots > MOST_BOXES;
  // "HP 0/7" would read as none left, so boxes speak for themselves, and a bar says "HP marked".
  const counted = gauge.shape !== "bar" && !tooMany && most != null && who !== FIGHT;
  return valueButton(sight, who, gauge.field, classes("gauge", counted && "counted", tooMany && "long"),
    html("span", "label", {}, tooMany ? fieldLabel(who, gauge.field) : textOf(gauge.label)),
    gauge.shape === "bar" || tooMany ? bar(value, before, slots) : boxes(gauge.shape, value, before, slots),
    html("span", "amount", {},
      delta(who, gauge.field, before, value),
      html("b", "", {}, valueText(who, gauge.field, value)),
      most != null && html("small", "", {}, "/", valueText(who, gauge.field, most))));
}

export const isEmpty = (value) => value == null || value === 0 || value.length === 0 || isBlank(value);

// Whatever has no place of its own, including fields that this page has never heard of.
export function facts(sight, who, placed) {
  const fields = sight.step.state.get(who);
  const rank = (name) => Object.keys(who === FIGHT ? DATA.fightFields : DATA.fields).indexOf(name);
  const worthShowing = (name) => [fields, sight.before.get(who), sight.rival?.get(who)].some((each) => !isEmpty(each?.[name]))
    || isIncomplete(sight.step, who, name) || (name === "tokens" && fields[name] === 0);
  const names = Object.keys(fields).filter((name) => !placed.includes(name) && !pieceOf(name) && worthShowing(name));
  return names.length > 0 && html("div", "facts", {},
    names.sort((one, other) => rank(one) - rank(other)).map((name) => {
      const short = lookUp(BOARD.short, name);
      return valueButton(sight, who, name, "fact",
        short == null ? fieldLabel(who, name) : textOf(short), " ",
        html("b", "", {}, valueText(who, name, fields[name])));
    }));
}

// Past this many, a card shows those with uses to count and the one in use, until it is opened.
const MOST_FEATURES = 5;

function features(sight, who, fields) {
  const all = piecesIn(fields);
  const folds = all.length > MOST_FEATURES && !sight.crowd;
  const own = all.filter((field) => !folds || unfolded.has(who) || fields[field][0] != null || usesPiece(sight.step, who, field));
  const opener = folds && html("button", "value feature", {
    id: `fold-${sight.play.index}-${who}`, "aria-label": label("more"), "aria-expanded": String(unfolded.has(who)), onclick: () => fold(who),
  }, unfolded.has(who) ? "−" : `+${all.length - own.length}`);
  return all.length > 0 && html("div", "features", {}, own.map((field) => {
    const [left] = fields[field];
    return valueButton(sight, who, field,
      classes("feature", usesPiece(sight.step, who, field) && "used", left === 0 && "spent"),
      fieldLabel(who, field), left != null && [" ", html("b", "", {}, valueText(who, field, fields[field]))]);
  }), opener);
}

const ON_THE_CARD = [
  BOARD.group, "kind", "side", "status", "x", "y", ...BOARD.subtitle, ...BOARD.tags, ...BOARD.shields,
  ...BOARD.gauges.flatMap((gauge) => [gauge.field, gauge.most]),
];

// The cards that the reader has opened.
const unfolded = new Set();

function fold(who) {
  if (!unfolded.delete(who)) unfolded.add(who);
  keepingFocus(drawBoard);
}

function card(sight, who, fields) {
  const name = DATA.names[who];
  const down = fields.status != null && fields.status !== STANDING;
  const turn = sight.step.state.get(FIGHT).turn;
  const active = turn ? turn === name : sight.step.actor?.[0] === who;
  const tags = [
    down && valueButton(sight, who, "status", classes("tag status", fields.status === LEFT && "away"), valueText(who, "status", fields.status)),
    ...BOARD.tags.filter((field) => !isEmpty(fields[field])).map((field) =>
      valueButton(sight, who, field, "tag", valueText(who, field, fields[field]))),
  ];
  const touched = sight.step.changes.some((change) => change.who === who);
  const short = sight.crowd && !unfolded.has(who);
  return html("article", classes("card", down && "down", active && "active", touched && "touched", short && "short"),
    { "--own": colourOf(who), "aria-label": name, "data-who": who },
    html("div", "who", {}, token(who),
      html("div", "called", {},
        html("h3", "", {}, sight.crowd ? html("button", "", {
          id: `fold-${sight.play.index}-${who}`, title: label("more"), "aria-expanded": String(!short), onclick: () => fold(who),
        }, name) : name),
        BOARD.subtitle.map((field) => fields[field] && html("p", "", {}, fields[field]))),
      BOARD.shields.map((field) => fields[field] != null
        && valueButton(sight, who, field, "shield", valueText(who, field, fields[field])))),
    BOARD.gauges.map((gauge) => gaugeRow(sight, who, gauge)),
    tags.some(Boolean) && html("div", "tags", {}, tags),
    !short && [facts(sight, who, ON_THE_CARD), features(sight, who, fields)]);
}

export function groupName(group) {
  const heading = lookUp(BOARD.headings, group);
  return heading == null ? group ?? label("noSide") : textOf(heading);
}

export function cards(sight) {
  const groups = new Map();
  const cast = castOf(sight.step.state);
  for (const [who, fields] of cast) {
    const group = groupOf(fields);
    groups.set(group, [...(groups.get(group) ?? []), card(sight, who, fields)]);
  }
  if (!groups.size) return html("p", "empty", {}, label("nobody"));
  const rank = ([group]) => group == null ? BOARD.headings.length : BOARD.headings.findIndex(([known]) => known === group);
  return html("div", classes("groups", sight.crowd && "crowd"), {}, [...groups].sort((one, other) => rank(one) - rank(other)).map(([group, own]) => {
    const offstage = cast.some(([, fields]) => groupOf(fields) === group && fields.status == null);
    return html("section", classes("group", offstage && "offstage"), { "--cards": own.length },
      html("h2", "", {}, groupName(group)),
      html("div", "cards", {}, own));
  }));
}
