"""Several seats at one fight: what each may send, and keys and steps."""

import json

import pytest

from engine import Fight, Table
from engine.session.keys import Keys
from tests.support.seats import DUEL, PARTY, seated

HIT = "Moon attack Rui hits 1 roll 9"


def said(answer):
    return answer["kind"], answer["errors"][0]["message"]


def test_a_move_does_not_pass_for_one_who_is_asked_to_defend():
    fight, send = seated(DUEL, HIT)
    assert said(send("Lia", line="Lia move")) == ("refused", "The table is waiting for Rui.")
    assert said(send("Lia", request="settle")) == ("refused", "The table is waiting for Rui.")
    assert [question.who for question in fight.questions] == ["Rui"]
    assert send("gm", line="Rui pass damage 4")["kind"] == "events"


def test_a_question_with_no_default_names_who_is_waited_for():
    _, send = seated(PARTY, "gm set Bo hp-marked 5", "gm damage Bo amount 1 physical", "Bo pass")
    assert said(send("Ana", line="Ana attack Ogre")) == ("refused", "The table is waiting for Bo.")


def test_a_player_does_not_end_the_gms_turn():
    _, send = seated(PARTY, "gm take consequence")
    assert said(send("Ana", line="Ana attack Ogre"))[1] == "The table is waiting for the GM."


def test_a_turn_with_no_pa_left_ends_by_itself():
    fight, send = seated(DUEL, "Lia move", "Lia move")
    assert send("Rui", line="Rui move")["kind"] == "events"
    assert fight.state().fight["turn"] == "Rui"


@pytest.mark.parametrize(
    "request_",
    [
        {"line": "Bo attack Ogre roll 9 4 damage 1"},
        {"line": "Ana attack Ogre help Bo 3 roll 9 4 damage 1"},
        {"line": "Ana tag-team Bo Ogre roll 9 4 9 4"},
        {"line": "gm set fear 0"},
        {"line": "Ogre takes 9 damage"},
        {"line": 'allow "so" Ana attack Ogre roll 9 4 damage 1'},
        {"line": "amend pc Ana evasion 30"},
        {"line": 'note "hello"'},
        {"line": "seed 3"},
        {"line": "expect Ogre difficulty 3"},
        {"line": 'import "marsh.json"'},
        {"line": 'Ana attack Ogre @dice "duality Ana" d12=9 d12=9'},
        {"type": "GmPass"},
        {"type": "Leave", "actor": "Ana", "allow": "so"},
        {"request": "undo"},
        {"request": "whatif", "drop": [3]},
    ],
    ids=json.dumps,
)
@pytest.mark.parametrize("seat", ["Ana", []], ids=str)
def test_a_player_sends_only_their_own_lines(seat, request_):
    fight, send = seated(PARTY)
    before, answer = fight.to_bytes(), send(seat, **request_)
    assert (answer["kind"], answer["errors"][0]["rule"]) == ("refused", "core.seat")
    assert fight.to_bytes() == before


def test_a_list_plays_several():
    _, send = seated(PARTY)
    assert send(["Ana", "bo"], line="Ana attack Ogre help Bo 3 roll 9 4 damage 1")["errors"] == []


@pytest.mark.parametrize("seat", [None, 3, ["Ana", 3], "Zed", ["gm"]], ids=str)
def test_a_faulty_seat_is_never_the_gm(seat):
    answer = seated(PARTY)[1](seat, request="state")
    assert (answer["kind"], answer["state"]) == ("error", None)


def test_a_player_undoes_and_redoes_their_own_step_alone():
    fight, send = seated(DUEL, "Lia move")
    steps = len(fight.steps)
    assert send("Rui", request="undo")["kind"] == "refused"
    assert send("Lia", request="undo")["step"] == steps - 1
    assert send("Rui", request="redo")["kind"] == "refused"
    assert send("Lia", request="redo")["step"] == steps


