"""`why`, audit and what-if in a fight with abilities."""

import json

import pytest

from engine import Fight, InputError, Refused
from tests.support.cards import BRACE, FEARLESS, FORESEE, NIMBLE, SHIELD, WITH_FEAR, field, fight
from tests.support.cli import refight
from tests.support.daggerheart import GM_TURN
from tests.support.stand import duel

FUMBLE = "Fumble { when misses if face is 1 { self mark 1 stress } }"
LUCK = "Luck { when rolled { pay 1 stress; bonus 1 } }"
#: A question at every stage, which silence declines.
NAGGING = (
    "Nag { when rolled { optional; bonus 1 }; when rolled-damage { optional; add-damage 1 };"
    " when takes-damage { optional; halve-damage }; when would-mark { optional; lower severity } }"
)
SHIELDED = (GM_TURN, "Ogre attack Bo roll 15 damage 10", "Ana use Shield", "Ana use Brace")


def last_step(of):
    return str(of.why_step(len(of.steps)))


@pytest.mark.parametrize(
    ("lines", "name", "value", "terms"),
    [
        ("raise evasion by 2", "evasion", 14, "+ 2 Knack"),
        ("set evasion to 9", "evasion", 9, "- 3 Knack"),
        ("raise thresholds by 1", "severe", 13, "+ 1 Knack"),
        ("lower armor-slots by 1", "armor", 2, "- 1 Knack"),
        ("raise hp-slots by 1", "hp-max", 7, "+ 1 Knack"),
    ],
)
def test_a_ledger_names_the_ability_behind_a_field(lines, name, value, terms):
    ledger = fight(f"ability Bo Knack {{ {lines} }}").why("Bo", name)
    assert ledger.value == value
    assert f"Abilities give it {terms}." in str(ledger)


def test_a_step_names_the_abilities_in_a_defence_and_in_thresholds():
    told = last_step(fight(NIMBLE, GM_TURN, "Ogre attack Bo roll 15 damage 5"))
    assert "Bo's Evasion is 14 with + 2 Nimble." in told
    assert "Bo's thresholds 6/12 are as on the sheet." in told
    assert "Bo's Major threshold is 7 with + 1 Nimble." in told


def test_replaced_dice_are_not_put_down_to_proficiency():
    swap = "ability Ana Swap { when rolls-damage { replace-damage 3d4 } }"
    assert "is the number of dice" not in last_step(fight(swap, f"{WITH_FEAR} damage 1 1 1"))
    late = last_step(fight(FEARLESS, WITH_FEAR, "Ana use Fearless damage 6"))
    assert "Ana's Proficiency of 1 is the number of dice in 1d8+1." in late


def test_a_ledger_quotes_the_attack_and_each_answer_on_the_way():
    """12 is Severe for Ana: 3 HP, less one for Brace and one for the slot."""
    ledger = fight(SHIELD, BRACE, *SHIELDED, "Ana armor").why("Ana", "hp")
    assert ledger.value == 1
    assert ledger.entries[-1].action.command.actor == "Ogre"
    places = [str(ledger).index(words) for words in ("[10]", "With Shield", "Brace turns", "Slot,")]
    assert places == sorted(places)


def test_a_fight_with_holds_is_sound_and_plays_again_the_same():
    played = fight(SHIELD, BRACE, FORESEE, *SHIELDED, "Ana armor", "Ana attack Ogre roll 1 2")
    assert played.audit().ok
    assert played.whatif().difference.same
    assert played.rulings().unsound_at is None


def test_an_answer_beside_armor_is_dropped_with_its_ability():
    played = fight(
        BRACE, GM_TURN, "Ogre attack Ana roll 15 damage 10", "Ana use Brace", "Ana armor"
    )
    report = played.whatif(drop=[8])
    assert [step.command.feature for step in report.dropped] == ["Brace"]
    assert (field(played, "Ana", "hp"), field(report.fight, "Ana", "hp")) == (1, 2)


def test_damage_thrown_on_an_answer_stays_when_the_question_goes():
    played = fight(FEARLESS, WITH_FEAR, "Ana use Fearless damage 6")
    report = played.whatif(drop=[8])
    assert not report.drawn
    assert (field(report.fight, "Ogre", "hp"), field(report.fight, None, "fear")) == (2, 1)


def test_seeded_damage_stays_when_an_answer_is_put_before_it():
    for seed in range(4):
        script = fight(FEARLESS).script().replace("\n", f"\nseed {seed}\n", 1)
        played = Fight.parse(f"{script}{WITH_FEAR}\nAna pass\n")
        report = played.whatif(replace={len(played.steps): "Ana use Fearless"})
        amounts = [
            [e.amount for step in each.steps for e in step.events if hasattr(e, "formulas")]
            for each in (played, report.fight)
        ]
        assert amounts[0] == amounts[1]
        assert report.fight.audit().ok


