"""Tidy tables of events, dice and changes. They hold one line of play, so sums are right."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from engine.kernel.changes import Transition, changes, transitions
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.rulebook import Value
from engine.kernel.steps import Step
from engine.kernel.unknowns import Unknown
from engine.script.lines import write_intent
from engine.stats.counting import Figures
from engine.stats.luck import average
from engine.store.jsonl import event_data, json_line

Row = tuple[Any, ...]

#: Every table starts with these. `fight` and `seq` name one event, as `seq` does in JSON Lines.
_KEY = {"fight": str, "system": str, "seq": int, "step": int, "type": str, "rule": str}
#: Fields that many events share. Each has a column beside `data`.
_COMMON = {"who": str, "target": str, "source": str, "amount": int, "total": int}


@frozen
class TidyTable:
    #: Its columns after the key. Any of them may be empty, and none has two types.
    own: Mapping[str, type]
    of_event: Callable[[Game, Step, Transition], Iterable[Row]]

    @property
    def columns(self) -> dict[str, type]:
        return {**_KEY, **self.own}

    def rows(self, fights: Iterable[tuple[str, History]]) -> Iterator[Row]:
        for name, history in fights:
            game, before = history.game, _lines_before(history)
            for step, state in history.walk():
                each = transitions(game, state, step.events)
                for seq, transition in enumerate(each, before[step.id] + 1):
                    kind, rule = type(transition.event).__name__, transition.event.cites()[0]
                    for row in self.of_event(game, step, transition):
                        yield name, game.name, seq, step.number, kind, rule, *row


def _lines_before(history: History) -> dict[int, int]:
    """For each step's id, how many lines of the JSON Lines export precede it."""
    found, lines = {}, 0
    for entry in history.entries:
        if isinstance(entry, Step):
            found[entry.id] = lines
        lines += len(entry.events) if isinstance(entry, Step) else 1
    return found


def _event(game: Game, step: Step, transition: Transition) -> Iterator[Row]:
    data = event_data(transition.event)
    common = [data.get(name) for name in _COMMON]
    command = write_intent(game, Intent(step.command, waiver=step.waiver))
    yield *common, step.line, step.implied, command, json_line(data)


def _dice(game: Game, step: Step, transition: Transition) -> Iterator[Row]:
    for one in game.part(Figures).thrown(transition.event, step):
        die, purpose = one.die, one.roll.purpose.split(" ")[0]
        what = one.who, purpose, one.index + 1, one.role, die.sides
        expected = None if die.face is None else average(die)
        yield *what, die.face, expected, die.source, one.replaced


def _changes(game: Game, _: Step, transition: Transition) -> Iterator[Row]:
    for change in changes(game, transition.before, transition.after):
        before, after = _number(change.before), _number(change.after)
        delta = None if before is None or after is None else after - before
        texts = _text(change.before), _text(change.after)
        yield change.who, change.field.replace("-", "_"), before, after, delta, *texts


def _number(value: Value) -> float | None:
    """Always with a decimal point: a reader that has seen only integers would round a late half."""
    return float(value) if isinstance(value, int | float) else None


def _text(value: Value) -> str | None:
    if isinstance(value, Unknown):
        return str(value)
    if isinstance(value, tuple):
        return json_line(value)
    return value if isinstance(value, str) else None


TABLES = {
    "events": TidyTable(
        {**_COMMON, "line": int, "implied": bool, "command": str, "data": str}, _event
    ),
    "dice": TidyTable(
        {"who": str, "purpose": str, "die": int, "role": str, "sides": int, "face": int}
        | {"expected": float, "source": str, "replaced": bool},
        _dice,
    ),
    "changes": TidyTable(
        {"who": str, "field": str, "before": float, "after": float, "delta": float}
        | {"before_text": str, "after_text": str},
        _changes,
    ),
}
