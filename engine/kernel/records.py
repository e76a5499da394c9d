"""The bases of everything that a log stores."""

from collections.abc import Iterator
from functools import cache
from types import NoneType
from typing import Any, ClassVar, Self, TypeVar, get_args

import attrs

#: In a refusal's `clause`: the words for what damage did, and those with the words for the roll.
HARM, OUTCOME = "harm", "outcome"
_HARM = ("severity", "marks", "kills", "fates")
_OUTCOMES = {HARM: _HARM, OUTCOME: ("verdict", *_HARM)}


class Record:
    """A frozen attrs class with a stored layout.

    Changing its fields needs a higher `layout_version`, and an upcaster unless it only `grew`.
    """

    __slots__ = ()
    __attrs_attrs__: ClassVar[Any]
    layout_version: ClassVar[int] = 1
    #: The versions whose next one only adds fields with defaults, or lets some be None.
    grew_from: ClassVar[tuple[int, ...]] = ()


R = TypeVar("R", bound=Record)


def grew(cls: type[R]) -> type[R]:
    """Raise the layout version of a record whose old data fits it unchanged."""
    version = vars(cls).get("layout_version", 1)
    cls.grew_from, cls.layout_version = (*vars(cls).get("grew_from", ()), version), version + 1
    return cls


class Event(Record):
    """A past-tense fact. Its last field is `rule`, the id of the rule that produced it."""

    __slots__ = ()

    def cites(self) -> tuple[str, ...]:
        """Every rule behind this event's numbers, its own first."""
        return (self.rule,)  # type: ignore[attr-defined]


class Command(Record):
    """What a player or the GM intends."""

    __slots__ = ()
    #: The head of the line, then its clauses. `engine.script.patterns` gives the syntax.
    words: ClassVar[tuple[str, ...]]
    #: An answer belongs to the action that raised the question, and shares its dice address.
    continues_action: ClassVar[bool] = False
    #: The edition of the notation that brought it.
    since: ClassVar[int] = 1

    @property
    def is_aside(self) -> bool:
        """Whether it may stand between a question and its answer."""
        return False

    def with_faces(self, clause: str, faces: tuple[int, ...]) -> Self:
        """This command with faces added to a dice clause; itself if it has no such clause."""
        written = getattr(self, clause, None)
        if not isinstance(written, tuple):
            return self
        return attrs.evolve(self, **{clause: written + faces})  # type: ignore[misc]

    def without(self, clause: str) -> Self:
        """This command with a dice clause or an outcome struck out; itself if it has none."""
        fields, names = attrs.fields_dict(type(self)), _OUTCOMES.get(clause, (clause,))
        blank = {name: fields[name].default for name in names if name in fields}
        return attrs.evolve(self, **blank) if blank else self  # type: ignore[misc]


@cache
def _holding_records(cls: Any) -> tuple[str, ...]:
    """Most fields hold a plain value, and need not be looked into."""

    def is_plain(annotation: object) -> bool:
        parts = get_args(annotation)
        return all(map(is_plain, parts)) if parts else annotation in (int, str, bool, NoneType, ...)

    return tuple(field.name for field in attrs.fields(cls) if not is_plain(field.type))


def inside(record: Any, kind: type[R]) -> Iterator[R]:
    """Every record of a kind within this one, in the order of its fields."""
    for name in _holding_records(record.__class__):
        value = getattr(record, name)
        for item in value if isinstance(value, tuple) else (value,):
            if isinstance(item, kind):
                yield item
            elif isinstance(item, Record):
                yield from inside(item, kind)


def weight(value: object) -> int:
    """No fewer than the bytes that a log takes to store it."""
    if isinstance(value, str):
        return len(value.encode()) + 3
    if isinstance(value, Record):
        value = attrs.astuple(value, recurse=False)
    if isinstance(value, tuple):
        return 5 + sum(map(weight, value))
    return 9 if isinstance(value, int) and abs(value) > 31 else 1