@pytest.mark.parametrize(("opening", "seat"), [((DUEL, HIT), "Rui"), ((PARTY,), "Ana")])
def test_a_seats_moves_are_its_own_and_are_accepted(opening, seat):
    moves = seated(*opening)[1](seat, request="moves")["moves"]
    assert {move["actor"] for move in moves} == {seat}
    assert not any("helpers" in move["choices"] for move in moves)
    assert [m for m in moves if seated(*opening)[1](seat, line=m["line"])["errors"]] == []
    assert {"Block", "Attack Ogre"} & {move["label"] for move in moves}


def test_the_attacker_rolls_the_damage_that_a_defenders_answer_calls_for():
    fight, send = seated(DUEL, HIT)
    assert said(send("Rui", line="Rui pass damage 1"))[1] == "This damage is for Lia to roll."
    asked = send("Rui", line="Rui pass")
    assert (asked["dice"]["who"], asked["dice"]["sides"], asked["rolling"]) == ("Lia", [], ["Lia"])
    assert said(send("Rui", faces=[1])) == ("refused", "The table is waiting for Lia.")
    # 9 + 9 against ND 11 is margin 7, which gives a d10. Power adds 3.
    assert send("Lia", request="state")["dice"]["sides"] == [10]
    send("Lia", faces=[4])
    assert fight.state().combatants["Rui"]["hp"] == 24 - 4 - 3


def test_two_seats_wait_for_dice_at_once():
    quake = "feature Ogre Quake targets foes then react agility 12 then on-failure mark stress 1"
    fight, send = seated(PARTY, quake, "gm take consequence", "Ogre use Quake on Ana Bo")
    send("Ana", line="Ana react")
    assert send("Bo", line="Bo react")["rolling"] == ["Ana", "Bo"]
    assert send("gm", faces=[1, 2], who="Bo")["rolling"] == ["Ana"]
    send("Ana", faces=[12, 11])
    assert [fight.state().combatants[who]["stress_marked"] for who in ("Ana", "Bo")] == [0, 1]


def test_a_waiting_line_is_dropped_once_it_would_take_the_gms_turn():
    _, send = seated(PARTY)
    send("Ana", line="Ana attack Ogre")
    assert send("Bo", line="Bo attack Ogre roll 1 2")["rolling"] == []


def test_the_gm_gets_the_reports_of_the_api():
    fight, send = seated(DUEL, HIT, "Rui pass damage 4")
    whatif = fight.whatif(replace={9: "Rui pass damage 1"})
    assert (
        send("gm", request="why", name="Rui", field="hp")["report"]
        == fight.why("Rui", "hp").to_json()
    )
    assert send("gm", request="why", step=8)["report"] == fight.why_step(8).to_json()
    assert send("gm", request="odds", line="Lia move")["report"] == fight.odds("Lia move").to_json()
    assert (
        send("gm", request="whatif", replace={"9": "Rui pass damage 1"})["report"]
        == whatif.to_json()
    )


@pytest.mark.parametrize(
    "request_",
    [
        {"request": "why"},
        {"request": "odds"},
        {"request": "whatif", "replace": {"x": "Lia end"}},
        {"request": "whatif", "drop": "3"},
        {"request": "state", "key": 3},
        {"request": "state", "after": True},
    ],
    ids=json.dumps,
)
def test_a_malformed_request_is_an_error(request_):
    assert seated(DUEL)[1]("gm", **request_)["kind"] == "error"


def test_after_holds_through_an_undo_and_a_branch():
    _, send = seated(DUEL)
    first = send("Lia", line="Lia move 1")
    send("gm", request="undo")
    assert send("Lia", line="Lia end", after=first["step"])["kind"] == "refused"
    other = send("gm", line="Lia move 2", after=first["step"] - 1)
    assert other["step"] == first["step"]
    assert send("Lia", line="Lia end", after=first["step"])["kind"] == "refused"
    assert send("Lia", line="Lia end", after=first["head"])["kind"] == "refused"
    assert send("Lia", line="Lia end", after=other["head"])["kind"] == "events"


