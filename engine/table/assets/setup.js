// The GM's dialogs for bringing people in, and for ruling on them.

import { fill, html, nodes } from "../../viewer/assets/dom.js";
import { DATA, pieceOf } from "../../viewer/assets/model.js";
import { fieldLabel } from "../../viewer/assets/words.js";
import { fileButton, handOver, together, toldOfFiles, uploadAll } from "./files.js";
import { formPicker, ofGroup } from "./forms.js";
import { library } from "./library.js";
import { enter } from "./live.js";
import { showProblems } from "./notices.js";
import { say } from "./say.js";
import { abilityEditor, scriptEditor } from "./scripts.js";
import {
  dialog, form, guarded, labelled, loading, menu, outcomeBox, remark, row, submit, tabbed, textBox,
} from "./widgets.js";
import { pageOf, panel } from "./wire.js";

export function rulingRow({ name, label: title, now, choices, numeric }, onchange) {
  const about = remark();
  const control = numeric
    ? textBox({ value: now })
    : menu(choices.map((choice) => [choice.value, choice.label]), now);
  const describe = () => fill(about, (numeric ? choices : choices.filter((choice) => choice.value === control.value))
    .map((choice) => (numeric ? `${choice.value}: ${choice.about} ` : choice.about)));
  control.addEventListener("change", () => {
    describe();
    onchange(name, control.value, control);
  });
  describe();
  return html("div", "ruling", {}, labelled(title, control), about);
}

const rulings = () => loading(async () => {
  const found = (await panel("paperwork")).rulings;
  return [remark(say(found.length ? "rulingsAbout" : "noForms")), found.map((ruling) => {
    const holder = outcomeBox();
    const onchange = (name, choice, control) => guarded(holder, async () => {
      control.value = ruling.now;
      await enter({ type: "SetOption", name, choice });
      control.value = ruling.now = choice;
    })();
    return [rulingRow(ruling, onchange), holder];
  })];
});

// `dropped` is what came of a file, if one was just taken in.
export function setUp(dropped) {
  const parts = [
    [say("sheets"), () => [remark(say("sheetsAbout")), formPicker(ofGroup("sheet", { verb: say("add") }))]],
    [say("library"), library],
    [say("ability"), abilityEditor],
    [say("scriptOrFile"), () => [scriptEditor(dropped?.script), row(fileButton(takeFiles))]],
    [say("rulings"), rulings],
  ];
  dialog(say("setUp"), dropped && toldOfFiles(dropped),
    tabbed(parts, dropped ? (dropped.script ? 3 : 1) : 0)).classList.add("tall");
}

export async function takeFiles(files) {
  const holder = outcomeBox();
  dialog(say("reading"), holder);
  await guarded(holder, async () => {
    const all = await uploadAll(files, true);
    const fight = all.find((found) => found.fight);
    if (fight) {
      handOver(fight);
      location.href = pageOf(fight.fight);
      return;
    }
    setUp(together(all));
  })();
}

function ruleOn(title, ...parts) {
  const done = (answer) => {
    opened.close();
    showProblems([], answer.notices);
  };
  const made = parts.map(([name, pick]) => [name, () => formPicker(pick, done)]);
  const opened = dialog(title, made.length > 1 ? tabbed(made) : made[0][1]());
}

export const gmMoves = () => ruleOn(say("gmRules"), [say("onTheSpot"), ofGroup("rule")], [say("amend"), ofGroup("amend")]);

export const addNote = () => {
  const text = textBox({ required: "", autocapitalize: "sentences", spellcheck: "true" });
  const opened = dialog(say("note"), form(async () => {
    await enter({ type: "Note", text: text.value });
    opened.close();
  }, labelled(say("noteAbout"), text), row(submit(say("add")))));
};

export function adjust({ who, field }) {
  const name = DATA.names[who] ?? null;
  ruleOn(nodes([say("adjust"), name, fieldLabel(who, field)]).join(" · "), ["", async (forms) => {
    const { ways } = await panel("adjust", { who: name, text: pieceOf(field) ? fieldLabel(who, field) : field });
    return ways.map((way) => [forms.find((each) => each.name === way.form), { ...way, about: way.about && say(way.about) }]);
  }]);
}
