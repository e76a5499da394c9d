// The panel of reasons: a value's ledger, or one step's dice, rules and other readings.

import { delta } from "./cards.js";
import { byId, fill, html, icon, iconButton, nodes } from "./dom.js";
import { DATA, FIGHT, equal, host, isHeading, isIncomplete, pieceOf, usesPiece, view } from "./model.js";
import { stepIn } from "./pairs.js";
import { comeBack, jump, openWhy } from "./place.js";
import { storyLine, unsound } from "./story.js";
import { fieldLabel, label, sentence, textOf, valueText } from "./words.js";

// Enough sentences for the dice, the defence and the result.
const CAUSES_SHOWN = 5;

function stepHeading(step) {
  return [label("step", { step: step.number }), step.line && label("scriptLine", step), step.implied && label("implied")]
    .filter(Boolean).join(" · ");
}

const scriptOf = (step) => step.script && html("code", "", {}, textOf(step.script[0]));

const ruleOf = (index) => html("details", "rule", {},
  html("summary", "", {}, textOf(DATA.rules[index][0])), html("p", "", {}, textOf(DATA.rules[index][1])));

function stepLink(play, step, text) {
  return html("button", "link", { onclick: () => jump(play, step.number) }, text);
}

function ledgerEntry(play, step, change, isFirst) {
  const { who, field, before, after } = change;
  const action = play.steps[step.answers];
  // An answer's change is often caused by what the action before it rolled.
  const earlier = action ? play.steps.slice(action.number, step.number).flatMap((each) => each.lines) : [];
  const causes = [...earlier, ...step.lines.slice(0, Math.max(change.told, 1))];
  return html("li", "entry", { "data-step": step.number },
    html("div", "top", {},
      stepLink(play, step, stepHeading(step)),
      html("span", "move", {}, delta(who, field, before, after), html("b", "", {},
        isFirst && before === null
          ? label("starts", { value: valueText(who, field, after) })
          : `${valueText(who, field, before)} → ${valueText(who, field, after)}`))),
    action && scriptOf(action), scriptOf(step),
    causes.slice(-CAUSES_SHOWN).map(([, id]) => storyLine(["plain", id])),
    change.rule != null && before !== null && ruleOf(change.rule));
}

const gapEntry = (play, step) => html("li", "entry", { "data-step": step.number },
  html("div", "top", {}, stepLink(play, step, stepHeading(step)), html("span", "gap", {}, label("incomplete"))),
  scriptOf(step), html("p", "line", {}, label("leftOut")));

// What a feature or a countdown does, and each step that used it or moved its count.
function pieceLedger({ play, who, field }) {
  const now = stepIn(play);
  const value = now.state.get(who)?.[field];
  const entries = play.steps.slice(1, now.number + 1).flatMap((step) => {
    const counted = step.changes.filter((c) => c.who === who && c.field === field && c.after?.[0] != null);
    if (counted.length) return counted.map((change) => ledgerEntry(play, step, change, true));
    return usesPiece(step, who, field) ? html("li", "entry", { "data-step": step.number },
      html("div", "top", {}, stepLink(play, step, stepHeading(step)), html("b", "", {}, label("used"))),
      scriptOf(step), step.lines.filter((line) => !isHeading(line)).map(storyLine)) : [];
  });
  return [
    nodes([who !== FIGHT && DATA.names[who], fieldLabel(who, field), value?.[0] != null && valueText(who, field, value)]).join(" · "),
    [html("p", "about", {}, textOf(pieceOf(field).about)),
      entries.length ? html("ol", "ledger", {}, entries) : pieceOf(field).usable && html("p", "line quiet", {}, label("unused"))],
  ];
}

function ledger({ play, who, field, also }) {
  const now = stepIn(play);
  const fields = [field, also].filter(Boolean);
  const found = play.steps.slice(1, now.number + 1).flatMap((step) => [
    ...step.changes.filter((c) => c.who === who && fields.includes(c.field)).map((change) => [step, change]),
    ...(step.gaps?.some((gap) => equal(gap, [who, field, 1])) ? [[step]] : []),
  ]);
  const title = label("ledger", {
    subject: [who !== FIGHT && DATA.names[who], fields.map((name) => fieldLabel(who, name)).join(", ")].filter(Boolean).join(" · "),
    value: fields.map((name) => valueText(who, name, now.state.get(who)?.[name])).join(", ")
      + (isIncomplete(now, who, field) ? ` (${label("incomplete")})` : ""),
    step: now.number,
  });
  return [title, found.length
    ? html("ol", "ledger", {}, found.map(([step, change], n) =>
      (change ? ledgerEntry(play, step, change, n < fields.length) : gapEntry(play, step))))
    : html("p", "", {}, label("unchanged"))];
}

function explanation({ play }) {
  const step = stepIn(play);
  const action = play.steps[step.answers];
  const part = (key, rows) => rows && html("section", key, {}, html("h3", "", {}, label(key)), rows);
  return [stepHeading(step), [
    scriptOf(step),
    action && html("p", "", {}, stepLink(play, action, label("answers", { step: stepHeading(action) }))),
    step.blank && html("p", "line quiet", {}, label("withheld")),
    html("div", "retold", {}, step.lines.map(storyLine)),
    unsound(step),
    part("dice", step.dice?.map(([drawn, words]) =>
      html("p", "roll", {}, html("span", "", {}, sentence(drawn)), textOf(words)))),
    part("numbers", step.numbers?.map((id) => html("p", "", {}, sentence(id)))),
    part("likelihood", step.likelihood?.map((id) => html("p", "", {}, sentence(id)))),
    part("readings", step.readings?.map(([style, id]) => html("p", `reading ${style}`, {}, sentence(id)))),
    step.abridged && html("p", "line quiet", {}, label("abridged", { step: step.number })),
    part("rules", step.rules?.map((index) =>
      html("p", "", {}, html("b", "", {}, textOf(DATA.rules[index][0])), " ", textOf(DATA.rules[index][1])))),
  ]];
}

function keyList() {
  const keys = [
    ["←", "previous"], ["→", "next"], ["Home", "first"], ["End", "last"], ["PgUp PgDn", "tenSteps"],
    ["␣", "play"], ["W", "whyStep"], ["X", "swap"], ["L", "language"], ["T", "theme"], ["Esc", "close"],
  ];
  return [label("help"), [
    html("dl", "", {}, keys.map(([key, what]) =>
      [html("dt", "", {}, key.split(" ").map((each) => html("kbd", "", {}, each))), html("dd", "", {}, label(what))])),
    html("p", "hint", {}, label("hint")),
  ]];
}

export function drawWhy() {
  const panel = byId("why");
  const { why } = view;
  panel.hidden = !why;
  document.body.classList.toggle("asking", !!why);
  if (!why) return fill(panel);
  const [title, body] = why.keys ? keyList() : !why.field ? explanation(why) : pieceOf(why.field) ? pieceLedger(why) : ledger(why);
  const reasons = html("div", "reasons", {}, body);
  fill(panel,
    why.back && html("button", "link back", { id: "back", onclick: () => comeBack(why.back) },
      icon("previous"), label("back", { what: why.back.title })),
    html("div", "top", {},
      view.other && why.play && html("span", "letter", {}, why.play === view.play ? "A" : "B"),
      html("h2", "", {}, title),
      iconButton("close", label("close"), () => openWhy(null))),
    host.tools(why),
    reasons);
  if (why.field && !pieceOf(why.field)) reasons.scrollTop = reasons.scrollHeight;
}
