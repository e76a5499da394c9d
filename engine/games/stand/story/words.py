"""What the system's sentences share."""

from engine.events import stand as ev
from engine.games.stand.rules.machine import STANDARD
from engine.kernel.messages import Keyword, msg
from engine.kernel.registry import Registry
from engine.kernel.unknowns import UNKNOWN
from engine.state.stand import Combat, points

tells = Registry()
LABELS = {"attack": msg("attack"), "bonus": msg("bonus"), "speed": msg("Speed"), "agi": msg("AGI")}


@tells(
    ev.PASpent,
    ev.PACommitted,
    ev.CostPaid,
    ev.DefenceOffered,
    ev.CounterOffered,
    ev.HPSet,
    ev.DURSet,
    ev.ReserveSet,
    ev.PASet,
)
def silent(event: object, state: Combat) -> None:
    """Their changes are shown beside a neighbour's sentence."""


def shown(value: object) -> object:
    """`?` for what the record does not give."""
    return UNKNOWN if value is None else value


def in_points(halves: int | None) -> object:
    return UNKNOWN if halves is None else points(halves)


def condition_name(name: str) -> object:
    return Keyword(name) if name in STANDARD else name
