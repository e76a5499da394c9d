"""Random Stand fights in which everyone has random abilities."""

from functools import cache
from random import Random

from engine.conformance.played import Played, moves_of, varied
from engine.kernel.errors import InputError
from engine.kernel.intents import Intent
from engine.script.lines import write_intent
from tests.support import random_stand
from tests.support.random_abilities import CONDITIONS, declaration

NAMES = ("Lia", "Rui", "Ana")
POWERS = ("Spark", "Last Touch", "roll")
#: Small dice and few hits, so that every face can be tried.
_SHEETS = """
character Lia side red hp 30 agi 2 est 12 ene 14 attack +4
stand Lia Moon power B speed D +2 dur 6 attack +6
character Rui side blue hp 40 agi 1 est 12 ene 14 attack +4
stand Rui Bell power B speed E +5 dur 3 attack +6
character Ana side red hp 12 agi 0 est 6 ene 6 attack +2
skill Lia Jab common dice 1d2 then on-hit lose est 1d2 then deal 1
"""
_PARTIAL = [
    "character Lia side red hp 30",
    "stand Lia Moon",
    "character Rui",
    "character Ana agi 1",
]
#: Chance seldom writes these, and they set off the most stages.
_STAGED = (
    "action { targets 3 foes; attack 1d2 hits 2; on-hit { lose 1d2 est }; self gain 1 pa }",
    "when ally takes-damage { pay 1 pa; redirect to stand; reduce-damage 1d2 }",
    "when anyone rolled { optional; reroll }",
    "when foe rolled if success { pay up-to 2 est; bonus - 3 times spent }",
    "when deals-damage if margin at-least 2 { optional; bonus 1d2 }",
    "when missed or struck { pay 1 ene; attack 2 deny counter; on-miss { self lose 1 hp } }",
)


def _declaration(game, rng, head):
    return declaration(game, rng, head, (*NAMES, *POWERS))


@cache
def play(number, tries=45):
    """Even numbers are seeded, and odd ones use table dice. Every seventh is a partial record."""
    rng, played = Random(f"powers {number}"), Played.start("stand")
    game, partial = played.game, number % 7 == 6
    lines = [f"seed {number}"] * (not number % 2)
    lines += ["option record loose"] * (partial and rng.random() < 0.5)
    lines += _PARTIAL if partial else _SHEETS.strip().splitlines()
    heads = [f'ability {who} "{name}"' for who in NAMES for name in POWERS if rng.random() < 0.7]
    lines += (_declaration(game, rng, head) for head in (*heads, "house-rule Custom"))
    staged = rng.sample(_STAGED, 4 * (number % 3 == 1))
    lines += (f"ability {rng.choice(NAMES)} Art{n} {{ {own} }}" for n, own in enumerate(staged))
    lines += (f'gm condition {rng.choice(NAMES)} "{name}"' for name in CONDITIONS)
    for line in (*lines, "initiative Lia total 15 Rui total 9 Ana total 4"):
        played.attempt(line, rng)
    for _ in range(tries):
        try:
            played.attempt(_line(played, rng), rng)
        except InputError:
            continue  # A line of the other generator's names someone who is not here.
    return played


def _line(played, rng):
    who, name, chance = rng.choice(NAMES), rng.choice(POWERS), rng.random()
    if chance < 0.06:
        return rng.choice(
            [
                f'{who} habit "{name}" {rng.choice(["always", "always", "never"])}',
                f'gm counter {who} "{name}" {rng.choice(["3", "dice 2 4"])}',
                f'gm condition {who} "{rng.choice(CONDITIONS)}" lasting 1 turn source Rui',
                _declaration(played.game, rng, f'amend ability {who} "{name}"'),
            ]
        )
    moves = [move for move in moves_of(played.fight) if not move.implied] if chance > 0.2 else []
    if not moves:
        return random_stand.line(rng, played.fight.state())
    weights = {"Use": 5, "Attack": 3, "Leave": 0.05, "Act": 0.2, "Delay": 0.3}
    (move,) = rng.choices(moves, [weights.get(type(each.command).__name__, 1) for each in moves])
    return write_intent(played.game, Intent(varied(move, rng).command))
