// A box for any line of the notation, with the words that may come next.

import { byId, clamp, fill, html } from "../../viewer/assets/dom.js";
import { live } from "./live.js";
import { play } from "./pad.js";
import { say } from "./say.js";
import { button, textBox } from "./widgets.js";
import { afterTyping, latestOnly, panel } from "./wire.js";

const askWords = latestOnly((text) => panel("complete", { text }));

export function drawLineBox(beside) {
  const words = html("div", "words", { role: "group", "aria-label": say("completions") });
  const box = textBox({
    id: "line-box", value: byId("line-box")?.value, "aria-label": say("typeLine"), placeholder: say("typeLine"), enterkeyhint: "send",
  });
  const sent = [];
  let recalled = 0;
  const offer = async () => {
    const text = box.value;
    const found = await askWords(text).catch(() => null);
    if (!found || text !== box.value) return;
    const use = (word) => {
      box.value = `${text.slice(0, text.length - found.typed)}${word} `;
      fill(words);
      box.focus();
      offer();
    };
    fill(words, text && found.words.map((word) => button(word, () => use(word), "chip-button", { tabindex: -1 })));
  };
  const soon = afterTyping(offer, 80);
  box.addEventListener("input", () => {
    fill(words);
    soon();
  });
  box.addEventListener("keydown", (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.key === "Escape") fill(words);
    if (!by && !(event.key === "Tab" && !event.shiftKey && words.firstChild)) return;
    event.preventDefault();
    if (!by) return words.firstChild.click();
    recalled = clamp(recalled + by, 0, sent.length);
    box.value = sent[recalled] ?? "";
  });
  const onsubmit = async (event) => {
    event.preventDefault();
    const line = box.value;
    if (!line.trim()) return;
    fill(words);
    const answer = await play({ line, after: live.answer.head });
    if (!answer || answer.errors.length) return;
    recalled = sent.push(line);
    if (box.value === line) box.value = "";
  };
  fill(byId("typing"), words, html("form", "", { onsubmit }, box, html("button", "button", {}, say("send")), beside));
}
