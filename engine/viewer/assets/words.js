// Sentences, names, values and dice, in the reader's language.

import { classes, html, svg } from "./dom.js";
import { BOARD, DATA, FIGHT, castOf, isUnknown, pieceOf, remembered, view } from "./model.js";
import { LANGUAGES } from "./settings.js";

// `id` is an entry's place in the table, or the entry itself.
export function textOf(id) {
  const forms = Array.isArray(id) ? id : DATA.texts[id];
  return forms[LANGUAGES.indexOf(view.lang)] ?? forms[0];
}

export const label = (key, values = {}) =>
  textOf(DATA.labels[key]).replace(/\{(\w+)\}/g, (_, name) => values[name]);

export const lookUp = (pairs, key) => pairs?.find(([name]) => name === key)?.[1];
export const fieldOf = (who, name) => (who === FIGHT ? DATA.fightFields : DATA.fields)[name];

export function fieldLabel(who, name) {
  const known = pieceOf(name) || fieldOf(who, name);
  return known ? textOf(known.label) : name;
}

export function valueText(who, field, value) {
  if (pieceOf(field)) {
    const [left, most, idle] = value ?? [];
    return left == null ? label("none") : `${left}/${most}${idle ? ` (${label("idle")})` : ""}`;
  }
  if (Array.isArray(value))
    return value.map((item) => valueText(who, field, item)).join(", ") || label("none");
  if (value == null) return label("none");
  if (isUnknown(value)) {
    const [least, most] = value.unknown.map((end) => end != null && valueText(who, field, end));
    return least && most ? `${least}–${most}` : least ? `≥${least}` : most ? `≤${most}` : "?";
  }
  if (typeof value === "number") return value.toLocaleString(view.lang, { useGrouping: false });
  const word = lookUp(fieldOf(who, field)?.words, value);
  return word == null ? value : textOf(word);
}

const COLOURS = 10;
export const colourOf = (who) => `var(--c${who % COLOURS})`;

// The best first. "Jagged Knife" is JK, "Rat 12" is R12, and a second Maren is Mr.
function* shortForms(name) {
  const number = name.match(/\D(\d{1,2})$/)?.[1];
  const words = (name.match(/[\p{L}\p{N}\p{Extended_Pictographic}]+/gu) ?? ["?"]).map((word) => [...word]);
  const first = words[0][0].toUpperCase();
  const others = [...words.slice(1).map((word) => word[0].toUpperCase()), ...words.flat().slice(1)];
  if (number || !others.length) yield first + (number ?? "");
  for (const letter of others.filter((each) => !number || !/\d/.test(each))) yield first + letter + (number ?? "");
  for (let n = 2; ; n++) yield `${first}·${n}`;
}

const allInitials = remembered((names) => {
  const taken = new Set();
  return names.map((name) => {
    for (const form of shortForms(name)) if (!taken.has(form.toLowerCase()) && taken.add(form.toLowerCase())) return form;
    return "?";
  });
});
export const initials = (who) => allInitials(DATA.names)[who];

export const token = (who) =>
  html("span", "token", { "--own": colourOf(who), "aria-hidden": true }, initials(who));

const SHAPES = {
  4: "16,1 31,28 1,28",
  6: "4,4 28,4 28,28 4,28",
  8: "16,0.5 31,16 16,31.5 1,16",
  10: "16,1 31,14 31,19 16,31 1,19 1,14",
  12: "16,1 31,12 25.5,30 6.5,30 1,12",
  20: "16,0.5 30,8 30,24 16,31.5 2,24 2,8",
};

// A Fear die is solid and points down. A Hope die is pale and points up.
export function die([sides, face, role, source]) {
  const shown = String(face ?? "?");
  const name = [role && label(role), `d${sides}: ${shown}`, source === "what-if" && label("drawn")]
    .filter(Boolean).join(" ");
  const points = SHAPES[role ? 12 : sides];
  const lower = role === "fear" ? -1 : role || sides === 12 ? 1 : sides === 4 ? 3.5 : 0;
  return svg("svg", classes("die asks", role, source === "what-if" && "drawn", shown.length > 2 && "long"),
    { viewBox: "-1 -1 34 34", role: "img", "aria-label": name },
    svg("title", "", {}, name),
    points
      ? svg("polygon", "", { points, transform: role === "fear" && "rotate(180 16 16)" })
      : svg("circle", "", { cx: 16, cy: 16, r: 14.5 }),
    svg("text", "", { x: 16, y: 21 + lower }, shown));
}

// A Stand's name has its user's colour.
const ownersIn = remembered((play) => new Map([
  ...castOf(play.steps.at(-1).state).flatMap(([who, fields]) =>
    BOARD.subtitle.filter((field) => typeof fields[field] === "string").map((field) => [fields[field], who])),
  ...DATA.names.map((name, who) => [name, who]),
]));

// Names come first, so that the 2 of "Rat 2" is not taken for a number.
const worthMarking = remembered((owners) => {
  const names = [...owners.keys()].sort((one, other) => other.length - one.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const number = "\\d+(?:[.,]\\d+)?";
  return new RegExp(`(^|[^\\p{L}\\p{N}])(${[...names, number].join("|")})(?![\\p{L}\\p{N}])`, "gu");
});

function marked(text) {
  const parts = [];
  const owners = ownersIn(view.play);
  let done = 0;
  for (const found of text.matchAll(worthMarking(owners))) {
    const who = owners.get(found[2]);
    parts.push(text.slice(done, found.index) + found[1], who == null
      ? html("span", "number asks", {}, found[2])
      : html("bdi", "name", { "--own": colourOf(who) }, found[2]));
    done = found.index + found[0].length;
  }
  return [parts, text.slice(done)];
}

export function sentence(id) {
  const form = textOf(id);
  return (typeof form === "string" ? [form] : form)
    .map((part) => (typeof part === "string" ? marked(part) : die(part)));
}
