"""From a policy's choice to the next decided step."""

from collections import deque
from collections.abc import Callable, Iterable
from random import Random
from typing import Any

from engine.kernel.deciding import Deciding
from engine.kernel.errors import Refused
from engine.kernel.game import Game
from engine.kernel.intents import Intent
from engine.kernel.records import Command
from engine.kernel.steps import Actions, advance, decide
from engine.simulation import policies
from engine.simulation.players import offered
from engine.simulation.policies import Moment, OwnPolicy, Policy
from engine.simulation.tactics import Player, Tactics

Decided = tuple[Intent, Deciding[Any]]
#: Gives a run's next step, from the state after its last. A command is not the policy's to choose.
Take = Callable[[Any, Command | None], Decided]


def turns_for(
    policy: str | Policy, game: Game, tactics: Tactics, taken: Actions
) -> "ShippedTurns | OwnTurns":
    # A user's policy can ask the sensible one.
    own, player = policies.own_policy(policy, game), tactics.player(game, policy == policies.RANDOM)
    if own:
        return OwnTurns(own, game, tactics, player, taken)
    return ShippedTurns(policies.name_of(policy), game, player, taken)


class ShippedTurns:
    """The shipped policies write every step out, so nothing has to be read or implied."""

    def __init__(self, name: str, game: Game, player: Player, taken: Actions) -> None:
        self._name, self._game, self._player = name, game, player
        self._latest, self._actions = taken.latest, taken.trial()
        #: An actor's nth use of a verb has the same id in every run, so each is made once.
        self._ids: dict[tuple[type, str], list[str]] = {}

    def _new_id(self, command: Command, key: tuple[type, str]) -> str:
        action = self._actions.next_for(command)
        self._actions.take(action)
        self._ids.setdefault(key, []).append(action)
        return action

    def begin(self, run: int, number: int, random: Random) -> Take:
        game, choose, ids, latest = self._game, self._player.choose, self._ids, self._latest
        counts: dict[tuple[type, str], int] = {}

        def take(state: Any, given: Command | None) -> Decided:
            nonlocal latest
            refusal = None
            for command in (given,) if given else choose(state, random):
                try:
                    if command.continues_action:
                        intent = Intent(command, latest)
                        return intent, decide(game, state, intent)
                    key = type(command), getattr(command, "actor", "")
                    count, made = counts.get(key, 0), ids.get(key, ())
                    action = made[count] if count < len(made) else self._new_id(command, key)
                    intent = Intent(command, action)
                    step = decide(game, state, intent)
                except Refused as refused:
                    refusal = refused
                else:
                    counts[key], latest = count + 1, action
                    return intent, step
            raise policies.stuck(self._name, refusal)

        return take


class OwnTurns:
    """A user's policy gives a line as a script would, with whatever that line implies."""

    def __init__(
        self, own: OwnPolicy, game: Game, tactics: Tactics, sensible: Player, taken: Actions
    ) -> None:
        self._own, self._game, self._tactics = own, game, tactics
        self._sensible, self._taken = sensible, taken

    def begin(self, run: int, number: int, random: Random) -> Take:
        """`number` is that of the last step so far."""
        actions, ahead = self._taken.trial(), deque[Decided]()

        def take(state: Any, given: Command | None) -> Decided:
            nonlocal number
            if given:
                ahead.extend(advance(self._game, state, Intent(given), actions))
            elif not ahead:
                intent = self._own.ask(self._moment(state, number, random, actions), state, run)
                try:
                    ahead.extend(advance(self._game, state, intent, actions))
                except Refused as refusal:
                    raise self._own.illegal(intent, refusal, run, number) from None
            number += 1
            actions.take(ahead[0][0].action)
            return ahead.popleft()

        return take

    def _moment(self, state: Any, number: int, random: Random, actions: Actions) -> Moment:
        def is_legal(command: Command) -> bool:
            try:
                decide(self._game, state, Intent(command, actions.next_for(command)))
            except Refused:
                return False
            return True

        def sensible() -> Command:
            for command in filter(is_legal, self._sensible.choose(state, random)):
                return command
            raise policies.stuck(policies.SENSIBLE, None)

        def legal() -> Iterable[Command]:
            return filter(is_legal, offered(self._game, self._tactics.plays, state))

        return Moment(self._game, state, number, random, sensible, legal)
