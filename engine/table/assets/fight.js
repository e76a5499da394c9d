// A fight's page: the viewer, kept up to date, with the pad and the GM's tools.

import { byId, fill, html, iconButton, keepingFocus } from "../../viewer/assets/dom.js";
import { DATA, host, view } from "../../viewer/assets/model.js";
import { stepIn } from "../../viewer/assets/pairs.js";
import { drawWhy } from "../../viewer/assets/why.js";
import { label, textOf } from "../../viewer/assets/words.js";
import { editStep } from "./arguing.js";
import { showBranches } from "./branches.js";
import { showDanger } from "./danger.js";
import { drag } from "./dragging.js";
import { acceptDrops, handedOver } from "./files.js";
import { showJoin } from "./join.js";
import { isAtTheEnd, live, livePlay, takeAnswer } from "./live.js";
import { dropOldNotices, showProblems, showRefused, showWithdrawn } from "./notices.js";
import { awaited, drawPast, play, refreshPad } from "./pad.js";
import { IS_GM, TABLE, language, listed, recallChoices, say } from "./say.js";
import { addNote, adjust, gmMoves, setUp, takeFiles } from "./setup.js";
import { showShare } from "./share.js";
import { rename } from "./starting.js";
import { connect } from "./stream.js";
import { drawLineBox } from "./typing.js";
import { button, notice, row } from "./widgets.js";
import { ask, panel } from "./wire.js";

const DIALOGS = {
  join: showJoin,
  danger: showDanger,
  branches: showBranches,
  share: showShare,
  rename: () => rename(TABLE.fight, textOf(livePlay().title)),
};

function drawMenus() {
  const moveHead = (request) => () => play({ request, after: live.answer.head });
  const lineIsOwn = TABLE.seat?.length !== 0;
  byId("menu")?.remove();
  if (IS_GM) {
    byId("plays").before(html("nav", "", { id: "menu", "aria-label": say("fight") },
      html("a", "button quiet", { href: `${TABLE.root}/` }, say("fights")),
      Object.entries(DIALOGS).map(([name, show]) => button(say(name), show, name !== "join" && "quiet", { id: name }))));
  } else fill(byId("caption"), TABLE.seat.length ? say("youPlay", { who: listed(TABLE.seat) }) : say("onlooker"));
  const undo = iconButton("undo", say("undo"), moveHead("undo"));
  fill(byId("toolbar"), IS_GM && [
    button(say("setUp"), () => setUp(), "", { id: "open-set-up" }), button(say("gmRules"), gmMoves), button(say("note"), addNote),
    undo, iconButton("redo", say("redo"), moveHead("redo")),
  ]);
  byId("pad").ariaLabel = label("pad");
  if (lineIsOwn) drawLineBox(!IS_GM && undo);
}

let explaining = false;

// A step's reasons cost much to work out, so they are asked for when they are opened.
async function explain(step) {
  if (step.isExplained || explaining) return;
  explaining = true;
  const found = await panel("reasons", { step: step.number }).catch(() => null);
  explaining = false;
  if (!found) return;
  Object.assign(step, found, { isExplained: true });
  keepingFocus(drawWhy);
}

function tools(why) {
  if (!IS_GM || !why.play || live.arguing) return null;
  if (why.field) return isAtTheEnd() && row(button(say("adjust"), () => adjust(why), "", { id: "adjust" }));
  explain(stepIn(why.play));
  return view.step > 1 && row(button(say("whatIf"), () => editStep(view.step), "", { id: "what-if" }));
}

function markOwnCards() {
  for (const each of byId("board").querySelectorAll(".card"))
    each.classList.toggle("mine", !IS_GM && TABLE.seat.includes(DATA.names[each.dataset.who]));
}

function showLine(error) {
  byId("offline")?.remove();
  byId("pad").inert = error !== undefined;
  if (error === undefined) return;
  const [problem] = error?.errors ?? [{ message: say("reconnecting") }];
  document.querySelector("main").before(html("div", "", { id: "offline", role: "alert" }, notice(problem, "wrong")));
}

const LISTENERS = {
  answer(answer) {
    const isFirst = !live.answer;
    showLine();
    takeAnswer(answer);
    dropOldNotices();
    if (live.arguing) return;
    fill(byId("awaited"), awaited());
    refreshPad();
    const dropped = isFirst && IS_GM && handedOver();
    if (dropped?.fight) showProblems([], dropped.notices);
    else if (dropped) setUp(dropped);
  },
  refused: showRefused,
  withdrawn: showWithdrawn,
  async lost(error) {
    showLine(error);
    // The GM may have brought this seat to another fight.
    const found = error?.status === 404 && !IS_GM && await ask("GET", "/api/fights").catch(() => null);
    if (found && found.fights[0].id !== TABLE.fight) location.href = `${TABLE.root}/`;
  },
};

let spoken = null;

Object.assign(host, {
  tabs: ["pad"],
  isLive: true,
  margin: IS_GM ? 3 : 1,
  tools,
  drawn() {
    drawMenus();
    // The server words its questions in the language of the stream.
    if (spoken !== language()) listen();
  },
  moved() {
    markOwnCards();
    drawPast();
  },
});

function listen() {
  spoken = language();
  connect(LISTENERS);
}

recallChoices();
document.body.classList.toggle("gm", IS_GM);
if (IS_GM) {
  acceptDrops(takeFiles);
  byId("board").addEventListener("pointerdown", drag);
}
document.addEventListener("visibilitychange", listen);
addEventListener("online", listen);
listen();
