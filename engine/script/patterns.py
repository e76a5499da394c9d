"""The one grammar: a record's `words`, compiled into something that reads and prints.

`words` is a head and then clauses, which a line may give in any order:

    attack                a keyword
    <hits:int>            a field and its kind; `+` after it reads one or more
    <hp,hp_max:gauge>     one value that fills two fields
    <pay:est/ene>         one of some keywords; a lone one ends in a slash
    <direct:!direct>      a keyword that sets a flag; with `#` it is counted
    <helpers:Helper>      a record with `words` of its own
    a | b   (a | b)       alternatives
    [a]   [a]...          optional; a whole clause may also repeat
    ^2 a                  a clause or an alternative that came with edition 2
    ?2 a                  a clause that may be left out since edition 2
"""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, product
from typing import Any, Protocol, get_args

import attrs

from engine.kernel.limits import repeated
from engine.kernel.messages import Keyword, msg
from engine.script.kinds import KINDS, LastName, Word, kind_named
from engine.script.scan import EDITIONS, Scan

Values = dict[str, Any]
Readings = Iterator[tuple[int, Values]]
#: Among the fields that a printed line used: the first edition cannot read it.
_LATER = "^"
_PARTS = re.compile(r"<[^>]+>\+?|[\[\]()|]|[^\s\[\]()|]+")


class Node(Protocol):
    fields: tuple[str, ...]
    keywords: tuple[str, ...]

    def read(self, scan: Scan, at: int, values: Values) -> Readings: ...
    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str] | None: ...
    def usage(self) -> list[str]: ...


class Literal:
    fields: tuple[str, ...] = ()

    def __init__(self, word: str) -> None:
        self.word = word
        self.keywords: tuple[str, ...] = (word,)

    def read(self, scan: Scan, at: int, values: Values) -> Readings:
        for after in scan.past(at, self.word):
            yield after, values

    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str] | None:
        return [Word(self.word)]

    def usage(self) -> list[str]:
        return [Word(self.word)]


class Since:
    """No word: it only shuts out the editions before this one."""

    fields: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()

    def __init__(self, edition: int) -> None:
        self.edition = edition

    def read(self, scan: Scan, at: int, values: Values) -> Readings:
        if scan.edition >= self.edition:
            yield at, values

    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str] | None:
        used.add(_LATER)
        return []

    def usage(self) -> list[str]:
        return []


def _held_in(annotation: Any) -> type:
    """The record in `tuple[Helper, ...]` or `Limit | None`."""
    held: type = next(iter(get_args(annotation)), annotation)
    return held


class Slot:
    def __init__(self, text: str, home: type) -> None:
        self.many = text.endswith("+")
        fields, self.kind = text.strip("<>+").split(":")
        self.fields = tuple(fields.split(","))
        self.flag = self.kind[0] in "!#"
        listed = self.flag or "/" in self.kind
        self.choices = list(filter(None, self.kind.lstrip("!#").split("/"))) if listed else []
        self.record: Pattern | None = None
        if not self.choices and self.kind[0].isupper():
            self.record = pattern_of(_held_in(attrs.fields_dict(home)[fields].type))
        self.keywords = self.record.keywords if self.record else tuple(map(str.lower, self.choices))
        self.value = kind_named(self.kind)
        self.names = not (self.record or self.choices or self.kind in KINDS)

    def _one(self, scan: Scan, at: int, values: Values) -> Iterator[tuple[int, Any]]:
        if self.record:
            for form in scan.forms(self.record):
                yield from form.read_part(scan, at)
        elif self.choices:
            for choice in self.choices:
                for after in scan.past(at, choice.lower()):
                    yield after, True if self.flag else choice
        else:
            for value, after in scan.values(self, at, values):
                yield after, value

    def _lists(self, scan: Scan, at: int, values: Values) -> Readings:
        """Shortest first. A colon ends a list of names."""
        open_lists: list[tuple[int, tuple[Any, ...]]] = [(at, ())]
        while open_lists:
            at, items = open_lists.pop()
            for after, item in islice(self._one(scan, at, values), None if scan.is_loose else 1):
                yield after, {**values, self.fields[0]: (*items, item)}
                if scan.edition == 1 or not scan.tokens[after - 1].key.endswith(":"):
                    open_lists.append((after, (*items, item)))

    def read(self, scan: Scan, at: int, values: Values) -> Readings:
        if self.fields[0] in values:
            # Two clauses may fill one field, and only one of them does.
            return
        if self.many:
            lists = self._lists(scan, at, values)
            # In the first edition a word that could start a clause does. Later, a name wins.
            yield from reversed(list(lists)) if scan.edition > 1 and self.names else lists
            return
        for after, value in self._one(scan, at, values):
            parts = value if len(self.fields) > 1 else (value,)
            yield after, {**values, **dict(zip(self.fields, parts, strict=True))}

    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str] | None:
        parts = tuple(values[field] for field in self.fields)
        value = parts if len(parts) > 1 else parts[0]
        if value is None or value == () or (self.flag and not value):
            return None
        words: list[str] = []
        for item in value if self.many else (value,):
            if self.record:
                words += self.record.write(item)
            elif not self.choices:
                words.append(self.value.write(item))
            elif self.flag or item in self.choices:
                words.append(Word(self.choices[0] if self.flag else item))
            else:
                return None
        used.update(self.fields)
        return [*words[:-1], LastName(words[-1])] if self.many and self.names else words

    def usage(self) -> list[str]:
        if self.record:
            words = self.record.usage()
        elif self.choices:
            words = [part for choice in self.choices for part in ("\b|\b", Word(choice))][1:]
        else:
            words = [self.value.placeholder]
        return [*words, "\b..."] if self.many else words


