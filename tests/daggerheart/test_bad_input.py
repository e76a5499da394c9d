import pytest

from tests.support import refight
from tests.support.daggerheart import skirmish
from tests.support.stand import duel

OPENING = "system daggerheart\npc Ana level 1 evasion 10 hp 6 stress 6\n"


@pytest.mark.parametrize(
    "line", ["Ana block", "Ana bloquear", "Ana end", "initiative Ana 3", "character Cy side a hp 3"]
)
def test_a_stand_command_is_told_so(line):
    skirmish().cannot_read(line, "a command of the stand system")


@pytest.mark.parametrize(
    "line", ["Lia armor", "pc Cy level 1", "Lia avoid-death", "gm take consequence", "gm pass"]
)
def test_so_is_one_of_these_in_a_stand_script(line):
    duel().cannot_read(line, "a command of the daggerheart system")


@pytest.mark.parametrize("line", ["gm set Ana hp 3", "expect Ana hp 3"])
def test_hp_is_taken_for_hp_marked_and_not_for_hope(line):
    skirmish().cannot_read(line, "Did you mean `hp-marked`")


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("Anna try agility difficulty 9 roll 1 2", 2, "Ana"),
        ("Ana try agilty difficulty 9 roll 1 2", 2, "agility"),
        ("pc Bo level 1 evasion 9 hp 2/6 stress 6", 2, "whole number"),
        ("pc Bo level 1 evasion 9 hp 6 stress", 2, "number"),
        ("weapon Ana Bow trait agility range far dice d0", 2, "sides"),
        ("Ana try agility difficulty 9 roll 1 2 roll 3 4", 2, "repeats"),
        ("Ana try agility difficulty 9", 1, "2d12"),
        ("Ana try agility difficulty 9 roll 1 2 3", 1, "2 faces"),
        ("pc ANA level 1 evasion 9 hp 6 stress 6", 1, "taken"),
        ("pc Bo level 11 evasion 9 hp 6 stress 6", 1, "1 to 10"),
        ("pc Bo level 1 evasion 9 hp 6 stress 6 hp-marked 7", 1, "0 to 6"),
        ("pc Bo level 1 evasion 9 hp 6 stress 6 thresholds 9/4", 1, "Severe"),
        ("feature Ana Roar fear 1", 1, "no fear"),
        ("feature Ana Roar dice d6", 1, "range"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, status, cause):
    (path := tmp_path / "bad.fight").write_text(OPENING + line, encoding="utf-8")
    result = refight("check", path)
    assert result.status == status
    assert "bad.fight:3:" in result.out + result.err
    assert cause in result.out + result.err
