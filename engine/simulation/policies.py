"""Who chooses the commands: a shipped policy, or a user's function."""

import traceback
from collections.abc import Callable, Iterable
from functools import cached_property
from pkgutil import resolve_name
from random import Random
from typing import Any

from engine.commands.core import Open, Seed, SetOption, Simulated
from engine.kernel.errors import InputError, RefightError, Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.messages import Message, msg
from engine.kernel.names import fold
from engine.kernel.records import Command
from engine.script.lines import read_intent, write_intent
from engine.script.scan import Names
from engine.script.typed_commands import checked
from engine.snapshot import State, snapshot

SENSIBLE, RANDOM = "sensible", "random"
_SPELLINGS = {SENSIBLE: SENSIBLE, RANDOM: RANDOM, "sensata": SENSIBLE, "aleatoria": RANDOM}


class Moment:
    """What a policy is given. It returns the next script line or command, whoever's it is."""

    def __init__(
        self,
        game: Game,
        state: Any,
        step: int,
        random: Random,
        sensible: Callable[[], Command],
        legal: Callable[[], Iterable[Command]],
    ) -> None:
        self._game, self._state, self._step = game, state, step
        self._sensible, self._legal = sensible, legal
        #: Seeded by the run. A policy that draws from anything else cannot be repeated.
        self.random = random

    @cached_property
    def state(self) -> State:
        return snapshot(self._game, self._state, self._step)

    @cached_property
    def sensible(self) -> Command:
        """What the sensible policy would do."""
        return self._sensible()

    @cached_property
    def commands(self) -> tuple[Command, ...]:
        """The legal commands among which the random policy picks."""
        return tuple(self._legal())


Policy = Callable[[Moment], Command | str]


def spelled(policy: str | Policy) -> str | Policy:
    """A shipped policy under its own name, however it was typed."""
    return _SPELLINGS.get(fold(policy), policy) if isinstance(policy, str) else policy


def name_of(policy: str | Policy) -> str:
    if isinstance(policy, str):
        return policy
    named = policy if hasattr(policy, "__qualname__") else type(policy)
    return f"{named.__module__}:{named.__qualname__}"


def label_of(name: str) -> object:
    return {SENSIBLE: msg("sensible"), RANDOM: msg("random")}.get(name, name)


def own_policy(policy: str | Policy, game: Game) -> "OwnPolicy | None":
    if policy in (SENSIBLE, RANDOM):
        return None
    function = _imported(policy) if isinstance(policy, str) else policy
    if not callable(function):
        raise InputError(msg("The policy {name} is not a function.", name=name_of(policy)))
    return OwnPolicy(name_of(policy), function, Names(game, game.initial))


def _imported(path: str) -> Any:
    hint = msg(
        "A policy is sensible, random, or MODULE:FUNCTION, such as tactics:careful for "
        "the function careful in tactics.py."
    )
    if ":" not in path:
        raise InputError(msg('There is no policy "{name}".', name=path), hint)
    try:
        return resolve_name(path)
    except (Exception, SystemExit) as error:
        cause = msg("The policy {name} cannot be loaded: {cause}", name=path, cause=_cause(error))
        raise InputError(cause, hint) from error


def _cause(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"


def stuck(name: str, refusal: Refused | None) -> InputError:
    message = msg("The policy {name} finds no legal command.", name=label_of(name))
    return InputError(message, refusal.message if refusal else None)


class OwnPolicy:
    """A user's function, whose answers are held to the same grammar as a typed line."""

    def __init__(self, name: str, function: Policy, names: Names) -> None:
        self._name, self._function, self._names = name, function, names

    def ask(self, moment: Moment, state: Any, run: int) -> Intent:
        try:
            answer = self._function(moment)
        except (Exception, SystemExit) as error:
            raise self._failed(error, run, moment._step) from error
        known = vars(moment)
        if isinstance(answer, Command) and any(
            answer is command for command in (known.get("sensible"), *known.get("commands", ()))
        ):
            return Intent(answer)
        try:
            intent = self._read(answer, self._names.at(state))
        except RefightError as error:
            shown = answer if isinstance(answer, str) else repr(answer)
            raise self._blame(shown[:300], error.message, run, moment._step) from None
        return intent

    def _read(self, answer: object, names: Names) -> Intent:
        if isinstance(answer, str):
            intent = read_intent(answer, names)
        elif isinstance(answer, Command):
            intent = checked(answer, names)
        else:
            raise InputError(msg("A policy returns a script line or a command."))
        if isinstance(intent.command, Open | Seed | SetOption | Simulated):
            raise InputError(msg("The seed and the options are not a policy's to change."))
        return intent

    def illegal(self, intent: Intent, refusal: Refused, run: int, step: int) -> InputError:
        error = self._blame(write_intent(self._names.game, intent), refusal.message, run, step)
        error.notes.append(msg("Rule {rule}.", rule=refusal.rule))
        return error

    def _blame(self, line: str, cause: Message, run: int, step: int) -> InputError:
        message = msg(
            "The policy {name} offered an illegal command in run {run}, after step {step}: {line}",
            name=self._name,
            run=run,
            step=step,
            line=line,
        )
        return InputError(message, cause)

    def _failed(self, error: BaseException, run: int, step: int) -> InputError:
        message = msg(
            "The policy {name} failed in run {run}, after step {step}: {cause}",
            name=self._name,
            run=run,
            step=step,
            cause=_cause(error),
        )
        # The first frame is this module's, and the second is in the policy's own file.
        frames = traceback.extract_tb(error.__traceback__)[1:]
        own = [frame for frame in frames if frame.filename == frames[0].filename]
        if not own:
            return InputError(message)
        return InputError(message).at(own[-1].filename, own[-1].lineno or 0, 0, own[-1].line or "")
