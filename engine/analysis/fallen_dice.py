"""Deciding a recorded command on a changed state, with its dice as they fell."""

import re
from collections.abc import Container
from itertools import islice
from typing import NamedTuple
from zlib import crc32

from attrs import evolve

from engine.analysis.hints import AnalysisHints
from engine.analysis.totals import faces_behind
from engine.kernel.deciding import Deciding
from engine.kernel.dice import Dice, draw, total_clause, unrolled
from engine.kernel.errors import NeedsDice, Refused
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.names import fold
from engine.kernel.records import Command, Event, inside
from engine.kernel.rolls import SEED, TABLE, WHAT_IF, Die, Roll, rolls_in
from engine.kernel.steps import decide
from engine.kernel.table import GameState

_ROLLS_IN_A_SEED = 32


class _Old(NamedTuple):
    roll: Roll
    event: Event
    #: The state before its step.
    state: GameState

    @property
    def paired(self) -> int:
        return getattr(self.event, "paired", 0)


class _Rewritten(Exception):
    """The line's total is to follow its new modifiers."""

    def __init__(self, command: Command) -> None:
        self.command = command


class Fallen:
    """The dice of a recorded fight, or of some of its steps, by action and purpose."""

    def __init__(
        self, history: History, seed: int | None = None, first: int = 1, last: int | None = None
    ) -> None:
        self.hints = history.game.part(AnalysisHints)
        self.rolls: dict[str, dict[str, _Old]] = {}
        #: For an answer with an id of its own, the action that it takes up again.
        self.within: dict[str, str] = {}
        #: The old rolls that have been used again, each by its `id`.
        self.used: set[int] = set()
        self._actors = {fold(who) for who in history.state.sheets}
        for step, state in history.walk(first, last):
            if state.questions and (earlier := history.taken_up_by(step)):
                self.within.setdefault(step.action, self.whole(earlier[0].action))
            for event in step.events:
                for roll in inside(event, Roll):
                    own = self.rolls.setdefault(step.action, {})
                    own.setdefault(fold(roll.purpose), _Old(roll, event, state))
        #: Where new dice come from, if not the fight's own seed.
        self.chosen_seed = seed
        # So that unseeded fights do not all draw the same new dice.
        faces = (r.faces for s in history.path for r in rolls_in(s.events))
        mix = crc32(repr(list(islice(faces, _ROLLS_IN_A_SEED))).encode())
        self.seed = mix if seed is None else seed
        #: Actions whose line was typed anew, so that the dice on it are meant as written.
        self.retyped: set[str] = set()
        #: The dice that nobody rolled, by action and purpose.
        self.drawn: dict[tuple[str, str], tuple[Die, ...]] = {}

    def whole(self, action: str) -> str:
        return self.within.get(action, action)

    def old(
        self, action: str, purpose: str, sides: tuple[int, ...] = (), taken: Container[int] = ()
    ) -> _Old | None:
        """The roll as it fell. A question more or fewer moves it to another step of its action."""
        if own := self.rolls.get(action, {}).get(fold(purpose)):
            return own
        whole = self.whole(action)
        if whole not in self.within.values():
            return None
        others = [whole, *(each for each, of in self.within.items() if of == whole)]
        found = (pair for other in others for pair in self.rolls.get(other, {}).items())
        wanted = self._bare(fold(purpose))
        same = (
            old
            for name, old in found
            if name == fold(purpose) or (self._bare(name) == wanted and old.roll.sides == sides)
        )
        return next(
            (o for o in same if id(o.roll) not in self.used and id(o.roll) not in taken), None
        )

    def _bare(self, purpose: str) -> str:
        """An ability's dice are numbered within a step, and named after the one who answers."""
        head = re.sub(r"( \d+)+$", "", purpose)
        ends = (head.removesuffix(f" {who}") for who in self._actors if head.endswith(f" {who}"))
        # It keeps its keyword, its owner and its name.
        return next((bare for bare in (*ends, head) if bare.count(" ") >= 2), purpose)

    def decide(
        self, game: Game, state: GameState, intent: Intent, retyped: bool = False, was: str = ""
    ) -> tuple[Intent, Deciding[GameState]]:
        """The step, and the intent that gives it again with no help from here.

        `was` is the action that it belonged to, if an answer now meets another.
        """
        intent = intent if retyped else evolve(intent, given=())
        void: set[str] = set()
        meaning = self.hints.total_means
        while True:
            dice = _Refitting(
                self, state.table.drawing_seed, intent, retyped, was or intent.action, void
            )
            try:
                step = decide(game, state, intent, dice)
            except _Rewritten as new:
                intent = evolve(intent, command=new.command)
                continue
            except Refused as refusal:
                bare = intent.command.without(refusal.clause) if refusal.clause else intent.command
                if retyped or bare == intent.command:
                    raise
                intent = evolve(intent, command=bare)
                continue
            stale = {
                fold(roll.purpose)
                for event in step.events
                for roll in inside(event, Roll)
                if (old := dice.totals.get(roll.purpose))
                and meaning(event, state) != meaning(old.event, old.state)
            }
            if not stale:
                self.used |= dice.used
                self.drawn |= {(intent.action, purpose): new for purpose, new in dice.drawn.items()}
                return evolve(intent, given=(*intent.given, *dice.pinned)), step
            void |= stale

    def behind_totals(self, action: str, purpose: str) -> _Old | None:
        """Faces for a roll that was written only as a total, or as a part of one."""
        for old in self.rolls.get(action, {}).values():
            if old.roll.dice and not old.roll.faces:
                for roll in faces_behind(
                    self.hints, old.event, old.roll, old.state, self.seed, action
                ):
                    if fold(roll.purpose) == fold(purpose):
                        return old._replace(roll=roll)
        return None


