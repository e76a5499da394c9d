import pytest

from tests.support.daggerheart import DEED, GM_TURN, skirmish

SHORT, LONG = "gm rest short roll 3", "gm rest long roll 3"


def test_the_gm_gains_a_d4_and_on_a_long_rest_one_for_each_pc_in_play():
    skirmish(SHORT, ana="hp-marked 2").then("fear 3", "Ana hp-marked 2 hope 2")
    skirmish(LONG, bo="hp-marked 6 unconscious").then("fear 5")
    skirmish("gm set Bo hp-marked 6", "Bo risk-it-all roll 1 2", LONG).then("fear 4")


@pytest.mark.parametrize(
    ("level", "tier"), [(1, 1), (2, 2), (4, 2), (5, 3), (7, 3), (8, 4), (10, 4)]
)
def test_a_short_rests_move_clears_a_d4_plus_the_acting_pcs_tier(level, tier):
    fight = skirmish(SHORT, ana=f"level {level} stress-marked 6", bo="hp-marked 5")
    fight.when("Ana downtime stress roll 1", "Ana downtime hp on Bo roll 1")
    fight.then(f"Ana stress-marked {5 - tier}", f"Bo hp-marked {4 - tier}")


@pytest.mark.parametrize("track", ["hp", "stress", "armor"])
def test_a_long_rests_move_clears_all_with_no_die(track):
    fight = skirmish(LONG, ana=f"armor 6 {track}-marked 5")
    fight.refuses(f"Ana downtime {track} roll 2", "core.dice")
    fight.when(f"Ana downtime {track}").then(f"Ana {track}-marked 0")


def test_each_standing_pc_has_two_moves():
    fight = skirmish().refuses("Ana downtime hope", "dh.rest")
    fight.when(SHORT, *["Ana downtime hope"] * 2).then("Ana hope 4")
    fight.refuses("Ana downtime hope", "dh.rest").when("Bo downtime hope").then("Bo hope 3")


@pytest.mark.parametrize("line", [f"Bo {DEED}", f"{GM_TURN}\nOgre attack Bo roll 1"])
def test_they_last_until_the_next_attack_or_action_roll(line):
    fight = skirmish(SHORT, "Bo react difficulty 5 roll 1 2", "Ana downtime hope", line)
    fight.refuses("Ana downtime hope", "dh.rest")


@pytest.mark.parametrize("what", ["stress", "hope"])
def test_only_hp_and_armor_may_be_an_allys(what):
    skirmish(LONG).refuses(f"Ana downtime {what} on Bo", "dh.rest")


def test_a_fourth_short_rest_in_a_row_is_refused():
    rest = "gm rest short roll 1"
    fight = skirmish(rest, rest, rest).refuses(rest, "dh.rest", "3 short rests")
    fight.when(f'allow "a safe inn" {rest}', "gm rest long roll 1", rest, rest, rest)
    fight.refuses(rest, "dh.rest")


def test_those_who_prepare_together_gain_two_hope():
    fight = skirmish("gm rest short roll 1", "Ana downtime hope together", "Bo downtime hope")
    fight.then("Ana hope 4", "Bo hope 3").refuses("Bo downtime stress together", "dh.rest")
    fight.when("Bo leave").refuses("Ana downtime hope together", "dh.rest", "nobody")
