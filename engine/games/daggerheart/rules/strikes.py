"""An attack's one damage roll, held against each target that was hit."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import damage, outcomes, thresholds, weapons
from engine.games.daggerheart.rules.base import OpenStep
from engine.kernel.errors import Lacking
from engine.kernel.rolls import Formula


class Written(Protocol):
    @property
    def damage(self) -> tuple[int, ...]: ...
    @property
    def damage_total(self) -> int | None: ...


class Strike(NamedTuple):
    who: str
    #: Each attacker with their weapon, and the weapon that gives the damage its type.
    arms: Sequence[tuple[str, ev.Weapon]]
    like: ev.Weapon
    hits: Sequence[ev.Result]
    extra: Formula | None = None
    #: In a Group Attack each one's damage is added into the one blow.
    attackers: int = 1

    @property
    def critical(self) -> bool:
        return any(hit.critical for hit in self.hits)


def land(
    step: OpenStep, strike: Strike, written: Written
) -> list[tuple[ev.DamageTaken | None, ev.Result]]:
    amount, critical_bonus = _amount(step, strike, written)
    like, blows = strike.like, []
    for hit in strike.hits:
        own = () if amount is None else (max(0, amount - (0 if hit.critical else critical_bonus)),)
        taken = damage.deal(
            step, hit.target or "", strike.who, own, like.types, like.direct, like.name, like.kind
        )
        blows.append((taken, hit))
    return blows


def _parts(step: OpenStep, strike: Strike) -> list[damage.Part] | Lacking:
    parts: list[damage.Part] = []
    lack, targets = None, [hit.target for hit in strike.hits]
    for who, weapon in strike.arms:
        try:
            parts += weapons.damage_parts(step, who, weapon, strike.extra, strike.critical, targets)
        except Lacking as unknown:
            lack = lack or unknown
    parts[:1] *= strike.attackers
    return lack or parts


def _amount(step: OpenStep, strike: Strike, written: Written) -> tuple[int | None, int]:
    """The damage if the record has it, and how much of it a critical added."""
    parts = _parts(step, strike)
    if not outcomes.has_damage(written) and _goes_unrolled(step, strike, parts):
        return None, 0
    if isinstance(parts, Lacking):
        if written.damage_total is None:
            raise parts
        check_within("damage-total", written.damage_total, 0, rule="core.dice")
        return written.damage_total, 0
    who, like, critical = strike.who, strike.like, strike.critical
    thinned = len(strike.arms) == 1 and weapons.is_thinned(step.state, who, like)
    rolled = damage.roll_damage(
        step, who, parts, like, critical, written.damage, written.damage_total, thinned
    )
    return rolled.amount, rolled.critical_bonus


def _goes_unrolled(step: OpenStep, strike: Strike, parts: list[damage.Part] | Lacking) -> bool:
    """Whether the line's outcome stands for the dice, or a loose record does without them."""
    if not (step.loose or outcomes.speaks_of_harm(step.command)):
        return False
    targets = [hit.target or "" for hit in strike.hits]
    fates = [outcomes.harm_to(step, target) for target in targets]
    reach = None if isinstance(parts, Lacking) else damage.reach_of(parts, strike.critical)
    if reach and not any(fates) and reach[0] == reach[1]:
        # Flat damage has no dice to leave out.
        return any(len(thresholds.by_the_numbers(step, who, reach[0])) > 1 for who in targets)
    if not (all(fates) or step.omits("damage")):
        return False
    for fate in filter(None, fates):
        if reach and fate.severity and not _is_altered(step, strike, fate.who):
            thresholds.doubt(step, fate.who, fate.severity, *reach)
    return True


def _is_altered(step: OpenStep, strike: Strike, target: str) -> bool:
    guard = damage.guard_against(step.state.sheets[target], strike.like.types)
    return bool(guard) or step.state.scene.watches(target, strike.who)
