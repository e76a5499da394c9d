"""What reading a script, and asking for its dice, need to know of a game beyond its commands."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from attrs import field, frozen

from engine.abilities.vocabulary import Vocabulary
from engine.kernel.game import Part
from engine.kernel.messages import Message
from engine.kernel.records import Command, Event
from engine.kernel.rolls import Roll, add_up


class Summed(NamedTuple):
    """A roll as the rules added it up."""

    roll: Roll
    modifier: int
    #: What the dice that count came to. Targets may differ in advantage, so there can be several.
    values: tuple[int, ...]
    #: Of a damage roll, the sides of the dice that count. A check has None.
    counted: tuple[int, ...] | None = None
    #: The part of the modifier that tables add afterwards, such as a critical's.
    afterwards: int = 0
    #: The parts of the modifier that a table may write by themselves.
    parts: tuple[int, ...] = ()

    @property
    def damage(self) -> bool:
        return self.counted is not None

    def allows(self, modifier: int) -> bool:
        # Where only a total was written, what it left out has been lost from the fight.
        spare = self.afterwards if self.roll.faces else 0
        return modifier in (self.modifier, self.modifier - spare)


def roll_with_terms(event: Event) -> Iterator[Summed]:
    """A check, if the event has a `roll` and the `terms` that are added to it."""
    roll, terms = getattr(event, "roll", None), getattr(event, "terms", None)
    if isinstance(roll, Roll) and terms is not None:
        yield Summed(roll, add_up(terms), (roll.value,))


@frozen(kw_only=True)
class Notation(Part):
    """Every script loads this part, so it should import no more than the rules do."""

    role = "notation"
    #: The rolls of an event, to hold `expect modifier` and a dice bot's sums against.
    summed: Callable[[Event], Iterable[Summed]] = roll_with_terms
    #: (a check's event, the later events of its action) -> what those add to its modifier.
    added_later: Callable[[Any, Iterable[Event]], int] = lambda event, later: 0
    #: Kinds of name that come and go while the sheets stay as they are.
    named_in_play: tuple[str, ...] = ("condition",)
    #: By kind of name: keywords that are a slip in place of an undeclared one, and what to say.
    slips: Mapping[str, Mapping[str, Callable[[str], Message]]] = field(factory=dict)
    #: By kind of name: keywords after `with` that only edition 1 takes for an undeclared one.
    reserved: Mapping[str, frozenset[str]] = field(factory=dict)
    #: By the keyword of a purpose: (the dice, whose roll it is) -> how the table is asked for it.
    requests: Mapping[str, Callable[[str, str], Message]] = field(factory=dict)
    #: Gives the game's `Everyday`, when a line first needs it.
    everyday: Callable[[], Any] | None = None
    #: What a command of a later edition must mean, where no rule could take it as it stands.
    meant: Callable[[Any, Command], Command] = lambda state, command: command
    #: By field, its value in an example.
    samples: Mapping[str, str] = field(factory=dict)

    #: The words of `ability` lines, in a game that has the ability machine.
    abilities: Vocabulary | None = None
    #: Given the state before a command, what is accepted in it and is probably a slip.
    warnings: Callable[[Any, Command], Iterable[Message]] = lambda state, command: ()

    def summed_in(self, events: Iterable[Event]) -> list[Summed]:
        return [each for event in events for each in self.summed(event)]
