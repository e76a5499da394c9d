"""A party kept in a spreadsheet. Everyone here is invented."""

import pytest

from engine import Fight
from engine.importers.document import Document
from engine.importers.part import parties
from engine.importers.party_sheet import characters
from tests.support import refight

STAND = """Name,Side,HP,AGI,EST,ENE,Stand,Power,Speed,DUR,Stand attack
Lia,heroes,30,2,9.5,12,Paper Moon,B,C +2,12,+9
João,villains,20/24,-1,8,10,,,,,
"""
STAND_LINES = """character Lia side heroes hp 30 agi 2 est 9.5 ene 12
stand Lia "Paper Moon" power B speed C +2 dur 12 attack +9
character João side villains hp 20/24 agi -1 est 8 ene 10
"""
PC = {"Name": "Ana", "Level": "1", "Evasion": "10", "HP": "6", "Stress": "6", "Thresholds": "7/14"}
BOW = {"Weapon": "Bow", "Trait": "Agility", "Range": "Very Far", "Damage": "d8+1 phy"}
USER = {"Name": "Lia", "Side": "a", "HP": "30", "AGI": "2", "EST": "10", "ENE": "12"}
MOON = {"Stand": "Moon", "Power": "B", "Speed": "C", "DUR": "12"}


def imported(text, *options):
    return refight("import", "-", *options, stdin=text)


def one_row(cells):
    cells = {heading: text for heading, text in cells.items() if text is not None}
    return imported(f"{';'.join(cells)}\n{';'.join(cells.values())}\n")


def turned(text):
    rows = [line.split(",") for line in text.splitlines()]
    return "\n".join(",".join(column) for column in zip(*rows, strict=True))


