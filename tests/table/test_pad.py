"""Taps and forms, as the lines that they stand for."""

import pytest

from engine import Fight, InputError, Table
from engine.kernel.messages import ENGLISH
from engine.kernel.seats import GM
from engine.moves import seat_of
from engine.table import arguing
from engine.table.forms import line_of
from engine.table.pad import Pad, Taps
from engine.table.paperwork import adjusting, forms_of, paperwork
from tests.support import ROOT
from tests.support.seats import DUEL, PARTY


def pad_of(script, *seat):
    history = (Fight.parse(f"{script}\npause") if isinstance(script, str) else script)._history
    own = seat_of(history, seat) if seat else GM
    return Pad(history, own, history.game.moves(history.state, own, history.actions), ENGLISH)


def deed(pad, actor, label, **taps):
    (found,) = (d for d in pad.after(Taps(actor))["deeds"] if d["label"] == label)
    return pad.after(Taps(actor, found["id"], **taps))["deed"]


def target(found, name):
    return next(each for each in found["targets"] if each["name"] == name)


def test_the_chance_of_a_hit_counts_what_was_chosen():
    pad = pad_of(f"{PARTY}\nexperience Ana Scout +2")
    # With +2 against 12, 2d12 miss on 9 or less: 36 of 144 falls, less 4 matching ones.
    plain = target(deed(pad, "Ana", "Attack · Bow"), "Ogre")
    assert (plain["line"], plain["chance"]) == ("Ana attack Ogre", "77.8%")
    # With +5 they miss on 6 or less: 15 falls, less 3.
    chosen = deed(pad, "Ana", "Attack · Bow", choices={"experiences": (0,)}, judged={"bonus": "1"})
    assert target(chosen, "Ogre")["line"] == "Ana attack Ogre bonus 1 experience Scout"
    assert target(chosen, "Ogre")["chance"] == "91.7%"


def test_a_stand_attacks_for_its_user_whose_turn_needs_no_tap():
    pad = pad_of(DUEL)
    assert pad.after(Taps())["actor"] == "Lia"
    # With +9 against ND 11, only a 1 misses.
    assert target(deed(pad, "Lia", "Attack · Moon"), "Rui")["chance"] == "95.0%"


def test_a_player_is_shown_no_chance_and_no_hidden_foe():
    script = f"{PARTY}\nadversary Rat difficulty 9 hp 2\ngm condition Ogre hidden"
    found = deed(pad_of(script, "Ana"), "Ana", "Attack · Bow")
    assert [(t["name"], t["chance"]) for t in found["targets"]] == [("Rat", None), ("Bo", None)]


def test_one_deed_reaches_near_and_far_and_the_gm_may_try_the_rest():
    rats = "adversary Rat difficulty 9\nadversary Bat difficulty 9"
    pad = pad_of(f"{PARTY}\n{rats}\nrange Bo Ogre melee\nrange Bo Rat close\nrange Bo Bat very-far")
    found = deed(pad, "Bo", "Attack · Club")
    lines = [(t["line"], t["legal"]) for t in found["targets"] if not t["ally"]]
    assert lines == [
        ("Bo attack Ogre", True),
        ("Bo attack Rat approach", True),
        ("Bo attack Bat", False),
    ]


def test_no_example_outcome_is_sent_for_the_table():
    assert (
        target(deed(pad_of(f"{PARTY}\nadversary Shade"), "Ana", "Attack · Bow"), "Shade")["line"]
        == "Ana attack Shade"
    )


def test_choices_that_cost_too_much_together_are_not_made():
    pad = pad_of(f"{PARTY}\nexperience Ana A1 +2\nexperience Ana A2 +2\ngm set Ana hope 1")
    found = deed(pad, "Ana", "Attack · Bow", choices={"experiences": (0, 1)})
    assert (found["clash"], target(found, "Ogre")["line"]) == (True, "Ana attack Ogre")


@pytest.mark.parametrize("sample", ["stand-powers", "daggerheart-features", "daggerheart-grid"])
def test_every_line_of_the_pad_is_accepted_or_waits_for_dice(sample):
    fight, tried = Fight.open(ROOT / f"replays/{sample}.fight"), 0
    for step in range(len(fight.steps), 15, -9):
        fight.rewind(step)
        pad, desk = pad_of(fight), Table(fight)._desk
        for actor in (each["name"] for each in pad.after(Taps())["actors"]):
            for each in pad.after(Taps(actor))["deeds"]:
                found = pad.after(Taps(actor, each["id"]))["deed"]
                legal = [t for t in found["targets"] or () if t["legal"]][:1]
                for sent in legal or [found["send"]]:
                    tried += 1
                    assert desk.aside().send({"line": sent["line"]}, desk.turn())["errors"] == [], (
                        sent
                    )
    assert tried > 30


def filled(script, form, **values):
    game = Fight.parse(script)._history.game
    own = {k.replace("__", "."): (v,) if isinstance(v, str) else v for k, v in values.items()}
    return line_of(game, forms_of(game)[form], own)


