"""A fight at one moment, as users see it."""

from collections.abc import Mapping
from functools import cache
from types import MappingProxyType
from typing import Any

from attrs import field, frozen

from engine import catalogue
from engine.kernel.changes import incomplete_fields
from engine.kernel.game import Game
from engine.kernel.messages import ENGLISH, Language
from engine.kernel.rulebook import Fields, Question, Value
from engine.kernel.table import GameState
from engine.kernel.unknowns import Unknown


@frozen
class State:
    """The keys are the fields of `expect`, with `_` for `-`."""

    system: str
    step: int
    fight: Mapping[str, Value]
    combatants: Mapping[str, Mapping[str, Value]]
    questions: tuple[Question, ...]
    #: For each combatant's unknown numbers, which are None above: the least and the most.
    bounds: Mapping[str, Mapping[str, tuple[int | None, int | None]]] = field(factory=dict)
    #: Whose field misses a change that the record left out, with None for the fight.
    incomplete: tuple[tuple[str | None, str], ...] = ()

    def to_json(self, lang: str = "en") -> dict[str, Any]:
        """As `refight state --json` prints it. Only the questions' prompts depend on `lang`."""
        return self._json(catalogue.language(lang))

    def _json(self, language: Language) -> dict[str, object]:
        bounds = {
            who: {name: {"least": least, "most": most} for name, (least, most) in own.items()}
            for who, own in self.bounds.items()
        }
        incomplete = [{"who": who, "field": name} for who, name in self.incomplete]
        return {
            "system": self.system,
            "step": self.step,
            "fight": _plain(self.fight),
            "combatants": {who: _plain(fields) for who, fields in self.combatants.items()},
            "questions": [question_json(question, language) for question in self.questions],
            **({"bounds": bounds} if bounds else {}),
            **({"incomplete": incomplete} if incomplete else {}),
        }


def snapshot(game: Game, state: GameState, step: int) -> State:
    fields = {who: game.describe_combatant(state, who) for who in state.vitals}
    bounds = {who: _bounds(own) for who, own in fields.items() if _has_unknowns(own)}
    return State(
        game.name,
        step,
        _keyed(game.describe_fight(state)),
        MappingProxyType({who: _keyed(own) for who, own in fields.items()}),
        game.open_questions(state),
        MappingProxyType(bounds),
        tuple((who, name.replace("-", "_")) for who, name in incomplete_fields(game, state)),
    )


def _bounds(fields: Fields) -> dict[str, tuple[int | None, int | None]]:
    unknown = ((name, value) for name, value in fields.items() if isinstance(value, Unknown))
    return {name.replace("-", "_"): (value.least, value.most) for name, value in unknown}


def question_json(question: Question, language: Language = ENGLISH) -> dict[str, object]:
    return {
        "kind": question.kind,
        "who": question.who,
        "answers": list(question.answers),
        "legal": list(question.legal),
        "default": question.default,
        "rule": question.rule,
        "prompt": language.say(question.prompt),
    }


def json_value(value: Value) -> Any:
    return list(value) if isinstance(value, tuple) else _known(value)


def _known(value: Value) -> Value:
    return None if isinstance(value, Unknown) else value


def _has_unknowns(fields: Fields) -> bool:
    return Unknown in map(type, fields.values())


@cache
def _keys(names: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.replace("-", "_") for name in names)


def _keyed(fields: Fields) -> Fields:
    values = map(_known, fields.values()) if _has_unknowns(fields) else fields.values()
    return MappingProxyType(dict(zip(_keys(tuple(fields)), values, strict=True)))


def _plain(fields: Fields) -> dict[str, object]:
    return {name: json_value(value) for name, value in fields.items()}
