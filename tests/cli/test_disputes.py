"""why, audit, whatif, diff and rulings from the command line, and the guide to them."""

import re

import pytest

from engine import Fight
from tests.support import ROOT, refight
from tests.support.disputes import DUEL, fight_of

STAND, DAGGERHEART = (ROOT / f"replays/{name}-dispute.fight" for name in ("stand", "daggerheart"))
GUIDE = (ROOT / "docs/reference/reports.md").read_text(encoding="utf-8")
CALLS = {
    "why": ["why", "Rui", "hp"],
    "why --step": ["why", "--step", "10"],
    "audit": ["audit"],
    "whatif": ["whatif", "--option", "block-rounding=damage"],
    "diff": ["diff", STAND],
    "rulings": ["rulings"],
}


def test_rui_lives_under_one_rounding_and_dies_under_the_other():
    # Blocks of 17, 23 and 19 leave 4 + 5 + 4 or 3 + 4 + 3 of his 11 HP, and he dies at -2.
    result = refight("whatif", STAND, "--option", "block-rounding=damage", "--json")
    changes = {c["field"]: (c["before"], c["after"]) for c in result.json["changes"]}
    assert (result.status, changes["hp"], changes["status"]) == (0, (-2, 1), ("dead", "standing"))


@pytest.mark.parametrize("name", CALLS)
def test_each_report_speaks_portuguese_and_has_the_keys_of_the_guide(name):
    verb, *rest = CALLS[name]
    english, portuguese = (refight(verb, STAND, *rest, "--lang", x) for x in ("en", "pt"))
    assert (english.status, portuguese.status) == (0, 0)
    assert not re.search(r"\b(the|step|is|with)\b", portuguese.out, re.IGNORECASE)
    row = next(row for row in GUIDE.splitlines() if row.startswith(f"| `{name}` | `"))
    keys = set(refight(verb, STAND, *rest, "--json").json)
    if name == "whatif":
        keys -= set(refight("diff", STAND, STAND, "--json").json)
    assert keys <= set(re.findall(r"`(\w+)`", row))


@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("why --step 17", "steps 1 to 16"),
        ("why --step 0", "steps 1 to 16"),
        ("why Rui hp --at 99", "steps 1 to 16"),
        ("why Rui hp --at 3", "only at step 6"),
        ("why Rio hp", "Rui"),
        ("why Rui luck", "`hp`, `dur`, `est`"),
        ("why Rui", "`hp`, `dur`, `est`"),
        ("why hp", "a name comes first"),
        ("why Rui round", "takes no name"),
        ("why luck", "`round`, `turn`, `order` and `winner`"),
        ("why", "why FILE --step N"),
        ("whatif --drop 17", "steps 1 to 16"),
        ("whatif --drop 1", "Step 1"),
        ("whatif --insert 18 x", "steps 1 to 16"),
        ("whatif --replace 10 x", "--replace 10"),
        ("whatif --replace 10 x --drop 10", "both"),
        ("whatif --option dodge", "NAME=VALUE"),
        ("whatif --option luck=on", "block-rounding, dodge"),
        ("whatif --option dodge=on", "per-hit or whole"),
        ("whatif --option revive-hp=0", "a number from 1 up"),
        ("whatif -o -", "a file's name"),
        ("diff", "two files"),
        *((f"{v} --branch 2", "main") for v in ("why turn", "audit", "whatif", "diff", "rulings")),
    ],
)
def test_what_does_not_exist_gets_what_does(call, words):
    verb, *rest = call.split()
    result = refight(verb, STAND, *rest)
    assert (result.status, result.out) == (2, "")
    assert words in result.err


def test_two_systems_cannot_be_compared():
    assert refight("diff", STAND, DAGGERHEART).status == 2


def test_a_what_if_that_stops_exits_1():
    call = "whatif", DAGGERHEART, "--drop", "4", "--json"
    stopped, past = refight(*call), refight(*call, "--skip-illegal")
    assert (stopped.status, stopped.json["stopped_at"], past.status) == (1, 7, 0)
    assert [found["step"] for found in past.json["illegal"]][:1] == [7]


@pytest.mark.parametrize("name", ["a.fight", "a.jsonl", "a.fightlog"])
def test_a_what_if_is_saved_beside_an_untouched_original(tmp_path, name):
    source, out = tmp_path / "source.fight", tmp_path / name
    source.write_bytes(STAND.read_bytes())
    call = "whatif", source, "--replace", 16, "Rui dodge"
    assert refight(*call, "-o", out).status == 0
    assert refight(*call, "-o", out).status == refight(*call, "-o", source, "--force").status == 2
    assert source.read_bytes() == STAND.read_bytes()
    assert refight("audit", out, "--json").json["what_if_dice"] == [16]
    compared = refight("diff", source, out, "--json")
    assert (compared.status, compared.json["first_step"]) == (0, 16)


def test_every_report_reads_a_branch(tmp_path):
    fight, log = fight_of(DUEL, "gm set Rui hp 5"), tmp_path / "a.fightlog"
    fight.undo()
    fight.submit("gm set Rui hp 8")
    fight.save(log)
    assert refight("why", log, "Rui", "hp", "--branch", "main", "--json").json["value"] == 5
    result = refight("whatif", log, "--drop", 7, "--branch", "main", "--json")
    assert result.json["changes"][0]["before"] == 5
    for names, moved in ((["2"], (5, 8)), (["main"], (8, 5)), (["2", "main"], (8, 5))):
        branches = [word for name in names for word in ("--branch", name)]
        (change,) = refight("diff", "-", *branches, "--json", stdin=log.read_bytes()).json[
            "changes"
        ]
        assert (change["before"], change["after"]) == moved
    assert Fight.open(log).to_bytes() == fight.to_bytes()


def test_check_suggests_allow_only_where_it_helps():
    early = refight("check", "-", stdin="\n".join([*DUEL, "Rui move"]))
    impossible = refight("check", "-", stdin="\n".join([*DUEL, "Lia attack Rui roll 21"]))
    assert 'allow "REASON" Rui move' in early.out + early.err
    assert "allow" not in impossible.out + impossible.err


def test_users_text_cannot_steer_the_terminal():
    script = "\n".join([*DUEL, 'allow "\\u001b[2J [bold]x" Rui move'])
    for call in (["audit", "-"], ["why", "-", "--step", 7], ["whatif", "-", "--drop", 7]):
        out = refight(*call, stdin=script).out
        assert "[bold]x" in out
        assert "\x1b" not in out
