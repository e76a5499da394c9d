"""Each choice of each option has an outcome of its own, with the values of the rule pages."""

import pytest

from engine import ClaimFailed, Refused
from engine.installed import BUILT_IN, game_named
from tests.support.daggerheart import DEED, GM_TURN, skirmish
from tests.support.stand import duel, trio

REFUSED = "refused"
#: Each case: the fight, its lines, and for each choice a claim or the refusal of the last line.
STAND = {
    # 10 + 3 for Power is 13, which leaves 2 or 3.
    "block-rounding": (
        duel,
        "Moon attack Rui roll 2 damage 1 2 3 4\nRui block success",
        {"damage": "Rui hp 198", "reduction": "Rui hp 197"},
    ),
    # A single d20 is too few for four hits, or else it dodges them all.
    "dodge": (
        duel,
        "Moon attack Rui roll 2\nRui dodge roll 19",
        {"per-hit": REFUSED, "whole": "Rui hp 200 pa-committed 1"},
    ),
    "defence-ties": (
        duel,
        "Lia attack Rui roll 12 damage 5\nRui dodge roll 11",
        {"defender": "Rui hp 200", "attacker": "Rui hp 195"},
    ),
    # 20 is short of Bell's 21. A full d6 takes 3 DUR and 3 HP.
    "natural-20": (
        duel,
        "Lia attack Bell roll 20",
        {"hits": "Rui dur 0 hp 197", "must-reach": "Rui dur 3 hp 200"},
    ),
    "miss-cost": (
        duel,
        "Moon attack Bell roll 2",
        {"full": "Lia ene 10", "one-hit": "Lia ene 11.5"},
    ),
    "reaction-debt": (
        duel,
        "gm set Rui pa-committed 2\nLia attack Rui roll 12\nRui dodge success",
        {"next-turn": REFUSED, "carry": "Rui pa-committed 3"},
    ),
    "revive-hp": (trio, "gm set Ana hp 0\nLia revive Ana", {"1": "Ana hp 1", "5": "Ana hp 5"}),
    "death-rounding": (
        duel,
        "gm damage Lia amount 37",
        {"quarter": "Lia hp -7 status dead", "signed": "Lia hp -7 status dying"},
    ),
    "record": (duel, "Rui move 2", {"strict": REFUSED, "loose": "Rui moved 2"}),
}
DAGGERHEART = {
    "massive-damage": (
        skirmish,
        "gm damage Ogre amount 28",
        {"off": "Ogre hp-marked 3", "on": "Ogre hp-marked 4"},
    ),
    "spotlight-tracker": (
        skirmish,
        f"Ana {DEED}",
        {"off": "Ana tokens none", "on": "Ana tokens 2", "5": "Ana tokens 4"},
    ),
    "armor-per-hit": (
        skirmish,
        "gm damage Ana amount 10\nAna armor 2",
        {"1": REFUSED, "any": "Ana hp-marked 1 armor-marked 2"},
    ),
    # 5 + 2 + 2 is 9. The better d6 makes it 13, and both 16.
    "help-stacks": (
        skirmish,
        "Ana try agility difficulty 16 advantage help Bo 3 roll 5 2 d6 4",
        {"off": "spotlight gm", "on": "spotlight players"},
    ),
    "stress-overflow": (
        skirmish,
        "gm stress Ogre 6",
        {"one": "Ogre stress-marked 3 hp-marked 1", "each": "Ogre stress-marked 3 hp-marked 3"},
    ),
    # 1 + 1 + 1 and the d8's 8 is 11, which is Major. The d6's 6 makes it Severe.
    "crit-extra-dice": (
        skirmish,
        "Ana attack Ogre extra 1d6 roll 4 4 damage 1 1",
        {"on": "Ogre hp-marked 3", "off": "Ogre hp-marked 2"},
    ),
    # Half of 13 is 7, which is Major, or 6.
    "resistance-rounding": (
        lambda: skirmish(ogre="resist physical"),
        "gm damage Ogre amount 13 physical",
        {"up": "Ogre hp-marked 2", "down": "Ogre hp-marked 1"},
    ),
    "repeat-spotlight": (
        skirmish,
        f"gm set fear 2\n{GM_TURN}\ngm spotlight Ogre\ngm spotlight Ogre",
        {"off": REFUSED, "on": "fear 1"},
    ),
    "record": (
        skirmish,
        "Ogre attack Ana roll 15 damage 1",
        {"strict": REFUSED, "loose": "Ana hp-marked 1"},
    ),
}
CASES = {"stand": STAND, "daggerheart": DAGGERHEART}


def comes_about(scenario, lines, outcome):
    *before, last = lines.split("\n")
    scenario.when(*before)
    try:
        scenario.when(last)
    except Refused:
        return outcome == REFUSED
    try:
        return outcome != REFUSED and bool(scenario.then(outcome))
    except ClaimFailed:
        return False


@pytest.mark.parametrize(("system", "name"), [(s, name) for s in CASES for name in CASES[s]])
def test_each_choice_gives_its_own_outcome_and_no_other(system, name):
    start, lines, outcomes = CASES[system][name]
    default = game_named(system).options[name].default
    for choice in (*outcomes, None):
        ruling = f"option {name} {choice}" if choice else ""
        met = [c for c, own in outcomes.items() if comes_about(start().when(ruling), lines, own)]
        assert met == [choice or default]
    assert default == next(iter(outcomes))


@pytest.mark.parametrize("system", BUILT_IN)
def test_every_choice_of_every_option_has_a_case(system):
    options = game_named(system).options
    assert CASES[system].keys() == options.keys()
    for name, option in options.items():
        tried = CASES[system][name][2].keys()
        assert tried >= option.choices.keys(), name
        assert bool(tried - option.choices.keys()) == option.numeric, name
