// Files that are dropped on the page, or picked.

import { html, nodes } from "../../viewer/assets/dom.js";
import { say, stored } from "./say.js";
import { button, notice } from "./widgets.js";
import { Refusal, ask } from "./wire.js";

const MOST_BYTES = 16_000_000;

function upload(file, lines) {
  if (file.size > MOST_BYTES) throw new Refusal([{ file: file.name, message: say("tooLarge", { most: MOST_BYTES }) }]);
  return ask("POST", "/api/files", file, { name: file.name, lines });
}

export async function uploadAll(files, lines) {
  const all = [];
  for (const file of files) all.push(await upload(file, lines));
  return all;
}

export const together = (all) => ({
  system: all.find((found) => found.script)?.system,
  script: nodes(all.map((found) => found.script)).join("\n"),
  records: all.reduce((sum, found) => sum + found.records, 0),
  notices: all.flatMap((found) => found.notices),
});

export const toldOfFiles = ({ records, notices }) => [
  records > 0 && notice({ message: say("shelved", { n: records }) }, "good"),
  notices.length > 0 && html("details", "", { open: notices.length < 4 && "" },
    html("summary", "", {}, say("notUnderstood", { n: notices.length })), notices.map((problem) => notice(problem))),
];

export function acceptDrops(take) {
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  const over = (isOver) => (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", isOver);
    if (event.type === "drop") take([...event.dataTransfer.files]);
  };
  addEventListener("dragover", over(true));
  addEventListener("dragleave", over(false));
  addEventListener("drop", over(false));
}

export function fileButton(take) {
  const picker = html("input", "", {
    type: "file", multiple: "", hidden: "",
    onchange: () => {
      take([...picker.files]);
      picker.value = "";
    },
  });
  return [picker, button(say("pickFile"), () => picker.click())];
}

// The next page shows what came of a file.
export const handOver = (found) => stored("sessionStorage", "dropped", found);

export function handedOver() {
  const found = stored("sessionStorage", "dropped");
  stored("sessionStorage", "dropped", null);
  return found;
}
