"""Each shipped declaration is played, against numbers worked out from its card."""

from contextlib import suppress

import pytest

from engine import Fight, RefightError
from engine.games.daggerheart import mechanics
from tests.support.mechanics import Play, plays

each_play = pytest.mark.parametrize("play", plays(), ids=lambda p: f"{p.group}: {p.headings[0]}")


@each_play
def test_its_claims_hold_and_would_not_without_it(play):
    fight = Fight.parse(play.script())
    assert [str(problem) for problem in (*fight.failed_claims, *fight.notices)] == []
    assert any(line.startswith("expect") for line in play.lines)
    assert play.declared[0].name in fight.tell(lang="pt")
    with suppress(RefightError):
        assert Fight.parse(play.script(skipping=1)).failed_claims


@pytest.mark.parametrize("group", mechanics.GROUPS)
def test_every_declaration_with_an_effect_is_played(group):
    played = {play.declared[0] for play in plays()}
    acting = (each for each in mechanics.of_group(group) if each.does and not each.story)
    assert [(each.of[0], each.name) for each in acting if each not in played] == []


@pytest.mark.parametrize("group", mechanics.GROUPS)
def test_the_others_can_be_read_and_say_what_is_left(group):
    for each in mechanics.of_group(group):
        assert each.does or each.story or each.left, each.name
        if each.story and each.does:
            Fight.parse(Play(group, [f"{each.of[0]} / {each.name}"], [], []).script())


@pytest.mark.parametrize("group", mechanics.GROUPS)
def test_nothing_is_declared_twice(group):
    assert len(mechanics.by_name(group)) == sum(len(each.of) for each in mechanics.of_group(group))
