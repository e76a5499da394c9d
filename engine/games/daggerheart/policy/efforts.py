"""What a policy does with an action when it has no attack to make."""

from collections.abc import Iterator, Sequence

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart.sheets import OUT_OF_RANGE, TRAITS
from engine.games.daggerheart.paths import DIFFICULTY, square_near
from engine.games.daggerheart.rules import ranges
from engine.games.daggerheart.rules.statistics import known
from engine.kernel.records import Command
from engine.state.daggerheart import PC, RESTRAINED, Combat


def efforts(state: Combat, who: str, foes: Sequence[str]) -> Iterator[Command]:
    """Whole actions that are no attack: getting free, closing in, and for a PC anything else."""
    vitals, sheet = state.vitals.get(who), state.sheets[who]
    if vitals is None:
        return
    is_pc = sheet.kind == PC
    difficulty = DIFFICULTY if is_pc else None
    trait = max(TRAITS, key=lambda name: known(state, who, name)) if is_pc else None
    for held in vitals.conditions:
        if held.temporary and held.name == RESTRAINED:
            yield cmd.Clear(who, held.name, trait, difficulty)
    if not vitals.has(RESTRAINED):
        for foe in foes:
            yield from _closing_in(state, who, foe, difficulty)
    for held in vitals.conditions:
        if held.temporary and held.name != RESTRAINED:
            yield cmd.Clear(who, held.name, trait, difficulty)
    if trait:
        # The GM gets the Spotlight only through a roll, so a PC who can do nothing still tries.
        yield cmd.Try(who, trait, DIFFICULTY)


def _closing_in(state: Combat, who: str, foe: str, difficulty: int | None) -> Iterator[Command]:
    band, squares = (
        ranges.band_between(state, who, foe),
        ranges.squares_between(state, who, foe),
    )
    if band in (None, "melee"):
        return
    if squares is None:
        yield cmd.Move(who, foe, "far" if band == OUT_OF_RANGE else "melee", difficulty=difficulty)
    elif square := square_near(state, who, foe, 1, squares + 1):
        yield cmd.Move(who, to=square, difficulty=difficulty)
