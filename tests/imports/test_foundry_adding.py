"""Foundry VTT's records under `library` and `add`. All of them are invented."""

import json

import pytest

from tests.support import refight
from tests.support.foundry import (
    D8,
    MAIN,
    NEW_ARMOR,
    NEWT,
    changed,
    character,
    effect,
    item,
    weapon,
)
from tests.support.imports import imported, with_files

OGRE = "adversary Ogre difficulty 10 thresholds 10/20 hp 9 stress 6 attack +2 range melee dice 1d6"
BO = (
    "pc Bo level 1 evasion 10 hp 6 stress 6 hope 4 thresholds 6/12 proficiency 2 knowledge +2 "
    "spellcast knowledge"
)


@pytest.fixture
def play(tmp_path):
    """Plays the lines with each record in a file of its own, and gives the notices."""

    def played(records, *lines):
        for n, record in enumerate(records):
            (tmp_path / f"{n}.json").write_text(json.dumps(record))
        start = ("system daggerheart", f'library "{tmp_path.as_posix()}"', OGRE, BO)
        fight = with_files("\n".join((*start, *lines)))
        assert not fight.failed_claims, fight.failed_claims
        return "\n".join(map(str, fight.notices))

    return played


def cost(key, value=1):
    return [{"key": key, "value": value}]


def blast(count, kind="magical", **more):
    main = MAIN | {"type": [kind], "value": D8 | {"flatMultiplier": count}}
    return {"type": "attack", "actionType": "action", "damage": {"main": main}, **more}


def said(kind, name, text, *actions, effects=(), **system):
    own = {f"a{n}": action for n, action in enumerate(actions)}
    return item(kind, name, *effects, description=f"<p>{text}</p>", actions=own, **system)


def card(name, text, *actions, **more):
    return said("domainCard", name, text, *actions, domain="reed", **more)


def listed(record):
    return refight("library", "-", stdin=json.dumps(record)).out


HALF_AGILITY = effect("Slippery", "evasion", "ceil(@system.traits.agility.value / 2)")
SKIN = {
    "max": "3 + @system.traits.agility.value",
    "interaction": "inactive",
    "damageThresholds": {"major": "7 + (@tier - 1) * 2", "severe": "15 + max(0, (@tier - 2) * 3)"},
}
HIDE = {"name": "Hide", "system": {"changes": [{"type": "armor", "value": SKIN}]}}


@pytest.mark.parametrize("way", ["add Ana", 'import "{}" Ana'])
def test_formulas_give_the_same_sheet_both_ways(play, tmp_path, way):
    ana = character(
        card("Slippery", "", effects=[HALF_AGILITY]),
        card("Hide", "", effects=[HIDE]),
        level=5,
        traits__agility__value=3,
    )
    # Tier 3: 7 + 4 and 15 + 3, each with the level once.
    expected = "expect Ana evasion 13 major 16 severe 23"
    play([ana], way.format(tmp_path.as_posix()), expected, "gm set Ana armor-marked 6")


PHYSICAL = [{"type": "damageType", "damageType": "physical"}]
LEVEL = "@system.levelData.level.current"
DRILLS = [
    effect("Drill", "bonuses.damage.physical.bonus", LEVEL),
    effect("Drill", "bonuses.damage.physical.bonus", LEVEL, old=True),
    effect("Drill", "bonuses.damage.bonus", LEVEL, system={"conditionals": PHYSICAL}),
]


@pytest.mark.parametrize("drill", DRILLS)
@pytest.mark.parametrize("way", ["add Ana", 'import "{}" Ana'])
@pytest.mark.parametrize(("face", "marked"), [(5, 1), (6, 2)])
def test_a_damage_bonus_counts_once(play, tmp_path, drill, way, face, marked):
    ana = character(item("feature", "Drill", drill), weapon("Oar"), level=3)
    # The die, 1 for the Oar and 3 for the level, against a Major of 10.
    attack = f"Ana attack Ogre roll 9 4 damage {face}"
    play([ana], way.format(tmp_path.as_posix()), attack, f"expect Ogre hp-marked {marked}")