class _Refitting(Dice):
    __slots__ = ("command", "drawn", "fallen", "pinned", "retyped", "totals", "used", "void", "was")

    def __init__(
        self,
        fallen: Fallen,
        seed: int | None,
        intent: Intent,
        retyped: bool,
        was: str,
        void: set[str],
    ) -> None:
        super().__init__(seed, intent.action, intent.given)
        self.fallen = fallen
        self.command = intent.command
        self.retyped = retyped
        self.was = was
        #: Purposes whose old total no longer says what the dice come to.
        self.void = void
        #: Rolls that neither the line nor the seed gives.
        self.pinned: list[Roll] = []
        #: The old totals that were used again.
        self.totals: dict[str, _Old] = {}
        self.drawn: dict[str, tuple[Die, ...]] = {}
        self.used: set[int] = set()

    def supplies(self, purpose: str) -> bool:
        return super().supplies(purpose) or self.fallen.old(self.was, purpose) is not None

    def _take(
        self,
        purpose: str,
        sides: tuple[int, ...],
        faces: tuple[int, ...],
        clause: str,
        total: int | None,
        bonus: int,
        reach: tuple[int, int] | None,
        remark: str | None,
    ) -> Roll:
        written = bool(faces) or total is not None or bool(remark)
        where = clause if faces else total_clause(clause)
        # Damage may be carried over from the attack's line, and is then not this command's own.
        own = written and self.command.without(where) != self.command
        retyped = not self.fallen.retyped.isdisjoint((self.action, self.fallen.whole(self.action)))
        meant = self.retyped if own else written and retyped
        meant = meant or any(fold(given.purpose) == fold(purpose) for given in self.given)
        old = self.fallen.old(self.was, purpose, sides, self.used)
        self.used |= {id(old.roll)} if old else set()
        whole = None if meant else self._old_total(old, purpose, sides, reach)
        if whole and own and total is not None and total != whole.value + bonus:
            raise _Rewritten(evolve(self.command, **{where: whole.value + bonus}))  # type: ignore[misc]
        try:
            plain = super()._take(purpose, sides, faces, clause, total, bonus, reach, remark)
        except NeedsDice:
            plain = None
        except Refused:
            if meant or own:
                raise
            plain = None
        if plain and (meant or not sides):
            return plain
        # What a new roll finds in a shared clause was thrown for another.
        unthrown = old is None and clause not in self.fallen.hints.shared_clauses
        as_it_fell = plain and old and _as_it_fell(plain, old.roll, own or not faces)
        if plain and written and (unthrown or as_it_fell):
            return plain
        roll = whole or self._refit(purpose, sides, old)
        if roll != plain:
            if own:
                raise unrolled(where)
            self.pinned.append(roll)
        return roll

    def _old_total(
        self, old: _Old | None, purpose: str, sides: tuple[int, ...], reach: tuple[int, int] | None
    ) -> Roll | None:
        """The roll as it was, if it was a total that these dice can still give."""
        if not old or not reach or old.roll.sides != sides or fold(purpose) in self.void:
            return None
        if old.roll.dice_sum is None or not reach[0] <= old.roll.dice_sum <= reach[1]:
            return None
        self.totals[purpose] = old
        return evolve(old.roll, purpose=purpose)

    def _refit(self, purpose: str, sides: tuple[int, ...], old: _Old | None) -> Roll:
        """Each old die is used again where one of its size is wanted. The rest are drawn."""
        really_fell = bool(old and old.roll.faces)
        old = old if really_fell else self.fallen.behind_totals(self.was, purpose)
        kept = _matched(old.roll.dice, old.paired, sides, self.paired) if old else {}
        seeded = None if self.seed is None else draw(self.seed, self.action, purpose, sides)
        fresh = seeded
        if fresh is None or self.fallen.chosen_seed is not None:
            fresh = draw(self.fallen.seed, self.action, purpose, sides)
        dice = [kept.get(n) or Die(size, fresh[n], WHAT_IF) for n, size in enumerate(sides)]
        if new := tuple(die for n, die in enumerate(dice) if not (really_fell and n in kept)):
            self.drawn[purpose] = new
        for n, die in enumerate(dice):
            if die.source == SEED and (seeded is None or seeded[n] != die.face):
                # It keeps its face, but the seed no longer vouches for it in this place.
                dice[n] = evolve(die, source=WHAT_IF)
        return Roll(purpose, tuple(dice))


