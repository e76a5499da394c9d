"""An ability can be typed, printed and told in Portuguese."""

from random import Random

import pytest

from engine import Fight, catalogue
from engine.kernel.errors import RefightError
from engine.script.grammar import grammar_of
from engine.script.lines import read_intent
from engine.script.notation import Notation
from engine.script.scan import Names
from tests.support import ROOT, refight
from tests.support.catalogue import GAMES, ability_words
from tests.support.random_abilities import program
from tests.test_portuguese import BRAZIL, ENGLISH_WORDS

PT = catalogue.language("pt")
FIGHTS = [*sorted(ROOT.glob("tests/cases/abilities/*.fight")), ROOT / "replays/stand-powers.fight"]
each_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
STAND = "sistema stand\npersonagem Lia lado a hp 30 agi 2 est 10 ene 12\n"


def read(system, lines):
    history = Fight.parse(f"system {system}")._history
    return read_intent(f"house-rule X {lines}", Names(history.game, history.state)).command.program


@each_game
def test_a_random_ability_reads_back(game):
    rng, writer, compared = Random(game.name), grammar_of(game).writer, 0
    for _ in range(400):
        grown = program(game.part(Notation).abilities, rng, ("Ana", "você"))
        try:
            expected = read(game.name, writer().line(grown))
        except RefightError:
            continue
        assert read(game.name, text := writer(PT).line(grown)) == expected, text
        compared += 1
    assert compared > 100


@each_game
def test_no_slot_takes_two_words_of_one_spelling(game):
    meanings = catalogue.ability_meanings(*catalogue.vocabulary(game.portuguese))
    for table in map(set, game.part(Notation).abilities.tables.values()):
        assert [key for key, meant in meanings.items() if len({key, *meant} & table) > 1] == []


def test_no_spelling_is_stale():
    assert set(catalogue.ability_words()) - set().union(*map(ability_words, GAMES)) == set()


@pytest.mark.parametrize("path", FIGHTS, ids=lambda path: path.stem)
def test_a_fight_reads_back_and_is_told_without_english(path):
    fight = Fight.open(path)
    twin = Fight.parse(fight.script(lang="pt"))
    assert [(s.command, s.events) for s in twin.steps] == [
        (s.command, s.events) for s in fight.steps
    ]
    told = refight("replay", path, env=BRAZIL).out
    # Names and notes are the table's own, and these tables spoke English.
    own = path.read_text(encoding="utf-8").split('"')[1::2]
    for text in sorted(own, key=len, reverse=True):
        told = told.replace(text, "X")
    assert told
    assert [line for line in told.splitlines() if ENGLISH_WORDS.search(line)] == []


@pytest.mark.parametrize(
    ("system", "portuguese", "english"),
    [
        (
            "daggerheart",
            "ação { paga até 3 esperança; alvos inimigos até próximo; causa gasto d6 mágico }",
            "action { pay up-to 3 hope; targets foes within close; deal spent d6 magic }",
        ),
        (
            "daggerheart",
            "quando acerta se alvo é lacaio e não crítico { você limpa metade do nível estresse }",
            "when hits if target is minion and not critical { self clear half of level stress }",
        ),
        (
            "daggerheart",
            "se estresse-marcado eh 0 { aumenta evasão em máximo entre 1 e patamar }",
            "if stress-marked is 0 { raise evasion by higher of 1 and tier }",
        ),
        (
            "stand",
            "ação { ataque 2d6; ao-acertar { condição Gelo por 2 turnos } };"
            " enquanto Gelo { não-pode esquivar; quando começa-o-turno { você perde 1 pv } }",
            "action { attack 2d6; on-hit { condition Gelo for 2 turns } };"
            " while Gelo { cannot dodge; when turn-starts { self lose 1 hp } }",
        ),
    ],
)
def test_as_a_gm_writes_it(system, portuguese, english):
    assert read(system, f"{{ {portuguese} }}") == read(system, f"{{ {english} }}")


def test_the_accent_tells_is_from_and():
    def test(words):
        return read("daggerheart", f"{{ when wounded if {words} {{ self gain 1 hope }} }}")

    assert test("maior e severo") == test("major and severe")
    assert test("maior É severo") == test("major is severe")


def test_com_medo_is_not_taken_for_a_weapon():
    with pytest.raises(RefightError, match="would ask for a weapon"):
        Fight.parse("sistema daggerheart\nregra-da-casa X { quando age se com medo: ganha 1 medo }")


def test_an_abilitys_spellings_hold_nowhere_else():
    assert not catalogue.means("para", "for")
    assert not catalogue.means("você", "self")


def test_habilidade_still_starts_a_skill():
    line = "Lia Soco comum dados 2d6+1 # nota: forte"
    old, same = (Fight.parse(f"{STAND}{word} {line}") for word in ("habilidade", "skill"))
    assert old.steps[-1].command == same.steps[-1].command


@pytest.mark.parametrize("name", ["Contador", "Habilidade", "Origem", "Gasta", "Escolhendo"])
def test_a_new_spelling_is_still_a_name(name):
    sheet = f"personagem {name} lado b hp 9 agi 0 est 1 ene 1\niniciativa {name} 15 Lia 2\n"
    fight = Fight.parse(f"{STAND}{sheet}{name} encerra\nLia ataca {name} rolagem 1")
    assert name in fight.state().combatants
