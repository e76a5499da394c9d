"""Adversaries from the SRD's JSON and CSV, and from Obsidian. All the creatures are invented."""

import csv
import json

import pytest

from engine import Fight, InputError, import_file
from tests.support import refight
from tests.support.imports import FILES, NEWT, NEWT_LINE, imported

MARSH = """\
adversary "Bog Heron" difficulty 13 thresholds 7/14 hp 6 stress 3 attack +2 range very-close \
dice 1d10+2 physical relentless 2
experience "Bog Heron" Stillness +2
experience "Bog Heron" Fishing +1
feature "Bog Heron" Spear stress 1 range close dice 2d6+1 physical targets 1 within close
feature "Bog Heron" Croak fear 2 uses 1
adversary "Leech of the Reeds" difficulty 9 thresholds none hp 1 stress 1 attack -2 range melee \
dice 2 physical minion 4
feature "Leech of the Reeds" "Group Attack" fear 1 range melee dice 2 physical group-attack
"""
CSV = (FILES / "marsh.csv").read_text(encoding="utf-8")
BLOCK = "".join(f"{key}: {value}\n" for key, value in NEWT.items())


@pytest.mark.parametrize(("file", "line"), [("json", 2), ("csv", 2), ("md", 10)])
def test_every_format_gives_the_same_lines_and_names_the_manual_feature(file, line):
    path = FILES / f"marsh.{file}"
    result = refight("import", path)
    assert (result.status, result.out) == (0, MARSH)
    assert result.err == (
        f"{path}:{line}: Bog Heron: These features are manual, so type their effects: Croak.\n"
    )


def test_lines_in_portuguese_give_the_same_events():
    result = refight("import", FILES / "marsh.json", "--lang", "pt")
    assert result.out.startswith('adversário "Bog Heron" dificuldade 13 limiares 7/14 pv 6')
    assert "Estas características são manuais" in result.err
    ours, theirs = (Fight.parse(f"system daggerheart\n{text}") for text in (MARSH, result.out))
    assert ours.steps == theirs.steps


@pytest.mark.parametrize(
    "text",
    [
        f"The marsh,,\n,,\n{CSV},,,\n",
        CSV.replace("\n", "\r\n").replace("13,7/14", "13.0,7 / 14"),
        CSV.replace(", ", "\0").replace(",", ";").replace("\0", ", "),
        CSV.replace(
            "Name,Tier,Type,Difficulty,Thresholds,HP", "Nome,Tier,Tipo,Dificuldade,Limiares,PV"
        ),
        CSV.encode("utf-16"),
        f"```csv\n{CSV}```\n",
        "\n".join("\t".join(reversed(row)) for row in csv.reader(CSV.splitlines())),
    ],
    ids=["a title", "decimals", "semicolons", "Portuguese", "UTF-16", "a fence", "tabs, reversed"],
)
def test_a_csv_reads_as_spreadsheets_save_it(text):
    assert imported(text).out == MARSH


@pytest.mark.parametrize(
    ("field", "value", "was", "becomes"),
    [
        ("thresholds", "4/None", "6/12", "4/none"),
        ("thresholds", "5 / 11", "6/12", "5/11"),
        ("thresholds", [5, 11], "6/12", "5/11"),
        ("thresholds", "5, 11", "6/12", "5/11"),
        ("thresholds", 5, "6/12", "5/none"),
        ("atk", "0", "+1", "+0"),
        ("atk", -3, "+1", "-3"),
        ("atk", "+2d4", "+1", "+2d4"),
        ("damage", "d8 + 3 Magic", "1d8 physical", "1d8+3 magic"),
        ("damage", "1d8 phy/mag", "physical", "physical magic"),
        ("damage", "1d8 direct físico", "physical", "physical direct"),
        ("range", "Muito Distante", "melee", "very-far"),
        ("type", "Horde (3/HP)", "", ""),
    ],
)
def test_a_field_is_read_in_each_of_its_spellings(field, value, was, becomes):
    result = imported(NEWT | {field: value})
    assert (result.out, result.err) == (NEWT_LINE.replace(was, becomes) + "\n", "")


def test_a_choice_of_damage_types_gives_an_attack_for_each():
    result = imported(NEWT | {"attack": "Spit", "damage": "1d8 phy or mag"})
    assert result.out.splitlines() == [
        NEWT_LINE,
        'feature "Giant Newt" "Spit (magic)" standard-attack magic',
    ]


def test_what_is_assumed_or_left_out_is_said():
    result = imported(NEWT | {"damage": "1d8", "loot": "a pearl", "empty": ""})
    assert (result.status, result.out) == (0, NEWT_LINE + "\n")
    assert result.err.splitlines() == [
        "-:1: Giant Newt: Its damage has no type, and is taken as physical.",
        "-:1: Giant Newt: These fields are left out: `loot`.",
    ]


