"""What a game gives to have its fights told."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, Self

import attrs

from engine.kernel.game import Game, Part
from engine.kernel.messages import Keyword, joined, msg
from engine.kernel.records import Event, Record
from engine.kernel.rolls import Roll
from engine.kernel.table import GameState
from engine.narration.phrases import thrown, value_words

Rows = Sequence[Sequence[object]]


@attrs.frozen
class Story(Part):
    role = "story"
    #: Event class -> (event, the state before it) -> words, a `Said`, a list of either, or None.
    #: An event that has no entry is told as its name and fields.
    tells: Mapping[type, Callable[..., object]] = attrs.field(factory=dict)
    #: The closing table, headings first. By default it has every field.
    standing: Callable[[Any], Rows] | None = None
    #: Where the fight as a whole stands, in a line. By default it has the fight's fields.
    situation: Callable[[Any], object] | None = None

    def completed(self, game: Game) -> Self:
        return attrs.evolve(
            self,
            standing=self.standing or partial(_every_field, game),
            situation=self.situation or partial(_fights_fields, game),
        )

    def tell(self, event: Event, before: GameState) -> object:
        teller = self.tells.get(type(event))
        return teller(event, before) if teller else _plainly(event)

    def table(self, state: GameState) -> Rows:
        assert self.standing
        return self.standing(state)

    def line(self, state: GameState) -> object:
        assert self.situation
        return self.situation(state)


def _plainly(value: object) -> object:
    if isinstance(value, Roll):
        return thrown(value)
    if isinstance(value, tuple):
        return joined(map(_plainly, value))
    if not isinstance(value, Record):
        return Keyword("on" if value else "off") if isinstance(value, bool) else value
    fields = attrs.asdict(value, recurse=False).items()
    parts = [joined([name, _plainly(own)], " ") for name, own in fields if name != "rule"]
    return joined([type(value).__name__, " (", joined(parts) if parts else "", ")"], "")


def _every_field(game: Game, state: GameState) -> Rows:
    fields = game.combatant_fields
    rows: list[list[object]] = [[msg("Name"), *(field.label for field in fields.values())]]
    for who in state.vitals:
        values = game.describe_combatant(state, who)
        rows.append([who, *(value_words(field, values[name]) for name, field in fields.items())])
    return rows


def _fights_fields(game: Game, state: GameState) -> object:
    values = game.describe_fight(state)
    pairs = [
        joined([f.label, value_words(f, values[name])], ": ")
        for name, f in game.fight_fields.items()
    ]
    return joined(pairs, "; ") if pairs else ""
