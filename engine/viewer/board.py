"""How a system's fields are laid out. A field that is placed nowhere is shown as a plain fact."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, Self

from attrs import evolve, field, frozen

from engine.kernel.game import Game, Part
from engine.kernel.records import Event
from engine.kernel.rulebook import Value
from engine.viewer.audience import Audience
from engine.viewer.sided import Wary

FEATURE, COUNTDOWN = "feature", "countdown"


@frozen
class Piece:
    """A feature on a card or a countdown in the scene, which the system's fields do not hold."""

    kind: str
    name: object
    about: object
    #: Uses or ticks.
    left: int | None = None
    most: int | None = None
    idle: bool = False


#: Whose it is (None for the fight), a key among that owner's, and a piece or a field's value.
Extra = tuple[str | None, str, Piece | Value]


def key_of(kind: str, name: str) -> str:
    return f"{kind}:{name}"


@frozen
class Gauge:
    """A number drawn as a "bar", as "boxes" to mark, or as "gems" that are held."""

    field: str
    shape: str
    label: object
    #: The field that holds its maximum, or the maximum itself.
    most: str | int | None = None


@frozen(kw_only=True)
class Board(Part):
    """By default, cards are grouped by side, with a gauge for health."""

    role = "board"
    name: object = None
    #: The field by which cards are grouped, and the headings of its known values.
    group: str = "side"
    headings: dict[str, object] = field(factory=dict)
    #: The first is health, which the chart draws.
    gauges: tuple[Gauge, ...] = ()
    extras: Callable[[Any], Iterable[Extra]] = lambda state: ()
    #: The parts of a state that `extras` reads. While they are the same objects, it is not asked.
    sources: Callable[[Any], tuple[object, ...]] = lambda state: ()
    #: The owner and the name of the feature that an event uses, if any.
    used: Callable[[Event], tuple[str, str] | None] = lambda event: None
    #: Fields of the fight that pieces show better.
    replaced: tuple[str, ...] = ()
    #: Fields that stand in a shield beside the name.
    shields: tuple[str, ...] = ()
    #: Fields that stand as words under the name.
    subtitle: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    #: Short labels for facts whose own are too long for a card.
    short: dict[str, object] | None = None
    fight_gauges: tuple[Gauge, ...] = ()
    #: (game, the last state, the players' sides) -> what the players may see.
    players: Callable[[Game, Any, Sequence[str]], Audience] = Wary
    #: Fields of its commands that the table judges and no move lists, such as a bonus.
    judged: tuple[str, ...] = ()
    #: A folder of invented sheets to start from, with a script for each side.
    starters: Path | None = None
    #: By a roll's purpose, how each of its dice is drawn: as "hope" or as "fear".
    roles: dict[str, tuple[str, ...]] = field(factory=dict)
    #: The lines of a short ability, to show in an empty editor.
    an_ability: str = ""

    def completed(self, game: Game) -> Self:
        health, fields = next(iter(game.combatant_fields.values())), game.combatant_fields
        most = health.slots or (f"{health.name}-max" if f"{health.name}-max" in fields else None)
        gauge = Gauge(health.name, "boxes" if health.slots else "bar", health.label, most)
        return evolve(self, name=self.name or game.name, gauges=self.gauges or (gauge,))
