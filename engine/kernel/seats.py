"""Who is speaking, and what they may send."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Protocol

from engine.kernel.freezing import frozen
from engine.kernel.records import Command
from engine.kernel.steps import Rules


class Seated(Rules, Protocol):
    def owner(self, state: Any, name: str, /) -> str: ...

    def enlisted(self, state: Any, command: Command, /) -> Iterable[str]: ...


@frozen
class Seat:
    """The GM, a player with their combatants, or an onlooker, who has none."""

    combatants: tuple[str, ...] = ()
    is_gm: bool = False

    def may_send(
        self, game: Seated, state: object, command: Command, defaults: Sequence[Command] = ()
    ) -> bool:
        """`defaults` are the lines that the command implies, and that are someone's to give."""
        acting = (
            name for c in (command, *defaults) for name in (actor_of(c), *game.enlisted(state, c))
        )
        return self.is_gm or all(self.plays(game, state, name) for name in acting)

    def plays(self, game: Seated, state: object, name: str | None) -> bool:
        return self.is_gm or (name is not None and game.owner(state, name) in self.combatants)


GM = Seat(is_gm=True)
ONLOOKER = Seat()


def is_a_choice(state: Any, implied: Command) -> bool:
    """An answer is, and so is the GM's hand-over. The end of a turn with nothing left is not."""
    return bool(state.questions) or actor_of(implied) is None


@cache
def _first_field(head: str) -> str | None:
    found = re.match(r"<(\w+):", head)
    return found[1] if found else None


def actor_field(command: Command) -> str | None:
    """It holds the name that the line starts with. A line that starts otherwise is the GM's."""
    return _first_field(command.words[0])


def actor_of(command: Command) -> str | None:
    field = actor_field(command)
    return getattr(command, field) if field else None


def verb_of(command: Command) -> str:
    """The first keyword of its line."""
    return next(word for word in command.words[0].split() if not word.startswith("<"))
