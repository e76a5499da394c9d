"""What a game gives to have its fights counted."""

from collections.abc import Callable, Iterable

from attrs import frozen

from engine.kernel.game import Part
from engine.kernel.records import Event
from engine.kernel.steps import Step
from engine.stats.figures import Count, Figure
from engine.stats.luck import Thrown, every_die


@frozen
class Figures(Part):
    """Without any, only the luck of the dice is counted."""

    role = "stats"
    #: The columns of each table of combatants, and the figures of the fight itself.
    tables: tuple[tuple[Figure, ...], ...] = ()
    fight: tuple[Figure, ...] = ()
    counts: Callable[[Step], Iterable[Count]] = lambda step: ()
    #: Each die of an event, and whose it is.
    thrown: Callable[[Event, Step], Iterable[Thrown]] = lambda event, _: every_die(event)