MOVE = {"seat": "Lia", "line": "Lia move 1", "key": "k"}


def once(log, request, start=None):
    with Fight.attach(log, start=start) as fight:
        return Table(fight).send(request), fight.state().combatants["Lia"]["pa"]


def test_a_retry_gets_the_first_answer_after_a_restart_too(tmp_path):
    first, _ = once(tmp_path / "log", MOVE, Fight.parse(DUEL))
    once(tmp_path / "log", {"line": 'note "later"'})
    assert once(tmp_path / "log", MOVE | {"id": 7}) == (first | {"id": 7}, 1)
    assert once(tmp_path / "log", MOVE | {"line": "Lia end"})[0]["kind"] == "error"
    assert once(tmp_path / "log", MOVE | {"seat": "Rui"})[0]["kind"] == "refused"


@pytest.mark.parametrize("dies_at", [1, 2], ids=["before the step", "after the step"])
def test_a_kill_between_the_key_and_the_log_plays_the_move_once(tmp_path, monkeypatch, dies_at):
    write, notes = Keys._write, []

    def dying(self, note):
        notes.append(note)
        if "answer" not in note:
            write(self, note)
        if len(notes) == dies_at:
            raise KeyboardInterrupt

    with monkeypatch.context() as patched, pytest.raises(KeyboardInterrupt):
        patched.setattr(Keys, "_write", dying)
        once(tmp_path / "log", MOVE, Fight.parse(DUEL))
    with (tmp_path / "log.keys").open("ab") as keys:
        keys.write(b'{"key": "torn')
    once(tmp_path / "log", {"line": 'note "later"'})
    answer, pa = once(tmp_path / "log", MOVE)
    assert (pa, [event["type"] for event in answer["events"]][-1]) == (1, "Moved")


def test_the_keys_of_a_deleted_log_do_not_hold_for_a_new_one(tmp_path):
    once(tmp_path / "log", MOVE, Fight.parse(DUEL))
    (tmp_path / "log").unlink()
    assert once(tmp_path / "log", MOVE, Fight.parse(DUEL))[1] == 1


def test_a_reason_without_numbers_is_told_to_a_seat():
    _, send = seated(PARTY, "range Bo Ogre far")
    assert "Far" in send("Bo", line="Bo attack Ogre")["errors"][0]["message"].title()


def test_a_move_is_listed_though_its_first_target_is_hidden():
    _, send = seated(PARTY, "adversary Rat difficulty 9 hp 2", "gm condition Ogre hidden")
    move = send("Ana", request="moves")["moves"][0]
    assert (move["line"].split()[:3], move["choices"]["targets"]) == (
        ["Ana", "attack", "Rat"],
        ["Rat", "Bo"],
    )


def test_a_script_is_entered_whole_or_not_at_all():
    fight, send = seated(DUEL)
    (error,) = send("gm", script="Lia move 1\n\nRui move 1")["errors"]
    assert (error["line"], len(fight.steps)) == (3, 7)
    assert send("gm", script="Lia move 1\r\nLia move 1")["step"] == 9


def test_refight_rolls_what_is_asked_for_and_a_line_takes_a_waiver():
    fight, send = seated(PARTY, "range Bo Ogre far")
    assert send("gm", line="Bo attack Ogre", allow='a "leap"')["dice"]["sides"] == [12, 12]
    assert send("Ana", request="roll")["kind"] == "refused"
    while send("Bo", request="roll")["dice"]:
        pass
    assert (fight.steps[-1].waiver, fight.audit().ok) == ('a "leap"', True)


def test_the_gm_rewinds_and_switches_branches():
    _, send = seated(DUEL, "Lia move 1", "Lia move 2")
    assert send("gm", request="rewind", step=7)["step"] == 7
    send("gm", line="Lia end")
    assert [line["step"] for line in send("gm", request="switch", branch="main")["narration"]] == [
        8,
        9,
    ]
    assert send("gm", request="whatif", options={"dodge": "whole"}, adopt=True)["kind"] == "error"
