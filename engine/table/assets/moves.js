// Who, what and whom. Every line that is sent here was written by the server.

import { byId, fill, html, icon, nodes } from "../../viewer/assets/dom.js";
import { DATA, castOf } from "../../viewer/assets/model.js";
import { token } from "../../viewer/assets/words.js";
import { controlFor } from "./forms.js";
import { livePlay } from "./live.js";
import { deafen, pad, play, refreshPad } from "./pad.js";
import { IS_GM, language, say } from "./say.js";
import { setUp } from "./setup.js";
import { button, group, remark, row, toggle } from "./widgets.js";
import { afterTyping } from "./wire.js";

// With no more who could move than this, all are in sight, whether or not it is their moment.
const FEW = 5;

function tap(taps) {
  pad.taps = taps;
  pad.isDirty = true;
  deafen();
  return refreshPad().then(() => {
    deafen();
    if (!taps.choices && !taps.targets) byId("what").scrollIntoView({ block: "nearest" });
  });
}

const more = (taps) => tap({ ...pad.taps, ...taps });

// What was typed since the pad was drawn must be in the line.
async function sendLine(find) {
  const { head } = pad.shown;
  const shown = pad.isDirty ? await refreshPad() : pad.shown;
  const line = shown && find(shown)?.line;
  if (line) await play({ line, after: head });
}

function tokenOf(name) {
  const who = DATA.names.indexOf(name);
  return who >= 0 && token(who);
}

const chance = (sent) => sent.chance && html("b", "chance", { title: say("chance") }, sent.chance);
const firstOf = (lines) => say("first", { lines: [...new Set(lines)].join("; ") });
const first = (lines) => lines.length > 0 && remark(firstOf(lines));

function actors({ actors: all, actor }) {
  if (!castOf(livePlay().steps.at(-1).state).length) return IS_GM && [remark(say("nobodyYet")), row(button(say("add"), () => setUp(), "main"))];
  if (all.length < (IS_GM ? 1 : 2)) return null;
  const one = ({ name, ready }, n) => toggle([tokenOf(name), html("bdi", "", {}, name || say("gm"))], name === actor,
    () => tap({ actor: name }), { id: `actor-${n}`, "data-ready": ready || !name });
  const buttons = all.map(one);
  const isUsual = ({ name, ready }) => ready || !name || name === actor || all.length <= FEW;
  const others = buttons.filter((_, n) => !isUsual(all[n]));
  return group(say("who"), row([true, false].map((ready) => buttons.filter((_, n) => isUsual(all[n]) && all[n].ready === ready))),
    others.length > 0 && html("details", "", {}, html("summary", "", {}, say("others")), row(others)));
}

function deeds({ actor, deeds: all }) {
  const one = (deed, n) => button([deed.label, deed.first.length > 0 && html("small", "", {}, firstOf(deed.first))],
    () => (deed.line ? play({ line: deed.line, after: pad.shown.head }) : tap({ actor, deed: deed.id })),
    deed.main ? "deed" : "deed lesser", { id: `deed-${n}` });
  const buttons = all.map(one);
  return all.length > 0 && DATA.names.length > 0 && group(actor ? say("whatDoes", { who: actor }) : say("what"),
    html("div", "deeds", {}, [true, false].map((main) => buttons.filter((_, n) => all[n].main === main))));
}

function field({ field: name, label: title, many, values }) {
  const set = (places) => more({ choices: { ...pad.taps.choices, [name]: places } });
  const chosen = values.filter((value) => value.on).map((value) => value.place);
  const flipped = ({ place, on }) => (on ? chosen.filter((each) => each !== place) : [...(many ? chosen : []), place]);
  return group(title, row(values.map((value) =>
    toggle(value.label, value.on, () => set(flipped(value)), { id: `choice-${name}-${value.place}` }))));
}

function targets(deed) {
  const several = pad.several && deed.several;
  const chosen = pad.taps.targets ?? [];
  const one = (target, n) => {
    const { name } = target;
    const text = [tokenOf(name), html("bdi", "", {}, name ?? say("noTarget")), chance(target)];
    const flip = () => more({ targets: chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name] });
    if (several) return name && target.legal && toggle(text, chosen.includes(name), flip, { id: `target-${n}` });
    return button(text, () => sendLine((shown) => shown.deed?.targets.find((each) => each.name === name)), "target", { id: `target-${n}` });
  };
  const buttons = deed.targets.map(one);
  const isUsual = (target) => target.legal && (!target.ally || deed.targets.every((each) => each.ally || !each.legal || !each.name));
  const part = (test) => nodes(buttons.filter((_, n) => test(deed.targets[n])));
  const [allies, barred] = [part((each) => each.legal && !isUsual(each)), part((each) => !each.legal)];
  const switchMode = () => {
    pad.several = !several;
    more({ targets: [] });
  };
  return group(say("whom"), html("div", "targets", {}, part(isUsual)),
    (allies.length > 0 || barred.length > 0 || deed.several) && html("details", "", { open: several && "" },
      html("summary", "", {}, say("otherTargets")), html("div", "targets", {}, allies),
      barred.length > 0 && [remark(say("barred")), html("div", "targets barred", {}, barred)],
      deed.several && row(toggle(say("several"), several, switchMode, { id: "several" }))));
}

let judgedFor = null;

// These are typed in, so they are left alone while the rest is drawn again.
function drawJudged(deed, actor) {
  const wanted = deed ? `${actor} ${deed.id} ${language()}` : null;
  if (wanted === judgedFor) return;
  judgedFor = wanted;
  pad.several = false;
  const refresh = afterTyping(refreshPad);
  const controls = (deed?.judged ?? []).map((input) => controlFor(input, nodes([pad.taps.judged?.[input.key] ?? input.now]), () => {
    pad.taps = { ...pad.taps, judged: Object.fromEntries(controls.map((each) => [each.key, each.values()[0] ?? ""])) };
    pad.isDirty = true;
    refresh();
  }));
  fill(byId("judged"), controls.length > 0 && html("details", "", { open: !deed.targets && "" },
    html("summary", "", {}, deed.judged.map((input) => input.label).join(", ")),
    html("div", "fields", {}, controls.map((each) => each.element))));
}

export function drawMoves(shown) {
  const deed = shown?.deed;
  drawJudged(deed, shown?.actor);
  fill(byId("who"), shown && !deed && actors(shown));
  fill(byId("what"), shown && (deed
    ? [button([icon("previous"), html("bdi", "", {}, nodes([shown.actor, deed.label]).join(" · "))], () => tap({ actor: shown.actor }), "chosen quiet", { id: "other-deed" }),
      first(deed.first), deed.clash && remark(say("clash"))]
    : deeds(shown)));
  fill(byId("how"), deed?.fields.map(field));
  fill(byId("whom"), deed && [
    deed.targets && targets(deed),
    deed.send && row(button([deed.send.line, chance(deed.send)], () => sendLine((now) => now.deed?.send), "main wide", { id: "send" })),
  ]);
}
