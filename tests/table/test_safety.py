"""Who may reach the table, what it keeps from them, and what a bad disk or log does to it."""

import errno
import json
import os
import re
import socket
from itertools import takewhile
from types import SimpleNamespace

import httpx
import pytest

from engine import Fight
from engine.table import limits
from engine.table import server as listening
from engine.table.api import API
from engine.table.pages import PAGES
from engine.table.panels import PANELS
from tests.support import ROOT, planted, refight
from tests.support.seats import DUEL, PARTY
from tests.support.table import Link

ENDPOINTS = [*API, *PANELS, *PAGES]
FOR_PLAYERS = {"/", "fights", "{fight}", "events", "pad", "complete", "outcomes"}


def status(link, endpoint, fight):
    path = endpoint.path.format(fight=fight, seat="x")[1:]
    return link.call(endpoint.method, path).status_code


def test_with_no_link_nothing_is_read_or_changed(gm):
    duel, stranger = gm.start(DUEL), Link(f"{gm.origin}/t/{'a' * 24}/")
    assert {status(stranger, each, duel.fight) for each in ENDPOINTS} == {404}
    assert "/t/" not in httpx.get(gm.origin, trust_env=False).text
    assert len(gm.url.split("/")[-2]) >= 22


def test_a_player_has_only_their_own_fight_and_none_of_the_gms_tools(gm):
    lia, other = gm.start(DUEL).seat("Lia"), gm.start(DUEL)
    assert {status(lia, e, other.fight) for e in (*API, *PANELS) if "{fight}" in e.path} == {404}
    assert lia.call("GET", f"fights/{other.fight}").next_request.url == lia.url
    closed = [e for e in ENDPOINTS if (e.path.rpartition("/")[2] or "/") not in FOR_PLAYERS]
    assert {status(lia, each, lia.fight) for each in closed} == {403}
    assert lia.call("POST", "api/fights", json={"system": "stand"}).status_code == 403
    for request in (
        {"script": "Lia move 1"},
        {"request": "rewind", "step": 2},
        {"line": "Lia move 1", "allow": "x"},
        {"request": "whatif", "drop": [3], "adopt": True},
        {"request": "switch", "branch": "main"},
    ):
        assert lia.send(**request)["errors"][0]["rule"] == "core.seat"


def test_a_revoked_link_loses_its_stream_and_opens_nothing(gm):
    duel = gm.start(DUEL)
    lia = duel.seat("Lia")
    with lia.following() as events:
        next(events)
        gm.ask("DELETE", f"{duel.path}/seats/{lia.id}")
        assert list(events) == []
    assert lia.call("POST", lia.path, json={"request": "state"}).status_code == 404
    renewed = Link(gm.origin + gm.ask("DELETE", "api/link")["path"])
    assert [each.call("GET", "api/fights").status_code for each in (gm, renewed)] == [404, 200]


def test_a_removed_fights_links_do_not_open_the_next_of_its_name(gm, folder):
    lia = gm.start(DUEL).seat("Lia")
    (folder / "a.fightlog").unlink()
    assert gm.start(DUEL).fight == lia.fight
    assert lia.call("POST", lia.path, json={"request": "state"}).status_code == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"host": "other.example"},
        {"host": "[::1"},
        {"origin": "http://other.example"},
        {"origin": "null"},
        {"origin": "http://127.0.0.1:1"},
    ],
)
def test_another_host_or_origin_is_refused(gm, headers):
    assert gm.call("GET", "api/fights", headers=headers).status_code == 403
    assert gm.call("GET", "api/fights", headers={"origin": gm.origin}).status_code == 200


def test_every_response_has_a_strict_policy_and_no_module_parses_markup(gm):
    for path in ("", "api/fights", "fights/none"):
        policy = gm.call("GET", path).headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy
    for module in (ROOT / "engine").rglob("*.js"):
        assert not re.search(r"innerHTML|outerHTML|AdjacentHTML|eval\(", module.read_text("utf-8"))


