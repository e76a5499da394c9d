"""What a command sets off: triggers, countdowns, the ends of conditions, and then the Spotlight."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.abilities import calls, triggers
from engine.abilities.calls import Call
from engine.abilities.hooks import Happening
from engine.abilities.scope import Facts
from engine.commands.abilities import GmUses
from engine.commands.daggerheart.features import BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    actions,
    armor,
    countdowns,
    deeds,
    duality,
    facts,
    happenings,
    marks,
    released,
)
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import FIGHT_END
from engine.kernel.names import fold
from engine.state.daggerheart import FEAR, GM, PLAYERS, Combat


def follow(step: OpenStep, before: Combat) -> None:
    walk = _Walk(step, before)
    walk.on()
    if walk.action_roll:
        duality.yield_spotlight(step, walk.action_roll.tone, walk.action_roll.success)
    if (free := step.state.scene.free_spotlights) and step.state.spotlight == PLAYERS:
        # The first spotlight of a GM turn is free anyway, and is one of the feature's.
        step.emit(ev.SpotlightPassed(GM, "feature"))
        step.emit(ev.FreeSpotlightsChanged(free - 1))
    if walk.index < len(step.events):
        walk.on()


class _Walk:
    """It goes through the step's events, and through those that they bring on."""

    __slots__ = (
        "action_roll",
        "before",
        "finished",
        "gained",
        "index",
        "scanned",
        "step",
        "typed",
        "wounds",
    )

    def __init__(self, step: OpenStep, before: Combat) -> None:
        self.step, self.before = step, before
        self.index = 0
        #: How many of the events are the command's own.
        self.typed = len(step.events)
        #: The latest HP that each creature has marked, with the damage that it came from.
        self.wounds: dict[str, tuple[ev.HPMarked, ev.Blow | None]] = {}
        self.action_roll: ev.Check | None = None
        self.finished: set[int] = set()
        #: The index at which each creature gained each new condition, among the `scanned` events.
        self.gained: dict[tuple[str, str], int] = {}
        self.scanned = 0

    def on(self) -> None:
        """Until none is left, and no ability that waited can go on."""
        step, (stood, deed) = self.step, self.step.notes.get(deeds.STOOD, (-1, None))
        while True:
            while self.index < len(step.events):
                if see := _SEES.get(type(event := step.events[self.index])):
                    see(self, event)
                if self.index == stood:
                    self._rolled(deed)
                self.index += 1
            marks.refit(step)
            if self.index == len(step.events) and not calls.resume_one(MACHINE, step):
                break
        triggers.settle(MACHINE, step)

    def _rolled(self, deed: ev.Deed) -> None:
        step, check = self.step, deed.check
        rollers = [arm.who for arm in deed.arms] or [check.who]
        if actions.is_action_roll(check):
            self.action_roll = check
            for who in rollers if check.tone not in (FEAR, None) else ():
                self._end_conditions(who, "hope-roll")
            countdowns.after_action_roll(step, check.tone, check.success)
            self._fire(happenings.of_action_roll(step.state, check, rollers))
        elif check.kind == "reaction":
            self._tell("reacts", check.who, facts.of_check(step.state, check))
        if (deed.arms or "attack" in check.flags) and facts.ROLL_ONLY not in check.flags:
            countdowns.after_attack(step)
            aimed_at = deed.use.targets if deed.use else ()
            for who in rollers:
                self._fire(happenings.of_attack(step.state, check, who, aimed_at))

    def damaged(self, e: ev.DamageTaken) -> None:
        self._fire(
            happenings.of_damage(self.step.state, e, self.step.notes[armor.FROM, self.index])
        )

    def wounded(self, e: ev.HPMarked) -> None:
        step = self.step
        blow: Any = step.notes.get((armor.FROM, self.index))
        self.wounds[e.who] = e, blow
        if e.rule == "core.ruling":
            return
        for feature in step.state.sheets[blow.source].features if blow and blow.source else ():
            # Of a feature that attacks, only the attack's wound counts.
            if feature.name == blow.name and not (feature.weapon and blow.kind == "effect"):
                call = Call(MACHINE, step, blow.source, blow.source, feature.name, (e.who,))
                call.run(released.after_wound(feature, e.amount))
        self._fire(happenings.of_wound(step.state, e, blow))

    def defeated(self, e: ev.Defeated | ev.Fell) -> None:
        self._fire(happenings.of_defeat(self.step.state, e.who, self.wounds.get(e.who)))

    def spotlighted(self, e: ev.AdversarySpotlighted) -> None:
        self._end_conditions(e.who, "next-action")
        self._tell("spotlighted", e.who)

    def passed(self, e: ev.SpotlightPassed) -> None:
        self._tell("gm-turn" if e.holder == GM else "players-turn")

    def ticked(self, e: ev.CountdownTicked) -> None:
        if e.amount and not e.left:
            self._tell("countdown", "", {"with": (e.name,)})

    def acted(self, e: ev.PCActed) -> None:
        self._end_conditions(e.who, "next-action")

    def moved(self, e: ev.Repositioned) -> None:
        self._tell("moves", e.who)

    def conditioned(self, e: ev.ConditionApplied) -> None:
        self._tell("gains-condition", e.who, {"with": (e.condition.name,), "gainer": (e.who,)})

    def counted(self, e: Any) -> None:
        hook, until = _COUNTED[type(e)]
        if e.amount and until:
            self._end_conditions(e.who, until)
        if e.amount and e.rule != "core.ruling":
            self._tell(hook, e.who, {"amount": e.amount})

    def used(self, e: ev.UsesChanged) -> None:
        """Uses also come back, and the GM corrects them."""
        spent = e.used > self.before.abilities.uses.get((e.who, e.name), 0)
        if spent and not isinstance(self.step.command, GmUses):
            self._tell("spends-use", e.who, {"use": (e.who, e.name)})

    def rested(self, e: ev.RestTaken) -> None:
        for who in self.step.state.vitals:
            self._end_conditions(who, "rest", FIGHT_END, *["long-rest"] * (e.length == "long"))
        self._tell("rest", "", {e.length: True})

    def began(self, _: ev.SessionStarted) -> None:
        for who in self.step.state.vitals:
            self._end_conditions(who, "session")
        self._tell("session")

    def fired(self, e: ev.TriggerFired) -> None:
        """The effects that a feature has beside altering something: once, for all that it met."""
        if e.when not in BEFORE or self.index in self.finished:
            return
        own = {
            n: other
            for n, other in enumerate(self.step.events[self.index :], self.index)
            if isinstance(other, ev.TriggerFired) and (other.who, other.name) == (e.who, e.name)
        }
        self.finished |= own.keys()
        feature = next(f for f in self.step.state.sheets[e.who].features if f.name == e.name)
        met = tuple(target for one in own.values() for target in one.targets)
        call = Call(MACHINE, self.step, e.who, e.who, e.name, met)
        call.origin = feature
        call.run(released.as_used(feature).body.items)

    def _end_conditions(self, who: str, *ends: str) -> None:
        """A condition that came after the event is not ended by it."""
        vitals, events = self.step.state.vitals.get(who), self.step.events
        for held in vitals.conditions if vitals else ():
            if held.until in ends and ev.ConditionApplied(who, held) not in events[self.index :]:
                self.step.emit(ev.ConditionEnded(who, held))

    def _tell(self, hook: str, who: str = "", known: Facts | None = None) -> None:
        self._fire([[Happening(hook, who, None, known or {})]])

    def _fire(self, each: Iterable[list[Happening]]) -> None:
        step = self.step
        for happened in each if step.state.abilities.book.entries else ():
            if happened and MACHINE.waits_for(step.state, happened[0].hook):
                # An attack ends Hidden and may bring a condition: those before it are what count.
                earlier = self.before if self.index < self.typed else step.state
                late = self._too_late() if step.state.abilities.book.programs else frozenset()
                seen = [
                    one._replace(earlier=earlier, before=self.before, too_late=late)
                    for one in happened
                ]
                triggers.fire(MACHINE, step, seen)

    def _too_late(self) -> frozenset[tuple[str, str]]:
        """The conditions that are new since the event at hand."""
        for at, e in enumerate(self.step.events[self.scanned :], self.scanned):
            if isinstance(e, ev.ConditionApplied) and not MACHINE.has(
                self.before, e.who, e.condition.name
            ):
                self.gained.setdefault((e.who, fold(e.condition.name)), at)
        self.scanned = len(self.step.events)
        return frozenset(held for held, at in self.gained.items() if at > self.index)


