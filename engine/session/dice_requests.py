"""Entering a line whose dice the table rolls when the rule asks for them."""

import re

from attrs import asdict, define, evolve, field, frozen

from engine.kernel.dice import check_faces
from engine.kernel.errors import Lacking, NeedsDice, RefightError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import Keyword, Language, Message, joined, msg
from engine.kernel.records import Command
from engine.kernel.rolls import spell_pool
from engine.kernel.steps import Step
from engine.script.directives import Import, Include
from engine.script.lines import Line, write_intent
from engine.script.notation import Notation
from engine.script.reader import enter

# A line refused under these rules may well be right with other dice, or another outcome.
_SLIPS = ("core.dice", "core.outcome", "core.bounds")


@frozen
class Request:
    """Dice that the table must roll before a line can be entered."""

    needs: NeedsDice
    #: What the dice are for, with those given so far: the line, or a default that it implies.
    intent: Intent
    #: The line that waits behind that default.
    then: Line | None = None
    #: The intent with the dice that were given, if it then lacked a number.
    rolled: Intent | None = None

    @property
    def so_far(self) -> Intent:
        return self.rolled or self.intent

    def with_faces(self, faces: tuple[int, ...]) -> Intent:
        check_faces(self.needs.purpose, self.needs.sides, faces, self.needs.clause)
        return self.intent.with_dice(self.needs, faces)


def asking_for(game: Game, needs: NeedsDice) -> Message:
    """The request in words. A purpose is a keyword, then perhaps whose roll it is."""
    dice, (word, _, who) = spell_pool(needs.sides), needs.purpose.partition(" ")
    if request := game.part(Notation).requests.get(word):
        return request(dice, who)
    whose = joined([Keyword(word), f"({who})"], " ") if who else Keyword(word)
    # A purpose that only names the die would say it twice.
    purpose = who if who and re.fullmatch(r"d\d+", word) else whose
    return msg("Now roll {dice} for {purpose}.", dice=dice, purpose=purpose)


def written(game: Game, intent: Intent, language: Language) -> str:
    """As it would be typed, without marks."""
    return write_intent(game, Intent(intent.command, waiver=intent.waiver), language)


def given_up(game: Game, request: Request, language: Language) -> Message:
    waiting = request.then if isinstance(request.then, Intent) else request.so_far
    line = written(game, waiting, language)
    if request.rolled:
        return msg("Not entered, for want of a number: {line}", line=line)
    return msg("Not entered, for want of dice: {line}", line=line)


@define
class Outcome:
    """What came of a line. A default can be stored, and the line behind it then wait or fail."""

    steps: list[Step] = field(factory=list)
    request: Request | None = None
    error: RefightError | None = None
    failed: list[RefightError] = field(factory=list)
    notices: list[RefightError] = field(factory=list)
    #: The request that was waiting, if it is now given up.
    displaced: Request | None = None


def stage(history: History, line: Line, at: int | None = None, allow_files: bool = True) -> Outcome:
    """Enter a line after the step with id `at`, by default the head.

    The head moves only together with the new steps, so a line that fails stores nothing.
    """
    if isinstance(line, Import | Include):
        from engine.script.includes import take

        try:
            added, reading = take(history, line, allow_files, at)
        except RefightError as error:
            return Outcome(error=error)
        return Outcome(list(added), failed=list(reading.failed), notices=reading.notices)
    trial = history.trial(history.head if at is None else at)
    looking = trial.head != history.head and not isinstance(line, Intent)
    try:
        earlier = _defaults_before(trial, line)
        steps, failed = enter(trial, _as_answered(trial, line))
        if looking or not steps:
            return Outcome(failed=list(failed))
        history.adopt(trial)
    except NeedsDice as needs:
        if looking or needs.intent is None:
            return Outcome(error=needs)
        own = isinstance(line, Intent) and needs.intent.command == line.command
        waiting = needs.intent
        if own and isinstance(line, Intent):
            waiting = evolve(waiting, implied=line.implied)
        return Outcome(request=Request(needs, waiting, None if own else line))
    except RefightError as error:
        return Outcome(error=error)
    return Outcome([*earlier, *steps], failed=list(failed))


def stage_over(
    history: History,
    waiting: Request | None,
    line: Line,
    at: int | None = None,
    allow_files: bool = True,
) -> Outcome:
    """Enter a line while another may be waiting. The outcome's request is the one that stands."""
    outcome = stage(history, line, at, allow_files)
    if waiting is None:
        return outcome
    if not outcome.steps and not outcome.request:
        return evolve(outcome, request=waiting)
    if outcome.request or not is_aside(line):
        return evolve(outcome, displaced=waiting)
    # An aside such as `amend` may change what the waiting line needs.
    again = resume(history, waiting, waiting.so_far)
    again.steps[:0] = outcome.steps
    if again.error and not (again.request and isinstance(again.error, Lacking)):
        return evolve(again, request=None, displaced=waiting)
    if (
        again.request
        and again.steps == outcome.steps
        and _wanted(again.request) == _wanted(waiting)
    ):
        return evolve(outcome, request=waiting)
    return again


def is_aside(line: Line) -> bool:
    return isinstance(line, Intent) and line.command.is_aside


def _wanted(request: Request) -> tuple[object, ...]:
    return request.needs.purpose, request.needs.sides, request.intent, request.rolled


def _defaults_before(trial: History, line: Line) -> list[Step]:
    """A default that waited for dice keeps its place among the questions open beside it."""
    steps: list[Step] = []
    while isinstance(line, Intent) and line.implied and trial.state.questions:
        default = trial.game.default(trial.state)
        if default is None or _is_with_dice(line.command, default):
            break
        steps += trial.submit(Intent(default, implied=True, line=trial.asked_at()))
    return steps


def _as_answered(trial: History, line: Line) -> Line:
    """A default whose dice came with more, such as `advantage`, is the table's own answer."""
    if isinstance(line, Intent) and line.implied and trial.state.questions:
        from engine.analysis.soundness import is_default

        return evolve(line, implied=is_default(trial.game, trial.state, line.command))
    return line


def _is_with_dice(command: Command, default: Command) -> bool:
    return type(command) is type(default) and all(
        getattr(command, name) == value
        for name, value in asdict(default, recurse=False).items()
        if value
    )


def resume(history: History, request: Request, intent: Intent, at: int | None = None) -> Outcome:
    """Go on with `intent`, which is the request's own with more dice.

    After faulty dice, or a failure to store them, the request still stands. So it does where a
    number is lacking, with the dice kept for the outcome or the `amend` that is to come.
    """
    first = stage(history, intent, at)
    if first.request:
        return Outcome(request=evolve(first.request, then=request.then))
    if isinstance(first.error, Lacking):
        return Outcome(error=first.error, request=evolve(request, rolled=intent))
    if first.error:
        again = getattr(first.error, "rule", "core.dice") in _SLIPS
        return Outcome(error=first.error, request=request if again else None)
    if request.then is None:
        return first
    second = stage(history, request.then)
    second.steps[:0] = first.steps
    return second
