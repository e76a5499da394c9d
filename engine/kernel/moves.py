"""The legal moves: a game's offers, sorted out by trial decisions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import chain, islice
from typing import Any, Protocol

from engine.kernel.dice import Dice
from engine.kernel.errors import Lacking, Refused
from engine.kernel.freezing import evolve
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.offers import Offer, Pick, changed, filled
from engine.kernel.records import Command, Event
from engine.kernel.rulebook import Question
from engine.kernel.seats import GM, Seat, Seated, actor_of, is_a_choice, verb_of
from engine.kernel.steps import Actions, decide, implied_by
from engine.kernel.table import GameState

#: They stand in for dice that the table has yet to roll.
_STAND_IN_SEEDS = range(8)
#: A game whose hand-overs go round for ever must not hang the list.
_MOST_IMPLIED = 1000
#: Whether a trial's events show that a choice took effect.
Proof = Callable[[Sequence[Event]], bool] | None


class Offering(Seated, Protocol):
    def offers(self, state: Any, /) -> Iterable[Offer]: ...


class Position:
    """A state, as a typed line reaches it: at once, or through the lines that it implies."""

    def __init__(
        self,
        game: Offering,
        state: GameState,
        seat: Seat,
        actions: Actions | None,
        before: "Position | None" = None,
        implied: Command | None = None,
    ) -> None:
        self.game, self.state, self.seat = game, state, seat
        # Without the fight's action ids, its seed does not tell which dice would fall.
        self._seed = state.table.drawing_seed if actions else None
        self._actions = actions or Actions()
        self._first: Position = before._first if before else self
        self.implied: tuple[Command, ...] = (*before.implied, implied) if before and implied else ()
        self._defaults: tuple[Command, ...] = before._defaults if before else ()
        if before and implied and is_a_choice(before.state, implied):
            self._defaults += (implied,)
        self._next: dict[Command, Position | None] = {}

    def onward(self) -> Iterator["Position"]:
        """This one, and those after each default answer and hand-over."""
        at: Position | None = self
        while at:
            yield at
            step_on = self.game.default if at.state.questions else self._hand_over
            at = at._after(implied) if (implied := step_on(at.state)) else None

    def _hand_over(self, state: GameState) -> Command | None:
        return self.game.hand_over(state, None)

    def _after(self, implied: Command) -> "Position | None":
        """None if it is refused, or waits for the table's dice: what follows is then unknown."""
        if implied not in self._next:
            self._next[implied] = None
            actions = self._actions.trial()
            actions.take(actions.next_for(implied))
            with suppress(Refused):
                state = decide(self.game, self.state, Intent(implied, actions.latest)).state
                if len(self.implied) < _MOST_IMPLIED:
                    self._next[implied] = Position(
                        self.game, state, self.seat, actions, self, implied
                    )
        return self._next[implied]

    def takes(self, command: Command) -> bool:
        """Whether the seat plays its actor, and a typed line would be decided here.

        No pick changes that, so an offer is asked once.
        """
        if not self.seat.plays(self.game, self.state, actor_of(command)):
            return False
        at: Position | None = self._first
        while at and (implied := implied_by(self.game, at.state, command)):
            at = at._after(implied) if at is not self else None
        return at is self

    def first(
        self, commands: Iterable[Command], outcomes: Sequence[Pick] = (), proof: Proof = None
    ) -> Command | None:
        """The first that is accepted, with an outcome if it cannot do without one."""
        may_send = partial(self.seat.may_send, self.game, self.state, defaults=self._defaults)
        for command in commands if self.seat.is_gm else filter(may_send, commands):
            refusal = self._refusal(command, proof)
            if refusal is None:
                return command
            # An answer may lack a number of the line that asked, which an outcome makes up for.
            lacking = isinstance(refusal, Lacking) or (self.state.questions and not proof)
            totals = [pick for pick in outcomes if pick.field.endswith("total")]
            words = [pick for pick in outcomes if pick not in totals]
            if words and lacking and (told := self.first(filled(command, words), totals, proof)):
                return told
            # The dice on that line may fit no answer, and a total replaces them.
            if (
                totals
                and not words
                and refusal.clause
                and (told := self.first(filled(command, totals), (), proof))
            ):
                return told
        return None

    def _refusal(self, command: Command, proof: Proof) -> Refused | None:
        """With no seed, a command is legal if some fall of the dice would let it through."""
        intent, seed = Intent(command, self._actions.next_for(command)), self._seed
        refusal = None
        for each in _STAND_IN_SEEDS if seed is None else (seed,):
            dice = Dice(each, intent.action)
            try:
                events = decide(self.game, self.state, intent, dice).events
            except Refused as refused:
                refusal = refused
                if not dice.rolled or isinstance(refused, Lacking):
                    break
            else:
                if proof is None or proof(events):
                    return None
                refusal = Refused("core.question", msg("That choice has no effect here."))
        return refusal