class Sequence:
    def __init__(self, nodes: list[Node]) -> None:
        self.nodes = nodes
        self.fields = tuple(field for node in nodes for field in node.fields)
        self.keywords = tuple(word for node in nodes for word in node.keywords)

    def read(self, scan: Scan, at: int, values: Values, index: int = 0) -> Readings:
        if index == len(self.nodes) - 1:
            yield from self.nodes[index].read(scan, at, values)
        else:
            for after, more in self.nodes[index].read(scan, at, values):
                yield from self.read(scan, after, more, index + 1)

    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str] | None:
        words: list[str] = []
        mine: set[str] = set()
        for node in self.nodes:
            if (part := node.write(values, defaults, mine)) is None:
                return None
            words += part
        used |= mine
        return words

    def usage(self) -> list[str]:
        return [word for node in self.nodes for word in node.usage()]


class Choice:
    def __init__(self, options: list[Sequence], brackets: str) -> None:
        self.options = options
        self.brackets = brackets
        self.optional = brackets == "[]"
        self.fields = tuple(field for option in options for field in option.fields)
        self.keywords = tuple(word for option in options for word in option.keywords)

    def read(self, scan: Scan, at: int, values: Values) -> Readings:
        for option in self.options:
            yield from option.read(scan, at, values)
        if self.optional:
            yield at, values

    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str] | None:
        def says_something(option: Sequence) -> bool:
            return any(values[field] != defaults[field] for field in option.fields)

        wanted = [option for option in self.options if says_something(option)]
        for option in wanted if self.optional else (*wanted, *self.options):
            if (words := option.write(values, defaults, used)) is not None:
                return words
        return [] if self.optional else None

    def usage(self) -> list[str]:
        words = [word for option in self.options for word in ("|", *option.usage())][1:]
        return (
            [f"{self.brackets[0]}\b", *words, f"\b{self.brackets[1]}"] if self.brackets else words
        )


def _compile(parts: list[str], home: type, brackets: str = "") -> Choice:
    options: list[list[Node]] = [[]]
    while parts and (part := parts.pop(0)) not in "])":
        if part == "|":
            options.append([])
        elif part in "[(":
            options[-1].append(_compile(parts, home, "[]" if part == "[" else "()"))
        elif part[0] == "^":
            options[-1].append(Since(int(part[1:])))
        else:
            options[-1].append(Slot(part, home) if part[0] == "<" else Literal(part))
    return Choice([Sequence(nodes) for nodes in options], brackets)


class Clause:
    def __init__(self, text: str, home: type) -> None:
        mark, edition = (text[0], int(text[1])) if text[0] in "^?" else ("", 1)
        text = text[3:] if mark else text
        self.since = edition if mark == "^" else 1
        self.repeats = text.endswith("...")
        bare = not text.startswith("[")
        #: The editions in which a line must have it.
        self.required = EDITIONS[: edition - 1] if mark == "?" else EDITIONS if bare else ()
        self.optional = self.required != EDITIONS
        self.counted = ":#" in text
        inner = text if bare else text.removesuffix("...")[1:-1]
        self.node = _compile(_PARTS.findall(inner), home)

    def read(self, scan: Scan, at: int, values: Values) -> Readings:
        if not self.repeats:
            yield from self.node.read(scan, at, values)
            return
        field = self.node.fields[0]
        for after, one in self.node.read(scan, at, {}):
            total = (
                values.get(field, 0) + 1 if self.counted else (*values.get(field, ()), one[field])
            )
            yield after, {**values, field: total}

    def write(self, values: Values, defaults: Values, used: set[str]) -> list[str]:
        if self.optional and all(values[f] == defaults[f] or f in used for f in self.node.fields):
            used.update([_LATER] if self.required else [])
            return []
        used.update([_LATER] if self.since > 1 else [])
        each = [values]
        if self.repeats:
            field = self.node.fields[0]
            items = repeated((True,), values[field]) if self.counted else values[field]
            each = [{field: item} for item in items]
        return [word for one in each for word in self.node.write(one, defaults, used) or ()]

    def usage(self) -> list[str]:
        if not self.optional:
            return self.node.usage()
        return ["[\b", *self.node.usage(), "\b]..." if self.repeats else "\b]"]


