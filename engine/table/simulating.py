"""The process of one simulation: a log in, and lines of JSON out. It ends with its reader."""

import json
import os
import sys

from engine import catalogue
from engine.fight import Fight
from engine.kernel.errors import RefightError
from engine.narration.problems import problem_json
from engine.simulation.tactics import Tactics


def _say(**news: object) -> None:
    sys.stdout.write(f"{json.dumps(news)}\n")
    sys.stdout.flush()


def main(runs: int, code: str) -> None:
    if sys.platform != "win32":
        os.nice(10)
    language = catalogue.language(code)
    try:
        fight = Fight.parse(sys.stdin.buffer.read())
        found = fight.simulate(n=runs, jobs=1, progress=lambda done, _: _say(done=done))
    except RefightError as error:
        return _say(status="failed", errors=[problem_json(error, language)])
    report, tactics = found.to_json(code), fight._history.game.part(Tactics)
    sides = {side: language.say(tactics.side_label(side)) for side in report["sides"]}
    return _say(status="done", done=runs, report=report, sides=sides, text=found.text(code))


if __name__ == "__main__":
    main(int(sys.argv[1]), sys.argv[2])
