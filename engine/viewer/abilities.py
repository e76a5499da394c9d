"""Abilities as pieces of the board, in any game that has the ability machine."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from engine.abilities import costs
from engine.abilities.declarations import programs
from engine.abilities.machine import Machine
from engine.abilities.passages import Ability
from engine.abilities.scope import Scope
from engine.kernel.errors import Lacking
from engine.narration.abilities import Lines
from engine.viewer.board import FEATURE, Extra, Piece, key_of


def ability_pieces(machine: Machine, state: Any, portuguese: Path | None) -> Iterator[Extra]:
    """Each on its owner's card. A house rule is the fight's."""
    for who in (*state.sheets, None) if state.abilities.book.programs else ():
        for entry in programs(state, who):
            uses = _uses(machine, state, who, machine.compile(entry)) if who else (None, None)
            lines = Lines(machine.words, entry.record, portuguese)
            piece = Piece(FEATURE, entry.name, lines, *uses)
            yield who, key_of(FEATURE, entry.name), piece


def _uses(
    machine: Machine, state: Any, who: str, ability: Ability
) -> tuple[int | None, int | None]:
    """What is left of its one limit, and of how many."""
    limits = list(ability.limits.values())
    if len(limits) == 1 and not limits[0].per_target:
        with suppress(Lacking):
            most = Scope(machine, state, who, who, ability.name).count(limits[0].most)
            return max(0, most - costs.used(state, who, limits[0])), most
    return None, None
