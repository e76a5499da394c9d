import pytest

from engine import Fight
from engine.installed import game_named
from tests.support.scenario import given
from tests.support.stand import duel, notes

WHOLE = "side b hp 9 agi 1 est 4 ene 4"


def test_what_a_sheet_leaves_out_is_unknown():
    fight = (
        given("system stand", "character Lia", "stand Lia Moon").then("Lia hp ? dur ? nd ?").fight
    )
    fields = fight.state().combatants["Lia"]
    assert [fields[name] for name in ("hp", "dur", "est", "side", "stand_nd")] == [None] * 5
    assert "None" not in fight.tell()


def test_only_a_whole_sheet_has_an_attack_of_0():
    duel("Lia attack Rui roll 11 damage 2").then("Rui hp 198")
    amended = notes(f"amend character Rui {WHOLE}")
    amended.refuses(
        "Rui attack Lia roll 15", "core.unknown", "amend character Rui attack N", "`hit`"
    )
    amended.when("amend character Rui attack +1", "Rui attack Lia roll 11 damage 4")
    amended.then("Lia hp 26")


def test_the_unknown_stays_so_through_losses_and_costs():
    fight = notes(
        "Moon attack Rui damage-total 9", "Bell attack Lia hits 2 miss", "gm heal Rui hp 3"
    )
    fight.then("Rui hp ? ene ? status standing")


def test_power_b_gives_3_and_another_rank_nothing_known():
    fight = notes("amend stand Rui Bell power B", "Bell attack Lia hits 1 total 12 damage 2")
    fight.then("Lia hp 25").when("amend stand Rui power A")
    fight.refuses("Bell attack Lia hits 1 total 12 damage 2", "core.unknown", "Power bonus")


def test_a_lone_number_is_value_and_maximum_from_here_on():
    fight = notes("Moon attack Rui damage-total 9", "amend character Rui hp 24")
    fight.then("Rui hp 24 hp-max 24").when("amend character Rui hp 15/24").then("Rui hp 15")
    assert "earlier losses are not taken off" in fight.fight.tell()


def test_an_amend_can_follow_a_refused_answer():
    fight = notes("Moon attack Rui hits 1 total 15 hit")
    fight.refuses("Rui pass damage 7", "core.unknown", "Rui's ND")
    fight.when("amend character Rui agi 1", "Rui pass damage 7")
    assert "1 × 1d8: [7] + 3 Power = 10" in fight.fight.tell()


def test_a_skill_is_replaced():
    fight = duel("skill Lia Mend common est 1", "amend skill Lia mend common est 3", "Lia use Mend")
    fight.then("Lia est 7").refuses("amend skill Lia Mand common", "stand.skill", "Mend")


def test_an_amend_must_fit_its_sheet():
    notes().refuses("amend character Rui", "core.setup", "no number")
    notes().refuses("amend stand Rui Moon dur 3", "core.setup", "Bell")
    notes().refuses("amend character Rui hp 9/8", "core.setup")


def test_known_hp_behind_an_unknown_dur_needs_an_outcome():
    fight = notes("amend character Rui hp 24", "Moon attack Bell damage-total 8")
    fight.refuses("Rui pass", "core.unknown", "Bell's DUR", "`marks N`")
    fight.when("Rui pass marks 5").then("Rui hp 19 dur 0")


def test_death_below_0_needs_the_maximum():
    fight = notes("gm damage Rui kills").then("Rui hp 0 status dying")
    fight.refuses("gm damage Rui amount 6", "core.unknown", "maximum HP")
    fight.when("amend character Rui hp 0/24", "gm damage Rui amount 6").then("Rui status dead")


def test_initiative_and_long_moves_need_agi():
    fight = given("system stand", "character Ana", f"character Bo {WHOLE}")
    fight.refuses("initiative Ana 12 Bo 3", "core.unknown", "`total N`")
    fight.refuses("initiative Ana total 4 Bo 3", "core.unknown", "Ana's AGI")
    fight.when("initiative Ana total 12 Bo total 4", "Ana move 2").then("order Ana Bo", "Ana pa 1")
    fight.refuses("Ana move 3", "core.unknown", "Ana's AGI")


@pytest.mark.parametrize(
    "lines",
    [
        "",
        f"amend character Rui {WHOLE}\namend stand Rui power A speed C dur 3",
        "gm damage Bell kills\ngm condition Lia Soaked stacking",
    ],
)
def test_the_next_fight_knows_no_more_and_no_less(lines):
    before = notes(lines).fight
    after = Fight.parse(before.next_script())
    assert after.state().combatants == before.state().combatants
    lacking = [list(game_named("stand").unknowns(f._history.state)) for f in (before, after)]
    assert lacking[0] == lacking[1] != []


def test_an_incomplete_value_is_unknown_in_the_next_fight():
    fight = notes("Bell attack Lia hit", "Lia pass").fight
    assert Fight.parse(fight.next_script()).state().combatants["Lia"]["hp"] is None
