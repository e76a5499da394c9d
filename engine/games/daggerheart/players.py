"""What players may know of adversaries."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from attrs import evolve

from engine.events import abilities as shared
from engine.events import daggerheart as ev
from engine.games.daggerheart.story.harm import damage_words
from engine.games.daggerheart.story.rolls import _verdict
from engine.games.daggerheart.story.words import condition
from engine.kernel.changes import Transition
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.kernel.registry import Registry
from engine.kernel.rolls import Term
from engine.kernel.rulebook import Fields, Question
from engine.kernel.steps import Step
from engine.narration.phrases import MAJOR, PLAIN, Said
from engine.state import daggerheart as st
from engine.state.abilities import ABILITY, CHOICE_OF
from engine.state.daggerheart import Combat
from engine.viewer.audience import UNKNOWN, Players, Told, in_brief

_retells = Registry()


class ForPlayers(Players):
    """An adversary's marks are hidden too: at its defeat they would count its slots."""

    caption = msg("Players' copy")
    open_events = (
        *(ev.SpotlightPassed, ev.AdversarySpotlighted, ev.ReadinessChanged, ev.PCActed),
        *(ev.TokensSpent, ev.TokensRefilled, ev.FearGained, ev.FearSpent, ev.SessionStarted),
        *(ev.FeatureUsed, ev.AttackDeclared, ev.TagTeamStarted, ev.RollChosen, ev.Defeated),
        *(ev.ConditionIgnored, ev.ConditionEnded, ev.SceneWorsened),
        *(ev.RestTaken, ev.GroupJoined, ev.FreeSpotlightsChanged, ev.Summoned),
        *(ev.SideTaken, ev.Left, ev.Returned, ev.Redirected),
    )
    own_events = (
        *(ev.PCJoined, ev.WeaponGained, ev.ExperienceGained, ev.FeatureGained, ev.HopeGained),
        *(ev.HopeSpent, ev.DamageRolled, ev.DamageTaken, ev.ArmorMarked, ev.ArmorCleared),
        *(ev.TempArmorSet, ev.HPMarked, ev.HPCleared, ev.StressMarked, ev.StressCleared),
        *(ev.BecameVulnerable, ev.VulnerabilityEnded, ev.Fell, ev.BlazeBegan, ev.FellUnconscious),
        *(ev.ScarRolled, ev.ScarsChanged, ev.Retired, ev.RiskRolled, ev.DowntimeTaken),
        ev.DowntimeChanged,
        *(ev.StoodUp, ev.Died, ev.UsesChanged, ev.EffectRolled, ev.DamageAltered),
        *(ev.PartialSheetJoined, ev.SheetAmended, ev.WeaponAmended, ev.FeatureAmended),
        ev.ExperienceAmended,
        # An adversary's trigger may be declined, so its feature is named only once it is used.
        *(ev.TriggerFired, ev.QuestionAnswered, ev.HoldAnswered),
        *(ev.RollAltered, ev.DamageRollAltered, ev.DamageResisted, ev.WoundAltered),
        ev.TollPrevented,
        *(shared.CounterSet, shared.HabitSet, shared.ChoiceAsked, shared.OptionTaken),
        *(shared.FacesIgnored, shared.AbilityUnsure, shared.AbilityResumed),
    )
    retold = _retells
    foe_fields = ("kind", "side", "status", "conditions", "x", "y")
    own_fields = (
        *foe_fields,
        *("hp-marked", "hp-max", "stress-marked", "stress-max", "armor-marked", "armor"),
        *("hope", "hope-max", "evasion", "major", "severe", "scars", "tokens", "counters"),
    )
    fight_fields = ("fear", "spotlight", "waiting")
    open_questions = (st.ARMOR, st.CHOICE, st.SPLIT, st.BLAZE, st.DEATH_MOVE)

    def __init__(self, game: Game, state: Combat, sides: Sequence[str]) -> None:
        if sides:
            raise InputError(msg("Only the Stand system has sides to choose from."))
        #: Those whom the GM will make Hidden before anyone acts, and the squares already shown.
        self._hiding: frozenset[str] = frozenset()
        self._shown: dict[str, object] = {}
        #: The step that is being told, and whether a foe's roll or damage is under way in it.
        self.events: Sequence[Event] = ()
        self.foe_rolls = True

        def combatant(state: Combat, who: str) -> Fields:
            fields = game.describe_combatant(state, who)
            return {**fields, "x": None, "y": None} if self._off_the_map(state, who) else fields

        super().__init__(evolve(game, describe_combatant=combatant))

    def follow(self, history: History, first: int = 1) -> Iterator[Step]:
        """An ambusher is placed first and Hidden afterwards, and the players saw neither."""
        hiding = [frozenset[str]()]
        for step in reversed(history.path[first - 1 :]):
            is_act = hasattr(step.command, "actor")
            hiding.append(frozenset() if is_act else hiding[-1] | _hidden_by(step))
        self._hiding = frozenset()
        for step, before in history.walk(first):
            self._shown = {
                who: before.vitals[who].square
                for who in hiding[-1]
                if who in before.vitals and not self._off_the_map(before, who)
            }
            self._hiding = hiding.pop()
            self.events = step.events
            self.foe_rolls = not all(self.is_own(before, who) for who in _rollers(step, before))
            yield step

    def hides(self, step: Step) -> bool:
        return bool(_hidden_by(step))

    def questions(self, state: Combat) -> Iterable[Question]:
        """A question about a foe's ability would give it away."""
        return [
            q
            for q in self.game.questions(state)
            if q.kind in self.open_questions
            or (q.kind in (ABILITY, CHOICE_OF) and self.is_own(state, q.who))
        ]

    def secret_names(self, state: Combat) -> frozenset[str]:
        return super().secret_names(state) | set(state.scene.countdowns)

    def _held(self, state: Combat, who: str) -> Iterator[str]:
        sheet = state.sheets[who]
        yield from super()._held(state, who)
        for held in (sheet.weapons, sheet.features, sheet.experiences):
            yield from (each.name for each in held if each.name)

    def _is_hidden(self, state: Combat, who: str) -> bool:
        vitals = state.vitals[who]
        return (
            not self.is_own(state, who) and vitals.status == st.STANDING and vitals.has(st.HIDDEN)
        )

    def unseen(self, state: Combat, who: str) -> bool:
        about_to_be = who in self._hiding and not self.is_own(state, who)
        return about_to_be or self._is_hidden(state, who)

    def _off_the_map(self, state: Combat, who: str) -> bool:
        unmoved = state.vitals[who].square == self._shown.get(who)
        return self._is_hidden(state, who) or (self.unseen(state, who) and not unmoved)

    def is_own(self, state: Combat, who: str | None) -> bool:
        return who is not None and who in state.sheets and state.sheets[who].side == st.PARTY


