// Adding from the libraries, with a search.

import { fill, html, icon } from "../../viewer/assets/dom.js";
import { fileButton } from "./files.js";
import { formFor, toldOf } from "./forms.js";
import { say } from "./say.js";
import { takeFiles } from "./setup.js";
import { button, errorsOf, loading, notice, remark, row, textBox } from "./widgets.js";
import { afterTyping, latestOnly, panel } from "./wire.js";

export function library() {
  const [records, told] = [html("div", "records"), html("div", "", { role: "status" })];
  const search = textBox({ type: "search", "aria-label": say("search"), placeholder: say("search") });
  const askRecords = latestOnly(() => panel("library", { text: search.value }));

  const choose = (record, names) => fill(records, loading(async () => {
    const described = (await panel("paperwork")).forms.find((each) => each.group === "library");
    const options = names.map((name) => [name, name]);
    const inputs = described.inputs.map((input) => (input.many ? { ...input, options } : input));
    const done = (answer) => {
      fill(told, toldOf(answer));
      return show();
    };
    return [
      button([icon("previous"), record.name], show, "chosen quiet"), remark(record.has.join(", ")),
      formFor({ ...described, inputs }, { values: { name: [record.name] }, about: say("addAbout"), verb: say("add"), inSight: 7, done }),
    ];
  }));

  async function show() {
    const found = await askRecords().catch((error) => {
      fill(records, errorsOf(error).map((problem) => notice(problem, "wrong")));
    });
    if (!found) return;
    fill(records,
      found.records.map((record) =>
        button([html("bdi", "", {}, record.name), html("small", "", {}, record.kind)], () => choose(record, found.names), "record")),
      remark(found.names.length ? say("found", { shown: found.records.length, n: found.found }) : say("noLibrary")));
  }

  search.addEventListener("input", afterTyping(show, 150));
  show();
  return [told, row(search, fileButton(takeFiles)), records];
}
