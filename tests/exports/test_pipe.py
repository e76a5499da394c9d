"""`refight pipe`, as a bot uses it."""

import errno
import json
import os
import subprocess
import sys

import attrs
import pytest

from engine import Fight, InputError
from engine.commands.core import SetOption
from engine.exporters.schema import BESIDE_A_COMMAND
from engine.installed import BUILT_IN, game_named
from engine.kernel.messages import ENGLISH
from engine.session.logs import open_log
from engine.session.pipe import Pipe
from engine.store.plain import to_dict
from tests.support import ROOT, refight
from tests.support.exports import DAGGERHEART, STAND, exported, json_lines, many_fights, saved

OPENING = STAND.splitlines()[:6]
ATTACK = {"type": "Attack", "actor": "moon", "target": "Rui", "hits": 2}
STATE = {"request": "state"}


def encoded(line):
    if isinstance(line, bytes):
        return line
    return (line if isinstance(line, str) else json.dumps(line)).encode()


def pipe(*lines, arguments=(), opening=OPENING):
    """The answers to these lines, after the opening."""
    sent = [*opening, *lines]
    result = refight("pipe", *arguments, stdin=b"".join(encoded(x) + b"\n" for x in sent))
    answers = json_lines(result.out_bytes)
    assert (result.status, len(answers)) == (0, len(sent))
    assert len({tuple(answer) for answer in answers}) == 1
    return answers[len(opening) :]


def kinds(answers):
    return [answer["kind"] for answer in answers]


def hp(answer):
    return answer["state"]["combatants"]["Rui"]["hp"]


def test_a_command_gives_its_events_their_story_and_the_open_question():
    asked, done = pipe(ATTACK | {"roll": [8], "id": "a"}, {"line": "Rui pass damage 3 7", "id": 2})
    assert [(x["id"], x["kind"], x["step"]) for x in (asked, done)] == [
        ("a", "question", 7),
        (2, "events", 8),
    ]
    assert (asked["questions"][0]["who"], asked["questions"][0]["default"]) == ("Rui", "pass")
    assert set(asked["questions"][0]["answers"]) == {"block", "dodge", "pass"}
    assert done["events"][-1]["data"] == {"who": "Rui", "amount": 10}
    assert done["narration"][-1]["text"] == "Rui loses 10 HP."
    assert done["narration"][-1]["changes"] == [
        {"who": "Rui", "field": "hp", "before": 20, "after": 10}
    ]


def test_every_fight_can_be_played_as_json_commands():
    for fight in many_fights():
        bot, steps = Pipe(None, ENGLISH), fight.steps
        if any(step.given for step in steps):
            continue
        for step in steps:
            command = {"type": type(step.command).__name__, **to_dict(step.command)}
            assert bot.take(encoded(command | {"allow": step.waiver}))["errors"] == [], command
        assert bot.take(encoded(STATE))["state"] == fight.state().to_json()


def test_no_command_has_a_field_that_the_pipe_keeps_for_itself():
    classes = [cls for name in BUILT_IN for cls in game_named(name).deciders]
    assert not {f.name for cls in classes for f in attrs.fields(cls)} & {"type", *BESIDE_A_COMMAND}


def test_dice_come_in_stages_and_wrong_ones_can_be_sent_again():
    answers = pipe(ATTACK, {"faces": [21]}, "8", "Rui pass", {"faces": [3]}, "3, 7", STATE)
    assert kinds(answers) == ["dice", "refused", "question", "dice", "refused", "events", "state"]
    sides = [answer["dice"] and answer["dice"]["sides"] for answer in answers]
    assert sides == [[20], [20], None, [10, 10], [10, 10], None, None]
    assert hp(answers[-1]) == 10


def test_a_line_waits_behind_the_dice_of_the_default_that_it_implies():
    _, waits, done = pipe(ATTACK | {"roll": [8]}, "Lia move 1", {"faces": [1, 1]})
    assert (waits["dice"]["line"], waits["dice"]["implied"]) == ("Rui pass", True)
    assert {"HPLost", "Moved"} <= {event["type"] for event in done["events"]}


