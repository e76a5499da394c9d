"""What a fight holds of abilities, in any game that has the ability machine."""

from collections.abc import Mapping
from typing import Any

import attrs
from attrs import field

from engine.events.abilities import CounterSet, Frame
from engine.kernel.freezing import frozen

ABILITY, CHOICE_OF = "ability", "choice"


@frozen
class Declared:
    """An ability as it was stored. A house rule has no `owner`."""

    owner: str | None
    name: str
    #: A program, or a game's own record that compiles to one.
    record: object


# Only attrs' own leaves a field out of comparisons.
@attrs.frozen
class Book:
    """The abilities that wait for something, or that no sheet holds, in the order gained."""

    entries: tuple[Declared, ...] = ()
    #: How many are programs.
    programs: int = 0
    #: What the rules have worked out from the entries.
    memo: dict[str, Any] = field(factory=dict, eq=False, repr=False)


@frozen
class Abilities:
    book: Book = field(factory=Book)
    #: By the owner and the name of the limit.
    uses: Mapping[tuple[str, str], int] = field(factory=dict)
    #: By the owner and the ability's name, as are `habits`.
    counters: Mapping[tuple[str, str], CounterSet] = field(factory=dict)
    habits: Mapping[tuple[str, str], str] = field(factory=dict)
    paused: tuple[Frame, ...] = ()
    #: (owner, trigger, other) for each trigger that the action under way has fired, and
    #: (name, "", "") for each creature that it has summoned.
    chain: frozenset[tuple[str, str, str]] = frozenset()
