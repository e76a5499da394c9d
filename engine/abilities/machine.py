"""What the machine needs to know of a game. A game subclasses `Machine` and adds its words."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from engine.abilities.book import Index
from engine.abilities.passages import Ability, Passage, compiled
from engine.abilities.vocabulary import Vocabulary
from engine.events import abilities as ev
from engine.kernel.deciding import Deciding
from engine.kernel.messages import Keyword
from engine.kernel.names import fold
from engine.kernel.records import Event
from engine.kernel.rolls import Formula, Roll
from engine.state.abilities import Declared

OpenStep = Deciding[Any]


class Resource(NamedTuple):
    """Something to pay with."""

    #: (state, who) -> how much there is. None is as much as is asked.
    left: Callable[[Any, str], int | None]
    #: (step, who, amount, the ability's name). It refuses if there is too little.
    pay: Callable[[OpenStep, str, int, str], None]
    #: (state, who) -> whether they have such a thing at all.
    has: Callable[[Any, str], bool] = lambda state, who: True
    #: Whether any at all is enough for a fixed cost.
    overflows: bool = False
    #: How many of its units make 1.
    scale: int = 1


class Held(NamedTuple):
    """A condition, and who gave it if an ability did."""

    name: str
    source: str | None


class Machine(ABC):
    #: The ids of the rules that refusals cite.
    rule = trigger_rule = ev.RULE
    #: Whether an ability stops, and says so, at a fact that the record lacks. Otherwise the line is
    #: refused, which helps only where that line could have given the fact.
    stops_at_unknowns = False
    #: The ranges that a ranged attack is not taken to come from.
    near_bands: tuple[str, ...] = ()

    def __init__(self, words: Vocabulary) -> None:
        self.words = words
        self.resources: dict[str, Resource] = {}
        #: By name: (state, who) -> a number of theirs. Each raises `Lacking` if it is unknown.
        self.numbers: dict[str, Callable[[Any, str], int]] = {}

    def resource(self, name: str, resource: Resource) -> None:
        self.resources[name] = resource
        self.words.list("resource", [name])
        self.words.list("reserve", [name] * (resource.scale > 1))

    def number(self, name: str, read: Callable[[Any, str], int]) -> None:
        self.numbers[name] = read
        self.words.list("number", [name])

    # Who has what

    def compile(self, declared: Declared) -> Ability:
        return compiled(self.words, declared.name, declared.record)

    def index(self, state: Any) -> Index:
        book = state.abilities.book
        if "index" not in book.memo:
            book.memo["index"] = Index(book, self.compile)
        index: Index = book.memo["index"]
        return index

    def waits_for(self, state: Any, *hooks: str) -> bool:
        return bool(state.abilities.book.entries) and not (
            self.index(state).by_hook.keys().isdisjoint(hooks)
        )

    def abilities(self, state: Any, who: str) -> Iterable[Ability]:
        """Their own, and then the house rules."""
        if not state.abilities.book.entries:
            return ()
        by_owner = self.index(state).by_owner
        return *by_owner.get(who, ()), *by_owner.get(None, ())

    def ability(self, state: Any, who: str, name: str) -> Ability | None:
        return next((a for a in self.abilities(state, who) if fold(a.name) == fold(name)), None)

    def holders(
        self, state: Any, owner: str | None, condition: str, among: Iterable[str]
    ) -> Iterator[tuple[str, str]]:
        """Each of `among` who has a rule of this owner's, with its source, once for each stack."""
        if not condition:
            yield from ((who, who) for who in among if owner in (None, who))
            return
        definers = self.index(state).definers[fold(condition)]
        for who in among:
            for held in self.conditions(state, who):
                if fold(held.name) == fold(condition) and owner in self._ruling(held, definers):
                    yield who, owner or held.source or who

    def _ruling(self, held: Held, definers: Sequence[str | None]) -> Sequence[str | None]:
        """Whose rules it has: its giver's, or a house rule's. One from the GM has the first."""
        if held.source and held.source in definers:
            return [held.source]
        by_name = held.source is None and held.name not in self.words.tables["condition"]
        return definers[:1] if by_name and None not in definers else [None]

    def actions(self, state: Any, who: str) -> Iterator[tuple[str, Passage]]:
        """Each with its source. A condition may bring some."""
        entries = self.index(state).by_hook.get(None, ()) if state.abilities.book.programs else ()
        for owner, _, passage in entries:
            for _, source in dict.fromkeys(self.holders(state, owner, passage.condition, [who])):
                yield source, passage

    # The fight

    def creature(self, state: Any, name: str) -> str:
        """Whose body a target is."""
        return name

    def are_allies(self, state: Any, who: str, other: str) -> bool:
        sides = [state.sheets[self.creature(state, name)].side for name in (who, other)]
        return bool(sides[0] == sides[1]) and (sides[0] is not None or who == other)

    @abstractmethod
    def is_up(self, state: Any, who: str) -> bool: ...

    @abstractmethod
    def is_present(self, state: Any, who: str) -> bool:
        """Whether an area can catch them."""

    @abstractmethod
    def conditions(self, state: Any, who: str) -> Iterable[Held]: ...

    def has(self, state: Any, who: str, condition: str) -> bool:
        return any(fold(held.name) == fold(condition) for held in self.conditions(state, who))

    def condition_name(self, name: str) -> object:
        """A standard condition is a keyword; any other is the table's own word."""
        return Keyword(name) if name in self.words.tables["condition"] else name

    def is_within(self, state: Any, who: str, other: str, band: str) -> bool | None:
        """None if nobody has said."""
        return None

    def reach(self, state: Any, who: str, band: str) -> str:
        """What a range in their own abilities counts as."""
        return band

    def assume_within(self, step: OpenStep, who: str, other: str, band: str) -> None:  # noqa: B027
        """Say that an unknown distance was taken to be near enough."""

    def check_reach(self, step: OpenStep, who: str, other: str, band: str) -> None:  # noqa: B027
        """Refuse a target who is too far."""

    def asks_dice(self, step: OpenStep, hook: str) -> bool:
        """Whether a free passage that changes a thing under way stops it, to ask for its dice."""
        return self.words.hooks[hook].asks_dice

    def dice_count(self, state: Any, who: str) -> int:
        """Of dice that are written with no count."""
        return 1

    def ruled_out(self, state: Any, who: str, passage: Passage) -> Iterable[str]:
        """The flags that can never be so for this owner. The hook's name, if it cannot happen."""
        return ()

    @abstractmethod
    def check_new_name(self, step: OpenStep, who: str, name: str) -> None:
        """Refuse a name that something else of theirs has."""

    def check_ability(self, step: OpenStep, who: str | None, ability: Ability) -> None:  # noqa: B027
        """Refuse what the game's own words cannot do in this fight."""

    @abstractmethod
    def questions(self, state: Any) -> int:
        """How many of the open questions an ability has to wait for."""

    # Its events

    def used(self, state: Any, who: str, name: str) -> Event:
        return ev.AbilityUsed(who, name)

    def triggered(self, who: str, name: str, hook: str, targets: tuple[str, ...]) -> Event:
        return ev.AbilityTriggered(who, name, hook, targets)

    def counted(self, who: str, key: str, used: int) -> Event:
        return ev.UsesCounted(who, key, used)

    def settled(self) -> Event:
        return ev.TriggersSettled()

    @abstractmethod
    def rolled(self, who: str, name: str, formula: Formula, roll: Roll, amount: int) -> Event: ...

    @abstractmethod
    def offered(self, passage: Passage, offers: Sequence[ev.OnOffer]) -> Event:
        """The question about a trigger."""
