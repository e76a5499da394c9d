// The pad: who is awaited, and then dice, moves, or the way back from an earlier step.

import { byId, fill, html, keepingFocus } from "../../viewer/assets/dom.js";
import { view } from "../../viewer/assets/model.js";
import { editStep } from "./arguing.js";
import { drawKeypad, drawNoKeypad, forgetFaces } from "./keypad.js";
import { isAtTheEnd, live, send, toTheEnd } from "./live.js";
import { drawMoves } from "./moves.js";
import { clearNotices, showProblems } from "./notices.js";
import { IS_GM, TABLE, language, listed, say } from "./say.js";
import { button, errorsOf, remark, row } from "./widgets.js";
import { latestOnly, panel } from "./wire.js";

export const pad = {
  taps: {},
  // The server's last answer to `taps`, and whether they have changed since.
  shown: null,
  isDirty: false,
  // A line that was refused for want of a number, with the outcomes that would do instead.
  lacking: null,
  isSending: false,
  // Whether a tap on a target adds it to others.
  several: false,
};

// A second tap of a double tap would land on whatever the first one brought up.
const DEAF = 250;
let hearing = null;

export function deafen() {
  byId("scroll").classList.add("deaf");
  clearTimeout(hearing);
  hearing = setTimeout(() => byId("scroll").classList.remove("deaf"), DEAF);
}

// A button that is drawn again under a finger would miss its click.
let released = null;
addEventListener("pointerdown", ({ target }) => {
  if (!byId("scroll").contains(target)) return;
  released = new Promise((resolve) => {
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => setTimeout(resolve, 50), { once: true });
    setTimeout(resolve, 1000);
  });
});

const askPad = latestOnly(async () => {
  const shown = await panel("pad", pad.taps);
  await released;
  return shown;
});

let refreshing = null;

// One that is overtaken gives what the later one brings, since a tap may be waiting for it.
export function refreshPad() {
  const own = redraw().then((shown) => shown ?? (refreshing === own ? null : refreshing));
  refreshing = own;
  return own;
}

async function redraw() {
  const { taps } = pad;
  try {
    const shown = await askPad();
    if (!shown) return null;
    Object.assign(pad, { shown, isDirty: pad.taps !== taps });
    drawPad();
    return shown;
  } catch (error) {
    clearNotices();
    if (error.status !== 0) showProblems(errorsOf(error));
    return null;
  }
}

// Sends a move from the pad, and gives the answer if there was one.
export async function play(request) {
  if (pad.isSending) return null;
  pad.isSending = true;
  byId("pad").ariaBusy = "true";
  clearNotices();
  let answer = null;
  try {
    answer = await send(request);
    const lacks = answer.errors.at(-1)?.rule === "core.unknown" && !answer.dice && request.line;
    pad.lacking = lacks ? { line: request.line, keypad: await panel("outcomes", { text: request.line }) } : null;
    if (!answer.errors.length) {
      pad.taps = {};
      toTheEnd();
    }
    // A number that the sheets lack is no fault, and only the GM can fill it in.
    if (lacks) showProblems([], [...answer.notices, ...answer.errors.map((each) => (IS_GM ? each : { message: each.message }))]);
    else showProblems(answer.errors, answer.notices, request);
  } catch (error) {
    showProblems(errorsOf(error));
  }
  forgetFaces();
  await refreshPad();
  pad.isSending = false;
  byId("pad").ariaBusy = null;
  deafen();
  return answer;
}

export function awaited() {
  const { rolling, questions } = live.answer;
  const named = (names) => listed([...new Set(names)].map((who) => (who === "gm" ? say("theGm") : who)));
  if (rolling.length) return say("rolling", { who: named(rolling) });
  if (questions.length) return [html("b", "", {}, say("waitingFor", { who: named(questions.map((q) => q.who)) })), " ", questions[0].prompt];
  return !IS_GM && pad.shown?.actors?.every((actor) => !actor.ready) && say(TABLE.seat.length ? "notYourMoment" : "watching");
}

let pastShown = null;

export function drawPast() {
  const step = isAtTheEnd() ? null : view.step;
  byId("pad").classList.toggle("past", step !== null);
  if (pastShown === `${step} ${language()}`) return;
  pastShown = `${step} ${language()}`;
  fill(byId("past"), step !== null && [
    remark(say("lookingBack", { step })),
    row(button(say("toNow"), toTheEnd, "main"),
      IS_GM && step > 1 && button(say("whatIf"), () => editStep(step)),
      IS_GM && button(say("playFromHere"), () => play({ request: "rewind", step, after: live.answer.head }))),
  ]);
}

export function drawPad() {
  const { dice } = live.answer;
  const { shown, lacking } = pad;
  // On a phone the pad may be behind another tab.
  document.body.classList.toggle("needed", !!(shown?.keypad || shown?.actors?.some((actor) => actor.ready)));
  byId("pad").dataset.head = shown?.head;
  const hadFocus = byId("scroll").contains(document.activeElement);
  keepingFocus(() => {
    fill(byId("awaited"), awaited());
    if (shown?.keypad && dice) drawKeypad(shown.keypad, dice);
    else if (lacking) drawKeypad(lacking.keypad, null, lacking.line);
    else drawNoKeypad(dice?.line);
    drawMoves(shown?.actors && !lacking && !dice?.line ? shown : null);
  });
  // The keyboard goes on from the first of the new choices.
  if (hadFocus && document.activeElement === document.body)
    ["#keypad .keys", "#whom", "#what", "#who"].map((part) => document.querySelector(`${part} .button:not(.quiet)`))
      .find(Boolean)?.focus({ preventScroll: true });
}
