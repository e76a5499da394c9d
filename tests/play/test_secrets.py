"""Secrets are planted in a fight, and every answer to a player is searched for them."""

import json
import re
from random import Random

import pytest

from tests.support.seats import seated

PARTY = """system daggerheart
pc Ana level 1 evasion 10 hp 9 stress 6 hope 4 armor 3 thresholds 6/12 agility +2
weapon Ana Bow trait agility range very-far dice d8
feature Ana Grit when takes-damage hope 1 then reduce-damage 1
adversary Ogre difficulty 7001 thresholds 7002/7003 hp 7004 stress 7005 \
attack +7006 range very-far dice 1d8
experience Ogre Xyzzyx +3
feature Ogre Xyzzyf fear 1 when attacked then defence 1
ability Ogre Xyzzya { when struck { optional; self clear 1 hp } }
adversary Shade difficulty 5 hp 7007
adversary Xyzzyr difficulty 5 thresholds none hp 1 stress 1 attack 0 range far dice 2 reserve
environment Bog difficulty 7008
countdown Xyzzyc 7009
place Ana 1 1
place Shade 7010 7011
gm condition Shade hidden
gm set fear 9 because "Xyzzyb"
note "Xyzzyn"
allow "Xyzzyw" gm take consequence
gm pass"""
DUEL = """system stand
character Ana side heroes hp 300 agi 2 est 100 ene 120 attack +9
stand Ana Moon power B speed C +2 dur 12 attack +9
character Ogre side villains hp 7001 agi 1 est 7002 ene 7003 attack +7006
stand Ogre Bell power B speed D +7005 dur 7004 attack +7007
skill Ogre Xyzzys common ene 7008 dice 2d6
ability Ogre Xyzzya { when struck { optional; self heal 1 } }
character Shade side villains agi -7009
gm set Ogre est 7000 because "Xyzzyb"
note "Xyzzyn"
initiative Ana 9 Ogre 15 Shade 1"""
LINES = [
    *("Ana attack Ogre", "Ana attack Ogre total 15 hit", "Ana attack Ogre total 15 hope hit"),
    *("Ana attack Ogre roll 12 12 damage 3 severe", "Ana attack Ogre roll 19 damage 3 marks 9"),
    *("Ana attack Shade", "Ana attack Xyzzy", "Ana use Xyzzy", "Ana attack Ogre with Xyzzy"),
    *("Ana attacks the Ogre using Xyzzy", "Ana attack Ogre experience Xyzzy", "Ana frobs"),
    *("Ogre use", "gm tick", "gm tick Xyzzy", "expect Ogre hp 3", "Ana try agility against Bog"),
]
FIELDS = ["difficulty", "hp", "hp-marked", "hp-max", "major", "est", "dur", "nd", "x", "counters"]
SECRET = re.compile(r"xyzzy[a-z]|\b70[01]\d\b|\b69\d\d\b", re.IGNORECASE)


def questions(step):
    yield from ({"request": word} for word in ("state", "moves", "story", "undo", "redo"))
    yield from (
        {"request": "why", "name": who, "field": f}
        for who in ("Ogre", "Shade", "Ana")
        for f in FIELDS
    )
    yield from ({"request": "why", "field": field} for field in ("countdowns", "fear"))
    yield from ({"request": "why", "step": number} for number in range(1, step + 1))
    yield from (
        {"request": "odds", "line": line}
        for line in [*LINES[:1], *LINES[5:8], "Ana try agility difficulty 9"]
    )
    yield {"request": "whatif", "drop": [step]}


def played(opening, seat):
    """Every answer to a seat, while the GM plays the foes and declines their abilities."""
    random = Random(1)
    fight, send = seated(opening)
    for line in LINES:
        yield seated(opening)[1](seat, line=line)
    for _ in range(25):
        now = send("gm", request="moves")
        if now["dice"]:
            faces = [random.randint(1, sides) for sides in now["dice"]["sides"]]
            yield send(seat, request="state")
            yield send(seat, faces=faces) if now["dice"]["who"] == seat else {}
            send("gm", faces=faces) if now["dice"]["who"] != seat else None
            continue
        open_moves = [
            m for m in now["moves"] if not re.search("Xyzzy|Shade", m["line"]) and not m["implied"]
        ]
        attacks = [move for move in open_moves if " attack " in move["line"]]
        move = random.choice(attacks or open_moves)
        yield send(seat, request="moves")
        yield send(seat, line=random.choice(LINES[5:]))
        yield send(seat, line=move["line"]) if move["actor"] == seat else {}
        send("gm", line=move["line"]) if move["actor"] != seat else None
    yield from (send(seat, **request) for request in questions(len(fight.steps)))


@pytest.mark.parametrize("opening", [PARTY, DUEL], ids=["daggerheart", "stand"])
@pytest.mark.parametrize("seat", ["Ana", []], ids=str)
def test_no_answer_holds_a_secret(opening, seat):
    answers = [json.dumps(answer) for answer in played(opening, seat)]
    found = (
        text[max(0, m.start() - 90) : m.end()] for text in answers for m in SECRET.finditer(text)
    )
    assert list(found)[:3] == []
    assert sum("Ogre attacks" in text or "Bell attacks" in text for text in answers) >= 1


@pytest.mark.parametrize("opening", [PARTY, DUEL], ids=["daggerheart", "stand"])
def test_the_gm_is_told_them(opening):
    told = json.dumps(seated(opening)[1]("gm", request="story"))
    assert {"Xyzzyn", "Xyzzya", "7001"} <= set(SECRET.findall(told))


def test_a_player_is_told_their_own_numbers_and_odds():
    _, send = seated(PARTY.replace("countdown Xyzzyc 7009", ""), "gm stress Ana 2")
    assert send("Ana", request="state")["state"]["combatants"]["Ana"]["stress_marked"] == 2
    steps = send("Ana", request="why", name="Ana", field="stress-marked")["report"]["steps"]
    assert [change["after"] for step in steps for change in step["changes"]] == [0, 2]
    assert send("Ana", request="odds", line="Ana try agility difficulty 9")["kind"] == "report"


def test_bounds_on_a_foe_stay_with_the_gm():
    _, send = seated(PARTY, "Ana attack Shade total 20 hope damage-total 4 marks 1")
    assert "Shade" in send("gm", request="state")["state"]["bounds"]
    assert "bounds" not in send("Ana", request="state")["state"]


@pytest.mark.parametrize("line", ["Ana block", "Ana pass", "Ana dodge"])
def test_the_odds_of_an_answer_stay_with_the_gm(line):
    _, send = seated(DUEL, "Bell attack Ana roll 11")
    assert send("gm", request="odds", line=line)["kind"] == "report"
    assert send("Ana", request="odds", line=line)["kind"] == "refused"


def test_moves_do_not_show_the_range_of_a_hidden_foe():
    def moves(band, seat="Ana"):
        axe = "weapon Ana Axe trait agility range melee dice d8"
        _, send = seated(PARTY.replace("place Ana 1 1", axe), f"range Ana Shade {band}")
        return send(seat, request="moves")["moves"]

    assert moves("melee") == moves("close") == moves("very-far")
    assert moves("melee", "gm") != moves("very-far", "gm")
