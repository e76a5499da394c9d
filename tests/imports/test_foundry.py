"""Foundry VTT's actors, in the old and the new shapes. All of them are invented."""

import pytest

from engine import Fight
from tests.support.foundry import (
    D8,
    MAIN,
    NEW_ARMOR,
    NEWT,
    OLD_ARMOR,
    changed,
    character,
    effect,
    item,
    weapon,
)
from tests.support.imports import NEWT_LINE, imported


@pytest.mark.parametrize(
    ("paths", "was", "becomes"),
    [
        ({}, "", ""),
        ({"attack__damage": {"parts": [MAIN]}}, "", ""),
        ({"attack__damage": {"parts": {"hitPoints": MAIN}, "direct": True}}, "cal", "cal direct"),
        ({"attack__damage__main__value__custom": {"enabled": True, "formula": "3"}}, "1d8", "3"),
        ({"attack__damage__main__value": D8 | {"flatMultiplier": 2, "bonus": 3}}, "1d8", "2d8+3"),
        ({"attack__damage__main__type": ["magical"]}, "physical", "magic"),
        ({"attack__range": "veryClose"}, "melee", "very-close"),
        ({"attack__roll__bonus": "2d4"}, "+1", "+2d4"),
        ({"bonuses__roll__attack__bonus": 2}, "+1", "+3"),
        ({"damageThresholds": {"major": 0, "severe": 0}}, "6/12", "none"),
        ({"resources__hitPoints__value": 3}, "cal", "cal hp-marked 3"),
        ({"resistance__magical__resistance": True}, "cal", "cal resist magic"),
        ({"type": "horde", "typeData": {"hordeDamage": "1d4 + 1"}}, "cal", "cal horde 1d4+1"),
        (
            {"type": "horde", "attack__damage__main__valueAlt": D8 | {"dice": "d4"}},
            "cal",
            "cal horde 1d4",
        ),
    ],
)
def test_an_adversary_is_read_in_each_shape(paths, was, becomes):
    result = imported(changed(NEWT, **paths))
    assert (result.out, result.err) == (NEWT_LINE.replace(was, becomes) + "\n", "")


def test_an_adversarys_items_are_its_features():
    shell = "<p>When the @Lookup[@name] takes damage, reduce it by <strong>2</strong>.</p>"
    action = {"cost": [{"key": "fear", "value": 2}], "uses": {"max": "1", "recovery": "scene"}}
    result = imported(
        changed(NEWT, experiences={"x1": {"name": "Swimming", "value": 2}})
        | {
            "items": [
                item("feature", "Relentless (2)"),
                item("feature", "Shell", effect("Shell", "difficulty", 9), description=shell),
                item("feature", "Song", featureForm="reaction", actions={"a1": action}),
                item("feature", "Wet", effect("Wet", "difficulty", 2)),
                item("feature", "Dry", effect("Dry", "difficulty", 5, disabled=True)),
            ]
        }
    )
    assert result.out.splitlines() == [
        NEWT_LINE.replace("difficulty 12", "difficulty 14") + " relentless 2",
        'experience "Giant Newt" Swimming +2',
        'feature "Giant Newt" Shell when takes-damage then reduce-damage 2',
        'feature "Giant Newt" Song reaction fear 2 uses 1',
        'feature "Giant Newt" Wet',
        'feature "Giant Newt" Dry',
    ]
    assert "type their effects: Song and Dry." in result.err
    assert "already in its numbers: Wet." in result.err


@pytest.mark.parametrize(
    ("paths", "field"),
    [
        ({"criticalThreshold": 19}, "system.criticalThreshold"),
        ({"resistance__magical__reduction": 3}, "system.resistance.magical.reduction"),
        (
            {"attack__damage": {"parts": [MAIN, {"applyTo": "stress"}]}},
            "system.attack.damage.parts.1",
        ),
    ],
)
def test_a_setting_that_is_not_played_is_named(paths, field):
    result = imported(changed(NEWT, **paths))
    assert result.out == NEWT_LINE + "\n"
    assert f"left out: `{field}`" in result.err


