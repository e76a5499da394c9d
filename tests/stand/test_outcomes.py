import pytest

from engine.events.stand import HitRolled
from tests.support.stand import duel, notes

FRAIL = "side villains hp 20 agi 1 est 8 ene 10"


@pytest.mark.parametrize(
    ("line", "claim"),
    [
        ("Moon attack Rui hit damage-total 11", "hp 9"),
        ("Moon attack Rui success marks 7", "hp 13 dur 3"),
        ("Moon attack Bell marks 7", "hp 13 dur 0"),
        ("Moon attack Rui kills", "hp 0 dur 3 status dying"),
        ("Moon attack Bell kills", "hp 0 dur 0 status dying"),
        ("Moon attack Rui roll 8 damage-total 22 kills", "hp -2"),
        ("Lia attack Rui miss", "hp 20"),
        ("Lia attack Rui crit", "hp 8"),
        ("Moon attack Rui damage-total 30 marks 6\nRui block success", "hp 14"),
        ("Moon attack Rui kills\nRui block success marks 2", "hp 18"),
        ("Moon attack Rui total 15 hit damage-total 20\nRui block total 15 success", "hp 16"),
    ],
)
def test_an_outcome_stands_in_place_of_dice(line, claim):
    duel(line, rui=FRAIL).then(f"Rui {claim}")


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Lia attack Rui total 10 hit", "10 is below Rui's ND of 11"),
        ("Lia attack Rui roll 11 miss", "11 reaches Rui's ND of 11"),
        ("Lia attack Rui roll 4 marks 2", "4 is below"),
        ("Lia attack Rui roll 19 crit", "shows 19"),
        ("Lia attack Bell roll 20 miss", "always hits"),
        ("Moon attack Rui miss", "even a 1 reaches ND 11"),
        ("Lia attack Rui miss kills", "implies a hit"),
        ("Lia attack Rui roll 11 kills", "does not bring HP 20 to 0"),
        ("Moon attack Bell hit damage-total 8 marks 6", "costs Rui 5 HP after DUR 3, not 6"),
    ],
)
def test_known_numbers_contradict_an_outcome(line, saying):
    duel(rui=FRAIL).refuses(line, "core.outcome", saying)


@pytest.mark.parametrize(
    ("line", "saying"),
    [
        ("Rui block roll 3 success", "is 4 and needs 15"),
        ("Rui dodge roll 18 2 failure", "avoids 1 of 2"),
        ("Rui dodge success", "Every hit is dodged"),
        ("Rui block success", "costs Rui 2 HP, not 10"),
    ],
)
def test_known_numbers_contradict_a_defence(line, saying):
    duel("Moon attack Rui hits 2 total 15 damage-total 10 marks 10").refuses(
        line, "core.outcome", saying
    )


def test_allow_lets_the_word_stand_where_the_damage_lands():
    duel('allow "so it went" Lia attack Rui roll 11 damage 2 kills').then("Rui hp 0 status dying")
    duel('allow "so it went" Lia attack Rui total 3 hit damage-total 9').then("Rui hp 191")


def test_a_seed_draws_nothing_for_an_outcome():
    fight = duel("seed 1", "Moon attack Rui marks 9", "Rui pass").then("Rui hp 191")
    assert not any(getattr(event, "roll", None) for event in fight.events())


def test_damage_dice_need_a_margin():
    duel().refuses("Lia attack Rui hit damage 3", "core.unknown", "`damage-total N`")
    duel("Lia attack Rui hit").refuses("Rui pass", "core.unknown", "margin")


def test_a_rolled_defence_needs_the_attacks_total():
    fight = duel("Lia attack Rui hit damage-total 5")
    fight.refuses("Rui block roll 9", "core.unknown").refuses("Rui dodge roll 9", "core.unknown")


def test_a_counter_takes_a_bonus_and_a_verdict():
    rolled = duel("Lia attack Rui roll 2", "Rui counter bonus 3 roll 8").events(HitRolled)[-1]
    assert (rolled.total, rolled.hit) == (12, True)
    duel("Lia attack Rui roll 2", "Rui counter failure").then("Rui pa-committed 1 ene 9")


def test_a_rolled_counter_needs_its_bonus_even_on_a_20():
    fight = duel("Lia attack Rui roll 2", bell="power B speed D dur 3")
    fight.refuses("Rui counter roll 20", "stand.verdict").when("Rui counter crit damage-total 15")
    fight.then("Lia hp 15")


def test_hits_that_nobody_counted_can_be_dodged():
    notes("Bell attack Lia hit damage-total 9", "Lia dodge success").then("Lia hp 30")
    notes("Bell attack Lia hit damage-total 9", "Lia dodge avoided 2").then("Lia hp 21")
    notes("Bell attack Lia hit").refuses("Lia dodge avoided 2", "core.unknown", "Bell's Speed")


def test_the_dying_cannot_be_brought_to_0():
    duel("Moon attack Rui kills", rui=FRAIL).refuses("Moon attack Rui kills", "core.outcome")