@pytest.mark.parametrize(
    ("tests", "bonus"),
    [
        ([{"type": "actionType", "actionTypes": ["attack"], "traits": []}], True),
        ([{"type": "weaponRestriction", "weaponType": "primary"}], True),
        ([{"type": "weaponRestriction", "weaponType": "secondary"}], False),
        ([{"type": "actionType", "actionTypes": ["attack"], "traits": ["finesse"]}], None),
        ([{"type": "actionType", "actionTypes": ["spellcast"]}], None),
        ([], None),
    ],
)
def test_conditionals_say_what_a_roll_bonus_is_for(tests, bonus):
    aim = effect("Aim", "bonuses.roll.bonus", 2, system={"conditionals": tests})
    result = imported(character(item("feature", "Aim", aim), weapon("Oar")))
    assert ("bonus +2" in result.out) == bool(bonus)
    assert ("in part: Aim" in result.err) == (bonus is None)


def test_a_published_card_gives_its_bonus_in_place_of_its_effect(play):
    ana = character(card("Untouchable", "", effects=[HALF_AGILITY]), traits__agility__value=3)
    play(
        [ana],
        "add Ana",
        "expect Ana evasion 13",
        "amend pc Ana agility +5",
        "expect Ana evasion 14",
    )


def test_a_feature_whose_effect_says_it_all_is_not_called_manual():
    assert "manual" not in imported(character(card("Slippery", "", effects=[HALF_AGILITY]))).err


def test_gear_keeps_an_effect_that_reads_the_sheet(play):
    grip = effect("Grip", "damageThresholds.major", "@system.traits.agility.value", old=True)
    ana = character(item("armor", "Oilskin", grip, **NEW_ARMOR))
    play([ana], "add Ana", "expect Ana major 8 severe 12 armor-marked 1")


def test_marks_may_fill_a_slot_that_an_ability_gives(play):
    calm = item("feature", "Calm", effect("Calm", "resources.stress.max", 1))
    play([character(calm, resources__stress__value=7)], "add Ana", "expect Ana stress-marked 7")


SPARK = (
    "Make a Spellcast Roll against a target within Far range. On a success, deal 2d8 magic damage."
)
CAST = blast(2, roll={"type": "spellcast"}, range="far")


def test_a_homebrew_card_plays_its_action(play):
    spark = card("Spark", SPARK, CAST)
    attack = "Bo attack Ogre with Spark roll 6 2 damage 5 5"
    play([spark], "add Spark to Bo", attack, "expect Ogre hp-marked 2")
    assert "Spark: automatic" in listed(spark)


@pytest.mark.parametrize(
    ("text", "status"),
    [
        (SPARK.replace("2d8", "3d8"), "manual"),
        (SPARK.replace("Far", "Close"), "manual"),
        (SPARK.replace("magic", "physical"), "manual"),
        (f"When it rains, {SPARK}", "manual"),
        (f"{SPARK} If they are wet, they take double.", "manual"),
        (f"{SPARK} If they are wet, they drop what they hold.", "partial"),
    ],
)
def test_an_action_is_played_only_as_far_as_its_text_agrees(text, status):
    assert f"Spark: {status}" in listed(card("Spark", text, CAST))


def test_an_adversarys_action_may_call_for_a_reaction_roll(play):
    save = {"trait": "agility", "difficulty": 14, "damageMod": "half"}
    spit = blast(2, save=save, range="close", cost=cost("fear"), target={"amount": 1})
    newt = NEWT | {"items": [said("feature", "Spit", "", spit, featureForm="action")]}
    play(
        [newt],
        'add "Giant Newt" as Newt',
        "gm set fear 3",
        "gm take consequence",
        "Newt use Spit on Bo effect-roll 7 7",
        "Bo react roll 9 8",
        "expect Bo hp-marked 2",
        "expect fear 2",
    )


