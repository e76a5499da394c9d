"""Random lines of the Daggerheart-compatible system. Some names are keywords, on purpose."""

from copy import copy
from math import inf

from tests.support import random_features, random_notes

PCS = ("Ana", "João", '"Hope"', '"Dona Inês"')
FOES = {
    "Ogre": "thresholds 7/14 hp 30 stress 2 attack +3 dice 2d8 relentless 2 momentum",
    "Swarm": "thresholds 5/none hp 12 stress 1 attack +2d4 dice 2d6 horde 1d4 resist physical",
    '"Medo"': "thresholds none hp 1 stress 1 attack -1 dice 2 minion 2",
    "Rat": "thresholds none hp 1 stress 0 attack 0 dice 3 magic direct minion 3",
    "Golem": "thresholds 9/20 hp 9 stress 3 attack +9 dice 3d10 physical magic slow immune magic",
    "Imp": "thresholds none hp 1 stress 1 attack +1 dice 1 minion 2",
}
CONDITIONS = ("hidden", "restrained", "vulnerable", '"On Fire"')
BANDS = ("melee", "melee", "very-close", "close", "far", "very-far")


def opening(rng):
    pcs, foes = PCS[: rng.randint(2, 4)], list(FOES)[: rng.randint(4, 5)]
    for name in pcs:
        yield _pc(rng, name)
        yield f"weapon {name} Bow trait agility range far dice d8+1 " + _maybe(
            rng, "drop-lowest", "bonus +1", "physical magic"
        )
        yield f"spell {name} Spark range close dice 2d6"
        yield f"experience {name} Scout +2"
        yield f"feature {name} Rally {rng.choice(['hope 3', 'stress 2'])} range close dice d10"
    for name in foes:
        yield _foe(rng, name)
        yield f"feature {name} Rally {_maybe(rng, 'reaction', 'fear 1')} range far dice 1d12"
    yield f"countdown Flood 4 on {rng.choice(['action-roll', 'progress', 'attack'])} loop"
    yield "experience Ogre Scout +1"
    yield "environment Bog difficulty 11"
    yield "feature Bog Rally fear 1 range very-far dice 1d6"
    yield from random_features.opening(rng, pcs, foes)
    yield f"gm set fear {rng.choice([0, 5, 12])}"
    # Three fights in ten are partial records. The choice leaves the dice of the others alone.
    if copy(rng).random() > 0.7:
        yield from random_notes.opening(rng)


def _maybe(rng, *clauses):
    return rng.choice(["", "", "", rng.choice(clauses)])


def _pc(rng, name):
    return (
        f"pc {name} level {rng.choice([1, 4, 10])} evasion 9 hp {rng.choice([2, 6, 12])} stress 3 "
        f"armor {rng.choice([0, 3])} proficiency {rng.randint(1, 2)} agility 2 spellcast instinct "
        f"{rng.choice(['hope 6', 'hope 4', 'scars 5'])} "
        + _maybe(rng, "base-thresholds 4/9", "hope-die d20", "fear-die d8", "resist magic")
    )


def _foe(rng, name):
    return f"adversary {name} difficulty {rng.randint(8, 14)} range close {FOES[name]}"


def _square(rng):
    return f"{rng.randint(0, 8)} {rng.randint(0, 8)}"


def _check(rng, pcs, is_pc):
    edge = _maybe(rng, "advantage", "disadvantage", "bonus -2", "experience Scout")
    if not is_pc:
        return f"{edge} {_maybe(rng, 'roll 20', f'total {rng.randint(5, 20)}', 'reroll')}"
    total = f"total {rng.randint(6, 22)} {rng.choice(['hope', 'fear'])}"
    dice = _maybe(rng, total, total, "crit", "roll 4 4", "reroll", "reroll fear")
    return f"{edge} {_maybe(rng, f'help {rng.choice(pcs)}')} {dice}"


def _attack(rng, who, targets):
    first, second = rng.choice(targets), rng.choice(targets)
    aim = _maybe(rng, f"{first} {second}", f"around {first}", f"around {_square(rng)} within far")
    return " ".join(
        [
            f"{who} attack {aim or first}",
            _maybe(rng, "with Spark", "with Rally", "unarmed strength"),
            _maybe(rng, "approach", f"to {_square(rng)}", "cover partial", "cover total"),
            _maybe(rng, "extra 1d6", f"damage-total {rng.randint(3, 14)}"),
        ]
    )


def _named(state, kind, *statuses):
    return [
        f'"{who}"'
        for who, fields in state.combatants.items()
        if fields["kind"] == kind and (not statuses or fields["status"] in statuses)
    ]


