"""What a game gets if it says nothing of its cards or its secrets."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Self

from attrs import astuple, evolve

from engine.analysis.winner import sides_of
from engine.kernel.changes import Transition
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.messages import all_of, msg
from engine.kernel.names import find, suggest
from engine.kernel.rulebook import Field, Fields, Question
from engine.kernel.table import DEAD, LEFT, STANDING
from engine.viewer.audience import Players, Told, in_brief

_ON_EVERY_CARD = (
    Field("side", msg("side"), "name", told=False),
    Field("status", msg("status"), "word", (STANDING, DEAD, LEFT), told=False),
)


def with_sides(game: Game) -> Game:
    """The game, describing each combatant's side and status too. Every game's state has them."""
    lacking = {f.name: f for f in _ON_EVERY_CARD if f.name not in game.combatant_fields}

    def describe(state: Any, who: str) -> Fields:
        known = {"side": state.sheets[who].side, "status": state.vitals[who].status}
        return {**game.describe_combatant(state, who), **{name: known[name] for name in lacking}}

    fields = {**game.combatant_fields, **lacking}
    return evolve(game, combatant_fields=fields, describe_combatant=describe) if lacking else game


class Sided(Players):
    """For a game in which any side may be the players'. By default it is the first one."""

    def __init__(self, game: Game, state: Any, sides: Sequence[str]) -> None:
        super().__init__(game)
        known = sides_of(state)
        self._sides = [_side(word, known) for word in sides] or list(known[:1])
        self._own: Collection[str] = ()
        self.caption = msg("Players' copy, for {sides}", sides=all_of(self._sides))

    def is_own(self, state: Any, who: str | None) -> bool:
        owner = self._owner(state, who) if who else None
        return owner in state.sheets and (
            owner in self._own or state.sheets[owner].side in self._sides
        )

    def _owner(self, state: Any, who: str) -> str | None:
        return self.game.owner(state, who)

    def seated(self, state: Any, combatants: Collection[str]) -> Self:
        self._own = combatants
        self._sides = [side for who in combatants if (side := state.sheets[who].side)]
        return self


def _side(word: str, known: Sequence[str]) -> str:
    if (side := find(word, known)) is None:
        raise InputError(msg('There is no side "{word}".', word=word), suggest(word, known))
    return side


class Wary(Sided):
    """Only a game knows what is secret in it, so no number of another side is told."""

    foe_fields = ("side", "status")

    def __init__(self, game: Game, state: Any, sides: Sequence[str]) -> None:
        self.own_fields = tuple(game.combatant_fields)
        super().__init__(game, state, sides)

    def _held(self, state: Any, who: str) -> Iterable[str]:
        return super()._held(state, who) if hasattr(state, "abilities") else ()

    def questions(self, state: Any) -> Iterable[Question]:
        return [q for q in self.game.questions(state) if self.is_own(state, q.who)]

    def told(self, transition: Transition) -> Told:
        state, event = transition.after, transition.event
        named = [v for v in astuple(event) if isinstance(v, str) and v in state.vitals]
        if not named:
            return super().told(transition)
        if all(self.is_own(state, who) for who in named):
            return self.in_full(transition)
        for who in named:
            was = transition.before.vitals.get(who)
            if was is None:
                return in_brief(transition, msg("{who} appears.", who=who))
            if was.status == STANDING != state.vitals[who].status:
                return in_brief(transition, msg("{who} is out of the fight.", who=who))
        return Told()