@pytest.mark.parametrize("opening", ["<p>", '<p class="Card">'])
def test_each_spell_of_a_book_has_its_own_price(play, opening):
    spells = {"Fog": "Spend 2 Hope to hide the shore.", "Ebb": "Mark a Stress to drain a pool."}
    text = "".join(f"{opening}<em><strong>{n}:</strong></em> {t}</p>" for n, t in spells.items())
    actions = {
        "a": {"type": "effect", "name": "Fog", "cost": cost("hope", 2)},
        "b": {"type": "effect", "name": "Ebb", "cost": cost("stress")},
    }
    book = item("domainCard", "Tides", description=text, actions=actions, type="grimoire")
    play(
        [book],
        "add Tides to Bo",
        "Bo use Fog",
        "expect Bo hope 2 stress-marked 0",
        "Bo use Ebb",
        "expect Bo hope 2 stress-marked 1",
    )


def test_a_cost_that_the_text_disputes_is_told(play):
    fog = card("Fog", "Spend 3 Hope to hide the shore.", {"type": "effect", "cost": cost("hope")})
    notices = play([fog], "add Fog to Bo", "Bo use Fog", "expect Bo hope 3")
    assert "costs 3 hope by its text and 1 hope by its action. The action is followed" in notices


def test_an_effect_that_the_text_disputes_is_told():
    quick = said("feature", "Quick", "Gain +3 Evasion.", effects=[effect("Quick", "evasion", 2)])
    assert "Quick: partial - checking its text" in listed(quick)


def test_a_character_has_as_many_potions_as_the_sheet(play):
    value = {"applyTo": "hitPoints", "value": D8}
    heal = {"type": "healing", "damage": {"resources": {"hitPoints": value}}}
    ana = character(
        said("consumable", "Tea", "Clear 1d8 HP.", heal, quantity=2), resources__hitPoints__value=5
    )
    drink = "Ana use Tea effect-roll 2"
    play([ana], "add Ana", drink, drink, "expect Ana hp-marked 1", f"expect refused {drink}")


def linked(kind, name, *links, **system):
    features = [{"type": rank, "item": f"Compendium.x.Item.{own}"} for rank, own in links]
    return item(kind, name, features=features, **system)


def boon(name, key, value):
    return item("feature", name, effect(name, key, value)) | {"_id": name.lower()}


def test_a_whole_pc_is_built_from_items_in_their_own_files(play):
    records = [
        linked("class", "Ferryman", ("class", "steady"), evasion=9, hitPoints=6),
        linked("subclass", "Pilot", ("foundation", "quick"), ("mastery", "swift")),
        linked("ancestry", "Otter", ("primary", "lost")),
        boon("Steady", "damageThresholds.severe", 3),
        boon("Quick", "evasion", 1),
        boon("Swift", "evasion", 4),
        item("armor", "Oilskin", effect("Light", "evasion", 1), **NEW_ARMOR),
        weapon("Oar"),
        {"name": "Boats", "type": "Item", "_key": "!folders!f1"},
    ]
    notices = play(
        records,
        "add Ferryman as Ana with Pilot with Otter with Oilskin with Oar",
        "expect Ana evasion 11 major 6 severe 15",
        'add "Pilot Mastery" to Ana',
        "expect Ana evasion 15",
    )
    assert "Otter: It lacks 1 of its features" in notices
    assert notices.count("It lacks") == 1


def test_a_packs_folders_are_no_faults(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(NEWT))
    (tmp_path / "b.json").write_text(json.dumps({"name": "Tier 1", "_key": "!folders!f1"}))
    result = refight("library", str(tmp_path))
    assert (result.status, result.err) == (0, "")


