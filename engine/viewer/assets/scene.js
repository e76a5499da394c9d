// What belongs to the fight as a whole: the order or the Spotlight, and the countdowns.

import { MOST_BOXES, delta, facts, gaugeRow, isEmpty, valueButton } from "./cards.js";
import { classes, html, nodes, range, svg } from "./dom.js";
import { BOARD, DATA, FIGHT, STANDING, castOf, groupOf, piecesIn } from "./model.js";
import { fieldLabel, label, token } from "./words.js";

const IN_THE_SCENE = [
  "round", "turn", "order", "winner", "spotlight", "waiting",
  ...BOARD.fightGauges.map((gauge) => gauge.field),
];

function queue(sight, field, current) {
  const { state } = sight.step;
  const names = state.get(FIGHT)[field];
  return !isEmpty(names) && valueButton(sight, FIGHT, field, "queue",
    html("span", "label", {}, fieldLabel(FIGHT, field)),
    names.map((name) => {
      const who = DATA.names.indexOf(name);
      const down = state.get(who)?.status !== STANDING;
      return html("span", classes("place", name === current && "current", down && "down"), {},
        who >= 0 && token(who), html("bdi", "", {}, name));
    }));
}

// A dial with a slice for each tick that is left.
function countdown(sight, field) {
  const [left, most, idle] = sight.step.state.get(FIGHT)[field];
  const [before] = sight.before.get(FIGHT)[field] ?? [];
  return valueButton(sight, FIGHT, field, classes("countdown", idle && "idle", !left && "ended"),
    svg("svg", "dial", { viewBox: "-13 -13 26 26", "aria-hidden": true },
      svg("circle", "face", { r: 6 }),
      svg("circle", "left", { r: 6, pathLength: most, "stroke-dasharray": `${left} ${most}`, transform: "rotate(-90)" }),
      most > 1 && most <= MOST_BOXES && range(most).map((n) => svg("path", "", { d: "M0 0V-13", transform: `rotate(${(360 * n) / most})` }))),
    html("bdi", "", {}, fieldLabel(FIGHT, field)),
    html("span", "amount", {}, delta(FIGHT, "", before, left), html("b", "", {}, left), html("small", "", {}, "/", most)),
    idle > 0 && html("small", "", {}, label("idle")));
}

export function scene(sight) {
  const fight = sight.step.state.get(FIGHT);
  const sides = new Set(castOf(sight.step.state).map(([, fields]) => groupOf(fields)));
  const parts = nodes([
    fight.round > 0 && valueButton(sight, FIGHT, "round", "round", label("round", fight)),
    queue(sight, "order", fight.turn),
    fight.spotlight && valueButton(sight, FIGHT, "spotlight", "spotlight",
      html("span", "label", {}, fieldLabel(FIGHT, "spotlight")),
      html("span", "holders", {}, ["players", "gm"].map((holder) =>
        html("span", classes(holder, holder === fight.spotlight && "current"), {}, label(holder))))),
    BOARD.fightGauges.map((gauge) => gaugeRow(sight, FIGHT, gauge)),
    fight.waiting?.length > 1 && queue(sight, "waiting"),
    piecesIn(fight).map((field) => countdown(sight, field)),
    fight.winner && fight.round > 0 && sides.size > 1
      && valueButton(sight, FIGHT, "winner", "winner", label("winner", { side: fight.winner })),
    facts(sight, FIGHT, IN_THE_SCENE),
  ]);
  return parts.length > 0 && html("div", "scene", {}, parts);
}
