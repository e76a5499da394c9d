"""What a simulation asks of a system, beyond its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from random import Random
from typing import Any, NamedTuple, Protocol, Self

from attrs import evolve, field, frozen

from engine.kernel.game import Game, Part
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command, Event
from engine.kernel.table import STANDING
from engine.simulation.players import Plays, RandomPlayer, TrialPlayer

_MOVES = msg("Moves")


class Player(Protocol):
    """Chooses for everyone at the table. What it remembers must never change a choice."""

    def choose(self, state: Any, random: Random) -> Iterable[Command]:
        """Commands in order of preference. The first that the rules accept is played."""


class Finding(NamedTuple):
    """What a game adds to a report: `data` under `key` in the JSON, and `words` elsewhere."""

    key: str
    data: object
    words: Sequence[Message]


@frozen(kw_only=True)
class Tactics(Part):
    role = "tactics"
    side_of: Callable[[Any, str], str] = lambda state, who: state.sheets[who].side
    #: The sides that the game names, the party first. Otherwise a fight names its own.
    side_names: Mapping[str, Message] = field(factory=dict)
    #: Whether a side's members die, rather than being defeated.
    can_die: Callable[[str], bool] = lambda side: True
    #: Whether the set-up is over.
    begun: Callable[[Any], bool] = lambda state: len({s.side for s in state.sheets.values()}) > 1
    #: The unit of a fight's length, the event that starts one, and whether one is under way.
    #: With no such event, each step counts.
    unit: str = "moves"
    unit_label: Message = _MOVES
    beat: type | None = None
    under_way: Callable[[Any], bool] = lambda state: False
    #: The fields that count as resources, of a combatant and of the fight. By default, health.
    resources: tuple[str, ...] = ()
    fight_resources: tuple[str, ...] = ()
    #: The offered commands that `random` picks among, by default all. The rules may refuse some.
    plays: Plays = None
    #: By default, it ranks those commands by trial decisions.
    sensible: Callable[[], Player] | None = None
    #: What the shipped policies cannot play on these sheets.
    unplayed: Callable[[Any], Iterable[Message]] = lambda state: ()
    #: The words for how far apart the sides start, the default first.
    distances: tuple[str, ...] = ()
    #: (state, distance) -> the lines that give a position to those who have none.
    placings: Callable[[Any, str], Sequence[Command]] = lambda state, distance: ()
    #: The names of the abilities that these events show at work.
    shown: Callable[[Iterable[Event]], Iterable[str]] | None = None
    #: (the starting state, the distance, the names that any run has shown).
    findings: Callable[[Any, str | None, Set[str]], Iterable[Finding]] = lambda *_: ()

    def completed(self, game: Game) -> Self:
        return evolve(self, resources=self.resources or tuple(game.combatant_fields)[:1])

    def player(self, game: Game, at_random: bool) -> Player:
        if at_random:
            return RandomPlayer(game, self.plays)
        return self.sensible() if self.sensible else TrialPlayer(game, self.plays, self.side_of)

    def sides(self, state: Any) -> tuple[str, ...]:
        found = dict.fromkeys(self.side_of(state, who) for who in state.vitals)
        return tuple(side for side in {**self.side_names, **found} if side in found)

    def champions(self, state: Any) -> dict[str, str]:
        """Someone standing, for each side that has anyone."""
        standing = [who for who, vitals in state.vitals.items() if vitals.status == STANDING]
        return {self.side_of(state, who): who for who in standing}

    def side_label(self, side: str) -> object:
        return self.side_names.get(side, side)
