"""With --player, no format and no table holds what only the GM knows."""

import csv
import io
import json
import re

import pandas
import pytest

from engine import Fight
from engine.exporters.formats import FORMATS, TABLE_NAMES, TABULAR, Export
from tests.support import refight
from tests.support.exports import json_lines, many_fights, saved
from tests.viewer import test_players_copy as page
from tests.viewer.test_players_copy import AMBUSH, HIDE, WAIT, filled

#: Beside the page's secrets: an ability that is never used, and a Hidden foe's square.
MORE = {
    page.DAGGERHEART: "ability Ogre {unused} {{ action {{ self clear {sum} stress }} }}\n"
    "adversary Imp difficulty 9 thresholds 5/9 hp 3 stress 2 attack 0 range far dice 2\n"
    "gm condition Imp hidden\nplace Imp {square} 2\n",
    page.STAND: "ability Rui {unused} {{ action {{ self heal {sum} }} }}\n",
}
PLANTED = {"unused": ("Eclipse", "Mirage"), "sum": (941, 947), "square": (953, 967)}
CALLS = [
    (name, *table)
    for name in FORMATS
    for table in ([("--table", t) for t in TABLE_NAMES] if name in TABULAR else [()])
]
every_call = pytest.mark.parametrize("call", CALLS, ids=" ".join)


def planted(script, which):
    more = MORE[script].format(**{name: pair[which] for name, pair in PLANTED.items()})
    return filled(script, which).replace("\nnote ", f"\n{more}note ")


def export(source, *options):
    data = source if isinstance(source, str) else source.to_bytes()
    result = refight("export", "-", "--to", *options, stdin=data)
    assert result.status == 0, result.err
    if options[0] == "parquet":
        return pandas.read_parquet(io.BytesIO(result.out_bytes)).to_csv()
    return result.out


def rows(source, table, *options):
    return list(csv.DictReader(io.StringIO(export(source, "csv", "--table", table, *options))))


def found_in(text, script):
    pairs = [*page.SECRETS[script].values()]
    pairs += [pair for name, pair in PLANTED.items() if f"{{{name}}}" in MORE[script]]
    secrets = {str(first) for first, _ in pairs if len(str(first)) > 2}
    return {secret for secret in secrets if re.search(rf"\b{secret}\b", text)}, secrets


@page.both_systems
def test_the_secrets_are_in_the_gms_copy(script):
    found, secrets = found_in(export(planted(script, 0), "fight"), script)
    assert found == secrets


@page.both_systems
@every_call
def test_no_secret_is_found_and_other_secrets_give_the_same_bytes(script, call):
    one, other = (export(planted(script, which), *call, "--player") for which in (0, 1))
    assert one == other
    if call != ("html",):
        assert found_in(one, script)[0] == set()


@every_call
def test_where_an_ambusher_was_placed_stays_out(call):
    one, other = (f"{AMBUSH}place Imp {x} 2\n{HIDE}\n{WAIT}" for x in (7, 8))
    assert export(one, *call, "--player") == export(other, *call, "--player")


@every_call
def test_the_files_name_and_what_was_taken_back_stay_out(call, tmp_path):
    fight = Fight.parse(planted(page.STAND, 0))
    fight.submit("character Zacarias side villains hp 5 agi 0 est 1 ene 1")
    fight.undo()
    fight.submit("gm heal Lia 1")
    path = saved(tmp_path, fight, "the-traitor.fightlog")
    straight = f"{planted(page.STAND, 0)}gm heal Lia 1"
    copies = [
        refight("export", file, "--to", *call, "--player", stdin=straight) for file in (path, "-")
    ]
    assert [copy.status for copy in copies] == [0, 0]
    assert copies[0].out_bytes == copies[1].out_bytes


@pytest.mark.parametrize("name", ["jsonl", "cloudevents", "markdown", "fight"])
def test_players_keep_the_story(name):
    text = export(planted(page.DAGGERHEART, 0), name, "--player")
    for words in ("Ogre rolls against Ana: a hit.", "Ana takes 847 physical.", "Ogre is defeated."):
        assert words in text
    assert "Ogre cai" in export(planted(page.DAGGERHEART, 0), name, "--player", "--lang=pt")


@pytest.mark.parametrize("name", ["jsonl", "cloudevents", "csv", "markdown", "fight", "html"])
def test_a_side_implies_the_players_copy(name):
    table = ("--table", "changes") if name == "csv" else ()
    heroes, villains = (
        export(planted(page.STAND, 0), name, *table, "--side", side)
        for side in ("heroes", "VILLAINS")
    )
    assert ("9000" in heroes, "7411" in heroes) == (True, False)
    assert ("9000" in villains, "7411" in villains) == (False, True)


