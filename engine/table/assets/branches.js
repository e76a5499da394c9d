// The tree of branches: each hangs from the one that it left, with its steps drawn to scale.

import { classes, html } from "../../viewer/assets/dom.js";
import { argue } from "./arguing.js";
import { enter, live } from "./live.js";
import { say } from "./say.js";
import { button, dialog, guarded, loading, outcomeBox, remark, row } from "./widgets.js";
import { panel } from "./wire.js";

function branchItem(branch, all, holder) {
  const longest = Math.max(...all.map((each) => each.last));
  const compare = guarded(holder, async () => argue(await panel("branch", { text: branch.name })));
  const goThere = guarded(holder, async () => {
    await enter({ request: "switch", branch: branch.name, after: live.answer.head });
    document.querySelector("dialog").close();
  });
  const children = all.filter((each) => each.parent === branch.name).sort((one, other) => one.first - other.first);
  return html("li", "", {},
    html("div", classes("branch", branch.current && "current"), { role: "group", "aria-label": say("branch", branch) },
      html("p", "", {}, html("b", "", {}, say("branch", branch)), " · ", say("stepsFrom", branch), branch.current && [" · ", say("youAreHere")]),
      html("span", "span", { "--from": (branch.first - 1) / longest, "--to": branch.last / longest }),
      branch.parent && html("code", "", {}, branch.line),
      !branch.here && row(button(say("compare"), compare), button(say("playThere"), goThere))),
    children.length > 0 && html("ul", "", {}, children.map((each) => branchItem(each, all, holder))));
}

export function showBranches() {
  dialog(say("branches"), loading(async () => {
    const [{ branches }, holder] = [await panel("branches"), outcomeBox()];
    return [remark(say("branchesAbout")), holder,
      html("ul", "tree", {}, branches.filter((each) => !each.parent).map((each) => branchItem(each, branches, holder)))];
  }));
}
