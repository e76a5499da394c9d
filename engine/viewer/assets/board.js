// The board at one step, scrolled to where the step happens.

import { cards } from "./cards.js";
import { compared } from "./comparison.js";
import { byId, fill, html } from "./dom.js";
import { grid } from "./map.js";
import { headcount, view } from "./model.js";
import { stepIn } from "./pairs.js";
import { scene } from "./scene.js";

// With more than this in a fight, their cards are short.
const CROWD = 10;

export function sightOf(play, rival, moved = true) {
  const step = stepIn(play);
  const before = play.steps[Math.max(0, step.number - moved)].state;
  return { play, step, before, rival: rival && stepIn(rival).state, crowd: headcount(step) > CROWD };
}

export function drawBoard() {
  const sight = sightOf(view.play);
  fill(byId("board"), view.other
    ? compared()
    : [scene(sight), html("div", "field", {}, grid(sight), cards(sight))]);
}

// Whoever was struck matters most, so they come last and stay in sight.
export function followAction() {
  if (view.other || view.step <= view.play.start) return;
  for (const kind of [".active", ".touched:not(.active)"])
    byId("board").querySelector(`.card${kind}`)?.scrollIntoView({ block: "nearest" });
}
