"""Damage on its way to one target: who takes it, abilities, resistance, and the thresholds."""

from collections.abc import Iterator, Sequence
from functools import partial

from engine.abilities import replacements
from engine.abilities.calls import Call
from engine.abilities.hooks import Happening, Watcher
from engine.abilities.phrases import block
from engine.abilities.scope import Facts, stored
from engine.commands import daggerheart as cmd
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    armor,
    facts,
    holds,
    marks,
    outcomes,
    released,
    resistance,
    thresholds,
)
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import DEALS, RESISTS, SHIELDS, TAKES
from engine.games.daggerheart.rules.statistics import statistic
from engine.games.daggerheart.rules.thresholds import HP_BY_SEVERITY, MINION
from engine.kernel.bounds import learn, leave_out
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.unknowns import lacking_on_the_line
from engine.state.daggerheart import STANDING

#: In a step's notes: the latest blow's simultaneous amounts, and what is so of its attack.
_LATEST = "latest blow"


def deal(
    step: OpenStep,
    who: str,
    source: str | None,
    amounts: tuple[int, ...],
    types: tuple[str, ...],
    direct: bool,
    name: str | None = None,
    kind: str = "gm",
    attack: Facts | None = None,
    unresisted: bool = False,
) -> ev.DamageTaken | None:
    """Simultaneous damage on one target, with no `amounts` where the record lacks them.

    It gives None if it waits for an ability's question.
    """
    whole, fate = sum(amounts) if amounts else None, outcomes.harm_to(step, who)
    kept = stored(attack) if attack and step.state.abilities.book.programs else ()
    waiver = step.waiver if fate else None
    blow = ev.Blow(who, source, whole, types, direct, name, kind, fate, waiver, facts=kept)
    if unresisted and resistance.guard_against(step.state, who, types) == resistance.RESISTANT:
        blow = evolve(blow, resisted=True)
    step.notes[_LATEST] = amounts, attack or {}
    if whole == 0 or not MACHINE.waits_for(step.state, SHIELDS, DEALS, RESISTS, TAKES):
        return _take(step, blow)
    taken: ev.DamageTaken | None = holds.reach(step, SHIELDS, blow)
    if taken is None and fate is None and step.state.sheets[who].partial:
        # What the record lacks is refused now, on the line that can still give an outcome.
        thresholds.severity_of(step, blow, _guarded(step, blow)[1])
    return taken


def _views(hook: str, step: OpenStep, blow: ev.Blow) -> Iterator[Happening]:
    known = {**step.notes.get(_LATEST, ((), {}))[1], **facts.of_blow(step.state, blow)}
    if hook != DEALS:
        yield Happening(hook, blow.who, blow.source, known)
    elif blow.source:
        yield Happening(hook, blow.source, blow.who, known)


def _could_choose(
    hook: str, step: OpenStep, blow: ev.Blow, done: Sequence[str] = ()
) -> list[Watcher]:
    """A minion's damage never waits, since what spills from it is settled with the attack."""
    if (
        blow.amount == 0
        or step.state.sheets[blow.who].minion
        or not MACHINE.waits_for(step.state, hook)
    ):
        return []
    if resistance.guard_against(step.state, blow.who, blow.types) == resistance.IMMUNE:
        return []
    return replacements.choosing(MACHINE, step, _views(hook, step, blow), done)


def _choosing(hook: str, step: OpenStep, blow: ev.Blow, done: Sequence[str]) -> list[Watcher]:
    return [] if blow.fate else _could_choose(hook, step, blow, done)


def _ask_features(
    step: OpenStep, blow: ev.Blow, after: ev.TriggerOffered | None = None
) -> ev.DamageTaken | None:
    """The owners of `feature` lines are asked one at a time, and then the damage is taken."""
    entries = MACHINE.index(step.state).by_hook.get(TAKES, ())
    if not any(entry.rule.origin for entry in entries):
        return _take(step, blow)
    order = [(entry.owner, entry.ability.name) for entry in entries]
    asked = order[: order.index((after.who, after.feature.name)) + 1] if after else []
    used = [(e.who, e.name) for e in step.events if isinstance(e, ev.FeatureUsed)]
    for scope, passage, _, other, _ in _could_choose(TAKES, step, blow):
        feature, who = passage.origin, scope.who
        if isinstance(feature, ev.Feature) and (who, feature.name) not in (*asked, *used):
            for assumed in scope.assumed:
                MACHINE.assume_within(step, *assumed)
            step.emit(ev.TriggerOffered(who, feature, (other,) if other else (), False, 0, blow))
            return None
    return _take(step, blow)


