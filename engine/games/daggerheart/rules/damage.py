"""Damage: its dice, resistance, and what it marks."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from engine.commands import daggerheart as cmd
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import damage_changes, marks, outcomes, thresholds
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.games.daggerheart.rules.statistics import dice_count, statistic
from engine.games.daggerheart.rules.thresholds import HP_BY_SEVERITY, MINION
from engine.kernel.bounds import learn, leave_out
from engine.kernel.dice import check_dice
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula
from engine.kernel.unknowns import lacking_on_the_line
from engine.state.daggerheart import PC, STANDING, Combat, Sheet


class Part(NamedTuple):
    """Some of an attack's damage dice, with their final count."""

    formula: Formula
    #: One of its dice is an extra one, and the lowest is dropped.
    drop_lowest: bool = False
    #: Whether a critical adds its maximum.
    doubles: bool = True


@lru_cache(maxsize=1024)
def part(
    formula: Formula, proficiency: int, drop_lowest: bool = False, doubles: bool = True
) -> Part:
    """Proficiency is how many dice are thrown; the flat part is added once."""
    if formula.count is None:
        formula = Formula(proficiency, formula.sides, formula.flat)
    return Part(formula, drop_lowest and formula.sides > 0, doubles)


def part_of(
    state: Combat, who: str, formula: Formula, drop_lowest: bool = False, doubles: bool = True
) -> Part:
    return part(formula, dice_count(state, who, formula), drop_lowest, doubles)


def reach_of(parts: Sequence[Part], critical: bool) -> tuple[int, int]:
    """The least and the most that these dice deal."""
    _, _, (least, most), flat = _pool(*parts)
    bonus = flat + (critical_bonus(parts) if critical else 0)
    return max(0, least + bonus), max(0, most + bonus)


def critical_bonus(parts: Sequence[Part]) -> int:
    return sum([sum(p.formula.pool()) for p in parts if p.doubles])


@lru_cache(maxsize=1024)
def _pool(*parts: Part) -> tuple[tuple[Formula, ...], tuple[int, ...], tuple[int, int], int]:
    """The formulas, the dice to throw, the least and most that they count for, and the modifier."""
    # Before any is listed: each part may have a million.
    check_dice(sum((p.formula.count or 0) + p.drop_lowest for p in parts if p.formula.sides))
    sides: tuple[int, ...] = ()
    counted: tuple[int, ...] = ()
    for p in parts:
        counted += p.formula.pool()
        sides += p.formula.pool() + (p.formula.sides,) * p.drop_lowest
    formulas = tuple(p.formula for p in parts)
    return formulas, sides, (len(counted), sum(counted)), sum(each.flat for each in formulas)


def roll_damage(
    step: OpenStep,
    who: str,
    parts: Sequence[Part],
    like: ev.Weapon,
    critical: bool,
    faces: tuple[int, ...],
    total: int | None,
    horde: bool = False,
    purpose: str = "damage",
    clause: str = "damage",
) -> ev.DamageRolled:
    formulas, sides, reach, flat = _pool(*parts)
    extra = critical_bonus(parts) if critical else 0
    bonus = flat + extra
    roll = step.dice.roll(purpose, sides, faces, clause, total=total, bonus=bonus, reach=reach)
    dropped = dropped_dice(parts, roll.faces) if reach[0] < len(sides) and roll.faces else ()
    lost = sum(roll.faces[n] for n in dropped) if dropped else 0
    amount = max(0, roll.value - lost + bonus)
    rolled = ev.DamageRolled(
        who, formulas, roll, dropped, extra, amount, like.types, like.direct, horde
    )
    step.emit(rolled)
    return rolled


def dropped_dice(parts: Sequence[Part], faces: Sequence[int]) -> tuple[int, ...]:
    dropped, start = [], 0
    for p in parts:
        end = start + len(p.formula.pool()) + p.drop_lowest
        if p.drop_lowest:
            dropped.append(min(range(start, end), key=faces.__getitem__))
        start = end
    return tuple(dropped)


def guard_against(sheet: Sheet, types: tuple[str, ...]) -> str | None:
    """Resisting only one type of a mixed blow is no help."""
    if not (types and (sheet.immune or sheet.resist)):
        return None
    if all(kind in sheet.immune for kind in types):
        return "immune"
    return "resistant" if all(kind in sheet.immune + sheet.resist for kind in types) else None


def after_guard(step: OpenStep, amount: int, guard: str | None) -> int:
    if guard == "resistant":
        return damage_changes.halved(step, amount)
    return 0 if guard == "immune" else amount


