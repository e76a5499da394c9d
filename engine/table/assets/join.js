// The players' links, each with its QR code.

import { fill, html } from "../../viewer/assets/dom.js";
import { castOf, equal } from "../../viewer/assets/model.js";
import { live, livePlay } from "./live.js";
import { listed, say } from "./say.js";
import {
  button, dialog, group, guarded, labelled, loading, menu, notice, outcomeBox, remark, row, textBox, toggle,
} from "./widgets.js";
import { FIGHT_PATH, ask, panel } from "./wire.js";

const SEATS = `${FIGHT_PATH}/seats`;

const seatName = (seat) => listed(seat.combatants) || say("onlooker");

function invitation(seat, addresses, redraw) {
  const [picture, holder] = [html("div", "code"), outcomeBox()];
  const text = textBox({ readonly: "", onfocus: ({ target }) => target.select() });
  const show = (base) => {
    text.value = base + seat.path;
    fill(picture, loading(async () =>
      html("img", "", { src: (await panel("code", { text: text.value })).image, alt: say("codeOf", { who: seatName(seat) }) })));
  };
  show(addresses[0] ?? location.origin);
  const revoke = guarded(holder, async () => {
    await ask("DELETE", `${SEATS}/${seat.id}`);
    redraw();
  });
  return html("div", "invitation", {}, picture, html("div", "", {},
    html("h3", "", {}, seatName(seat)), remark(say("screens", { n: seat.screens })), labelled(say("link"), text),
    addresses.length > 1 && labelled(say("address"), menu(addresses.map((each) => [each, each]), addresses[0], { onchange: ({ target }) => show(target.value) })),
    row(button(say("revoke"), revoke)), holder));
}

export function showJoin() {
  const body = html("div");
  const draw = (chosen) => fill(body, loading(async () => {
    const [{ seats, addresses }, { guests }] = await Promise.all([ask("GET", SEATS), panel("guests")]);
    const holder = outcomeBox();
    const seatFor = (combatants) => guarded(holder, async () =>
      draw((seats.find((seat) => equal(seat.combatants, combatants.toSorted())) ?? await ask("POST", SEATS, { combatants })).id));
    const open = seats.find((seat) => seat.id === chosen);
    const names = castOf(livePlay().steps.at(-1).state).filter(([, fields]) => fields.status).map(([who]) => live.content.names[who]);
    const choices = new Map([...names.map((name) => [name]), [], ...seats.map((seat) => seat.combatants)].map((own) => [JSON.stringify(own), own]));
    const boxes = names.map((name) => html("input", "", { type: "checkbox", value: name }));
    const bring = (fight) => guarded(holder, async () => {
      await panel("guests", { text: fight });
      draw();
    });
    return [
      notice({ message: say(addresses.length ? "notEncrypted" : "noLan") }, !addresses.length && "wrong"),
      group(say("whoPlays"), row([...choices.values()].map((combatants) => {
        const seat = seats.find((each) => equal(each.combatants, combatants));
        return toggle([seatName({ combatants }), seat && html("small", "", {}, say("hasLink"))], seat && seat === open, seatFor(combatants));
      }))),
      holder, open && invitation(open, addresses, draw),
      guests.map((guest) => row(button(say("bringOver", { title: guest.title, names: listed(guest.names) }), bring(guest.fight)))),
      html("details", "", {}, html("summary", "", {}, say("severalAtOnce")),
        row(boxes.map((box) => labelled(box.value, box, "tick"))),
        row(button(say("makeLink"), () => seatFor(boxes.filter((box) => box.checked).map((box) => box.value))()))),
    ];
  }));
  dialog(say("join"), draw());
}
