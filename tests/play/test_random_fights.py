"""Random fights in every system, typed at the prompt."""

import re
from pathlib import Path

import pytest

from engine import Fight, catalogue
from engine.kernel.dice import draw
from engine.kernel.messages import Language
from engine.narration.problems import problem_lines
from engine.script.reader import Reading
from engine.session.completion import complete
from engine.session.logs import Keeper
from engine.session.session import Session
from tests.support.catalogue import needs_spelling
from tests.support.random_play import SYSTEMS, play


class InMemory(Keeper):
    def keep(self, history):
        self.history = history


def new_session(language):
    return Session(InMemory(Path()), language)


def test_a_default_that_waits_for_dice_keeps_its_place():
    """Ana's armor is asked first. So she marks the HP, and then the trigger clears it."""
    session = new_session(catalogue.language("en"))
    for line in (
        "system daggerheart",
        "pc Ana level 1 evasion 9 hp 6 stress 6 armor 1 thresholds 7/14",
        "adversary Asp difficulty 9 thresholds 5/9 hp 3 stress 2 attack 0 range melee dice 2",
        "feature Asp Balm when hits then clear hp 1d4 then gain fear 1d4",
        "gm take consequence",
        "Asp attack Ana roll 15",
        "expect Ana hp-marked 0",
        "3",
        "2",
    ):
        assert session.take(line).problems == []
    assert [type(step.command).__name__ for step in session.history.path[-2:]] == ["Pass", "Use"]


@pytest.mark.parametrize("typed", [["roll 3 5 bonus 4"], ["roll 3 5 advantage", "4"]])
def test_a_default_whose_dice_come_with_a_modifier_passes_the_audit(typed):
    session = new_session(catalogue.language("en"))
    for line in (
        "system daggerheart",
        "pc Ana level 1 evasion 9 hp 6 stress 6",
        "adversary Asp difficulty 12 thresholds 5/9 hp 3 stress 2 attack 0 range melee dice 2",
        "feature Asp Hiss reaction targets foes then react agility then on-failure mark stress 1",
        "Asp use Hiss",
        "expect Ana stress-marked 0",
        *typed,
    ):
        assert session.take(line).problems == []
    assert session.request is None
    assert Fight(Reading(session.history)).audit().verdict == "sound"


@pytest.mark.parametrize("number", [0, 2, 4, 6, 8, 10])
@pytest.mark.parametrize("system", SYSTEMS)
def test_the_seeds_dice_typed_when_asked_for_give_the_seeded_fight(system, number):
    played = play(system, number)
    seed = next(int(line.split()[1]) for line in played.lines if line.startswith("seed "))
    session, asked = new_session(catalogue.language("en")), 0
    for line in played.lines:
        if not line.startswith("seed "):
            assert session.take(line).problems == []
        while request := session.request:
            faces = draw(seed, request.intent.action, request.needs.purpose, request.needs.sides)
            assert session.take(" ".join(map(str, faces))).problems == []
            asked += 1
    assert asked

    def story(fight):
        """Without the step numbers, which the `seed` line shifts."""
        told = re.sub(r"(?m)^[ \d]{6}|After step \d+", "", fight.tell())
        return [line for line in told.splitlines() if "seed" not in line]

    assert story(Fight(Reading(session.history))) == story(played.fight)


@pytest.mark.parametrize("system", SYSTEMS)
def test_completion_offers_each_keyword_of_an_accepted_line(system):
    session, checked = new_session(catalogue.language("en")), 0
    for line in play(system, 0).lines:
        # An ability's own lines are not completed.
        words = [] if '"' in line else line.partition("{")[0].split()
        for at, word in enumerate(words):
            if word in catalogue.keywords() and word != "none":
                assert word in complete(session, " ".join([*words[:at], ""]))[1], line
                checked += 1
        session.take(line)
    assert checked > 30


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_keywords_in_requests_and_refusals_have_portuguese_spellings(system):
    shown = set()
    listening = Language("pt", keyword=lambda word, _: shown.add(word) or word)
    for number in range(6):
        session = new_session(listening)
        for line, _ in play(system, number).tried:
            for problem in session.take(line).problems:
                list(problem_lines(problem, listening))
    assert shown
    assert set(filter(needs_spelling, shown)) - set(catalogue.keywords()) == set()
