// Moves about the fight, and keeps the place in the URL's fragment: #step=12&line=2&compare=1.

import { drawBoard, followAction } from "./board.js";
import { drawCharts, moveCursors } from "./chart.js";
import {
  drawHeader, drawNotches, drawTransport, listenForKeys, moveTransport, player, setPlaying,
} from "./controls.js";
import { byId, clamp, keepingFocus, nodes } from "./dom.js";
import { boundsOf } from "./map.js";
import { DATA, host, playAt, view } from "./model.js";
import { position, positionOf, runsOf, standAt, stepIn, twinsOf } from "./pairs.js";
import { LANGUAGES, browsersLanguage } from "./settings.js";
import { drawStory, followStory } from "./story.js";
import { drawWhy } from "./why.js";

let firstLanguage = null;

export function drawStep() {
  drawBoard();
  drawWhy();
  followStory();
  moveCursors();
  moveTransport();
  writeFragment();
  host.moved();
}

export function drawAll() {
  keepingFocus(() => {
    document.documentElement.lang = view.lang;
    document.body.classList.toggle("comparing", !!view.other);
    // A duel leaves room for a taller chart, but more may join a live fight.
    document.body.classList.toggle("roomy", !host.isLive && DATA.names.length <= 2 && !view.other && !boundsOf(view.play));
    drawHeader();
    drawTransport();
    drawNotches();
    drawStory();
    drawCharts();
    host.drawn();
    drawStep();
    followAction();
    setPlaying(!!player.timer);
  });
}

export function goTo(at, playing = false) {
  standAt(at);
  keepingFocus(drawStep);
  followAction();
  setPlaying(playing);
}

export const go = (step) => goTo(positionOf(clamp(step, 1, view.play.last)));

export function choose(play, other) {
  const isSwap = play === view.other && other === view.play;
  const at = position();
  const step = play === view.play ? view.step : (twinsOf(view.play, play)[view.step] ?? view.step);
  const canCompare = other && runsOf(play.index, other.index);
  Object.assign(view, { play, other: canCompare ? other : null, why: null });
  standAt(isSwap ? at : positionOf(clamp(step, 1, play.last)));
  drawAll();
}

let opener = null;

export function openWhy(why) {
  if (why && !view.why) opener = document.activeElement?.id;
  const closing = view.why && !why;
  const isOfOne = [view.why, why].some((each) => each?.who >= 0);
  view.why = why;
  keepingFocus(drawStep);
  if (isOfOne) drawCharts();
  if (why) byId("why").focus({ preventScroll: true });
  else if (closing && opener) byId(opener)?.focus({ preventScroll: true });
}

// To a step's reasons, from a panel to which the reader may want to come back.
export function jump(play, step) {
  const back = { ...view, title: byId("why").querySelector("h2").textContent };
  inHistory(() => history.pushState(null, "", location.hash || "#"));
  if (play !== view.play) choose(play, view.play);
  go(step);
  openWhy({ play, back });
}

export function comeBack({ play, other, step, beyond, why }) {
  Object.assign(view, { play, other, step: Math.min(step, play.last), beyond, why });
  drawAll();
  byId("why").focus({ preventScroll: true });
}

function inHistory(change) {
  try {
    change();
  } catch {
    // A chat's sandboxed preview forbids it, and the page works without.
  }
}

function writeFragment() {
  const place = new URLSearchParams({ step: view.step });
  const { why } = view;
  if (host.isLive && view.step === view.play.last) place.delete("step");
  if (view.beyond) place.set("beyond", view.beyond);
  if (view.play.index) place.set("line", view.play.index + 1);
  if (view.other) place.set("compare", view.other.index + 1);
  if (view.lang !== firstLanguage) place.set("lang", view.lang);
  if (why?.play) place.set("why", nodes([why.play.index + 1, why.who, why.field, why.also]).join("_"));
  if (location.hash.slice(1) !== `${place}`) inHistory(() => history.replaceState(null, "", `#${place}`));
}

function panelNamed(text) {
  const [line, who, field, also] = text?.split("_") ?? [];
  const play = [view.play, view.other].find((each) => each?.index === line - 1);
  const isKnown = field && stepIn(play ?? view.play).state.get(Number(who))?.[field] !== undefined;
  return play ? { play, ...(isKnown && { who: Number(who), field, also }) } : null;
}

function readFragment() {
  const place = new URLSearchParams(location.hash.slice(1).replace(/^(?=\d+$)/, "step="));
  const number = (key) => Number.parseInt(place.get(key), 10);
  const playNamed = (key) => (DATA.plays[number(key) - 1] ? playAt(number(key) - 1) : null);
  view.play = playNamed("line") ?? playAt(0);
  const other = playNamed("compare");
  view.other = other && runsOf(view.play.index, other.index) ? other : null;
  const usual = host.isLive ? view.play.last : view.play.start;
  const step = clamp(Number.isNaN(number("step")) ? usual : number("step"), 1, view.play.last);
  standAt(positionOf(step) + ((view.other && number("beyond")) || 0));
  view.lang = LANGUAGES.includes(place.get("lang")) ? place.get("lang") : firstLanguage;
  view.why = panelNamed(place.get("why"));
  drawAll();
}

export function startPage() {
  firstLanguage = browsersLanguage();
  listenForKeys();
  addEventListener("hashchange", readFragment);
  new ResizeObserver(drawCharts).observe(byId("charts"));
  readFragment();
}
