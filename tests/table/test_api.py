"""The HTTP API, as a tool maker uses it."""

import time
import zipfile
from io import BytesIO

import httpx
import jsonschema
import pytest
from openapi_spec_validator import validate

from engine import Fight
from engine.table.openapi import description
from tests.support import ROOT, refight
from tests.support.seats import DUEL, PARTY
from tests.support.table import Link, in_a_thread

WOLF = (
    '[{"name": "Mire Wolf", "tier": 1, "type": "Standard", "difficulty": 12, "thresholds": "5/9", '
    '"hp": 4, "stress": 3, "atk": "+2", "attack": "Bite", "range": "Melee", "damage": "1d6+2 phy"}]'
)


def holds(response, method, path):
    """The response is as the description says."""
    operation = description()["paths"][f"/t/{{key}}/api/{path}"][method]
    schema = operation["responses"][str(response.status_code)]["content"]["application/json"]
    jsonschema.validate(
        response.json(), schema["schema"] | {"components": description()["components"]}
    )


def test_the_description_is_valid_and_every_answer_fits_it(gm):
    validate(httpx.get(f"{gm.origin}/openapi.json", trust_env=False).json())
    duel = gm.start(DUEL)
    words = ("state", "moves", "story", "undo", "redo", "nonsense")
    lines = [{"line": "Moon attack Rui"}, {"faces": [9]}, {"request": "why", "step": 7}]
    for request in [*lines, *({"request": word} for word in words)]:
        holds(gm.call("POST", duel.path, json=request), "post", "fights/{fight}")
    for method, tail in [
        ("post", "seats"),
        ("get", "seats"),
        *((m, "simulation") for m in ("post", "get", "delete")),
    ]:
        holds(gm.call(method, f"{duel.path}/{tail}"), method, f"fights/{{fight}}/{tail}")
    holds(gm.call("GET", "api/fights"), "get", "fights")
    holds(gm.call("POST", "api/fights", json={"system": "chess"}), "post", "fights")
    holds(gm.call("POST", "api/files", content=DUEL), "post", "files")


def test_a_move_reaches_every_stream_as_its_seat_may_see_it(gm, folder):
    duel = gm.start(DUEL)
    lia, rui = duel.seat("Lia"), duel.seat("Rui")
    with duel.following() as all_of_it, rui.following("?lang=pt") as his:
        assert next(all_of_it)[1]["state"]["combatants"]["Lia"]["hp"] == 30
        assert "hp" not in next(his)[1]["state"]["combatants"]["Lia"]
        lia.send("Moon attack Rui")
        assert [next(each)[1]["rolling"] for each in (all_of_it, his)] == [["Lia"], ["Lia"]]
        lia.send(faces=[9])
        assert "9 attack = 18" in next(all_of_it)[1]["narration"][0]["text"]
        told = next(his)[1]
        assert len(Fight.open(folder / "a.fightlog").steps) == told["step"] == 8
    assert told["questions"][0]["prompt"].endswith("Rui se defende?")
    assert "18" not in told["narration"][0]["text"]


def test_a_players_link_says_whose_seat_it_is(gm):
    duel = gm.start(DUEL)
    answer = duel.seat("Rui").send("gm set Lia hp 1", seat="gm")
    assert (answer["kind"], answer["errors"][0]["rule"], duel.field("Lia", "hp")) == (
        "refused",
        "core.seat",
        30,
    )


def test_a_double_tap_counts_once_and_a_stale_move_is_refused(gm):
    duel = gm.start(DUEL)
    head = duel.send(request="state")["head"]
    first, again = (duel.send("Lia move 1", key="k", after=head) for _ in range(2))
    stale = duel.send("Lia move 1", key="other", after=head)
    assert (first, stale["kind"], stale["step"], duel.field("Lia", "pa")) == (
        again,
        "refused",
        8,
        1,
    )


def test_two_screens_that_roll_the_same_dice_do_not_roll_the_damage(gm):
    party = gm.start(PARTY.replace("level 1", "level 1 proficiency 2"))
    purpose = party.send("Ana attack Ogre")["dice"]["purpose"]
    first, second = (party.send(faces=[8, 4], purpose=purpose) for _ in range(2))
    assert first["dice"]["sides"] == second["dice"]["sides"] == [8, 8]
    assert second["errors"][0]["message"] == "Those dice are no longer being asked for."


def test_the_gm_is_shown_a_players_refused_line(gm):
    party = gm.start(PARTY)
    with party.following() as events:
        next(events)
        party.seat("Ana").send("Ana attack Ogre total 11 hope hit")
        name, data = next(events)
    assert (name, data["seat"], data["request"]) == (
        "refused",
        ["Ana"],
        {"line": "Ana attack Ogre total 11 hope hit"},
    )


def test_links_and_keys_outlast_the_server(folder):
    with in_a_thread(folder) as first:
        lia = Link(first.link).start(DUEL).seat("Lia")
        answer = lia.send("Lia move 1", key="k")
    with in_a_thread(folder) as second:
        again = Link(Link(second.link).origin + lia.url.removeprefix(lia.origin), "a")
        assert second.link.partition("/t/")[2] == first.link.partition("/t/")[2]
        assert (again.send("Lia move 1", key="k"), again.field("Lia", "pa")) == (answer, 1)


