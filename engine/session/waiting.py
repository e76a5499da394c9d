"""The lines that wait for dice, one for each seat, and who is to roll them."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from attrs import evolve

from engine.kernel.errors import Refused
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.seats import Seat, actor_of
from engine.kernel.steps import advance
from engine.session.dice_requests import Request

#: Stand-in seeds. A line's outcome may refuse some falls of the dice.
_SEEDS = range(8)


class Waiting(NamedTuple):
    #: It sent the line.
    seat: Seat
    request: Request
    #: Who rolls. None is the GM.
    who: str | None

    @classmethod
    def of(cls, history: History, seat: Seat, request: Request) -> "Waiting":
        purpose = request.needs.purpose
        return cls(seat, request, _roller(history, request.intent, lambda own: own == purpose))


def damage_roller(history: History, intent: Intent) -> str | None:
    """The damage on a defender's line is still the attacker's. With none, it is the actor."""
    command: Any = intent.command
    has_damage = (
        getattr(command, "damage", ()) or getattr(command, "damage_total", None) is not None
    )
    if not (has_damage and command.continues_action):
        return actor_of(command)
    bare = evolve(intent, command=evolve(command, damage=(), damage_total=None))
    return _roller(history, bare, lambda purpose: purpose.partition(" ")[0] == "damage")


def _roller(history: History, intent: Intent, is_it: Callable[[str], bool]) -> str | None:
    """The rules say whose a roll is, once it is made."""
    from engine.stats.counting import Figures

    game, state = history.game, history.state
    thrown, actor = game.part(Figures).thrown, actor_of(intent.command)
    for seed in _SEEDS:
        seeded = evolve(state, table=evolve(state.table, seed=seed))  # type: ignore[misc]
        with suppress(Refused):
            *_, (made, decided) = advance(game, seeded, intent, history.actions)
            step = history.next_step(made, decided.events)
            dice = (die for event in step.events for die in thrown(event, step))
            actor = next((die.who for die in dice if is_it(die.roll.purpose)), actor)
            break
    return actor and game.owner(state, actor)
