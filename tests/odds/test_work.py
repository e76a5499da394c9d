"""How much work the odds take, in runs of the deciders, and what is refused."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from engine import Fight, InputError
from engine.odds import forks, limits, pools
from tests.odds.test_abilities import BITE, SHOT, SMALL, check, small
from tests.support.daggerheart import GM_TURN, skirmish

PC = "level 1 evasion 9 hp 6 stress 6 armor 3 thresholds 5/9"
WAVE = "targets foes then react agility then on-failure deal 4d10 then on-success deal half"
READERS = [
    "when rolled { pay 1 stress; swap dice }",
    "when rolled { pay 1 stress; bonus 2 }",
    "when rolled-damage { pay 1 stress; reroll-damage }",
    "when rolled-damage if lowest-face is 1 { add-damage 2 }",
    "when acts if hope-face is 3 { self mark 1 stress }",
]


@pytest.fixture
def runs(monkeypatch):
    made, decide = [], forks.decide
    monkeypatch.setattr(forks, "decide", lambda *args: made.append(1) or decide(*args))
    return made


def counted(runs, fight, line):
    runs.clear()
    fight.odds(line)
    return len(runs)


def crowd(count, *lines):
    pcs = [f"pc P{n} {PC}\nplace P{n} 1 1" for n in range(count)]
    foe = "adversary O difficulty 13 thresholds 5/9 hp 9 stress 1 attack 0 range far dice 2"
    wave = f"place O 1 2\nfeature O Wave {WAVE}"
    return Fight.parse("\n".join(["system daggerheart", *pcs, foe, wave, *lines, GM_TURN]))


@pytest.mark.parametrize("lines", READERS)
def test_an_ability_that_does_not_come_up_costs_nothing(runs, lines):
    line = "Ana attack Ogre extra 3d6"
    plain = counted(runs, skirmish().fight, line)
    assert counted(runs, skirmish(f"ability Bo Knack {{ {lines} }}").fight, line) == plain


def test_an_ability_that_is_declined_reads_no_faces(runs):
    """Each of 4d8's 29 totals is run and passed on, for three tones. It has 330 sets of faces."""
    knack = "ability Ana Knack { when rolled-damage { pay 1 stress; reroll-damage } }"
    odds = skirmish(knack).fight.odds("Ana attack Ogre extra 3d8")
    # 89 throws reach 12, and 7 of those are criticals.
    assert odds.targets["Ogre"].damage[4 + 1] == Fraction(82, 144) / 8**4
    # The reroll is refused once its size is known, which takes a run for each set of faces.
    assert list(odds.unavailable) == ["use Knack"]
    assert len(runs) < 3 * (2 * 29 + 2 * 330) + 200


def test_a_reroll_of_both_dice_does_not_square_them(runs):
    knack = "ability Ana Knack { when rolled if failure { pay 1 stress; reroll } }"
    odds = skirmish(knack).fight.odds("Ana attack Ogre")
    miss = odds.rolls[0].outcomes["miss"]
    assert odds.defences["use Knack"].rolls[0].outcomes["miss"] == miss**2
    assert len(runs) < 300


