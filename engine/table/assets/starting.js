// Starting a fight: new, from a sample, or with the people of an earlier one.

import { html } from "../../viewer/assets/dom.js";
import { listed, say } from "./say.js";
import { dialog, form, labelled, menu, row, submit, textBox } from "./widgets.js";
import { Refusal, ask, pageOf } from "./wire.js";

export async function start(opening) {
  location.href = pageOf((await ask("POST", "/api/fights", opening)).fight);
}

const STARTERS = { party: "inventedParty", foes: "inventedFoes" };

function starterBoxes(game, offered = game.starters) {
  const boxes = game.starters.filter((name) => offered.includes(name))
    .map((name) => html("input", "", { type: "checkbox", value: name }));
  return [
    boxes.map((box) => labelled(STARTERS[box.value] ? say(STARTERS[box.value]) : box.value, box, "tick")),
    () => boxes.filter((box) => box.checked).map((box) => box.value),
  ];
}

export function newFight(game) {
  const title = textBox();
  const [boxes, starters] = starterBoxes(game);
  dialog(`${say("newFight")} · ${game.name}`,
    form(() => start({ system: game.system, title: title.value, starters: starters() }),
      labelled(say("title"), title), boxes, row(submit(say("start")))));
}

export function nextFight(fight, game) {
  const title = textBox();
  const sides = Object.entries(fight.sides).map(([side, names]) => [`side ${side}`, say("fresh", { names: listed(names) })]);
  const who = menu([["survivors", say("survivors")], ...sides]);
  const [boxes, starters] = starterBoxes(game, ["foes"]);
  const from = () => (who.value === "survivors" ? { survivors: fight.id } : { party: fight.id, side: who.value.slice(5) });
  dialog(say("nextFight"),
    form(() => start({ ...from(), title: title.value, starters: starters() }),
      labelled(say("title"), title), labelled(say("whoComes"), who), boxes, row(submit(say("start")))));
}

export function rename(fight, title, done) {
  const box = textBox({ value: title ?? "", required: "" });
  const opened = dialog(say("rename"), form(async () => {
    const { errors } = await ask("POST", `/api/fights/${encodeURIComponent(fight)}`, { type: "Title", text: box.value });
    if (errors.length) throw new Refusal(errors);
    opened.close();
    await done?.();
  }, labelled(say("title"), box), row(submit(say("rename")))));
}
