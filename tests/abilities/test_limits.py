"""One step has a work budget. Past it the line is refused, and nothing changes."""

import pytest

from engine import Fight, Refused
from tests.support.daggerheart import skirmish

MOB = "difficulty 1 thresholds none hp 1000000 stress 1 attack 0 range far dice 2"


def _answering(count):
    for n in range(count):
        yield f"adversary O{n} {MOB}"
        yield f"feature O{n} F when ally wounded targets allies then mark hp 1"


def test_features_that_answer_each_other_are_refused_past_the_budget():
    skirmish(*_answering(40)).refuses("gm damage O0 amount 3 physical", "core.limits", "5000")


def test_what_is_accepted_can_be_recorded():
    fight = skirmish(*_answering(12), "gm damage O0 amount 3 physical").fight
    assert len(fight.steps[-1].events) > 1000
    assert Fight.parse(fight.to_bytes()).state() == fight.state()


def test_an_amount_cannot_double_without_end():
    fight = skirmish(*(f"feature Ana F{n} when deals-damage then double-damage" for n in range(70)))
    fight.refuses("Ana attack Ogre roll 9 8 damage 3", "core.limits", "amount")


@pytest.mark.parametrize(
    "lines",
    [
        "repeat 1000 { repeat 1000 { let n be 1 } }",
        "repeat 1000000 times 1000000 { let n be 1 }",
        "repeat 6000 { self gain 1 hope }",
        "deal 1000000 d6 to self",
    ],
)
def test_a_runaway_ability_is_refused(lines):
    skirmish(f"ability Ana Spin {{ action {{ {lines} }} }}").refuses("Ana use Spin", "core.limits")


def test_the_refusal_has_its_place():
    script = skirmish(*_answering(40)).fight.script() + "gm damage O0 amount 3 physical\n"
    with pytest.raises(Refused) as refused:
        Fight.parse(script)
    assert refused.value.place.line == len(script.splitlines())
