"""What a game gives to have its fights counted."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from attrs import evolve, frozen

from engine.kernel.changes import Transition, transitions
from engine.kernel.game import Part
from engine.kernel.history import History
from engine.kernel.records import Event
from engine.kernel.steps import Step
from engine.stats.figures import Count, Figure
from engine.stats.luck import Thrown, every_die
from engine.stats.sources import Source, Tracer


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
    #: Makes what finds the source of each loss and fall, for one line of play.
    sources: Callable[[], Tracer] = Tracer
    #: (a loss, the combatant who is its source) -> what it counts for them.
    credits: Callable[[Event, str], Iterable[Count]] = lambda event, who: ()
    #: (an event, the round so far) -> the round that it is part of, if the fight has rounds.
    round: Callable[[Transition, int], int | None] = lambda transition, so_far: None


class Traced(NamedTuple):
    """An event, with what only the events before it can tell."""

    step: Step
    #: Among the step's events.
    place: int
    transition: Transition
    round: int | None
    source: Source | None


def traced(history: History) -> Iterator[Traced]:
    """Each event of the current line of play."""
    own = history.game.part(Figures)
    tracer, so_far = own.sources(), 0
    for step, state in history.walk():
        tracer.begin(step, state)
        for place, transition in enumerate(transitions(history.game, state, step.events)):
            now = own.round(transition, so_far)
            so_far = now or so_far
            yield Traced(step, place, transition, now, tracer.source(transition))
