"""`import` and `include` in a script, at the prompt, in the API and on the pipe."""

import json
import os
import shutil
from pathlib import Path

import pytest

from engine import Fight, InputError, Refused, check
from engine.kernel import limits
from tests.support import ROOT, refight
from tests.support.imports import FILES, NEWT, with_files

START = "system daggerheart\n"
ANA = "pc Ana level 1 evasion 10 hp 6 stress 6\n"
HERON = 'import "marsh.json" "Bog Heron"'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(FILES / "marsh.json", tmp_path)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_text(text, encoding="utf-8")
    return name


def names(fight):
    return list(fight.state().combatants)


def test_the_log_holds_numbers_and_no_prose_and_needs_no_file():
    assert refight("record", write("a.fight", f"{START}\n{HERON}"), "-o", "a.log").status == 0
    os.remove("marsh.json")
    fight = Fight.open("a.log")
    assert fight.state().combatants["Bog Heron"]["major"] == 7
    assert {step.line for step in fight.steps[1:]} == {3}
    assert fight.audit().ok
    assert not any(word in Path("a.log").read_bytes() for word in (b"frog", b"barn", b"marsh"))


def test_a_manual_feature_is_reported_once_at_the_line():
    result = refight("check", write("a.fight", f"{START}{HERON} times 2"))
    assert result.status == 0
    assert result.err.startswith("a.fight:2:1  import")
    assert result.err.count("type their effects: Croak.") == 1


def test_copies_take_the_first_free_numbers_and_have_their_own_features():
    leech = 'import "marsh.json" "leech of the reeds"'
    fight = with_files(
        f"{START}{ANA}{leech} as Leech times 2\n{leech} vezes 1 como Leech\n"
        f"{leech} as Big reserve\n"
        'gm set fear 1\ngm take consequence\n"Leech 3" attack Ana with "Group Attack" roll 15\n'
    )
    assert names(fight) == ["Ana", "Leech 1", "Leech 2", "Leech 3"]
    assert [e.amount for s in fight.steps for e in s.events if "DamageTaken" in repr(e)] == [6]


def test_without_a_name_the_whole_file_comes():
    assert names(with_files(f'{START}import "marsh.json"')) == ["Bog Heron", "Leech of the Reeds"]


def test_a_spreadsheet_is_imported_in_either_system():
    write("dh.csv", "Name,Level,Evasion,HP,Stress\nAna,1,10,6,6\nBo,2,9,7,6\n")
    fight = with_files(f'{START}import "dh.csv" Bo as Caio hope 5')
    assert (names(fight), fight.state().combatants["Caio"]["hope"]) == (["Caio"], 5)
    write(
        "s.csv", "Name,Side,HP,AGI,EST,ENE,Stand,Power,Speed,DUR\nLia,a,30,2,10,12,Moon,B,C +2,9\n"
    )
    script = with_files('system stand\nimport "s.csv" Lia as Eco times 2').script()
    assert 'stand "Eco 2" "Moon 2" power B' in script


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ('import "marsh.json" "Bog Hero"', 'marsh.json: There is no record "Bog Hero" here.\nDid'),
        ('import "gone.json" X', "gone.json: The file cannot be used: No such file"),
        ('import "bad.json" Eel', "bad.json:1: Eel: The field `hp` is missing."),
        ('import "twice.json" "Giant Newt"', "Different records are named"),
        ('import "marsh.json" times 2', "must name one"),
        (f"{HERON} times 0", "`times` goes from 1 to 500."),
        (f"{HERON} times 501", "`times` goes from 1 to 500."),
        (f"{HERON} evasion 3", "`evasion` does not go with"),
        (f"{HERON} as {'x' * 200} times 2", "at most 200 characters"),
        ('import "chat.txt"', "chat.txt: Its lines are a draft"),
        ("import marsh.json Heron", "a file's name in double quotes"),
        ('include "marsh.json"', "Only a script can be included"),
        ('include "."', "not an ordinary file"),
        ('include "-"', "No such file"),
    ],
)
def test_a_fault_names_the_line_and_the_other_file(line, said):
    write("bad.json", json.dumps([{"name": "Eel", "difficulty": 1}, NEWT]))
    write("chat.txt", "**To Hit**: 1d20 (19) + 5 = `24`")
    write("twice.json", json.dumps([NEWT, NEWT | {"hp": 5}]))
    result = refight("check", write("a.fight", f"{START}{line}"), stdin=ANA)
    assert result.status == 2
    assert result.err.startswith("a.fight:2:")
    assert said in result.err


def test_a_record_of_the_other_system_is_refused():
    with pytest.raises(InputError, match="for the daggerheart system, not for stand"):
        with_files(f"system stand\n{HERON}")


def test_paths_are_relative_to_the_file_that_names_them():
    write("table/sheets/party.fight", f'{ANA}import "../../marsh.json" "Bog Heron"\n')
    write("table/sheets/all.fight", 'incluir "party.fight"\n')
    fight = Fight.open(write("table/a.fight", f'{START}\ninclude "sheets\\all.fight"'))
    assert names(fight) == ["Ana", "Bog Heron"]
    assert {step.line for step in fight.steps[1:]} == {3}
    assert [(Path(n.place.file).name, n.place.line) for n in fight.notices] == [("party.fight", 2)]


