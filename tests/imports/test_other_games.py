"""Importers are found through the installed games."""

import pytest
from attrs import evolve

from engine import Fight, InputError
from engine.installed import game_named
from engine.script import directives
from tests.support.imports import FILES, with_files


def broken():
    raise ImportError("no such module")


@pytest.mark.parametrize(
    ("importers", "cause"),
    [
        (None, "The duel system has no importers."),
        (broken, "The duel system's importers cannot be loaded."),
    ],
)
def test_a_game_without_working_importers_is_named_and_stops_no_other(
    monkeypatch, importers, cause
):
    duel = evolve(game_named("stand"), name="duel", importers=importers)
    games = [*directives.working_games(), duel]
    monkeypatch.setattr(directives, "working_games", lambda: games)
    with pytest.raises(InputError) as caught:
        directives.importing(duel)
    assert cause in str(caught.value)
    assert directives.import_lines(duel) == (directives.Import,)
    fight = with_files(f'system daggerheart\nimport "{(FILES / "marsh.csv").as_posix()}"')
    assert fight.state().combatants


def test_another_games_clause_is_refused_by_name(tmp_path):
    (sheet := tmp_path / "party.csv").write_text("Name,HP,AGI,EST,ENE\nLia,30,2,9,12\n")
    with pytest.raises(InputError, match="`evasion` does not go with this kind of record"):
        Fight.parse(f'system stand\nimport "{sheet.as_posix()}" Lia evasion 3', allow_files=True)
