// The dice that a line waits for: their faces, a total, what came of them, or a roll by the app.

import { byId, fill, html, nodes, range } from "../../viewer/assets/dom.js";
import { die } from "../../viewer/assets/words.js";
import { live } from "./live.js";
import { clearNotices } from "./notices.js";
import { deafen, drawPad, pad, play } from "./pad.js";
import { say } from "./say.js";
import { button, group, labelled, row, submit, textBox, toggle } from "./widgets.js";

const MOST_KEYS = 20;
const entry = { asked: null, faces: [], digits: "", mode: "faces" };

export const forgetFaces = () => Object.assign(entry, { asked: null, faces: [], digits: "" });

function change(values) {
  Object.assign(entry, values, { asked: entry.asked && { ...entry.asked, isDrawn: false } });
  drawPad();
}

const key = (text, onclick, more) => button(String(text), onclick, "key-button", more);
const eraser = (onclick) => key("⌫", onclick, { id: "erase", "aria-label": say("erase") });

// `ends` are the buttons that finish the number.
function digits(title, ends) {
  const type = (digit) => key(digit, () => change({ digits: (entry.digits + digit).slice(0, 5) }), { id: `digit-${digit}` });
  const negate = () => change({ digits: entry.digits.startsWith("-") ? entry.digits.slice(1) : `-${entry.digits}` });
  return [
    html("p", "typed-number", { "aria-live": "polite" }, html("small", "", {}, title), entry.digits || "…"),
    html("div", "keys", {}, [1, 2, 3, 4, 5, 6, 7, 8, 9, 0].map(type), key("±", negate, { id: "sign", "aria-label": say("sign") }),
      eraser(() => change({ digits: entry.digits.slice(0, -1) }))),
    row(ends.map(([text, end]) => button(text, () => end(entry.digits), "main wide", { disabled: !/\d/.test(entry.digits) && "" }))),
  ];
}

function faces(dice, roles, answer) {
  const { sides } = dice;
  const size = sides[entry.faces.length] ?? sides.at(-1);
  const add = (face) => {
    const all = [...entry.faces, face].slice(0, sides.length);
    change({ faces: all, digits: "" });
    deafen();
    if (all.length === sides.length) answer({ faces: all, who: dice.who ?? "gm" });
  };
  const back = eraser(() => change({ faces: entry.faces.slice(0, -1) }));
  return [
    html("div", "thrown", { "aria-live": "polite" },
      sides.map((each, n) => html("span", n === entry.faces.length && "next", {}, die([each, entry.faces[n], roles[n]]))),
      entry.faces.length > 0 && back),
    size > MOST_KEYS
      ? digits(`d${size}`, [[say("enter"), (typed) => add(Number(typed))]])
      : html("div", "keys", {}, range(size).map((n) => key(n + 1, () => add(n + 1), { id: `face-${n + 1}` }))),
  ];
}

function total(ways, answer) {
  const ends = ways.beside.flatMap((way) => way.choices);
  return digits(say("totalWithAll"), (ends.length ? ends : [["", say("enter")]])
    .map(([word, text]) => [text, (typed) => answer({ line: `${ways.total} ${typed} ${word}`.trim() })]));
}

function outcomes(ways, answer) {
  const words = ways.outcomes.map(() => "");
  const parts = ways.outcomes.map((way, n) => {
    if (way.word) {
      const oninput = ({ target }) => {
        words[n] = target.value && `${way.word} ${target.value}`;
      };
      return labelled(way.label, way.faces
        ? textBox({ pattern: "[0-9 ,]*", placeholder: say("faces"), oninput })
        : html("input", "", { type: "number", oninput }));
    }
    const buttons = way.choices.map(([word, text]) => toggle(text, false, () => {
      words[n] = words[n] === word ? "" : word;
      for (const [place, each] of buttons.entries()) each.ariaPressed = String(way.choices[place][0] === words[n]);
    }));
    return row(buttons);
  });
  const onsubmit = (event) => {
    event.preventDefault();
    if (words.some(Boolean)) answer({ line: nodes(words).join(" ") });
  };
  const folded = parts.splice(parts.length - (ways.folded ?? 0));
  return html("form", "", { onsubmit }, parts,
    folded.length > 0 && html("details", "", {}, html("summary", "", {}, say("more")), folded), row(submit(say("enter"))));
}

function dropLine() {
  if (!pad.lacking) return play({ request: "cancel" });
  pad.lacking = null;
  clearNotices();
  return drawPad();
}

const cancel = () => button(say("cancel"), dropLine, "quiet", { id: "cancel" });

// With no `dice`, nothing waits on the server, and the outcome is added to `line`.
export function drawKeypad(ways, dice, line) {
  const about = JSON.stringify([ways, dice, line]);
  if (entry.asked?.about !== about) forgetFaces();
  else if (entry.asked.isDrawn) return;
  const isNew = !entry.asked;
  entry.asked = { about, isDrawn: true };
  const answer = (given) => play(dice ? { ...given, purpose: dice.purpose } : { line: `${line} ${given.line}`, after: live.answer.head });
  const modes = nodes([ways.faces && "faces", ways.total && "total", ways.outcomes.length > 0 && "outcome"]);
  const mode = modes.includes(entry.mode) ? entry.mode : modes[0];
  fill(byId("keypad"), group(say("dice"),
    (ways.line || line) && html("code", "", {}, ways.line || line),
    ways.faces && html("p", "prompt", {}, ways.prompt),
    modes.length > 1 && html("div", "row tabs", {}, modes.map((each) =>
      toggle(say(each), each === mode, () => change({ mode: each, digits: "" }), { id: `mode-${each}` }))),
    mode === "faces" ? faces(dice, ways.roles, answer) : mode === "total" ? total(ways, answer) : outcomes(ways, answer),
    row(ways.faces && button(say("rollForMe"), () => answer({ request: "roll", who: dice.who ?? "gm" }), "wide",
      { id: "roll", disabled: entry.faces.length > 0 && "" }),
      (ways.line || line) && cancel())));
  if (isNew && ways.faces) byId("keypad").scrollIntoView({ block: "nearest" });
}

// `line` is this screen's own, if it waits for another's dice.
export function drawNoKeypad(line) {
  forgetFaces();
  fill(byId("keypad"), line && [html("code", "", {}, line), row(cancel())]);
}
