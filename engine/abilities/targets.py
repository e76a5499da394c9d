"""Whom a passage is aimed at."""

from collections.abc import Sequence

from engine.abilities.expressions import NEAR, in_group
from engine.abilities.machine import OpenStep
from engine.abilities.passages import Passage
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, Message, all_of, msg


def answers(scope: Scope, passage: Passage) -> bool:
    """Whether its targets are the other creatures in its trigger."""
    hook = scope.machine.words.hooks.get(passage.hook or "")
    met = passage.answers or passage.side != "self" or bool(hook and hook.other)
    return met and hook is not None and passage.aim is None


def candidates(scope: Scope, passage: Passage) -> list[str]:
    """Those of its group, wherever they are."""
    aim, state = passage.aim, scope.state
    scope.spend(len(state.vitals))
    return [
        who
        for who in state.vitals
        if who != scope.who
        and scope.machine.is_present(state, who)
        and (not aim or (in_group(scope, who, aim.word("group"))))
        and (not aim or scope.holds_of(who, aim.get("test")))
    ]


def implied(scope: Scope, passage: Passage, others: tuple[str, ...]) -> tuple[str, ...] | None:
    """The targets where a line names none. None where they, or their distances, are unknown."""
    aim = passage.aim
    if answers(scope, passage) or not passage.needs_targets:
        return others
    if aim is None or "most" in aim or "group" not in aim:
        return None
    band, state = scope.reach(scope.who, aim.word("within")), scope.state
    near = {
        who: not band or scope.machine.is_within(state, scope.who, who, band)
        for who in candidates(scope, passage)
    }
    return None if None in near.values() else tuple(who for who in near if near[who])


def unknown(scope: Scope) -> Refused:
    return Refused(
        scope.machine.rule,
        msg("It is not known whom {name} affects.", name=scope.name),
        msg("Name them with `on`. For an area, `place` or `range` lines would tell too.")
        if scope.machine.words.tables.get("band")
        else msg("Name them with `on`."),
    )


def settles_area(scope: Scope, passage: Passage, named: Sequence[str], met: Sequence[str]) -> bool:
    """Names that are not its targets say who is in its area, where no distance does."""
    areas = [p for p in passage.body.walk() if p.op == "group" and "within" in p]
    others = [who for who in named if who not in met]
    if passage.aim or not (areas and others) or (passage.needs_targets and not met):
        return False
    for who in others:
        if not any(_may_be_in(scope, area, who) for area in areas):
            message = msg(
                "{who} is not one of those whom {name} can target.", who=who, name=passage.name
            )
            raise Refused(scope.machine.rule, message)
    scope.facts[NEAR] = tuple(named)
    return True


def _may_be_in(scope: Scope, area: Phrase, who: str) -> bool:
    machine, centre = scope.machine, scope.one(area.get("centre")) or scope.who
    near = machine.is_within(scope.state, centre, who, scope.reach(centre, area.word("within")))
    present = who != scope.who and machine.is_present(scope.state, who)
    return present and in_group(scope, who, area.word("group")) and near is not False


def check(
    scope: Scope, step: OpenStep, passage: Passage, named: Sequence[str], met: Sequence[str] = ()
) -> None:
    """Those who are named must be of the passage's targets, or else of those in its trigger."""
    aim, name, rule = passage.aim, passage.name, scope.machine.rule
    if aim is None:
        if met and not set(named) <= set(met):
            message = msg("{name} answers {names}.", name=name, names=all_of(met))
            step.breach(Refused(scope.machine.trigger_rule, message))
        return
    if len(named) > (most := aim.number("most", len(named))):
        message = msg(
            "{name} has at most {most} {most:target|targets}, not {n}.",
            name=name,
            most=most,
            n=len(named),
        )
        step.breach(Refused(rule, message))
    for target in named:
        if misfit := _misfit(scope, passage, target):
            step.breach(Refused(rule, misfit))
        if "within" in aim and target != scope.who:
            scope.machine.check_reach(
                step, scope.who, target, scope.reach(scope.who, aim.word("within"))
            )


def _misfit(scope: Scope, passage: Passage, who: str) -> Message | None:
    aim, values = passage.headers["targets"], {"name": passage.name, "who": who}
    if not in_group(scope, who, aim.word("group")):
        group = Keyword(aim.word("group"))
        return msg(
            "The targets of {name} are `{group}`, which leaves out {who}.", group=group, **values
        )
    test = aim.get("test")
    if test is None or scope.holds_of(who, test):
        return None
    if test.op == "has":
        return msg(
            "A target of {name} needs the condition {condition}, and {who} does not have it.",
            condition=scope.machine.condition_name(test.word("condition")),
            **values,
        )
    return msg("{who} is not one of those whom {name} can target.", **values)
