"""Whether what happens is what a trigger waits for, and the dice of effects."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import position
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.statistics import dice_count
from engine.kernel.names import fold
from engine.kernel.rolls import Formula
from engine.state.daggerheart import ENVIRONMENT, STANDING, Combat

#: The kinds of damage that no attack dealt.
_NO_ATTACK = ("effect", "gm")
#: The effects whose dice are part of an attack's damage roll.
ADDS_DICE = ("add-damage", "replace-damage")


class Watcher(NamedTuple):
    """A feature whose trigger is met, and the creature that it is met by."""

    who: str
    feature: ev.Feature
    other: str | None


def is_up(state: Combat, who: str) -> bool:
    """An environment always is, and an adversary in reserve never."""
    vitals = state.vitals.get(who)
    return vitals.status == STANDING if vitals else state.sheets[who].kind == ENVIRONMENT


def are_allies(state: Combat, who: str, other: str) -> bool:
    return state.sheets[who].side == state.sheets[other].side


def is_last_act(trigger: cmd.Trigger) -> bool:
    """The one trigger that works for an owner who is down."""
    return trigger.when == "defeated" and not trigger.side


def has_condition(state: Combat, who: str | None, condition: str | None) -> bool:
    if condition is None:
        return True
    vitals = state.vitals.get(who or "")
    return vitals is not None and (
        vitals.has(condition) or any(fold(c.name) == fold(condition) for c in vitals.conditions)
    )


def watchers(
    state: Combat,
    when: str,
    subject: str,
    other: str | None,
    facts: Collection[str],
    earlier: Combat | None = None,
) -> Iterator[Watcher]:
    """The features that wait for this to happen to `subject`. Conditions are as `earlier`."""
    for who, feature in state.scene.triggers.get(when, ()):
        trigger = feature.trigger
        assert trigger
        if trigger.side is None:
            if who != subject and when != "countdown":
                continue
        elif who == subject or are_allies(state, who, subject) != (trigger.side == "ally"):
            continue
        met = subject if trigger.side else other
        if (
            (is_up(state, who) or is_last_act(trigger) or (who == subject and earlier is None))
            and all(test in facts for test in trigger.tests)
            and not any(test in facts for test in trigger.exceptions)
            and has_condition(earlier or state, who, trigger.own_condition)
            and has_condition(earlier or state, met, trigger.their_condition)
            and not (trigger.hp_marked and _hp_marked(state, who) < trigger.hp_marked)
            and (not trigger.within or (met and position.reaches(state, who, met, trigger.within)))
        ):
            yield Watcher(who, feature, met)


def _hp_marked(state: Combat, who: str) -> int:
    return state.vitals[who].hp_marked if who in state.vitals else 0


def note_unknown_range(step: OpenStep, watcher: Watcher) -> None:
    """An unknown distance passes, as it does for an attack. The story says so."""
    who, feature, other = watcher
    within = feature.trigger and feature.trigger.within
    known = other and position.band_between(step.state, who, other)
    if within and other and not known and who in step.state.vitals:
        assumed = ev.RangeAssumed(who, other, within)
        if assumed not in step.events:
            step.emit(assumed)


def damage_facts(kind: str, types: tuple[str, ...]) -> set[str]:
    return set(types) if kind in _NO_ATTACK else {*types, "attack", kind}


def attack_facts(step: OpenStep, who: str | None, target: str | None = None) -> set[str]:
    """What is known of `who`'s attack in this step, if they made one."""
    facts: set[str] = set()
    for event in step.events:
        if isinstance(event, ev.AttackDeclared) and event.who == who:
            facts.add(event.kind)
        elif isinstance(event, ev.DualityRolled | ev.AdversaryRolled) and event.who == who:
            facts.update("advantage" for r in event.results if r.target == target and r.edge > 0)
    return facts


def purpose_of(step: OpenStep, who: str, feature: ev.Feature, index: int) -> str:
    """The address of one effect's dice, whichever of the feature's other effects happen."""
    deals = feature.effects[index].kind == "deal"
    place = sum(
        bool(e.formula and e.formula.sides) and (e.kind == "deal") == deals
        for e in feature.effects[: index + 1]
        if e.kind not in ADDS_DICE
    )
    words = ["damage" if deals else "effect-roll", who, feature.name, place if place > 1 else ""]
    if step.command.continues_action:
        # An answer shares its action's id, and the feature may have rolled in that action before.
        words += [getattr(step.command, "actor", ""), len(step.state.scene.chain)]
    return " ".join(str(word) for word in words if word)


def amount_of(step: OpenStep, who: str, feature: ev.Feature, index: int) -> int:
    """An effect's number. Its faces are the next of the line's `effect-roll`."""
    effect = feature.effects[index]
    formula, needed = effect.formula, effect.value if effect.kind == "need" else None
    if formula is None or not formula.sides:
        return 1 if formula is None else formula.flat
    sides = formula.pool(dice_count(step.state, who, formula))
    purpose = purpose_of(step, who, feature, index)
    roll = step.dice.roll(purpose, sides, step.take_faces(len(sides)), "effect_roll")
    amount = max(0, roll.value + formula.flat)
    counted = Formula(len(sides), formula.sides, formula.flat)
    step.emit(ev.EffectRolled(who, feature.name, counted, roll, amount, needed))
    return amount
