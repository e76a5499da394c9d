"""A line's own cost and `then` effects, which no feature declares."""

from collections.abc import Sequence

from engine.abilities import costs
from engine.abilities.calls import NO_DAMAGE
from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.outcomes import Acting
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    blows,
    declarations,
    openings,
    outcomes,
    released,
    tolls,
)
from engine.games.daggerheart.rules.base import OpenStep, check_in_play, check_targets, pc
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg

RULE = "dh.by-hand"
_AS_ON_AN_ATTACK = {"on-success": "on-hit", "on-failure": "on-miss"}
_ANY_WEAPON = ev.Weapon(None, "feature", None, None, None, ())


def pay(step: OpenStep, who: str, name: str, payments: Sequence[cmd.Payment]) -> None:
    for payment in payments:
        resource, amount = payment.resource, payment.amount
        check_within(resource, amount, 0, rule=RULE)
        if resource in ("armor", "hp"):
            check_in_play(step.state, who, RULE)
            if resource == "armor":
                pc(step.state, who, RULE)
            tolls.pay(resource, RULE, step, who, amount)
        else:
            cost = cmd.AddFeature(who, name, **{resource: amount})  # type: ignore[arg-type]
            call, passage, *_ = openings.of_feature(step, who, declarations.feature_of(step, cost))
            costs.pay_costs(call, passage.costs)


def _run(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    targets: Sequence[str],
    calm: int | None,
    hit: Sequence[str] = (),
    rolls_damage: bool = False,
) -> None:
    """They follow a declared feature's own effects, and so wait if those have asked anything."""
    call, passage, *_ = openings.of_feature(step, who, feature)
    call.them, call.facts["hit"] = tuple(targets), tuple(hit)
    call.calm = call.calm if calm is None else calm
    if not rolls_damage:
        call.damage, call.owns_damage = NO_DAMAGE, False
    openings.run(call, passage.body.items)


def _feature(step: OpenStep, who: str, name: str, c: Acting, rolled: bool) -> ev.Feature:
    """The line's effects as a feature. Before any `react`, a gate is about the line's own roll."""
    written, reacted = [], False
    for effect in c.effects:
        if effect.gate == "on-wound":
            message = msg("`on-wound` waits for armor, so it needs a declared feature.")
            raise Refused(RULE, message)
        gate = effect.gate if reacted or not rolled else _AS_ON_AN_ATTACK.get(effect.gate or "")
        written.append(evolve(effect, gate=gate or effect.gate))
        reacted = reacted or effect.kind == "react"
    declared = cmd.AddFeature(who, name, effects=tuple(written))
    checked = declarations.effects_of(step, declared, _ANY_WEAPON if rolled else None)
    return evolve(declarations.feature_of(step, cmd.AddFeature(who, name)), effects=checked)


def after_attack(
    step: OpenStep, who: str, c: object, results: Sequence[ev.Result], calm: int
) -> None:
    """The effects go to those who were hit."""
    if not (isinstance(c, Acting) and c.effects):
        return
    feature = _feature(step, who, who, c, rolled=True)
    gated = [
        evolve(e, gate="on-hit") if released.has_targets(e) and not e.gate else e
        for e in feature.effects
    ]
    targets = [result.target or "" for result in results]
    hit = [result.target or "" for result in results if result.success]
    _run(step, who, evolve(feature, effects=tuple(gated)), targets, calm, hit)


def after_roll(
    step: OpenStep, who: str, c: cmd.Checked, success: bool, against: str | None = None
) -> None:
    """Those named with `on` are affected either way, and one who is rolled against on a success."""
    if not (c.effects or c.affected or outcomes.speaks_of_harm(c)):
        return
    feature = _feature(step, who, who, c, rolled=True)
    happens = "on-hit" if success else "on-miss"
    kept = [
        evolve(e, gate=None) if e.gate == happens else e
        for e in feature.effects
        if e.gate in (None, happens, *released.AFTER_REACTION)
    ]
    opposed = not c.affected and against in step.state.vitals
    targets = (against,) if opposed and against and success else c.affected
    _carry_out(step, who, evolve(feature, effects=tuple(kept)), c, targets, aimed=opposed)


def after_use(
    step: OpenStep, c: cmd.Use, name: str, targets: Sequence[str], rolls_damage: bool, calm: int
) -> None:
    """The line's `damage` is for these effects if it `rolls_damage`."""
    if c.effects or outcomes.speaks_of_harm(c):
        feature = _feature(step, c.actor, name, c, rolled=False)
        _carry_out(step, c.actor, feature, c, targets, rolls_damage=rolls_damage, calm=calm)


def _carry_out(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    c: Acting,
    targets: Sequence[str],
    aimed: bool = False,
    rolls_damage: bool = False,
    calm: int | None = None,
) -> None:
    """With nobody named, what helps goes to the actor. Harm is never aimed by a guess."""
    for target in getattr(c, "affected", ()):
        check_in_play(step.state, target, RULE)
    if not (targets or aimed):
        aiming = [effect for effect in feature.effects if released.has_targets(effect)]
        if any(effect.kind not in released.HELPFUL for effect in aiming):
            message = msg("The line does not say whom its effects are for.")
            raise Refused(RULE, message, msg("Name them with `on`, or write `then self`."))
    _run(step, who, feature, targets or ([] if aimed else [who]), calm, (), rolls_damage)
    # An outcome with no `deal` is damage whose amount nobody wrote down.
    for target in targets if not any(e.kind == "deal" for e in feature.effects) else ():
        if outcomes.harm_to(step, target):
            check_targets(step.state, (target,))
            blows.deal(step, target, who, (), (), False, feature.name, "effect")