def _hidden_by(step: Step) -> set[str]:
    applied = (e for e in step.events if isinstance(e, ev.ConditionApplied))
    return {e.who for e in applied if e.condition.name == st.HIDDEN}


def _rollers(step: Step, before: Combat) -> Iterator[str]:
    yield from (e.who for e in step.events if isinstance(e, ev.AdversaryRolled))
    holds = (getattr(asked.cause, "hold", None) for asked in before.questions)
    yield from (hold.deed.check.who for hold in holds if hold and hold.deed)


@_retells(ev.AdversaryJoined, ev.PartialSheetJoined)
def _joined(
    _: Players, transition: Transition, e: ev.AdversaryJoined | ev.PartialSheetJoined
) -> Told:
    in_play = e.who in transition.after.vitals
    return in_brief(transition, msg("{who} appears.", who=e.who)) if in_play else Told()


@_retells(ev.RangeDeclared, ev.Placed, ev.Repositioned, ev.LeftGrid)
def _located(players: ForPlayers, transition: Transition, e: ev.Placed) -> Told:
    """Nothing that says where a Hidden adversary is, or how far from someone."""
    named = filter(None, (e.who, getattr(e, "other", None)))
    unseen = any(players.unseen(transition.before, who) for who in named)
    return Told() if unseen else players.in_full(transition)


@_retells(ev.ConditionApplied)
def _conditioned(players: Players, transition: Transition, e: ev.ConditionApplied) -> Told:
    """How it ends is the GM's own prose, which often names a Difficulty."""
    return players.in_full(transition, condition=evolve(e.condition, special=None))


@_retells(ev.ReactionDemanded)
def _demanded(players: Players, transition: Transition, e: ev.ReactionDemanded) -> Told:
    own = players.is_own(transition.before, e.source)
    return players.in_full(transition, difficulty=e.difficulty if own else UNKNOWN)


@_retells(ev.EnvironmentEntered)
def _entered(_: Players, transition: Transition, e: ev.EnvironmentEntered) -> Told:
    return in_brief(transition, msg("The environment is {who}.", who=e.who))