def _matched(
    old: tuple[Die, ...], old_paired: int, sides: tuple[int, ...], paired: int
) -> dict[int, Die]:
    """The old die for each place: the one that stood there, or else the next of its size."""
    kept = {}
    if old_paired == paired:
        kept = {n: die for n, die in enumerate(old[: len(sides)]) if die.sides == sides[n]}
    spare = [old[n] for n in _first_throws_first(len(old), old_paired) if n not in kept]
    for n in _first_throws_first(len(sides), paired):
        if n not in kept and (die := next((d for d in spare if d.sides == sides[n]), None)):
            spare.remove(die)
            kept[n] = die
    return kept


def _first_throws_first(count: int, paired: int) -> list[int]:
    """Places in a roll, so that gaining advantage adds second throws and moves no first one."""
    return sorted(range(count), key=lambda n: n // paired % 2 if paired else 0)


def _as_it_fell(new: Roll, old: Roll, exactly: bool) -> bool:
    """Whether what a line gives is still what was thrown."""
    if new.dice_sum is None and new.remark:
        return new.remark == old.remark
    if exactly:
        return bool(new.faces) and new.dice == old.dice
    # A line may give faces for more dice than count, and others of them may count now.
    return bool(old.faces) and set(old.sides) == set(new.sides) and _from_the_table(old)


def _from_the_table(roll: Roll) -> bool:
    return all(die.source == TABLE for die in roll.dice)
