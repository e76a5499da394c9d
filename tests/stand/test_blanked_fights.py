"""A full fight, written again with outcomes in place of its dice and sheets, ends the same."""

from random import Random

import pytest

from engine import Fight, Refused
from engine.events import stand as ev

NAMES = ("Ana", "Bia", "Caio")


def full_fight(rng):
    fight, sheets = Fight.parse(f"system stand\nseed {rng.randrange(10**6)}"), []
    for side, who in enumerate(NAMES):
        user = f"character {who} side s{side % 2} hp {rng.randint(20, 70)}"
        stand = f"stand {who} {who}Star dur {rng.randint(0, 20)}"
        fight.submit(f"{user} agi {rng.randint(-2, 5)} est 50 ene 90 attack {rng.randint(0, 6)}")
        fight.submit(f"{stand} power C 1 speed {rng.choice('EDCB')} +7 attack {rng.randint(3, 12)}")
        sheets += [user, stand]
    fight.submit("initiative")
    opening = len(fight.steps)
    while len(fight.steps) < 80 and not fight.state().fight["winner"]:
        if fight.questions:
            who, verb = fight.questions[0].who, rng.choice(fight.questions[0].answers)
        else:
            who, verb = fight.state().fight["turn"], "attack"
        target = rng.choice([name for name in NAMES if name != who]) + rng.choice(["", "Star"])
        attack = f"{who}{rng.choice(['', 'Star'])} attack {target}"
        try:
            fight.submit(attack if verb == "attack" else f"{who} {verb}")
        except Refused:
            fight.submit(f"{who} {'pass' if fight.questions else 'end'}")
    fight.settle()
    return fight, sheets, fight.steps[opening:]


def as_noted(rng, step):
    """The step's line with no die on it. Those of the turns are left out."""
    found = {type(event): event for event in step.events}
    line = []
    if rolled := found.get(ev.HitRolled):
        verb = "counter" if rolled.kind == "counter" else f"attack {rolled.target}"
        verdict = "crit" if rolled.critical else "hit" if rolled.hit else "miss"
        line = [rolled.attacker, verb, verdict, rng.choice(["", *[f"total {rolled.total}"] * 3])]
    elif blocked := found.get(ev.BlockResolved):
        line = [blocked.who, "block", "success" if blocked.success else "failure"]
    elif dodged := found.get(ev.DodgeResolved):
        line = [dodged.who, "dodge", "success" if dodged.whole else f"avoided {len(dodged.dodged)}"]
    elif answered := found.get(ev.QuestionAnswered):
        line = [answered.who, "pass"]
    if dealt := found.get(ev.HitsDealt):
        total, lost = f"damage-total {dealt.amount}", found.get(ev.HPLost)
        marks = f"marks {lost.amount if lost else 0}"
        line.append(rng.choice([total, f"{total} {marks}", marks if lost else total]))
    if (died := found.get(ev.Died)) and died.limit is None:
        return f"gm set {died.who} dying-turns 3"
    return " ".join(line)


@pytest.mark.parametrize("number", range(25))
def test_the_wounds_are_the_same_and_each_nd_is_within_its_bounds(number):
    rng = Random(number)
    full, sheets, steps = full_fight(rng)
    lines = ["system stand", "option record loose", *sheets, *(as_noted(rng, s) for s in steps)]
    true, noted = full.state(), Fight.parse("\n".join(lines)).state()
    assert noted.incomplete == ()
    for who, fields in true.combatants.items():
        for name in ("hp", "dur", "status"):
            assert noted.combatants[who][name] == fields[name]
        for name in ("agi", "nd", "stand_nd"):
            least, most = noted.bounds[who].get(name, [noted.combatants[who][name]] * 2)
            assert least is None or least <= fields[name]
            assert most is None or fields[name] <= most
