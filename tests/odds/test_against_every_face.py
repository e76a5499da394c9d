"""The odds equal those found by putting every face of every die through the rules.

Each case leans on some claim in `engine.odds` about what a rule cannot tell apart. The dice are
small so that the slow way ends.
"""

import os
from fractions import Fraction
from random import Random
from types import SimpleNamespace

import pytest
from attrs import evolve

from engine import Fight, RefightError
from engine.kernel.errors import Lacking
from tests.support.brute_force import TooMany, answering, assert_same, every_end, named, spread
from tests.support.daggerheart import GM_TURN, minions, skirmish
from tests.support.random_play import SYSTEMS, generator, play
from tests.support.stand import duel

SMALL = "hope-die d3 fear-die d4"
FRAIL = "side villains hp 9 agi 1 est 8 ene 10"
#: For each game: how many random lines must be left to chance, and how far to look for them.
COMPARISONS = 4 * int(os.environ.get("REFIGHT_FIGHTS", "6"))
MOST_FIGHTS, MOST_RUNS = 3 * COMPARISONS, 400


def check(scenario, line, *defences):
    fight = scenario.fight
    odds = fight.odds(line)
    for name in defences or ["pass"]:
        start, ends = every_end(fight, line, answering(name))
        assert_same(fight, odds.defences[name], start, ends)
    return odds, ends


@pytest.mark.parametrize(
    ("setup", "line", "defences"),
    [
        ("", "Lia attack Rui", ("pass", "block")),
        ("", "Lia attack Rui roll 20", ("block", "dodge")),
        ("", "Moon attack Bell hits 2 roll 12", ("pass", "block")),
        ("", "Moon attack Rui hits 2 roll 7 damage 3 9", ("dodge",)),
        ("", "Moon attack Rui hits 1 roll 10", ("pass",)),
        ("", "Moon attack Rui hits 1 roll 13", ("pass",)),
        ("skill Lia Jab common dice 2d2", "Lia use Jab on Rui", ("pass", "block", "dodge")),
        ("option dodge whole", "Moon attack Rui hits 2 roll 2", ("dodge",)),
        ("option defence-ties attacker", "Lia attack Rui roll 12", ("block", "dodge")),
        ("option block-rounding reduction", "Lia attack Rui roll 17", ("block",)),
        ("", "Lia attack Rui roll 2", ("counter",)),
        (
            "skill Lia Sap common dice 1d2 then on-hit deal 2d2 then self lose hp 1d2-1",
            "Lia use Sap on Bell",
            ("pass",),
        ),
    ],
)
def test_stand(setup, line, defences):
    check(duel(setup, rui=FRAIL), line, *defences)


def test_two_who_join_the_order_late():
    late = (f"character {who} side c hp 1 agi 1 est 1 ene 1" for who in ("Ana", "Bo"))
    check(duel(*late), "initiative Bo Ana")


def test_a_dodge_of_several_hits():
    odds, ends = check(duel("Moon attack Rui hits 2 roll 2", rui=FRAIL), "Rui dodge")
    slow = spread(ends, lambda events, _: str(len(named(events, "DodgeResolved")[0].dodged)))
    assert odds.rolls[0].outcomes == slow


def small(*lines, **more):
    sheets = {"ana": SMALL, "bo": SMALL, "ogre": "difficulty 8", "wolf": "difficulty 6", **more}
    return skirmish("weapon Ana Pin trait agility range far dice 2d2+2", *lines, **sheets)


CY = f"pc Cy level 1 evasion 9 hp 1 stress 1 {SMALL}"
AXE = "weapon Ana Axe trait agility range far dice 2d3 drop-lowest"


@pytest.mark.parametrize(
    ("setup", "line"),
    [
        ("", "Ana attack Ogre Wolf with Pin"),
        ("gm condition Ogre hidden", "Ana attack Ogre Wolf with Pin advantage"),
        (CY, "Ana try agility difficulty 12 advantage help Bo help Cy"),
        (f"{CY}\noption help-stacks on", "Ana try agility difficulty 15 advantage help Bo help Cy"),
        (CY, "Ana try agility difficulty 9 disadvantage help Bo 3 help Cy"),
        ("", "Ana try agility difficulty 7 reroll hope"),
        ("", "Ana try agility difficulty 7 reroll fear"),
        ("", "Ana try agility difficulty 7 reroll"),
        ("", "Ana try agility difficulty 7 roll 1 3 reroll hope"),
        (CY, "Ana try agility difficulty 7 reroll hope 2 group Bo instinct group Cy agility vs 4"),
        (AXE, "Ana attack Wolf with Axe extra 1d3"),
        (AXE, "Ana attack Wolf with Axe extra 2 crit"),
        (minions(3), "Ana attack Rat1 with Pin advantage"),
        ("gm set Ana hope 3", "Ana tag-team Bo Ogre damage 4 3"),
        ("gm set Ana hope 3", "Ana tag-team Bo Ogre roll 1 4 partner-advantage damage 1 1"),
        ("gm set Ana hope 3", "Ana tag-team Bo Ogre roll 1 4 2 2"),
        ("gm set Ana hp-marked 6", "Ana risk-it-all"),
        ("gm set Bo hp-marked 6", "Bo avoid-death"),
        ("gm set Ana hp-marked 6\nAna blaze-of-glory", "Ana attack Ogre"),
        ("feature Ana Bleed when hits then deal 1d3 direct", "Ana attack Wolf with Pin"),
        ("feature Wolf Hide when takes-damage then reduce-damage 1d3", "Ana attack Wolf with Pin"),
        ("feature Ogre Rage when wounded if major then gain fear 1d2", "Ana attack Ogre with Pin"),
        ("countdown Tide 3 on progress", "Ana try agility difficulty 7"),
        ("", "gm rest short"),
    ],
)
def test_pcs(setup, line):
    odds, ends = check(small(setup), line)
    for roll in (roll for roll in odds.rolls if roll.kind == "duality"):

        def duality(events, _, who=roll.who):
            (own,) = (e for e in named(events, "DualityRolled") if e.who == who)
            word = "success" if any(result.success for result in own.results) else "failure"
            return "critical" if own.tone == "critical" else f"{word}_with_{own.tone}"

        assert {name: p for name, p in roll.outcomes.items() if p} == spread(ends, duality)


