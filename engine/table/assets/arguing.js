// What if a step had gone otherwise? The other line of play is shown beside this one.

import { showTab } from "../../viewer/assets/controls.js";
import { byId, html, nodes } from "../../viewer/assets/dom.js";
import { playAt, useContent, view } from "../../viewer/assets/model.js";
import { lastPosition, standAt } from "../../viewer/assets/pairs.js";
import { label } from "../../viewer/assets/words.js";
import { controlFor, valuesOf } from "./forms.js";
import { enter, live, livePlay } from "./live.js";
import { refreshPad } from "./pad.js";
import { say } from "./say.js";
import { rulingRow } from "./setup.js";
import {
  button, dialog, form, group, guarded, labelled, loading, outcomeBox, remark, row, submit, tabbed, textBox,
} from "./widgets.js";
import { panel } from "./wire.js";

function showLive() {
  live.arguing = false;
  byId("argument")?.remove();
  useContent(live.content);
  Object.assign(view, { play: livePlay(), other: null, why: null, beyond: 0, step: livePlay().last });
  showTab("pad");
  refreshPad();
}

export function argue({ content, adopt, head, report, illegal, drawn }) {
  document.querySelector("dialog")?.close();
  live.arguing = true;
  useContent(content);
  Object.assign(view, { play: playAt(0), other: playAt(1), why: null });
  standAt(lastPosition());
  const holder = outcomeBox();
  const take = guarded(holder, async () => {
    await enter({ ...adopt, after: head });
    showLive();
  });
  const cautions = nodes([illegal > 0 && say("illegal", { n: illegal }), drawn > 0 && say("drawn", { n: drawn })]);
  byId("argument")?.remove();
  document.querySelector("main").before(html("section", "", { id: "argument", "aria-label": say("whatIf") },
    row(html("p", "", {}, html("b", "", {}, say("onlyYou")), " ", cautions.join(" ")),
      report && button(say("report"), () => dialog(say("report"), html("pre", "", {}, report))),
      button(say("adopt"), take, "main", { id: "adopt" }), button(say("dropIt"), showLive, "", { id: "drop" })),
    holder));
  showTab("board");
  byId("board").firstChild.scrollIntoView();
  byId("drop").focus();
}

const tryOut = async (edit) => argue(await panel("whatif", edit));

function diceAndTargets(step, { dice, inputs }) {
  const boxes = dice.map(({ sides, faces }) => sides.map((size, n) =>
    html("input", "", { type: "number", min: 1, max: size, value: faces[n], required: "", inputmode: "numeric" })));
  const controls = inputs.map((input) => controlFor(input, input.now));
  const thrown = () => Object.fromEntries(dice.map(({ purpose }, n) => [purpose, boxes[n].map((box) => box.valueAsNumber)]));
  return form(() => tryOut({ step, dice: thrown(), values: valuesOf(controls) }),
    dice.map((roll, n) => group(roll.label, html("div", "row dice-boxes", {}, boxes[n].map((box, place) => labelled(roll.roles[place] ? label(roll.roles[place]) : `d${roll.sides[place]}`, box))))),
    html("div", "fields", {}, controls.map((each) => each.element)),
    row(submit(say("seeBoth"))));
}

function otherRulings(step, all) {
  const holder = outcomeBox();
  const one = (ruling) => rulingRow(ruling, (name, value) => guarded(holder, () => tryOut({ step, rulings: { [name]: value } }))());
  const [leaned, others] = [true, false].map((is) => all.filter((ruling) => ruling.leaned === is).map(one));
  return [remark(say("rulingFromHere")), holder, leaned,
    html("details", "", { open: !leaned.length && "" }, html("summary", "", {}, say("otherRulings")), others)];
}

function wholeLine(step, line) {
  const [box, holder] = [textBox({ value: line }), outcomeBox()];
  return [form(() => tryOut({ step, line: box.value }), labelled(say("instead"), box),
    row(submit(say("seeBoth")), button(say("withoutIt"), guarded(holder, () => tryOut({ step, drop: true }))))), holder];
}

export function editStep(step) {
  dialog(`${say("whatIf")} · ${label("step", { step })}`, loading(async () => {
    const found = await panel("editable", { step });
    return [html("code", "", {}, found.line), tabbed([
      ...(found.dice.length || found.inputs.length ? [[say("dieOrTarget"), () => diceAndTargets(step, found)]] : []),
      [say("wholeLine"), () => wholeLine(step, found.line)],
      ...(found.rulings.length ? [[say("ruling"), () => otherRulings(step, found.rulings)]] : []),
    ])];
  }));
}
