"""The result of a simulation, and any one of its runs as a fight."""

from collections.abc import Callable, Iterator
from typing import Any, Generic

from attrs import evolve

from engine.analysis.whatif import F
from engine.catalogue import language as language_named
from engine.commands.core import Note
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, msg
from engine.kernel.names import find, fold, suggest
from engine.kernel.steps import Step
from engine.narration.replay import Styled
from engine.narration.reports import Report
from engine.simulation import policies
from engine.simulation.estimates import CONFIDENCE
from engine.simulation.figures import figures_json
from engine.simulation.playout import Playout, Study, Taken
from engine.simulation.results import Results
from engine.simulation.tables import lines
from engine.simulation.tactics import Tactics
from engine.simulation.tally import Tally

_EXTREMES = {"worst": "worst", "best": "best", "pior": "worst", "melhor": "best"}


def read_run(which: int | str, runs: int) -> int | str:
    """A run's number, "worst" or "best"."""
    word = fold(str(which))
    if word in _EXTREMES:
        return _EXTREMES[word]
    if word.isascii() and word.isdigit() and len(word) < 20 and 1 <= int(word) <= runs:
        return int(word)
    raise InputError(
        msg('There is no run "{word}".', word=str(which)),
        msg("Give a number from 1 to {last}, worst or best.", last=runs),
    )


def read_side(tactics: Tactics, sides: tuple[str, ...], word: str | None) -> str:
    """By default the party. Where a fight names its own sides, that is the first one."""
    if word is None:
        return sides[0]
    spellings = {side: side for side in sides}
    for side in sides:
        # As the Portuguese report names it, without the article.
        if side in tactics.side_names:
            spellings[language_named("pt").say(tactics.side_names[side]).split()[-1]] = side
    if (found := find(word, spellings)) is None:
        raise InputError(msg('There is no side "{name}".', name=word), suggest(word, sides))
    return spellings[found]


class Simulation(Results, Report, Generic[F]):
    """Its figures are those under the fight's own rulings. `changed` has any others."""

    changed: "Simulation[F] | None"

    def __init__(
        self,
        as_fight: Callable[[History], F],
        study: Study,
        opening: tuple[Step, ...],
        tally: Tally,
        asked: int,
        twin: bool = False,
    ) -> None:
        super().__init__(study, tally, asked, twin)
        self._as_fight, self._opening = as_fight, opening
        if study.options and not twin:
            self.changed = Simulation(
                as_fight, study, opening, evolve(tally, own=tally.changed), asked, True
            )

    def __repr__(self) -> str:
        return f"<Simulation of {self.runs} runs, seed {self.seed}, policy {self.policy}>"

    def run(self, which: int | str, *, side: str | None = None, lang: str = "en") -> F:
        """A run played again and kept: by its number, or the "worst" or "best" for a side."""
        number, study = self._number(which, side), evolve(self._study, options=self._rulings)
        playout, taken = Playout(study), Taken()
        ending = playout.play(number, taken)
        if (
            self.policy not in (policies.SENSIBLE, policies.RANDOM)
            and playout.play(number) != ending
        ):
            raise InputError(
                msg("The policy {name} plays the same run differently twice.", name=self.policy),
                msg("It must choose from its moment alone, and draw from `moment.random`."),
            )
        history = History(playout.game)
        for step in self._opening:
            history.restore(history.next_step(evolve(step.intent, line=0), step.events))
        for intent, decided in taken:
            history.restore(history.next_step(intent, decided.events), decided.state)
        note = msg(
            "Simulated after step {step}: run {run} of seed {seed}, policy {policy}.",
            step=study.step,
            run=number,
            seed=self.seed,
            policy=policies.label_of(self.policy),
        )
        history.submit(Intent(Note(language_named(lang).say(note))))
        return self._as_fight(history)

    def _number(self, which: int | str, side: str | None) -> int:
        run, side = read_run(which, self.runs), read_side(self._tactics, self._sides, side)
        if isinstance(run, int):
            return run
        return (self._arm.worst if run == "worst" else self._arm.best)[side][1]

    def html(self, lang: str = "en") -> str:
        """One page with charts, which needs no other file."""
        # Here, since Jinja is slow to import.
        from engine.simulation.page import page

        return page(self, language_named(lang))

    def _lines(self, language: Language) -> Iterator[Styled]:
        return lines(self, language)

    def _json(self, language: Language) -> dict[str, object]:
        study, comparison = self._study, None
        if self.changed:
            comparison = {
                "options": {setting.name: setting.choice for setting in study.options},
                "changed": self.changed._results_json(),
                "difference": figures_json(self._differences),
            }
        return {
            "system": study.system,
            "step": study.step,
            "runs": self.runs,
            "interrupted": self.runs < self._asked,
            "seed": self.seed,
            "policy": self.policy,
            "limit": study.limit,
            "events": self.events,
            "confidence": CONFIDENCE,
            "length_unit": self._tactics.unit,
            **self._results_json(),
            **{finding.key: finding.data for finding in self._findings()},
            "comparison": comparison,
            "notes": [language.say(note) for note in self._notes()],
        }

    def _results_json(self) -> dict[str, Any]:
        data, arm = figures_json(self._figures), self._arm
        for side, own in data["sides"].items():
            own["worst_run"], own["best_run"] = arm.worst[side][1], arm.best[side][1]
            counts = sorted((down, n) for (whose, down), n in arm.losses.items() if whose == side)
            own["runs_by_down"] = {str(down): n for down, n in counts}
        data["runs_by_length"] = {str(length): n for length, n in sorted(arm.lengths.items())}
        return data
