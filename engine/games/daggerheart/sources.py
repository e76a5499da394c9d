"""Who is behind damage, each mark of HP, each fall, defeat and death."""

from engine.commands.daggerheart import Effect
from engine.events import abilities as shared
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import by_hand
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.changes import Transition
from engine.kernel.steps import Step
from engine.kernel.table import ChangeLeftOut
from engine.state.daggerheart import STANDING, Combat
from engine.stats.sources import GM, AbilityTracer, Source

_STRESS = "dh.stress"
#: The rules of HP that an ability has someone mark or pay, with no damage.
_TOLLS = (shared.RULE, MACHINE.rule, "dh.forced-armor", by_hand.RULE)


class Sources(AbilityTracer):
    def __init__(self) -> None:
        super().__init__(MACHINE)
        #: Who runs the ability or the action that is the cause.
        self._user: str | None = None
        #: By user and ability: the user and the cause that it broke in on.
        self._broken: dict[tuple[str, str], tuple[str | None, Source]] = {}
        #: By victim: the latest damage, and who is behind it.
        self._blows: dict[str, tuple[ev.DamageTaken, Source]] = {}
        #: By victim: who is behind the marks that wait for an answer, and the reaction that is due.
        self._tolls: dict[str, Source] = {}
        self._demands: dict[str, tuple[str | None, Source]] = {}
        #: By victim: who is behind the Stress that a feature's wound is about to bring.
        self._wounds: dict[str, Source] = {}
        #: Whose costs are being paid.
        self._paying: str | None = None

    def begin(self, step: Step, before: Combat) -> None:
        super().begin(step, before)
        actor = self._user = self.cause.who
        causes = [asked.cause for asked in before.questions]
        holds = [cause.hold for cause in causes if isinstance(cause, ev.AbilitiesOffered)]
        waiting = {hold.toll.who for hold in holds if hold.toll}
        self._tolls = {who: source for who, source in self._tolls.items() if who in waiting}
        if not before.questions:
            self._demands = {}
        self._wounds = {}
        match next((asked.cause for asked in before.questions if asked.who == actor), None):
            case shared.ChoiceAsked(frame=frame):
                self._runs(frame.who, frame.name)
            case ev.AbilitiesOffered(hold=ev.Hold(deed=ev.Deed(check=check))):
                self._rolls(check.who, check.kind)

    def source(self, transition: Transition) -> Source | None:
        self._follow(transition)
        match event := transition.event:
            case ev.DamageTaken():
                is_own = event.source == event.who
                source = (
                    self.behind(event.who, event.name or "") if is_own else Source(event.source)
                )
                self._blows[event.who] = event, source
                return self.loss(event.who, source)
            case ev.HPMarked():
                return self.loss(event.who, self._of_marks(event, transition.before))
            case ChangeLeftOut(who=str(who), field="hp-marked", relief=False):
                return self.latest_loss(who)
            case ev.Died(rule=MACHINE.rule):
                return self._against(event.who)
            case ev.Fell() | ev.Defeated():
                return self.fall(event.who)
            case ev.FellUnconscious() | ev.Died() | ev.Retired():
                was_up = transition.before.vitals[event.who].status == STANDING
                return self.fall(event.who) if was_up else self.after_fall(event.who)
        return None

    def _against(self, who: str) -> Source:
        """What a condition lets its holder do to others is the holder's doing."""
        return self.cause if who == self._user else Source(self._user)

    def _of_marks(self, event: ev.HPMarked, state: Combat) -> Source:
        if event.rule == _STRESS:
            return self._tolls.get(event.who, self._against(event.who))
        if event.rule in _TOLLS:
            user = event.source or event.who
            at_once = self._against(event.who) if user == self._user else Source(user)
            return self._tolls.get(event.who, at_once)
        if event.source is None:
            return GM
        blow, source = self._blows.get(event.who, (None, GM))
        if blow is None or blow.source != event.source:
            return Source(event.source)
        features = (f for f in state.sheets[event.source].features if f.name == blow.name)
        if any(_strains_on_a_wound(effect) for f in features for effect in f.effects):
            self._wounds[event.who] = source
        return source

    def _follow(self, transition: Transition) -> None:
        state = transition.before
        match event := transition.event:
            case ev.TriggerFired():
                self._broken[event.who, event.name] = self._user, self.cause
                self.fired(state, event.who, event.name, event.when)
                self._user = event.who
            case ev.FeatureUsed():
                if event.who != self._user:
                    self._broken[event.who, event.name] = self._user, self.cause
                self.used(state, event.who, event.name)
                self._user = event.who
            case shared.AbilityResumed():
                self._runs(event.who, event.name)
            case ev.DamageAltered() | ev.WoundAltered():
                self._goes_on(event.source, event.name)
            case ev.RollAltered() | ev.DamageRollAltered() | ev.TollPrevented() | ev.Redirected():
                self._goes_on(event.who, event.name)
            case ev.DualityRolled() | ev.AdversaryRolled():
                self._rolls(event.who, event.kind)
            case ev.RollSettled():
                self._rolls(event.check.who, event.check.kind)
            case ev.ReactionDemanded():
                self._demands[event.who] = (
                    event.source,
                    self.behind(event.source, event.feature.name),
                )
            case ev.StressMarked():
                self._strained(event.who)
            case ev.AbilitiesOffered(hold=ev.Hold(toll=ev.Toll(who=who))):
                self._strained(who)
                self._tolls.setdefault(who, self._against(who))
            case ev.ConditionApplied():
                self.given(event.who, event.condition.name)
        if not isinstance(event, ev.UsesChanged | ev.HopeSpent | ev.FearSpent):
            self._paying = event.who if isinstance(event, ev.FeatureUsed) else None

    def _strained(self, who: str) -> None:
        """No event says that a feature goes on after its wound."""
        if who != self._paying and who in self._wounds:
            self.cause = self._wounds.pop(who)
            self._user = self.cause.who

    def _runs(self, who: str, name: str) -> None:
        self._user, self.cause = who, self.behind(who, name)

    def _goes_on(self, who: str, name: str) -> None:
        """An ability has changed something, and what it broke in on goes on."""
        self._user, self.cause = self._broken.pop((who, name), (self._user, self.cause))

    def _rolls(self, who: str, kind: str) -> None:
        """What follows a reaction is the doing of whoever demanded it."""
        if kind == "reaction" and who in self._demands:
            self._user, self.cause = self._demands[who]
        elif who != self._user:
            self._user, self.cause = who, Source(who)


def _strains_on_a_wound(effect: Effect) -> bool:
    return (effect.gate, effect.kind, effect.resource) == ("on-wound", "mark", "stress")
