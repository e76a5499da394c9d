"""A game has one home, and the shared tools name none."""

import re

import pytest

from tests.support import ROOT

HOMES = ("games", "commands", "events", "state", "reducers")
#: "stand" is also a verb, so it counts as a name, in quotes, in a path or as an identifier.
A_GAME = re.compile(
    r"(?i:daggerheart)"
    r"|(?<=[\w,] )Stands?\b|\bStand(?:'s| system| fight| game)"
    r"|[`'\"./_]stand(?![a-z ])|\bstand(?:_|\.\w)|import stand\b"
)


@pytest.mark.parametrize(
    "text",
    [
        "Daggerheart",
        "in a Stand fight",
        '"stand-duel"',
        "events.stand\n",
        "import stand",
        "`stand`",
    ],
)
def test_a_games_name_is_seen(text):
    assert A_GAME.search(text)


@pytest.mark.parametrize("text", ["as they stand.", "Stand after a step", '"standing"', "stand-in"])
def test_the_verb_is_no_name(text):
    assert not A_GAME.search(text)


def test_at_most_three_shared_files_name_a_game():
    paths = (path.relative_to(ROOT / "engine") for path in (ROOT / "engine").rglob("*.py"))
    naming = sorted(
        path.as_posix()
        for path in paths
        if path.parts[0] not in HOMES
        and A_GAME.search(f"{path.as_posix()}\n{(ROOT / 'engine' / path).read_text('utf-8')}")
    )
    assert "installed.py" in naming
    assert len(naming) <= 3, "\n".join(naming)
