"""Secrets are planted in a fight, and every answer to a player is searched for them."""

import json
import re
from random import Random

import pytest

from tests.support.planted import DUEL, FIELDS, LINES, PARTY, SECRET
from tests.support.seats import seated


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
