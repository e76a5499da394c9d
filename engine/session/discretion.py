"""What a seat is told, by the rule of the players' copy."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain
from typing import Any

from attrs import asdict, evolve

from engine.kernel.errors import InputError, RefightError, Refused
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, Prose, joined, msg, one_of, values_in
from engine.kernel.moves import LegalMove
from engine.kernel.rulebook import Question
from engine.kernel.seats import Seat
from engine.moves import ListedMove
from engine.script.examples import Example, Written
from engine.script.scan import Names
from engine.snapshot import State, snapshot
from engine.viewer.audience import Audience, Players
from engine.viewer.board import Board

#: A refusal under these holds a line's numbers against someone's sheet.
_COMPARING = ("core.outcome", "core.bounds")


def audience_of(history: History, seat: Seat) -> Audience:
    game, state = history.game, history.state
    if seat.is_gm:
        return Audience(game)
    players = game.part(Board).players(game, state, ())
    assert isinstance(players, Players)
    return players.seated(state, [who for who in seat.combatants if who in state.vitals])


class Discretion:
    """For a seat that is not the GM's, at the fight's head."""

    def __init__(self, history: History, seat: Seat) -> None:
        game, state = history.game, history.state
        self._history, self._seat = history, seat
        self.audience = audience_of(history, seat)
        self._is_cast = Names(game, state).is_cast
        self.secrets = self.audience.secret_names(state)

    def names(self) -> Names:
        return Names(self._history.game, self._history.state, self.secrets)

    def knows(self, who: str | None) -> bool:
        return self.audience.is_own(self._history.state, who)

    def questions(self) -> tuple[Question, ...]:
        """A seat always learns that it is asked, though the words may hold a secret."""
        game, state = self._history.game, self._history.state
        told, found = list(self.audience.questions(state)), []
        for plain, question in zip(
            game.questions(state), self._history.open_questions, strict=True
        ):
            answers = one_of(map(Keyword, question.answers))
            if plain in told:
                found.append(question if self.knows(plain.who) else evolve(plain, legal=()))
            elif self.knows(plain.who) or plain.who in self._seat.combatants:
                words = msg("{who} must answer with {answers}.", who=plain.who, answers=answers)
                found.append(evolve(question, prompt=words))
        return tuple(found)

    def state(self) -> State:
        history = self._history
        seen = snapshot(self.audience.game, history.state, len(history.path))
        return evolve(seen, questions=self.questions())

    def problem(self, problem: RefightError) -> RefightError:
        """The same, or one that gives no reason. A refusal's notes quote the fight's past."""
        rule = getattr(problem, "rule", "")
        if self._tells(joined([problem.message, problem.hint]), rule):
            reason = msg("This is not possible, for a reason that only the GM may see.")
            problem = Refused(rule, reason) if rule else InputError(reason)
        if isinstance(problem, Refused):
            problem.notes, problem.waivable = [], False
        return problem

    def _tells(self, words: object, rule: str) -> bool:
        state, parts = self._history.state, list(_parts(words))
        texts = {part for part in parts if isinstance(part, str)}
        named = {text for text in texts if self._is_cast(text)}
        foes = {who for who in named if not self.knows(who)}
        has_numbers = any(
            not isinstance(part, str) or any(map(str.isdigit, part))
            for part in parts
            if not isinstance(part, Keyword | Prose)
            and not (isinstance(part, str) and part in named)
        )
        is_about_reach = has_numbers or any(isinstance(part, Keyword | Prose) for part in parts)
        unseen = any(self.audience.unseen(state, who) for who in foes if who in state.vitals)
        return bool(
            texts & self.secrets
            or (has_numbers and (foes or rule in _COMPARING))
            or (unseen and is_about_reach and rule)
        )

    @cached_property
    def unseen(self) -> frozenset[str]:
        """No move at them is listed, since what is in reach tells where they are."""
        state = self._history.state
        hidden = (who for who in state.vitals if self.audience.unseen(state, who))
        return frozenset(who for who in hidden if not self.knows(who))

    def in_sight(self, move: LegalMove) -> LegalMove | None:
        """The move, or the same at someone else."""
        picks = move.offer.picks
        others = (move.choose(pick.field, held) for pick in picks for held in pick.each())
        each = filter(None, chain([move], others))
        return next((m for m in each if self.unseen.isdisjoint(_texts(asdict(m.command)))), None)

    def moves(self, moves: Iterable[LegalMove], language: Language) -> Iterator[dict[str, Any]]:
        for legal in filter(None, map(self.in_sight, moves)):
            move = ListedMove(self._history.game, legal, language)
            left = {f: [v for v in own if v not in self.unseen] for f, own in move.choices.items()}
            yield move.to_json() | {"choices": {f: own for f, own in left.items() if own}}

    def is_open(self, report: object) -> bool:
        """Whether a report's JSON names no foe and no secret."""
        texts = set(_texts(report))
        foes = (text for text in texts if self._is_cast(text) and not self.knows(text))
        hidden = set(self._history.game.fight_fields) - set(
            self.audience.game.describe_fight(self._history.state)
        )
        is_secret = any(name in text for text in texts for name in self.secrets)
        return not (any(foes) or is_secret or texts & hidden)


def _parts(words: object) -> Iterator[object]:
    """The values in a sentence. A corrected line was made from the seat's own names."""
    return (v for v in values_in(words) if v is not None and not isinstance(v, Written | Example))


def _texts(data: Any) -> Iterator[str]:
    if isinstance(data, dict):
        yield from _texts([*data, *data.values()])
    elif isinstance(data, list | tuple):
        yield from (text for each in data for text in _texts(each))
    elif isinstance(data, str):
        yield data
