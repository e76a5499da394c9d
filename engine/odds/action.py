"""A line and all that it sets off, followed to every end, once for each defence."""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import count
from typing import Any, NamedTuple

from attrs import evolve

from engine.kernel.errors import RefightError, Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command
from engine.kernel.table import GameState
from engine.odds import apart, limits
from engine.odds.forks import Forks, Run, learning
from engine.odds.hints import OddsHints, Subject, gist, offered_answers, state_gist
from engine.odds.pools import CERTAIN
from engine.odds.results import Defence
from engine.odds.tally import Seen, Way, World, fields_of, harms_of, joining, rolls_of

PASS = "pass"


class _Stage(NamedTuple):
    """The action after some number of steps."""

    going: Sequence[World]
    ended: Sequence[World] = ()
    seen: Sequence[Seen] = ()


class _Outcome(NamedTuple):
    """One way that a world has gone in a step."""

    origin: World
    state: Any
    chance: Fraction
    dealt: Mapping[str, int]
    seen: frozenset[Subject]


class Action:
    """The odds of one line in one state."""

    def __init__(self, game: Game, state: Any, intent: Intent, budget: limits.Budget) -> None:
        self._game, self._hints = game, game.part(OddsHints)
        self._seed = state.table.seed
        self._start = evolve(state, table=evolve(state.table, seed=None))
        #: Each defence that was passed over, and the stage at which it was first on offer.
        self._offers: dict[str, _Stage] = {}
        #: How the questions without a default were answered for the table.
        self.chosen: list[Message] = []
        #: By defence, its lines that make a choice which its name does not tell.
        self.taken: dict[str, list[Command]] = {}
        #: What the rules read under `pass`, for which the stages in `_offers` are fine enough.
        self._read: frozenset[Any] = frozenset()
        self.defences = {PASS: learning(partial(self._passing, intent, budget))}
        #: Why the other defences have no odds.
        self.unavailable: dict[str, RefightError] = {}
        guards = self._hints.guards(state, intent.command, self.defences[PASS].targets)
        answers = sorted(self._offers, key=lambda name: name in self._hints.last_defences)
        for others, name in zip(count(len(answers) + len(guards) - 1, -1), [*answers, *guards]):
            line = evolve(intent, command=guards.get(name, intent.command))
            stage = None if name in guards else self._offers[name]
            play = partial(self._defending, name, line, stage, budget.share(others))
            try:
                self.defences[name] = learning(play, self._read)
            except (Refused, limits.OverLimit) as error:
                self.unavailable[name] = error

    def _passing(self, line: Intent, budget: limits.Budget, read: frozenset[Any]) -> Defence:
        self._offers, self._read = {}, read
        return _Play(self, PASS, budget, read).run(line)

    def _defending(
        self,
        name: str,
        line: Intent,
        stage: _Stage | None,
        budget: limits.Budget,
        read: frozenset[Any],
    ) -> Defence:
        play = _Play(self, name, budget, read)
        return play.resume(stage) if stage and read == self._read else play.run(line)


