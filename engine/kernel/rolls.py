"""Dice as values: what is to be rolled, and what fell."""

from collections.abc import Iterable
from itertools import groupby

from engine.kernel import limits
from engine.kernel.freezing import frozen
from engine.kernel.records import Event, Record, inside

TABLE, SEED, WHAT_IF = "table", "seed", "what-if"


@frozen
class Formula(Record):
    """`2d8+1`. Without a count the rules supply one; with no sides it is a flat number."""

    count: int | None
    sides: int
    flat: int = 0

    def pool(self, count: int = 1) -> tuple[int, ...]:
        """The sides of each die, given the count to use if the formula has none."""
        count = count if self.count is None else self.count
        return limits.repeated((self.sides,), count) if self.sides else ()

    def __str__(self) -> str:
        if not self.sides:
            return str(self.flat)
        count = "" if self.count is None else self.count
        return f"{count}d{self.sides}{self.flat:+}" if self.flat else f"{count}d{self.sides}"


@frozen
class Die(Record):
    """One die. It has no face when the table wrote down only a total."""

    sides: int
    face: int | None
    source: str


@frozen
class Roll(Record):
    """The dice thrown for one purpose.

    Where the faces are unknown, `dice_sum` is what the dice alone came to, and `remark` is what
    the table wrote beside the total.
    """

    purpose: str
    dice: tuple[Die, ...]
    dice_sum: int | None = None
    remark: str | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple([die.face for die in self.dice if die.face is not None])

    @property
    def sides(self) -> tuple[int, ...]:
        return tuple([die.sides for die in self.dice])

    @property
    def value(self) -> int:
        """The sum of the dice."""
        if self.dice_sum is not None:
            return self.dice_sum
        total = 0
        for die in self.dice:
            total += die.face or 0
        return total


@frozen
class Term(Record):
    """A named part of a sum. `kind` is an identifier, and `name` a user's word if it has one."""

    kind: str
    value: int
    name: str | None = None


def add_up(terms: Iterable[Term]) -> int:
    total = 0
    for term in terms:
        total += term.value
    return total


def spell_pool(sides: Iterable[int]) -> str:
    """(8, 8, 4) is "2d8 + 1d4"."""
    return " + ".join(f"{len(list(same))}d{size}" for size, same in groupby(sides))


def rolls_in(events: Iterable[Event]) -> list[Roll]:
    return [roll for event in events for roll in inside(event, Roll)]
