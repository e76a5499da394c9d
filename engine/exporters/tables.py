"""Tidy tables. They hold one line of play of each fight, so sums are right."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from attrs import frozen

from engine.analysis.winner import sides_of, winner
from engine.exporters.moments import Moment, moments
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.rulebook import Value
from engine.kernel.table import DEAD
from engine.kernel.unknowns import Unknown
from engine.stats.counting import Figures, traced
from engine.stats.luck import average
from engine.store.jsonl import json_line
from engine.viewer.audience import Audience

Row = tuple[Any, ...]

#: `fight` and `seq` name one event, as `seq` does in JSON Lines.
_KEY = {"seq": int, "step": int, "type": str, "rule": str}
#: Fields that many events share. Each has a column beside `data`.
_COMMON = {"who": str, "target": str, "source": str, "amount": int, "total": int}


@frozen
class TidyTable:
    #: Its columns after `fight` and `system`. Any of them may be empty, and none has two types.
    own: Mapping[str, type]
    of_fight: Callable[[History, Audience], Iterable[Row]]

    @property
    def columns(self) -> dict[str, type]:
        return {"fight": str, "system": str, **self.own}

    def rows(
        self,
        fights: Iterable[tuple[str, History]],
        audience_of: Callable[[History], Audience] = lambda history: Audience(history.game),
    ) -> Iterator[Row]:
        for name, history in fights:
            for row in self.of_fight(history, audience_of(history)):
                yield name, history.game.name, *row


def _by_event(
    own: Mapping[str, type], of_event: Callable[[Game, Moment], Iterable[Row]]
) -> TidyTable:
    def of_fight(history: History, audience: Audience) -> Iterator[Row]:
        for at in moments(history, audience):
            for row in of_event(history.game, at):
                yield at.seq, at.step.number, at.kind, at.rule, *row, at.round

    return TidyTable({**_KEY, **own, "round": int}, of_fight)


def _event(_: Game, at: Moment) -> Iterator[Row]:
    if at.kind:
        data = at.data()
        common = map((data | {"source": at.source}).get, _COMMON)
        yield *common, *at.as_written(data)


def _dice(game: Game, at: Moment) -> Iterator[Row]:
    for one in game.part(Figures).thrown(at.transition.event, at.step):
        if at.shows(one.roll):
            die, purpose = one.die, one.roll.purpose.split(" ")[0]
            what = one.who, purpose, one.index + 1, one.role, die.sides
            expected = None if die.face is None else average(die)
            yield *what, die.face, expected, die.source, one.replaced


def _changes(_: Game, at: Moment) -> Iterator[Row]:
    for change in at.changes():
        before, after = _number(change.before), _number(change.after)
        delta = None if before is None or after is None else after - before
        texts = _text(change.before), _text(change.after)
        source = at.source if at.victim and change.who == at.victim else None
        yield change.who, change.field.replace("-", "_"), before, after, delta, *texts, source


def _number(value: Value) -> float | None:
    """Always with a decimal point: a reader that has seen only integers would round a late half."""
    return float(value) if isinstance(value, int | float) else None


def _text(value: Value) -> str | None:
    if isinstance(value, Unknown):
        return str(value)
    if isinstance(value, tuple):
        return json_line(value)
    return value if isinstance(value, str) else None


def _fight(history: History, _: Audience) -> Iterator[Row]:
    """Nothing in it is a secret: whoever is in reserve has no vitals."""
    state = history.state
    sides, won = sides_of(state), winner(history.game, state)
    length = deque(traced(history), maxlen=1)[0].round
    dead = tuple(who for who, vitals in state.vitals.items() if vitals.status == DEAD)
    yield state.table.title, _text(sides), won, length, len(history.path), len(dead), _text(dead)


TABLES = {
    "events": _by_event(
        {**_COMMON, "line": int, "implied": bool, "command": str, "data": str}, _event
    ),
    "dice": _by_event(
        {"who": str, "purpose": str, "die": int, "role": str, "sides": int, "face": int}
        | {"expected": float, "source": str, "replaced": bool},
        _dice,
    ),
    "changes": _by_event(
        {"who": str, "field": str, "before": float, "after": float, "delta": float}
        | {"before_text": str, "after_text": str, "source": str},
        _changes,
    ),
    "fights": TidyTable(
        {"title": str, "sides": str, "winner": str, "length": int, "steps": int}
        | {"deaths": int, "dead": str},
        _fight,
    ),
}
