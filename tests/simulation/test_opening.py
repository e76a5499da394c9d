"""Where a simulation puts those who have no position, and how areas then reach."""

import json

import pytest

from engine import Fight, InputError
from tests.support import refight
from tests.support.simulation import DUEL, PARTY, fight, played

ANA = "\n".join(PARTY.splitlines()[:3])
IMP = "difficulty 10 thresholds 5/9 hp 3 stress 1 attack +0 range melee dice 1d4"
IMPS = "\n".join(f"adversary Imp{n} {IMP}" for n in range(8))
#: The least and the most squares of each band.
BANDS = {"melee": (1, 1), "very-close": (2, 3), "close": (4, 6), "far": (7, 12)}
BANDS["very-far"] = (13, 99)


def opening(*parts, **settings):
    return fight(*parts).simulate(n=1, limit=1, **settings).to_json()["opening"]


def squares(found):
    return {each["name"]: (each["x"], each["y"]) for each in found["placed"]}


def apart(one, other):
    return max(abs(a - b) for a, b in zip(one, other, strict=True))


def in_band(one, other, band):
    return BANDS[band][0] <= apart(one, other) <= BANDS[band][1]


@pytest.mark.parametrize("band", BANDS)
def test_the_nearest_foes_start_at_the_distance(band):
    at = squares(opening(PARTY, IMPS, distance=band))
    assert len(set(at.values())) == 12
    nearest = min(apart(at[pc], at[foe]) for pc in ("Ana", "Beto") for foe in list(at)[2:])
    assert BANDS[band][0] <= nearest <= BANDS[band][1]
    assert in_band(at["Ana"], at["Beto"], "very-close")


def test_the_default_is_close_and_every_report_says_so():
    simulation = fight(PARTY).simulate(n=1)
    assert simulation.to_json()["opening"]["distance"] == "close"
    assert "at the distance `close`" in str(simulation)
    assert "at the distance `close`" in simulation.html()
    assert "à distância `próximo`" in simulation.html("pt")


def test_declared_ranges_and_squares_are_kept():
    found = opening(PARTY, "range Ana Ogre melee", "range Beto Ogre far")
    at = squares(found)
    assert in_band(at["Ana"], at["Ogre"], "melee")
    assert in_band(at["Beto"], at["Ogre"], "far")
    assert found["ranges_not_kept"] == []
    at = squares(opening(PARTY, "place Ana 50 50", "place Beto 50 52", distance="far"))
    assert list(at) == ["Ogre", "Wolf"]
    assert in_band((50, 50), at["Ogre"], "far")


def test_ranges_that_no_grid_can_have_are_named():
    lines = ("range Ana Ogre melee", "range Beto Ogre melee", "range Ana Beto far")
    assert len(opening(PARTY, *lines)["ranges_not_kept"]) >= 1
    assert "does not keep the range" in str(fight(PARTY, *lines).simulate(n=1, limit=1))


def test_a_melee_area_catches_only_those_beside_its_user():
    burst = "ability Ana Burst:\n  action:\n    targets foes within melee\n    attack for 9"
    start = fight(ANA, IMPS, burst)
    assert played(start, 1)[0].count("Imp") == 8
    # Between two ranks there are four neighbours.
    assert played(start, 1, distance="close")[-1].count("Imp") == 4


def test_a_pc_does_not_run_among_foes_without_a_roll():
    burst = "ability Ana Burst:\n  action:\n    targets foes within melee\n    pay 1 stress"
    lines = played(fight(ANA, IMPS, f"{burst}\n    deal 9"), 2, distance="close")
    assert lines[9].startswith("Ana attack Imp")


def test_the_pushed_and_the_summoned_get_squares_and_the_run_replays():
    shove = "ability Ogre Shove:\n  action:\n    targets 1 foes\n    mark 2 hp\n    move to far"
    call = 'ability Ogre Call:\n  when spotlighted: summon "Imp"'
    start = fight(PARTY, f"adversary Imp {IMP} reserve", shove, call, "gm take consequence")
    run = start.simulate(n=1, seed=2, limit=25).run(1)
    later = [s for s in run.steps[len(start.steps) + 5 :] if type(s.command).__name__ == "Place"]
    assert {"Imp 1"} < {step.command.who for step in later}
    pushed = next(step for step in later if step.command.who in ("Ana", "Beto"))
    there = run.state(pushed.number).combatants
    ogre, pc = ((there[who]["x"], there[who]["y"]) for who in ("Ogre", pushed.command.who))
    assert in_band(ogre, pc, "far")
    assert run.audit().ok
    assert [s.events for s in Fight.parse(run.script()).steps] == [s.events for s in run.steps]


def test_a_users_policy_plays_on_the_same_grid():
    runs = [
        fight(PARTY).simulate(n=1, policy=policy).run(1).steps[:-1]
        for policy in ("sensible", "tests.support.simulation:as_sensible")
    ]
    assert [step.events for step in runs[0]] == [step.events for step in runs[1]]


@pytest.mark.parametrize(("word", "meant"), [("FAR", "far"), ("perto", "close"), ("none", None)])
def test_the_flag(word, meant):
    printed = refight("simulate", "-", "-n", 1, "--json", "--distance", word, stdin=PARTY).out
    assert json.loads(printed)["opening"]["distance"] == meant


def test_a_wrong_distance_is_refused():
    with pytest.raises(InputError, match='no distance "near"'):
        fight(PARTY).simulate(distance="near")
    with pytest.raises(InputError, match="no opening distance"):
        fight(DUEL).simulate(distance="far")
