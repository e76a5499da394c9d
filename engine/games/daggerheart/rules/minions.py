"""Damage that spills from one minion to others."""

from collections.abc import Iterator, Sequence

from engine.commands import daggerheart as cmd
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import checks, duality, marks, questions, ranges
from engine.games.daggerheart.rules.base import OpenStep, check_targets, decides
from engine.games.daggerheart.rules.resistance import guard_against
from engine.games.daggerheart.rules.statistics import defence, statistic
from engine.games.daggerheart.rules.thresholds import MINION
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Term
from engine.state.daggerheart import HIDDEN, SPILL, STANDING, VULNERABLE, Combat


def offer_spill(
    step: OpenStep,
    arm: ev.Arm,
    blows: Sequence[tuple[ev.DamageTaken | None, ev.Result]],
    check: ev.Check,
) -> None:
    """Each full N damage on a minion may take one more."""
    state, who, weapon = step.state, arm.who, arm.weapon
    felled = [(taken, result) for taken, result in blows if taken and taken.severity == MINION]
    if not felled:
        return
    count = sum((taken.amount or 0) // (state.sheets[taken.who].minion or 1) for taken, _ in felled)
    others = [n for n, v in state.vitals.items() if state.sheets[n].minion and v.status == STANDING]
    if count and others:
        taken, result = felled[0]
        total = None if result.critical else result.total
        totals = tuple(_own_totals(step, check, result, others)) if check.kind == "attack" else ()
        reach = weapon.reach or "very-far"
        step.emit(ev.SpillOffered(who, count, total, reach, taken.types, totals))


def _own_totals(
    step: OpenStep, check: ev.Check, felled: ev.Result, others: Sequence[str]
) -> Iterator[Term]:
    """Advantage is netted for each minion, where the faces show what the d6 added."""
    if felled.critical or felled.total is None or not check.faces:
        return
    shared = tuple(term for term in felled.sources if term.kind not in (HIDDEN, VULNERABLE))
    own, helps = check.own, check.helps
    for who in others:
        edge = checks.mark(step.state, cmd.Checked(), who, shared).edge
        if edge != felled.edge:
            stacks = bool(helps) and step.option("help-stacks") == "on"
            swing = duality.swing(edge, own, helps, stacks)
            yield Term("total", felled.total - felled.swing + swing, who)


def check_spills_to(state: Combat, offer: ev.SpillOffered, who: str) -> None:
    sheet = state.sheets[who]
    if not sheet.minion:
        raise Refused("dh.minion", msg("{who} is not a minion.", who=who))
    total = next((own.value for own in offer.totals if own.name == who), offer.total)
    needed = defence(state, who)
    if total is not None and needed.is_at_most(total) is False:
        message = msg(
            "A roll of {total} would miss {who}, whose Difficulty is {needed}.",
            total=total,
            who=who,
            needed=needed.shown,
        )
        raise Refused("dh.minion", message)
    if guard_against(state, who, offer.types) == "immune":
        raise Refused("dh.resistance", msg("{who} is immune to this damage.", who=who))


@decides(cmd.Also)
def also(step: OpenStep, c: cmd.Also) -> None:
    offer = questions.answer(step, c.actor, "also", SPILL, ev.SpillOffered)
    if len(c.targets) > offer.count:
        message = msg(
            "The damage is enough for {n} more {n:minion|minions}, not {got}.",
            n=offer.count,
            got=len(c.targets),
        )
        raise Refused("dh.minion", message)
    check_targets(step.state, c.targets)
    for who in c.targets:
        check_spills_to(step.state, offer, who)
        ranges.check_reach(step, c.actor, who, offer.reach, "dh.minion")
        if slots := statistic(step.state, who, "hp").value:
            marks.mark_hp(step, who, slots, "dh.minion", c.actor)
        else:
            marks.mark_last_hp(step, who, "dh.minion", c.actor)
