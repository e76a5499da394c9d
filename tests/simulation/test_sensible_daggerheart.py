"""What the sensible policy does in a Daggerheart-compatible fight."""

import pytest

from tests.support.simulation import PARTY, fight, first, played

NO_HOPE = "gm set Ana hope 0\ngm set Beto hope 0"
GM = "gm take consequence"
#: Only the Ogre and Ana are left, so that no choice falls to chance.
ALONE = "\n".join(line for line in PARTY.splitlines() if "Beto" not in line and "Wolf" not in line)
ANA_FALLS = "gm set Ana hp-marked 3\ngm damage Ana amount 1 physical direct\nAna pass"


def test_the_pc_who_waited_longest_attacks_the_foe_nearest_to_falling():
    assert first(PARTY, NO_HOPE) == "Ana attack Wolf"
    acted = "Ana try agility difficulty 5 roll 9 2"
    assert first(PARTY, NO_HOPE, acted, "gm set Ogre hp-marked 6") == "Beto attack Ogre"


def test_it_keeps_to_the_tracker_and_avoids_the_immune():
    assert first(PARTY, NO_HOPE, "option spotlight-tracker on", "gm set Ana tokens 0") == (
        "Beto attack Wolf"
    )
    assert first(PARTY.replace("1d8+1", "1d8+1 immune physical"), NO_HOPE) == "Ana attack Ogre"


def test_hope_goes_on_a_tag_team_and_what_is_spare_on_help_and_experience():
    assert first(PARTY, NO_HOPE, "gm set Ana hope 3") == "Ana tag-team Beto Wolf"
    assert first(PARTY, NO_HOPE, "gm set Beto hope 3") == "Ana attack Wolf"
    assert first(PARTY, NO_HOPE, "gm set Beto hope 4") == "Ana attack Wolf help Beto"
    assert first(ALONE, "experience Ana Duelist +2") == "Ana attack Ogre experience Duelist"


def test_it_chooses_the_roll_that_hit():
    assert first(PARTY, "gm set Ana hope 3", "Ana tag-team Beto Wolf roll 2 1 9 11") == (
        "Ana choose Beto"
    )


@pytest.mark.parametrize(
    ("before", "how", "line"),
    [
        ("", "", "Ana armor"),
        ("option armor-per-hit any", "", "Ana armor 2"),
        ("gm set Ana armor-marked 2", "", "Ana pass"),
        ("", "direct", "Ana pass"),
    ],
)
def test_it_marks_the_armor_that_it_may(before, how, line):
    assert first(PARTY, before, f"gm damage Ana amount 12 physical {how}") == line


def test_death_moves():
    assert first(PARTY, ANA_FALLS) == "Ana avoid-death"
    assert first(PARTY, "gm set Ana scars 5", ANA_FALLS) == "Ana risk-it-all"
    assert first(ALONE, ANA_FALLS) == "Ana risk-it-all"
    asleep = [f"pc {who} level 1 evasion 9 hp 3 stress 3 hp-marked 3 unconscious" for who in "XY"]
    last_stand = fight(ALONE, *asleep, "gm set Ogre hp-marked 6", ANA_FALLS)
    assert played(last_stand) == ["Ana blaze-of-glory", "Ana attack Ogre"]
    assert last_stand.simulate(n=2).to_json()["draws"]["value"] == 1


def test_fear_buys_spotlights_and_interrupts():
    missed = f"{GM}\nOgre attack Ana roll 1"
    assert first(PARTY, "gm set fear 0", missed) == "gm pass"
    assert first(PARTY, "gm set fear 1", missed).startswith("Wolf attack")
    assert first(ALONE, "gm set fear 5", missed) == "gm pass"
    assert first(f"{ALONE} relentless 2", "gm set fear 5", missed) == "Ogre attack Ana"
    assert first(PARTY, "gm set fear 10") == "gm interrupt"


def test_fear_is_saved_for_a_feature():
    quake = "feature Ogre Quake fear 2 range close dice 9d10 targets foes"
    assert first(PARTY, quake, "gm set fear 2", GM, "Ogre attack Ana roll 1") == "gm pass"
    line = first(PARTY, quake, "gm set fear 2", "gm set Wolf hp-marked 3", GM)
    assert sorted(line.split()) == sorted(["Ogre", "attack", "Ana", "Beto", "with", "Quake"])
    assert first(ALONE, quake, "gm set fear 1", GM) == "Ogre attack Ana"


def test_a_slow_adversary_winds_up():
    assert first(f"{ALONE} slow", GM) == "gm spotlight Ogre"