@_retells(ev.DualityRolled)
def _duality_rolled(players: Players, transition: Transition, e: ev.DualityRolled) -> Told:
    """A foe's standing ability is never used, so it is never named."""
    state = transition.before
    known = {a.name for a in state.abilities.book.entries if _is_open(players, state, a.owner)}
    terms = tuple(
        Term("bonus", term.value) if term.kind == "ability" and term.name not in known else term
        for term in e.terms
    )
    return players.in_full(transition, results=_unseen(players, state, e.results), terms=terms)


def _unseen(players: Players, state: Combat, results: Sequence[ev.Result]) -> tuple[ev.Result, ...]:
    return tuple(
        r if players.is_own(state, r.target) else evolve(r, needed=UNKNOWN) for r in results
    )


def _is_open(players: Players, state: Combat, owner: str | None) -> bool:
    """A house rule is everyone's."""
    return owner is None or players.is_own(state, owner)


@_retells(ev.RollSettled)
def _settled(players: Players, transition: Transition, e: ev.RollSettled) -> Told:
    if not e.check.is_duality:
        return _adversary_rolled(players, transition, e.check, e.rule) if e.changed else Told()
    results = _unseen(players, transition.before, e.check.results)
    return players.in_full(transition, check=evolve(e.check, results=results))


@_retells(shared.AbilityGained)
def _gained(players: Players, transition: Transition, e: shared.AbilityGained) -> Told:
    return players.in_full(transition) if _is_open(players, transition.before, e.who) else Told()


@_retells(shared.AbilityPaused)
def _paused(players: Players, transition: Transition, e: shared.AbilityPaused) -> Told:
    own = players.is_own(transition.before, e.frame.source)
    return players.in_full(transition) if own else Told()


@_retells(ev.AbilitiesOffered)
def _offered(players: Players, transition: Transition, e: ev.AbilitiesOffered) -> Told:
    own = tuple(offer for offer in e.hold.offers if players.is_own(transition.before, offer.who))
    return players.in_full(transition, hold=evolve(e.hold, offers=own)) if own else Told()


@_retells(shared.FacesRolled)
def _faces_rolled(players: ForPlayers, transition: Transition, e: shared.FacesRolled) -> Told:
    """A PC's ability may throw a foe's own dice again."""
    own = players.is_own(transition.before, e.who) and not players.foe_rolls
    return players.in_full(transition) if own else Told()


@_retells(ev.DamageRollAltered)
def _damage_roll_altered(_: Players, transition: Transition, e: ev.DamageRollAltered) -> Told:
    return Told() if e.targets else in_brief(transition, msg("The damage is {n}.", n=e.left))


@_retells(ev.AdversaryRolled)
def _adversary_rolled(
    _: Players, transition: Transition, e: ev.AdversaryRolled | ev.Check, rule: str = ""
) -> Told:
    """Neither die nor total: on a natural 20, the total alone would give the bonus."""

    def words(result: ev.Result) -> object:
        verdict = _verdict(e.kind, result)
        if result.target is None:
            return msg("{who} rolls: {verdict}.", who=e.who, verdict=verdict)
        return msg(
            "{who} rolls against {target}: {verdict}.",
            who=e.who,
            target=result.target,
            verdict=verdict,
        )

    lines = [Said(MAJOR if r.critical else PLAIN, words(r)) for r in e.results]
    return Told(lines, (), [e.rule if isinstance(e, ev.AdversaryRolled) else rule])


@_retells(ev.DamageRolled)
def _damage_rolled(_: Players, transition: Transition, e: ev.DamageRolled) -> Told:
    return in_brief(transition, msg("The damage is {n}.", n=e.amount))


@_retells(ev.DamageTaken)
def _damage_taken(players: ForPlayers, transition: Transition, e: ev.DamageTaken) -> Told:
    """Before resistance, and without the rule, which may name a feature."""
    earlier = list(takewhile(lambda event: event is not e, players.events))
    whole = sum(e.amounts)
    for event in reversed(earlier):
        if isinstance(event, ev.DamageTaken):
            break
        if isinstance(event, ev.DamageResisted) and event.who == e.who:
            whole = event.incoming
    summed = evolve(e, amounts=(whole,) if e.amounts else ())
    words = msg("{who} takes {damage}.", who=e.who, damage=damage_words(summed))
    return Told([Said(PLAIN, words)])


@_retells(ev.BecameVulnerable)
def _vulnerable(_: Players, transition: Transition, e: ev.BecameVulnerable) -> Told:
    return Told([Said(PLAIN, msg("{who} is {name}.", who=e.who, name=condition(st.VULNERABLE)))])


@_retells(ev.StoodUp)
def _stood_up(_: Players, transition: Transition, e: ev.StoodUp) -> Told:
    return in_brief(transition, msg("{who} stands again.", who=e.who), MAJOR)
