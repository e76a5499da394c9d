"""An ability as a tree of phrases, and as the flat list that a log stores."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Union

from engine.commands.abilities import Node

#: A frame nests a little deeper than the lines that it comes from.
DEEPEST = 100
Leaf = Union["Phrase", str, int, None]


class Phrase:
    """`op` says what it is. It has a `value`, named `parts`, or a list of `items`."""

    __slots__ = ("column", "items", "op", "parts", "value")

    def __init__(self, op: str, items: Iterable["Phrase"] = (), /, **parts: Leaf) -> None:
        self.op, self.items = op, tuple(items)
        self.value: str | int | None = None
        self.parts = {
            slot: part if isinstance(part, Phrase) else leaf(part)
            for slot, part in parts.items()
            if part is not None and part is not False
        }
        #: Where it was typed, if it was.
        self.column = 0

    def __getitem__(self, slot: str) -> "Phrase":
        return self.parts[slot]

    def __contains__(self, slot: str) -> bool:
        return slot in self.parts

    def __repr__(self) -> str:
        inside = [*map(repr, self.items), *(f"{k}={v!r}" for k, v in self.parts.items())]
        return f"{self.op}({', '.join(inside)})" if self.value is None else repr(self.value)

    def get(self, slot: str) -> "Phrase | None":
        return self.parts.get(slot)

    def word(self, slot: str) -> str:
        """Empty where the part is left out."""
        return str(self.parts[slot].value) if slot in self.parts else ""

    def number(self, slot: str, default: int = 0) -> int:
        value = self.parts[slot].value if slot in self.parts else None
        return value if isinstance(value, int) else default

    def lines(self, slot: str = "do") -> tuple["Phrase", ...]:
        return self.parts[slot].items if slot in self.parts else ()

    def but(self, **parts: Leaf) -> "Phrase":
        return Phrase(self.op, self.items, **{**self.parts, **parts})

    def walk(self) -> Iterator["Phrase"]:
        waiting = [self]
        while waiting:
            phrase = waiting.pop()
            yield phrase
            waiting += reversed((*phrase.items, *phrase.parts.values()))


def leaf(value: str | int) -> Phrase:
    phrase = Phrase("word" if isinstance(value, str) else "number")
    phrase.value = value if isinstance(value, str) else int(value)
    return phrase


def block(lines: Iterable[Phrase]) -> Phrase:
    return Phrase("block", lines)


def flatten(whole: Phrase) -> tuple[Node, ...]:
    nodes: list[Node] = []
    # The list grows as it is walked.
    found = [("", whole)]
    for slot, phrase in found:
        inside = [*(("", item) for item in phrase.items), *sorted(phrase.parts.items())]
        children = tuple(range(len(found), len(found) + len(inside)))
        word = phrase.value if isinstance(phrase.value, str) else None
        number = phrase.value if isinstance(phrase.value, int) else None
        nodes.append(Node(phrase.op, slot, word, number, children))
        found += inside
    return tuple(nodes)


def unflatten(nodes: Sequence[Node]) -> Phrase:
    """Raises ValueError unless the nodes are a tree, as `flatten` lays one out."""
    if [child for node in nodes for child in node.children] != list(range(1, len(nodes))):
        raise ValueError("a program that is no tree")

    def built(at: int, depth: int) -> Phrase:
        if depth > DEEPEST:
            raise ValueError("a program that is too deep")
        node = nodes[at]
        inside = [(nodes[child].slot, built(child, depth + 1)) for child in node.children]
        phrase = Phrase(node.op, (part for slot, part in inside if not slot))
        phrase.parts = {slot: part for slot, part in inside if slot}
        phrase.value = node.number if node.word is None else node.word
        return phrase

    return built(0, 0)
