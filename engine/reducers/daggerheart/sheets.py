"""Reducers of sheets and positions."""

from collections.abc import Mapping
from typing import TypeVar

from engine.events import daggerheart as ev
from engine.kernel.freezing import evolve
from engine.kernel.rolls import Term
from engine.kernel.unknowns import Stat, given
from engine.reducers.abilities import put_in_book
from engine.reducers.daggerheart.base import put, put_scene, put_sheet, reduces, sets
from engine.state.daggerheart import (
    ADVERSARY,
    ENVIRONMENT,
    FOES,
    LEFT,
    PARTY,
    PC,
    RESERVE,
    STANDING,
    Combat,
    Sheet,
    Vitals,
    pair,
)

N = TypeVar("N", ev.Weapon, ev.Feature, Term)
#: What only a PC's sheet can change.
_OF_ANY_ADVERSARY = {"proficiency": 1, "armor": 0}


def _numbers(values: Mapping[str, int | None]) -> dict[str, Stat]:
    return {name: given(name, value) for name, value in values.items()}


def _tracks(e: ev.PCJoined | ev.AdversaryJoined) -> dict[str, int | None]:
    return {"hp": e.hp, "stress": e.stress, "major": e.major, "severe": e.severe}


@reduces(ev.PCJoined)
def pc_joined(state: Combat, e: ev.PCJoined) -> Combat:
    numbers = {
        "level": e.level,
        "evasion": e.evasion,
        **_tracks(e),
        "armor": e.armor,
        "proficiency": e.proficiency,
        **{trait.kind: trait.value for trait in e.traits},
        "hope-die": e.hope_die,
        "fear-die": e.fear_die,
    }
    sheet = Sheet(
        e.who, PC, _numbers(numbers), PARTY, resist=e.resist, immune=e.immune, spellcast=e.spellcast
    )
    vitals = Vitals(e.hp_marked, e.stress_marked, e.armor_marked, e.hope, e.scars)
    return put(put_sheet(state, sheet), e.who, vitals)


@reduces(ev.AdversaryJoined)
def adversary_joined(state: Combat, e: ev.AdversaryJoined) -> Combat:
    sheet = Sheet(
        e.who,
        ADVERSARY,
        _numbers(
            {"difficulty": e.difficulty, **_tracks(e), "attack": e.attack, **_OF_ANY_ADVERSARY}
        ),
        resist=e.resist,
        immune=e.immune,
        weapons=(e.weapon,),
        attack_dice=e.attack_dice,
        minion=e.minion,
        horde=e.horde,
        relentless=e.relentless,
        momentum=e.momentum,
        slow=e.slow,
    )
    if e.in_reserve:
        return put_sheet(state, evolve(sheet, kind=RESERVE))
    return put(put_sheet(state, sheet), e.who, Vitals(e.hp_marked, e.stress_marked))


@reduces(ev.EnvironmentEntered)
def environment_entered(state: Combat, e: ev.EnvironmentEntered) -> Combat:
    numbers = {"hp": 0, "stress": 0, "attack": 0, **_OF_ANY_ADVERSARY}
    numbers |= {} if e.difficulty is None else {"difficulty": e.difficulty}
    return put_sheet(state, Sheet(e.who, ENVIRONMENT, _numbers(numbers)))


def _as_known(sheet: Sheet, known: ev.PartialSheet) -> Sheet:
    numbers = {term.kind: term.value for term in known.numbers} | dict.fromkeys(known.never)
    return evolve(
        sheet,
        numbers=_numbers(numbers if sheet.kind == PC else {**numbers, **_OF_ANY_ADVERSARY}),
        resist=known.resist,
        immune=known.immune,
        spellcast=known.spellcast,
        weapons=(known.weapon, *sheet.weapons[1:]) if known.weapon else sheet.weapons,
        attack_dice=known.attack_dice,
        minion=known.minion,
        horde=known.horde,
        relentless=known.relentless,
        momentum=known.momentum,
        slow=known.slow,
    )


