"""An attack's one damage roll, held against each target that was hit."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.abilities import replacements
from engine.abilities.calls import Call
from engine.abilities.hooks import Happening, Watcher
from engine.core_rules import check_within
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    blows,
    damage,
    deeds,
    facts,
    outcomes,
    resistance,
    roll_changes,
    statistics,
    thresholds,
    weapons,
)
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import (
    DEALS,
    RESISTS,
    ROLLED_DAMAGE,
    ROLLS_DAMAGE,
    TAKES,
)
from engine.kernel.errors import Lacking
from engine.kernel.freezing import evolve
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Term
from engine.kernel.unknowns import lacking_on_the_line


class Change(NamedTuple):
    """Dice that an ability adds to an attack's, or puts in their place, against these targets."""

    name: str
    formulas: list[Formula]
    replaces: bool
    targets: tuple[str, ...]
    is_feature: bool


class Pool(NamedTuple):
    """One attacker's damage dice, before they are thrown."""

    arm: ev.Arm
    changes: tuple[Change, ...] = ()

    @staticmethod
    def change(call: Call, formulas: list[Formula], replaces: bool) -> Change:
        return Change(call.name, formulas, replaces, call.about, bool(call.origin))


def _views(step: OpenStep, deed: ev.Deed, hook: str, arms: Sequence[ev.Arm]) -> Iterator[Happening]:
    dice = facts.of_damage_dice(step.state, deed.dealt) if deed.dealt else {}
    for arm in arms:
        own = {**facts.of_weapon(arm.weapon.kind, arm.weapon.types, arm.weapon.direct), **dice}
        for hit in deed.check.hits:
            known = {**facts.of_check(step.state, deed.check, hit), **own}
            yield Happening(hook, arm.who, hit.target, known, hit.target)


def after_dice(step: OpenStep, deed: ev.Deed) -> Iterator[Happening]:
    return _views(step, deed, ROLLED_DAMAGE, deed.arms)


def choosing(step: OpenStep, deed: ev.Deed, done: Sequence[str]) -> list[Watcher]:
    """Dice to add that the line did not name are offered now, and are thrown on the answer."""
    if not deeds.may_stop(step):
        return []
    early = replacements.choosing(MACHINE, step, _views(step, deed, ROLLS_DAMAGE, deed.arms), done)
    late = [watcher for watcher in early if "replace-damage" not in watcher.passage.ops]
    return late + replacements.choosing(MACHINE, step, after_dice(step, deed), done)


def _changed(step: OpenStep, deed: ev.Deed, arm: ev.Arm, done: list[str]) -> list[Change]:
    if not MACHINE.waits_for(step.state, ROLLS_DAMAGE):
        return []
    views = list(_views(step, deed, ROLLS_DAMAGE, [arm]))
    pool, applied = replacements.apply(MACHINE, step, lambda _: views, Pool(arm))
    done += applied
    changes, hits = [], [hit.target for hit in deed.check.hits]
    for change in pool.changes:
        if change.is_feature:
            met = {who for c in pool.changes if c.name == change.name for who in c.targets}
            roll_changes.check_applies_to_all(change.name, len(met), len(hits))
        # A `feature` line has applied once for each target.
        if not change.is_feature or change.targets == (hits[0],):
            changes.append(change)
    return changes


def _parts(step: OpenStep, deed: ev.Deed, arm: ev.Arm, changes: list[Change]) -> list[damage.Part]:
    state, who, weapon = step.state, arm.who, arm.weapon
    formula = state.sheets[who].horde if weapons.is_thinned(state, who, weapon) else weapon.formula
    extras = list(arm.extras)
    for change in changes:
        if change.replaces:
            formula = change.formulas[0]
        extras += change.formulas[change.replaces :]
    if formula is None:
        lack = ("damage-total N", *outcomes.FOR_DAMAGE)
        raise statistics.lacking_in(state.sheets[who], weapon, "dice", *lack)
    parts = [damage.part_of(state, who, formula, weapon.drop_lowest)]
    for more in extras:
        doubles = _is_critical(deed) and step.option("crit-extra-dice") == "on"
        parts.append(damage.part_of(state, who, more, doubles=doubles))
    return parts


def _is_critical(deed: ev.Deed) -> bool:
    return any(hit.critical for hit in deed.check.hits)


def roll(step: OpenStep, deed: ev.Deed, written: Any) -> tuple[ev.Deed, list[str]]:
    """The deed with its damage, and the abilities that went into that.

    Those are paid for even if the dice turn out to be unknown.
    """
    parts: list[damage.Part] = []
    lack, done, for_some = None, list[str](), list[Change]()
    for arm in deed.arms:
        changes = _changed(step, deed, arm, done)
        some = [
            c
            for c in changes
            if not (c.is_feature or c.replaces) and len(c.targets) < len(deed.check.hits)
        ]
        for_some += some
        try:
            parts += _parts(step, deed, arm, [change for change in changes if change not in some])
        except Lacking as unknown:
            lack = lack or unknown
    # In a Group Attack each one's damage is added into the one blow.
    parts[:1] *= deed.attackers
    dealt = _dealt(step, deed, lack or parts, written)
    for change in for_some if dealt.amount is not None else ():
        dealt = _with_more(step, deed, dealt, change)
    return evolve(deed, dealt=dealt), done