def test_features_that_alter_and_features_that_trigger():
    rage = "feature Ogre Rage stress 1 when attacks then bonus 18"
    # It would nearly always miss her, so that the gain shows on any luck.
    assert (
        first(ALONE.replace("evasion 10", "evasion 20"), rage, GM) == "Ogre attack Ana using Rage"
    )
    assert first(ALONE, rage, "gm set Ogre stress-marked 2", GM) == "Ogre attack Ana"
    hit = "Ana attack Ogre roll 11 9 damage 1"
    thorns = "feature Ogre Thorns reaction stress 1 when damaged then deal 1d6 physical"
    assert first(ALONE, thorns, hit) == "Ogre use Thorns on Ana"
    folly = "feature Ogre Folly reaction when damaged optional then self mark hp 2"
    assert first(ALONE, folly, hit) == "Ogre pass"


def test_features_that_guard_an_ally_or_soften_a_blow():
    cover = "feature Wolf Shelter stress 1 when ally attacked then disadvantage"
    assert (
        first(PARTY, NO_HOPE, cover, "gm set Ogre hp-marked 6") == "Ana attack Ogre using Shelter"
    )
    hide = "feature Ogre Hide stress 1 when takes-damage then halve-damage"
    assert first(ALONE, hide) == "Ana attack Ogre"
    assert first(ALONE, hide, "Ana attack Ogre roll 11 9 damage 8") == "Ogre use Hide"


def test_a_healer_wakes_the_unconscious():
    mend = "feature Ana Mend hope 2 targets 1 then clear hp 2"
    asleep = "pc Cid level 1 evasion 9 hp 3 stress 3 hp-marked 3 unconscious"
    assert first(ALONE, mend, asleep) == "Ana use Mend on Cid"
    assert first(ALONE, mend) == "Ana attack Ogre"


def test_damage_spills_to_other_minions():
    rat = "difficulty 9 thresholds none hp 1 stress 0 attack 0 range melee dice 1 minion 4"
    rats = [f"adversary Rat{n} {rat}" for n in range(4)]
    assert first(PARTY, *rats, "Ana attack Rat0 roll 11 9 damage 8") == "Ana also Rat1 Rat2"


@pytest.mark.parametrize(
    ("where", "pc", "adversary"),
    [
        ("range Ana Ogre close", "attack Ogre approach", "attack Ana approach"),
        ("range Ana Ogre far", "move Ogre melee difficulty 12", "move Ana melee"),
        ("range Ana Ogre out-of-range", "move Ogre far difficulty 12", "move Ana far"),
        ("place Ana 0 0\nplace Ogre 7 0", "attack Ogre to 6 0", "attack Ana to 1 0"),
        ("place Ana 0 0\nplace Ogre 8 0", "move to 7 0 difficulty 12", "move to 1 0"),
    ],
)
def test_it_moves_into_range(where, pc, adversary):
    assert first(ALONE, where) == f"Ana {pc}"
    assert first(ALONE, where, GM) == f"Ogre {adversary}"


def test_nobody_moves_onto_another():
    squares = "place Ana 0 0\nplace Beto 3 0\nplace Wolf 4 0\nplace Ogre 9 9"
    assert first(PARTY, NO_HOPE, squares) == "Ana attack Wolf to 3 -1"


def test_the_restrained_get_free_or_hand_the_spotlight_on():
    held = "range Ana Ogre close\ngm condition Ana restrained"
    assert first(ALONE, f"{held} temporary") == "Ana clear restrained agility difficulty 12"
    assert first(ALONE, held) == "Ana try agility difficulty 12"


def test_a_pc_without_a_weapon_fights_unarmed():
    bare = "\n".join(line for line in ALONE.splitlines() if "Sabre" not in line)
    assert first(bare) == "Ana attack Ogre unarmed strength"


def test_the_report_says_what_could_not_be_played():
    start = fight(PARTY, "feature Ogre Glare", "feature Ana Zap then deal 9d9 magic")
    assert "these do nothing: Glare." in start.simulate(n=1).text()
    assert "cannot tell when to use these: Zap." in start.simulate(n=1).text()


def test_the_random_policy_tries_every_kind_of_command():
    start = fight(PARTY, "gm set Ana hope 6", "range Ana Ogre far")
    verbs = {
        line.split()[1] for run in range(1, 9) for line in played(start, 90, run, policy="random")
    }
    assert verbs >= {"attack", "tag-team", "choose", "armor", "pass", "interrupt", "spotlight"}
