"""Resistance and immunity."""

from engine.abilities import standing
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.state.daggerheart import Combat

RESISTANCE_DIVISOR = 2
RESISTANT, IMMUNE = "resistant", "immune"


def halved(step: OpenStep, amount: int) -> int:
    return (amount + (step.option("resistance-rounding") == "up")) // RESISTANCE_DIVISOR


def guards(state: Combat, who: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The types that they resist, and those that they are immune to."""
    resist, immune = state.sheets[who].resist, state.sheets[who].immune
    for _, line in standing.sure(MACHINE, state, who, "guard"):
        resist += (line.word("type"),) * (line.word("how") == "resist")
        immune += (line.word("type"),) * (line.word("how") == IMMUNE)
    return resist, immune


def guard_against(state: Combat, who: str, types: tuple[str, ...]) -> str | None:
    """Resisting only one type of a mixed blow is no help."""
    resist, immune = guards(state, who)
    if not (types and (immune or resist)):
        return None
    if all(kind in immune for kind in types):
        return IMMUNE
    return RESISTANT if all(kind in immune + resist for kind in types) else None


def after_guard(step: OpenStep, amount: int, guard: str | None) -> int:
    if guard == RESISTANT:
        return halved(step, amount)
    return 0 if guard == IMMUNE else amount
