"""A party kept in an .xlsx or an .ods. Everyone here is invented."""

import datetime

import pytest

from tests.support import refight
from tests.support.imports import SRD, imported, with_files
from tests.support.workbooks import Formula, Merged, Tab, ods, xlsx

HEADINGS = ["Name", "Side", "HP", "AGI", "EST", "ENE"]
LIA, RUI = ["Lia", "heroes", 30, 2, 9.5, 12], ["Rui", "heroes", "20/24", -1, 8, 10]
LINES = (
    "character Lia side heroes hp 30 agi 2 est 9.5 ene 12\n"
    "character Rui side heroes hp 20/24 agi -1 est 8 ene 10\n"
)
PC_HEADINGS = ["Name", "Level", "Evasion", "HP", "Stress", "Thresholds", "Agility"]
ANA = ["Ana", 1, 10, 6, 6, "6/12", 2]
ANA_LINE = "pc Ana level 1 evasion 10 hp 6 stress 6 thresholds 6/12"
LAYOUTS = {
    "plain": [HEADINGS, LIA, RUI],
    "away from the corner": [[], [], *([None, None, *row] for row in (HEADINGS, LIA, [], RUI))],
    "a merged title": [[Merged("Friday's table", across=6)], HEADINGS, LIA, RUI],
    "formulas": [
        HEADINGS,
        ["Lia", Formula("heroes"), Formula(29.999999999999996), 2.0, Formula(9.5), 12],
        RUI,
    ],
    "a merged side": [
        HEADINGS,
        ["Lia", Merged("heroes", down=2), *LIA[2:]],
        ["Rui", None, *RUI[2:]],
    ],
    "a column each": list(zip(HEADINGS, LIA, RUI, strict=True)),
    "a column each, and a merged side": [
        ["Name", "Lia", "Rui"],
        ["Side", Merged("heroes", across=2)],
        *list(zip(HEADINGS, LIA, RUI, strict=True))[2:],
    ],
    "headings on two rows": [
        [
            *(Merged(each, down=2) for each in ("Name", "Side")),
            *(Merged("HP", across=2), None, Merged("Attributes", across=3)),
        ],
        [None, None, "Current", "Max", "AGI", "EST", "ENE"],
        ["Lia", "heroes", 30, 30, 2, 9.5, 12],
        ["Rui", "heroes", 20, 24, -1, 8, 10],
    ],
    "rows twice as tall": [HEADINGS, [Merged(each, down=2) for each in LIA], [], RUI],
}


@pytest.fixture(params=[xlsx, ods])
def saved(request):
    return request.param


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
def test_a_workbook_reads_as_it_looks(saved, rows):
    result = imported(saved(Tab("Party", rows)))
    assert (result.status, result.out, result.err) == (0, LINES, "")


def test_text_without_a_type_is_read():
    assert imported(ods(Tab("Party", [HEADINGS, LIA, RUI]), typed=False)).out == LINES


def test_a_cell_merged_across_two_headings_is_under_both(saved):
    rows = [[*PC_HEADINGS, "Strength"], [*ANA[:-1], Merged(1, across=2)]]
    assert imported(saved(Tab("Party", rows))).out == f"{ANA_LINE} agility +1 strength +1\n"


@pytest.mark.parametrize(
    ("column", "value", "words"),
    [
        (5, datetime.date(2026, 6, 12), "made a date of a pair"),
        (3, datetime.date(2026, 2, 6), "made a date of a pair"),
        (6, Formula("#REF!"), 'Agility is "#REF!". That is a spreadsheet\'s error'),
        (6, Formula(None), "This formula has no result yet."),
        (6, 1.5, "a whole number"),
    ],
)
def test_a_cell_that_lost_its_value_breaks_its_row_alone(saved, column, value, words):
    broken = ["Bea", *ANA[1:column], value, *ANA[column + 1 :]]
    result = imported(saved(Tab("Party", [[], PC_HEADINGS, broken, ANA])))
    assert (result.status, result.out) == (2, f"{ANA_LINE} agility +2\n")
    assert result.err.startswith("-:3: Bea: ")
    assert words in result.err


def test_a_formula_that_gives_no_text_is_an_empty_cell(saved):
    result = imported(saved(Tab("Party", [PC_HEADINGS, [*ANA[:-1], Formula("")]])))
    assert (result.status, result.out) == (0, f"{ANA_LINE}\n")


