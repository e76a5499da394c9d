"""Each die that was thrown, and how high it fell against its average."""

from collections.abc import Iterator
from math import sqrt

from attrs import frozen

from engine.kernel.messages import msg
from engine.kernel.records import Event, inside
from engine.kernel.rolls import Die, Roll
from engine.stats.figures import Count, Counts, Figure, ratio


@frozen
class Thrown:
    """One die as it left one hand. Nobody is named for the GM's own dice."""

    who: str | None
    roll: Roll
    #: Its place in the roll, from 0.
    index: int
    #: "hope" or "fear" for a Duality Die.
    role: str | None = None
    #: Whether a reroll took its place.
    replaced: bool = False

    @property
    def die(self) -> Die:
        return self.roll.dice[self.index]


def every_die(event: Event) -> Iterator[Thrown]:
    who = getattr(event, "who", None)
    for roll in inside(event, Roll):
        for index in range(len(roll.dice)):
            yield Thrown(who, roll, index)


def average(die: Die) -> float:
    return (die.sides + 1) / 2


def luck_counts(thrown: Thrown) -> Iterator[Count]:
    who, die = thrown.who, thrown.die
    if die.face is None:
        yield who, "dice_unseen", 1
    else:
        yield who, "dice", 1
        yield who, "dice_sum", die.face
        yield who, "dice_expected", average(die)
        yield who, "variance", (die.sides**2 - 1) / 12


def _luck(own: Counts, _: Counts) -> float:
    return own["dice_sum"] - own["dice_expected"]


LUCK = (
    Figure("dice", msg("Dice")),
    Figure("dice_unseen", msg("Unseen")),
    Figure("dice_sum", msg("Sum of faces")),
    Figure("dice_expected", msg("Expected sum")),
    Figure("luck", msg("Luck"), _luck, "+.1f"),
    Figure(
        "luck_z",
        msg("In deviations"),
        lambda own, everyone: ratio(_luck(own, everyone), sqrt(own["variance"])),
        "+.2f",
    ),
)
