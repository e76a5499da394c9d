"""What a game proposes as moves. It restates no rule, since the deciders check each one."""

from collections.abc import Sequence

from engine.kernel.freezing import frozen
from engine.kernel.records import Command


@frozen
class Pick:
    """A field of a command, and the values that are worth trying in it."""

    field: str
    values: Sequence[object]
    #: Whether the field is a tuple, which may hold several of them.
    many: bool = False


@frozen
class Offer:
    """One kind of move by one actor, such as an attack with one weapon."""

    command: Command
    #: The fields that the move cannot do without, such as its target.
    picks: tuple[Pick, ...] = ()
    #: Those that may be added to it.
    extras: tuple[Pick, ...] = ()
