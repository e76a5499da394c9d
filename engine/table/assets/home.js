// The GM's first page: the fights of the folder, and the ways to start one.

import { byId, fill, html, iconButton, keepingFocus, nodes } from "../../viewer/assets/dom.js";
import { languageAfter, languageButton, toggleTheme } from "../../viewer/assets/settings.js";
import { acceptDrops, fileButton, handOver, together, toldOfFiles, uploadAll } from "./files.js";
import { language, recallChoices, say } from "./say.js";
import { newFight, nextFight, rename, start } from "./starting.js";
import { button, dialog, form, guarded, notice, remark, row, submit } from "./widgets.js";
import { ask, download, pageOf } from "./wire.js";

const act = (work) => guarded(byId("notices"), work);

const startFromFiles = act(async (files) => {
  const all = await uploadAll(files, false);
  const lines = together(all.filter((found) => !found.fight));
  const opening = { system: lines.system, title: files[0].name.replace(/\.[^.]*$/, "") };
  const fight = lines.script ? (await ask("POST", "/api/fights", opening)).fight : all.length === 1 && all[0].fight;
  if (fight) {
    handOver(lines.script ? lines : all[0]);
    location.href = pageOf(fight);
    return;
  }
  await draw();
  fill(byId("notices"), toldOfFiles(together(all)));
});

function fightRow(fight, games) {
  const game = games.find((each) => each.system === fight.system);
  const title = fight.title ?? fight.id;
  const when = new Date(fight.changed * 1000).toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  const about = nodes([
    game?.name, fight.steps > 0 && say("steps", fight), when,
    fight.winner && say("winner", { side: game?.sides[fight.winner] ?? fight.winner }),
  ]);
  return html("li", "fight", { "aria-label": title },
    html("a", "", { href: pageOf(fight.id) }, html("h3", "", {}, title),
      remark(Object.values(fight.sides).map((names) => names.join(", ")).join(" × ")), remark(about.join(" · "))),
    fight.errors.map((problem) => notice(problem, "wrong")),
    game && !fight.errors.length && row(
      button(say("rename"), () => rename(fight.id, fight.title, draw)),
      button(say("nextFight"), () => nextFight(fight, game)),
      button(say("download"), act(() => download(`/api/fights/${encodeURIComponent(fight.id)}/export`)))));
}

const gameCard = (game) => html("article", "game", { "aria-label": game.name },
  html("h3", "", {}, game.name),
  game.starters.length > 0 && remark(say("inventedAbout")),
  row(
    game.starters.length > 0 && button(say("quickStart"),
      act(() => start({ system: game.system, title: say("firstTitle"), starters: game.starters })), "main"),
    button(say("newFight"), () => newFight(game))));

function renewLink() {
  dialog(say("renew"), form(async () => {
    location.href = (await ask("DELETE", "/api/link")).path;
  }, remark(say("renewAbout")), row(submit(say("renew")))));
}

async function draw() {
  const [{ fights }, { games, samples }] = await Promise.all([ask("GET", "/api/fights"), ask("POST", "/panels")]);
  const switchLanguage = act(() => {
    document.documentElement.lang = languageAfter(language());
    return draw();
  });
  keepingFocus(() => fill(byId("settings"),
    languageButton(language(), say("language"), switchLanguage), iconButton("theme", say("theme"), toggleTheme)));
  fill(byId("home"),
    html("section", "", {}, html("h2", "", {}, say("startOne")), html("div", "games", {}, games.map(gameCard)),
      html("div", "drop", {}, remark(say("dropHere")), fileButton(startFromFiles))),
    fights.length > 0 && html("section", "", {}, html("h2", "", {}, say("fights")),
      html("ul", "", {}, fights.map((fight) => fightRow(fight, games)))),
    html("details", "", { open: !fights.length && "" }, html("summary", "", {}, say("samples")), remark(say("samplesAbout")),
      html("div", "samples", {}, Object.entries(samples).map(([sample, title]) =>
        button([title, html("small", "", {}, sample)], act(() => start({ sample })))))),
    row(button(say("renew"), renewLink, "quiet")));
}

recallChoices();
acceptDrops(startFromFiles);
// Back from a fight, the browser may show this page as it was left.
addEventListener("pageshow", ({ persisted }) => persisted && act(draw)());
act(draw)();
