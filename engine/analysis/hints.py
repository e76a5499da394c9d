"""What `why`, audit, what-if and rulings need to know of a game, beyond running its rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from attrs import field, frozen

from engine.kernel.game import Part
from engine.kernel.history import History
from engine.kernel.messages import Message
from engine.kernel.records import OUTCOME, Command, Event
from engine.kernel.rolls import Roll, Term
from engine.kernel.steps import Step

DICE_CLAUSES = ("roll", "total", "damage", "damage_total", OUTCOME)


class Recorded(NamedTuple):
    """Where an event is on record."""

    history: History
    step: Step


class Topic(NamedTuple):
    """What makes two fights' questions the same one."""

    kind: str
    who: str
    about: str = ""


@frozen(kw_only=True)
class AnalysisHints(Part):
    """Without hints, a number is explained by its event's sentence, and dice simply add up."""

    role = "analysis"

    #: Event class -> (event, the state before it, `Recorded`) -> how its numbers were made up.
    workings: Mapping[type, Callable[..., Iterable[Message]]] = field(factory=dict)
    #: (state, who, field) -> what abilities add to that field, each by its name.
    terms: Callable[[Any, str, str], Iterable[Term]] = lambda state, who, field: ()
    #: Events that change an amount. A ledger cites their rules, and those of events with a `roll`.
    amounts: tuple[type[Event], ...] = ()
    #: Answers that, with no dice of their own, explain less than the step before them does.
    letting_land: tuple[type[Command], ...] = ()
    #: The clause of a sheet that gives a field, where it is not the field's own name and "N".
    sheet_clauses: Mapping[str, tuple[str, str]] = field(factory=dict)

    #: Fields that follow from the rest. They are shown only where nothing else differs.
    derived_fields: tuple[str, ...] = ()
    #: Fields that are only a way of counting, so that a ruling which moves them changes nothing.
    tally_fields: tuple[str, ...] = ()
    #: What a roll or a blow came to. A ruling may change that and no field.
    sums: Callable[[Event], Iterable[int | None]] = lambda event: ()

    #: The clauses in which a default answer takes the dice that the table is asked for.
    dice_clauses: tuple[str, ...] = DICE_CLAUSES
    #: The clauses whose faces several rolls share out.
    shared_clauses: tuple[str, ...] = ()
    #: Whether the GM's word decides this answer, though it has no `verdict`.
    is_ruling: Callable[[Command], bool] = lambda command: False
    #: Of an entry of `state.questions`. By default, its `Question`'s kind and who is asked.
    topic: Callable[[Any], Topic] | None = None
    #: What tells apart two answers of one class by one combatant.
    answer_about: Callable[[Command], str] = lambda answer: ""

    #: What decides how an event's dice add up. A written total holds only while this is the same.
    total_means: Callable[[Event, Any], object] = lambda event, state: None
    #: What an event's roll would come to on other faces, given the state before its step.
    total_on: Callable[[Event, Any, Sequence[int]], int] = lambda event, state, faces: sum(faces)
    #: What the table would write beside the total of these faces.
    remark_on: Callable[[Sequence[int]], str | None] = lambda faces: None
    #: The rolls that the dice of one total would be, had their faces been written.
    rolls_apart: Callable[[Event, Roll], Iterable[Roll]] = lambda event, roll: (roll,)
