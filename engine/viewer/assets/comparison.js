// Two lines of play side by side.

import { sightOf } from "./board.js";
import { cards } from "./cards.js";
import { html } from "./dom.js";
import { boundsOf, grid } from "./map.js";
import { equal, isUnknown, view } from "./model.js";
import { comparison, lastPosition, moment } from "./pairs.js";
import { go, goTo } from "./place.js";
import { scene } from "./scene.js";
import { told } from "./story.js";
import { label, textOf } from "./words.js";

function differences(one, other) {
  const everyone = [...new Set([...one.keys(), ...other.keys()])];
  return everyone.flatMap((who) =>
    Object.keys({ ...one.get(who), ...other.get(who) })
      .filter((field) => !equal(one.get(who)?.[field], other.get(who)?.[field]))).length;
}

// No difference in sight is not yet sameness: a line may have been cut short, or lack numbers.
function alike(sights) {
  const ends = sights.map(({ play }) => play.steps.findLast((step) => !step.aside).number);
  const together = comparison().moments.some(({ steps, moved }) => equal(steps, ends) && moved.every(Boolean));
  if (!together && sights.some(({ play, step }) => step.number === play.last)) return "endsSooner";
  const isUncertain = (step) =>
    step.incomplete.size > 0 || [...step.state.values()].some((fields) => Object.values(fields).some(isUnknown));
  return sights.some(({ step }) => isUncertain(step)) ? "sameKnown" : "same";
}

// A side's step, with the sentences marked that its twin does not have.
function retold(sights, moved, n) {
  if (!moved[n]) return html("p", "step line quiet", {}, label("noTwin"));
  const theirs = moved[1 - n] ? sights[1 - n].step.lines.map(([, id]) => id) : [];
  return told(sights[n].play, sights[n].step, (id) => !theirs.includes(id));
}

export function compared() {
  const { moved } = moment();
  const sights = [sightOf(view.play, view.other, moved[0]), sightOf(view.other, view.play, moved[1])];
  const { parting } = comparison();
  const count = differences(...sights.map((sight) => sight.step.state));
  // Row by row, so that the two sides stay level however much each has to say.
  const row = (make) => sights.map((sight, n) => html("div", `half ${"ab"[n]}`, {}, make(sight, n)));
  return [
    html("p", "verdict", {},
      parting
        ? html("button", "link", { id: "parting", onclick: () => go(parting) }, label("parting", { step: parting }))
        : html("span", "", {}, label("noParting")),
      html("span", count ? "differs" : "", { id: "differ" }, count ? label("differ", { n: count }) : label(alike(sights))),
      html("button", "link", { id: "ends", onclick: () => goTo(lastPosition()) }, label("ends"))),
    html("div", "halves", {},
      row(({ play, step }, n) => html("h2", "which", {},
        html("span", "letter", {}, "AB"[n]), html("bdi", "", {}, textOf(play.name)),
        html("small", "", {}, label("stepOf", { step: step.number, last: play.last })))),
      row((_, n) => retold(sights, moved, n)),
      row(scene), row(cards), boundsOf(view.play) && row(grid)),
  ];
}
