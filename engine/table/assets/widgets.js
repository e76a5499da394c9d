// Buttons, fields, notices and dialogs.

import { classes, fill, html, iconButton, nodes } from "../../viewer/assets/dom.js";
import { say } from "./say.js";
import { Refusal } from "./wire.js";

export const button = (text, onclick, kind, more) =>
  html("button", classes("button", kind), { type: "button", onclick, ...more }, text);

export const toggle = (text, isOn, onclick, more) =>
  button(text, onclick, "chip-button", { "aria-pressed": String(!!isOn), ...more });

export const submit = (text) => html("button", "button main", {}, text);
export const row = (...children) => html("div", "row", {}, children);
export const remark = (...children) => html("p", "remark", {}, children);
export const labelled = (text, control, kind) => html("label", classes("labelled", kind), {}, html("span", "", {}, text), control);

export const textBox = (more) =>
  html("input", "", { type: "text", autocomplete: "off", autocapitalize: "off", spellcheck: "false", ...more });

// `options` are pairs of a value and its text.
export const menu = (options, chosen, more) => html("select", "", more,
  options.map(([value, text]) => html("option", "", { value, selected: value === chosen && "" }, text)));

export const group = (title, ...children) =>
  html("div", "grouped", { role: "group", "aria-label": title }, html("h2", "", {}, title), children);

export function notice(problem, kind, ...more) {
  const place = nodes([problem.file, problem.line && say("line", problem)]).join(", ");
  return html("div", classes("notice", kind), {},
    html("div", "", {}, place && html("code", "", {}, place), html("p", "", {}, problem.message),
      nodes([problem.hint, problem.notes]).map((text) => remark(text)), more));
}

export const errorsOf = (error) => {
  if (error instanceof Refusal) return error.errors;
  throw error;
};

// Runs `work` once at a time, and shows in `holder` why it failed.
export function guarded(holder, work) {
  return async (event) => {
    event?.preventDefault?.();
    if (holder.ariaBusy === "true") return;
    fill(holder).ariaBusy = "true";
    try {
      await work(event);
    } catch (error) {
      fill(holder, errorsOf(error).map((problem) => notice(problem, "wrong"))).scrollIntoView({ block: "nearest" });
    } finally {
      holder.ariaBusy = null;
    }
  };
}

export const outcomeBox = () => html("div", "outcome", { role: "alert" });

export function form(work, ...children) {
  const holder = outcomeBox();
  return html("form", "", { onsubmit: guarded(holder, () => work(holder)) }, children, holder);
}

// One is open at a time.
export function dialog(title, ...children) {
  document.querySelector("dialog")?.close();
  const element = html("dialog", "", { "aria-label": title, onclose: () => element.remove() },
    html("div", "top", {}, html("h2", "", {}, title), iconButton("close", say("close"), () => element.close(), "close-dialog")),
    html("div", "inside", {}, children));
  document.body.append(element);
  element.showModal();
  element.querySelector(".inside :is(input, textarea)")?.focus();
  return element;
}

// What `make` gives, once the server has answered.
export function loading(make) {
  const holder = html("div", "loaded");
  guarded(holder, async () => {
    fill(holder, await make());
    if (matchMedia("(pointer: fine)").matches) holder.querySelector("[autofocus]")?.focus();
  })();
  return holder;
}

// `parts` are [title, function that makes it].
export function tabbed(parts, first = 0) {
  const [heads, body] = [html("div", "row tabs"), html("div", "part")];
  const open = (chosen) => {
    const hadFocus = heads.contains(document.activeElement);
    fill(heads, parts.map(([title], n) => toggle(title, n === chosen, () => open(n))));
    if (hadFocus) heads.children[chosen].focus();
    fill(body, parts[chosen][1]());
  };
  open(first);
  return [heads, body];
}
