"""Getting a target into range, by bands or on the grid."""

from collections.abc import Iterator, Sequence

from engine.commands import daggerheart as cmd
from engine.commands.daggerheart import Square
from engine.commands.daggerheart.sheets import OUT_OF_RANGE, TRAITS
from engine.games.daggerheart.rules import position
from engine.games.daggerheart.rules.statistics import known
from engine.kernel.records import Command
from engine.state.daggerheart import PC, RESTRAINED, STANDING, Combat

#: What the GM is taken to ask of a roll whose Difficulty no sheet gives.
DIFFICULTY = 12
#: The free move of an action: False to stay, True to approach, or a square.
Path = bool | Square


def path_to(state: Combat, who: str, target: str, reach: str) -> Path | None:
    """The free move that brings a target within reach. None if none does."""
    band = position.band_between(state, who, target)
    if band is None or position.is_within(band, reach):
        return False
    if state.vitals[who].has(RESTRAINED):
        return None
    if position.squares_between(state, who, target) is None:
        return position.is_within(position.approached(band), reach) or None
    return _square_near(state, who, target, position.SQUARES[reach], position.SQUARES["close"])


def _square_near(state: Combat, who: str, target: str, reach: int, stride: int) -> Square | None:
    """The nearest free square within `reach` of the target, if a stride gets there."""
    here, there = state.vitals[who].square, state.vitals[target].square
    assert here
    assert there
    standing = [v.square for v in state.vitals.values() if v.square and v.status == STANDING]
    taken = {(square.x, square.y) for square in standing}
    columns = range(
        max(there.x - reach, here.x - stride), min(there.x + reach, here.x + stride) + 1
    )
    rows = range(max(there.y - reach, here.y - stride), min(there.y + reach, here.y + stride) + 1)
    free = [
        ((x - here.x) ** 2 + (y - here.y) ** 2, x, y)
        for x in columns
        for y in rows
        if (x, y) not in taken
    ]
    return Square(*min(free)[1:]) if free else None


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
        position.band_between(state, who, foe),
        position.squares_between(state, who, foe),
    )
    if band in (None, "melee"):
        return
    if squares is None:
        yield cmd.Move(who, foe, "far" if band == OUT_OF_RANGE else "melee", difficulty=difficulty)
    elif square := _square_near(state, who, foe, 1, squares + 1):
        yield cmd.Move(who, to=square, difficulty=difficulty)