@pytest.mark.parametrize(
    ("script", "form", "values", "line"),
    [
        (PARTY, "pc", {"name": " Ana Luz", "evasion": "10", "hp": ""}, 'pc "Ana Luz" evasion 10'),
        (PARTY, "adversary", {"name": "attack", "slow": "slow"}, 'adversary "attack" slow'),
        (
            PARTY,
            "gm set",
            {"field": "fear", "value": "3", "reason": "a #b"},
            'gm set fear 3 because "a #b"',
        ),
        (PARTY, "gm set", {"who": "Bo", "field": "hope", "value": "1"}, "gm set Bo hope 1"),
        (PARTY, "place", {"who": "Bo", "square__x": "-1", "square__y": "2"}, "place Bo -1 2"),
        (
            PARTY,
            "gm damage",
            {"targets": ("Ana", "Bo"), "amounts": "7"},
            "gm damage Ana Bo amount 7",
        ),
        (
            PARTY,
            "add",
            {"name": "Bard", "gear": ("Elf", "Fine Lute")},
            'add Bard with Elf with "Fine Lute"',
        ),
        (DUEL, "gm set", {"who": "Lia", "field": "est", "value": "3,5"}, "gm set Lia est 3,5"),
        (DUEL, "character", {"name": "Zé", "hp": "20/30"}, "character Zé hp 20/30"),
    ],
)
def test_a_form_gives_its_line(script, form, values, line):
    assert filled(script, form, **values) == line


@pytest.mark.parametrize(
    ("form", "values", "cause"),
    [
        ("pc", {"hp": "6"}, "still needs NAME"),
        ("pc", {"name": "Cy", "level": "1 #", "hp": "6"}, "is not a whole number"),
        ("pc", {"name": "Cy", "level": "1 hope 5"}, "is not a whole number"),
        (
            "pc",
            {"name": "Cy", "thresholds__major": "5/9", "base_thresholds__major": "4/8"},
            "does not go with",
        ),
        ("gm set", {"who": "Bo", "field": "fear", "value": "3"}, "does not go with"),
    ],
)
def test_nothing_in_a_form_is_dropped_silently(form, values, cause):
    with pytest.raises(InputError, match=cause):
        filled(PARTY, form, **values)


@pytest.mark.parametrize(
    ("script", "who", "field", "form"),
    [
        (PARTY, "Ana", "hp-marked", "gm set"),
        (PARTY, None, "fear", "gm set"),
        (PARTY, "Ana", "evasion", "amend pc"),
        (PARTY, "Ana", "major", "amend pc"),
        (PARTY, "Ogre", "difficulty", "amend adversary"),
        (f"{PARTY}\nfeature Ana Breath uses 1 per rest", "Ana", "Breath", "gm used"),
        (DUEL, "Rui", "ene", "gm set"),
        (DUEL, "Rui", "agi", "amend character"),
    ],
)
def test_a_number_is_adjusted_by_the_form_that_holds_it(script, who, field, form):
    assert adjusting(Fight.parse(script)._history, who, field)[0]["form"] == form


def test_a_number_that_no_line_sets_says_so():
    first = adjusting(Fight.parse(DUEL)._history, "Rui", "nd")[0]
    assert (first["form"], first["about"]) == ("amend character", "workedOut")


def test_a_step_entered_by_its_total_offers_its_damage_dice_and_its_tone():
    history = Fight.parse(f"{PARTY}\nAna attack Ogre total 14 fear damage 8")._history
    found = arguing.editable(history, 7, ENGLISH)
    assert [roll["faces"] for roll in found["dice"]] == [(8,)]
    assert {each["key"] for each in found["inputs"]} == {"targets", "total", "tone"}


@pytest.mark.parametrize("system", ["stand", "daggerheart"])
def test_no_combatants_sheet_has_one_label_twice(system):
    for form in paperwork(Fight.start(system)._history, ENGLISH)["forms"]:
        labels = [each["label"] for each in form["inputs"]]
        if form["name"] in ("character", "stand", "pc", "adversary"):
            assert sorted(labels) == sorted(set(labels)), form["name"]


STRUCK = "\nMoon attack Rui roll 9 damage 3 7 2 9\nRui block roll 19"


@pytest.mark.parametrize(
    ("script", "edit", "asked"),
    [
        (DUEL + STRUCK, {"step": 9, "dice": {"block": (2,)}}, {"replace": {9: "Rui block roll 2"}}),
        (
            DUEL + STRUCK,
            {"step": 8, "values": {"target": ("Bell",)}},
            {"replace": {8: "Moon attack Bell roll 9 damage 3 7 2 9"}},
        ),
        (
            DUEL + STRUCK,
            {"step": 9, "rulings": {"dodge": "whole"}},
            {"insert": {8: "option dodge whole"}},
        ),
        (
            f"{DUEL}\nseed 1\nMoon attack Rui",
            {"step": 9, "dice": {"attack": (7,)}},
            {"replace": {9: 'Moon attack Rui @dice "attack" d20=7'}},
        ),
    ],
)
def test_an_edit_is_a_what_if_that_can_be_adopted_and_audited(script, edit, asked):
    fight = Fight.parse(script)
    adopt = arguing.tried(fight._history, arguing.Edit(**edit), ENGLISH)["adopt"]
    assert {key: adopt[key] for key in asked} == asked
    assert Table(fight).send(adopt | {"drop": []})["errors"] == []
    assert ([b.current for b in fight.branches], fight.audit().ok) == ([False, True], True)
