"""The program as someone who reads only Portuguese meets it."""

import re
import shlex

import pytest

from engine import Fight
from engine.cli.main import COMMANDS
from tests.support import ROOT, refight

BRAZIL = {"LC_ALL": "pt_BR.UTF-8"}
ENGLISH_WORDS = re.compile(
    r"(?<![-\w.`@])(the|is|of|and|with|not|has|none|step|file|attack|damage|roll|option|show)(?![-\w])",
    re.IGNORECASE,
)
SAMPLES = [ROOT / f"replays/{system}-pt.fight" for system in ("stand", "daggerheart")]


def guide(kind):
    page = (ROOT / "docs/guia.md").read_text(encoding="utf-8")
    return re.findall(rf"^```{kind}\n(.*?)^```", page, re.DOTALL | re.MULTILINE)


def english_in(result):
    return [line for line in (result.out + result.err).splitlines() if ENGLISH_WORDS.search(line)]


@pytest.fixture
def log(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "telhado.fight").write_text(guide("fight")[0], encoding="utf-8")
    Fight.open("telhado.fight").save("luta.fightlog")
    return "luta.fightlog"


def test_the_guides_scripts_hold():
    assert [Fight.parse(script).failed_claims for script in guide("fight")] == [()] * 4


def test_the_guides_calls_succeed_in_portuguese(log):
    said = {}
    for line in "".join(guide("sh")).splitlines():
        call = shlex.split(line, comments=True)[1:]
        result = refight(*call, stdin=guide("play")[0], env=BRAZIL)
        assert (result.status, result.err, english_in(result)) == (0, "", []), line
        said[call[0]] = result.out
    assert "20 → 19" in said["whatif"]
    # 14 against ND 11 is a d8, and a dodge of 4 stops none of its 5.
    assert "HP 20 → 15" in said["play"]


def test_one_log_tells_itself_in_either_language(log):
    english, portuguese = (refight("replay", log, "--lang", code).out for code in ("en", "pt"))
    assert "Rui loses 4 HP." in english
    assert "Rui perde 4 de HP." in portuguese
    assert re.findall(r"\d+", english) == re.findall(r"\d+", portuguese)


@pytest.mark.parametrize(
    ("locale", "flags", "portuguese"),
    [
        ({"LANG": "pt_BR.UTF-8"}, [], True),
        ({"LANG": "en_US.UTF-8", "LC_MESSAGES": "pt_PT"}, [], True),
        ({"LANG": "pt_BR.UTF-8", "LC_ALL": "C"}, [], False),
        ({"LANG": "fr_FR.UTF-8"}, [], False),
        ({"LANG": "pt_BR.UTF-8"}, ["--lang", "en"], False),
        ({"LANG": "en_US.UTF-8"}, ["--lang=PT"], True),
    ],
)
def test_the_locale_chooses_unless_lang_does(log, locale, flags, portuguese):
    env = {"LC_ALL": None, "LC_MESSAGES": None, **locale}
    assert ("Depois do passo" in refight("state", log, *flags, env=env).out) == portuguese
    assert ("Uso:" in refight("state", "--help", *flags, env=env).out) == portuguese


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
@pytest.mark.parametrize("command", ["replay", "check", "state", "audit", "rulings"])
def test_no_english_is_left_in_a_report(sample, command):
    result = refight(command, "-", stdin=sample.read_bytes(), env=BRAZIL)
    assert (result.status, english_in(result)) == (0, [])
    assert english_in(refight("replay", sample))


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_no_english_is_left_in_any_steps_explanation(sample):
    fight = Fight.open(sample)
    told = "".join(fight.why_step(step.number).text("pt") for step in fight.steps)
    assert ENGLISH_WORDS.findall(told) == []


def test_each_system_keeps_its_own_word_for_hit_points():
    stand, daggerheart = (refight("replay", sample, env=BRAZIL).out for sample in SAMPLES)
    assert (" HP" in stand, " PV" in stand) == (True, False)
    assert (" HP" in daggerheart, " PV" in daggerheart) == (False, True)


@pytest.mark.parametrize(
    ("sample", "line"),
    [
        (0, 'stand Iara "Maré Alta" poder B velocidade D +3 dur 8 ataque +8'),
        (0, "Iara usa Ressaca em Caio rolagem 8 dano 6 5 6"),
        (0, "Iara passa @implícito"),
        (1, '"Jacaré de Lodo" ataca Bento aproximando rolagem 12 dano 5 4'),
        (1, "pj Jaci nível 1 evasão 12 pv 6 estresse 6 armadura 3 limiares-base 5/11 agilidade +2"),
    ],
)
def test_a_printed_line_takes_the_spelling_that_suits_its_command(sample, line):
    assert line in Fight.open(SAMPLES[sample]).script(lang="pt").splitlines()


def test_an_option_is_ligado_and_a_missing_threshold_is_nenhum():
    sheet = "adversary Ox difficulty 9 thresholds 7/none hp 2 stress 1 attack 0 range far dice 3"
    script = Fight.parse(f"system daggerheart\noption massive-damage on\n{sheet}").script(lang="pt")
    assert "opção dano-massivo ligado" in script
    assert "limiares 7/nenhum" in script
    assert Fight.parse(script).script(lang="pt") == script


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (["replay", "sumiu.fight"], "arquivo ou pasta inexistente"),
        (["replay", "."], "é uma pasta"),
        (["replay"], "Falta o argumento"),
        (["replai"], 'Você quis dizer "replay"'),
        (["state", "luta.fightlog", "--at", "x"], "'x' não é um número que sirva aqui."),
        (["state", "luta.fightlog", "--at", "99"], "O passo 99 não existe"),
        (["state", "luta.fightlog", "--jsno"], "A opção '--jsno' não existe"),
        (["export", "luta.fightlog"], "Falta a opção"),
    ],
)
def test_a_wrong_call_is_explained_in_portuguese(log, call, said):
    result = refight(*call, env=BRAZIL)
    assert (result.status, english_in(result)) == (2, [])
    assert said in result.err


@pytest.mark.parametrize("command", ["--help", *COMMANDS])
def test_help_is_in_portuguese_and_english_comes_back(command):
    assert "Show this message" in refight(command, "--help").out
    assert "Mostra esta mensagem" in refight(command, "--help", env=BRAZIL).out
    assert refight(command, "--help").out.startswith("Usage:")


def test_the_rules_are_in_portuguese():
    assert english_in(refight("rules", env=BRAZIL)) == []
