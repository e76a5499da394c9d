import engine
from tests.support.stand import notes

SEEN = "Moon attack Rui total 12 miss", "Moon attack Rui total 17 hit"


def test_both_nds_share_the_bounds_of_one_agi():
    fight = notes(*SEEN).then("Rui nd 13..17 agi 3..7 stand-nd 23..27", "Bell nd 23..27")
    fight.when("Moon attack Bell total 24 miss").then("Rui nd 15..17")


def test_later_totals_use_the_bounds():
    assert notes(*SEEN, "Moon attack Rui total 17").questions == [("Rui", "block", "dodge", "pass")]
    assert notes(*SEEN, "Moon attack Rui total 12").questions == [("Rui", "counter", "pass")]
    notes(*SEEN).refuses("Moon attack Rui total 15", "core.unknown", "13 to 17")


def test_bounds_that_meet_give_the_margin():
    fight = notes("Moon attack Rui total 12 miss", "Moon attack Rui hits 1 total 13 hit damage 6")
    fight.then("Rui nd 13").refuses("Moon attack Rui total 12 hit", "core.bounds")


def test_a_natural_20_bounds_nothing():
    notes("Moon attack Rui roll 20", "Moon attack Bell crit").then("Rui nd ?")


def test_a_number_that_is_filled_in_must_fit():
    notes(*SEEN).refuses("amend character Rui agi 2", "core.bounds", "12 missed")
    notes(*SEEN, "amend character Rui agi 3", "amend character Rui agi 0").then("Rui nd 10")


def test_a_line_that_no_nd_fits_names_the_earlier_one(tmp_path):
    path = tmp_path / "notes.fight"
    path.write_text(
        "system stand\noption record loose\ncharacter A\ncharacter B\n"
        "A attack B total 15 miss\nA attack B total 14 hit\n"
    )
    error = engine.check(path).error
    assert (error.rule, *map(str, error.notes)) == ("core.bounds", "That follows from line 5.")
