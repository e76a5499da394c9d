"""What players may know of the other sides."""

from collections.abc import Iterable, Iterator

from engine.events import abilities as shared
from engine.events import stand as ev
from engine.games.stand.story.abilities import revised_outcome
from engine.games.stand.story.attacks import attack_opening, check_words, hits_avoided
from engine.games.stand.story.sheets import joins
from engine.kernel.changes import Transition
from engine.kernel.messages import joined, msg
from engine.kernel.registry import Registry
from engine.kernel.rulebook import Question
from engine.narration.phrases import MAJOR, PLAIN, Said, sentences
from engine.state.stand import COUNTER, DEFENCE, FREE_ATTACK, Combat
from engine.viewer.audience import UNKNOWN, Players, Told, in_brief
from engine.viewer.sided import Sided

_retells = Registry()


class ForPlayers(Sided):
    """The game has no GM's side, so the players' are named. By default it is the first one."""

    open_events = (
        *(ev.OrderSet, ev.RoundStarted, ev.TurnStarted, ev.TurnEnded, ev.PASpent, ev.PACommitted),
        *(ev.ActionTaken, ev.SkillPrepared, ev.PreparationEnded, ev.SkillUsed, ev.DamageBlocked),
        *(ev.FreeAttackOffered, ev.QuestionAnswered, ev.DyingTurnPassed, ev.DyingCountSet),
        *(ev.Revived, ev.PASet, ev.RoundReordered, ev.TurnDelayed, ev.TurnNoted),
        *(ev.CharacterLeft, ev.CharacterReturned, ev.ConditionLifted, ev.DamageWritten),
        *(shared.AbilityUsed, ev.ReactionDenied, ev.DamageChanged, ev.DamageRedirected),
        *(ev.AbilityApplied, ev.ConditionEnded),
    )
    own_events = (
        *(ev.CharacterJoined, ev.StandManifested, ev.SkillLearned, ev.InitiativeRolled),
        *(ev.TieBreakRolled, ev.CostPaid, ev.Moved, ev.HitsDealt, ev.DURAbsorbed, ev.HPLost),
        *(ev.DyingStarted, ev.Died, ev.HPSet, ev.DURSet, ev.ReserveSet),
        *(ev.CharacterAmended, ev.StandAmended, ev.SkillAmended, ev.InitiativeChanged),
        *(ev.HarmTold, ev.DamageUndivided, ev.ConditionApplied),
        *(shared.CounterSet, shared.UsesCounted, shared.HabitSet, shared.ChoiceAsked),
        *(shared.OptionTaken, shared.FacesRolled, shared.FacesIgnored, shared.AbilityUnsure),
        *(ev.AbilityOffered, ev.AmountRolled, ev.D20Discarded),
    )
    retold = _retells
    foe_fields = (
        *("side", "stand", "status", "dying-turns", "prepared", "pa", "pa-committed"),
        "conditions",
    )
    own_fields = (
        *foe_fields,
        *("hp", "dur", "est", "ene", "hp-max", "dur-max", "est-max", "ene-max", "moved"),
        *("agi", "nd", "stand-nd", "initiative", "counters"),
    )
    fight_fields = ("round", "turn", "order", "winner")
    open_questions = (DEFENCE, COUNTER, FREE_ATTACK)

    def _owner(self, state: Combat, who: str) -> str | None:
        return state.bodies.get(who)

    def _held(self, state: Combat, who: str) -> Iterator[str]:
        yield from super()._held(state, who)
        yield from (skill.name for skill in state.sheets[who].skills)

    def questions(self, state: Combat) -> Iterable[Question]:
        """A question about a foe's ability would give it away."""
        asked = self.game.questions(state)
        return [q for q in asked if q.kind in self.open_questions or self.is_own(state, q.who)]


@_retells(ev.CharacterJoined)
def _joined(_: Players, transition: Transition, e: ev.CharacterJoined) -> Told:
    return in_brief(transition, joins(e))


@_retells(ev.StandManifested)
def _manifested(_: Players, transition: Transition, e: ev.StandManifested) -> Told:
    return in_brief(transition, msg("{who}'s Stand is {name}.", who=e.who, name=e.name))


@_retells(ev.Moved)
def _moved(_: Players, transition: Transition, e: ev.Moved) -> Told:
    return in_brief(transition, msg("{who} moves {metres} m.", who=e.who, metres=e.metres))


