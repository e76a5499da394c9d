// The server's forms, which it derives from the grammar and turns back into lines.

import { classes, fill, html } from "../../viewer/assets/dom.js";
import { enter } from "./live.js";
import { say } from "./say.js";
import { form, labelled, loading, menu, notice, remark, submit, tabbed, textBox } from "./widgets.js";
import { panel } from "./wire.js";

// A longer form keeps the rest of its inputs folded.
const IN_SIGHT = 18;
let lists = 0;

function nameBox(input, value) {
  const list = `names-${lists++}`;
  const isNumber = input.kind === "int" && !["bonus", "amount", "value"].includes(input.key);
  return [
    textBox({ value, list: input.options.length > 0 && list, title: input.hint, inputmode: isNumber && "numeric", placeholder: input.example }),
    input.options.length > 0 && html("datalist", "", { id: list }, input.options.map(([each]) => html("option", "", { value: each }))),
  ];
}

function single(input, value) {
  if (input.kind === "flag") return [html("input", "", { type: "checkbox", value: input.options[0][0], checked: value && "" })];
  return input.kind === "choice" ? [menu([["", "–"], ...input.options], value)] : nameBox(input, value);
}

// One that takes several values always has a blank box for another.
export function controlFor(input, known = [], oninput = () => {}) {
  const boxes = [];
  const element = html("div", classes("control", input.kind, input.many && "many"), { "data-key": input.key });
  const add = (value) => {
    const [box, list] = single(input, value);
    boxes.push(box);
    box.addEventListener("input", () => {
      if (input.many && boxes.at(-1).value) add();
      oninput();
    });
    element.append(labelled(input.label, [box, list], input.kind === "flag" && "tick"));
  };
  for (const value of input.many ? [...known, undefined] : [known[0]]) add(value);
  const values = () => boxes.filter((box) => box.type !== "checkbox" || box.checked).map((box) => box.value).filter(Boolean);
  return { key: input.key, element, values, box: boxes[0] };
}

export const valuesOf = (controls) => Object.fromEntries(controls.map((each) => [each.key, each.values()]));

// `done` gets the answer, and the line that was entered. `only` has the keys that are not folded.
export function formFor(described, { values = {}, focus, only, about, verb = say("enter"), inSight = IN_SIGHT, done }) {
  const controls = described.inputs.map((input) => controlFor(input, values[input.key]));
  (controls.find((each) => each.key === focus) ?? controls.find((each) => !values[each.key]))?.box.setAttribute("autofocus", "");
  const [elements, folded] = [true, false].map((shown) =>
    controls.filter((each, n) => (only?.includes(each.key) ?? n < inSight) === shown).map((each) => each.element));
  return form(async () => {
    const { line } = await panel("line", { form: described.name, values: valuesOf(controls) });
    await done(await enter({ line }), line);
  },
  about && remark(about),
  html("div", "fields", {}, elements),
  folded.length > 0 && html("details", "", {}, html("summary", "", {}, say("more")), html("div", "fields", {}, folded)),
  html("div", "row last", {}, submit(verb)));
}

// What an answer brought, for a dialog that stays open.
export function toldOf(answer) {
  const said = answer.narration.map((line) => line.text).filter(Boolean);
  return [
    said.length > 0 && notice({ message: said[0], notes: [said.slice(1, 6), said.length > 6 && "…"] }, "good"),
    answer.notices.map((problem) => notice(problem)),
  ];
}

// A choice among forms, and the chosen one. `pick` gives [form, how it is filled] pairs.
export function formPicker(pick, done) {
  const holder = html("div");
  let chosen = 0;
  const draw = (answer) => fill(holder, loading(async () => {
    const found = await pick((await panel("paperwork")).forms);
    const onDone = (next) => (done ? done(next) : draw(next));
    const parts = found.map(([described, filled], n) => [described.title, () => {
      chosen = n;
      const element = formFor(described, { ...filled, done: onDone });
      setTimeout(() => matchMedia("(pointer: fine)").matches && element.querySelector("[autofocus]")?.focus());
      return element;
    }]);
    return [answer && html("div", "", { role: "status" }, toldOf(answer)), parts.length ? tabbed(parts, chosen) : remark(say("noForms"))];
  }));
  return draw();
}

export const ofGroup = (name, filled = {}) => (forms) => forms.filter((each) => each.group === name).map((each) => [each, filled]);
