"""Who is behind each loss of HP or DUR, each fall and each death. A Stand's doing is its user's."""

from engine.events import abilities as shared
from engine.events import stand as ev
from engine.games.stand.rules.machine import MACHINE
from engine.kernel.changes import Transition
from engine.kernel.steps import Step
from engine.kernel.table import ChangeLeftOut, ValueCompleted
from engine.state.stand import Combat
from engine.stats.sources import GM, AbilityTracer, Source


class Sources(AbilityTracer):
    def __init__(self) -> None:
        super().__init__(MACHINE)
        #: An effect names only its skill or ability. This is the latest user of each.
        self._users: dict[str, str] = {}
        #: The user and the source of an effect whose damage has not landed.
        self._dealing: tuple[str | None, Source] | None = None
        #: Whether a change that the record leaves out would now be part of a gain.
        self._is_gain = False

    def begin(self, step: Step, before: Combat) -> None:
        super().begin(step, before)
        for asked in before.questions:
            if asked.who != self.cause.who:
                continue
            if isinstance(asked.cause, shared.ChoiceAsked):
                self._users[asked.cause.name] = asked.cause.frame.who
            elif asked.strike:
                self._strikes(asked.strike)
            return

    def _strikes(self, strike: ev.Strike) -> None:
        self.cause = Source(strike.who)
        self._users |= {outcome.skill: strike.who for outcome in strike.outcomes}

    def source(self, transition: Transition) -> Source | None:
        self._follow(transition)
        match event := transition.event:
            case ev.HPLost() | ev.DURAbsorbed() | ev.DamageUndivided():
                return self.loss(event.who, self.cause)
            case ChangeLeftOut(who=str(who), field="hp" | "dur") if not self._is_gain:
                return self.loss(who, self.cause)
            case ev.HPSet() | ev.DURSet() | ev.CharacterAmended() | ev.StandAmended():
                is_loss = _lowers(transition, event.who)
                return self.loss(event.who, self.cause) if is_loss else None
            case ev.Died(limit=None):
                return self.after_fall(event.who)
            case ev.DyingStarted() | ev.Died():
                return self.fall(event.who)
        return None

    def _follow(self, transition: Transition) -> None:
        state = transition.before
        match event := transition.event:
            case ev.HitRolled() | ev.HitsDealt() | ev.DamageWritten():
                self.cause, self._dealing = Source(event.who), None
            case ev.SkillUsed():
                self.cause, self._users[event.skill] = Source(event.who), event.who
            case shared.AbilityTriggered():
                self.fired(state, event.who, event.name, event.when)
                self._users[event.name] = event.who
            case shared.AbilityUsed() | ev.AbilityApplied():
                self.used(state, event.who, event.name)
                self._users[event.name] = event.who
            case shared.AbilityResumed():
                self._users[event.name] = event.who
            case ev.EffectApplied(outcome=outcome):
                # With no skill, it has the name of whoever acted.
                user = self._users.get(outcome.skill) or state.bodies.get(outcome.skill)
                self.cause = self.behind(user, outcome.skill) if user else self.cause
                self._dealing = (user, self.cause) if outcome.kind == "deal" else None
            case ev.DamageLanded():
                user, source = self._dealing or (None, GM)
                self.cause = source if user == event.who else Source(event.who)
                self._dealing = None
            case ev.DamageRuled():
                self.cause = GM
            case ev.ConditionApplied():
                self.given(event.who, event.label.name)
        if not isinstance(event, ChangeLeftOut | ValueCompleted):
            self._is_gain = isinstance(event, ev.Revived | ev.HPSet | ev.DURSet)


def _lowers(transition: Transition, who: str) -> bool:
    """Of a number that was unknown, only 0 or less is sure to be a loss."""
    before, after = transition.before.vitals[who], transition.after.vitals[who]
    pairs = (before.hp, after.hp), (before.dur, after.dur)
    return any(now is not None and now < (1 if was is None else was) for was, now in pairs)
