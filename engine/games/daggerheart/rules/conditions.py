"""Conditions coming and going."""

from collections.abc import Sequence

from attrs import evolve

from engine.abilities import standing
from engine.commands import daggerheart as cmd
from engine.core_rules import check_can_hold
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import OpenStep, check_creature, check_in_play, decides
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.names import find, fold, suggest
from engine.state.daggerheart import HIDDEN, RESTRAINED, STANDARD_CONDITIONS, VULNERABLE, Combat

RULE = "dh.conditions"


def condition_name(name: str) -> object:
    """A standard condition is a keyword; any other is the table's own word."""
    return Keyword(name) if name in STANDARD_CONDITIONS else name


def stacks(state: Combat, who: str, name: str) -> list[ev.Condition]:
    return [held for held in state.vitals[who].conditions if fold(held.name) == fold(name)]


def applied(state: Combat, who: str, name: str) -> list[ev.Condition]:
    """The stacks of a condition that has to be there."""
    check_creature(state, who, RULE)
    if held := stacks(state, who, name):
        return held
    if name == VULNERABLE and state.vitals[who].strained:
        message = msg("{who} is Vulnerable from Stress, until one is cleared.", who=who)
        raise Refused("dh.vulnerable", message, about=(who, "stress-marked"))
    raise Refused(
        RULE,
        msg("{who} does not have the condition {name}.", who=who, name=condition_name(name)),
        suggest(name, (held.name for held in state.vitals[who].conditions)),
    )


def apply(step: OpenStep, who: str, condition: ev.Condition) -> None:
    held = stacks(step.state, who, condition.name)
    shrugged = (
        line.word("condition") for _, line in standing.sure(MACHINE, step.state, who, "shrug")
    )
    stacking = bool(held) and (condition.stacking or held[0].stacking)
    if find(condition.name, shrugged):
        step.emit(ev.ConditionIgnored(who, condition.name, "core.ability"))
    elif held and not (stacking or _is_another_cause(condition, held)):
        step.emit(ev.ConditionIgnored(who, held[0].name))
    else:
        check_can_hold(who, step.state.vitals[who].conditions)
        # Each further stack says that it stacks, so that it outlasts the first as one.
        step.emit(
            ev.ConditionApplied(who, evolve(condition, stacking=True) if stacking else condition)
        )


def _is_another_cause(condition: ev.Condition, held: Sequence[ev.Condition]) -> bool:
    """Where an ability gave one of them, each has its own giver and its own end."""
    by_ability = any(each.source for each in (condition, *held))
    return by_ability and condition.name in (RESTRAINED, VULNERABLE) and condition not in held


def end(step: OpenStep, who: str, held: Sequence[ev.Condition]) -> None:
    """The last of these if it is a stack, or else every cause among them."""
    causes = [each for each in held if not each.stacking]
    for each in held[-1:] if held and held[-1].stacking else causes:
        step.emit(ev.ConditionEnded(who, each))


def reveal(step: OpenStep, who: str) -> None:
    if who in step.state.vitals and step.state.vitals[who].conditions:
        for held in stacks(step.state, who, HIDDEN):
            step.emit(ev.ConditionEnded(who, held, "dh.hidden"))


@decides(cmd.GmCondition)
def gm_condition(step: OpenStep, c: cmd.GmCondition) -> None:
    check_in_play(step.state, c.who, RULE)
    apply(step, c.who, ev.Condition(c.condition, c.temporary, c.special, c.stacking, c.until))


@decides(cmd.GmLift)
def gm_lift(step: OpenStep, c: cmd.GmLift) -> None:
    end(step, c.who, applied(step.state, c.who, c.condition))