def test_a_whole_script_can_be_included_and_the_fight_keeps_its_title():
    write("old.fight", f'system daggerheart option massive-damage on\ntitle "Old"\n{ANA}')
    fight = with_files(f'{START}title "New"\ninclude "old.fight"')
    assert fight.script() == f'{START}title "New"\noption massive-damage on\n{ANA}'
    with pytest.raises(InputError, match=r"old\.fight:1:1: It is for the daggerheart system"):
        with_files('system stand\ninclude "old.fight"')


def test_problems_of_an_included_file_are_placed_in_it():
    write("party.fight", f"# ours\n{ANA}expect Ana hope 5\n\n  {ANA}")
    found = check(write("a.fight", f'{START}include "party.fight"\n'))
    assert [str(problem.place) for problem in (*found.failed, found.error)] == [
        "party.fight:3:12",
        "party.fight:5:3",
    ]
    assert (found.claims, found.error.place.text.strip()) == (1, ANA.strip())
    assert isinstance(found.error, Refused)
    assert found.failed[0].notes == []
    assert list(map(str, found.error.notes)) == ["It is included by a.fight."]


def test_a_cycle_is_refused_where_it_closes():
    write("b.fight", '\n\ninclude "./a.fight"')
    result = refight("check", write("a.fight", f'{START}include "b.fight"'))
    assert result.status == 2
    assert result.err.startswith("b.fight:3:1")
    assert "cannot include itself: a.fight → b.fight → ./a.fight." in result.err


def test_including_a_file_twice_is_no_cycle():
    write("n.fight", 'note "Rain."')
    assert len(with_files(START + 'include "n.fight"\n' * 2).steps) == 3


@pytest.mark.parametrize(
    ("limit", "most", "said"),
    [
        ("NESTING", 3, "nest at most 3 deep"),
        ("FILES", 9, "9 files"),
        ("SCRIPT_BYTES", 99, "99 bytes"),
    ],
)
def test_the_limits_hold_for_all_the_files_together(monkeypatch, limit, most, said):
    for n in range(6):
        write(f"{n}.fight", f'include "{n + 1}.fight"\n' * 2 if n < 5 else "")
    script = f'{START}include "0.fight"'
    assert len(with_files(script).steps) == 1
    monkeypatch.setattr(limits, limit, most)
    with pytest.raises(InputError, match=said):
        with_files(script)


def test_submit_takes_all_of_a_line_or_none():
    write("half.fight", ANA + ANA)
    with Fight.attach("a.log", start="daggerheart") as fight:
        with pytest.raises(Refused):
            fight.submit('include "half.fight"', allow_files=True)
        assert len(fight.steps) == 1
        assert fight.submit(HERON, allow_files=True) == fight.steps[1:]
        assert "Croak" in str(fight.notices[0])
    assert names(Fight.open("a.log")) == ["Bog Heron"]


def test_a_program_can_forbid_files():
    with pytest.raises(InputError, match="Files are not read here"):
        Fight.start("daggerheart").submit(HERON)
    with pytest.raises(InputError, match="Files are not read here"):
        Fight.parse(START + HERON)


def test_the_prompt_imports_and_reports():
    typed = f'{START}import "marsh.json" Heron\n{HERON}\nhelp import\n'
    result = refight("play", "--log", "a.fightlog", stdin=typed)
    assert 'Did you mean "Bog Heron"?' in result.out + result.err
    assert "type their effects: Croak." in result.out
    assert 'import "FILE" [NAME] [as NAME]' in result.out
    assert names(Fight.open("a.fightlog")) == ["Bog Heron"]


@pytest.mark.parametrize("line", [HERON, 'include "b.fight"', json.dumps({"line": HERON})])
def test_the_pipe_reads_files_only_with_leave(line):
    write("b.fight", HERON)
    answers = [
        json.loads(refight("pipe", *flag, stdin=f"{START}{line}\n").out.splitlines()[1])
        for flag in ([], ["--allow-files"])
    ]
    assert [(a["kind"], a["step"], len(a["notices"])) for a in answers] == [
        ("error", 1, 0),
        ("events", 6, 1),
    ]
    assert "--allow-files" in answers[0]["errors"][0]["hint"]


def test_a_folder_is_searched_with_its_subfolders_and_a_broken_file_is_named():
    write("vault/Tier 1/newt.json", json.dumps(NEWT))
    write("vault/.trash/newt.json", json.dumps(NEWT | {"hp": 9}))
    write("vault/diary.md", "We met a newt.")
    write("vault/eel.json", '{"name": "Eel",')
    assert names(with_files(f'{START}import "vault" "Giant Newt"')) == ["Giant Newt"]
    result = refight("import", "vault", "Eel")
    assert "eel.json:1:" in result.err
    assert "diary" not in result.err


def test_a_combatant_may_be_called_import():
    fight = with_files(
        f"{START}{ANA.replace('Ana', 'Import')}Import react agility difficulty 5 roll 3 4"
    )
    assert with_files(fight.script()).steps == fight.steps


def test_the_manuals_script_holds(monkeypatch):
    page = (ROOT / "docs/how-to/import-stat-blocks.md").read_text(encoding="utf-8")
    monkeypatch.chdir(FILES)
    fight = with_files(page.split("```fight")[1].split("```")[0])
    assert (len(names(fight)), fight.failed_claims) == (5, ())
