import pytest

from tests.support import given


def party(**agi):
    sheets = (f"character {who} side {who} hp 9 agi {n} est 5 ene 5" for who, n in agi.items())
    return given("system stand", *sheets)


@pytest.mark.parametrize(("face", "order"), [(6, "Bo Al"), (8, "Al Bo")])
def test_the_highest_d20_plus_agi_goes_first(face, order):
    fight = party(Al=3, Bo=0).when(f"initiative Al {face} Bo 10")
    fight.then(f"order {order}", f"turn {order[:2]} round 1")


def test_a_stand_makes_no_difference():
    fight = party(Al=0, Bo=0).when("stand Al Ace power B speed S +9 dur 5", "initiative Al 9 Bo 10")
    fight.then("order Bo Al")


def test_a_tie_goes_to_the_higher_agi_without_another_roll():
    fight = party(Al=0, Bo=3)
    fight.refuses("initiative Al 10 20 Bo 7 1", "stand.initiative", "rolls 1 d20")
    fight.when("initiative Al 10 Bo 7").then("order Bo Al")


def test_those_still_tied_roll_until_they_differ():
    fight = party(Al=1, Bo=1)
    fight.refuses("initiative Al 10 Bo 10", "core.dice", "1d20", "tie break")
    fight.refuses("initiative Al 10 4 Bo 10 4", "core.dice")
    fight.when("initiative Al 10 4 2 Bo 10 4 3").then("order Bo Al")


def test_only_those_still_tied_roll_again():
    fight = party(Al=1, Bo=1, Cy=1).when("initiative Al 10 9 19 Bo 10 15 Cy 10 9 20")
    fight.then("order Bo Cy Al")


def test_separate_ties_are_broken_separately():
    fight = party(Al=0, Bo=0, Cy=0, Di=0).when("initiative Al 5 20 Bo 5 19 Cy 6 1 Di 6 2")
    fight.then("order Di Cy Al Bo")


def test_the_first_line_covers_everyone():
    party(Al=0, Bo=0).refuses("initiative Al 10", "core.dice", "Bo")
    fight = party(Al=30, Bo=0, Cy=-30).when("seed 1", "initiative Bo 10")
    fight.then("order Al Bo Cy")


@pytest.mark.parametrize("line", ["Al move", "Al end", 'Al act "x"', "Al attack Bo roll 1"])
def test_nobody_acts_before_initiative(line):
    party(Al=0, Bo=0).refuses(line, "stand.initiative").then("turn none order none")


def test_initiative_is_rolled_once():
    fight = party(Al=0, Bo=0).refuses("initiative Al 3 Al 4 Bo 5", "stand.initiative")
    fight.when("initiative Al 3 Bo 5").refuses("initiative Al 20", "stand.initiative")
    fight.refuses("initiative", "stand.initiative")


@pytest.mark.parametrize("face", [0, 21])
def test_the_face_is_a_d20s(face):
    party(Al=0).refuses(f"initiative Al {face}", "core.dice", "d20")


@pytest.mark.parametrize(
    ("agi", "face", "order"),
    [
        (1, 15, "Cy Al Bo"),
        (2, 13, "Cy Al Bo"),
        (1, 14, "Al Cy Bo"),
        (0, 15, "Al Cy Bo"),
        (1, 4, "Al Bo Cy"),
    ],
)
def test_a_latecomer_is_placed_by_total_and_agi_after_anyone_still_tied(agi, face, order):
    fight = party(Al=1, Bo=1).when("initiative Al 14 Bo 4")
    fight.when(f"character Cy side x hp 9 agi {agi} est 1 ene 1")
    fight.refuses("Cy move", "stand.initiative").when(f"initiative Cy {face}")
    fight.then(f"order {order}", "turn Al round 1", "Al pa 2")


def test_a_latecomer_ahead_of_the_holder_waits_for_the_next_round():
    fight = party(Al=0, Bo=0).when("initiative Al 14 Bo 4")
    fight.when("character Cy side x hp 9 agi 0 est 1 ene 1", "initiative Cy 20", "Al end")
    fight.then("turn Bo round 1").when("Bo end").then("turn Cy round 2")