QUAKE = (
    "feature Ogre Quake targets foes then react agility 7"
    " then on-failure deal 2d2+2 then on-success deal half"
)
IMP = "adversary Imp difficulty 9 thresholds 3/6 hp 2 stress 1 attack +2d2 range far dice 1d2+3"


@pytest.mark.parametrize(
    ("setup", "line", "defences"),
    [
        ("", "Ogre attack Ana Bo", ("pass", "armor")),
        ("gm set Ana hp-marked 5", "Wolf attack Ana", ("pass", "armor")),
        (
            f"{IMP}\ngm condition Ana vulnerable\ngm condition Bo hidden\n{CY}",
            "Imp attack Ana Bo Cy damage 1",
            ("pass",),
        ),
        ("", "Wolf attack Ana reroll", ("pass",)),
        ("", "Wolf react difficulty 12 disadvantage", ("pass",)),
        (QUAKE, "Ogre use Quake", ("pass", "armor")),
        (
            "feature Ana Riposte stress 1 range far dice 1d2+2 when missed",
            "Wolf attack Ana damage 2",
            ("use Riposte",),
        ),
        (
            "feature Bo Ward stress 1 when ally takes-damage then reduce-damage 1d3",
            "Wolf attack Ana",
            ("pass", "use Ward"),
        ),
        (
            "feature Ana Thorns stress 1 when damaged then deal 1d4+1",
            "Wolf attack Ana",
            ("pass", "use Thorns"),
        ),
    ],
)
def test_adversaries(setup, line, defences):
    check(small(setup, GM_TURN), line, *defences)


def random_chances(system):
    """Random legal lines with few dice: the fight, the line, the start and each end."""
    rng = Random(system)
    for number in range(MOST_FIGHTS):
        fight = Fight.parse(play(system, number).script)
        for at in range(len(fight.steps), len(fight.steps) // 2, -1):
            fight.rewind(at)
            if fight._history.state.table.loose:
                # The odds count the damage that such a record would leave out.
                continue
            line = generator(system).line(rng, fight.state())
            if line.startswith("amend"):
                # It throws no dice, and the odds count a lower maximum as HP lost.
                continue
            try:
                start, ends = every_end(fight, line, answering("pass"), most=MOST_RUNS)
            except (RefightError, TooMany):
                continue
            yield fight, line, start, ends


def compare(system, wanted):
    """Compare until so many lines have had more than one result, and some of them did harm."""
    uncertain = harmful = 0
    for fight, line, start, ends in random_chances(system):
        try:
            defence = fight.odds(line).defences["pass"]
        except Lacking:
            # Play can go on without a maximum, and the chance of a fall cannot.
            continue
        assert_same(fight, defence, start, ends)
        uncertain += any(len(change.after) > 1 for change in defence.changes)
        harmful += any(len(harm.damage) > 1 for harm in defence.targets.values())
        if uncertain >= wanted and harmful >= wanted // 4:
            return
    pytest.fail(f"only {uncertain} lines were left to chance, and {harmful} in their damage")


@pytest.mark.parametrize("system", SYSTEMS)
def test_random_lines_in_random_fights(system):
    """A rule that comes to read more of its dice than the odds know of should fail here."""
    compare(system, COMPARISONS)


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("part", ["changes", "damage"])
def test_the_comparison_fails_if_the_odds_are_bent(system, part, monkeypatch):
    def bend(chances):
        """One chance in a million goes from the last value to the first."""
        first, last, bent = next(iter(chances)), list(chances)[-1], dict(chances)
        bent[first] += Fraction(1, 10**6)
        bent[last] -= Fraction(1, 10**6)
        return bent

    def odds(fight, line, honest=Fight.odds):
        own = honest(fight, line).defences["pass"]
        if part == "changes":
            own = evolve(own, changes=[evolve(c, after=bend(c.after)) for c in own.changes])
        else:
            harms = {who: evolve(h, damage=bend(h.damage)) for who, h in own.targets.items()}
            own = evolve(own, targets=harms)
        return SimpleNamespace(defences={"pass": own})

    monkeypatch.setattr(Fight, "odds", odds)
    with pytest.raises(AssertionError):
        compare(system, COMPARISONS)
