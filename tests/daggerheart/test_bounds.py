"""A total with its outcome bounds the unknown number that it was held against."""

import pytest

from engine import Fight, Refused
from tests.support.cli import refight
from tests.support.daggerheart import notes

RULE = "core.bounds"
SEEN = ("Wren attack Baron total 12 miss", "Wren attack Baron total 23 hit")


def test_a_miss_and_a_hit_close_in_from_both_sides():
    fight = notes(SEEN[0]).then("Baron difficulty 13..").when(SEEN[1])
    fight.then("Baron difficulty 13..23", "Archer difficulty ?")
    fight.when("Wren attack Baron total 5 miss").then("Baron difficulty 13..23")


@pytest.mark.parametrize(("total", "marked"), [(12, 0), (23, 1)])
def test_the_bounds_decide_a_total_at_either_end(total, marked):
    fight = notes(*SEEN, f"Wren attack Baron total {total} then mark stress 1")
    fight.then(f"Baron stress-marked {marked}")


@pytest.mark.parametrize("total", [13, 22])
def test_a_total_between_them_needs_its_outcome(total):
    notes(*SEEN).refuses(f"Wren attack Baron total {total}", "core.unknown", "13 to 23")


@pytest.mark.parametrize(
    ("line", "earlier"),
    [
        ("Wren attack Baron total 12 hit", 5),
        ("Wren attack Baron total 23 miss", 6),
        ("amend adversary Baron difficulty 12", 5),
        ("amend adversary Baron difficulty 24", 6),
    ],
)
def test_a_line_that_no_value_satisfies_names_the_earlier_one(line, earlier):
    opening = ["system daggerheart", "option record loose", "pc Wren", "adversary Baron"]
    with pytest.raises(Refused) as refusal:
        Fight.parse("\n".join([*opening, *SEEN, line]))
    assert refusal.value.rule == RULE
    assert list(map(str, refusal.value.notes)) == [f"That follows from line {earlier}."]


def test_an_allowed_line_leaves_the_bounds_as_they_were():
    notes(*SEEN, 'allow "a spell" Wren attack Baron total 9 hit').then("Baron difficulty 13..23")


def test_bounds_that_meet_give_the_number():
    notes(SEEN[0], "Wren attack Baron total 13 hit").then("Baron difficulty 13")


def test_a_critical_shows_nothing():
    notes("Wren attack Baron crit minor", "Baron attack Wren total 22 crit minor").then(
        "Baron difficulty ?", "Wren evasion ?"
    )


def test_evasion_is_bounded_and_so_is_a_difficulty_rolled_against():
    fight = notes("Baron attack Wren total 9 miss", "Wren try against Baron total 15 success")
    fight.then("Wren evasion 10..", "Baron difficulty ..15")


@pytest.mark.parametrize(
    ("words", "claim"),
    [
        ("minor", "major 11.. severe 11.."),
        ("major", "major ..10 severe 11.."),
        ("severe", "major ..10 severe ..10"),
        ("marks 2", "major ..10 severe 11.."),
        ("marks 2 kills", "major ..10 severe ?"),
        ("kills", "major ? severe ?"),
    ],
)
def test_damage_bounds_the_thresholds(words, claim):
    notes(f"Wren attack Baron damage-total 10 {words}").then(f"Baron {claim}")


def test_a_pcs_marks_may_hide_an_armor_slot():
    notes("Baron attack Wren damage-total 10 marks 1").then("Wren major ? severe 11..")
    notes("Baron attack Pike direct damage-total 10 marks 1").then("Pike major 11..")


def test_the_last_hp_may_hide_more_damage_even_where_marks_were_left_out():
    fight = notes("amend adversary Baron hp 2", "gm damage Baron")
    fight.when("Wren attack Baron damage-total 30 marks 2").then("Baron severe ? status defeated")


def test_resistance_comes_before_the_bound():
    fight = notes("amend adversary Baron resist magic", "gm damage Baron amount 9 magic minor")
    fight.then("Baron major 6..")


def test_massive_damage_bounds_severe_by_its_half():
    fight = notes("option massive-damage on", "gm damage Baron amount 21 magic massive")
    fight.when("gm damage Baron amount 15 magic severe").then("Baron severe 8..10")


def test_severities_out_of_order_are_refused():
    fight = notes("gm damage Baron amount 10 magic minor")
    fight.refuses("gm damage Baron amount 10 magic severe", RULE, "10 was minor")
    fight.refuses("amend adversary Baron thresholds 10/20", RULE)
    fight.when("amend adversary Baron thresholds 11/20").then("Baron major 11")


def test_the_players_copy_does_not_depend_on_the_bounds_of_a_foe():
    def page(total):
        script = notes(f"Wren attack Baron total {total} miss").fight.script()
        return refight("export", "-", "--to", "html", "--player", stdin=script).out

    assert page(7770) == page(8880).replace("8880", "7770")
    assert "7770" in page(7770)
    assert "7771" not in page(7770)