@pytest.mark.parametrize(
    ("actor", "said"),
    [
        (changed(NEWT, difficulty=None), "`system.difficulty` is missing"),
        (
            changed(
                NEWT, attack__damage__main__value__custom={"enabled": True, "formula": "@tier"}
            ),
            '`system.attack.damage.main.value.custom.formula` is "@tier"',
        ),
        (NEWT | {"type": "companion"}, 'Its `type` is "companion"'),
        (NEWT | {"type": "character"}, "no class"),
    ],
)
def test_a_broken_actor_stops_no_other(actor, said):
    result = imported([actor, NEWT])
    assert (result.status, result.out) == (2, NEWT_LINE + "\n")
    assert said in result.err


def sheet(actor):
    result = imported(actor)
    assert result.status == 0, result.err
    return Fight.parse(f"system daggerheart\n{result.out}").steps[1].events[0]


@pytest.mark.parametrize("old", [False, True])
def test_a_characters_numbers_are_derived(old):
    def choice(kind, value=1, *data):
        return {"type": kind, "value": value, "data": list(data)}

    levelups = {
        "2": {
            "achievements": {"proficiency": 1},
            "selections": [choice("trait", None, "agility", "finesse"), choice("hitPoint")],
        },
        "3": {
            "achievements": {"proficiency": None},
            "selections": [choice("stress"), choice("evasion"), choice("experience", 1, "x1")],
        },
    }
    light = effect("Light", "evasion", 1, old=old)
    actor = character(
        item("armor", "Oilskin", light, **(OLD_ARMOR if old else NEW_ARMOR)),
        item("subclass", "Pilot", spellcastingTrait="instinct"),
        weapon("Gaff", effect("True", "bonuses.roll.primaryWeapon.bonus", 1, old=old)),
        level=3,
        levelups=levelups,
        experiences={"x1": {"name": "Rivers", "value": 2}},
        scars={"s1": {}} if old else 1,
        resources__hope={"value": 4},
        resources__hitPoints={"value": 2, "max": 0 if old else None},
        resources__stress={"value": 0, "max": 6 if old else None},
    )
    result = imported(actor)
    assert result.out.splitlines() == [
        "pc Ana level 3 evasion 13 hp 7 stress 7 hope 4 armor 3 thresholds 8/14 proficiency 2 "
        "agility +3 finesse +1 presence -1 spellcast instinct hp-marked 2 armor-marked 1 scars 1",
        "experience Ana Rivers +3",
        "weapon Ana Gaff trait agility range melee dice d8+1 physical bonus +1",
    ]
    assert "already in its numbers: Light and True." in result.err
    assert "Its level-ups are added" in result.err


def test_without_armor_the_thresholds_are_the_level_and_its_double():
    found = sheet(character(item("armor", "Spare", **NEW_ARMOR | {"equipped": False}), level=4))
    assert (found.major, found.severe, found.armor) == (4, 8, 0)


QUICK = effect("Quick", "evasion", 1)
PILOT = item("subclass", "Pilot", featureState=2)


@pytest.mark.parametrize(
    ("items", "evasion"),
    [
        ([item("feature", "A", QUICK)], 12),
        ([item("feature", "A", effect("A", "evasion", 2.0))], 13),
        ([item("feature", "A", QUICK | {"disabled": True})], 11),
        ([item("feature", "A", QUICK | {"transfer": False})], 11),
        ([weapon("A", QUICK, equipped=False)], 11),
        ([item("domainCard", "A", QUICK, inVault=False)], 12),
        ([item("domainCard", "A", QUICK, inVault=True)], 11),
        ([item("domainCard", "A", QUICK, inVault=True, vaultActive=True)], 12),
        ([item("domainCard", "A", QUICK, domain="bone", domainTouched=4)], 11),
        ([PILOT, item("feature", "A", QUICK, identifier="specialization")], 12),
        ([PILOT, item("feature", "A", QUICK, identifier="mastery")], 11),
        ([PILOT, item("feature", "A", QUICK, granter={"identifier": "mastery"})], 11),
        ([item("class", "Second", evasion=9, hitPoints=5, isMulticlass=True)], 11),
        ([item("feature", "A", effect("A", "evasion", "@system.traits.agility.value + 1"))], 14),
        ([item("feature", "A", effect("A", "evasion", "ITEM.@system.tier"), tier=3)], 14),
        ([item("feature", "A", effect("A", "evasion", "ceil(@traits.agility.value / 4)"))], 12),
        ([item("feature", "A", effect("A", "evasion", 2, "subtract"))], 9),
        ([item("feature", "A", effect("A", "evasion", 5, "override"), QUICK)], 5),
    ],
)
def test_only_the_effects_in_force_count(items, evasion):
    assert sheet(character(*items)).evasion == evasion


