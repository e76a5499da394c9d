"""What the runs of a simulation came to, before it is put in rows or on a page."""

from collections.abc import Iterator

from engine.installed import game_named
from engine.kernel.changes import incomplete_words
from engine.kernel.messages import Message, msg
from engine.simulation import policies
from engine.simulation.estimates import Estimate
from engine.simulation.figures import figures
from engine.simulation.playout import Study
from engine.simulation.tactics import Finding, Tactics
from engine.simulation.tally import Arm, Tally


class Results:
    def __init__(self, study: Study, tally: Tally, asked: int, twin: bool) -> None:
        self._study, self._tally, self._asked = study, tally, asked
        game = game_named(study.system)
        self._tactics = game.part(Tactics)
        health = next(iter(game.combatant_fields.values()))
        self._sides = self._tactics.sides(study.state)
        self._figures = figures(
            tally.own.sums, tally.runs, signed=None if health.slots else health.name
        )
        self.runs = tally.runs
        self.seed = study.seed
        self.policy = policies.name_of(study.policy)
        #: Decided and folded in all the runs, under both rulings where two are compared.
        self.events = tally.events
        self.wins: dict[str, Estimate] = {side: self._figures["wins", side] for side in self._sides}
        self.length = self._figures["length",]
        #: How many runs the step limit stopped.
        self.cut_off = round(self._figures["cut_off",].value * self.runs)
        #: The rulings that its own runs are played under, beyond the fight's.
        self._rulings = study.options if twin else ()
        self.changed: Results | None = None
        self._differences = figures(tally.differences, tally.runs, paired=True)

    @property
    def _arm(self) -> Arm:
        return self._tally.own

    def _findings(self) -> list[Finding]:
        return list(
            self._tactics.findings(self._study.state, self._study.distance, self._arm.shown)
        )

    def _notes(self) -> Iterator[Message]:
        if self.runs < self._asked:
            yield msg("Interrupted after {n} of {asked} runs.", n=self.runs, asked=self._asked)
        if self.cut_off or (self.changed and self.changed.cut_off):
            yield msg(
                "A run that reaches {limit} steps is cut off. Nobody wins it, and its length "
                "and resources count as they stood. --limit allows more.",
                limit=self._study.limit,
            )
        if self.policy in (policies.SENSIBLE, policies.RANDOM):
            yield from self._tactics.unplayed(self._study.state)
        yield from filter(
            None, [incomplete_words(game_named(self._study.system), self._study.state)]
        )