SEMICOLONS = STAND.replace(",", ";").replace("9.5", "9,5")
SAVED = {
    "plain": STAND,
    "semicolons and a decimal comma": SEMICOLONS,
    "a quoted decimal comma": STAND.replace("9.5", '"9,50"'),
    "sep": "sep=;\r\n" + SEMICOLONS,
    "an odd sep": "sep=~\n" + STAND.replace(",", "~"),
    "utf-16 with tabs": STAND.replace(",", "\t").encode("utf-16"),
    "bom": STAND.encode("utf-8-sig"),
    "windows-1252": SEMICOLONS.replace("\n", "\r\n").encode("cp1252"),
    "old mac": STAND.replace("\n", "\r"),
    "a title": "Friday, late;;;\n;;;\n" + SEMICOLONS,
    "empty rows and columns": "".join(
        f",{x.replace(',', ',,')},\n,,\n\n" for x in STAND.split("\n")
    ),
    "reversed columns": "\n".join(",".join(x.split(",")[::-1]) for x in STAND.splitlines()),
    "a column for each character": turned(STAND),
    "an empty corner": STAND.removeprefix("Name"),
    "an empty corner, turned": turned(STAND.removeprefix("Name")),
    "markdown": STAND.replace(",", " | ").replace("\nLia", "\n--- | ---\nLia"),
    "repeated headings": STAND.replace("João", STAND.split("\n")[0] + "\nJoão"),
    "kept as text": STAND.replace("20/24", '"=""20/24"""').replace("+9", "'+9"),
    "formatted numbers": STAND.replace(",30,2,", ",30.00,+ 2,").replace("-1", "−1"),
    "portuguese": "Personagem;Lado;Pontos de Vida;Agilidade;EST;Energia;Nome do Stand;"
    "Poder Destrutivo;VELOCIDADE;Durabilidade;Ataque do Stand\n" + SEMICOLONS.split("\n", 1)[1],
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_gives_the_same_lines_however_it_was_saved(way):
    result = imported(SAVED[way])
    assert (result.status, result.out, result.err) == (0, STAND_LINES, "")


def test_a_portuguese_daggerheart_sheet_gives_lines_that_fight():
    result = imported(
        "Nome;Nível;Evasão;PV;PV marcados;Estresse;Esperança;Armadura;Limiar Maior;Limiar Severo;"
        "Proficiência;Força;Arma;Atributo;Alcance;Dano;Experiências\n"
        "Jaci;2;12;6;1;6;3/6;3;7;13;2;+2;Borduna;Força;Corpo a corpo;d8+1 fís;Rio +2, Caça (3)\n",
        "--lang",
        "pt",
    )
    assert result.err == ""
    fight = Fight.parse(
        f"system daggerheart\n{result.out}"
        "adversary Ogre difficulty 16 thresholds 10/20 hp 5 stress 1 attack 0 range melee dice 1\n"
        # 7 + 4 + 2 Strength + 3 Experience is 16, and 4 + 5 + 1 reaches the Major threshold.
        "Jaci attack Ogre experience Caça roll 7 4 damage 4 5\n"
        "expect Ogre hp-marked 2\nexpect Jaci hope 3 hp-marked 1 major 7 severe 13\n"
    )
    assert fight.failed_claims == ()


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({**PC, "HP": None, "HP (marked/max)": "2/6"}, "hp-marked 2"),
        ({**PC, "HP": None, "PV restantes": "2/6"}, "hp-marked 4"),
        (
            {**PC, "HP": None, "Max HP": "7", "HP left": "2"},
            "hp 7 stress 6 thresholds 7/14 hp-marked 5",
        ),
        ({**PC, "Stress": "3/6"}, "stress-marked 3"),
        ({**PC, "Thresholds": "7 – 14"}, "thresholds 7/14"),
        ({**PC, "Thresholds": None, "Base thresholds": "6 / 13"}, "base-thresholds 6/13"),
        ({**PC, "Armor": "Leather", "Armor Score": "3", "Armor marked": "1"}, "armor-marked 1"),
        ({**PC, "Hope": "1/5", "Scars": "1", "Hope die": "d20"}, "scars 1 hope-die d20"),
        ({**PC, "Character": "Bia"}, "pc Bia "),
        ({**PC, **BOW}, "weapon Ana Bow trait agility range very-far dice d8+1 physical"),
        ({**PC, **{f"Secondary {k}": v for k, v in BOW.items()}}, "weapon Ana Bow"),
        ({**PC, "Experience 1": "Sailor +2", "Experience 2": "Agent 47 +3"}, '"Agent 47" +3'),
        ({**USER, "HP atual": "12"}, "hp 12/30"),
        ({**USER, "HP máx.": "40"}, "hp 30/40"),
        ({**USER, "EST": "3,5 / 10"}, "est 3.5/10"),
        ({**USER, **MOON, "Power": "a (+5)", "Speed bonus": "-1"}, "power A +5 speed C -1"),
    ],
)
def test_what_a_heading_and_its_cell_give(cells, words):
    result = one_row(cells)
    assert result.status == 0, result.err
    assert words in result.out


@pytest.mark.parametrize(
    ("cells", "words"),
    [
        ({**PC, "HP": "2/6"}, 'HP is "2/6". That could be 2 marked or 2 left'),
        ({**PC, "Current HP": "2"}, "2 marked or 2 left"),
        ({**PC, "HP": "2", "Max HP": "6"}, "2 marked or 2 left"),
        ({**PC, "HP": "", "HP marked": "2"}, "HP is empty"),
        ({**PC, "HP marked": "2", "HP left": "2"}, 'HP left says "2", which disagrees'),
        ({**PC, "PV": "7"}, 'PV says "7", which disagrees'),
        ({**PC, "Major": "7", "Severe": "15"}, "disagrees"),
        ({**PC, "Thresholds": "0.5"}, "two thresholds"),
        ({**PC, "Thresholds": "7,14"}, "two thresholds"),
        ({**PC, "Level": "11"}, "`level` must be from 1 to 10"),
        ({**PC, "Level": None}, 'no column "level"'),
        ({**PC, "Evasion": "10¹"}, "a whole number"),
        ({**PC, "Evasion": "#REF!"}, "a spreadsheet's error"),
        ({**PC, "Hope": "2/5"}, "the most Hope is 6"),
        ({**PC, **BOW, "Proficiency": "2", "Damage": "1d8+1"}, "Proficiency 2 rolls 2 dice"),
        ({**PC, **BOW, "Damage": "d8 phy or mag"}, "physical, magic or both"),
        ({**PC, **BOW, "Range": "30 ft"}, 'Range is "30 ft"'),
        ({**PC, "Experiences": "Scout, Sailor +2"}, "Give each Experience its modifier"),
        ({**USER, "HP": "1.000"}, "a whole number"),
        ({**USER, "EST": "3,25"}, "whole or with a half"),
        ({**USER, "Name": None}, 'no column "name"'),
        ({**USER, "Name": ""}, "Name is empty"),
        ({**USER, **MOON, "Attack": "+9"}, "the user's bonus or the Stand's"),
        ({**USER, **MOON, "Power": "A"}, "no damage bonus for Power A"),
        ({**USER, **MOON, "Speed": "B+"}, "a rank from E to S"),
        ({**USER, **MOON, "Stand": ""}, "Stand is empty"),
    ],
)
def test_a_cell_that_is_wrong_or_ambiguous_is_named(cells, words):
    result = one_row(cells)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