def test_the_targets_of_an_area_are_not_multiplied_out(runs):
    """Each needs 13 on 2d12: 72 of the 132 throws that are no critical reach it."""
    odds = crowd(7).odds("O use Wave")
    assert len(runs) < 7 * 37 * 20
    totals = Counter(map(sum, product(range(1, 11), repeat=4)))
    lost = Counter({0: Fraction(12, 144)})
    for total, ways in totals.items():
        for damage, throws in ((total, 60), ((total + 1) // 2, 72)):
            lost[1 + (damage >= 5) + (damage >= 9)] += Fraction(ways * throws, 10**4 * 144)
    assert [harm.hp_lost for harm in odds.targets.values()] == [lost] * 7
    assert not odds.unavailable


@pytest.mark.parametrize(
    ("more", "setup"),
    [
        ("", ""),
        ("", "gm set Ana hp-marked 4"),
        ("", "gm set Bo armor-marked 3"),
        ("then on-failure mark stress 1", ""),
        ("then on-wound mark stress 1", ""),
        ("", "ability Bo Grief { when ally wounded { self mark 1 stress } }"),
    ],
)
def test_an_area_against_every_face(more, setup):
    quake = "targets foes then react agility 6 then on-failure deal 1d2+4 then on-success deal half"
    fight = small(f"feature Imp Quake {quake} {more}", setup, GM_TURN)
    check(fight, "Imp use Quake on Ana Bo", "armor")


@pytest.mark.parametrize(
    "later",
    [
        "",
        'on-success { if stress-marked of "Ana" is 1 { mark 1 hp } }',
        'on-success { "Ana" mark 1 stress }',
    ],
)
def test_a_rule_that_looks_back_at_an_earlier_target(later):
    react = f"react with agility against 6 {{ on-failure {{ mark 1 stress }}; {later} }}"
    fight = small(f"pc Cy {PC} {SMALL}", f"ability Imp Howl {{ action {{ {react} }} }}", GM_TURN)
    check(fight, "Imp use Howl on Ana Bo Cy")


@pytest.mark.parametrize(
    ("abilities", "line"),
    [
        (["when rolled if failure { pay 1 stress; reroll }"], SHOT),
        (["when rolled if failure { pay 1 stress; reroll }"], f"{SHOT} disadvantage damage 1 2"),
        (["when rolled { pay 1 stress; reroll }", "when rolled { bonus 1 }"], SHOT),
        (["when rolled { pay 1 stress; reroll }", "when hits if fear-face is 1 { deal 1 }"], SHOT),
        (["when rolled if failure { pay 1 stress; reroll }", "when rolls { bonus 1d3 - 2 }"], SHOT),
        (["when foe rolled if success { pay 1 stress; reroll }"], BITE),
        (["when rolled-damage { pay 1 stress; add-damage highest-face }"], SHOT),
        (["when rolled-damage { pay 1 stress; add-damage fear-face }"], SHOT),
        (
            [
                "when rolled-damage { pay 1 stress; add-damage 1d3 }",
                "when rolled-damage if top-faces is 2 { add-damage lowest-face }",
            ],
            SHOT,
        ),
    ],
)
def test_what_is_read_only_once_an_ability_is_taken(abilities, line):
    names = ("Knack", "Trick")
    lines = [f"ability Ana {n} {{ {own} }}" for n, own in zip(names, abilities, strict=False)]
    check(small(*lines, GM_TURN if line == BITE else ""), line, "use Knack")


def test_a_throw_past_the_limit_is_refused_before_it_is_tried(runs):
    knack = "ability Ana Knack { when rolled-damage { maximize-damage 1 dice } }"
    # Eleven d8 fall in 31,824 classes, and a case of a duel costs more than 30.
    with pytest.raises(InputError, match="more work than the limit"):
        skirmish(knack).fight.odds("Ana attack Ogre extra 10d8")
    assert len(runs) < 1_000


def test_one_limit_holds_for_all_the_defences(runs, monkeypatch):
    monkeypatch.setattr(limits, "WORK", 40_000)
    knack = "{ when rolled-damage { pay 1 stress; add-damage 1d4 } }"
    odds = skirmish(*(f"ability Ana Knack{n} {knack}" for n in range(6))).fight.odds(
        "Ana attack Ogre"
    )
    assert "use Knack0" in odds.defences
    assert "use Knack5" in odds.unavailable
    # No run costs less than 10.
    assert len(runs) < 40_000 // 10


def test_hindsight_leaves_out_what_is_past_its_limit(runs, monkeypatch):
    monkeypatch.setattr(limits, "WORK_IN_HINDSIGHT", 200)
    fight = skirmish("Ana attack Ogre roll 9 4 damage 3").fight
    assert "with a chance of" not in str(fight.why_step(len(fight.steps)))
    assert len(runs) < 200 // 10


@pytest.mark.parametrize(("kept", "sides"), [(1, 2), (1, 8), (3, 6), (4, 3)])
def test_a_pool_without_its_lowest_die(kept, sides):
    throws = list(product(range(1, sides + 1), repeat=kept + 1))
    slow = Counter(sum(faces) - min(faces) for faces in throws)
    found = pools.totals((pools.Handful(sides, kept, pools.DROP_LOWEST),))
    assert found == {total: Fraction(n, len(throws)) for total, n in slow.items()}
