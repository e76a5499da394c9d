// The fight played out many times from where it stands.

import { fill, html } from "../../viewer/assets/dom.js";
import { say } from "./say.js";
import { button, dialog, errorsOf, group, guarded, labelled, menu, outcomeBox, remark, row } from "./widgets.js";
import { FIGHT_PATH, Refusal, ask, pause } from "./wire.js";

const SIMULATION = `${FIGHT_PATH}/simulation`;
const RUNS = ["50", "200", "1000", "5000"];

// Rounding must not make the rare look impossible.
function percent(share) {
  const whole = Math.round(100 * share);
  return whole === 0 && share > 0 ? "<1%" : whole === 100 && share < 1 ? ">99%" : `${whole}%`;
}

const estimate = (name, { value, low, high }) => html("div", "estimate", {},
  html("bdi", "", {}, name), html("span", "meter", { "--now": `${100 * value}%` }),
  html("b", "", {}, percent(value)), html("small", "", {}, `${Math.floor(100 * low)}–${Math.ceil(100 * high)}%`));

function figures({ report, sides, text }) {
  const each = (rows, key, names = {}) => Object.entries(rows).map(([name, own]) => estimate(names[name] ?? name, own[key]));
  return [
    remark(say("simulated", report)),
    group(say("wins"), each(report.sides, "wins", sides)),
    group(say("endsDown"), each(report.combatants, "down")),
    report.notes.map((note) => remark(note)),
    html("details", "", {}, html("summary", "", {}, say("report")), html("pre", "", {}, text)),
  ];
}

export function showDanger() {
  const [runs, holder, result] = [menu(RUNS.map((n) => [n, n]), "200"), outcomeBox(), html("div", "", { "aria-live": "polite" })];
  const bar = html("progress", "", { "aria-label": say("progress") });
  const count = remark();
  const running = html("div", "", { hidden: "" }, row(bar, button(say("cancel"), () => ask("DELETE", SIMULATION).catch(errorsOf))), count);

  async function watch(first) {
    let study = first;
    fill(result);
    while (study.status === "running" && opened.open) {
      Object.assign(bar, { max: study.runs, value: study.done });
      fill(count, say("runsDone", study));
      running.hidden = false;
      await pause(300);
      study = await ask("GET", SIMULATION);
    }
    running.hidden = true;
    if (study.status === "failed") throw new Refusal(study.errors);
    fill(result, study.status === "done" ? figures(study) : study.status === "cancelled" && remark(say("cancelled")));
  }

  const begin = guarded(holder, async () => watch(await ask("POST", SIMULATION, { runs: Number(runs.value) })));
  const opened = dialog(say("danger"), remark(say("dangerAbout")),
    row(labelled(say("runs"), runs), button(say("simulate"), begin, "main")), running, holder, result);
  guarded(holder, async () => {
    const study = await ask("GET", SIMULATION);
    if (["running", "done"].includes(study.status)) await watch(study);
  })();
}