class LegalMove:
    """A command that would be accepted. Its choices are tried only when they are asked for."""

    def __init__(self, at: Position, offer: Offer, command: Command) -> None:
        self._at, self.offer, self.command = at, offer, command
        self._options: dict[str, dict[object, Command]] = {}

    def __repr__(self) -> str:
        return f"<LegalMove {self.command!r}>"

    @property
    def actor(self) -> str | None:
        """The combatant who makes it. None for a line of the GM's."""
        actor = actor_of(self.command)
        return actor and self._at.game.owner(self._at.state, actor)

    @property
    def state(self) -> GameState:
        """The state in which it is decided."""
        return self._at.state

    @property
    def implied(self) -> tuple[Command, ...]:
        """The default answers and hand-overs that come before it."""
        return self._at.implied

    @cached_property
    def fields(self) -> dict[str, Pick]:
        """What is offered for each field that can be chosen."""
        offer = self.offer
        told = (pick for pick in offer.outcomes if getattr(self.command, pick.field))
        return {pick.field: pick for pick in chain(offer.picks, told, offer.extras)}

    def options(self, field: str) -> dict[object, Command]:
        """Each value that would be accepted in a field, and the command with it."""
        if field not in self._options:
            pick = self.fields[field]
            tried = zip(pick.values, (self._with(pick, held) for held in pick.each()), strict=True)
            self._options[field] = {value: command for value, command in tried if command}
        return self._options[field]

    def choose(self, field: str, held: object) -> "LegalMove | None":
        """The move with this in a field, if that would be accepted."""
        command = self._with(self.fields[field], held)
        return LegalMove(self._at, self.offer, command) if command else None

    def _with(self, pick: Pick, held: object) -> Command | None:
        """The picks after this one give way, if they must."""
        if getattr(self.command, pick.field) == held:
            return self.command
        command, picks = changed(self.command, **{pick.field: held}), self.offer.picks
        later = picks[picks.index(pick) + 1 :] if pick in picks else ()
        others = (other for other in filled(command, later) if other != command)
        proof = partial(pick.took_effect, held) if pick.took_effect else None
        return self._at.first(chain([command], others), self.offer.outcomes, proof)


def legal_moves(
    game: Offering, state: GameState, seat: Seat, actions: Actions | None, implying: bool
) -> Iterator[LegalMove]:
    start = Position(game, state, seat, actions)
    for at in islice(start.onward(), None if implying else 1):
        for offer in game.offers(at.state):
            commands = offer.commands()
            if (likeliest := next(commands, None)) is None or not at.takes(likeliest):
                continue
            if command := at.first(chain([likeliest], commands), offer.outcomes):
                yield LegalMove(at, offer, command)


def legal_answers(game: Offering, state: GameState) -> tuple[Question, ...]:
    """The open questions, each with the verbs that would be accepted."""
    if not state.questions:
        return ()
    moves = list(legal_moves(game, state, GM, None, implying=False))
    legal: dict[int, set[str]] = {}
    questions = game.questions(state)
    for asked in state.questions:
        # One combatant may be asked two things, so each is looked at alone.
        alone = evolve(state, questions=(asked,))  # type: ignore[misc]
        for at, question in enumerate(questions):
            if question in game.questions(alone):
                own = (move.command for move in moves if move.actor == question.who)
                legal.setdefault(at, set()).update(
                    verb_of(c) for c in own if game.answers(alone, c)
                )
    return tuple(
        evolve(q, legal=tuple(verb for verb in q.answers if verb in legal.get(at, ())))
        for at, q in enumerate(questions)
    )
