"""The legal moves, as users see them."""

from collections.abc import Iterable, Mapping
from functools import cached_property, partial
from typing import Any

import attrs

from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Language, all_of, msg
from engine.kernel.moves import LegalMove
from engine.kernel.names import find, suggest
from engine.kernel.records import Command, Record
from engine.kernel.seats import GM, Seat, actor_of
from engine.script.lines import write_intent
from engine.script.scan import Names
from engine.script.tokens import tokenize


class ListedMove:
    """A line that would be accepted now, with the choices that can be made in it."""

    def __init__(self, game: Game, move: LegalMove, language: Language) -> None:
        self._game, self._move, self._language = game, move, language
        #: The combatant who makes it. None for a move of the GM's.
        self.actor: str | None = move.actor
        self.command: Command = move.command

    def __repr__(self) -> str:
        return f"<Move {self.line}>"

    @property
    def line(self) -> str:
        return self._line(self.command)

    @property
    def label(self) -> str:
        """Its line without the actor or quotes, to put on a button."""
        words = [token.text for token in tokenize(self.line)]
        is_own = actor_of(self.command) in (None, self.actor)
        text = " ".join(words[is_own:])
        return text[:1].upper() + text[1:]

    @property
    def implied(self) -> tuple[str, ...]:
        """The default answers and hand-overs that it would bring with it."""
        return tuple(map(self._line, self._move.implied))

    def _line(self, command: Command) -> str:
        names = partial(Names, self._game, self._move.state)
        return write_intent(self._game, Intent(command), self._language, names)

    @cached_property
    def choices(self) -> Mapping[str, tuple[str, ...]]:
        """For each field of the command that can be chosen, the values that would be accepted."""
        found = {field: tuple(self._values(field)) for field in self._move.fields}
        return {field: values for field, values in found.items() if values}

    def _values(self, field: str) -> dict[str, object]:
        return {word_of(value): value for value in self._move.options(field) if value is not None}

    def choose(self, **choices: object) -> "ListedMove":
        """The move with these choices. A list gives several values, and None gives none."""
        move = self
        for field, chosen in choices.items():
            several = chosen if isinstance(chosen, list | tuple) else [chosen]
            move = move._with(field, [word_of(each) for each in several if each is not None])
        return move

    def _with(self, field: str, words: list[str]) -> "ListedMove":
        if field not in self._move.fields:
            message = msg('This move has no choice "{name}".', name=field)
            raise InputError(message, suggest(field, self.choices))
        pick, offered = self._move.fields[field], self._values(field)
        values = tuple(offered[name] for word in words if (name := find(word, offered)))
        blank = attrs.fields_dict(type(self.command))[field].default
        fits = len(values) == len(words) and (pick.many or len(words) == 1 or not words)
        held = values if pick.many else values[0] if values else blank
        move = self._move.choose(field, held) if fits and held is not attrs.NOTHING else None
        if move is None:
            raise InputError(
                msg("`{name}` cannot be {value} in this move.", name=field, value=all_of(words)),
                suggest(words[0] if words else "", offered),
            )
        return ListedMove(self._game, move, self._language)

    def to_json(self) -> dict[str, Any]:
        return {
            "actor": self.actor,
            "line": self.line,
            "label": self.label,
            "implied": list(self.implied),
            "choices": {field: list(values) for field, values in self.choices.items()},
        }


def listed(
    history: History, seat: str | Iterable[str] | None, language: Language
) -> tuple[ListedMove, ...]:
    game, own = history.game, seat_of(history, seat)
    moves = game.moves(history.state, own, history.actions)
    return tuple(ListedMove(game, move, language) for move in moves)


def seat_of(history: History, names: str | Iterable[str] | None) -> Seat:
    """That of whoever plays these combatants. None is the GM's."""
    if names is None:
        return GM
    own = {_combatant(history, name) for name in ([names] if isinstance(names, str) else names)}
    return Seat(tuple(sorted(own)))


def _combatant(history: History, word: str) -> str:
    if (name := find(word, history.state.vitals)) is None:
        message = msg('There is no combatant "{name}".', name=word)
        raise InputError(message, suggest(word, history.state.vitals))
    return name


def word_of(value: object) -> str:
    """A record goes by its name, or else by its numbers, as a square does."""
    if not isinstance(value, Record):
        return str(value).lower() if isinstance(value, bool) else str(value)
    fields = attrs.astuple(value)
    return fields[0] if isinstance(fields[0], str) else " ".join(map(str, fields))
