"""One run: the fight played from the starting step to its end."""

from collections import deque
from collections.abc import Sequence
from hashlib import blake2b
from os import urandom
from random import Random
from typing import Any, NamedTuple

from attrs import field, frozen

from engine.commands.core import Simulated
from engine.installed import game_named
from engine.kernel import limits
from engine.kernel.intents import Intent
from engine.kernel.records import Command
from engine.kernel.steps import Actions, decide
from engine.kernel.table import STANDING, Setting
from engine.simulation import policies
from engine.simulation.tactics import Tactics
from engine.simulation.turns import Decided, turns_for

Taken = list[Decided]


@frozen
class Study:
    """All that a worker needs to play any run. It crosses process boundaries."""

    system: str
    state: Any
    #: The number of the step that it starts after, and the action ids taken by then.
    step: int
    actions: Actions
    seed: int
    policy: "str | policies.Policy"
    limit: int
    options: tuple[Setting, ...] = ()
    #: With None, nobody is given a position.
    distance: str | None = None
    #: By this a worker knows another chunk of the study that it has already prepared for.
    token: bytes = field(factory=lambda: urandom(16))

    def seed_of(self, run: int) -> int:
        digest = blake2b(f"{self.seed}\0run {run}".encode(), digest_size=8).digest()
        return int.from_bytes(digest) & limits.SEED


class Ending(NamedTuple):
    state: Any
    #: The one side left standing. There is none in a draw, or in a fight that was cut off.
    winner: str | None
    cut_off: bool
    steps: int
    length: int
    events: int
    #: The names of the abilities that were played.
    shown: set[str]


class Playout:
    def __init__(self, study: Study) -> None:
        self.study = study
        self.game = game_named(study.system)
        self.tactics = game_named(study.system).part(Tactics)
        self.sides = self.tactics.sides(study.state)
        #: The resources that each combatant has.
        self.resources = {
            who: [name for name in self.tactics.resources if fields[name] is not None]
            for who in study.state.vitals
            for fields in [self.game.describe_combatant(study.state, who)]
        }
        self._turns = turns_for(study.policy, self.game, self.tactics, study.actions)
        self._opening = self._placings(study.state)

    def _placings(self, state: Any) -> Sequence[Command]:
        distance = self.study.distance
        return self.tactics.placings(state, distance) if distance and not state.questions else ()

    def play(self, run: int, record: Taken | None = None) -> Ending:
        """Nothing but the study and the run's number decides what happens."""
        study, tactics = self.study, self.tactics
        seed = study.seed_of(run)
        intent = Intent(Simulated(seed, study.options), study.actions.latest)
        step = decide(self.game, study.state, intent)
        take = self._turns.begin(run, study.step + 1, Random(seed))
        state, events, steps = step.state, len(step.events), 0
        length, beat, limit = int(tactics.under_way(state)), tactics.beat, study.limit
        one = other = ""
        placings, shown = deque(self._opening), set[str]()
        while True:
            if record is not None:
                record.append((intent, step))
            vitals = state.vitals
            # While two of different sides still stand, there is no need to look at the rest.
            if not (one and vitals[one].status == STANDING == vitals[other].status):
                champions = tactics.champions(state)
                if len(champions) > 1:
                    one, other, *_ = champions.values()
                elif not state.questions:
                    winner = next(iter(champions), None)
                    return Ending(state, winner, False, steps, length, events, shown)
            if steps == limit:
                return Ending(state, None, True, steps, length, events, shown)
            placings = placings or deque(self._placings(state))
            placing = placings.popleft() if placings else None
            intent, step = take(state, placing)
            state = step.state
            events += len(step.events)
            if placing is None:
                steps += 1
                length += beat is None or beat in map(type, step.events)
                if tactics.shown:
                    shown.update(tactics.shown(step.events))