class _Play:
    """The action under one defence. Every other question gets its default."""

    def __init__(
        self, action: Action, defence: str, budget: limits.Budget, read: frozenset[Any]
    ) -> None:
        self._action, self._defence = action, defence
        self._game, self._start = action._game, action._start
        self._forks = Forks(self._game, action._seed, budget, self._start, read)
        self._hints = self._forks.hints
        self._unread = {**self._hints.unread, **self._hints.unread_later}
        self._taken = False
        self._refusal: Refused | None = None

    def run(self, intent: Intent) -> Defence:
        line = self._begin(World(self._start, CERTAIN, {}), intent)
        return self.resume(self._advance(_Stage(()), [line]))

    def resume(self, stage: _Stage) -> Defence:
        while stage.going:
            # A world with no answer to give sooner waits for the others, so that they can merge.
            now = [world for world in stage.going if self._hints.sooner(world.state)]
            waiting = [w for w in stage.going if now and not self._hints.sooner(w.state)]
            stage = self._advance(stage, list(self._answers(stage, now or stage.going)), waiting)
        if self._refusal and not self._taken:
            raise self._refusal
        ends = stage.ended
        self._forks.budget.spend(sum(limits.work_of_an_end(end.state) for end in ends))
        return Defence(
            rolls_of(stage.seen),
            harms_of(self._game, self._start, ends),
            fields_of(self._game, self._start, ends),
        )

    def _begin(self, world: World, intent: Intent) -> Run:
        run = Run(self._forks, world.state, intent, {}, world)
        run.chance = world.chance
        return run

    def _next(self, state: GameState) -> Command | None:
        if not state.questions:
            return None
        if (default := self._hints.sooner(state) or self._game.default(state)) is not None:
            return default
        choice = self._hints.choice(state)
        words = choice and self._hints.how_chosen(choice)
        if words and words not in self._action.chosen:
            self._action.chosen.append(words)
        return choice

    def _answers(self, stage: _Stage, worlds: Iterable[World]) -> Iterator[Run]:
        defences = self._hints.defences or partial(offered_answers, self._game)
        for world in worlds:
            default = self._next(world.state)
            assert default
            others = defences(world.state, default)
            for name in others if self._defence == PASS else ():
                self._action._offers.setdefault(name, stage)
            yield self._defend(world, others.get(self._defence, ())) or self._begin(
                world, Intent(default)
            )

    def _defend(self, world: World, lines: Iterable[Command]) -> Run | None:
        for command in lines:
            try:
                run = self._begin(world, Intent(command))
            except Refused as refusal:
                if refusal.clause:
                    # The written dice do not fit a legal defence, and a pass is no stand-in.
                    raise
                self._refusal = refusal
            else:
                self._taken = True
                self._note(command)
                return run
        return None

    def _note(self, command: Command) -> None:
        chooses = any(getattr(command, clause, None) for clause in ("picks", "spend", "targets"))
        if chooses and command not in (taken := self._action.taken.setdefault(self._defence, [])):
            taken.append(command)

    def _advance(self, stage: _Stage, runs: Sequence[Run], waiting: Iterable[World] = ()) -> _Stage:
        """One more step. Worlds that come out the same are merged."""
        seen = list(stage.seen)
        outcomes = [_Outcome(world, world.state, world.chance, {}, world.seen) for world in waiting]
        for run in self._ends(runs):
            subjects = run.origin.seen
            for event in run.events:
                for subject, fell in self._hints.sightings(event):
                    if subject not in subjects:
                        subjects |= {subject}
                        seen.append((subject, fell, run.chance))
            outcomes.append(_Outcome(run.origin, run.state, run.chance, self._dealt(run), subjects))
        alike: dict[Hashable, list[_Outcome]] = {}
        for outcome in outcomes:
            alike.setdefault(self._gist(outcome), []).append(outcome)
        going: list[World] = []
        ended = list(stage.ended)
        for world in map(self._merged, alike.values()):
            (going if self._next(world.state) else ended).append(world)
        return _Stage(going, ended, seen)

    def _done_with(self, outcome: _Outcome) -> list[str]:
        """Those to be set apart, if the action has changed them."""
        if apart.LOOKS_BACK in self._forks.read:
            return []
        now, start = outcome.state.vitals, self._start.vitals
        names = (*outcome.origin.apart, *self._hints.done_with(outcome.state))
        return [who for who in names if who in start and now[who] is not start[who]]

    def _gist(self, outcome: _Outcome) -> Hashable:
        state, start = outcome.state, self._start
        # Most rules ask who is standing, so that is never set apart.
        blank = {
            who: evolve(start.vitals[who], status=state.vitals[who].status)
            for who in self._done_with(outcome)
        }
        return state_gist(apart.with_vitals(state, blank), start, self._unread), outcome.seen

    def _merged(self, alike: Sequence[_Outcome]) -> World:
        ways: list[Way] = [(each.chance, each.origin.damage, each.dealt) for each in alike]
        carried = sum(len(own) for _, damage, _ in ways for own in damage.values())
        self._forks.budget.spend(limits.work_of_merging(carried))
        done = dict.fromkeys(who for each in alike for who in self._done_with(each))
        states = [(each.chance, each.state) for each in alike]
        state, own = apart.set_apart(states, done) if done else (alike[0].state, ())
        return World(state, *joining(ways), alike[0].seen, own)

    def _dealt(self, run: Run) -> dict[str, int]:
        if self._hints.damage is None:
            before = run.before
            lost = {who: self._game.health_lost(before, run.state, who) for who in before.vitals}
            return {who: amount for who, amount in lost.items() if amount > 0}
        dealt: dict[str, int] = {}
        for event in run.events:
            for who, amount in self._hints.damage(run.before, event):
                dealt[who] = dealt.get(who, 0) + amount
        return dealt

    def _ends(self, runs: Sequence[Run]) -> Iterator[Run]:
        hints, roots = self._hints, {id(run.origin): run for run in runs}
        by_damage = {**self._unread, **hints.unread_by_damage}
        numbers: dict[Hashable, int] = {}

        @cache
        def source(origin: int, damage: bool) -> int:
            root = roots[origin]
            if root.origin.apart:
                return numbers.setdefault(origin, len(numbers))
            state = state_gist(root.before, self._start, by_damage if damage else self._unread)
            taken = tuple((who, *own.items()) for who, own in root.origin.damage.items())
            key = state, root.command, taken, root.origin.seen
            return numbers.setdefault(key, len(numbers))

        def future(run: Run) -> Hashable:
            """Only a question that the run has closed is done with."""
            damage = run.waits_for("damage")
            return source(id(run.origin), damage), gist(run.state.questions, hints.unread)

        try:
            yield from self._forks.ends(runs, future)
        except Refused as refusal:
            refusal.notes.append(SOME_WAYS)
            raise


SOME_WAYS = msg("That is so for at least one way that the unwritten dice can fall.")