def test_new_damage_on_the_attack_beats_that_of_its_answer():
    played = fight(FEARLESS, WITH_FEAR, "Ana use Fearless damage 6")
    report = played.whatif(replace={9: f"{WITH_FEAR} damage 1"})
    assert field(report.fight, "Ogre", "hp") == 1


@pytest.mark.parametrize(
    "lines",
    [
        (f"{WITH_FEAR} damage 6",),
        (GM_TURN, "Ogre attack Ana roll 15 damage 10", "Ana armor"),
        (FEARLESS, WITH_FEAR, "Ana use Fearless damage 6"),
        (FORESEE, GM_TURN, "Ogre attack Ana roll 15", "Ana use Foresee effect-roll 1 damage 9"),
        (
            "ability Ana Burn { action { attack weapon; on-hit { mark 1d3 stress; deal 1d20 } } }",
            "Ana attack Ogre with Burn roll 9 4 damage 6 effect-roll 3 17",
        ),
        (
            "ability Ana Burn { action { deal 1d4; deal 1d6; may { deal 1d8 } } }",
            "Ana use Burn on Ogre damage 2 effect-roll 5",
            "Ana use Burn damage 7",
        ),
        (
            "feature Ogre Quake targets foes then react agility 9 then on-failure deal 2d6",
            GM_TURN,
            "Ogre use Quake on Ana Bo damage 3 4",
            "Ana react roll 1 2",
            "Bo react roll 9 2",
        ),
    ],
)
def test_questions_that_are_declined_move_no_die(lines):
    played = fight(*lines)
    played.settle()
    added = played.whatif(house_rules=[NAGGING])
    assert (added.drawn, added.illegal, added.dropped, added.difference.changes) == ((),) * 4
    assert added.fight.audit().ok
    back = added.fight.whatif(without=["Nag"])
    assert (back.drawn, back.illegal, played.diff(back.fight).changes) == ((),) * 3


def test_a_house_rule_is_added_removed_and_replaced():
    played = fight(GM_TURN, "Ogre attack Ana roll 1")
    added = played.whatif(house_rules=[FUMBLE])
    assert added.difference.house_rules == (("Fumble", "added"),)
    assert added.difference.first_step == 9
    assert field(added.fight, "Ogre", "stress") == 1
    assert field(added.fight.whatif(without=["fumble"]).fight, "Ogre", "stress") == 0
    harsher = added.fight.whatif(house_rules=[FUMBLE.replace("mark 1", "mark 2")])
    assert harsher.difference.house_rules == (("Fumble", "changed"),)
    assert field(harsher.fight, "Ogre", "stress") == 2


def test_a_house_rule_of_the_stand_game():
    played = duel("Lia attack Rui roll 1").fight
    report = played.whatif(house_rules=["Slip { when rolled if face is 1 { self lose 1 est } }"])
    assert field(report.fight, "Lia", "est") == field(played, "Lia", "est") - 1


def test_a_house_rule_waits_for_what_it_names():
    played = fight("countdown Doom 5", GM_TURN, "Ogre attack Ana roll 1")
    report = played.whatif(house_rules=["Dread { when misses { tick Doom } }"])
    assert field(report.fight, None, "countdowns") == ("Doom=4",)
    with pytest.raises(Refused, match="no countdown"):
        played.whatif(house_rules=["Dread { when misses { tick Gloom } }"])


def test_a_slip_in_a_house_rule_is_pointed_at():
    with pytest.raises(InputError) as caught:
        fight().whatif(house_rules=["Odd { when mises { gain 1 fear } }"])
    assert (caught.value.place.file, caught.value.place.column) == ("--house-rule", 12)
    with pytest.raises(InputError, match='no house rule "Luk"'):
        fight(f"house-rule {LUCK}").whatif(without=["Luk"])


def test_the_command_line(tmp_path):
    file = tmp_path / "a.fight"
    file.write_text(fight(f"house-rule {LUCK}", GM_TURN, "Ogre attack Ana roll 1").script())
    result = refight("whatif", file, "--house-rule", FUMBLE, "--without", "Luck", "--json")
    report = json.loads(result.out)
    assert report["house_rules"] == [
        {"name": "Luck", "change": "removed"},
        {"name": "Fumble", "change": "added"},
    ]
    assert report["state"]["combatants"]["Ogre"]["stress_marked"] == 1
