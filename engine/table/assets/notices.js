// What came of this screen's last move, and for the GM, the lines that players were refused or took back.

import { byId, html, iconButton } from "../../viewer/assets/dom.js";
import { live } from "./live.js";
import { play } from "./pad.js";
import { listed, say } from "./say.js";
import { labelled, notice, remark, submit, textBox } from "./widgets.js";

const closable = (element) => {
  element.append(iconButton("close", say("close"), () => element.remove(), null));
  return element;
};

export function clearNotices() {
  for (const each of byId("notices").querySelectorAll(".notice:not(.kept)")) each.remove();
}

function post(element) {
  byId("notices").prepend(closable(element));
  element.scrollIntoView({ block: "nearest" });
}

function waiver(request) {
  const reason = textBox({ required: "" });
  const onsubmit = (event) => {
    event.preventDefault();
    play({ line: request.line, allow: reason.value, after: live.answer.head });
  };
  return html("form", "waiver", { onsubmit }, labelled(say("reason"), reason), submit(say("waive")));
}

export function showProblems(errors, notices = [], request = {}) {
  for (const problem of notices.toReversed()) post(notice(problem));
  for (const problem of errors)
    post(notice(problem, "wrong", problem.rule && problem.rule !== "core.seat" && remark(say("rule", problem)),
      problem.waivable && request.line && !request.purpose && waiver(request)));
}

const MOST_KEPT = 5;
const STEPS_KEPT = 10;

function keep(problem) {
  const element = notice(problem, "kept");
  element.dataset.step = live.answer.step;
  post(element);
  byId("notices").querySelectorAll(".kept")[MOST_KEPT]?.remove();
}

export function dropOldNotices() {
  for (const each of byId("notices").querySelectorAll(".kept")) if (live.answer.step - each.dataset.step > STEPS_KEPT) each.remove();
}

export const showWithdrawn = ({ seat, lines }) => keep({ message: say("tookBack", { who: listed(seat), what: lines.join("; ") }) });

export function showRefused({ seat, request, errors }) {
  const what = String(request.line ?? request.faces?.join(" ") ?? request.request ?? request.type).slice(0, 200);
  keep({ message: say("wasRefused", { who: listed(seat), what }), hint: errors.at(-1).message });
}
