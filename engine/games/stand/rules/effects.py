"""What a skill, or a line's own `then`, does beside an attack."""

from collections.abc import Iterable

from attrs import evolve

from engine.commands.stand import Effect
from engine.core_rules import check_within
from engine.events import stand as ev
from engine.games.stand.rules import conditions, dying, harm
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.statistics import statistic
from engine.kernel.bounds import leave_out
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.rolls import Term
from engine.state.stand import DEAD

RULE = "stand.effect"


def check(effects: Iterable[Effect], of_attack: bool, declared: bool = False) -> None:
    for effect in effects:
        if not of_attack and (effect.gate or effect.kind == "bonus"):
            word = Keyword(effect.gate or effect.kind)
            if declared:
                raise Refused(RULE, msg("`{word}` needs the skill to have `dice`.", word=word))
            raise Refused(RULE, msg("`{word}` needs an attack, or a skill with `dice`.", word=word))
        if effect.kind == "move":
            check_within("move", effect.value or 0, 1, rule=RULE)


def of_attack(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """An attack's own effects go to the body that is hit, so they wait for the hit."""
    check(effects, True)
    return tuple([each if each.on_self else evolve(each, gate="on-hit") for each in effects])


def bonuses(effects: Iterable[Effect], source: str) -> list[Term]:
    return [Term("skill", each.value or 0, source) for each in effects if each.kind == "bonus"]


def follow(step: OpenStep, who: str, effects: tuple[Effect, ...]) -> None:
    """The effects of an action that is aimed at nobody."""
    check(effects, False)
    apply(step, settle(step, who, who, effects, None)[0])


def settle(
    step: OpenStep,
    who: str,
    source: str,
    effects: Iterable[Effect],
    target: str | None,
    hit: bool = False,
) -> tuple[tuple[ev.Outcome, ...], tuple[ev.Outcome, ...]]:
    """What happens at once, and what waits for the hit to land.

    The dice fall in the order written. A skill used on nobody affects its user.
    """
    at_once: list[ev.Outcome] = []
    on_hit: list[ev.Outcome] = []
    place = 0
    for effect in effects:
        formula = effect.formula
        # Counted before a miss skips any, so that each effect's dice have one address.
        place += bool(formula and formula.sides)
        if (effect.gate and not hit) or effect.kind == "bonus":
            continue
        amount = formula.flat if formula else effect.value or 0
        if formula and formula.sides:
            sides = formula.pool()
            purpose = f"effect-roll {place}" if place > 1 else "effect-roll"
            roll = step.dice.roll(purpose, sides, step.take_faces(len(sides)), "effect_roll")
            amount = max(0, amount + roll.value)
            step.emit(ev.EffectRolled(source, formula, roll, amount))
        body = who if effect.on_self or target is None else target
        label = None
        if effect.name:
            label = ev.Label(effect.name, effect.temporary, effect.special, effect.stacking)
        outcome = ev.Outcome(source, body, effect.kind, effect.resource, amount, label)
        (on_hit if effect.gate else at_once).append(outcome)
    return tuple(at_once), tuple(on_hit)


def apply(step: OpenStep, outcomes: Iterable[ev.Outcome]) -> None:
    for outcome in outcomes:
        who = step.state.bodies[outcome.target]
        if step.state.vitals[who].status == DEAD:
            continue
        step.emit(ev.EffectApplied(who, outcome))
        if outcome.kind == "deal":
            harm.damage_body(step, outcome.target, outcome.amount)
        elif outcome.resource:
            by = outcome.amount * (2 if outcome.resource in ("est", "ene") else 1)
            change(step, who, outcome.resource, by if outcome.kind == "gain" else -by, RULE)
        elif outcome.label and outcome.kind == "lift":
            conditions.lift(step, who, outcome.label.name)
        elif outcome.label:
            conditions.apply(step, who, outcome.label)


def change(step: OpenStep, who: str, resource: str, by: int, rule: str) -> None:
    """Within the resource's limits. EST and ENE are in half-points, and the unknown stays so."""
    now: int | None = getattr(step.state.vitals[who], resource)
    if now is None or (resource == "dur" and not step.state.sheets[who].stand):
        return
    most = statistic(step.state, who, f"{resource}-max").value
    value = now + by if most is None else min(now + by, most)
    if resource == "hp":
        dying.set_hp(step, who, value, rule)
    elif resource == "dur":
        step.emit(ev.DURSet(who, max(0, value), rule))
    else:
        step.emit(ev.ReserveSet(who, resource, max(0, value), rule))
    if most is None and by > 0:
        # The maximum may have cut the gain short.
        leave_out(step, who, resource)
