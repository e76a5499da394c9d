"""What a simulation asks of a system, beyond its rules."""

from collections.abc import Callable, Iterable, Mapping
from importlib import import_module
from random import Random
from typing import Any, Protocol

from attrs import frozen

from engine.kernel.messages import Message
from engine.kernel.records import Command

#: Both systems use these words for one who fights on, is dead, or has left.
STANDING, DEAD, LEFT = "standing", "dead", "left"


class Player(Protocol):
    """Chooses for everyone at the table. What it remembers must never change a choice."""

    def choose(self, state: Any, random: Random) -> Iterable[Command]:
        """Commands in order of preference. The first that the rules accept is played."""


@frozen
class Game:
    side_of: Callable[[Any, str], str]
    #: The sides that the system names, the party first. A Stand fight names its own.
    side_names: Mapping[str, Message]
    #: Whether a side's members die, rather than being defeated.
    can_die: Callable[[str], bool]
    #: Whether the set-up is over.
    begun: Callable[[Any], bool]
    #: The unit of a fight's length, the event that starts one, and whether one is under way.
    unit: str
    unit_label: Message
    beat: type
    under_way: Callable[[Any], bool]
    #: The fields that count as resources, of a combatant and of the fight.
    resources: tuple[str, ...]
    fight_resources: tuple[str, ...]
    hp_left: Callable[[Any, str], int]
    #: The commands worth trying in a state. The rules may refuse some.
    candidates: Callable[[Any], list[Command]]
    sensible: Callable[[], Player]
    #: What the shipped policies cannot play on these sheets.
    unplayed: Callable[[Any], Iterable[Message]]

    def sides(self, state: Any) -> tuple[str, ...]:
        found = dict.fromkeys(self.side_of(state, who) for who in state.vitals)
        return tuple(side for side in {**self.side_names, **found} if side in found)

    def champions(self, state: Any) -> dict[str, str]:
        """Someone standing, for each side that has anyone."""
        standing = [who for who, vitals in state.vitals.items() if vitals.status == STANDING]
        return {self.side_of(state, who): who for who in standing}

    def side_label(self, side: str) -> object:
        return self.side_names.get(side, side)


def game_of(system: str) -> Game:
    game: Game = import_module(f"engine.simulation.{system}.game").GAME
    return game
