"""Simulations of a table's fights. Each is a process of its own, so that play never waits."""

import json
import subprocess
import sys
from contextlib import suppress
from threading import Lock, Thread, Timer
from typing import Any

from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import Language, msg
from engine.narration.problems import problem_json
from engine.simulation.studies import check_number
from engine.store.log import encode
from engine.table import limits
from engine.table.errors import too_many

RUNNING = "running"


class Study:
    def __init__(self, history: History, runs: int, language: Language) -> None:
        self.status: dict[str, Any] = {"status": RUNNING, "done": 0, "runs": runs}
        self.status |= {"step": len(history.path), "report": None, "errors": []}
        self._language = language
        # With -P, no file of the current folder can stand in for a module.
        command = [sys.executable, "-P", "-m", "engine.table.simulating", str(runs), language.code]
        self._process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        Thread(target=self._follow, args=[encode(history)[0]], daemon=True).start()

    def _follow(self, log: bytes) -> None:
        process, patience = self._process, Timer(limits.SIMULATION_SECONDS, self._process.kill)
        assert process.stdin and process.stdout
        patience.daemon = True
        patience.start()
        with suppress(OSError, ValueError), process:
            process.stdin.write(log)
            process.stdin.close()
            for line in process.stdout:
                self._note(json.loads(line))
        patience.cancel()
        seconds = limits.SIMULATION_SECONDS
        message = msg("The simulation stopped early. It may run for {most} seconds.", most=seconds)
        self._note(
            {"status": "failed", "errors": [problem_json(InputError(message), self._language)]}
        )

    def _note(self, news: dict[str, Any]) -> None:
        if self.status["status"] == RUNNING:
            self.status |= news

    def cancel(self) -> None:
        self._note({"status": "cancelled"})
        self._process.kill()


class Studies:
    """The latest of each fight."""

    def __init__(self) -> None:
        self.latest: dict[str, Study] = {}
        self._starting = Lock()

    def start(self, fight: str, history: History, runs: int, language: Language) -> Study:
        check_number("runs", runs, 1, limits.RUNS)
        with self._starting:
            if fight in self.latest:
                self.latest[fight].cancel()
            if (
                sum(each.status["status"] == RUNNING for each in self.latest.values())
                >= limits.SIMULATIONS
            ):
                raise too_many(
                    msg("At most {most} simulations run at once.", most=limits.SIMULATIONS)
                )
            study = self.latest[fight] = Study(history, runs, language)
        return study

    def close(self) -> None:
        for study in self.latest.values():
            study.cancel()
