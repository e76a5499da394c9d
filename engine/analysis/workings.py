"""How the numbers that an event takes as given were made up: a defence, a threshold, a half."""

from engine.analysis.hints import AnalysisHints, Recorded
from engine.kernel.changes import Transition
from engine.kernel.history import History
from engine.kernel.messages import Message
from engine.kernel.steps import Step


def how_made(history: History, step: Step, transition: Transition) -> list[Message]:
    work = history.game.part(AnalysisHints).workings.get(type(transition.event))
    return list(work(transition.event, transition.before, Recorded(history, step))) if work else []


def unrounded(dividend: int, divisor: int) -> float:
    """A quotient to show. A whole one has no decimal point."""
    return dividend / divisor if dividend % divisor else dividend // divisor
