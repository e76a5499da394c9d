"""The figures, against chances worked out from the rules."""

from statistics import fmean

import pytest
from pytest import approx

from engine.simulation import estimates
from engine.simulation.chances import chances
from tests.support.simulation import DUEL, LAST_HIT, PARTY, fight


def covers(figure, truth):
    return figure["low"] <= truth <= figure["high"]


def test_wins_are_the_chance_that_the_dodge_fails():
    # d20 + 0 falls short of 15 on 14 faces. After a dodge nobody can attack again.
    data = fight(LAST_HIT).simulate(n=1500, limit=3).to_json()
    wins = data["sides"]["heroes"]["wins"]
    assert covers(wins, 14 / 20)
    assert wins["high"] - wins["low"] < 0.05
    assert data["sides"]["villains"]["wins"]["value"] == 0
    assert data["cut_off"]["value"] == approx(1 - wins["value"], abs=1e-5)
    # Margin 5 rolls 1d8, which leaves -7 at the least, and 40 HP dies at -10.
    assert data["combatants"]["Rui"]["dead"]["value"] == 0
    assert covers(data["combatants"]["Rui"]["hp"], 1 - 14 / 20 * 4.5)


def test_two_rulings_meet_the_same_dice():
    # Only a dodge of exactly 15 tells them apart, so no run can go the other way.
    options = {"defence-ties": "attacker"}
    simulation = fight(LAST_HIT).simulate(n=800, limit=3, options=options)
    difference = simulation.to_json()["comparison"]["difference"]["sides"]["heroes"]["wins"]
    assert covers(difference, 1 / 20)
    assert difference["high"] - difference["low"] < 0.04
    gap = simulation.changed.wins["heroes"].value - simulation.wins["heroes"].value
    assert difference["value"] == approx(gap, abs=1e-5)
    assert simulation.wins == fight(LAST_HIT).simulate(n=800, limit=3).wins


def test_a_ruling_that_never_comes_up_changes_no_run():
    data = fight(PARTY).simulate(n=10, options={"resistance-rounding": "down"}).to_json()
    assert data["comparison"]["changed"]["combatants"] == data["combatants"]
    assert data["comparison"]["difference"]["steps"] == {"value": 0, "low": 0, "high": 0}


def test_a_pcs_attack_succeeds_as_often_as_the_duality_dice_say():
    start = fight(
        "system daggerheart",
        "pc Ana level 1 evasion 10 hp 4 stress 4 hope 0 agility +1",
        "weapon Ana Sabre trait agility range melee dice d8",
        "adversary Imp difficulty 15 thresholds none hp 1 stress 0 attack 0 range melee dice 1",
    )
    throws = [(hope, fear) for hope in range(1, 13) for fear in range(1, 13)]
    chance = fmean(hope == fear or hope + fear + 1 >= 15 for hope, fear in throws)
    data = start.simulate(n=1500, limit=1).to_json()
    assert covers(data["sides"]["party"]["wins"], chance)
    assert covers(data["fight"]["fear"], start.state().fight["fear"] + 66 / 144)


@pytest.mark.parametrize(
    ("script", "who", "field", "beat"),
    [(DUEL, "Lia", "ene", "RoundStarted"), (PARTY, "Ana", "hp_marked", "PCActed")],
)
def test_the_figures_are_those_of_the_saved_runs(script, who, field, beat):
    start = fight(script)
    simulation = start.simulate(n=12, seed=5)
    data, runs = simulation.to_json(), [simulation.run(k) for k in range(1, 13)]
    ends = [run.state().combatants[who] for run in runs]
    assert data["combatants"][who][field]["value"] == approx(fmean(e[field] for e in ends), 1e-5)
    down = fmean(end["status"] != "standing" for end in ends)
    assert data["combatants"][who]["down"]["value"] == approx(down, 1e-5)
    # The last step of a saved run is its note.
    own = [run.steps[len(start.steps) : -1] for run in runs]
    assert simulation.events == sum(len(step.events) for steps in own for step in steps)
    chosen = [[s for s in steps[1:] if type(s.command).__name__ != "Place"] for steps in own]
    assert data["steps"]["value"] == approx(fmean(map(len, chosen)), 1e-5)
    beats = [sum(beat in [type(e).__name__ for e in s.events] for s in steps) for steps in own]
    assert simulation.length.value == approx(fmean(beats))
    assert data["runs_by_length"] == {str(n): beats.count(n) for n in beats}


def test_the_round_under_way_counts():
    assert fight(LAST_HIT).simulate(n=5, limit=1).length.value == 1


def test_the_worst_and_the_best_run():
    simulation = fight(DUEL).simulate(n=15)

    def hp(which, who, side=None):
        return simulation.run(which, side=side).state().combatants[who]["hp"]

    assert hp("best", "Lia") == max(hp(k, "Lia") for k in range(1, 16))
    assert hp("best", "Rui", "villains") == max(hp(k, "Rui") for k in range(1, 16))
    assert simulation.run("worst").state().combatants["Lia"]["status"] == "dead"


def test_three_sides_fight_until_one_stands():
    start = fight(DUEL, "character Bia side loners hp 50 agi 3 est 30 ene 0 attack +9")
    simulation = start.simulate(n=10)
    assert list(simulation.wins) == ["heroes", "villains", "loners"]
    assert sum(figure.value for figure in simulation.wins.values()) == approx(1)
    assert all(simulation.run(k).state().fight["winner"] for k in range(1, 11))


def test_wilsons_interval():
    # The ends are the roots of (count/n - p)² = 1.96² p (1 - p) / n.
    for count, n, ends in ((81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611))):
        figure = estimates.share(count, n)
        assert (figure.low, figure.high) == approx(ends, abs=1e-4)


@pytest.mark.parametrize(("n", "t"), [(2, 12.706), (6, 2.571), (10, 2.262), (121, 1.980)])
def test_students_interval(n, t):
    # One value of n and the rest 0 have a mean of 1 and a standard error of 1.
    figure = estimates.mean(n, n * n, n)
    assert (figure.value, figure.high) == approx((1, 1 + t), abs=2e-3)


def test_too_few_runs_claim_no_certainty():
    assert estimates.mean(4, 16, 1) == estimates.Estimate(4, None, None)
    assert estimates.share_difference(0, 0, 10).high > 0.2


def test_chances_run_from_the_end_of_the_set_up_to_the_winner():
    whole = fight(DUEL).simulate(n=1).run(1)
    found = chances(whole._history, n=6, seed=3)
    # Five lines of set-up and the line `simulated` come before initiative.
    assert [chance.step for chance in found.steps] == list(range(6, len(whole.steps) + 1))
    assert found.steps[-1].wins[whole.state().fight["winner"]] == estimates.Estimate(1, 1, 1)
    for chance in found.steps[:4]:
        assert chance.wins == whole.simulate(n=6, seed=3, at=chance.step).wins


def test_chances_of_a_fight_with_one_side_are_none():
    assert chances(fight(*DUEL.splitlines()[:3])._history, n=2).steps == ()
