"""Playing a recorded fight again with some of it changed."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from attrs import evolve, field, frozen

from engine.analysis.difference import _SET_UP
from engine.analysis.fallen_dice import Fallen
from engine.analysis.hints import AnalysisHints, Topic
from engine.analysis.soundness import is_default
from engine.commands.abilities import AddHouseRule
from engine.commands.core import Open, SetOption, Simulated
from engine.kernel.deciding import Deciding
from engine.kernel.errors import InputError, Place, RefightError, Refused
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.kernel.steps import Step, implied_by
from engine.kernel.table import GameState, Setting
from engine.script.lines import read_intent, write_intent
from engine.script.scan import Names


@frozen
class Edits:
    """Step numbers are the original's. An inserted line goes before its step."""

    options: Mapping[str, str] = field(factory=dict)
    replace: Mapping[int, str] = field(factory=dict)
    insert: Sequence[tuple[int, str]] = ()
    drop: frozenset[int] = frozenset()
    #: They hold from as early as the rules allow.
    house_rules: Sequence[AddHouseRule] = ()


@frozen
class Illegal:
    """A recorded command that the changed fight does not allow."""

    step: Step
    reason: RefightError


class Rerun:
    def __init__(
        self, original: History, edits: Edits, skip_illegal: bool = False, seed: int | None = None
    ) -> None:
        self.original = original
        self.history = History(original.game)
        self.illegal: list[Illegal] = []
        #: Written answers whose question no longer arises.
        self.dropped: list[Step] = []
        #: The original's step before which the rerun stopped.
        self.stopped_at: int | None = None
        self._edits = edits
        self.fallen = Fallen(original, seed)
        #: The state at the moment that answers to the end of each of the original's steps.
        self.states: dict[int, GameState] = {}
        #: Actions whose new line has damage on it, which then beats that of a recorded answer.
        self._damage_given: set[str] = set()
        self._at = 0
        self._names = Names(original.game, original.game.initial)
        self._taken = {step.action for step in original.path}
        #: Recorded answers with an action of their own, which a default may yet stand in for.
        self._unplayed: list[Step] = []
        self._played: set[str] = set()
        #: The original's actions that were dropped or illegal here, by step number.
        self._gone: set[int] = set()
        #: The house rules that are not declared yet.
        self._rules = list(edits.house_rules)
        #: The action of the latest step that was decided.
        self._latest = ""
        self._check_edits()
        self._run(skip_illegal)

    def _check_edits(self) -> None:
        edits, last = self._edits, len(self.original.path)
        inserted = [number for number, _ in edits.insert]
        for number in (*edits.replace, *edits.drop, *(n for n in inserted if n != last + 1)):
            if self.original.step(number).number == 1:
                raise InputError(msg("Step 1 opens the fight, and stays as it is."))
        if both := edits.drop & edits.replace.keys():
            raise InputError(msg("Step {step} is both replaced and dropped.", step=min(both)))

    def _run(self, skip_illegal: bool) -> None:
        edits, path = self._edits, self.original.path
        for step in (*path, None):
            self.states[self._at] = self.history.state
            self._at = number = step.number if step else len(path) + 1
            self._look_ahead(number)
            if step is None or not isinstance(step.command, _SET_UP):
                self._declare(last_chance=step is None)
            for text in (text for at, text in edits.insert if at == number):
                self._retype(text, None)
            if step is None or number in edits.drop:
                continue
            if number in edits.replace:
                self._retype(edits.replace[number], step)
                continue
            try:
                if step.implied or self._reach_question(step):
                    self._repeat(step)
                    continue
                self.dropped.append(step)
            except RefightError as reason:
                self._unplayed += [step] * self._is_own_answer(step)
                self.illegal.append(Illegal(step, reason))
                if not skip_illegal:
                    self.stopped_at = number
                    break
            # Without an answer in its middle, an action goes on all the same.
            if not step.command.continues_action and not self.original.taken_up_by(step):
                self._gone.add(number)
        self._declare(last_chance=True)
        # Questions that the original had closed by now get their defaults here too.
        reached = self.original.state_at(self.stopped_at and self.stopped_at - 1)
        if not reached.questions or (not self.stopped_at and self._ends_settled()):
            with suppress(Refused):
                self._submit(None)

    def _declare(self, last_chance: bool) -> None:
        """A house rule that names a countdown or an adversary has to wait for it."""
        if self.history.state.questions and not last_chance:
            return
        for rule in [*self._rules]:
            try:
                self._submit(Intent(rule), retyped=True)
                self._rules.remove(rule)
            except Refused as refusal:
                if last_chance:
                    refusal.place = Place("--house-rule", text=rule.name)
                    raise

    def _reach_question(self, step: Step) -> bool:
        """Give newer questions their defaults, up to the one that this step answered.

        If it never comes, nothing is changed, since the next lines may answer those questions.
        """
        asked = self.original.question_of(step)
        if asked is None:
            return True
        askers = (self.original.asker_of(step), *self.original.taken_up_by(step)[:1])
        if any(asker and asker.number in self._gone for asker in askers):
            return False
        game = self.history.game
        wanted = _topic(game, self.original.state_after(step.parent), asked)
        if _is_in_turn(game, self.history.state, wanted):
            return True
        if not self.history.state.questions:
            return False
        history, played, taken = self.history, {*self._played}, {*self._taken}
        states, drawn, used = {**self.states}, {**self.fallen.drawn}, {*self.fallen.used}
        self.history, reached = history.trial(history.head), False
        try:
            while not _is_in_turn(game, state := self.history.state, wanted):
                if not state.questions or not (default := game.default(state)):
                    break
                self._imply(default, self.history.asked_at())
            # It may wait behind a question with no default, which then makes the line illegal.
            reached = _is_open(game, state, wanted)
        finally:
            if not reached:
                self.history, self._played, self._taken = history, played, taken
                self.states, self.fallen.drawn, self.fallen.used = states, drawn, used
        return reached

    def _imply(self, default: Command, line: int) -> None:
        action = "" if default.continues_action else self._action_of(default, set())
        self._submit(Intent(default, action, implied=True, line=line))

    def _is_own_answer(self, step: Step) -> bool:
        """Whether it answers a question, with dice that are not its action's."""
        asked = self.original.state_after(step.parent).questions
        return bool(asked) and not step.command.continues_action

    def _look_ahead(self, number: int) -> None:
        """Note the answers from here on that the what-if may have to imply by itself."""
        path, edits = self.original.path, self._edits
        if not self.history.state.questions:
            self._unplayed.clear()
        for step in (path[n] for n in range(number - 1, len(path))):
            if step.number in edits.replace or not (step.implied or step.number in edits.drop):
                return
            if step not in self._unplayed and self._is_own_answer(step):
                self._unplayed.append(step)

    def _action_of(self, default: Command, used: set[str]) -> str:
        """The recorded answer's id. The next free one would be a later roll's, dice and all."""
        game = self.history.game
        for step in self._unplayed:
            free = step.action not in self._played and step.action not in used
            if free and _subject(game, step.command) == _subject(game, default):
                return step.action
        return self._new_action()

    def _ends_settled(self) -> bool:
        return self.original.game.default(self.original.state) is None

    def _retype(self, text: str, old: Step | None) -> None:
        """A line of the user's. Its own faults are errors, not findings."""
        try:
            intent = read_intent(text, self._names.at(self.history.state))
            if not intent.command.continues_action and not intent.action:
                kept = old and not old.command.continues_action
                intent = evolve(intent, action=old.action if old and kept else self._new_action())
                self.fallen.retyped.add(intent.action)
                if _without_damage(intent.command) != intent.command:
                    self._damage_given.add(intent.action)
            self._submit(evolve(intent, line=old.line if old else 0), retyped=True)
        except RefightError as error:
            error.place = Place(f"--{'replace' if old else 'insert'} {self._at}", text=text)
            raise

    def _new_action(self) -> str:
        free = (f"what-if {n}" for n in range(1, len(self._taken) + 2))
        action = next(action for action in free if action not in self._taken)
        self._taken.add(action)
        return action

    def _repeat(self, step: Step) -> None:
        if step.implied and not self._is_asked(step):
            return
        if step.implied and self._is_own_answer(step):
            self._default_up_to(step)
        before = self.original.state_after(step.parent)
        if not before.questions and before.sheets.keys() - self.history.state.sheets.keys():
            # Someone whom the line names may be summoned only once new questions are answered.
            self._submit(None)
        game, state, intent = self.history.game, self.history.state, step.intent
        if step.implied and not self._still_implied(step):
            return
        if state.sheets.keys() != before.sheets.keys() or (
            self._edits.replace or self._edits.drop or self.illegal
        ):
            # Someone whom the line names may be gone, or be spelled anew.
            names = self._names.at(state)
            text = write_intent(game, Intent(step.command), names=lambda: names)
            intent = evolve(intent, command=read_intent(text, names).command)
        command, options = intent.command, self._edits.options
        if isinstance(command, Open) and options:
            chosen = {**{s.name: s.choice for s in command.options}, **options}
            command = evolve(command, options=tuple(Setting(*pair) for pair in chosen.items()))
        elif isinstance(command, SetOption):
            command = evolve(command, choice=options.get(command.name, command.choice))
        elif isinstance(command, Simulated):
            kept = tuple(s for s in command.options if s.name not in options)
            command = evolve(command, options=kept)
        # An answer belongs to whichever action is open now.
        action = "" if command.continues_action else step.action
        within = self.history.actions.latest if command.continues_action else step.action
        is_answer = command.continues_action or step.action in self.fallen.within
        if is_answer and not self._damage_given.isdisjoint((within, self.fallen.whole(within))):
            command = _without_damage(command)
        self._submit(evolve(intent, command=command, action=action), was=step.action)

    def _is_asked(self, step: Step) -> bool:
        """A default's word could answer another question, which a later line may be meant for."""
        if (asked := self.original.question_of(step)) is None:
            return True
        game, before = self.history.game, self.original.state_after(step.parent)
        return _is_open(game, self.history.state, _topic(game, before, asked))

    def _default_up_to(self, step: Step) -> None:
        """Questions that only the what-if asks may stand before the one that a default answered."""
        game = self.history.game
        while (state := self.history.state).questions and step.action not in self._played:
            default = game.default(state)
            if not default or not game.answers(state, step.command):
                return
            if is_default(game, state, step.command):
                return
            self._imply(default, step.line)

    def _still_implied(self, step: Step) -> bool:
        game, state = self.history.game, self.history.state
        if step.command.continues_action:
            same_action = self.history.actions.latest == step.action
            return same_action and bool(state.questions) and is_default(game, state, step.command)
        if self._is_own_answer(step):
            # It is played as recorded, since a fresh default would lose a total or a `crit`.
            unplayed = step.action not in self._played
            return unplayed and bool(state.questions) and is_default(game, state, step.command)
        later = (self.original.path[n] for n in range(step.number, len(self.original.path)))
        cause = next((found for found in later if not found.implied), None)
        if cause and (cause.number in self._edits.drop or cause.number in self._edits.replace):
            return False
        # An earlier what-if may have put a line between a hand-over and its cause.
        if state == self.original.state_after(step.parent):
            return True
        if cause is None:
            return False
        with suppress(LookupError):
            return implied_by(game, state, cause.command) == step.command
        return False

    def _submit(self, intent: Intent | None, retyped: bool = False, was: str = "") -> None:
        used: set[str] = set()

        def decider(
            game: Game, state: GameState, made: Intent
        ) -> tuple[Intent, Deciding[GameState]]:
            implied = intent is None or made.command is not intent.command
            if implied and state.questions and not made.command.continues_action:
                made = evolve(made, action=self._action_of(made.command, used))
                used.add(made.action)
            if any(map(game.holds_up, state.questions)) and game.answers(state, made.command):
                self.fallen.within.setdefault(made.action, self.fallen.whole(self._latest))
            self._latest = made.action
            if implied:
                return self.fallen.decide(game, state, made)
            return self.fallen.decide(game, state, made, retyped, was)

        for step in self.history.submit(intent, decider):
            self._played.add(step.action)
            # A default that only the what-if needs belongs to the step that raised its question.
            if step.implied and step.command.continues_action and not self._asking():
                self.states[self._at - 1] = self.history.state_after(step.id)

    def _asking(self) -> bool:
        return bool(self.original.state_at(self._at - 1).questions)


def _topic(game: Game, state: GameState, asked: object) -> Topic:
    if own := game.part(AnalysisHints).topic:
        kind, who, about = own(asked)
        return Topic(kind, fold(who), fold(about))
    alone = game.questions(evolve(state, questions=(asked,)))  # type: ignore[misc]
    return Topic(alone[0].kind, fold(alone[0].who)) if alone else Topic(type(asked).__name__, "")


def _is_open(game: Game, state: GameState, wanted: Topic) -> bool:
    return any(_topic(game, state, asked) == wanted for asked in state.questions)


def _is_in_turn(game: Game, state: GameState, wanted: Topic) -> bool:
    """Whether that question is open, and may be answered now."""
    return _is_open(game, state, wanted) and any(
        question.kind == wanted.kind for question in game.questions(state)
    )


def _subject(game: Game, answer: Command) -> tuple[object, ...]:
    about = game.part(AnalysisHints).answer_about(answer)
    return type(answer), getattr(answer, "actor", None), fold(about)


def _without_damage(command: Command) -> Command:
    if not hasattr(command, "damage_total"):
        return command
    return command.without("damage").without("damage_total")