@pytest.mark.parametrize(
    ("field", "value", "said"),
    [
        ("hp", None, "The field `hp` is missing."),
        ("hp", "lots", 'The field `hp` is "lots". Here goes a whole number.'),
        ("hp", 4.5, 'The field `hp` is "4.5"'),
        ("hp", True, "The field `hp`"),
        ("hp", "4²", "The field `hp`"),
        ("hp", "1.000", "The field `hp`"),
        ("hp", "0", "`hp`"),
        ("difficulty", "9" * 30, "too large"),
        ("thresholds", "12-Jun", "The field `thresholds`"),
        ("thresholds", "6/12/2025", "The field `thresholds`"),
        ("thresholds", None, "The field `thresholds` is missing."),
        ("thresholds", "12/6", "cannot be above Severe"),
        ("damage", "1d8+1d4 phy", "The field `damage`"),
        ("damage", "1d8 fire", "The field `damage`"),
        ("range", "Near", "The field `range`"),
        ("experience", "Swimming", "The field `experience`"),
        ("feats", ["Slime"], "The field `feats`"),
        ("feats", [{"text": "It drips."}], "The field `feats.0.name` is missing."),
        ("HP", "5", "The field `hp` is given twice."),
    ],
)
def test_a_broken_record_names_its_field_and_stops_no_other(field, value, said):
    result = imported([NEWT | {"name": "Bad Newt", field: value}, NEWT])
    assert (result.status, result.out) == (2, NEWT_LINE + "\n")
    assert result.err.startswith("-:2: Bad Newt: ")
    assert said in result.err


def test_a_record_with_no_name_is_known_by_its_place():
    result = imported([NEWT, 7])
    assert (result.out, result.err) == (
        NEWT_LINE + "\n",
        "-:12: #2: The field `name` is missing.\n",
    )


def test_a_key_that_json_gives_twice_is_not_settled_silently():
    assert "`hp` is given twice" in imported(json.dumps(NEWT)[:-1] + ', "hp": "9"}').err


@pytest.mark.parametrize(
    ("row", "said"),
    [
        ("Newt,12,6/12,4,2,+1,Melee,1d8 phy,Swims +1, Dives +2", "more cells than the header"),
        ('Newt,12,6/12,4,2,+1,Melee,1d8 phy,"Swims +1', "quote in its row"),
    ],
)
def test_a_row_whose_cells_have_slipped_is_broken(row, said):
    header = "Name,Difficulty,Thresholds,HP,Stress,ATK,Range,Damage,Notes"
    result = imported(f"{header}\n{row}\n{','.join(NEWT.values())}\n")
    assert (result.status, result.out) == (2, NEWT_LINE + "\n")
    assert result.err.startswith("-:2: ")
    assert said in result.err


def test_a_missing_name_gets_the_nearest_and_the_others_are_printed():
    result = refight("import", FILES / "marsh.json", "bog hero", "LEECH of the reeds")
    assert (result.status, result.out) == (2, MARSH[MARSH.index('adversary "Leech') :])
    assert 'no record "bog hero" here.\nDid you mean "Bog Heron"?' in result.err


@pytest.mark.parametrize("text", ["Dear diary", "[1, 2]", '{"name": "x"}', "```python\n```"])
def test_an_unknown_format_lists_the_known_ones(text):
    result = imported(text)
    assert (result.status, result.out) == (2, "")
    assert "BeastVault" in result.err


def test_an_empty_file_is_called_empty():
    assert imported("").err.startswith("-: The file is empty.")


@pytest.mark.parametrize(
    "text",
    [
        f"---\n{BLOCK}---\n# Newt\n",
        BLOCK,
        f"~~~daggerheart\n{BLOCK}",
        f"- {BLOCK}".replace("\n", "\n  "),
    ],
    ids=["front matter", "bare", "an open fence", "a list"],
)
def test_yaml_is_found_wherever_the_plugins_keep_it(text):
    assert imported(text).out == NEWT_LINE + "\n"


def test_yaml_values_stay_as_they_were_typed():
    result = imported(BLOCK.replace("Giant Newt", "No").replace("hp: 4", "hp: 010"))
    assert result.out.startswith("adversary No difficulty 12 thresholds 6/12 hp 10 ")


@pytest.mark.parametrize(
    ("bad", "said"),
    [
        ("name: Eel\ndesc: long: and thin\n", "-:3: Eel: Its YAML is broken here."),
        ("name: Eel\nfeats: &a [*a]\n", "-:2: Eel: Its YAML is too large"),
        ("name: Orc\nac: 13\nhp: 15\n", "-:2: Orc: The field `atk` is missing."),
    ],
)
def test_a_broken_block_stops_no_other(bad, said):
    result = imported(f"```statblock\n{bad}```\n```statblock\n{BLOCK}```\n")
    assert (result.status, result.out) == (2, NEWT_LINE + "\n")
    assert result.err.startswith(said)


def test_an_environment_keeps_its_features_and_their_fear():
    result = imported(
        "```daggerheart\nname: Ford\ndifficulty: 11\nimpulses: Sweep away\nfeatures:\n"
        "- name: Surge\n  type: Action\n  uses: 2\n  desc: Spend a Fear to raise the water.\n```"
    )
    assert result.out == "environment Ford difficulty 11\nfeature Ford Surge fear 1 uses 2\n"


def test_the_api_gives_what_the_command_prints():
    found = import_file(FILES / "marsh.md", "Bog Heron", "Crab")
    assert (found.system, found.names) == ("daggerheart", ("Bog Heron",))
    assert found.script == MARSH[: MARSH.index('adversary "Leech')]
    assert [notice.place.line for notice in found.notices] == [10]
    assert ['"Crab"' in str(error) for error in found.errors] == [True]
    with pytest.raises(InputError, match="No such file"):
        import_file(FILES / "none.json")


def test_a_folder_gives_each_record_once():
    assert refight("import", FILES, "Bog Heron").out.count("adversary") == 1


def test_a_header_alone_or_without_names_says_so():
    assert "no record under it" in imported(CSV.splitlines()[0]).err
    assert "-:2: #1: The field `name` is missing." in imported(CSV.replace("Name", "Who", 1)).err
