"""Whether numbers joined by `+` are faces, or may end in a modifier."""

from collections.abc import Iterator
from typing import Any

from attrs import evolve

from engine.kernel.dice import total_clause
from engine.kernel.errors import Refused
from engine.kernel.intents import Intent
from engine.kernel.steps import Actions, advance
from engine.script.everyday.scan import Sum
from engine.script.notation import Notation, Summed
from engine.script.scan import Names

#: How many seeds are tried for a hit.
_TRIES = 12


def readings(names: Names, record: Any, waiver: str | None) -> Iterator[Any]:
    """The record with faces, and also with a total where its sum may be one.

    Anything may be added to a roll. For damage, the rules tell what its modifier is.
    """
    yield record
    for clause in ("roll", "damage"):
        faces, total = getattr(record, clause, ()), total_clause(clause)
        if isinstance(faces, Sum) and (clause == "roll" or _may_add(names, record, waiver)):
            yield evolve(record, **{clause: (), total: sum(faces)})
            return


def _may_add(names: Names, command: Any, waiver: str | None) -> bool:
    last, as_rolled, is_accepted = command.damage[-1], evolve(command, damage=()), False
    # A roll that misses tells nothing of its damage, so the later tries roll afresh.
    unrolled = as_rolled.without("roll") if getattr(command, "roll", ()) else as_rolled
    for seed in range(_TRIES):
        try:
            damage = _damage(names, Intent(unrolled if seed else as_rolled, waiver=waiver), seed)
        except Refused:
            continue
        if damage:
            return any(each.allows(last) or last in each.parts for each in damage)
        is_accepted = True
    # A line that the rules refuse anyway should get their reason.
    return is_accepted


def _damage(names: Names, intent: Intent, seed: int) -> list[Summed]:
    """What the line rolls for damage, with every question declined."""
    game, found = names.game, list[Summed]()
    state = evolve(names.state, table=evolve(names.state.table, seed=seed))  # type: ignore[misc]
    for each in (intent, None):
        for made, step in advance(game, state, each, Actions()):
            state = step.state
            if each is None or made.command == intent.command:
                found += game.part(Notation).summed_in(step.events)
            if damage := [roll for roll in found if roll.damage]:
                return damage
    return []