@_retells(ev.HitRolled)
def _hit_rolled(players: Players, transition: Transition, e: ev.HitRolled) -> Told:
    """The margin would give away the target's ND, or the attacker's bonus."""
    own = players.is_own(transition.before, e.who)
    if own and players.is_own(transition.before, e.target):
        return players.in_full(transition)
    opening = attack_opening(e)
    roll = check_words(e.roll, e.terms, e.total)
    verdict = msg("a critical hit") if e.critical else msg("a hit") if e.hit else msg("a miss")
    words = sentences(
        opening, joined([joined([roll, verdict] if own and roll else [verdict]), "."], "")
    )
    rolls = [e.roll] if own and e.roll else []
    return Told([Said(MAJOR if e.critical else PLAIN, words)], rolls, e.cites())


@_retells(shared.AbilityGained)
def _ability_gained(players: Players, transition: Transition, e: shared.AbilityGained) -> Told:
    is_open = e.who is None or players.is_own(transition.before, e.who)
    return players.in_full(transition) if is_open else Told()


@_retells(ev.HitRevised)
def _hit_revised(players: Players, transition: Transition, e: ev.HitRevised) -> Told:
    if all(players.is_own(transition.before, body) for body in (e.who, e.target)):
        return players.in_full(transition)
    return in_brief(transition, revised_outcome(e))


@_retells(ev.BlockResolved)
def _blocked(players: Players, transition: Transition, e: ev.BlockResolved) -> Told:
    if players.is_own(transition.before, e.who):
        return players.in_full(transition, needed=UNKNOWN)
    outcome = msg("It holds.") if e.success else msg("It fails.")
    return in_brief(transition, sentences(msg("{who} blocks.", who=e.who), outcome))


@_retells(ev.DodgeResolved)
def _dodged(players: Players, transition: Transition, e: ev.DodgeResolved) -> Told:
    if players.is_own(transition.before, e.who):
        return players.in_full(transition, needed=UNKNOWN)
    return in_brief(transition, sentences(msg("{who} dodges.", who=e.who), hits_avoided(e)))


@_retells(ev.HitsDealt)
def _dealt(_: Players, transition: Transition, e: ev.HitsDealt) -> Told:
    return in_brief(transition, msg("The damage is {n}.", n=e.amount))


@_retells(ev.EffectRolled)
def _effect_rolled(players: Players, transition: Transition, e: ev.EffectRolled) -> Told:
    """The event names no roller, so it is told only if all who could be that are the players'."""
    state = transition.before
    owners = [who for who, s in state.sheets.items() if any(k.name == e.skill for k in s.skills)]
    own = all(players.is_own(state, body) for body in owners or [e.skill])
    return players.in_full(transition) if own else Told()


@_retells(ev.DamageRuled)
def _damage_ruled(players: Players, transition: Transition, e: ev.DamageRuled) -> Told:
    hidden = {} if players.is_own(transition.before, e.who) else {"amount": None}
    return players.in_full(transition, reason=None, **hidden)


@_retells(ev.HealingRuled)
def _healing_ruled(players: Players, transition: Transition, e: ev.HealingRuled) -> Told:
    return (
        players.in_full(transition, reason=None)
        if players.is_own(transition.before, e.who)
        else Told()
    )


@_retells(ev.ConditionApplied)
def _condition_applied(players: Players, transition: Transition, e: ev.ConditionApplied) -> Told:
    return players.in_full(transition, label=ev.Label(e.label.name))


@_retells(ev.EffectApplied)
def _effect_applied(players: Players, transition: Transition, e: ev.EffectApplied) -> Told:
    if players.is_own(transition.before, e.who) or not e.outcome.resource:
        return players.in_full(transition)
    return in_brief(transition, msg("{skill} works on {who}.", skill=e.outcome.skill, who=e.who))


@_retells(ev.DyingStarted)
def _dying(_: Players, transition: Transition, e: ev.DyingStarted) -> Told:
    return in_brief(transition, msg("{who} is Dying.", who=e.who), MAJOR)


@_retells(ev.Died)
def _died(_: Players, transition: Transition, e: ev.Died) -> Told:
    return in_brief(transition, msg("{who} dies.", who=e.who), MAJOR)
