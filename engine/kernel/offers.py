"""What a game proposes as moves. It restates no rule, since the deciders check each one."""

from collections.abc import Collection, Iterator, Sequence
from itertools import product

from engine.kernel.freezing import evolve, frozen
from engine.kernel.messages import Message
from engine.kernel.records import Command


@frozen
class Pick:
    """A field of a command, and the values that are worth trying in it, the likeliest first."""

    field: str
    values: Sequence[object]
    #: Whether the field is a tuple, which may hold several of them.
    many: bool = False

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
    #: By default, the words of the command without its actor and its picks.
    label: Message | None = None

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
    """What a table may write, and the list of moves leaves out."""

    #: Free text and bookkeeping.
    commands: Collection[type] = ()
    #: The fields that make a line one by hand, which says for itself what it costs or does.
    by_hand: Collection[str] = ()
    #: The fields that any move may have as the table likes. Faces are such without being named.
    clauses: Collection[str] = ()
