"""Everything that the program says has its Portuguese."""

import re
import tomllib
from collections import Counter
from string import Formatter

import pytest

from engine import Fight, catalogue
from engine.installed import BUILT_IN, game_named
from engine.kernel.messages import Language
from engine.kernel.names import fold
from engine.narration.replay import replay
from engine.script.grammar import PLACEHOLDER, usage
from tests.support import ROOT
from tests.support.catalogue import (
    calls,
    literal,
    missing_lines,
    needs_spelling,
    shown_keywords,
    templates,
)

FIGHTS = sorted([*ROOT.glob("replays/*.fight"), *ROOT.glob("tests/cases/**/*.fight")])


@pytest.fixture(autouse=True)
def built_in_games_only(monkeypatch):
    """Another test may have loaded the example game, whose Portuguese is its own."""
    own = [folder for folder in catalogue._folders if folder.is_relative_to(ROOT / "engine")]
    monkeypatch.setattr(catalogue, "_folders", own)
    _forget()
    yield
    _forget()


def _forget():
    for each in vars(catalogue).values():
        if each is not catalogue._read and each is not catalogue.language:
            getattr(each, "cache_clear", lambda: None)()


def fields(template):
    return [(name, spec) for _, name, spec, _ in Formatter().parse(template) if name is not None]


def shown_values(template):
    """A choice between singular and plural shows no value, and languages differ in needing one."""
    return {(name, spec) for name, spec in fields(template) if "|" not in spec}


def test_every_template_is_a_literal():
    computed = [f"{p}:{call.lineno}" for p, call in calls("msg") if literal(call.args[0]) is None]
    assert computed == []


def test_nothing_lacks_its_portuguese():
    missing = "\n".join(missing_lines())
    assert not missing, "`python -m tests.support.catalogue` prints these lines to fill in"


def test_no_translation_is_blank():
    assert [
        english for english, text in catalogue.sentences().items() if english and not text
    ] == []
    assert [word for word, spellings in catalogue.keywords().items() if not all(spellings)] == []


def test_no_translation_is_stale():
    assert sorted(set(catalogue.sentences()) - set(templates())) == []


def test_no_template_is_translated_twice():
    files = (ROOT / "engine").rglob("pt/sentences/*.toml")
    counts = Counter(key for path in files for key in tomllib.loads(path.read_text("utf-8")))
    assert [key for key, count in counts.items() if count > 1] == []


def test_a_game_translates_only_what_it_alone_says():
    """Its catalogue is read when the game is loaded, which another game's fight never does."""
    homes = {
        key: game
        for game in BUILT_IN
        for path in (ROOT / "engine/games" / game).rglob("pt/sentences/*.toml")
        for key in tomllib.loads(path.read_text("utf-8"))
    }
    said = ((literal(call.args[0]), path) for path, call in calls("msg"))
    assert [(key, path) for key, path in said if homes.get(key, "") not in path] == []


def test_a_translation_shows_the_same_values():
    def differs(english, text):
        strange = {name for name, _ in fields(text)} - {name for name, _ in fields(english)}
        malformed = any(spec.count("|") > 1 for _, spec in fields(text))
        return strange or malformed or shown_values(english) != shown_values(text)

    assert [pair for pair in catalogue.sentences().items() if differs(*pair)] == []


def test_no_spelling_stands_for_two_keywords():
    english = shown_keywords() | set(catalogue.keywords())
    meant = {key: words | ({key} & english) for key, words in catalogue.meanings().items()}
    # No command has both keywords of a pair in one place. Only an ability has a block.
    assert {key: words for key, words in meant.items() if len(words) > 1} == {
        "habilidade": {"ability", "skill"},
        "hit": {"hits", "hit"},
        "marca": {"mark", "marks"},
        "grupo": {"group", "party"},
    }


def test_a_spelling_is_one_word():
    tables = catalogue.keywords(), catalogue.ability_words()
    spellings = [spelling for table in tables for each in table.values() for spelling in each]
    assert [word for word in spellings if not re.fullmatch(r"@?[a-z0-9-]+", fold(word))] == []


def test_what_a_printed_line_uses_can_be_typed():
    tables = [table for name, table in catalogue.line_spellings().items() if name != "placeholders"]
    pairs = [pair for table in tables for pair in table.items()]
    assert [(word, text) for word, text in pairs if not catalogue.means(text, word)] == []


def test_the_forms_of_commands_have_portuguese_placeholders():
    commands = [cls for name in BUILT_IN for cls in game_named(name).deciders]
    used = {word for cls in commands for word in PLACEHOLDER.findall(usage(cls))}
    assert used
    assert used - set(catalogue.line_spellings()["placeholders"]) == set()


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_the_keywords_that_a_told_fight_shows_have_spellings(path):
    """Some are computed, such as the name of a modifier, so only telling a fight finds them."""
    shown = set()
    listening = Language("pt", keyword=lambda word, _: shown.add(word) or word)
    list(replay(Fight.open(path)._history, listening))
    assert shown
    spelled = {*catalogue.keywords(), *catalogue.ability_words()}
    assert set(filter(needs_spelling, shown)) - spelled == set()
