// The header, the timeline and the keyboard.

import { byId, fill, html, icon, iconButton } from "./dom.js";
import { DATA, fallsIn, host, playAt, view } from "./model.js";
import { lastPosition, position, positionOf, runsOf, stepIn } from "./pairs.js";
import { choose, drawAll, go, goTo, openWhy } from "./place.js";
import { languageAfter, languageButton, toggleTheme } from "./settings.js";
import { label, textOf } from "./words.js";

const SPEEDS = [1, 2, 4, 0.5];
export const player = { timer: null, speed: 1 };

// The next position that has something to show.
function neighbour(by) {
  const { steps, last } = view.play;
  let n = position() + by;
  while (!view.other && n > 1 && n < last && steps[n].blank) n += Math.sign(by);
  return n;
}

export function setPlaying(on) {
  clearTimeout(player.timer);
  // A step stays for about as long as it takes to read.
  const wait = (700 + 450 * Math.min(6, stepIn(view.play).lines.length)) / player.speed;
  player.timer = on && position() < lastPosition() ? setTimeout(() => goTo(neighbour(1), true), wait) : null;
  fill(byId("play"), icon(player.timer ? "pause" : "play")).setAttribute("aria-pressed", !!player.timer);
}

function togglePlaying() {
  const { start, last } = view.play;
  if (player.timer) setPlaying(false);
  else goTo(position() < lastPosition() ? neighbour(1) : start < last ? positionOf(start) : 1, true);
}

function nextLanguage() {
  view.lang = languageAfter(view.lang);
  drawAll();
}

const swap = () => view.other && choose(view.other, view.play);
const toggleWhy = () => openWhy(view.why?.play && !view.why.field ? null : { play: view.play });
const toggleKeys = () => openWhy(view.why?.keys ? null : { keys: true });

function playPickers() {
  const options = (chosen, leftOut) => DATA.plays.map((play, index) => (!leftOut || runsOf(leftOut.index, index))
    && html("option", "", { value: index, selected: index === chosen?.index && "" }, textOf(play.name)));
  const picked = ({ target }) => (target.value === "" ? null : playAt(Number(target.value)));
  return [
    html("select", "", {
      id: "line", "aria-label": label("line"),
      onchange: (event) => choose(picked(event), picked(event) === view.other ? view.play : view.other),
    }, options(view.play)),
    view.other && iconButton("swap", label("swap"), swap),
    html("select", "", {
      id: "compare", "aria-label": label("compare"), onchange: (event) => choose(view.play, picked(event)),
    }, html("option", "", { value: "" }, label("compare")), options(view.other, view.play)),
  ];
}

export function showTab(tab) {
  document.body.dataset.tab = tab;
  drawAll();
}

export function drawTitle() {
  document.title = textOf(view.play.title);
  fill(byId("title"), textOf(view.play.title));
}

export function drawHeader() {
  drawTitle();
  fill(byId("caption"), textOf(DATA.caption));
  fill(byId("plays"), DATA.plays.length > 1 && playPickers());
  fill(byId("settings"),
    languageButton(view.lang, label("language"), nextLanguage),
    iconButton("theme", label("theme"), toggleTheme),
    iconButton("help", label("help"), toggleKeys));
  fill(byId("tabs"), [...host.tabs, "board", "story"].map((tab) => html("button", "", {
    id: `tab-${tab}`,
    "aria-pressed": String(document.body.dataset.tab === tab),
    onclick: () => showTab(tab),
  }, label(tab))));
}

const along = (at) => (at - 1) / Math.max(1, lastPosition() - 1);

export function drawNotches() {
  const notch = (step, kind) => html("i", kind, { "--at": along(positionOf(step.number)) });
  fill(byId("notches"), view.play.steps.map((step) => [
    step.lines.some(([style]) => style === "round") && notch(step, "round"),
    step.criticals && notch(step, "critical"),
    step.number === view.play.chances?.turn?.step && notch(step, "turning"),
    fallsIn(step).length > 0 && notch(step, "fall"),
  ]));
}

export function drawTransport() {
  const speedText = () => `${player.speed.toLocaleString(view.lang)}×`;
  const nextSpeed = ({ currentTarget }) => {
    player.speed = SPEEDS[(SPEEDS.indexOf(player.speed) + 1) % SPEEDS.length];
    fill(currentTarget, speedText());
  };
  fill(byId("transport"),
    html("div", "buttons", {},
      iconButton("first", label("first"), KEYS.Home),
      iconButton("previous", label("previous"), KEYS.ArrowLeft),
      iconButton("play", label("play"), togglePlaying),
      iconButton("next", label("next"), KEYS.ArrowRight),
      iconButton("last", label("last"), KEYS.End)),
    html("div", "track", {},
      html("div", "notches", { id: "notches" }),
      html("input", "", {
        id: "timeline", type: "range", min: 1, "aria-label": label("timeline"),
        oninput: ({ target }) => goTo(Number(target.value)),
      })),
    html("label", "", { id: "position" }, html("span", "", {}, label("stepWord")),
      html("input", "", {
        id: "step", type: "number", min: 1, inputmode: "numeric", "aria-label": label("stepWord"),
        onfocus: ({ target }) => target.select(),
        onchange: ({ target }) => go(Math.round(target.valueAsNumber) || view.step),
      }),
      html("span", "", { id: "of-last" })),
    html("button", "tool", { id: "speed", title: label("speed"), onclick: nextSpeed }, speedText()),
    html("button", "tool", { id: "ask", title: label("whyStep"), onclick: toggleWhy }, label("why")));
}

export function moveTransport() {
  const { last } = view.play;
  const timeline = Object.assign(byId("timeline"), { max: lastPosition(), value: position() });
  timeline.setAttribute("aria-valuetext", label("stepOf", { step: view.step, last }));
  timeline.style.setProperty("--at", `${100 * along(position())}%`);
  Object.assign(byId("step"), { max: last, value: view.step });
  fill(byId("of-last"), label("ofLast", { last }));
}

const KEYS = {
  ArrowLeft: () => goTo(neighbour(-1)),
  ArrowRight: () => goTo(neighbour(1)),
  PageUp: () => goTo(neighbour(-10)),
  PageDown: () => goTo(neighbour(10)),
  Home: () => go(1),
  End: () => goTo(lastPosition()),
  " ": togglePlaying,
  Escape: () => openWhy(null),
  w: toggleWhy,
  x: swap,
  l: nextLanguage,
  t: toggleTheme,
  "?": toggleKeys,
};

// Whether the focus came by Tab. If it came by a click, Space is still for playing.
let tabbing = false;

function onKey(event) {
  tabbing ||= event.key === "Tab";
  const act = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  if (!act || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target.closest("textarea, input:not(#timeline)") || document.querySelector("dialog[open]")) return;
  if (event.key === " " && (event.target.matches("select") || (tabbing && event.target.matches("button, summary")))) return;
  event.preventDefault();
  act();
}

export function listenForKeys() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => {
    tabbing = false;
  });
}
