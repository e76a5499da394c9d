// Text that is checked as it is typed: an ability, or any lines of a script.

import { fill, html } from "../../viewer/assets/dom.js";
import { toldOf } from "./forms.js";
import { enter } from "./live.js";
import { say } from "./say.js";
import { errorsOf, form, labelled, loading, menu, notice, remark, row, submit, textBox } from "./widgets.js";
import { afterTyping, latestOnly, panel } from "./wire.js";

// `whole` gives the script for the text. `above` is how many lines it puts before that text.
function checkedText({ title, text = "", example, whole = (typed) => typed, above = 0, others = [] }) {
  const box = html("textarea", "", { rows: 9, spellcheck: "false", autocapitalize: "off", wrap: "off", placeholder: example }, text);
  const verdict = html("div", "verdict-box", { role: "status" });
  const askCheck = latestOnly(async () => panel("check", { text: await whole(box.value) }));
  const placed = (problem) => ({ ...problem, line: problem.line > above ? problem.line - above : null });
  const check = async () => {
    if (!box.value.trim()) return fill(verdict);
    const answer = await askCheck().catch((error) => ({ errors: errorsOf(error) }));
    if (!answer) return null;
    return fill(verdict, answer.errors.length
      ? answer.errors.map((problem) => notice(placed(problem), "wrong"))
      : [remark(say("readsAs")), toldOf(answer)]);
  };
  const element = form(async () => {
    const answer = await enter({ script: await whole(box.value) });
    box.value = "";
    fill(verdict, notice({ message: say("added") }, "good"), answer.notices.map((problem) => notice(problem)));
  }, html("div", "fields", {}, others), labelled(title, box), row(submit(say("addToFight"))), verdict);
  element.addEventListener("input", afterTyping(check));
  check();
  return element;
}

export const scriptEditor = (text) => [remark(say("scriptAbout")), checkedText({ title: say("lines"), text })];

export const abilityEditor = () => loading(async () => {
  const { owners, example } = await panel("paperwork");
  if (!owners) return remark(say("noAbilities"));
  const owner = menu([...owners.map((name) => [name, name]), ["", say("houseRule")]]);
  const name = textBox({ required: "", autofocus: "" });
  const whole = async (text) => (await panel("ability", { who: owner.value || null, form: name.value || "…", text })).script;
  const others = [labelled(say("whose"), owner), labelled(say("name"), name)];
  return [remark(say("abilityAbout")), checkedText({ title: say("whatItDoes"), example, whole, above: 1, others })];
});