def test_every_tab_with_headings_is_read_and_the_others_are_named(saved):
    book = saved(
        Tab("Loot", [["Item", "Price"], ["Rope", 2]]),
        Tab("Empty", []),
        Tab("Lia", list(zip(HEADINGS, LIA, strict=True))),
        Tab("Last year", [HEADINGS, ["Lia", "heroes", 10, 0, 5, 5]], hidden=True),
        Tab("Others", [HEADINGS, RUI]),
    )
    result = imported(book)
    assert (result.status, result.out) == (0, LINES)
    assert result.err.splitlines() == [
        '-: The tab "Last year" is hidden, and was left out.',
        '-: This tab has no party\'s headings: "Loot".',
    ]


def test_a_name_on_two_tabs_is_refused_with_its_tab(saved):
    result = imported(saved(Tab("May", [HEADINGS, LIA]), Tab("June", [HEADINGS, RUI, LIA])))
    assert (result.status, result.out) == (2, LINES)
    assert result.err.startswith('-:3: Lia: On the tab "June": ')


def test_a_workbook_that_cannot_be_used_says_why(saved):
    party = Tab("Party", [HEADINGS, LIA])
    stray = Tab("Party", [HEADINGS, LIA, *[[]] * 1000, [*[None] * 1000, "x"]])
    for data, words in (
        (saved(Tab("Loot", [["Item", "Price"]])), "No tab of this workbook"),
        (saved(party)[:-30], "damaged"),
        (saved(party, Tab("PCs", [PC_HEADINGS, ANA])), "another system"),
        (saved(stray), "at most 1000000 cells"),
        (saved(party, Tab("Lore", [["a" * 16_000_000]])), "at most 16000000 bytes"),
        (b"\xd0\xcf\x11\xe0" + "Workbook\0".encode("utf-16-le"), "an old .xls"),
    ):
        result = imported(data)
        assert (result.status, result.out) == (2, "")
        assert words in result.err.replace(",000", "000")


@pytest.mark.parametrize(
    ("system", "rows", "claim"),
    [
        ("stand", [HEADINGS, LIA], "Lia hp 30"),
        ("daggerheart", [PC_HEADINGS, ANA], "Ana evasion 10"),
    ],
)
@pytest.mark.parametrize(
    "lines", ['import "{file}"', 'library "{file}"\nadd {name}', 'library "{folder}"\nadd {name}']
)
def test_a_script_takes_a_character_from_a_workbook(tmp_path, saved, system, rows, claim, lines):
    file = tmp_path / f"party.{saved.__name__}"
    file.write_bytes(saved(Tab("Party", rows)))
    lines = lines.format(file=file.as_posix(), folder=tmp_path.as_posix(), name=rows[1][0])
    assert with_files(f"system {system}\n{lines}\nexpect {claim}").failed_claims == ()


def test_an_installed_workbook_serves_every_fight(tmp_path, monkeypatch):
    monkeypatch.setenv("REFIGHT_HOME", str(tmp_path / "home"))
    (tmp_path / "party.xlsx").write_bytes(xlsx(Tab("Party", [HEADINGS, LIA])))
    assert refight("library", str(tmp_path / "party.xlsx"), "--install").status == 0
    assert with_files("system stand\nadd Lia\nexpect Lia hp 30").failed_claims == ()


def test_import_takes_no_workbook_from_a_folder(tmp_path):
    (tmp_path / "party.csv").write_text("Name,Side,HP,AGI,EST,ENE\nLia,heroes,30,2,9.5,12\n")
    (tmp_path / "party.xlsx").write_bytes(xlsx(Tab("Party", [HEADINGS, RUI])))
    result = refight("import", str(tmp_path))
    assert (result.status, result.out) == (0, LINES.splitlines(keepends=True)[0])


@pytest.mark.parametrize("name", ["party.xlsx", "party.ods"])
def test_the_shared_workbooks(name):
    file = SRD.parent / "imports/constructed" / name
    if not file.exists():
        pytest.skip("needs the shared files")
    result = refight("import", str(file))
    assert (result.status, len(result.out.splitlines())) == (0, 6)
    assert "João level 2 evasion 11 hp 7 stress 6 armor 4 thresholds 8/16 agility +1" in result.out
    assert "weapon Ana Bow trait agility range far dice d8+1 physical" in result.out