def resume(step: OpenStep, offer: ev.TriggerOffered, used: bool) -> None:
    """Go on with damage that waited for a feature's owner."""
    call = Call(MACHINE, step, offer.who, offer.who, offer.feature.name)
    call.thing, call.origin = offer.blow, offer.feature
    call.run(block(released.alterations(offer.feature)).items if used else ())
    if can_be_attacked(step.state, call.thing.who):
        _ask_features(step, call.thing, offer)


def _taken_after_all(step: OpenStep, blow: ev.Blow) -> ev.DamageTaken | None:
    return _ask_features(step, blow) if can_be_attacked(step.state, blow.who) else None


for _hook, _next in (
    (SHIELDS, lambda step, blow: holds.reach(step, DEALS, blow)),
    (DEALS, lambda step, blow: holds.reach(step, RESISTS, blow)),
    (RESISTS, lambda step, blow: holds.reach(step, TAKES, blow)),
    (TAKES, _taken_after_all),
):
    holds.stage("blow", (_hook,), partial(_views, _hook), _next, partial(_choosing, _hook))


def _guarded(step: OpenStep, blow: ev.Blow) -> tuple[str | None, int | None]:
    """The guard that is still to apply, and what is then held against the thresholds."""
    guard = None if blow.resisted else resistance.guard_against(step.state, blow.who, blow.types)
    if blow.amount is None:
        return guard, 0 if guard == resistance.IMMUNE else None
    if blow.types or not any(resistance.guards(step.state, blow.who)):
        return guard, resistance.after_guard(step, blow.amount, guard)
    if blow.fate is None:
        subject = msg("the type of the damage to {who}", who=blow.who)
        raise lacking_on_the_line(subject, "physical", outcomes.FOR_DAMAGE)
    return guard, None


def _take(step: OpenStep, blow: ev.Blow) -> ev.DamageTaken:
    state, who, (amounts, _) = step.state, blow.who, step.notes.get(_LATEST, ((), {}))
    if (fate := outcomes.harm_to(step, who)) and fate != blow.fate:
        # An answer's word on the damage that waited for it comes before the earlier line's.
        blow = evolve(blow, fate=fate)
    if blow.amount != sum(amounts) or not amounts:
        amounts = () if blow.amount is None else (blow.amount,)
    step.waiver = step.waiver or blow.waiver
    guard, amount = _guarded(step, blow)
    severity, by_word, bounds = thresholds.severity_of(step, blow, amount)
    if severity == MINION:
        hp, rule = statistic(state, who, "hp").value, "dh.minion"
    else:
        hp, rule = HP_BY_SEVERITY.get(severity or ""), outcomes.RULE if by_word else "dh.thresholds"
    taken = ev.DamageTaken(
        who,
        blow.source,
        amounts,
        blow.types,
        blow.direct,
        guard,
        amount,
        statistic(state, who, "major").value,
        statistic(state, who, "severe").value,
        severity,
        hp,
        blow.name,
        blow.kind,
        rule,
    )
    step.notes[armor.FROM, len(step.events)] = blow
    step.emit(taken)
    learn(step, bounds)
    if blow.fate and (blow.fate.kills or blow.fate.marks is not None):
        _mark_as_written(step, blow, taken, blow.fate)
    else:
        _mark(step, blow, taken)
    return taken


def _mark(step: OpenStep, blow: ev.Blow, taken: ev.DamageTaken) -> None:
    if taken.severity is None:
        leave_out(step, taken.who, "hp-marked")
    if taken.severity == MINION:
        step.notes[armor.FROM, len(step.events)] = blow
        if taken.hp is None:
            marks.mark_last_hp(step, taken.who, taken.rule, taken.source)
        else:
            marks.mark_hp(step, taken.who, taken.hp, taken.rule, taken.source)
    else:
        armor.wound(step, blow, taken.hp, taken.rule)


def _mark_as_written(step: OpenStep, blow: ev.Blow, taken: ev.DamageTaken, fate: cmd.Fate) -> None:
    """`marks` and `kills` are the end of it, so no armor question follows."""
    who = taken.who
    step.notes[armor.FROM, len(step.events)] = blow
    if fate.marks is not None:
        check_within("marks", fate.marks, 0, rule=outcomes.RULE)
        marks.mark_hp(step, who, fate.marks, outcomes.RULE, taken.source)
    if fate.kills or taken.severity == MINION:
        marks.mark_last_hp(step, who, outcomes.RULE, taken.source, counted=bool(fate.marks))
    elif who in step.state.pcs(STANDING) and (fate.marks or 0) < (taken.hp or 0):
        # Fewer than the damage called for, so armor may have taken the rest.
        leave_out(step, who, "armor-marked")
