"""Lines as people type them, and the errors that mend them."""

import csv

import pytest

from engine import Fight, InputError, Refused
from engine.catalogue import language
from engine.kernel.freezing import evolve
from engine.kernel.intents import Intent
from engine.script.lines import read_line
from engine.script.scan import Names
from tests.support import ROOT, refight

SETUPS = {
    "stand": """system stand
seed 7
character Lia side heróis hp 30 agi 2 est 10 ene 12
stand Lia "Lua de Papel" power B speed C +2 dur 12 attack +9
skill Lia "Corte Lunar" common ene 2 dice 2d6
character Rui side vilões hp 24 agi 1 est 8 ene 10
stand Rui Sino power B speed D +1 dur 3 attack +8
initiative Lia 15 Rui 9
""",
    "dh": """system daggerheart
seed 7
pc Ana level 1 evasion 10 hp 6 stress 6 armor 3 thresholds 6/12 agility +2 proficiency 2
weapon Ana Sabre trait agility range melee dice d10+3
weapon Ana "Short Bow" trait agility range far dice d6
experience Ana Duelist +2
pc Beto level 1 evasion 11 hp 6 stress 6 thresholds 5/10
adversary "Cave Ogre" difficulty 13 thresholds 8/15 hp 7 stress 3 attack +2 range melee dice 2d8
adversary Wolf difficulty 11 thresholds 5/9 hp 3 stress 2 attack +1 range melee dice 1d8+1
""",
}
SHARED = ROOT.parent / "shared/cases/lines"
HIT = '"Lua de Papel" attack Rui roll 9 damage 3 7 2 9'


def rows(path):
    lines = path.read_text("utf-8").splitlines() if path.exists() else []
    return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE))


def each_row(path):
    return pytest.mark.parametrize("row", rows(path), ids=lambda row: ascii(row["typed"]))


def read(setup, text, *before):
    history = Fight.parse("\n".join([SETUPS[setup], *before, "pause"]))._history
    line = read_line(text, Names(history.game, history.state))
    return evolve(line, is_loose=False) if isinstance(line, Intent) else line


def error_of(setup, text, *before, lang="en"):
    with pytest.raises((InputError, Refused)) as caught:
        Fight.parse("\n".join([SETUPS[setup], *before, text]))
    error = caught.value
    return "\n".join(
        map(language(lang).say, filter(None, [error.message, error.hint, *error.notes]))
    )


@each_row(ROOT / "tests/notation/everyday.tsv")
def test_a_line_reads_as_it_means(row):
    assert read(row["setup"], row["typed"]) == read(row["setup"], row["means"])


@each_row(SHARED / "lines.tsv")
def test_a_shared_line_gives_the_events_that_it_means(row):
    typed, plain = (Fight.open(SHARED / f"{row['setup']}.fight") for _ in range(2))
    typed.submit(row["typed"])
    plain.submit(row["means"])
    assert [step.events for step in typed.steps] == [step.events for step in plain.steps]
    assert typed.script() == plain.script()


@pytest.mark.parametrize(
    ("setup", "text", "before", "one", "other"),
    [
        ("stand", "Rui defende", [HIT], "Rui block", "Rui dodge"),
        ("stand", "Rui toma 24 de dano", [HIT], "pass damage-total 24", "gm damage Rui amount 24"),
        ("stand", "Rui loses 24 HP", [HIT], "pass damage-total 24", "gm damage Rui amount 24"),
        ("stand", "Lia ataca Rui, rolou 9+4", [], "roll 9 4", "total 13"),
        ("stand", "Lua de Papel ataca Rui dano 9+7+2+3", [], "damage 9 7 2 3", "damage-total 21"),
        ("dh", "Ana attack Wolf damage 5+3", [], "damage 5 3", "damage-total 8"),
        ("dh", "Ana attack Wolf roll 9+4", [], "roll 9 4", "total 13"),
        ("dh", "Ana ataca o Wolf, dano de 7", [], "damage 7", "damage-total 7"),
        (
            "dh",
            "Ana attacks the Cave Ogre",
            ["adversary Cave", "adversary Ogre"],
            "attack Cave Ogre",
            'attack "Cave Ogre"',
        ),
    ],
)
def test_two_readings_are_refused_with_both(setup, text, before, one, other):
    said = error_of(setup, text, *before)
    assert [part for part in ("more than one way", one, other) if part not in said] == []


