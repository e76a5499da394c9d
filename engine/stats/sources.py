"""Who is behind each loss and fall. Few events say, so it is traced through the fight."""

from typing import Any, NamedTuple

from engine.abilities.machine import Machine
from engine.kernel.changes import Transition
from engine.kernel.names import fold
from engine.kernel.steps import Step


class Source(NamedTuple):
    #: None for the GM.
    who: str | None


GM = Source(None)


class Tracer:
    """It is given each step of one line of play, and then that step's events. This finds none."""

    def begin(self, step: Step, before: Any) -> None:
        pass

    def source(self, transition: Transition) -> Source | None:
        """Of what the event does to its `who`, if that is harm."""
        return None


class AbilityTracer(Tracer):
    """What the games that have the ability machine share."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        #: Whose doing the events now are.
        self.cause = GM
        #: By victim: the latest loss of this step, and the latest fall.
        self._losses: dict[str, Source] = {}
        self._falls: dict[str, Source] = {}
        #: By holder and condition.
        self._givers: dict[tuple[str, str], Source] = {}
        #: By user and ability: who is behind its latest use, and the triggers not yet paid for.
        self._behind: dict[tuple[str, str], Source] = {}
        self._fired: set[tuple[str, str]] = set()

    def begin(self, step: Step, before: Any) -> None:
        actor = getattr(step.command, "actor", None)
        self.cause = Source(actor and self._machine.creature(before, actor))
        self._losses = {}
        if not before.questions:
            self._fired = set()

    def loss(self, who: str, source: Source) -> Source:
        self._losses[who] = source
        return source

    def latest_loss(self, who: str) -> Source:
        return self._losses.get(who, self.cause)

    def fall(self, who: str) -> Source:
        self._falls[who] = self.latest_loss(who)
        return self._falls[who]

    def after_fall(self, who: str) -> Source:
        """What a fall leads to is the doing of whoever brought it."""
        return self._falls.get(who, self.cause)

    def given(self, who: str, condition: str) -> None:
        self._givers[who, fold(condition)] = self.cause

    def behind(self, who: str, name: str) -> Source:
        return self._behind.get((who, name), Source(who))

    def fired(self, state: Any, who: str, name: str, hook: str) -> None:
        self._fired.add((who, name))
        self.cause = self._behind[who, name] = self._giver(state, who, name, hook)

    def used(self, state: Any, who: str, name: str) -> None:
        if (who, name) not in self._fired:
            self._behind[who, name] = self._giver(state, who, name, None)
        self._fired.discard((who, name))
        self.cause = self.behind(who, name)

    def _giver(self, state: Any, who: str, name: str, hook: str | None) -> Source:
        """A condition's rule is run by its holder, and is the doing of whoever gave it."""
        abilities = self._machine.index(state).abilities
        # A rule in the middle of a roll fires no trigger, so its hook is not known.
        is_any = hook is None and (who, fold(name)) not in abilities
        found = (
            (source, passage.condition)
            for (owner, named), ability in abilities.items()
            if named == fold(name)
            for passage in ability.passages
            if passage.condition and (is_any or (passage.hook or None) == hook)
            for _, source in self._machine.holders(state, owner, passage.condition, [who])
        )
        source, condition = next(found, (who, ""))
        # The rules name the holder where the condition itself names nobody.
        fallback = self._givers.get((who, fold(condition))) if source == who else None
        return fallback or Source(source)