@pytest.mark.parametrize("line", [{"request": "settle"}, "gm set fear 1"])
def test_a_default_reaction_with_the_tables_dice_passes_audit(tmp_path, line):
    log = tmp_path / "fight.fightlog"
    spit = "feature Ogre Spit targets foes then react agility 12 then on-failure mark stress 1"
    opening = [*DAGGERHEART.splitlines()[:5], spit, 'allow "now" Ogre use Spit']
    _, done = pipe(line, {"faces": [1, 2]}, arguments=[log], opening=opening)
    assert "StressMarked" in {event["type"] for event in done["events"]}
    assert refight("audit", log).status == 0


def test_a_default_pass_with_the_tables_dice_passes_audit_and_keeps_them_in_a_what_if(tmp_path):
    log, other = tmp_path / "fight.fightlog", tmp_path / "other.fight"
    pipe(ATTACK | {"roll": [8]}, "Lia move 1", {"faces": [1, 2]}, arguments=[log])
    assert refight("audit", log).status == 0
    refight("whatif", log, "--option", "block-rounding=reduction", "-o", other)
    assert "Rui pass damage 1 2 @implied" in other.read_text(encoding="utf-8")


def test_a_daggerheart_attack_asks_for_each_roll():
    lines = "Ana attack Ogre advantage", {"faces": [9, 3]}, {"faces": [2]}, {"faces": [7]}
    *asking, done = pipe(*lines, opening=DAGGERHEART.splitlines()[:5])
    assert [answer["dice"]["sides"] for answer in asking] == [[12, 12], [6], [8]]
    assert [x["data"]["amount"] for x in done["events"] if x["type"] == "HPMarked"] == [2]


@pytest.mark.parametrize("word", ["cancel", "undo"])
def test_a_line_that_waits_for_dice_can_be_given_up(word):
    _, given_up, late = pipe(ATTACK, {"request": word}, {"faces": [8]})
    assert (given_up["dice"], given_up["step"], late["kind"]) == (None, 6, "error")


def test_settle_gives_the_default_answers():
    answers = pipe(ATTACK | {"roll": [8], "damage": [3, 7]}, {"request": "settle"}, "state")
    assert (kinds(answers), hp(answers[-1])) == (["question", "events", "state"], 10)


def test_undo_and_redo_move_the_head():
    answers = pipe("gm set Rui hp 5", {"request": "undo"}, STATE, "refazer", STATE, "redo")
    assert (hp(answers[2]), hp(answers[4]), answers[5]["kind"]) == (20, 5, "error")
    assert [(x["type"], x["data"]) for x in answers[1]["events"]] == [("HeadMoved", {"to": 6})]


def test_a_refusal_names_its_rule_and_can_be_waived():
    move = {"type": "Move", "actor": "Rui"}
    refused, allowed = pipe(move, move | {"allow": "he ran"})
    assert (refused["kind"], refused["events"], refused["step"]) == ("refused", [], 6)
    assert refused["errors"][0]["waivable"]
    assert allowed["events"][0]["data"]["waived"] == refused["errors"][0]["rule"]


def test_a_failed_claim_still_reports_the_default_that_it_applied():
    _, claim = pipe(ATTACK | {"roll": [8], "damage": [3, 7]}, "expect Rui hp 20")
    assert (claim["kind"], claim["events"][-1]["type"]) == ("claim-failed", "HPLost")


BAD = [
    "Lia atack Rui",
    'note "open',
    "{",
    "{}",
    "[1]",
    "null",
    "quit",
    "goto 2",
    '{"type": "Move", "actor": "Lia"} x',
    '{"type": "Move", "type": "End", "actor": "Lia"}',
    '{"type": "Note", "text": "\\ud800"}',
    '{"id": NaN, "request": "state"}',
    '{"a":' * 20_000,
    b"\x00\x81\xff",
    b"x" * 500_000,
    {"type": None},
    {"type": "state"},
    {"type": "Atack"},
    {"type": "Armor", "actor": "Lia"},
    {"type": "Attack", "actor": "Lia"},
    {"type": "Note", "text": "x" * 20_000},
    {"type": "Seed", "seed": 2**70},
    {"request": "sate"},
    {"request": "state", "at": 3},
    {"faces": [1]},
    {"faces": "1"},
    {"line": 3},
    {"line": 'note "a" # b\nLia end'},
    {"id": [1], "request": "state"},
    *(
        ATTACK | wrong
        for wrong in [
            {"hits": "2"},
            {"hits": 2.5},
            {"hits": True},
            {"hist": 2},
            {"bonus": 10**7},
            {"target": "Nobody"},
            {"roll": 8},
            {"roll": [8], "total": 19},
            {"pay": "est bonus 9"},
            {"pay": "est @implied"},
            {"allow": 1},
        ]
    ),
]


