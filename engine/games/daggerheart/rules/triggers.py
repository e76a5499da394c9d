"""What a command sets off: triggers, countdowns, the ends of conditions, and then the Spotlight."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from engine.commands.daggerheart import TagTeam
from engine.commands.daggerheart.features import BEFORE
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import (
    costs,
    countdowns,
    duality,
    effects,
    features,
    trigger_events,
    trigger_tests,
)
from engine.games.daggerheart.rules.base import OpenStep, can_be_attacked
from engine.games.daggerheart.rules.trigger_events import Happening, Harm
from engine.games.daggerheart.rules.trigger_tests import Watcher
from engine.kernel.records import Event
from engine.state.daggerheart import FEAR, GM, PLAYERS, Combat

_FROM_DAMAGE = ("dh.thresholds", "dh.minion", "core.outcome")


def follow(step: OpenStep, before: Combat) -> None:
    """Go through the step's events, and through those that they bring on, until none is left."""
    chain = _Chain(step, before)
    # The list grows as it is walked.
    for chain.index, event in enumerate(step.events):
        if see := _SEES.get(type(event)):
            see(chain, event)
    if step.state.scene.chain and not step.state.questions:
        step.emit(ev.ChainEnded())
    if chain.outcome:
        duality.yield_spotlight(step, *chain.outcome)
    if (free := step.state.scene.free_spotlights) and step.state.spotlight == PLAYERS:
        # The first spotlight of a GM turn is free anyway, and is one of the feature's.
        step.emit(ev.SpotlightPassed(GM, "feature"))
        step.emit(ev.FreeSpotlightsChanged(free - 1))


class _Chain:
    __slots__ = ("before", "finished", "harm", "index", "outcome", "step", "typed")

    def __init__(self, step: OpenStep, before: Combat) -> None:
        self.step, self.before = step, before
        self.index = 0
        #: How many of the events are the command's own.
        self.typed = len(step.events)
        #: The latest damage to each creature, which the HP that it marks come from.
        self.harm: dict[str, Harm] = {}
        #: The tone and success of the action roll, if there was one.
        self.outcome: tuple[str | None, bool] | None = None
        self.finished: set[int] = set()

    def _closed(self, who: str, kind: str) -> Event:
        return next(q.cause for q in self.before.questions if (q.who, q.kind) == (who, kind))

    def answered(self, e: ev.QuestionAnswered) -> None:
        if isinstance(offer := self._closed(e.who, e.question), ev.ArmorOffered):
            self.harm[e.who] = offer

    def rolled(self, e: ev.DualityRolled | ev.AdversaryRolled) -> None:
        if isinstance(e, ev.DualityRolled) and e.kind in ("attack", "action") and not e.is_blaze:
            self._action_roll([e.who], e.tone, duality.succeeded(e))
        if e.kind == "attack":
            self._attack([e.who], [(result.target or "", result.success) for result in e.results])

    def chosen(self, e: ev.RollChosen) -> None:
        if isinstance(command := self.step.command, TagTeam):
            rollers = [command.actor, command.partner]
        else:
            offer = self._closed(e.who, "tag-team")
            assert isinstance(offer, ev.ChoiceOffered)
            rollers = [candidate.who for candidate in offer.candidates]
        self._action_roll(rollers, e.tone, e.success)
        self._attack(rollers, [(e.target, e.success)])

    def _action_roll(self, rollers: list[str], tone: str | None, success: bool) -> None:
        self.outcome = tone, success
        for who in rollers if tone not in (FEAR, None) else ():
            self._end_conditions(who, "hope-roll")
        if self.step.state.scene.countdowns:
            countdowns.after_action_roll(self.step, tone, success)
        if self.step.state.scene.watches(*rollers):
            self._fire(trigger_events.of_action_roll(rollers, tone, success))

    def _attack(self, attackers: list[str], outcomes: list[tuple[str, bool]]) -> None:
        if self.step.state.scene.countdowns:
            countdowns.after_attack(self.step)
        for who in attackers:
            self._fire(trigger_events.of_attack(self.step, who, outcomes))

    def damaged(self, e: ev.DamageTaken) -> None:
        self.harm[e.who] = e
        if self.step.state.scene.watches(e.who):
            self._fire(trigger_events.of_damage(e))

    def wounded(self, e: ev.HPMarked) -> None:
        if e.rule == "core.ruling":
            return
        harm = self.harm.pop(e.who, None) if e.rule in _FROM_DAMAGE else None
        if harm and harm.source:
            for feature in self.step.state.sheets[harm.source].features:
                # Of a feature that attacks, only the attack's wound counts.
                if feature.name == harm.name and not (feature.weapon and harm.kind == "effect"):
                    effects.after_wound(self.step, harm.source, feature, e.who, e.amount)
        if self.step.state.scene.watches(e.who, e.source):
            self._fire(trigger_events.of_wound(e, harm))

    def defeated(self, e: ev.Defeated | ev.Fell) -> None:
        self._fire(trigger_events.of_defeat(e.who, self.step.events[: self.index]))

    def spotlighted(self, e: ev.AdversarySpotlighted) -> None:
        self._end_conditions(e.who, "next-action")
        self._fire([Happening("spotlighted", e.who)])

    def ticked(self, e: ev.CountdownTicked) -> None:
        if e.amount and not e.left:
            self._fire([Happening("countdown", e.name)])

    def acted(self, e: ev.PCActed) -> None:
        self._end_conditions(e.who, "next-action")

    def cleared(self, e: ev.HPCleared | ev.StressCleared) -> None:
        if e.amount:
            until = "hp-cleared" if isinstance(e, ev.HPCleared) else "stress-cleared"
            self._end_conditions(e.who, until)

    def rested(self, _: ev.RestTaken) -> None:
        for who in self.step.state.vitals:
            self._end_conditions(who, "rest")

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
        effects.run(self.step, e.who, feature, [t for one in own.values() for t in one.targets])

    def _end_conditions(self, who: str, until: str) -> None:
        """A condition that came after the event is not ended by it."""
        vitals, events = self.step.state.vitals.get(who), self.step.events
        for held in vitals.conditions if vitals else ():
            if held.until == until and ev.ConditionApplied(who, held) not in events[self.index :]:
                self.step.emit(ev.ConditionEnded(who, held))

    def _fire(self, happened: Iterable[Happening]) -> None:
        step = self.step
        for when, subject, others, hp in happened if step.state.scene.triggers else ():
            if when not in step.state.scene.triggers:
                continue
            # An attack ends Hidden and may bring a condition: those before it are what count.
            earlier = self.before if self.index < self.typed else step.state
            met: dict[tuple[str, str], list[Watcher]] = {}
            for other, facts in others:
                for watcher in trigger_tests.watchers(
                    step.state, when, subject, other, facts, earlier
                ):
                    met.setdefault((watcher.who, watcher.feature.name), []).append(watcher)
            for found in met.values():
                _fire(step, list(dict.fromkeys(found)), subject, hp)