def deal(
    step: OpenStep,
    who: str,
    source: str | None,
    amounts: tuple[int, ...],
    types: tuple[str, ...],
    direct: bool,
    name: str | None = None,
    kind: str = "gm",
) -> ev.DamageTaken | None:
    """Simultaneous damage on one target, with no `amounts` where the record lacks them.

    It gives None if it waits for a feature's question.
    """
    whole, fate = sum(amounts) if amounts else None, outcomes.harm_to(step, who)
    blow = ev.Blow(
        who, source, whole, types, direct, name, kind, fate, step.waiver if fate else None
    )
    if step.state.scene.triggers and step.state.scene.watches(who, source):
        blow = damage_changes.alter(step, blow)
        guard = guard_against(step.state.sheets[who], types)
        if guard != "immune" and damage_changes.ask(step, blow):
            if fate is None and step.state.sheets[who].partial:
                # What the record lacks is refused now, on the line that can still give an outcome.
                thresholds.severity_of(step, blow, _guarded(step, blow, guard))
            return None
    return _take(step, blow, amounts if blow.amount == whole else None)


def resume(step: OpenStep, offer: ev.TriggerOffered, used: bool) -> None:
    """Go on with damage that waited for an answer."""
    assert offer.blow
    b = damage_changes.alter_by(step, offer.who, offer.feature, offer.blow) if used else offer.blow
    if can_be_attacked(step.state, b.who) and not damage_changes.ask(step, b, after=offer):
        step.waiver = step.waiver or b.waiver
        _take(step, b)


def _guarded(step: OpenStep, blow: ev.Blow, guard: str | None) -> int | None:
    """What is held against the thresholds, if that can be told."""
    sheet = step.state.sheets[blow.who]
    if blow.amount is None:
        return 0 if guard == "immune" else None
    if blow.types or not (sheet.resist or sheet.immune):
        return after_guard(step, blow.amount, guard)
    if blow.fate is None:
        subject = msg("the type of the damage to {who}", who=blow.who)
        raise lacking_on_the_line(subject, "physical", outcomes.FOR_DAMAGE)
    return None


def _take(step: OpenStep, blow: ev.Blow, amounts: tuple[int, ...] | None = None) -> ev.DamageTaken:
    state, who = step.state, blow.who
    guard = guard_against(state.sheets[who], blow.types)
    amount = _guarded(step, blow, guard)
    severity, by_word, bounds = thresholds.severity_of(step, blow, amount)
    if severity == MINION:
        hp, rule = statistic(state, who, "hp").value, "dh.minion"
    else:
        hp, rule = HP_BY_SEVERITY.get(severity or ""), outcomes.RULE if by_word else "dh.thresholds"
    taken = ev.DamageTaken(
        who,
        blow.source,
        amounts or (() if blow.amount is None else (blow.amount,)),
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
    step.emit(taken)
    learn(step, bounds)
    if blow.fate and (blow.fate.kills or blow.fate.marks is not None):
        _mark_as_written(step, taken, blow.fate)
    else:
        _mark(step, taken)
    return taken


def _mark(step: OpenStep, taken: ev.DamageTaken) -> None:
    """A PC is asked about armor before any HP is marked."""
    who, hp, source = taken.who, taken.hp, taken.source
    if taken.severity is None:
        leave_out(step, who, "hp-marked")
    if step.state.sheets[who].kind == PC:
        if hp != 0 and step.state.vitals[who].status == STANDING:
            step.emit(
                ev.ArmorOffered(who, source, hp, taken.direct, taken.types, taken.name, taken.kind)
            )
    elif hp is not None:
        marks.mark_hp(step, who, hp, taken.rule, source)
    elif taken.severity == MINION:
        marks.mark_last_hp(step, who, taken.rule, source)


def _mark_as_written(step: OpenStep, taken: ev.DamageTaken, fate: cmd.Fate) -> None:
    """`marks` and `kills` are the end of it, so no armor question follows."""
    who = taken.who
    if fate.marks is not None:
        check_within("marks", fate.marks, 0, rule=outcomes.RULE)
        marks.mark_hp(step, who, fate.marks, outcomes.RULE, taken.source)
    if fate.kills or taken.severity == MINION:
        marks.mark_last_hp(step, who, outcomes.RULE, taken.source, counted=bool(fate.marks))
    elif who in step.state.pcs(STANDING) and (fate.marks or 0) < (taken.hp or 0):
        # Fewer than the damage called for, so armor may have taken the rest.
        leave_out(step, who, "armor-marked")
