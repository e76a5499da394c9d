"""What a game gives to have its fights counted."""

from collections.abc import Callable, Iterable
from typing import Any

from attrs import evolve, frozen

from engine.kernel.game import Part
from engine.kernel.records import Event
from engine.kernel.steps import Step
from engine.stats.figures import Count, Figure
from engine.stats.luck import Thrown, every_die


def _actors_dice(event: Event, step: Step) -> Iterable[Thrown]:
    """Dice are those of the event's `who`, or else of whoever acts."""
    actor = getattr(step.command, "actor", None)
    return (evolve(thrown, who=thrown.who or actor) for thrown in every_die(event))


@frozen
class Figures(Part):
    """Without any, only the luck of the dice is counted."""

    role = "stats"
    #: The columns of each table of combatants, and the figures of the fight itself.
    tables: tuple[tuple[Figure, ...], ...] = ()
    fight: tuple[Figure, ...] = ()
    counts: Callable[[Step], Iterable[Count]] = lambda step: ()
    #: Each die of an event, and whose it is.
    thrown: Callable[[Event, Step], Iterable[Thrown]] = _actors_dice
    #: (a step, the state before it) -> what it takes back or adds to an earlier step's counts.
    recounts: Callable[[Step, Any], Iterable[Count]] | None = None
