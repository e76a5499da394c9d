// The fight as the server last told it, in the viewer; and the way to change it.

import { followAction } from "../../viewer/assets/board.js";
import { drawCharts } from "../../viewer/assets/chart.js";
import { drawNotches, drawTitle } from "../../viewer/assets/controls.js";
import { keepingFocus } from "../../viewer/assets/dom.js";
import { DATA, playOn, useContent, view } from "../../viewer/assets/model.js";
import { drawStep, go, startPage } from "../../viewer/assets/place.js";
import { drawStory } from "../../viewer/assets/story.js";
import { FIGHT_PATH, Refusal, afterTyping, ask, pause } from "./wire.js";

export const live = {
  content: DATA,
  // The latest answer of the pipe's protocol.
  answer: null,
  // Whether another line of play is being compared with it.
  arguing: false,
};

export const livePlay = () => live.content.plays[0];
export const isAtTheEnd = () => !live.arguing && view.step === livePlay().last;

// In a long fight these take longer than the rest, so they wait for a lull.
const drawOverview = afterTyping(() => {
  drawNotches();
  drawCharts();
}, 120);

export function takeAnswer(answer) {
  const { content } = live;
  const { board } = answer;
  const isFirst = !live.answer;
  // Whoever is reading a step's reasons stays with that step.
  const follows = !isFirst && isAtTheEnd() && !(view.why?.play && !view.why.field);
  for (const [table, size] of Object.entries(board.sizes)) content[table] = content[table].slice(0, size).concat(board[table]);
  playOn(Object.assign(livePlay(), { title: board.title }), board.kept, board.steps);
  live.answer = answer;
  if (live.arguing) return;
  useContent(content);
  if (isFirst) return startPage();
  view.step = follows ? livePlay().last : Math.min(view.step, livePlay().last);
  keepingFocus(() => {
    drawTitle();
    drawStory();
    drawStep();
  });
  if (follows && board.steps.length) followAction();
  drawOverview();
}

export function toTheEnd() {
  if (view.why && !view.why.field) view.why = null;
  if (!live.arguing) go(livePlay().last);
}

const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

// With its key, a request that may not have arrived is safe to send again.
export async function send(request) {
  const keyed = { ...request, key: newKey() };
  for (let tries = 1; ; tries++) {
    try {
      return await ask("POST", FIGHT_PATH, keyed);
    } catch (error) {
      if (error.status !== 0 || tries === 4) throw error;
      await pause(600);
    }
  }
}

// For a dialog, which shows its own errors.
export async function enter(request) {
  const answer = await send(request);
  if (answer.errors.length) throw new Refusal(answer.errors);
  toTheEnd();
  return answer;
}