@reduces(ev.PartialSheetJoined)
def partial_sheet_joined(state: Combat, e: ev.PartialSheetJoined) -> Combat:
    blank = Sheet(e.who, e.kind, {}, PARTY if e.kind == PC else FOES, partial=True)
    state = put_sheet(state, _as_known(blank, e.sheet))
    vitals = Vitals(e.hp_marked, e.stress_marked, e.armor_marked, e.hope, e.scars)
    return state if e.kind == RESERVE else put(state, e.who, vitals)


@reduces(ev.SheetAmended)
def sheet_amended(state: Combat, e: ev.SheetAmended) -> Combat:
    return put_sheet(state, _as_known(state.sheets[e.who], e.sheet))


@reduces(ev.RoleDeclared)
def role_declared(state: Combat, e: ev.RoleDeclared) -> Combat:
    return put_sheet(state, evolve(state.sheets[e.who], role=e.role, tier=e.tier))


@reduces(ev.SideTaken)
def side_taken(state: Combat, e: ev.SideTaken) -> Combat:
    return put_sheet(state, evolve(state.sheets[e.who], side=e.side))


sets(ev.Left, "status", LEFT)
sets(ev.Returned, "status", STANDING)


def _replacing(things: tuple[N, ...], new: N) -> tuple[N, ...]:
    return tuple(new if old.name == new.name else old for old in things)


@reduces(ev.WeaponAmended)
def weapon_amended(state: Combat, e: ev.WeaponAmended) -> Combat:
    sheet = state.sheets[e.who]
    return put_sheet(state, evolve(sheet, weapons=_replacing(sheet.weapons, e.weapon)))


@reduces(ev.ExperienceAmended)
def experience_amended(state: Combat, e: ev.ExperienceAmended) -> Combat:
    sheet, new = state.sheets[e.who], Term("experience", e.value, e.name)
    return put_sheet(state, evolve(sheet, experiences=_replacing(sheet.experiences, new)))


@reduces(ev.FeatureAmended)
def feature_amended(state: Combat, e: ev.FeatureAmended) -> Combat:
    sheet, state = state.sheets[e.who], _watching(state, e.who, e.feature)
    return put_sheet(state, evolve(sheet, features=_replacing(sheet.features, e.feature)))


@reduces(ev.WeaponGained)
def weapon_gained(state: Combat, e: ev.WeaponGained) -> Combat:
    sheet = state.sheets[e.who]
    return put_sheet(state, evolve(sheet, weapons=(*sheet.weapons, e.weapon)))


@reduces(ev.ExperienceGained)
def experience_gained(state: Combat, e: ev.ExperienceGained) -> Combat:
    sheet, gained = state.sheets[e.who], Term("experience", e.value, e.name)
    return put_sheet(state, evolve(sheet, experiences=(*sheet.experiences, gained)))


@reduces(ev.FeatureGained)
def feature_gained(state: Combat, e: ev.FeatureGained) -> Combat:
    sheet, state = state.sheets[e.who], _watching(state, e.who, e.feature)
    return put_sheet(state, evolve(sheet, features=(*sheet.features, e.feature)))


def _watching(state: Combat, who: str, feature: ev.Feature) -> Combat:
    """Only a feature with a trigger goes in the book. The sheet has the others."""
    if feature.trigger or state.abilities.book.entries:
        state = put_in_book(state, who, feature.name, feature if feature.trigger else None)
    return put_scene(state, watchful=True) if feature.trigger or feature.effects else state


@reduces(ev.RangeDeclared)
def range_declared(state: Combat, e: ev.RangeDeclared) -> Combat:
    return put_scene(state, bands={**state.scene.bands, pair(e.who, e.other): e.band})


@reduces(ev.Placed)
def placed(state: Combat, e: ev.Placed | ev.Repositioned) -> Combat:
    return put(state, e.who, evolve(state.vitals[e.who], square=e.square))


@reduces(ev.Repositioned)
def repositioned(state: Combat, e: ev.Repositioned) -> Combat:
    bands = {names: band for names, band in state.scene.bands.items() if e.who not in names}
    if e.other and e.band:
        bands[pair(e.who, e.other)] = e.band
    state = put_scene(state, bands=bands)
    return placed(state, e) if e.square else state
