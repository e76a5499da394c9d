"""How much good a feature would do now, where an ordinary attack counts for 1."""

from collections.abc import Sequence

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.abilities import released
from engine.games.daggerheart.policy.kits import are_foes
from engine.games.daggerheart.rules import conditions, groups, hope
from engine.games.daggerheart.rules.base import can_be_attacked
from engine.games.daggerheart.rules.statistics import known
from engine.simulation.averages import mean
from engine.state.daggerheart import GM, HIDDEN, PARTY, PC, UNCONSCIOUS, Combat

#: Of one point or mark.
_RESOURCES = {"hp": 0.8, "stress": 0.3, "armor": 0.4, "hope": 0.3, "fear": 0.5}
_CONDITION, _SUMMONED, _WOKEN, _OTHER = 0.8, 1.5, 2.0, 0.3


def worth(
    state: Combat, who: str, feature: ev.Feature, targets: Sequence[str], blow: float
) -> float:
    proficiency, total = known(state, who, "proficiency"), 0.0
    if feature.weapon:
        signs = sum([1 if are_foes(state, who, target) else -1 for target in targets])
        attackers = _band_size(state, who, feature, targets[0]) if feature.group_attack else 1
        total = signs * attackers * mean(feature.weapon.formula, proficiency) / blow
    likely = 1.0
    for effect in feature.effects:
        if effect.kind == "need":
            likely /= 2
            continue
        amount = mean(effect.formula, proficiency)
        if effect.on_self or released.has_targets(effect):
            good = sum(
                _good_done(state, who, effect, target, amount, blow)
                * (-1 if are_foes(state, who, target) else 1)
                for target in ([who] if effect.on_self else targets)
                if target in state.vitals
            )
        else:
            good = _good_for_side(state, who, effect, amount)
        total += good * likely * (0.6 if effect.gate else 1)
    return total


def _band_size(state: Combat, leader: str, feature: ev.Feature, target: str) -> int:
    others = [who for who in state.vitals if who not in (leader, target)]
    return 1 + sum(groups.can_join(state, who, leader, feature.name, target) for who in others)


def _good_done(
    state: Combat, who: str, effect: cmd.Effect, target: str, amount: float, blow: float
) -> float:
    """To the one whom it affects: harm is negative."""
    vitals, kind, resource = state.vitals[target], effect.kind, effect.resource or ""
    hostile = are_foes(state, who, target)
    if kind == "deal":
        # It needs no attack roll.
        return -0.5 if effect.half else -1.5 * amount / blow
    if kind == "mark":
        return -amount * _RESOURCES[resource]
    if kind == "clear":
        cleared: float = min(amount, getattr(vitals, f"{resource}_marked"))
        woken = resource == "hp" and vitals.status == UNCONSCIOUS
        return cleared * _RESOURCES[resource] + woken * _WOKEN
    if kind in ("gain", "lose") and resource == "fear":
        return _good_for_side(state, who, effect, amount)
    if kind in ("gain", "lose"):
        if state.sheets[target].kind != PC:
            return 0.0
        room = hope.most_hope(vitals.scars) - vitals.hope
        return (min(amount, room) if kind == "gain" else -min(amount, vitals.hope)) * 0.3
    if kind in ("condition", "lift"):
        held = bool(conditions.stacks(state, target, effect.name or ""))
        if held == (kind == "condition") and not effect.stacking:
            return 0.0
        # What a creature puts on itself, and Hidden, are taken to help.
        helps = (effect.name == HIDDEN or (effect.on_self and kind == "condition")) != (
            kind == "lift"
        )
        return _CONDITION if helps else -_CONDITION
    return 0.0 if kind == "react" else -_OTHER if hostile else _OTHER * effect.on_self


def _good_for_side(state: Combat, who: str, effect: cmd.Effect, amount: float) -> float:
    if effect.resource == "fear":
        gained = effect.kind == "gain"
        change = min(amount, hope.MOST_FEAR - state.fear) if gained else -min(amount, state.fear)
        return change * _RESOURCES["fear"] * (-1 if state.sheets[who].side == PARTY else 1)
    if effect.kind == "summon":
        # A crowd has no more spotlights than a few have.
        return amount * _SUMMONED if len(state.vitals) < 40 else 0.0
    if effect.kind == "spotlight":
        idle = sum(
            can_be_attacked(state, other) and not are_foes(state, who, other)
            for other in state.vitals
            if other != who and other not in state.spotlit
        )
        return min(amount, idle) if state.spotlight == GM else 0.0
    return _CONDITION if effect.kind in ("start", "tick") else _OTHER