def line(rng, state):
    pcs = _named(state, "pc", "standing") or _named(state, "pc")
    foes = _named(state, "adversary", "standing") or _named(state, "adversary")
    if not foes:
        return _foe(rng, "Ogre")
    if random_notes.ALLY in state.combatants and rng.random() < (0.2 if state.questions else 0.6):
        if state.questions:
            return random_notes.answer(rng, rng.choice(state.questions))
        return random_notes.line(rng, state, pcs, foes)
    if state.questions and rng.random() < 0.85:
        question = rng.choice(state.questions)
        if question.kind in ("trigger", "ability", "reaction-roll"):
            return random_features.answer(rng, question, pcs, foes)
        return _answer(rng, f'"{question.who}"', rng.choice(question.answers), pcs, foes)
    if rng.random() < 0.3:
        return _aside(rng, pcs, foes)
    is_pc = rng.random() < (0.35 if state.fight["spotlight"] == "gm" else 0.9)
    who, others = rng.choice(pcs if is_pc else foes), foes if is_pc else pcs
    other, check = rng.choice(others), _check(rng, pcs, is_pc)
    if rng.random() < 0.25:
        return random_features.line(rng, who, is_pc, pcs, other)
    effort = f"difficulty 10 {check}" if is_pc else ""
    held = state.combatants[who.strip('"')]["conditions"]
    lines = [
        *[f"{_attack(rng, who, others)} {check}"] * 6,
        *[f'{who} clear "{name}" {"strength" * is_pc} {effort}' for name in held * 2],
        f"{who} move {rng.choice([f'{other} {rng.choice(BANDS)}', f'to {_square(rng)}'])} {effort}",
        f"{who} react difficulty 12 {check}",
        f"{who} use Rally {_maybe(rng, f'approach {other}')}",
    ]
    if not is_pc:
        return rng.choice([*lines, f"gm spotlight {who}", "Bog use Rally", "gm pass"])
    partner = _maybe(rng, "partner-advantage", "partner-crit", "partner-total 12 fear")
    return rng.choice(
        [
            *lines,
            f"{who} try finesse {rng.choice(['difficulty 12', f'against {other}'])} {check}",
            *[f"{who} tag-team {rng.choice(pcs)} {other} {partner}"] * 2,
            f"{who} downtime {rng.choice(['hp', 'stress', 'armor', 'hope'])}",
        ]
    )


def _answer(rng, who, verb, pcs, foes):
    clauses = {
        "armor": _maybe(rng, "2"),
        "also": rng.choice(foes[-3:]),
        "choose": f"{rng.choice([who, rng.choice(pcs)])} {_maybe(rng, 'as physical')}",
        "split": f"hp {rng.randint(1, 2)} stress {rng.randint(0, 1)}",
        "attack": rng.choice(foes),
        "try": "presence difficulty 30",
    }
    return f"{who} {verb} {clauses.get(verb, '')}"


def _aside(rng, pcs, foes):
    pc, anyone, condition = rng.choice(pcs), rng.choice(pcs + foes), rng.choice(CONDITIONS)
    field = rng.choice(["hope", "hp-marked", "stress-marked", "armor-marked", "scars", "tokens"])
    lasting = rng.choice(["temporary", "temporary", "temporary stacking", 'special "dawn"', ""])
    return rng.choice(
        [
            *[f"gm condition {anyone} {condition} {lasting}"] * 3,
            *[f"gm damage {pc} amount {rng.randint(0, 20)} 2 magic {_maybe(rng, 'direct')}"] * 2,
            f"gm lift {anyone} {condition}",
            f"gm stress {anyone} {rng.randint(1, 4)}",
            f"gm heal {anyone} {rng.choice(['hp', 'stress', 'armor'])} 2",
            f"gm temp-armor {pc} {rng.choice([0, 2, 12])}",
            f'gm set {pc} {field} {rng.randint(0, 3)} because "the roof gives way"',
            f"gm rest {rng.choice(['short', 'long'])}",
            rng.choice(["gm take consequence", "gm interrupt", "gm session"]),
            f"gm tick Flood {rng.randint(-1, 2)}",
            f"range {pc} {rng.choice(foes)} {rng.choice([*BANDS, 'out-of-range'])}",
            f"place {anyone} {_square(rng)}",
            _foe(rng, rng.choice(list(FOES))),
        ]
    )


def _at_most(slots, unknown=inf):
    return unknown if slots is None else slots


def invariants(state):
    assert 0 <= state.fight["fear"] <= 12
    asked = {question.who for question in state.questions}
    for fields in state.combatants.values():
        for track, slots in (("hp", "hp_max"), ("stress", "stress_max")):
            assert 0 <= fields[f"{track}_marked"] <= _at_most(fields[slots])
        if fields["hp_max"] is not None and fields["status"] != "retired":
            is_up = fields["status"] in ("standing", "left")
            assert (fields["hp_marked"] < fields["hp_max"]) == is_up
        if 0 < fields["stress_marked"] == fields["stress_max"]:
            assert "vulnerable" in fields["conditions"]
        if fields["kind"] == "pc":
            assert 0 <= fields["hope"] <= fields["hope_max"] == 6 - fields["scars"]
            assert 0 <= fields["armor_marked"] <= _at_most(fields["armor"], 12) <= 12
            assert (fields["scars"] == 6) == (fields["status"] == "retired")
        assert asked or fields["status"] != "fallen"
    for question in state.questions:
        if question.kind in ("death-move", "blaze-of-glory", "split"):
            assert state.combatants[question.who]["status"] == "fallen"


def ways_on(state):
    """While anyone stands, one of these lines is legal: the fight never locks."""
    for question in state.questions:
        who = f'"{question.who}"'
        yield from random_features.ways_on(question)
        yield from (f"{who} react success", f"{who} split hp 1")
        yield from (f"{who} react success minor", f'allow "as noted" {who} pass')
        yield from (f"{who} pass", f"{who} blaze-of-glory", f"{who} choose {who}")
        yield f"{who} choose {who} minor"
    for who in _named(state, "pc", "standing"):
        yield f"{who} try agility difficulty 10 crit"
    if not _named(state, "pc", "standing"):
        yield "gm pass" if state.fight["spotlight"] == "gm" else "gm take consequence"