def test_a_line_of_the_first_release_keeps_its_reading():
    line = read("dh", "Ana attack Cave Ogre", "adversary Cave", "adversary Ogre")
    assert line.command.targets == ("Cave", "Ogre")


@pytest.mark.parametrize(
    ("setup", "text"),
    [
        ("dh", "Ana attacks the Wolf, no advantage"),
        ("dh", "Ana ataca o Wolf sem vantagem"),
        ("dh", "Ana não ataca o Wolf"),
        ("dh", "Ana shoots the Wolf"),
        ("dh", "Ana attacks the Wolf with Beto"),
        ("dh", "Beto heals to 2 HP"),
        ("dh", "Ana attacks the Ogre"),
        ("dh", "The Wolf is tired"),
        ("dh", "Beto tries to heal 2 HP"),
        ("dh", "Ana vai acertar o Wolf"),
        ("stand", "Lia attacks Rui and tries to crit"),
        ("stand", "Lia moves 10 feet"),
        ("stand", "Lia ataca o Rui com Sino"),
        ("stand", "iniciativa: Lia 15+2, Rui 9"),
    ],
)
def test_nothing_is_guessed(setup, text):
    with pytest.raises(InputError):
        read(setup, text)


@pytest.mark.parametrize(
    ("setup", "text", "lang", "mended"),
    [
        ("dh", "Ana attacks the Ogre", "en", '`Ana attack "Cave Ogre"`'),
        ("dh", "Ana atack Wolf roll 9 4", "en", "`Ana attack Wolf roll 9 4`"),
        ("dh", "Ana furiously attacks the Wolff", "en", "`Ana attack Wolf`"),
        ("stand", "Lia atacca o Ruy, tirou 9", "pt", "`Lia ataca Rui rolagem 9`"),
        (
            "stand",
            "Lia ataca Rui rolagem 15 dano 3 7 2 9",
            "pt",
            '`"Lua de Papel" ataca Rui rolagem',
        ),
    ],
)
def test_an_error_gives_the_corrected_line(setup, text, lang, mended):
    assert mended in error_of(setup, text, lang=lang)


@pytest.mark.parametrize(
    ("text", "lang", "example"),
    [
        ("Ana attack", "en", "For example: `Ana attack Wolf`"),
        ("Ana attack Wolf roll", "pt", "Por exemplo: `Ana ataca Wolf rolagem 9 4`"),
        ("Ana canta", "pt", "Por exemplo: `Ana ataca Wolf`"),
    ],
)
def test_otherwise_it_gives_one_short_example(text, lang, example):
    said = error_of("dh", text, lang=lang)
    assert example in said
    assert len(said) < 250


def test_the_prompt_shows_how_it_read_a_loose_line_alone(tmp_path):
    typed = SETUPS["stand"] + "Lia move 1\nLia anda 2 metros\n"
    said = refight("play", tmp_path / "log", "--lang", "pt", stdin=typed).out
    assert said.count("Entendi assim:") == 1
    assert "Entendi assim: Lia move 2" in said


def test_dice_that_are_asked_for_can_be_typed_as_they_are_said(tmp_path):
    typed = SETUPS["dh"].replace("seed 7\n", "") + "Ana attack Wolf\n16 with Hope\n5+4\n"
    assert "[5] + [4] + 3 = 12" in refight("play", tmp_path / "log", stdin=typed).out


def test_a_command_after_a_comment_and_a_soft_break_is_read():
    script = (
        "# notes\u2028" + SETUPS["stand"] + "Lia move 1 # near\u2028Lia move 2 # on\x0bLia end\n"
    )
    assert Fight.parse(script).state().fight["turn"] == "Rui"


