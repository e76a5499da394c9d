"""Which steps of two fights are shown side by side."""

import pytest

from engine import Fight
from engine.analysis.pairing import paired
from engine.kernel.seats import actor_of
from tests.support import ROOT
from tests.support.seats import DUEL


@pytest.mark.parametrize("is_saved_as_a_script", [False, True])
def test_a_what_if_that_loses_several_steps_is_paired_by_action(is_saved_as_a_script):
    fight = Fight.open(ROOT / "replays/daggerheart-boss.fight")
    other = fight.whatif(drop=[27], skip_illegal=True, seed=3).fight
    ours, theirs = fight.steps, other.steps
    again = Fight.parse(other.script()).steps if is_saved_as_a_script else theirs
    pairs = list(paired(ours, again))
    assert [a for a, _ in pairs if a] == [step.number for step in ours]
    assert [b for _, b in pairs if b] == [step.number for step in theirs]
    assert (27, None) in pairs
    twins = [(ours[a - 1], theirs[b - 1]) for a, b in pairs if a and b]
    assert all(actor_of(a.command) == actor_of(b.command) for a, b in twins)
    # A what-if keeps each written action's id, so those say which are the same.
    kept = {s.action for s in theirs if actor_of(s.command) and not s.command.continues_action}
    assert kept <= {a.action for a, b in twins if a.action == b.action}


def test_another_answer_is_paired_with_the_one_that_it_replaces():
    blow = f"{DUEL}\nMoon attack Rui roll 9 damage 1 1 1 1\n"
    one, other = Fight.parse(f"{blow}Rui block roll 19"), Fight.parse(f"{blow}Rui pass\nLia end")
    assert list(paired(one.steps, other.steps))[-2:] == [(9, 9), (None, 10)]
