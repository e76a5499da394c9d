"""Bringing fresh copies of an adversary into the fight."""

from itertools import count, islice

from attrs import evolve

from engine.abilities import counters, declarations
from engine.events import daggerheart as ev
from engine.events.abilities import AbilityGained
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.sheets import take_side
from engine.games.daggerheart.rules.statistics import as_declared
from engine.kernel import limits
from engine.kernel.names import fold
from engine.state.daggerheart import ADVERSARY, PARTY, Sheet

RULE = "dh.summon"
#: It ends the name of a reserve that an ability needs. Its copies go without it.
IN_RESERVE = " (reserve)"


def summon(
    step: OpenStep, who: str, template: str, amount: int, band: str | None, stem: str = ""
) -> None:
    """Each takes the first free number. A trigger is never refused, so the surplus is lost."""
    state, stem = step.state, (stem or template)[: limits.NAME_CHARACTERS - 5]
    taken = {fold(name) for name in state.sheets}
    numbered = (f"{stem} {n}" for n in count(2 if template in state.vitals else 1))
    room = min(amount, limits.COMBATANTS - len(state.sheets))
    names = tuple(islice((name for name in numbered if fold(name) not in taken), room))
    step.emit(ev.Summoned(who, template, names, amount - room))
    for name in names:
        _copy(step, state.sheets[template], name)
        # A PC's summons are foes unless their sheet says otherwise, and an ally's are allies.
        take_side(step, name, PARTY if state.sheets[who].is_ally else state.sheets[template].side)
        if band and who in state.vitals and len(step.state.scene.bands) < limits.RANGES:
            step.emit(ev.RangeDeclared(name, who, band, RULE))


def _copy(step: OpenStep, s: Sheet, name: str) -> None:
    known = as_declared(s)
    if s.partial:
        step.emit(ev.PartialSheetJoined(name, ADVERSARY, known, 0, 0, 0, 0, 0, RULE))
    else:
        step.emit(_joined(name, known))
    for weapon in s.weapons[1:]:
        step.emit(ev.WeaponGained(name, weapon, RULE))
    for experience in s.experiences:
        step.emit(ev.ExperienceGained(name, experience.name or "", experience.value, RULE))
    for feature in s.features:
        fresh = evolve(feature, uses=feature.uses and evolve(feature.uses, used=0))
        step.emit(ev.FeatureGained(name, fresh, RULE))
    for entry in declarations.programs(step.state, s.name):
        step.emit(AbilityGained(name, entry.name, entry.record, RULE))
        counters.fill(MACHINE, step, name, MACHINE.compile(entry))


def _joined(name: str, s: ev.PartialSheet) -> ev.AdversaryJoined:
    numbers = {term.kind: term.value for term in s.numbers}
    assert s.weapon
    return ev.AdversaryJoined(
        name,
        numbers["difficulty"],
        numbers.get("major"),
        numbers.get("severe"),
        numbers["hp"],
        numbers["stress"],
        numbers["attack"],
        s.attack_dice,
        s.weapon,
        0,
        0,
        s.resist,
        s.immune,
        s.minion,
        s.horde,
        s.relentless,
        s.momentum,
        s.slow,
        False,
        RULE,
    )