def test_no_request_names_a_file_outside_the_folder(gm, folder, tmp_path):
    Fight.parse(DUEL).save(tmp_path / "outside.fightlog")
    (tmp_path / "x.fight").write_text('note "outside"')
    (folder / "link.fightlog").symlink_to(tmp_path / "outside.fightlog")
    for name in ("..%2Foutside", "link", "%00"):
        assert gm.call("POST", f"api/fights/{name}", json={"request": "state"}).status_code == 404
    for key in ("survivors", "party", "sample"):
        assert gm.call("POST", "api/fights", json={key: "../outside"}).status_code in (400, 404)
    duel = gm.start(DUEL)
    for word in ("include", "import", "library"):
        line = f'{word} "{tmp_path / "x.fight"}"'
        uploaded = gm.call("POST", "api/files", content=f"{DUEL}\n{line}").json()
        for answer in (duel.send(line), duel.send(script=line), uploaded):
            assert answer["errors"][0]["message"] == "Files are not read here."
    assert gm.call("POST", "api/files?name=../../up.fight", content=DUEL).json()["fight"] == "up"
    assert sorted(path.name for path in tmp_path.iterdir()) == [
        "fights",
        "outside.fightlog",
        "x.fight",
    ]


def test_limits_are_quick_refusals(gm, monkeypatch):
    duel = gm.start(DUEL)
    too_long = b" " * (limits.REQUEST_BYTES + 1)
    for content in (too_long, iter([too_long])):
        assert gm.call("POST", duel.path, content=content).status_code == 413
    assert (
        gm.call("POST", f"{duel.path}/simulation", json={"runs": limits.RUNS + 1}).status_code
        == 400
    )
    for name in ("SIMULATIONS", "STREAMS"):
        monkeypatch.setattr(limits, name, 0)
    assert gm.call("POST", f"{duel.path}/simulation").status_code == 429
    assert gm.call("GET", f"{duel.path}/events").status_code == 429
    lia = duel.seat("Lia")
    monkeypatch.setattr(limits, "BURST", 2)
    monkeypatch.setattr(limits, "RATE", 0)
    assert [lia.call("GET", "api/fights").status_code for _ in range(3)] == [200, 200, 429]
    assert gm.call("GET", "api/fights").status_code == 200


def test_the_manual_states_every_limit():
    page = (ROOT / "docs/reference/http.md").read_text("utf-8")
    stated = {f"{value:,}" for name, value in vars(limits).items() if name.isupper()}
    assert stated <= set(re.findall(r"\d[\d,]*\d|\d", page.partition("## Limits")[2]))


@pytest.mark.parametrize(
    "body", [b"[]", b"\xff", b"{", b'{"line": 3}', b'{"faces": "x"}', b'{"request": []}']
)
def test_a_malformed_body_is_named(gm, body):
    response = gm.call("POST", gm.start(DUEL).path, content=body)
    assert (response.status_code < 500, len(response.json()["errors"])) == (True, 1)


@pytest.mark.parametrize("script", [planted.PARTY, planted.DUEL])
def test_no_secret_is_in_a_players_page_stream_pad_or_completions(gm, script):
    fight = gm.start(script)
    ana = fight.seat("Ana")
    with ana.following("?board=true") as events:
        seen = [ana.call("GET", f"fights/{fight.fight}").text, next(events)]
        for line in ("gm take consequence", "Ogre attack Ana", "Ana pass", "Ogre end", "gm pass"):
            answer = fight.send(line)
            while answer["dice"]:
                answer = fight.send(faces=answer["dice"]["sides"])
            pad = ana.panel("pad")
            seen += [pad, *(ana.panel("pad", actor="Ana", deed=d["id"]) for d in pad["deeds"])]
            seen += [
                ana.panel("complete", text=text)
                for text in ("", "Ogre ", "Ogre use ", "gm tick ", "Ana attack ")
            ]
        last = fight.send('title "End"')["head"]
        while (told := next(events))[1]["head"] != last:
            seen.append(told)
    text = json.dumps(seen).replace(ana.url.split("/")[-2], "")
    assert "Ogre" in text
    assert planted.SECRET.findall(text) == []


def test_an_ambush_and_an_undone_slip_are_taken_out_of_the_players_board(gm):
    party = gm.start(PARTY)
    ana = party.seat("Ana")
    with ana.following("?board=true") as events:
        next(events)
        party.send("place Ogre 7010 7011")
        assert "7010" in json.dumps(next(events))
        party.send("gm condition Ogre hidden")
        assert next(events)[1]["board"]["kept"] == 0
        party.send("adversary Xyzzyr")
        party.send(request="undo")
        with ana.following("?board=true") as later:
            assert planted.SECRET.findall(json.dumps(next(later))) == []


