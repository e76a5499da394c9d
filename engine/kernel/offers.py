"""What a game proposes as moves. It restates no rule, since the deciders check each one."""

from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import product
from typing import Any

import attrs

from engine.kernel.freezing import evolve, frozen
from engine.kernel.records import Command, Event, Record


@frozen
class Pick:
    """A field of a command, and the values that are worth trying in it, the likeliest first."""

    field: str
    values: Sequence[object]
    #: Whether the field is a tuple, which may hold several of them.
    many: bool = False
    #: For a value that a miss would let through unread: whether these events show it at work.
    took_effect: Callable[[Any, Sequence[Event]], bool] | None = None

    def each(self) -> Sequence[object]:
        """What the field holds for each value alone. None leaves a tuple empty."""
        if self.many:
            return [() if value is None else (value,) for value in self.values]
        return self.values


@frozen
class Offer:
    """One kind of move by one actor, such as an attack with one weapon."""

    command: Command
    #: The fields that the move cannot do without, such as its target. Each may hang on those
    #: before it.
    picks: tuple[Pick, ...] = ()
    #: Those that may be added to it.
    extras: tuple[Pick, ...] = ()
    #: What the table has to say where a sheet lacks a number, such as whether the attack hits.
    outcomes: tuple[Pick, ...] = ()

    def commands(self) -> Iterator[Command]:
        """The command with each way of filling its picks."""
        return filled(self.command, self.picks)


def filled(command: Command, picks: Sequence[Pick]) -> Iterator[Command]:
    names = [pick.field for pick in picks]
    for values in product(*(pick.each() for pick in picks)):
        yield changed(command, **dict(zip(names, values, strict=True)))


def changed(command: Command, /, **fields: object) -> Command:
    return evolve(command, **fields) if fields else command  # type: ignore[misc]


@frozen(kw_only=True)
class Unlisted:
    """What a table may write in a move, and the list leaves out."""

    #: Given the state, whether a line is one by hand: it says what no sheet declares.
    by_hand: Callable[[Any, Command], bool] = lambda state, command: False
    #: The fields that any move may have as the table likes. Dice are such without being named.
    clauses: Collection[str] = ()

    def is_free(self, command: Command, field: str) -> bool:
        is_dice = field.endswith("total") or any(f"<{field}:faces>" in w for w in command.words)
        return is_dice or field in self.clauses


def covers(offer: Offer, command: Command, unlisted: Unlisted) -> bool:
    """Whether the command is the offer's, with some of its choices made."""
    if type(command) is not type(offer.command):
        return False
    picks = {pick.field: pick for pick in (*offer.picks, *offer.extras)}
    for field in attrs.fields(type(command)):
        held = getattr(command, field.name)
        if held == getattr(offer.command, field.name) or unlisted.is_free(command, field.name):
            continue
        if (pick := picks.get(field.name)) is None:
            return False
        # Later targets may need another way of reaching them than the first.
        chosen = held[: 1 if pick in offer.picks else None] if pick.many else (held,)
        if not set(map(_whose, chosen)) <= set(map(_whose, pick.values)):
            return False
    return True


def _whose(value: object) -> object:
    """A helper is the same with or without their die."""
    return attrs.astuple(value)[0] if isinstance(value, Record) else value
