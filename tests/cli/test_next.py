"""`refight next` reads back to the same survivors."""

import pytest

from engine import Fight
from tests.support import refight
from tests.support.daggerheart import skirmish
from tests.support.random_play import play
from tests.support.stand import trio

#: What belongs to the scene, and stays behind.
SCENE = {"x", "y", "tokens", "pa", "pa_committed", "moved", "prepared", "initiative"}


def carried(fight, lang="en"):
    result = refight("next", "-", "--lang", lang, stdin=fight.script())
    assert (result.status, result.err) == (0, "")
    return Fight.parse(result.out)


def survivors(fight, incomplete=()):
    """One who has left is there again. An incomplete value may carry over as unknown."""
    unsure = {(who, f"{key}{end}") for who, key in incomplete for end in ("", "_max")}
    return {
        who: {
            key: "standing" if (key, value) == ("status", "left") else value
            for key, value in fields.items()
            if key not in SCENE and (who, key) not in unsure
        }
        for who, fields in fight.state().combatants.items()
        if fields["status"] not in ("dead", "retired", "defeated")
    }


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_hope_fear_scars_wounds_and_the_unconscious_carry_over(lang):
    fight = skirmish(
        """
        option massive-damage on
        gm set fear 7
        gm temp-armor Ana 2
        gm set Ana armor-marked 4
        gm set Ana hope 5
        gm stress Ana 7
        gm condition Ana Cursed special "sunlight"
        gm set Bo hp-marked 6
        Bo avoid-death roll 1
        gm set Wolf hp-marked 5
        gm set Ogre hp-marked 3
        """
    ).fight
    after = carried(fight, lang)
    assert list(after.state().combatants) == ["Ana", "Bo", "Ogre"]
    after.submit(
        "expect Ana hope 5 hp-marked 1 armor 5 armor-marked 4 conditions vulnerable Cursed"
    )
    after.submit("expect Bo status unconscious scars 1 hope-max 5 hp-marked 6")
    after.submit("Ana attack Ogre crit extra 1d20 damage 1 1")  # 31 is twice Severe
    after.submit("expect Ogre hp-marked 7")
    after.submit("expect fear 7")


def test_every_stack_of_a_condition_carries_over():
    first = "gm condition Ana Burn temporary stacking"
    fight = skirmish(
        first, *["gm condition Ana Burn"] * 2, "Ana clear Burn agility difficulty 5 crit"
    )
    assert carried(fight.fight).next_script().count("gm condition") == 2


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_wounds_and_the_dying_carry_over_and_the_dead_do_not(lang):
    fight = trio("gm set Ana hp -5", "gm set Rui hp -1", "gm set Rui dying-turns 2")
    after = carried(fight.when("gm set Lia ene 3.5", "gm set Lia dur 4").fight, lang)
    assert list(after.state().combatants) == ["Lia", "Rui"]
    after.submit("expect Lia ene 3.5 ene-max 12 dur 4 dur-max 12")
    after.submit("expect Rui hp -1 hp-max 200 status dying dying-turns 2")


@pytest.mark.parametrize("number", range(6))
@pytest.mark.parametrize("system", ["stand", "daggerheart"])
def test_every_field_of_every_survivor_reads_back(system, number):
    fight = Fight.parse(play(system, number).fight.to_bytes())
    while fight.questions:
        fight.rewind(len(fight.steps) - 1)
    after = carried(fight)
    incomplete = fight.state().incomplete
    assert survivors(after, incomplete) == survivors(fight, incomplete)
    assert after.next_script() in (fight.next_script(), fight.next_script().partition("\n")[2])


def test_an_open_death_move_must_be_made_first():
    result = refight("next", "-", stdin=skirmish("gm set Ana hp-marked 6").fight.script())
    assert (result.status, result.out) == (2, "")
    assert "Which death move?" in result.err