def _with_more(step: OpenStep, deed: ev.Deed, dealt: ev.Dealt, change: Change) -> ev.Dealt:
    """Dice that only some of the targets take are a roll of their own."""
    who, like, critical = deed.arms[0].who, deed.arms[0].weapon, _is_critical(deed)
    doubles = critical and step.option("crit-extra-dice") == "on"
    parts = [damage.part_of(step.state, who, each, doubles=doubles) for each in change.formulas]
    faces = step.take_faces(sum(len(part.formula.pool()) for part in parts))
    purpose, clause = f"damage {who} {change.name}", step.effect_clause
    more = damage.roll_damage(
        step, who, parts, like, critical, faces, None, False, purpose, clause
    ).amount
    whole = dealt.amount or 0
    step.emit(ev.DamageRollAltered(who, change.name, whole, whole + more, change.targets))
    return evolve(
        dealt, more=(*dealt.more, *(Term("more", more, target) for target in change.targets))
    )


def _dealt(
    step: OpenStep, deed: ev.Deed, parts: list[damage.Part] | Lacking, written: Any
) -> ev.Dealt:
    if not outcomes.has_damage(written) and _goes_unrolled(step, deed, parts):
        return ev.Dealt(None)
    if isinstance(parts, Lacking):
        if written.damage_total is None:
            raise parts
        check_within("damage-total", written.damage_total, 0, rule="core.dice")
        return ev.Dealt(written.damage_total, sides=(0,))
    who, like = deed.arms[0].who, _like(deed, written)
    thinned = len(deed.arms) == 1 and weapons.is_thinned(step.state, who, like)
    rolled = damage.roll_damage(
        step, who, parts, like, _is_critical(deed), written.damage, written.damage_total, thinned
    )
    sides, faces = (
        tuple([each for at, each in enumerate(dice) if at not in rolled.dropped])
        for dice in (rolled.roll.sides, rolled.roll.faces)
    )
    return ev.Dealt(rolled.amount, rolled.critical_bonus, sides, faces)


def _like(deed: ev.Deed, line: Any) -> ev.Weapon:
    """The weapon that gives the damage its type."""
    held = [arm.weapon for arm in deed.arms]
    return held[0] if len(held) == 1 else weapons.typed(held, getattr(line, "types", ()))


def land(step: OpenStep, deed: ev.Deed) -> list[tuple[ev.DamageTaken | None, ev.Result]]:
    dealt, like, who, landed = deed.dealt, _like(deed, step.line), deed.arms[0].who, []
    assert dealt
    watched = bool(step.state.abilities.book.entries)
    for place, hit in enumerate(deed.check.hits):
        target, amounts = hit.target or "", tuple[int, ...]()
        if dealt.amount is not None:
            more = sum([term.value for term in dealt.more if term.name == target])
            whole = max(0, dealt.amount + more - (0 if hit.critical else dealt.critical_bonus))
            amounts = (_tapered(step, deed, whole, place) if dealt.tapers and place else whole,)
        known = facts.of_check(step.state, deed.check, hit) if watched else None
        if can_be_attacked(step.state, target):
            taken = blows.deal(
                step, target, who, amounts, like.types, like.direct, like.name, like.kind, known
            )
            landed.append((taken, hit))
    return landed


def _tapered(step: OpenStep, deed: ev.Deed, whole: int, place: int) -> int:
    """Without the lowest die for each earlier target. With no die left, there is no damage."""
    dealt, arm, target = deed.dealt, deed.arms[0], deed.check.hits[place].target or ""
    assert dealt
    if len(dealt.faces) < len(dealt.sides):
        subject = msg("the faces of the damage dice")
        raise lacking_on_the_line(subject, "damage F F", outcomes.FOR_DAMAGE)
    faces = sorted(dealt.faces)
    left = max(0, whole - sum(faces[:place])) if faces[place:] else 0
    step.emit(ev.DamageRollAltered(arm.who, arm.weapon.name or arm.who, whole, left, (target,)))
    return left


def _goes_unrolled(step: OpenStep, deed: ev.Deed, parts: list[damage.Part] | Lacking) -> bool:
    """Whether the line's outcome stands for the dice, or a loose record does without them."""
    if not (step.loose or outcomes.speaks_of_harm(step.command)):
        return False
    targets = [hit.target or "" for hit in deed.check.hits]
    fates = [outcomes.harm_to(step, target) for target in targets]
    reach = None if isinstance(parts, Lacking) else damage.reach_of(parts, _is_critical(deed))
    if reach and not any(fates) and reach[0] == reach[1]:
        # Flat damage has no dice to leave out.
        return any(len(thresholds.by_the_numbers(step, who, reach[0])) > 1 for who in targets)
    if not (all(fates) or step.omits("damage")):
        return False
    for fate in filter(None, fates):
        if reach and fate.severity and not _could_be_altered(step, deed, fate.who):
            thresholds.doubt(step, fate.who, fate.severity, *reach)
    return True


def _could_be_altered(step: OpenStep, deed: ev.Deed, target: str) -> bool:
    state = step.state
    guard = resistance.guard_against(state, target, _like(deed, step.line).types)
    entries = (
        e
        for hook in (ROLLED_DAMAGE, DEALS, RESISTS, TAKES)
        for e in MACHINE.index(state).by_hook.get(hook, ())
    )
    concerned = (None, target, deed.arms[0].who)
    return bool(guard) or any(
        e.owner in concerned or e.rule.side != "self" or e.rule.condition for e in entries
    )