@pytest.mark.parametrize("system", ["stand", "daggerheart"])
def test_the_invented_cast_can_be_played_out(gm, folder, system):
    fight = gm.start(system=system, title="Ação: 1/2", starters=["party", "foes"])
    assert fight.fight == "acao-1-2"
    report = Fight.open(folder / "acao-1-2.fightlog").simulate(n=3).to_json()
    assert len(report["sides"]) == 2


def test_survivors_come_as_they_stand_and_a_party_as_it_was_written(gm):
    calm = "ability Ana Calm { when missed { self gain 1 hope } }"
    first = gm.start(f"{PARTY}\n{calm}\ngm set Ana hp-marked 4")
    survivors, party = gm.start(survivors=first.fight), gm.start(party=first.fight, side="party")
    assert [each.field("Ana", "hp_marked") for each in (survivors, party)] == [4, 0]
    script = gm.call("GET", f"{party.path}/export?to=fight").text
    assert ["Calm" in script, "Bow" in script, "Ogre" in script] == [True, True, False]


def test_the_list_has_titles_sides_and_winners(gm):
    gm.start(f"{DUEL}\ngm set Rui hp 0").send('title "Renamed"')
    (found,) = gm.ask("GET", "api/fights")["fights"]
    assert (found["title"], found["winner"]) == ("Renamed", "heroes")
    assert found["sides"] == {"heroes": ["Lia"], "villains": ["Rui"]}


@pytest.mark.parametrize("form", ["log", "fight", "jsonl"])
def test_a_download_can_be_dropped_in_again(gm, form):
    duel = gm.start(sample="stand-duel")
    data = gm.call("GET", f"{duel.path}/export?to={form}").content
    again = Link(gm.url, gm.call("POST", "api/files?name=back", content=data).json()["fight"])
    assert (
        again.send(request="state")["state"]
        == Fight.open(ROOT / "replays/stand-duel.fight").state().to_json()
    )


def test_a_broken_script_is_refused_with_its_file_line_and_cause(gm):
    assert "empty" in gm.call("POST", "api/files?name=a.csv").json()["errors"][0]["message"]
    response = gm.call("POST", "api/files?name=C:\\notes\\x.fight", content=f"{DUEL}\nLia atack")
    (error,) = response.json()["errors"]
    assert (response.status_code, error["file"], error["line"]) == (400, "x.fight", 8)
    assert gm.ask("GET", "api/fights")["fights"] == []


@pytest.mark.parametrize("zipped", [False, True])
def test_dropped_stat_blocks_are_searched_and_added(gm, zipped):
    packed = BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("wolves.json", WOLF)
    name, data = (
        ("wolves.zip", packed.getvalue()) if zipped else ("wolves.json", WOLF.encode("utf-16"))
    )
    found = gm.call("POST", f"api/files?name={name}", content=data).json()
    assert (found["fight"], found["system"], found["records"]) == (None, "daggerheart", 1)
    party = gm.start(PARTY)
    assert [each["name"] for each in party.panel("library", text="WOLF mire")["records"]] == [
        "Mire Wolf"
    ]
    assert (
        party.send(script=found["script"])["errors"]
        == party.send('add "Mire Wolf" as Fang')["errors"]
        == []
    )
    assert party.field("Fang", "difficulty") == party.field("Mire Wolf", "difficulty") == 12


def until_it_ends(fight):
    while (found := fight.ask("GET", f"{fight.path}/simulation"))["status"] == "running":
        time.sleep(0.05)
    return found


def test_a_simulation_gives_the_report_of_the_command(gm, folder):
    duel = gm.start(DUEL)
    duel.ask("POST", f"{duel.path}/simulation", {"runs": 20})
    expected = refight("simulate", folder / "a.fightlog", "-n", 20, "--json").json
    assert until_it_ends(duel)["report"] == expected


def test_play_goes_on_during_a_simulation_which_can_be_cancelled(gm):
    party = gm.start(PARTY.replace("hp 9", "hp 900"))
    party.ask("POST", f"{party.path}/simulation", {"runs": 5000})
    assert party.send("gm set fear 2")["kind"] == "events"
    assert party.ask("GET", f"{party.path}/simulation")["status"] == "running"
    assert party.ask("DELETE", f"{party.path}/simulation")["status"] == "cancelled"


def test_a_simulation_says_which_numbers_it_lacks(gm):
    party = gm.start(f"{PARTY}\nadversary Shade")
    party.ask("POST", f"{party.path}/simulation", {})
    assert "Shade" in until_it_ends(party)["errors"][0]["hint"]


def test_players_can_be_brought_to_the_next_fight(gm):
    first = gm.start(PARTY)
    ana, second = first.seat("Ana"), gm.start(survivors=first.fight)
    second.panel("guests", text=first.fight)
    assert ana.ask("GET", "api/fights") == {"fights": [{"id": second.fight}]}
    assert ana.call("POST", ana.path, json={"request": "state"}).status_code == 404
