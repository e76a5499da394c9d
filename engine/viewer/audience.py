"""Who a page is for. The GM is told everything, and the players only what a list allows."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any, Self

from attrs import evolve, frozen

from engine.events import core as ev
from engine.kernel.changes import Transition
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import msg
from engine.kernel.records import Event, inside
from engine.kernel.rolls import Roll
from engine.kernel.rulebook import Fields, Question
from engine.kernel.steps import Step
from engine.kernel.unknowns import Unknown
from engine.narration.phrases import MAJOR, PLAIN, Said
from engine.narration.story import said

_OPEN = (ev.FightOpened, ev.FightTitled, ev.OptionSet, ev.DamageDiceIgnored)


@frozen
class Told:
    """All that a page learns of one event, apart from the fields that it changed."""

    lines: Sequence[Said] = ()
    rolls: Sequence[Roll] = ()
    rules: Sequence[str] = ()
    #: The event as it was put into words, if it is told in full.
    event: Event | None = None


#: Takes the place of a hidden number in an event, before the event is put into words.
UNKNOWN: Any = Unknown()


class Audience:
    """The GM."""

    #: Whether script lines, other readings, other branches and files' names may be shown.
    sees_all = True
    #: What the page says about whose copy it is.
    caption: object = None

    def __init__(self, game: Game) -> None:
        #: The system, describing only the fields that this audience may see.
        self.game = game

    def follow(self, history: History, first: int = 1) -> Iterator[Step]:
        """The steps in turn. What may be seen of one can depend on those that come after it."""
        return iter(history.path[first - 1 :])

    def hides(self, step: Step) -> bool:
        """Whether it takes back what was told since anyone last acted."""
        return False

    def told(self, transition: Transition) -> Told:
        return self.in_full(transition)

    def in_full(self, transition: Transition, **replaced: Any) -> Told:
        event: Any = transition.event
        event = evolve(event, **replaced) if replaced else event
        lines = said(self.game, evolve(transition, event=event))
        return Told(
            lines, [roll for roll in inside(event, Roll) if roll.dice], event.cites(), event
        )

    def questions(self, state: Any) -> Iterable[Question]:
        return self.game.questions(state)

    def is_own(self, state: Any, who: str | None) -> bool:
        """Whether all of a sheet may be seen. None stands for the GM's side of the table."""
        return True

    def unseen(self, state: Any, who: str) -> bool:
        """Whether it is a secret where they are."""
        return False

    def secret_names(self, state: Any) -> frozenset[str]:
        """Those that no suggestion or error may give away."""
        return frozenset()


class Players(Audience):
    """The players. An event, field or question that no list names is left out."""

    sees_all = False
    #: Events told in full whoever they concern, and those told in full of the players' own.
    open_events: Collection[type] = ()
    own_events: Collection[type] = ()
    #: Event class -> (this audience, the moment) -> Told, for what is told in part.
    retold: Mapping[type, Callable[..., Any]] = {}
    own_fields: Collection[str] = ()
    foe_fields: Collection[str] = ()
    fight_fields: Collection[str] = ()
    open_questions: Collection[str] = ()

    def __init__(self, game: Game) -> None:
        def combatant(state: Any, who: str) -> Fields:
            return _only(game.describe_combatant(state, who), self._fields(state, who))

        def fight(state: Any) -> Fields:
            return _only(game.describe_fight(state), self.fight_fields)

        super().__init__(evolve(game, describe_combatant=combatant, describe_fight=fight))

    def is_own(self, state: Any, who: str | None) -> bool:
        raise NotImplementedError

    def seated(self, state: Any, combatants: Collection[str]) -> Self:
        """For whoever plays these combatants, who may be none."""
        return self

    def secret_names(self, state: Any) -> frozenset[str]:
        held = [(who, name) for who in state.sheets for name in self._held(state, who)]
        own = {name for who, name in held if self.is_own(state, who)}
        return frozenset({*state.sheets, *(name for _, name in held)} - own - set(state.vitals))

    def _held(self, state: Any, who: str) -> Iterable[str]:
        """The names of what is on a sheet."""
        return (entry.name for entry in state.abilities.book.entries if entry.owner == who)

    def _fields(self, state: Any, who: str | None) -> Collection[str]:
        if who is None:
            return self.fight_fields
        return self.own_fields if self.is_own(state, who) else self.foe_fields

    def told(self, transition: Transition) -> Told:
        event: Any = transition.event
        kind = type(event)
        if kind in _OPEN or kind in self.open_events:
            return self.in_full(transition)
        if kind in self.own_events and self.is_own(transition.after, event.who):
            return self.in_full(transition)
        if kind is ev.RulingMade and event.field in self._fields(transition.after, event.who):
            return self.in_full(transition, reason=None)
        if kind is ev.ChangeLeftOut and event.field in self._fields(transition.after, event.who):
            return self.in_full(transition)
        if kind is ev.RuleWaived:
            return in_brief(transition, msg("The table waives a rule."), MAJOR)
        retell = self.retold.get(kind)
        return retell(self, transition, event) if retell else Told()

    def questions(self, state: Any) -> Iterable[Question]:
        return [q for q in super().questions(state) if q.kind in self.open_questions]


def in_brief(transition: Transition, words: object, style: str = PLAIN) -> Told:
    """These words in place of the event's own, with none of its dice."""
    event: Any = transition.event
    return Told([Said(style, words)], (), [event.rule])


def _only(fields: Fields, names: Collection[str]) -> Fields:
    return {name: value for name, value in fields.items() if name in names}
