"""A full fight, written again as outcomes on blank sheets, comes out the same.

REFIGHT_FIGHTS=500 searches further.
"""

import os
from collections import Counter
from random import Random

import pytest

from engine import Fight, Refused
from engine.events import daggerheart as ev
from tests.support.random_play import play

FIGHTS = int(os.environ.get("REFIGHT_FIGHTS", "8"))
PCS, FOES = ("Ana", "Bo", "Cy"), ("Ogre", "Wolf", "Imp")
MARKS = ("hp_marked", "stress_marked", "armor_marked", "hope", "scars", "status")


def sheets(rng):
    """Each combatant's sheet in full, and with only what no outcome could tell."""
    for who in (*PCS, *FOES):
        major = rng.randint(3, 9)
        kept = rng.choice(["", "", "resist physical", "immune magic"])
        head = f"{'pc' if who in PCS else 'adversary'} {who} {kept}"
        tracks = f"hp {rng.randint(5, 14)} stress 3 thresholds {major}/{major + rng.randint(0, 8)}"
        dice = f"range far dice 2d{rng.choice([4, 8, 12])} {rng.choice(['physical', 'magic'])}"
        if who in PCS:
            numbers = f"level 2 evasion {rng.randint(8, 14)} armor 3 agility 2"
            yield f"{head} {tracks} {numbers}", head
            yield f"weapon {who} Bow trait agility {dice}", ""
        else:
            yield f"{head} {tracks} difficulty {rng.randint(9, 16)} attack +2 {dice}", head


def next_line(rng, state):
    if state.questions:
        asked = state.questions[0]
        return f"{asked.who} {rng.choice(asked.answers) if asked.default else 'avoid-death'}"
    own, others = (FOES, PCS) if state.fight["spotlight"] == "gm" else (PCS, FOES)
    if own == FOES and rng.random() < 0.3:
        return "gm pass"
    targets = " ".join(rng.sample(others, rng.choice([1, 1, 2])))
    return f"{rng.choice(own)} attack {targets} {rng.choice(['', '', 'advantage'])}"


def as_noted(rng, line, events, after):
    """The line with outcomes where its dice were."""
    found = {type(event): event for event in events}
    if scar := found.get(ev.ScarRolled):
        return f"{line} {'failure' if scar.scarred else 'success'}"
    roll = found.get(ev.DualityRolled) or found.get(ev.AdversaryRolled)
    if roll is None:
        return line
    first, words = roll.results[0], [line]
    if first.critical:
        words.append("crit")
    else:
        words += [f"total {first.total}"] * (rng.random() < 0.8) + [getattr(roll, "tone", "")]
    if (damage := found.get(ev.DamageRolled)) and rng.random() < 0.7:
        words.append(f"damage-total {damage.amount}")
    taken = {event.who: event for event in events if isinstance(event, ev.DamageTaken)}
    for result in roll.results:
        harm = harm_to(rng, taken[result.target], events, after) if result.success else "miss"
        words.append(f"for {result.target} {harm}" if len(roll.results) > 1 else harm)
    return " ".join([*words, *(damage.types if damage else ())])


def harm_to(rng, taken, events, after):
    if taken.severity == "none":
        return "hit marks 0"
    marked = sum(e.amount for e in events if isinstance(e, ev.HPMarked) and e.who == taken.who)
    if after.combatants[taken.who]["status"] == "defeated":
        return f"marks {marked} kills"
    return rng.choice([taken.severity, f"marks {marked}"]) if marked else taken.severity


def compare(full, noted, counts):
    assert noted.incomplete == ()
    for who, fields in full.combatants.items():
        assert [noted.combatants[who][name] for name in MARKS] == [fields[name] for name in MARKS]
        for name in ("difficulty", "evasion", "major", "severe"):
            assert noted.combatants[who][name] in (None, fields[name])
    for who, bounds in noted.bounds.items():
        for name, (least, most) in bounds.items():
            true = full.combatants[who][name]
            assert least is None or least <= true
            assert most is None or true <= most
    counts["lines"] += 1


def play_both(number, record, counts):
    rng = Random(number)
    options = {"massive-damage": rng.choice(["off", "on"])}
    full = Fight.start("daggerheart", seed=number, options=options)
    noted = Fight.start("daggerheart", seed=number + 1, options={**options, "record": record})
    for whole, blank in sheets(rng):
        full.submit(whole)
        noted.submit(blank)
    for who in PCS:
        # A PC falls after the armor question, where no word on the attack could say so.
        noted.submit(f"amend pc {who} hp {full.state().combatants[who]['hp_max']}")
    for _ in range(70):
        line = next_line(rng, full.state())
        try:
            events = full.submit(line)[-1].events
        except Refused:
            continue
        noted.submit(as_noted(rng, line, events, full.state()))
        compare(full.state(), noted.state(), counts)
        if record == "strict":
            assert noted.state().fight == full.state().fight
    for bounds in noted.state().bounds.values():
        counts["bounds"] += sum(end is not None for ends in bounds.values() for end in ends)


@pytest.mark.parametrize("record", ["strict", "loose"])
def test_the_marks_are_the_same_and_every_true_number_is_within_its_bounds(record):
    counts = Counter()
    for number in range(FIGHTS):
        play_both(number, record, counts)
    assert counts["lines"] >= 25 * FIGHTS
    assert counts["bounds"] >= 10 * FIGHTS


def test_the_first_random_fights_of_the_other_suites_are_both_whole_and_partial():
    assert {bool(play("daggerheart", n).fight.state().bounds) for n in range(6)} == {True, False}
