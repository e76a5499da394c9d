"""Using a feature: on whom, and with which effects."""

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.features import BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    by_hand,
    costs,
    damage,
    declarations,
    effects,
    outcomes,
    position,
    questions,
    spotlight,
)
from engine.games.daggerheart.rules.base import (
    OpenStep,
    can_be_attacked,
    check_can_act,
    check_in_play,
    check_targets,
    decides,
    owned,
)
from engine.games.daggerheart.rules.conditions import condition_name
from engine.games.daggerheart.rules.trigger_tests import are_allies, has_condition, is_last_act
from engine.kernel.dice import forbid
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, all_of, msg
from engine.kernel.names import find
from engine.state.daggerheart import PARTY, PC, Combat

RULE = "dh.feature"


def needs_targets(feature: ev.Feature) -> bool:
    """What follows the owner's own reaction roll is for the owner."""
    own_roll = any(e.kind == "react" and e.on_self for e in feature.effects)
    return any(
        (effects.has_targets(e) or e.kind == "move")
        and not (own_roll and e.gate in effects.AFTER_REACTION)
        for e in feature.effects
    )


def answers(feature: ev.Feature) -> bool:
    """Whether its targets are the other creatures in its trigger."""
    trigger = feature.trigger
    return bool(
        trigger
        and feature.aim is None
        and (trigger.side or trigger.when not in ("spotlighted", "countdown"))
    )


def _in_group(state: Combat, who: str, other: str, group: str) -> bool:
    return group in ("everyone", "allies" if are_allies(state, who, other) else "foes")


def group_of(state: Combat, who: str, aim: cmd.Aim) -> tuple[str, ...] | None:
    """Everyone of the group in reach, or None where an unknown distance leaves that open."""
    members = [
        other
        for other in state.vitals
        if other != who
        and can_be_attacked(state, other)
        and _in_group(state, who, other, aim.group or "")
        and has_condition(state, other, aim.condition)
    ]
    if aim.within is None:
        return tuple(members)
    bands = {other: position.band_between(state, who, other) for other in members}
    if None in bands.values():
        return None
    return tuple(
        other for other, band in bands.items() if position.is_within(band or "", aim.within)
    )


def implied_targets(
    state: Combat, who: str, feature: ev.Feature, others: tuple[str, ...]
) -> tuple[str, ...] | None:
    """The targets where the line names none: those of the trigger, or the group's."""
    if answers(feature) or not needs_targets(feature):
        return others
    return group_of(state, who, feature.aim) if feature.aim and feature.aim.group else None


def check_aim(
    step: OpenStep,
    who: str,
    feature: ev.Feature,
    targets: tuple[str, ...],
    offer: ev.TriggerOffered | None,
) -> None:
    """Those who are named must be of the feature's targets, or else of its trigger's."""
    aim, name = feature.aim, feature.name
    if aim is None:
        if offer and offer.targets and not set(targets) <= set(offer.targets):
            message = msg("{name} answers {names}.", name=name, names=all_of(offer.targets))
            step.breach(Refused("dh.trigger", message))
        return
    if aim.most is not None and len(targets) > aim.most:
        message = msg(
            "{name} has at most {most} {most:target|targets}, not {n}.",
            name=name,
            most=aim.most,
            n=len(targets),
        )
        step.breach(Refused(RULE, message))
    for target in targets:
        if aim.group and not _in_group(step.state, who, target, aim.group):
            message = msg(
                "The targets of {name} are `{group}`, which leaves out {who}.",
                name=name,
                group=Keyword(aim.group),
                who=target,
            )
            step.breach(Refused(RULE, message))
        if aim.condition and not has_condition(step.state, target, aim.condition):
            message = msg(
                "A target of {name} needs the condition {condition}, and {who} does not have it.",
                name=name,
                condition=condition_name(aim.condition),
                who=target,
            )
            step.breach(Refused(RULE, message))
        if aim.within and target != who:
            position.check_reach(step, who, target, aim.within)


def check_still_able(step: OpenStep, offer: ev.TriggerOffered) -> None:
    """Its owner may have fallen since the question was asked."""
    if not offer.required and offer.feature.trigger and not is_last_act(offer.feature.trigger):
        check_can_act(step.state, offer.who)