#: The hook of each, and the conditions that it ends.
_COUNTED: dict[type, tuple[str, str]] = {
    ev.HPCleared: ("clears-hp", "hp-cleared"),
    ev.StressCleared: ("clears-stress", "stress-cleared"),
    ev.StressMarked: ("marks-stress", ""),
    ev.ArmorMarked: ("marks-armor", ""),
    ev.HopeGained: ("gains-hope", ""),
    ev.HopeSpent: ("spends-hope", ""),
}
_SEES: dict[type, Callable[[_Walk, Any], None]] = {
    ev.DamageTaken: _Walk.damaged,
    ev.HPMarked: _Walk.wounded,
    ev.Defeated: _Walk.defeated,
    ev.Fell: _Walk.defeated,
    ev.AdversarySpotlighted: _Walk.spotlighted,
    ev.SpotlightPassed: _Walk.passed,
    ev.CountdownTicked: _Walk.ticked,
    ev.PCActed: _Walk.acted,
    ev.Repositioned: _Walk.moved,
    ev.ConditionApplied: _Walk.conditioned,
    ev.UsesChanged: _Walk.used,
    ev.RestTaken: _Walk.rested,
    ev.SessionStarted: _Walk.began,
    ev.TriggerFired: _Walk.fired,
    **dict.fromkeys(_COUNTED, _Walk.counted),
}
