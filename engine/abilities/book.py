"""Who has which abilities, and which of them wait for what."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Generic, NamedTuple, TypeVar

from engine.abilities.passages import Ability, Passage, Standing
from engine.kernel.names import fold
from engine.state.abilities import Book, Declared

T = TypeVar("T", Passage, Standing)


class Entry(NamedTuple, Generic[T]):
    """A house rule has no `owner`."""

    owner: str | None
    ability: Ability
    rule: T


class Index:
    """A book's rules by what they wait for or change, each in the order gained."""

    def __init__(self, book: Book, compile_: Callable[[Declared], Ability]) -> None:
        self.abilities = {(e.owner, fold(e.name)): compile_(e) for e in book.entries}
        self.by_owner: dict[str | None, list[Ability]] = defaultdict(list)
        self.by_hook: dict[str | None, list[Entry[Passage]]] = {}
        self.by_topic: dict[str, list[Entry[Standing]]] = {}
        #: The owners of the abilities that give each condition rules.
        self.definers: dict[str, list[str | None]] = {}
        self._concerns: dict[tuple[str, tuple[str, ...]], bool] = {}
        for (owner, _), ability in self.abilities.items():
            self.by_owner[owner].append(ability)
            for passage in ability.passages:
                self.by_hook.setdefault(passage.hook, []).append(Entry(owner, ability, passage))
            for standing in ability.standing:
                line = standing.line
                topic = line.word("stat") or line.op
                self.by_topic.setdefault(topic, []).append(Entry(owner, ability, standing))
            for line in ability.whole.items:
                if line.op == "while":
                    self.definers.setdefault(fold(line.word("condition")), []).append(owner)

    def may_concern(self, who: str, topics: tuple[str, ...]) -> bool:
        """Whether any standing line about these could hold for them."""
        if (found := self._concerns.get((who, topics))) is None:
            found = self._concerns[who, topics] = any(
                owner in (None, who) or rule.condition or any(p.op == "for" for p in rule.around)
                for topic in topics
                for owner, _, rule in self.by_topic.get(topic, ())
            )
        return found

    @cached_property
    def read(self) -> frozenset[str]:
        return frozenset(self.reads())

    def reads(self) -> Iterator[str]:
        """The `op` of every phrase, and the name of every fact that one reads."""
        for ability in self.abilities.values():
            for phrase in ability.whole.walk():
                yield phrase.word("fact") or phrase.op
