"""Stress, HP and Fear that an ability meets before they are marked or gained."""

from tests.support.daggerheart import skirmish

PLATED = "ability Ana Plated { when would-mark-stress { pay up-to amount armor; prevent spent } }"
BEAR = "ability Bo Bear { when ally would-mark-stress or would-lose-hp { optional; redirect } }"
FULL = "gm set Ana stress-marked 6"


def test_prevented_stress_does_not_overflow():
    asked = skirmish(FULL, PLATED, "gm stress Ana 2")
    asked.when("Ana use Plated spend 2").then("Ana hp-marked 0 armor-marked 2")


def test_what_is_not_prevented_is_marked():
    skirmish(PLATED, "gm stress Ana 3", "Ana use Plated spend 1").then("Ana stress-marked 2")
    skirmish(FULL, PLATED, "gm stress Ana 2", "Ana pass").then("Ana hp-marked 1 armor-marked 0")


def test_a_cost_is_a_toll_and_a_ruling_is_none():
    dash = "ability Ana Dash { action { pay 1 stress; self gain 1 hope } }"
    fight = skirmish(BEAR, dash, "gm set Ana stress-marked 2").then("Ana stress-marked 2")
    fight.when("Ana use Dash", "Bo use Bear").then("Ana stress-marked 2 hope 3")
    fight.then("Bo stress-marked 1")


def test_hp_from_overflow_can_be_handed_over():
    fight = skirmish(FULL, BEAR, "gm stress Ana 1", "Bo pass", "Bo use Bear")
    fight.then("Ana hp-marked 0").then("Bo hp-marked 1 stress-marked 0")


def test_a_toll_that_marks_more_does_not_loop():
    twice = "ability Ana Twice { when would-mark-stress { self mark amount stress } }"
    skirmish(twice, "gm stress Ana 2").then("Ana stress-marked 4")


def test_each_toll_of_a_line_is_paid_for():
    plate = "ability Ana Plate { when would-mark-stress { pay 1 armor; negate } }"
    hurt = "ability Bo Hurt { action { mark 1 stress; mark 1 stress } }"
    fight = skirmish(plate, hurt, "Ana habit Plate always", "Bo use Hurt on Ana")
    fight.then("Ana stress-marked 0 armor-marked 2")


def test_fear_can_be_kept_from_the_gm():
    calm = "ability Ana Calm { when would-gain-fear { pay 1 hope; prevent 1 } }"
    fight = skirmish(calm, "gm set fear 0", "gm rest short roll 3", "Ana use Calm")
    fight.then("fear 2").then("Ana hope 1")


def test_a_free_one_waits_for_its_dice():
    luck = "ability Ana Luck { when would-mark-stress { prevent faces of amount d6 from 6 } }"
    skirmish(luck, "gm stress Ana 2", "Ana use Luck effect-roll 6 2").then("Ana stress-marked 1")