def test_the_gm_hears_of_each_roll_that_a_player_takes_back(gm):
    party = gm.start(PARTY)
    ana = party.seat("Ana")
    with party.following() as events:
        # With no dice in it yet, the first line is nobody's business.
        for line in ("Ana attack Ogre", "Ana attack Ogre total 12 hope"):
            ana.send(line)
            ana.send(request="cancel")
        ana.send("Ana attack Ogre total 11 hope")
        ana.send(request="undo")
        ana.send("Ana attack Ogre total 30 miss")
        heard = takewhile(lambda event: event[0] != "refused", events)
        assert [data["lines"] for name, data in heard if name == "withdrawn"] == [
            ["Ana attack Ogre total 12 hope"],
            ["Ana attack Ogre total 11 hope"],
        ]


def test_a_full_disk_takes_no_step_and_says_so(gm, monkeypatch):
    duel = gm.start(DUEL)

    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with duel.following() as events:
        next(events)
        with monkeypatch.context() as patch:
            patch.setattr(os, "fsync", full)
            answers = [duel.send("Lia move 1"), duel.send("Lia move 1", key="k")]
            answers.append(gm.call("POST", "api/fights", json={"system": "stand"}).json())
        assert all("space" in each["errors"][0]["message"] for each in answers)
        duel.send("Lia move 2", key="other")
        assert "2 m" in next(events)[1]["narration"][0]["text"]
    assert duel.field("Lia", "pa") == 1


def test_a_damaged_or_held_log_is_named_and_harms_no_other(gm, folder):
    sound = gm.start(DUEL)
    data = bytearray(Fight.parse(DUEL).to_bytes())
    data[len(data) // 2] ^= 1
    (folder / "bad.fightlog").write_bytes(data)
    with Fight.attach(folder / "held.fightlog", start="stand"):
        assert "Another program is writing to this log." in gm.call("GET", "fights/held").text
    assert gm.call("GET", "fights/held").status_code == 200
    (error,) = gm.call("POST", "api/fights/bad", json={"request": "state"}).json()["errors"]
    assert (error["file"], "damaged" in error["message"]) == ("bad.fightlog", True)
    listed = {each["id"]: len(each["errors"]) for each in gm.ask("GET", "api/fights")["fights"]}
    assert listed == {"a": 0, "bad": 1, "held": 0}
    assert (sound.send("Lia move 1")["kind"], (folder / "bad.fightlog").read_bytes()) == (
        "events",
        data,
    )


def test_an_idle_log_is_let_go_and_read_again(gm, server, folder, monkeypatch):
    duel = gm.start(DUEL)
    duel.send("Lia move 1")
    assert refight("play", folder / "a.fightlog", stdin="Lia move 1\n").status == 2
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.000_1)
    server.house.tidy()
    assert refight("play", folder / "a.fightlog", stdin="Lia move 1\n").status == 0
    assert duel.field("Lia", "pa") == 0


@pytest.fixture
def started(monkeypatch):
    """`serve`, up to where it would answer. It is bound to this computer whatever it asks for."""
    hosts, create = [], socket.create_server

    def bind(address):
        hosts.append(address[0])
        return create(("127.0.0.1", address[1]))

    addresses = [
        SimpleNamespace(ip=ip) for ip in ("127.0.0.1", "10.0.0.7", "192.168.1.9", ("::1", 0, 0))
    ]
    monkeypatch.setattr(socket, "create_server", bind)
    monkeypatch.setattr(listening.ifaddr, "get_adapters", lambda: [SimpleNamespace(ips=addresses)])
    monkeypatch.setattr(listening.uvicorn.Server, "run", lambda _, sockets: sockets[0].close())
    return hosts


def test_it_listens_on_loopback_unless_asked_and_then_warns(started, tmp_path):
    alone, shared = (refight("serve", "--port", 0, "--no-open", *lan) for lan in ([], ["--lan"]))
    assert started == ["127.0.0.1", "0.0.0.0"]
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/t/[\w-]{24}/\n", alone.out)
    assert ["not encrypted" in each.err for each in (alone, shared)] == [False, True]
    assert "at http://192.168.1.9:" in shared.err
    assert (tmp_path / "refight/fights").is_dir()


def test_a_taken_port_or_folder_is_named(gm, folder, tmp_path):
    port = gm.origin.rpartition(":")[2]
    assert "It is in use." in refight("serve", tmp_path / "other", "--port", port).err
    assert "has this folder already" in refight("serve", folder, "--port", 0).err