_SEES: dict[type, Callable[[_Chain, Any], None]] = {
    ev.QuestionAnswered: _Chain.answered,
    ev.DualityRolled: _Chain.rolled,
    ev.AdversaryRolled: _Chain.rolled,
    ev.RollChosen: _Chain.chosen,
    ev.DamageTaken: _Chain.damaged,
    ev.HPMarked: _Chain.wounded,
    ev.Defeated: _Chain.defeated,
    ev.Fell: _Chain.defeated,
    ev.AdversarySpotlighted: _Chain.spotlighted,
    ev.CountdownTicked: _Chain.ticked,
    ev.PCActed: _Chain.acted,
    ev.HPCleared: _Chain.cleared,
    ev.StressCleared: _Chain.cleared,
    ev.RestTaken: _Chain.rested,
    ev.TriggerFired: _Chain.fired,
}


def _fire(step: OpenStep, found: Sequence[Watcher], subject: str, hp: int) -> None:
    """One feature, for the creatures that meet its trigger.

    In all that one action sets off, it fires once for each creature, and never for or through
    one that was summoned meanwhile. So nothing loops.
    """
    state, (who, feature, _) = step.state, found[0]
    chain, trigger = state.scene.chain, feature.trigger
    assert trigger
    found = [
        watcher
        for watcher in found
        if chain.isdisjoint(
            ((who, feature.name, watcher.other or ""), (who, "", ""), (watcher.other, "", ""))
        )
    ]
    if (
        not found
        or trigger.countdown not in (None, subject)
        or not (trigger_tests.is_last_act(trigger) or trigger_tests.is_up(state, who))
        or not costs.can_pay(state, who, feature)
    ):
        return
    others = tuple(watcher.other for watcher in found if watcher.other)
    present = tuple(other for other in others if other in state.vitals)
    # A feature that answers someone has nobody to answer after a fall or a landslide.
    if features.answers(feature) and _is_wasted(state, feature, present):
        return
    step.emit(ev.TriggerFired(who, feature.name, trigger.when, others))
    for watcher in found:
        trigger_tests.note_unknown_range(step, watcher)
    targets = features.implied_targets(state, who, feature, present)
    if feature.weapon or targets is None or trigger.optional or not costs.is_free(feature):
        step.emit(ev.TriggerOffered(who, feature, present, False, hp))
    elif effects.has_dice(feature) and (targets or not _all_need_targets(feature)):
        # The table's dice need a line of their own.
        step.emit(ev.TriggerOffered(who, feature, targets, True, hp))
    else:
        costs.pay_for(step, who, feature)
        effects.run(step, who, feature, targets, hp=hp)


def _all_need_targets(feature: ev.Feature) -> bool:
    return bool(feature.effects) and all(map(effects.has_targets, feature.effects))


def _is_wasted(state: Combat, feature: ev.Feature, present: tuple[str, ...]) -> bool:
    if feature.weapon:
        return not any(can_be_attacked(state, other) for other in present)
    return not present and _all_need_targets(feature)
