"""How the rolls of a Stand fight add up, for a script's claims."""

from collections.abc import Iterator

from engine.events import stand as ev
from engine.games.stand.rules.damage import Volley
from engine.games.stand.rules.machine import WORDS
from engine.kernel.records import Event
from engine.kernel.rolls import Roll, add_up
from engine.script.notation import Notation, Summed


def summed(e: Event) -> Iterator[Summed]:
    match e:
        case ev.HitRolled() | ev.BlockResolved() if e.roll and e.total is not None:
            yield Summed(e.roll, add_up(e.terms), (e.roll.value,))
        case ev.DodgeResolved() | ev.InitiativeRolled() if e.roll and e.agi is not None:
            yield Summed(e.roll, e.agi, (e.roll.value,))
        case ev.HitsDealt(roll=Roll() as roll):
            bonus = Volley(e.hits, e.formula, e.mode, e.power_bonus).bonus(e.hits)
            value = sum(n - e.formula.flat for n in e.per_hit) if e.per_hit else roll.value
            yield Summed(roll, bonus, (value,), e.formula.pool() * e.hits, e.power_bonus or 0)


NOTATION = Notation(summed=summed, named_in_play=("condition", "skill", "ability"), abilities=WORDS)
