"""The other orders in which people say a command, in the notation of `patterns`."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from attrs import field, frozen

from engine.kernel.game import Game
from engine.script.notation import Notation
from engine.script.patterns import Pattern, Values

#: (the state, the fields that were read) -> the command's own fields, or None if it is not meant.
Finish = Callable[[Any, Values], Values | None]
_KEYWORD_AND_NUMBER = re.compile(r"([\w-]+) (<[\w,]+:(?:int|signed|half|gauge|half-gauge)>)")
#: By a field, the clauses that every game with that field has. "7 damage" is a total, and
#: "damage 7" is a face, so "damage of 7" is both.
_DICE: Mapping[type | str, Sequence[str]] = {
    "damage_total": [
        "[deal | got] <damage_total:int> [of] damage",
        "deal <damage_total:int>",
        "damage of <damage_total:int>",
        "[deal | got | roll] <damage:sum> [of] damage",
        "roll damage <damage:faces>",
    ],
    "formula": ["damage <formula:dice>"],
    "total": [
        "[roll] <total:int> [on] total",
        "[roll] (<roll:faces> (natural | on (dice | d20)) | natural <roll:faces>)",
        "<total:int> to hit",
    ],
}


class Form(NamedTuple):
    """Another head for a command. A field that starts with `_` is for `finish` alone."""

    cls: type
    head: str
    finish: Finish = lambda state, values: values


def offering(cls: type, *heads: str, finish: Finish = lambda state, values: values) -> list[Form]:
    return [Form(cls, head, finish) for head in heads]


def is_asked(state: Any, values: Values) -> Values | None:
    """Damage to one who must answer a hit may be that hit's."""
    return values if any(asked.who == values["actor"] for asked in state.questions) else None


def of_health(state: Any, values: Values) -> Values:
    return {"resource": "hp", **values}


@frozen(kw_only=True)
class Everyday:
    heads: Sequence[Form] = ()
    #: By a command or by one of its fields, the further clauses that it takes.
    clauses: Mapping[type | str, Sequence[str]] = field(factory=dict)
    #: Follows each reading's own.
    finish: Finish = lambda state, values: values
    #: Each other way to name someone: a key of the catalogue's `names`, whose it is, and who.
    nicknames: Callable[[Any], Iterable[tuple[str, str, str]]] = lambda state: ()


def everyday_of(game: Game) -> Everyday:
    own: Callable[[], Everyday] = game.part(Notation).everyday or Everyday
    return own()


@cache
def forms_of(game: Game, cls: type) -> list[tuple[Pattern, Finish]]:
    """Its own head and any others, each with all its clauses."""
    everyday = everyday_of(game)
    head, *clauses = cls.words  # type: ignore[attr-defined]
    clauses_of = {
        key: [*_DICE.get(key, ()), *everyday.clauses.get(key, ())]
        for key in {*_DICE, *everyday.clauses}
    }
    fields = re.findall(r"<(\w+)", " ".join([head, *clauses]))
    # Where `damage` gives faces, it is no other word for `dice`.
    fields = [field for field in fields if field != "formula" or "damage" not in fields]
    more = [each for key in (cls, *dict.fromkeys(fields)) for each in clauses_of.get(key, ())]
    # "2 hits" and "30 de vida" have the number first.
    plain = (_KEYWORD_AND_NUMBER.fullmatch(re.sub(r"^[?^]\d |[][]", "", c)) for c in clauses)
    more += [f"{found[2]} [of] {found[1]}" for found in plain if found]
    clauses += [each if each.endswith("...") else f"[{each}]" for each in more]
    forms = [form for form in everyday.heads if form.cls is cls]
    forms += [Form(cls, head)] * all(form.head != head for form in forms)
    return [(Pattern(cls, [form.head, *clauses]), form.finish) for form in forms]
