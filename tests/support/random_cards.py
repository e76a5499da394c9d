"""Random Daggerheart-compatible fights in which everyone has random abilities."""

from functools import cache
from random import Random

from engine.conformance.played import Played, varied
from engine.kernel.errors import InputError
from engine.kernel.intents import Intent
from engine.kernel.moves import LegalMove, Position
from engine.kernel.seats import GM
from engine.script.lines import write_intent
from tests.support import random_daggerheart, random_features
from tests.support.random_abilities import CONDITIONS, WORDS, declaration

PCS, FOES = ("Ana", "Bo"), ("Ogre", "Hound")
CARDS = ("Spark", "Last Touch", "roll")
#: Small dice, so that every face can be tried.
_SHEETS = """
pc Ana level 2 evasion 9 hp 6 stress 6 hope 5 armor 3 thresholds 3/6 agility +2 spellcast agility
pc Bo level 5 evasion 11 hp 9 stress 4 hope 4 armor 4 thresholds 4/7 resist magic hope-die 4
weapon Ana Bow trait agility range far dice d4+1
weapon Bo Club trait strength range far dice 2d3 magic
experience Ana Scout +2
adversary Ogre difficulty 9 thresholds 3/6 hp 12 stress 5 attack +2 range far dice 1d4+2 momentum
adversary Hound difficulty 7 thresholds 2/5 hp 6 stress 3 attack +1 range far dice 1d6 magic
"""
_PARTIAL = ["pc Ana evasion 9 hope 5", "pc Bo", "adversary Ogre difficulty 9", "adversary Hound"]
_SCENE = """
adversary Mite difficulty 5 thresholds none hp 1 stress 1 attack 0 range far dice 2 minion 3 reserve
environment Bog difficulty 11
gm set fear 6
role Mite minion tier 1
"""
_WEIGHTS = {"Use": 8, "Attack": 4, "Leave": 0.02, "Move": 0.2, "GmTake": 6, "GmPass": 4}


def _declaration(game, rng, head):
    """Every other one waits in the middle of a roll or of damage, where most can go wrong."""
    return declaration(game, rng, head, ("Mite", "Ana", *CARDS), inside=rng.random() < 0.5)


def _opening(game, rng, number):
    partial = number % 7 == 6
    yield from [f"seed {number}"] * (not number % 2)
    yield from ["option record loose"] * (partial and rng.random() < 0.5)
    yield from _PARTIAL if partial else _SHEETS.strip().splitlines()
    yield from _SCENE.strip().splitlines()
    yield from (
        f"countdown {WORDS[0]} 2 loop increasing",
        f"countdown {WORDS[1]} dice 1d3 loop idle",
    )
    for who in (*PCS, *FOES, "Bog", "Mite"):
        some = [name for name in CARDS if rng.random() < (0.8 if who in (*PCS, *FOES) else 0.2)]
        yield from (_declaration(game, rng, f'ability {who} "{name}"') for name in some)
        if rng.random() < 0.3:
            name, rest = rng.choice(list(random_features.FOR_ANYONE.items()))
            yield f"feature {who} {name} {rest}"
    yield _declaration(game, rng, "house-rule Custom")
    yield from (f'gm condition {rng.choice(PCS + FOES)} "{name}" temporary' for name in CONDITIONS)


@cache
def play(number, tries=45):
    """Even numbers are seeded, and odd ones use table dice. Every seventh is a partial record."""
    rng, played = Random(f"cards {number}"), Played.start("daggerheart")
    for line in _opening(played.game, rng, number):
        played.attempt(line, rng)
    for _ in range(tries):
        try:
            played.attempt(_line(played, rng), rng)
        except InputError:
            continue  # A line of the other generator's names someone who is not here.
    return played


def _line(played, rng):
    who, name, chance = rng.choice(PCS + FOES), rng.choice(CARDS), rng.random()
    if chance < 0.08:
        return rng.choice(
            [
                f'{who} habit "{name}" {rng.choice(["always", "always", "never"])}',
                f'gm counter {who} "{name}" {rng.choice(["3", "dice 2 4"])}',
                f"range {rng.choice(PCS)} {rng.choice(FOES)} {rng.choice(['melee', 'far'])}",
                _declaration(played.game, rng, f'amend ability {who} "{name}"'),
            ]
        )
    move = _some_move(played, rng) if chance > 0.2 else None
    if move is None:
        return random_daggerheart.line(rng, played.fight.state())
    return write_intent(played.game, Intent(varied(move, rng).command))


def _some_move(played, rng):
    """Offers are tried one at a time, since listing them all is most of a fight's cost."""
    history = played.fight._history
    at = Position(history.game, history.state, GM, history.actions)
    offers = list(history.game.offers(history.state))
    weights = [_WEIGHTS.get(type(offer.command).__name__, 1) for offer in offers]
    for offer in rng.choices(offers, weights, k=30):
        if command := at.first(offer.commands(), offer.outcomes):
            return LegalMove(at, offer, command)
    return None
