"""Sentences use a field's label, never its key, and Portuguese ones have no English option."""

import re

import pytest

from engine import Fight, catalogue
from engine.installed import BUILT_IN, game_named
from engine.kernel.messages import Keyword
from engine.narration import reports
from tests.support import ROOT, refight
from tests.support.disputes import as_lines, from_lines
from tests.support.random_play import SYSTEMS, play

SAMPLES = sorted(ROOT.glob("replays/*.fight"))
#: What is quoted as something to type, a name or a note, and the id of a rule.
QUOTED = re.compile(r'`[^`\n]*`|"[^"\n]*"|\b(?:core|dh|stand)\.[\w-]+')
#: `hp_marked`, and `HPLost.amount`.
OF_A_RECORD = re.compile(r"\w+_\w+|\b[A-Z]\w*[a-z]\.[a-z]\w+")


def spellings(word):
    return {word, *catalogue.keywords().get(word, ())}


def any_of(words):
    return "|".join(sorted(map(re.escape, words), key=len, reverse=True))


def faults(text, fight, lang):
    game = game_named(fight.system)
    fields = [*game.combatant_fields.values(), *game.fight_fields.values()]
    language = catalogue.language(lang)
    words = {s for f in fields for word in (f.name, *f.choices) for s in spellings(word)}
    raw = {word for word in words if "-" in word}
    if lang == "pt":
        english = {word for o in game.options.values() for word in (o.name, *o.choices)}
        raw |= {word for word in english if language.keyword(word) != word}
    # A key of one word shows by following its owner, as in "Rui hp is 20".
    keys = any_of(language.say(Keyword(name)) for name in game.combatant_fields)
    owners = any_of(fight._history.state.vitals)
    pattern = re.compile(rf"(?<![\w-])(?:{any_of(raw)}|(?:{owners}) (?:{keys}))(?![\w-])")
    for written in sorted(free_text(fight), key=len, reverse=True):
        text = text.replace(written, "…")
    bare = [QUOTED.sub("…", line) for line in text.splitlines()]
    return [line for line in bare if pattern.search(line) or OF_A_RECORD.search(line)]


def free_text(fight):
    """Titles, notes and reasons are the table's own words, in any language."""
    found = re.findall(r'"((?:[^"\\]|\\.)+)"', fight.script())
    return {text.rstrip(".") for text in found} - set(fight._history.state.vitals)


def reports_of(fight):
    game, last = game_named(fight.system), len(fight.steps)
    who = next(iter(fight._history.state.vitals))
    yield from (fight.why(who, name) for name in game.combatant_fields)
    yield from (fight.why(None, name) for name in game.fight_fields)
    yield from (fight.why_step(step) for step in range(last, 1, -max(1, last // 6)))
    yield from (fight.audit(), fight.stats())
    option = next(iter(game.options.values()))
    other = fight.whatif(options={option.name: [*option.choices][-1]}, skip_illegal=True)
    yield from (other, fight.diff(other.fight))


def check(fight, found):
    for lang in catalogue.LANGUAGES:
        text = fight.tell(lang=lang) + "".join(report.text(lang) for report in found)
        assert faults(text, fight, lang) == []


@pytest.fixture(autouse=True)
def no_script_lines(monkeypatch):
    """A step's heading quotes its line, which is notation and no sentence."""
    monkeypatch.setattr(reports, "typed", lambda *_: "…")


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_sample_and_its_reports(path):
    fight = Fight.open(path)
    check(fight, [*reports_of(fight), fight.rulings()])


@pytest.mark.parametrize("number", range(3))
@pytest.mark.parametrize("system", SYSTEMS)
def test_a_random_fight_and_its_reports(system, number):
    fight = play(system, number).fight
    check(fight, list(reports_of(fight)))


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_audit_of_an_altered_log(system):
    fight = Fight.open(ROOT / f"replays/{system}-pt.fight")
    rows = as_lines(fight)
    for row in rows:
        for key in {"amount", "hp_marked", "hp_max"} & set(row["data"]):
            row["data"][key] = (row["data"][key] or 0) + 1
    audit = from_lines(rows).audit()
    assert audit.findings
    check(fight, [audit])


@pytest.mark.parametrize("system", BUILT_IN)
def test_the_rules_name_no_option_in_english(system):
    fight = Fight.open(ROOT / f"replays/{system}-pt.fight")
    assert faults(refight("rules", system, "--lang", "pt").out, fight, "pt") == []


@pytest.mark.parametrize(
    ("call", "lang", "meant"),
    [
        (["why", "Caio", "pa-comprometdo"], "pt", '"pa-comprometido"'),
        (["why", "Caio", "pa-comitted"], "pt", '"pa-comprometido"'),
        (["why", "Caio", "pa-comprometdo"], "en", '"pa-committed"'),
        (["whatif", "--option", "arredondar-bloqeio=dano"], "pt", '"arredondar-bloqueio"'),
    ],
)
def test_a_misspelt_key_is_mended_in_the_readers_language(call, lang, meant):
    result = refight(call[0], ROOT / "replays/stand-pt.fight", *call[1:], "--lang", lang)
    assert meant in result.err


@pytest.mark.parametrize(
    ("lang", "line"),
    [
        ("en", "The GM sets Caio hp."),
        ("en", "It sets pa-committed."),
        ("en", "HPLost.amount is recorded as 1."),
        ("pt", "O valor de hp_marked muda."),
        ("pt", "O estado é de-pé."),
        ("pt", "A opção fica em reduction."),
    ],
)
def test_the_scan_finds_each_kind_of_fault(lang, line):
    fight = Fight.open(ROOT / "replays/stand-pt.fight")
    assert faults(line, fight, lang) == [line]
    assert faults(f"`{line}`", fight, lang) == []
