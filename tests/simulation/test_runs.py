"""Any run, from any step, is a fight like any other."""

import pytest

from engine import Fight, InputError
from engine.kernel.records import OUTCOME
from tests.support import ROOT, random_cards
from tests.support.random_play import SYSTEMS, play
from tests.support.simulation import DUEL, LAST_HIT, PARTY, fight


def check_sound(run, start, at):
    for copy in (Fight.parse(run.script()), Fight.parse(run.to_bytes())):
        assert [step.events for step in copy.steps] == [step.events for step in run.steps]
    audit = run.audit()
    assert audit.ok
    assert not audit.readdressed
    assert run.state(at) == start.state(at)


@pytest.mark.parametrize("policy", ["sensible", "random"])
@pytest.mark.parametrize("system", SYSTEMS)
def test_runs_from_the_middle_of_random_fights_pass_audit(system, policy):
    simulated = 0
    for number in range(5):
        start = play(system, number).fight
        asking = [n for n in range(1, len(start.steps)) if start.state(n).questions]
        history = start._history
        asking = [n for n in asking if not any(history.game.unknowns(history.state_at(n)))]
        # A hit that was written as an outcome may have no dice for a policy to go on with.
        asking = [n for n in asking if not by_word(history.step(n))]
        for at in asking[:: max(1, len(asking) // 2)]:
            check_sound(start.simulate(n=1, at=at, policy=policy, limit=40).run(1), start, at)
            simulated += 1
    assert simulated >= 3


@pytest.mark.parametrize("policy", ["sensible", "random"])
@pytest.mark.parametrize("number", [2, 4, 8])
def test_runs_with_random_abilities_pass_audit(number, policy):
    start = random_cards.play(number, tries=0).fight
    check_sound(start.simulate(n=1, policy=policy, limit=30).run(1), start, len(start.steps))


def by_word(step):
    """The faces on its line may also fit only a dodge that the policy then fails."""
    return step.command.without(OUTCOME).without("damage") != step.command


@pytest.mark.parametrize("name", ["daggerheart-boss", "daggerheart-grid", "stand-brawl"])
def test_the_samples_are_fought_to_an_end(name):
    start = Fight.open(ROOT / "replays" / f"{name}.fight")
    at = len(start.steps) // 2
    simulation = start.simulate(n=4, at=at)
    assert simulation.cut_off == 0
    check_sound(simulation.run("worst"), start, at)


def test_a_question_without_a_default_is_answered_by_the_policy():
    start = fight(PARTY, "gm damage Beto amount 20 physical", "gm damage Beto amount 1 physical")
    assert start.questions[0].kind == "death-move"
    check_sound(start.simulate(n=1).run(1), start, len(start.steps))


def test_the_line_simulated_leaves_a_question_open():
    start = fight(LAST_HIT)
    start.submit("simulated seed 4 option defence-ties attacker")
    (step,) = start.submit("Rui dodge roll 15")
    assert step.action == start.steps[-3].action
    assert start.state().combatants["Rui"]["status"] == "dying"
    lenient = start.whatif(options={"defence-ties": "defender"}).fight
    assert lenient.state().combatants["Rui"]["status"] == "standing"


def test_a_changed_run_carries_its_rulings():
    simulation = fight(LAST_HIT).simulate(n=1, limit=3, options={"dodge": "whole"})
    assert "option dodge whole" in simulation.changed.run(1).script()
    assert "option dodge whole" not in simulation.run(1).script()
    assert simulation.changed.run(1).audit().ok


def test_the_seed_alone_decides():
    def script(start, **settings):
        return start.simulate(n=3, **settings).run(2).script()

    assert script(fight(DUEL), seed=7) == script(fight(DUEL), seed=7)
    assert script(fight(DUEL), seed=7) != script(fight(DUEL), seed=8)
    seeded = fight(DUEL, "seed 7")
    assert script(seeded) == script(seeded, seed=7)
    assert len({seeded.simulate(n=5).run(k).steps[7].events for k in range(1, 6)}) == 5


def test_simulating_changes_nothing_and_outlives_a_rewind():
    start = fight(DUEL, "initiative Lia 15 Rui 9")
    before, simulation = start.to_bytes(), start.simulate(n=2)
    assert start.to_bytes() == before
    script = simulation.run(1).script()
    start.rewind(3)
    assert simulation.run(1).script() == script


def test_a_run_from_a_branch_has_only_that_line_of_play():
    start = fight(DUEL, "initiative Lia 15 Rui 9")
    start.undo()
    start.submit("initiative Lia 2 Rui 9")
    run = start.simulate(n=1).run(1)
    assert len(run.branches) == 1
    check_sound(run, start, 6)


@pytest.mark.parametrize(
    ("lines", "settings", "words"),
    [
        (DUEL.splitlines()[:3], {}, "only one side is in the fight: heroes"),
        (PARTY.splitlines()[:3], {}, "only one side is in the fight: the party"),
        ([DUEL], {"at": 0}, "nobody is in the fight"),
        ([DUEL], {"at": 9}, "There is no step 9"),
        ([DUEL, "gm set Rui hp 0"], {}, "the fight is over"),
        ([DUEL], {"n": 0}, "n must be a whole number from 1"),
        ([DUEL], {"n": 2.0}, "n must be a whole number"),
        ([DUEL], {"jobs": 0}, "jobs must be"),
        ([DUEL], {"seed": -1}, "seed must be"),
        ([DUEL], {"limit": 0}, "limit must be"),
        ([DUEL], {"options": {"dodge": "per-hit"}}, "nothing to compare"),
        ([DUEL], {"options": {"dodge": "never"}}, "has no value"),
    ],
)
def test_what_cannot_be_simulated(lines, settings, words):
    with pytest.raises(InputError, match=words):
        fight(*lines).simulate(**settings)


@pytest.mark.parametrize("which", [0, 3, "median", True])
def test_a_run_that_was_not_played(which):
    with pytest.raises(InputError, match="There is no run"):
        fight(DUEL).simulate(n=2).run(which)