def test_a_bad_line_gets_an_error_and_the_fight_goes_on():
    before, *answers, after = pipe(STATE, *BAD, STATE)
    assert [bad for bad, x in zip(BAD, answers, strict=True) if x["kind"] != "error"] == []
    assert all(answer["errors"][0]["message"] for answer in answers)
    assert after == before


def test_the_api_too_refuses_a_command_that_no_line_can_say():
    with pytest.raises(InputError, match="No script line"):
        Fight.parse("\n".join(OPENING)).submit(SetOption("dodge", "whole @implied"))


def test_a_bad_command_keeps_its_id():
    assert pipe({"type": "Atack", "id": 4})[0]["id"] == 4


def test_only_a_system_starts_the_fight():
    early = [STATE, ATTACK, "Lia end", {"type": "Open", "system": "chess"}, "system stand x"]
    answers = pipe(*early, "", "# x", {"type": "Open", "system": "daggerheart"}, opening=[])
    assert kinds(answers) == ["error"] * 5 + ["events"] * 3
    assert [answer["step"] for answer in answers[-2:]] == [0, 1]


def test_only_the_sentences_follow_the_language():
    (english,), (portuguese,) = (pipe("Lia move", arguments=["--lang", x]) for x in ("en", "pt"))
    assert english["events"] == portuguese["events"]
    assert english["narration"][0]["text"] != portuguese["narration"][0]["text"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_lines_may_come_as_windows_sends_them(encoding):
    result = refight("pipe", stdin='system stand\r\nnote "ação"'.encode(encoding))
    assert json_lines(result.out_bytes)[1]["events"][0]["data"] == {"text": "ação"}


def test_the_log_resumes_in_the_middle_of_an_attack_and_holds_what_was_told(tmp_path):
    log = tmp_path / "bot.fightlog"
    first = pipe(*OPENING, ATTACK | {"roll": [8]}, arguments=[log], opening=[])
    log.write_bytes(log.read_bytes() + b"\0\0\1")
    second = pipe("Rui pass damage 3 7", STATE, arguments=[log], opening=[])
    assert hp(second[-1]) == 10
    told = [event for answer in first + second for event in answer["events"]]
    assert told == json_lines(exported(log.read_bytes(), "jsonl"))
    assert refight("audit", log).status == 0


def test_a_step_that_cannot_be_stored_has_not_happened(tmp_path, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    keeper = open_log(None, str(saved(tmp_path, "\n".join(OPENING))))
    bot = Pipe(keeper, ENGLISH)
    with monkeypatch.context() as patch:
        patch.setattr(os, "write", full)
        failed = bot.take(b"Lia move")
    assert (failed["kind"], failed["step"], bot.take(b"Lia move")["step"]) == ("error", 6, 7)
    keeper.close()
    assert len(Fight.open(keeper.path).steps) == 7


def test_a_script_is_not_taken_for_the_log(tmp_path):
    (script := tmp_path / "a.fight").write_text(STAND)
    result = refight("pipe", script, stdin='note "x"\n')
    assert (result.status, result.out, script.read_text()) == (2, "", STAND)


def test_each_answer_is_flushed_and_its_step_survives_a_kill(tmp_path):
    log = tmp_path / "bot.fightlog"
    call = [sys.executable, "-m", "engine", "pipe", log]
    with subprocess.Popen(call, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            for number, line in enumerate(OPENING, 1):
                child.stdin.write(f"{line}\n".encode())
                child.stdin.flush()
                assert json.loads(child.stdout.readline())["step"] == number
        finally:
            child.kill()
    assert len(Fight.open(log).steps) == len(OPENING)


def test_a_note_leaves_the_request_standing():
    asked, noted, rolled = pipe(ATTACK, 'note "rain"', {"faces": [8]})
    assert (noted["kind"], noted["dice"], noted["notices"]) == ("dice", asked["dice"], [])
    assert (rolled["kind"], rolled["step"]) == ("question", 8)


@pytest.mark.parametrize("instead", ["Lia move 2", "Lia attack Rui", "cancel", "undo"])
def test_a_line_that_is_displaced_is_named(instead):
    asked, then = pipe(ATTACK, instead)
    (notice,) = then["notices"]
    assert notice["message"] == f"Not entered, for want of dice: {asked['dice']['line']}"
