"""What the kernel asks of a rule system."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

from attrs import frozen

from engine.kernel.records import Command, Event
from engine.kernel.rulebook import Field, Fields, Option, Question, Rule


@frozen(eq=False, repr=False, slots=False)
class System:
    """A game's state, commands, events, reducers and rules, bound under its name."""

    name: str
    #: Goes up whenever the same command and dice could give other events.
    revision: int
    initial: Any
    #: Command class -> (Deciding, command) -> None
    deciders: Mapping[type, Callable[[Any, Any], None]]
    #: Event class -> (state, event) -> state
    reducers: Mapping[type, Callable[[Any, Any], Any]]
    rules: Mapping[str, Rule]
    options: Mapping[str, Option]

    #: The questions that may be answered now.
    questions: Callable[[Any], tuple[Question, ...]]
    #: Whether a command addresses an open question, rightly or wrongly.
    answers: Callable[[Any, Command], bool]
    #: The next default answer, if an open question has one.
    default: Callable[[Any], Command | None]
    #: The next hand-over that a command implies, if any.
    hand_over: Callable[[Any, Command], Command | None]

    combatant_fields: Mapping[str, Field]
    fight_fields: Mapping[str, Field]
    describe_combatant: Callable[[Any, str], Fields]
    describe_fight: Callable[[Any], Fields]

    #: For a kind of name in the grammar: each spelling and the name that it stands for.
    names: Callable[[Any, str], Iterable[tuple[str, str]]]
    #: Kinds of name that must be in the fight for a line to be readable at all.
    cast_kinds: tuple[str, ...]
    #: The commands that open another fight with the survivors as they stand.
    carry_over: Callable[[Any], Iterable[Command]]
    #: Each number that a sheet lacks: whose it is, and its name.
    unknowns: Callable[[Any], Iterable[tuple[str, object]]]
    #: The field that a claim or a question means, given the name that it was typed after.
    field_meant: Callable[[Any, str, str], str] = lambda state, name, field: field

    @cached_property
    def events(self) -> Mapping[str, type]:
        """Each class of event, by its name."""
        return {cls.__name__: cls for cls in self.reducers}

    def fold(self, state: Any, events: Iterable[Event]) -> Any:
        reducers = self.reducers
        for event in events:
            state = reducers[type(event)](state, event)
        return state

    def __repr__(self) -> str:
        return f"<System {self.name}>"