@pytest.mark.parametrize(
    "odd",
    [
        effect("Odd", "evasion", "@system.traits.agility.value / 4"),
        effect("Odd", "evasion", "1d4"),
        effect("Odd", "evasion", 1, "custom"),
        effect("Odd", "evasion", 1, system={"conditionals": [{"type": "status"}]}),
        effect("Odd", "evasion", 1, system={"rangeDependence": {"enabled": True, "range": "far"}}),
        effect("Odd", "rules.runeWard", 1),
    ],
)
def test_an_effect_that_is_not_understood_is_named_and_left_out(odd):
    result = imported(character(item("loot", "Charm", odd)))
    assert " evasion 11 " in result.out
    assert "left out, in whole or in part: Odd." in result.err


@pytest.mark.parametrize(("worn", "expected"), [(False, (4, 10, 19)), (True, (3, 6, 12))])
def test_an_armor_effect_may_hold_only_without_armor(worn, expected):
    value = {
        "max": "4",
        "interaction": "inactive",
        "damageThresholds": {"major": "9", "severe": "18"},
    }
    bones = {"name": "Bones", "system": {"changes": [{"type": "armor", "value": value}]}}
    armor = item("armor", "Oilskin", **NEW_ARMOR | {"equipped": worn})
    found = sheet(character(item("domainCard", "Bones", bones), armor))
    assert (found.armor, found.major, found.severe) == expected


@pytest.mark.parametrize(("reach", "dice"), [("melee", "d8+3"), ("far", "d8+1")])
def test_a_paired_bonus_counts_for_a_melee_primary_alone(reach, dice):
    near = {"rangeDependence": {"enabled": True, "type": "withinRange", "range": "melee"}}
    paired = effect("Twinned", "bonuses.damage.primaryWeapon.bonus", 2, system=near)
    result = imported(
        character(
            weapon("Knife", paired, secondary=True, features=["paired"]),
            weapon("Oar", reach=reach, features=["powerful", "lockedOn"]),
        )
    )
    assert result.out.splitlines()[1:] == [
        f"weapon Ana Oar trait agility range {reach} dice {dice} physical drop-lowest",
        "weapon Ana Knife trait agility range melee dice d8+1 physical",
    ]
    assert "type their effects: Locked On." in result.err
    assert ("in part: Twinned" in result.err) == (reach == "far")


def test_a_plain_gear_feature_that_has_lost_its_effect_is_manual():
    assert "their effects: Heavy." in imported(character(weapon("Oar", features=["heavy"]))).err


def test_no_value_of_the_wrong_kind_gives_a_traceback():
    def spoiled(value):
        members = value.items() if isinstance(value, dict) else enumerate(value)
        for key, inner in members:
            deeper = spoiled(inner) if isinstance(inner, dict | list) else ()
            for other in (None, "x", -1, [[]], {"x": []}, *deeper):
                yield {**value, key: other} if isinstance(value, dict) else [other]

    ana = character(item("armor", "Oilskin", QUICK, **NEW_ARMOR), weapon("Oar", features=["x"]))
    actors = [*spoiled(NEWT), *spoiled(ana), NEWT | {"name": "Last"}]
    result = imported(actors)
    assert result.status == 2
    assert result.out.splitlines()[-1].startswith("adversary Last ")