def test_prose_after_a_soft_break_is_still_a_comment():
    fight = Fight.parse(SETUPS["stand"] + "Lia move 1 # near\u2028the door\n")
    assert "the door" in str(fight.notices[0])


def test_a_long_line_is_refused_as_it_stands():
    with pytest.raises(InputError):
        read("dh", "Ana attacks " + "the " * 60 + "Wolf")


@pytest.mark.parametrize(("dur", "fails"), [(12, False), (11, True)])
def test_a_claim_takes_a_name_without_quotes(dur, fails):
    fight = Fight.parse(f"{SETUPS['stand']}expect Lua de Papel dur {dur}")
    assert bool(fight.failed_claims) == fails


def test_a_punch_that_misses_with_a_stands_dice_gets_a_notice():
    (notice,) = Fight.parse(SETUPS["stand"] + "Lia attack Rui roll 2 damage 3 7 2 9").notices
    assert '`"Lua de Papel" attack Rui roll 2 damage 3 7 2 9`' in str(notice)


@pytest.mark.parametrize(
    ("setup", "lines", "doubted"),
    [
        ("dh", "Ana attack Wolf roll 9 4 damage 1 2\nThe Wolf takes 6 damage", True),
        ("dh", "Ana attack Wolf roll 9 4 damage 1 1\nThe Wolf marks 1 HP", True),
        ("stand", f"{HIT}\nRui pass\nRui perde 3 de vida", True),
        ("dh", "Ana attack Wolf roll 9 4 damage 1 2\ngm damage Wolf amount 6 physical", False),
        ("dh", "Ana attack Wolf roll 9 4 damage 1 2\nThe Wolf clears 1 HP", False),
        ("dh", "Ana attack Wolf roll 9 4 damage 1 2\nBeto takes 6 damage", False),
        ("dh", "The Wolf takes 1 damage\nThe Wolf takes 1 damage", False),
    ],
)
def test_a_line_that_may_only_describe_the_action_before_it_gets_a_notice(setup, lines, doubted):
    notices = Fight.parse(SETUPS[setup] + lines).notices
    assert any("changes it again" in str(notice) for notice in notices) == doubted


@pytest.mark.parametrize(
    ("setup", "text", "plain"),
    [
        (
            "dh",
            "Beto attacks the Wolf, rolls 9 and 4, damage 3",
            "Beto attack Wolf roll 9 4 damage 3",
        ),
        ("stand", "Lia ataca o Rui, tirou 14, dano 5", "Lia attack Rui roll 14 damage 5"),
        ("stand", "Rui toma dez de dano", "gm damage Rui amount 10"),
    ],
)
def test_one_number_of_damage_reads_one_way(setup, text, plain):
    assert read(setup, text) == read(setup, plain)


@pytest.mark.parametrize("text", ["Lia é atacada pelo Rui", "Lia quase acerta o Rui", "Rui morre"])
def test_no_suggestion_says_something_else(text):
    assert "Did you mean `Lia" not in (said := error_of("stand", text))
    assert "Did you mean `Rui" not in said


def test_a_verb_that_this_game_has_is_not_called_another_games():
    assert "daggerheart" not in error_of("stand", "Lia toma 5 de dano do Rui")


def test_the_pipe_gives_both_readings():
    typed = f"{SETUPS['stand']}{HIT}\nRui toma 24 de dano\n"
    assert "pass damage-total 24" in refight("pipe", stdin=typed).out


def test_a_name_that_was_read_is_not_mended_away():
    assert "Did you mean" not in error_of("dh", "pc Bo level 1 evasion 9 hp 6 stress")


def test_a_whole_line_that_would_take_a_guess_is_told_so_in_portuguese_alone():
    said = error_of("stand", "Rui está atordoado", lang="pt")
    assert "seria preciso adivinhar" in said
    assert "`mestre condição Lia CONDIÇÃO`" in said