def check_waits_for_nothing(step: OpenStep, feature: ev.Feature) -> None:
    """A triggered feature is used when its trigger fires."""
    if feature.trigger is None:
        return
    when = Keyword(feature.trigger.when)
    if feature.trigger.when in BEFORE:
        message = msg("{name} alters a roll or damage (`{when}`).", name=feature.name, when=when)
        raise Refused(RULE, message, msg("Name it on that roll's line, with `using`."))
    message = msg("{name} waits for its trigger, `{when}`.", name=feature.name, when=when)
    step.out_of_order(Refused("dh.trigger", message))


def _targets(
    step: OpenStep, c: cmd.Use, feature: ev.Feature, offer: ev.TriggerOffered | None
) -> tuple[str, ...]:
    if not c.targets:
        if offer and offer.required:
            return offer.targets
        targets = implied_targets(step.state, c.actor, feature, offer.targets if offer else ())
        if targets is None:
            raise Refused(
                RULE,
                msg("It is not known whom {name} affects.", name=feature.name),
                msg("Name them with `on`. For an area, `place` or `range` lines would tell too."),
            )
        return targets
    if not (needs_targets(feature) or _does_more(c)):
        raise Refused(RULE, msg("{name} has no effect on a target.", name=feature.name))
    tends = any(effect.kind in ("clear", "lift") for effect in (*feature.effects, *c.effects))
    for target in c.targets:
        check_in_play(step.state, target, RULE)
    check_aim(step, c.actor, feature, c.targets, offer)
    check_targets(step.state, [t for t in c.targets if not tends or can_be_attacked(step.state, t)])
    return c.targets


def _does_more(c: cmd.Use) -> bool:
    """Whether the line has a cost or an effect of its own."""
    return bool(c.payments or c.effects) or outcomes.speaks_of_harm(c)


def _used(step: OpenStep, c: cmd.Use) -> ev.Feature:
    sheet = step.state.sheets[c.actor]
    if _does_more(c) and find(c.feature, (held.name for held in sheet.features)) is None:
        return declarations.feature_of(step, cmd.AddFeature(c.actor, c.feature))
    missing = msg('{who} has no feature "{name}".', who=c.actor, name=c.feature)
    try:
        return owned(
            sheet.features, c.feature, "dh.hope" if sheet.kind == PC else "dh.fear", missing
        )
    except Refused as refusal:
        note = msg("With `then` and an effect, or `paying` and a cost, it needs no declaration.")
        refusal.notes.append(note)
        raise


@decides(cmd.Use)
def use(step: OpenStep, c: cmd.Use) -> None:
    sheet, feature = step.state.sheets[c.actor], _used(step, c)
    if feature.weapon and (feature.effects or feature.trigger or feature.paid_on_hit):
        message = msg("{name} is an attack.", name=feature.name)
        raise Refused(RULE, message, msg("Write `attack` and its targets, `with` this feature."))
    offer = questions.take_trigger(step, "use")
    if offer is None:
        check_can_act(step.state, c.actor)
        check_waits_for_nothing(step, feature)
        if sheet.side != PARTY and not (feature.is_reaction or c.is_reaction):
            spotlight.take_spotlight(step, c.actor)
    elif offer.required and not costs.can_pay(step.state, c.actor, feature):
        # An earlier answer took its last use.
        return
    else:
        check_still_able(step, offer)
    position.move_on_the_way(step, c.actor, c.approach, c.to)
    targets = _targets(step, c, feature, offer)
    costs.pay_for(step, c.actor, feature)
    by_hand.pay(step, c.actor, feature.name, c.payments)
    if offer and offer.blow:
        damage.resume(step, offer, used=True)
    effects.run(step, c.actor, feature, targets, written=c, hp=offer.hp if offer else 0)
    deals = any(effect.kind == "deal" for effect in feature.effects)
    by_hand.after_use(step, c, feature.name, targets, rolls_damage=not deals)
    # As after a miss, damage may have been written for dice that then fell short.
    by_chance = {"need", "deal"} <= {effect.kind for effect in (*feature.effects, *c.effects)}
    if not (by_chance or any(isinstance(event, ev.DamageRolled) for event in step.events)):
        forbid(c, "damage", "damage_total")