def test_tables_have_told_dice_visible_changes_and_no_command():
    script = planted(page.STAND, 0)
    dice = [(row["who"], row["face"]) for row in rows(script, "dice", "--player")]
    assert dice == [("Lia", "15"), ("Lia", "3"), ("Lia", "20"), ("Lia", "4")]
    hp = [row for row in rows(script, "changes", "--player") if row["field"] == "hp"]
    assert [(r["who"], r["delta"], r["source"]) for r in hp[:2]] == [
        ("Lia", "", ""),
        ("Lia", "-828.0", "Rui"),
    ]
    events = rows(script, "events", "--player")
    assert {row[name] for row in events for name in ("line", "command", "data")} == {""}
    lines = json_lines(export(script, "jsonl", "--player"))
    assert [(r["seq"], r["type"]) for r in events] == [(str(x["seq"]), x["type"]) for x in lines]


@pytest.mark.parametrize(
    ("lines", "harm", "gms", "players"),
    [
        ("gm set Imp hp-marked 3", "Defeated", "gm", ""),
        ("gm set Ana hp-marked 1", "HPMarked", "gm", "gm"),
        ("gm take consequence\nImp attack Ana roll 15", "HPMarked", "Imp", "Imp"),
        (
            f"ability Imp Hex {{ when gm-turn {{ foes mark 1 hp }} }}\n{HIDE}\ngm take consequence",
            "HPMarked",
            "Imp",
            "",
        ),
        (
            "feature Imp Burst then self mark hp 3\ngm take consequence\nImp use Burst",
            "Defeated",
            "Imp",
            "",
        ),
    ],
)
def test_a_source_is_given_only_where_players_can_tell(lines, harm, gms, players):
    script = AMBUSH.replace("place Ana 1 1\n", "") + lines
    for options, source in (((), gms), (("--player",), players)):
        found = rows(script, "events", *options)
        assert [row["source"] for row in found if row["type"] == harm] == [source]


def test_a_fall_that_is_told_in_brief_names_who_fell():
    lines = json_lines(export(planted(page.STAND, 0), "jsonl", "--player"))
    assert [x["data"] for x in lines if x["type"] == "DyingStarted"] == [{"who": "Rui"}]


def test_any_fight_has_a_players_script_of_notes_and_every_other_format():
    for fight in many_fights()[::6]:
        for name, table in [*((n, "events") for n in FORMATS), ("csv", "dice"), ("csv", "changes")]:
            out = io.BytesIO()
            FORMATS[name](Export([("", fight._history)], player=True, table=table), out)
            if name == "fight":
                kinds = {type(step.command).__name__ for step in Fight.parse(out.getvalue()).steps}
                assert kinds - {"Title"} == {"Open", "Note"}


@pytest.mark.parametrize("lang", ["en", "pt"])
def test_a_long_or_odd_sentence_still_makes_a_script(lang):
    act = 'Lia act "' + "\x1b" * 1660 + r' \" # end"'
    script = f"{planted(page.STAND, 0)}{act}".replace("gm set Rui hp -743", "gm set Rui hp 9")
    told = Fight.parse(export(script, "fight", "--player", "--lang", lang))
    text = "".join(getattr(step.command, "text", "") for step in told.steps)
    assert (text.count("\x1b"), '" # end' in text) == (1660, True)


@pytest.mark.parametrize("name", ["jsonl", "cloudevents"])
def test_the_players_lines_are_refused_as_a_fight(name):
    result = refight("replay", "-", stdin=export(planted(page.STAND, 0), name, "--player"))
    assert (result.status, result.out) == (2, "")
    assert "This is a players' copy" in result.err


def test_another_tools_text_key_does_not_make_a_players_copy():
    fight = Fight.parse(planted(page.STAND, 0))
    fight.undo()
    lines = [json.dumps(line | {"text": "x"}) for line in json_lines(export(fight, "jsonl"))]
    assert refight("check", "-", stdin="\n".join(lines)).status == 0


def test_each_fight_of_a_table_says_whose_copy_it_is(tmp_path):
    stand = saved(tmp_path, planted(page.STAND, 0), "a.log")
    other = saved(tmp_path, planted(page.DAGGERHEART, 0), "b.log")
    both = "export", stand, other, "--to", "csv", "--table", "fights"
    done = refight(*both, "--player")
    assert done.err == f"{stand}: Players' copy, for heroes.\n{other}: Players' copy.\n"
    assert [line.split(",")[0] for line in done.out.splitlines()[1:]] == ["fight-1", "fight-2"]
    wrong = refight(*both, "--side", "heroes")
    assert (wrong.status, wrong.out, str(other) in wrong.err) == (2, "", True)


@pytest.mark.parametrize(
    ("options", "words"),
    [("--side vilains", 'Did you mean "villains"?'), ("--player --follow", "no players' copy")],
)
def test_a_wrong_call_writes_nothing(options, words):
    result = refight("export", "-", "--to", "jsonl", *options.split(), stdin=planted(page.STAND, 0))
    assert (result.status, result.out) == (2, "")
    assert words in result.err
