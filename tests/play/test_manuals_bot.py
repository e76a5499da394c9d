"""The manual's bot plays whole fights over a line that drops, repeats, reorders and dies."""

import json
import os
import re
import sys
from pathlib import Path
from random import Random

import pytest

from engine import Fight
from tests.support import ROOT

PLAYERS = ["Ana", "Bo", "Cy", "Dee"]
SHEETS = {
    "stand": [
        *(
            f"character {who} side team{n % 2} hp 9 agi 0 est 30 ene 30 attack +8"
            for n, who in enumerate(PLAYERS)
        ),
        "initiative Ana 15 Bo 12 Cy 9 Dee 3",
    ],
    "daggerheart": [
        *(f"pc {who} level 1 evasion 10 hp 4 stress 6 armor 1 thresholds 6/12" for who in PLAYERS),
        *(f"weapon {who} Bow trait agility range far dice d8" for who in PLAYERS),
        "adversary Ogre difficulty 12 thresholds 5/9 hp 8 stress 3 attack +3 range far dice 2d8",
    ],
}


def unreliable(bot_class, random):
    class Unreliable(bot_class):
        sent, accepted, mishaps = [], {}, []

        def deliver(self, request):
            answer = super().exchange(request)
            own = {e["id"] for e in answer["events"]} if "request" not in request else ()
            if own and answer["kind"] != "refused":
                assert self.accepted.setdefault(request["key"], answer["step"]) == answer["step"]
            return answer

        def exchange(self, request):
            if "request" in request:
                return super().exchange(request)
            mishap = ["kill", "lost", "unanswered", "twice", "late"][len(self.mishaps) % 5]
            mishap = mishap if random.random() < 0.5 else ""
            mishap = "" if mishap == "kill" and self.mishaps.count("kill") > 1 else mishap
            self.mishaps += [mishap] if mishap or self.mishaps.count("kill") > 1 else []
            if mishap == "late" and self.sent:
                self.deliver(random.choice(self.sent))
            self.sent.append(request)
            if mishap == "kill":
                self.pipe.stdin.write(json.dumps(request).encode() + b"\n")
                self.pipe.kill()
                self.pipe.communicate()
            elif mishap in ("unanswered", "twice"):
                self.deliver(request)
            if mishap in ("kill", "lost", "unanswered"):
                raise ConnectionError
            return self.deliver(request)

    return Unreliable


@pytest.mark.parametrize("system", SHEETS)
def test_the_log_holds_each_accepted_move_once(system, tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    page, manual = (ROOT / "docs/how-to/seats.md").read_text("utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], manual)
    manual["random"] = Random(2)
    start = Fight.parse("\n".join([f"system {system}", *SHEETS[system]]))
    start.save(tmp_path / "log")
    bot = unreliable(manual["Bot"], Random(1))(str(tmp_path / "log"))
    bot.play(PLAYERS)
    fight = Fight.open(tmp_path / "log")
    moves = [step.number for step in fight.steps[len(start.steps) :] if not step.implied]
    assert moves == sorted(bot.accepted.values())
    assert {"kill", "lost", "unanswered", "twice", "late"} <= set(bot.mishaps)
    assert (fight.audit().verdict, len(fight.branches)) == ("sound", 1)