def form(name, evasion):
    bite = {"trait": "agility", "attackRange": "melee", "damageFormula": "@profd8 + 2"}
    shape = effect(name, "evasion", evasion, type="beastform")
    shape["system"]["changes"].append({"type": "standardAttack", "value": bite})
    return item("beastform", name, shape, tier=1, features=["Item.shelled"])


def test_a_beastform_has_its_numbers_while_it_lasts(play):
    ana = character(item("feature", "Beastform", originItemType="class"))
    ana["items"][0]["name"] = "Druid"
    play(
        [
            ana,
            form("Crab", 2),
            form("Eel", 3),
            boon("Shelled", "damageThresholds.severe", 4),
        ],
        "add Ana",
        "expect Ana evasion 11 severe 2",
        "Ana use Beastform pick Crab",
        "expect Ana evasion 13 severe 6 stress-marked 1",
        "Ana use Beastform pick Eel",
        "expect Ana evasion 14 severe 6 stress-marked 2",
        "Ana attack Ogre with Eel roll 9 4 damage 8",
        "expect Ogre hp-marked 2",
    )


def test_a_character_saved_in_a_beastform_comes_in_their_own_shape(play):
    shape = effect("Crab", "evasion", 2, type="beastform", system={"featureIds": ["shelled"]})
    ana = character(boon("Shelled", "damageThresholds.severe", 4)) | {"effects": [shape]}
    assert "in part: Crab" in play([ana], "add Ana", "expect Ana evasion 11 severe 2")


ODD_LEVEL = {"2": {"selections": [{"type": "luck", "value": 1}]}}


@pytest.mark.parametrize(
    ("record", "line", "field"),
    [
        (changed(NEWT, armorClass=3), 'add "Giant Newt"', "system.armorClass"),
        (changed(NEWT, resources__rage={"max": 3}), 'add "Giant Newt"', "system.resources.rage"),
        (changed(NEWT, attack__cost=cost("fear")), 'add "Giant Newt"', "system.attack.cost"),
        (changed(NEWT, experiences__x={"name": "Mud"}), 'add "Giant Newt"', "experiences.x"),
        (character(advantageSources=["Swim"]), "add Ana", "system.advantageSources"),
        (character(level=2, levelups=ODD_LEVEL), "add Ana", "levelups.2.selections.0"),
        (character(item("curse", "Gills", stage=2)), "add Ana", "Gills: system"),
        (character(item("feature", "Oath", toll=2)), "add Ana", "Oath: system.toll"),
        (weapon("Oar", rules={"reach": 2}), "add Oar to Bo", "system.rules"),
        (weapon("Oar", description="Deal 2 more damage."), "add Oar to Bo", "system.description"),
        (card("Fog", "", charges=2), "add Fog to Bo", "system.charges"),
        (linked("community", "Docks", toll=2), "add Docks to Bo", "system.toll"),
    ],
)
def test_a_field_that_is_set_and_not_read_is_named(play, record, line, field):
    assert f"{field}`" in play([record], line)


def test_no_value_of_the_wrong_kind_in_an_item_gives_a_traceback():
    def spoiled(value):
        members = value.items() if isinstance(value, dict) else enumerate(value)
        for key, inner in members:
            deeper = spoiled(inner) if isinstance(inner, dict | list) else ()
            for other in (None, "x", -1, [[]], {"x": []}, *deeper):
                yield {**value, key: other} if isinstance(value, dict) else [other]

    spark = card("Spark", SPARK, CAST | {"cost": cost("hope")}, effects=[DRILLS[2], HIDE])
    whole = (spark, form("Crab", 2), weapon("Oar", HALF_AGILITY), linked("subclass", "A", ("", "")))
    records = [each for record in whole for each in spoiled(record)]
    assert "Last (adversary)" in listed([*records, NEWT | {"name": "Last"}])


def test_spaces_around_a_type_change_nothing():
    assert "Spark: automatic" in listed(card("Spark", SPARK, CAST) | {"type": " domainCard "})
