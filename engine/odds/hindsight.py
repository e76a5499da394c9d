"""How likely the dice of a recorded step were, and how likely a roll is to succeed."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from attrs import evolve, field, frozen

from engine.kernel.dice import named
from engine.kernel.errors import Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import joined, msg
from engine.kernel.records import Command, Event, inside
from engine.kernel.rolls import Roll, spell_pool
from engine.kernel.steps import Step
from engine.kernel.table import GameState
from engine.odds import limits, pools
from engine.odds.forks import Forks, Run, learning
from engine.odds.hints import OddsHints, Sighting, Subject
from engine.odds.results import mean
from engine.odds.tally import rolls_of
from engine.odds.wording import chance_words, exact_json, outcome_words, percent, tenths, title

_GOOD = ("hit", "success")


@frozen
class Outcomes:
    """What came of one roll, with the chance that each had before any die of the step fell."""

    _hints: OddsHints = field(repr=False)
    subject: Subject
    chances: dict[str, Fraction]

    def words(self) -> object:
        parts = (
            msg("{outcome}, with a chance of {chance}", outcome=outcome, chance=words)
            for name, chance in self.chances.items()
            for outcome, words in [(outcome_words(self._hints, name), chance_words(chance))]
        )
        return joined([title(self._hints, self.subject), joined(parts, "; ")], ": ")

    def to_json(self) -> dict[str, Any]:
        outcomes = {name: exact_json(chance) for name, chance in self.chances.items()}
        return {**self.subject._asdict(), "outcomes": outcomes}


@frozen
class Total:
    """What some dice came to, without modifiers, among all that they could have."""

    roll: Roll
    total: int
    at_least: Fraction
    at_most: Fraction
    mean: Fraction

    def words(self) -> object:
        return msg(
            "{purpose}: {dice} came to {total}, against a mean of {mean}. That or more had a "
            "chance of {more}, and that or less of {less}.",
            purpose=named(self.roll.purpose),
            dice=spell_pool(self.roll.sides),
            total=self.total,
            mean=tenths(self.mean),
            more=percent(self.at_least),
            less=percent(self.at_most),
        )

    def to_json(self) -> dict[str, Any]:
        figures = {"at_least": self.at_least, "at_most": self.at_most, "mean": self.mean}
        exact = {name: exact_json(figure) for name, figure in figures.items()}
        return {"kind": "total", "purpose": self.roll.purpose, "total": self.total, **exact}


def hindsight(game: Game, before: Any, step: Step) -> list[Outcomes | Total]:
    """For a step that follows the rules. What is past a limit is left out."""
    before = evolve(before, table=evolve(before.table, seed=None))
    found: list[Outcomes | Total] = []
    budget = limits.Budget(limits.WORK_IN_HINDSIGHT)
    share = budget.share(others=1)

    def outcomes(read: frozenset[Any]) -> list[Outcomes]:
        return list(_outcomes(Forks(game, None, share, before, read, blind=True), before, step))

    with suppress(limits.OverLimit):
        found += learning(outcomes)
    fell = {roll.purpose: roll for event in step.events for roll in inside(event, Roll)}
    forks = Forks(game, None, budget, blind=True)
    for roll in fell.values():
        if roll.dice and roll.purpose.partition(" ")[0] in forks.hints.totals:
            others = {purpose: other for purpose, other in fell.items() if other is not roll}
            with suppress(limits.OverLimit):
                if (run := Run(forks, before, step.intent, others)).throw:
                    found.append(_total(run, roll))
    return found


def chance_of_success(game: Game, state: Any, command: Command) -> Fraction | None:
    """Of a command's first roll, before anyone answers it. None if there is none to be had."""
    state = evolve(state, table=evolve(state.table, seed=None))
    budget = limits.Budget(limits.WORK_AT_A_GLANCE)

    def chance(read: frozenset[Any]) -> Fraction | None:
        forks = Forks(game, None, budget, state, read)
        hints = forks.hints

        def enough(run: Run) -> bool:
            return any(_sightings(hints, run.events)) or _adds_up(hints, run)

        total = Fraction()
        for run in forks.ends([Run(forks, state, Intent(command), {})], enough=enough):
            first = next(_sightings(hints, run.events), (None, {}))[1]
            if (word := next((word for word in _GOOD if word in first), None)) is None:
                return None
            total += run.chance * first[word]
        return total

    with suppress(limits.OverLimit, Refused):
        return learning(chance)
    return None


def _adds_up(hints: OddsHints, run: Run) -> bool:
    """Whether it has come to dice such as damage. An ability's dice may yet go into a roll."""
    return run.throw is not None and run.throw.word in set(hints.totals) - {"effect-roll"}


def _outcomes(forks: Forks, before: GameState, step: Step) -> Iterator[Outcomes]:
    hints, command = forks.hints, step.command
    # A written total sends a rule down another path, where no face is asked for.
    for clause in hints.roll_clauses:
        command = command.without(clause) if hasattr(command, clause) else command
    first = Run(forks, before, evolve(step.intent, command=command), {})

    fell = list(_sightings(hints, step.events))
    wanted = {subject for subject, _ in fell}

    def decided(run: Run) -> bool:
        seen = {subject for subject, _ in _sightings(hints, run.events)}
        return run.throw is None or wanted <= seen or _adds_up(hints, run)

    if decided(first):
        return
    seen = (
        (*sighting, run.chance)
        for run in forks.ends([first], enough=decided)
        for sighting in _sightings(hints, run.events)
    )
    odds = {Subject(r.kind, r.who, r.target): r.outcomes for r in rolls_of(seen) if r.made == 1}
    for subject, outcomes in fell:
        if subject in odds:
            yield Outcomes(
                hints, subject, {n: odds[subject][n] for n, so in outcomes.items() if so}
            )


def _sightings(hints: OddsHints, events: Iterable[Event]) -> Iterator[Sighting]:
    """Each roll as the step leaves it, though an answer may change it later."""
    for event in events:
        yield from (*hints.sightings(event), *hints.unsettled(event))


def _total(run: Run, roll: Roll) -> Total:
    pool = run.pool()
    total = sum(pools.kept_of(pool, roll.faces)) if roll.dice_sum is None else roll.dice_sum
    chances = pools.totals(pool)
    more = sum((p for value, p in chances.items() if value >= total), Fraction())
    return Total(roll, total, more, 1 - more + chances.get(total, 0), mean(chances))
