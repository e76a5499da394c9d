"""No report passes over an altered number, a changed sum or damage that still waits."""

import pytest

from engine import check
from tests.support.cli import refight
from tests.support.disputes import DUEL, PARTY, as_lines, as_text, fight_of, from_lines


@pytest.fixture
def honest():
    return fight_of(DUEL, "Lia attack Rui roll 12 damage 4")


@pytest.fixture
def rows(honest):
    rows = as_lines(honest)
    next(row for row in rows if row["type"] == "HPLost")["data"]["amount"] = 1
    return rows


def test_check_fails_on_an_altered_fight_in_either_stored_form(honest, rows):
    for data in (as_text(rows), from_lines(rows).to_bytes()):
        result = refight("check", "-", stdin=data)
        assert (result.status, result.out) == (1, "-: 1 step differs from the rules\n")
        assert "Step 8 was not recorded" in result.err
    for data in (as_text(as_lines(honest)), honest.to_bytes()):
        assert refight("check", "-", stdin=data).status == 0


@pytest.mark.parametrize("command", ["state", "replay", "next"])
def test_edited_json_lines_are_not_shown_without_a_warning(command, honest, rows):
    assert "Step 8 was not recorded" in refight(command, "-", stdin=as_text(rows)).err
    assert refight(command, "-", stdin=as_text(as_lines(honest))).err == ""


def test_play_warns_of_edited_json_lines(rows, tmp_path):
    (tmp_path / "duel.jsonl").write_text(as_text(rows))
    assert "Step 8 was not recorded" in refight("play", tmp_path / "duel.jsonl", stdin="").err


def test_a_ledger_names_the_altered_step_once_it_reaches_it(rows):
    fight = from_lines(rows)
    assert "Step 8 was not recorded" in fight.why("Rui", "hp").text()
    assert [fight.why("Rui", "hp", at=at).to_json()["unsound_at"] for at in (7, 8)] == [None, 8]


def test_a_ruling_that_changes_only_a_sum_is_not_said_to_change_nothing():
    # 9 + 4 + 2 Agility, and then 5 or 5 + 2: a hit either way.
    line = "Ana attack Ogre advantage help Bo 5 roll 9 4 d6 2 damage 1"
    report = fight_of(PARTY, line).rulings()
    found = {trial.option: (trial.effect, trial.sums_differ_at) for trial in report.trials}
    assert found["help-stacks"] == ("nothing", 7)
    assert found["spotlight-tracker"] == ("nothing", None)
    assert "changes a sum at step 7, and no outcome" in report.text()


def test_a_what_if_tells_of_damage_that_still_waits():
    fight = fight_of(PARTY, "gm damage Ana amount 8 physical", "pause")
    text = fight.whatif(replace={7: "gm damage Bo amount 8 physical"}).text()
    assert "Still open in the what-if: Bo is to mark 3 HP." in text


def test_the_api_checks_as_the_command_does(rows, tmp_path):
    (path := tmp_path / "edited.jsonl").write_text(as_text(rows))
    found = check(path)
    assert (found.ok, found.error, len(found.altered)) == (False, None, 1)
