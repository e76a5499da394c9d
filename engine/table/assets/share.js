// The fight as a file.

import { html } from "../../viewer/assets/dom.js";
import { BOARD, castOf, groupOf } from "../../viewer/assets/model.js";
import { livePlay } from "./live.js";
import { say } from "./say.js";
import { button, dialog, group, guarded, labelled, menu, outcomeBox } from "./widgets.js";
import { FIGHT_PATH, download } from "./wire.js";

export function showShare() {
  const holder = outcomeBox();
  const sides = [...new Set(castOf(livePlay().steps.at(-1).state).map(([, fields]) => groupOf(fields)))].filter(Boolean);
  // Where the game names no sides, any of them may be the players'.
  const side = !BOARD.headings.length && sides.length > 1 && menu(sides.map((each) => [each, each]));
  const file = (name, to, player) => button([say(name), html("small", "", {}, say(`${name}About`))],
    guarded(holder, () => download(`${FIGHT_PATH}/export`, { to, player, ...(player && side && { side: side.value }) })), "record");
  dialog(say("share"),
    group(say("forPlayers"), side && labelled(say("theirSide"), side),
      file("playersCopy", "html", true), file("playersRecap", "markdown", true)),
    group(say("withSecrets"), file("offlinePage", "html", false), file("recap", "markdown", false),
      file("log", "log", false), file("scriptFile", "fight", false), file("events", "jsonl", false)),
    holder);
}
