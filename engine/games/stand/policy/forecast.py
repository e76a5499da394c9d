"""What an attack or a skill can be expected to do, by the rules' own tables."""

from functools import lru_cache
from math import sqrt

from engine.games.stand.rules import damage
from engine.games.stand.rules.statistics import known
from engine.kernel.rolls import Formula
from engine.simulation.averages import d20_reaches, mean
from engine.state.stand import Combat, Skill, Vitals

#: The better of two throws is about this many standard deviations above their mean.
_BETTER_OF_TWO = 0.56


def held(vitals: Vitals, resource: str) -> int:
    """A fight with an unknown number is refused before it is played out."""
    value: int = getattr(vitals, resource)
    return value


@lru_cache(maxsize=4096)
def one_hit(count: int, sides: int, flat: int, mode: str | None) -> float:
    if mode == damage.MAXIMUM:
        return count * sides + flat
    lift = _BETTER_OF_TWO * sqrt(count * (sides**2 - 1) / 12) if mode == damage.ADVANTAGE else 0
    return count * (sides + 1) / 2 + flat + lift


def hit_damage(formula: Formula, mode: str | None) -> float:
    return one_hit(len(formula.pool()), formula.sides, formula.flat, mode)


@lru_cache(maxsize=4096)
def attack_damage(lead: int, hits: int, power: int, formula: Formula | None = None) -> float:
    """Of an undefended attack whose modifier is `lead` above the ND."""
    total = 0.0
    for face in range(1, 21):
        if face + lead >= 0 or face == 20:
            margin = max(0, face + lead)
            each = hit_damage(
                formula or damage.dice_for(margin), damage.mode_for(margin, face == 20)
            )
            total += max(0, hits * each + power)
    return total / 20


def skill_damage(state: Combat, skill: Skill, target: str) -> float:
    """The HP that a skill takes from a foe, less what it takes from its user."""
    stand = state.sheets[skill.who].stand
    lead = known(state, stand.name if stand else skill.who, "attack")
    lead += sum(e.value or 0 for e in skill.effects if e.kind == "bonus")
    lead -= known(state, target, "nd")
    total = attack_damage(lead, 1, 0, skill.formula) if skill.formula else 0.0
    for effect in skill.effects:
        if effect.kind in ("deal", "lose"):
            # A point of any other resource counts for half a point of HP.
            amount = mean(effect.formula) * (1 if effect.resource in (None, "hp") else 0.5)
            amount *= d20_reaches(-lead) if effect.gate else 1
            total += -amount if effect.on_self else amount
    return total


def skill_relief(state: Combat, skill: Skill, ally: str) -> float:
    """What a skill without an attack gives back to an ally and its user, counted in HP."""
    total = 0.0
    for effect in skill.effects:
        who = skill.who if effect.on_self else ally
        sheet, vitals, amount = state.sheets[who], state.vitals[who], mean(effect.formula)
        if effect.kind in ("deal", "lose"):
            total -= amount
        elif (resource := effect.resource) and (resource != "dur" or sheet.stand):
            room = known(state, who, f"{resource}-max") - held(vitals, resource)
            gain = min(amount, room / 2 if resource in ("est", "ene") else room)
            total += gain if resource == "hp" else gain / 2
    return total