@pytest.mark.parametrize(
    "date", ["14-Jul", "jul/14", "Jul 14", "14 de jul.", "7/14/2026", "2014-07-01 00:00", "46217"]
)
def test_a_pair_that_became_a_date_is_never_read(date):
    for cells in ({**PC, "Thresholds": date}, {**USER, "HP": date}):
        assert "made a date of a pair" in one_row(cells).err


def test_a_broken_row_names_file_row_and_field_and_stops_no_other(tmp_path):
    (sheet := tmp_path / "party.csv").write_text(
        "Our party\n" + STAND.replace("João", "Rui,villains,lots,1,8,10,,,,,\nJoão"), "utf-8"
    )
    result = refight("import", sheet)
    assert (result.status, result.out) == (2, STAND_LINES)
    assert result.err == f'{sheet}:4: Rui: HP is "lots". Here goes a whole number.\n'


def test_whatever_is_left_out_is_listed():
    result = imported(
        "Name,Player,HP,AGI,EST,ENE,,Notes\nLia,x,30,2,10,12,odd\nTotal,,30,2,10,12,,\nSee you\n"
    )
    assert (result.status, result.out) == (
        0,
        "character Lia side party hp 30 agi 2 est 10 ene 12\n",
    )
    for words in (
        '"Player" and "Notes"',
        '"odd"',
        "Line 3",
        '"See you"',
        "ends before Notes",
        "side",
    ):
        assert words in result.err


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("8,10,,", "8,5,10,,", "12 cells, under 11 headings"),
        ("João", "lia", "is taken"),
        ("Lia", '"Lia', "A quote is not closed"),
    ],
)
def test_a_row_out_of_shape_gives_no_lines(old, new, words):
    result = imported(STAND.replace(old, new))
    assert result.status == 2
    assert words in result.err
    assert "villains hp" not in result.out


@pytest.mark.parametrize(
    "text",
    [
        "Name,Tier,Type,Difficulty,Thresholds,HP,Stress,ATK,Attack,Range,Damage,Experience\nx",
        "Name,Domain 1,Evasion,HP\nx",
        "name: Ogre\nhp: 3\nstress: 2\nlevel: 1\n",
        "level:\nstress:\nhope:\n",
        "system stand\n" + STAND_LINES,
    ],
)
def test_other_tables_are_not_claimed(text):
    assert characters.read(Document(text), parties()) is None


def test_a_party_with_weapons_is_no_table_of_weapons():
    result = one_row({**PC, "Evasion": None, "EVA": "10", **BOW, "Tier": "1", "Burden": "2"})
    assert result.out.startswith("pc Ana level 1 evasion 10")


def test_a_script_imports_a_party_in_place(tmp_path):
    (tmp_path / "party.csv").write_text(STAND, "utf-8")
    (script := tmp_path / "a.fight").write_text(
        'system stand\nimport "party.csv" Lia\nimport "party.csv" João as Rui\n'
        'expect Lia est 9.5 stand "Paper Moon"\nexpect Rui hp 20 hp-max 24\n',
        "utf-8",
    )
    assert refight("check", script).status == 0
