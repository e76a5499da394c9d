// Each side's chance of winning, with its interval and the turning point.

import { figure, rivalKey, stairs } from "./chart.js";
import { classes, html, svg } from "./dom.js";
import { BOARD, castOf, view } from "./model.js";
import { twinsOf } from "./pairs.js";
import { go } from "./place.js";
import { colourOf, label, textOf } from "./words.js";

// Only a share that is all or none of the runs reads as 100% or 0%.
function percent(share) {
  if (share == null) return label("none");
  // Halves go to the even side, so that 31.5 and 68.5 still make 100.
  const exact = +(share * 100).toFixed(2);
  const whole = exact % 2 === 0.5 ? Math.floor(exact) : Math.round(exact);
  return whole === 100 && share < 1 ? ">99%" : whole === 0 && share > 0 ? "<1%" : `${whole}%`;
}

// For each step of a line of play, [share, low, high] or null.
function winsOf(play, side) {
  const found = play.steps.map(() => null);
  const own = play.chances?.sides.find((each) => each.side === side);
  for (const [n, wins] of own?.wins.entries() ?? []) found[play.chances.steps[n]] = wins;
  return found;
}

const readout = (wins) => (wins
  ? [percent(wins[0]), wins[1] < wins[2] && html("small", "", {}, ` (${Math.floor(wins[1] * 100)}–${Math.ceil(wins[2] * 100)})`)]
  : label("none"));

// The area between two edges, each a share for every step.
function area(lower, upper, colour, { x, y, first }) {
  const boxes = upper.map((top, n) => (top != null && n >= first
    ? `M${x(n)} ${y(lower[n])}V${y(top)}H${n < upper.length - 1 ? x(n + 1) : x(n) + 6}V${y(lower[n])}Z` : ""));
  return svg("path", "area", { "--own": colourOf(colour), d: boxes.join("") });
}

// The first side rises from the bottom and the others hang from the top. Between is nobody's win.
export function chancesFigure() {
  const { play, other } = view;
  const { sides, method, turn } = play.chances;
  const shares = (wins) => wins.map((each) => each?.[0] ?? null);
  let ceiling = play.steps.map(() => 1);
  const own = sides.map(({ side, name }, place) => {
    const wins = winsOf(play, side);
    const base = place ? ceiling : play.steps.map(() => 0);
    const edge = shares(wins).map((share, n) => (share == null ? null : place ? base[n] - share : share));
    if (place) ceiling = edge;
    // A side has the colour of its first member.
    const member = castOf(play.steps[play.last].state).find(([, fields]) => fields[BOARD.group] === side);
    return { side, wins, base, edge, name: textOf(name), colour: member?.[0] ?? place, readout: () => readout(wins[view.step]) };
  });
  const turned = turn && own.find(({ side }) => side === turn.side);
  const theirs = other?.chances && shares(winsOf(other, own[0].side));
  const draw = (scale) => {
    const line = (values, rival) => svg("path", classes("series", rival && "rival"),
      { "--own": rival ? "var(--ink)" : colourOf(own[0].colour), d: stairs(values, scale.first, scale.x, scale.y) });
    return [
      own.map(({ base, edge, colour }) => area(base, edge, colour, scale)),
      line(own[0].edge),
      theirs && line(twinsOf(view.play, view.other).map((n) => theirs[n]), true),
      turn && svg("g", "turning", { "data-step": turn.step, transform: `translate(${scale.x(turn.step)})` },
        svg("path", "", { d: `M0 ${scale.y(1)}V${scale.y(0)}` }),
        svg("circle", "", { cy: scale.y(turned.edge[turn.step - 1]), r: 5 })),
    ];
  };
  const note = html("p", "method", {},
    turn
      ? html("button", "link", { id: "turning", onclick: () => go(turn.step) }, label("turning", {
        step: turn.step, side: turned.name, before: percent(turned.wins[turn.step - 1][0]), after: percent(turned.wins[turn.step][0]),
      }))
      : label("noTurning"),
    " ", textOf(method));
  return figure("chances", own, theirs && rivalKey(), draw, note);
}
