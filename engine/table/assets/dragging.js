// The GM drags a piece to another square.

import { showTab } from "../../viewer/assets/controls.js";
import { svg } from "../../viewer/assets/dom.js";
import { DATA, equal } from "../../viewer/assets/model.js";
import { isAtTheEnd, live } from "./live.js";
import { showProblems } from "./notices.js";
import { play } from "./pad.js";
import { errorsOf } from "./widgets.js";
import { panel } from "./wire.js";

function squareAt(map, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
  return [Math.floor(x), Math.floor(y)];
}

async function place(who, x, y, after) {
  try {
    const { line } = await panel("line", { form: "place", values: { who: [who], "square.x": [`${x}`], "square.y": [`${y}`] } });
    if ((await play({ line, after }))?.errors.length) showTab("pad");
  } catch (error) {
    showProblems(errorsOf(error));
  }
}

export function drag(down) {
  const piece = down.target.closest(".piece");
  if (!piece || down.button || !isAtTheEnd()) return;
  const map = piece.ownerSVGElement;
  const { head } = live.answer;
  const from = squareAt(map, down);
  const mark = svg("rect", "landing", { width: 1, height: 1 });
  const stop = new AbortController();
  const listen = (type, listener) => addEventListener(type, listener, { signal: stop.signal });
  const end = () => {
    stop.abort();
    mark.remove();
  };
  listen("pointermove", (event) => {
    const [x, y] = squareAt(map, event);
    mark.setAttribute("transform", `translate(${x} ${y})`);
    if (!equal([x, y], from)) map.append(mark);
  });
  listen("pointercancel", end);
  listen("pointerup", (event) => {
    end();
    const [x, y] = map.isConnected ? squareAt(map, event) : from;
    const { width, height } = map.querySelector(".floor").getBBox();
    if (equal([x, y], from) || x < 0 || y < 0 || x >= width || y >= height) return;
    place(DATA.names[piece.dataset.who], x + Number(map.dataset.left), y + Number(map.dataset.top), head);
  });
}