class Pattern:
    """How one class of record is written."""

    def __init__(self, cls: type, words: Iterable[str] = ()) -> None:
        self.cls = cls
        head, *clauses = words or cls.words  # type: ignore[attr-defined]
        self.head = _compile(_PARTS.findall(head), cls)
        self.clauses = [Clause(text, cls) for text in clauses]
        self.since: int = getattr(cls, "since", 1)
        self._clauses_in = {n: [c for c in self.clauses if c.since <= n] for n in EDITIONS}
        self.defaults = {field.name: field.default for field in attrs.fields(cls)}
        self.needed = {name for name, value in self.defaults.items() if value is attrs.NOTHING}
        self.keywords = self.head.keywords + tuple(w for c in self.clauses for w in c.node.keywords)

    def verbs(self) -> list[str]:
        """The fixed words of the head, such as `gm` and `take`."""
        return [node.word for node in self.head.options[0].nodes[:2] if isinstance(node, Literal)]

    def read_part(self, scan: Scan, start: int) -> Iterator[tuple[int, Any]]:
        """A record inside a line, longest reading first."""
        found = [
            (at, values)
            for at, values, used in self._readings(scan, start)
            if not self._missing(scan, used)
        ]
        for at, values in sorted(found, key=lambda reading: -reading[0]):
            yield at, self.cls(**values)

    def read(self, scan: Scan, start: int) -> Any:
        """The record that runs from `start` to the end of the line, if there is one."""
        for at, values, used in self._readings(scan, start):
            if not scan.finished(at):
                continue
            if missing := self._missing(scan, used):
                word = Keyword(missing.node.keywords[0], self.cls)
                scan.blame(at, msg("The line still needs `{word}`.", word=word))
            else:
                return self.cls(**values)
        return None

    def every_reading(self, scan: Scan, start: int) -> Iterator[Values]:
        """Each way in which the rest of the line fills its fields, whole or not."""
        return (values for at, values, _ in self._readings(scan, start) if scan.finished(at))

    def _missing(self, scan: Scan, used: frozenset[Clause]) -> Clause | None:
        return next((c for c in self.clauses if scan.edition in c.required and c not in used), None)

    def _readings(self, scan: Scan, start: int) -> Iterator[tuple[int, Values, frozenset[Clause]]]:
        """Depth first, without recursion, and never the same position twice."""
        seen: set[object] = set()
        none: frozenset[Clause] = frozenset()
        stack = [((at, values, none) for at, values in self.head.read(scan, start, {}))]
        while stack:
            reading = next(stack[-1], None)
            if reading is None:
                stack.pop()
                continue
            at, values, used = reading
            if (place := (at, used, scan.is_loose and tuple(values.items()))) not in seen:
                seen.add(place)
                yield reading
                stack.append(self._next_clause(scan, *reading))  # type: ignore[arg-type]

    def _next_clause(
        self, scan: Scan, at: int, values: Values, used: frozenset[Clause]
    ) -> Iterator[tuple[int, Values, frozenset[Clause]]]:
        for start, clause in product(scan.clause_starts(at), self._clauses_in[scan.edition]):
            if clause not in used:
                now = used if clause.repeats else used | {clause}
                yield from ((after, more, now) for after, more in clause.read(scan, start, values))
            elif any(scan.is_keyword(at, word) for word in clause.node.keywords):
                scan.blame(
                    at,
                    msg(
                        '"{word}" repeats or contradicts an earlier part of the line.',
                        word=scan.tokens[at].text,
                    ),
                )

    def is_later(self, record: Any) -> bool:
        """Whether the first edition cannot read its line."""
        used: set[str] = set()
        self.write(record, used)
        return self.since > 1 or _LATER in used

    def write(self, record: Any, used: set[str] | None = None) -> list[str]:
        values = {name: getattr(record, name) for name in self.defaults}
        used = set() if used is None else used
        words = self.head.write(values, self.defaults, used) or []
        for clause in self.clauses:
            words += clause.write(values, self.defaults, used)
        if lost := [f for f in values if f not in used and values[f] != self.defaults[f]]:
            raise ValueError(f"{self.cls.__name__} cannot have {lost[0]}={values[lost[0]]!r} here")
        return words

    def usage(self) -> list[str]:
        """Words for a reference. A backspace at either end joins one to its neighbour."""
        return self.head.usage() + [word for clause in self.clauses for word in clause.usage()]


_compiled: dict[type, Pattern] = {}


def pattern_of(cls: type) -> Pattern:
    return _compiled.get(cls) or _compiled.setdefault(cls, Pattern(cls))
