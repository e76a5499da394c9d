"""Reducers of the Stand system."""

from collections.abc import Mapping
from functools import partial

from engine.events import abilities as shared
from engine.events import stand as ev
from engine.kernel.freezing import builder, evolve, setter, vitals_setter
from engine.kernel.registry import Registry
from engine.kernel.unknowns import given
from engine.reducers import abilities
from engine.reducers.core import unchanged
from engine.state.abilities import ABILITY, CHOICE_OF
from engine.state.stand import (
    COUNTER,
    DEAD,
    DEFENCE,
    DYING,
    FREE_ATTACK,
    LEFT,
    STANDING,
    Asked,
    Combat,
    Preparation,
    Sheet,
    Skill,
    Stand,
    Vitals,
)

reduces = Registry(abilities.reduces)
reduces(shared.AbilityTriggered)(abilities.triggered)
reduces(shared.TriggersSettled)(abilities.settled)
reduces(shared.UsesCounted)(abilities.uses_counted)
reduces(
    ev.TieBreakRolled,
    ev.ActionTaken,
    ev.SkillUsed,
    ev.EffectRolled,
    ev.EffectApplied,
    ev.HitRolled,
    ev.BlockResolved,
    ev.DodgeResolved,
    ev.HitsDealt,
    ev.DamageBlocked,
    ev.DamageWritten,
    ev.DamageRuled,
    ev.DamageUndivided,
    ev.HealingRuled,
    ev.HarmTold,
    ev.TurnNoted,
    shared.AbilityUsed,
    ev.AbilityApplied,
    ev.AmountRolled,
    ev.D20Discarded,
    ev.HitRevised,
    ev.ReactionDenied,
    ev.DamageChanged,
    ev.DamageRedirected,
    ev.DamageLanded,
)(unchanged)

_changes = partial(vitals_setter, Combat, Vitals)
_with_turn = setter(Combat, "turn")
_with_sheets = setter(Combat, "sheets")
_with_bodies = setter(Combat, "bodies")
_asked = builder(Asked)
_with_round = setter(Combat, "round", "round_order")
_with_questions = setter(Combat, "questions")
_answered = setter(Combat, "questions", "older")
_hp = _changes("hp")
_dur = _changes("dur")
_pa = _changes("pa")
_committed = _changes("committed")
_moved = _changes("moved")
_fresh_turn = _changes("pa", "committed", "moved", "spent", "delayed")
_put_off = _changes("pa", "committed", "delayed")
_spent = _changes("pa", "spent")
_status = _changes("status")
_conditions = _changes("conditions")
_prepared = _changes("prepared")
_dying_turns = _changes("dying_turns")
_down = _changes("status", "pa", "committed", "prepared")
_up = _changes("status", "hp", "dying_turns")
_reserve = {"est": _changes("est"), "ene": _changes("ene")}


def _put_sheet(state: Combat, sheet: Sheet) -> Combat:
    return _with_sheets(state, {**state.sheets, sheet.name: sheet})


def _with_numbers(sheet: Sheet, numbers: Mapping[str, int | None], *dropped: str) -> Sheet:
    kept = {name: stat for name, stat in sheet.numbers.items() if name not in dropped}
    written = {name: given(name, value) for name, value in numbers.items() if value is not None}
    return evolve(sheet, numbers=kept | written)


@reduces(ev.CharacterJoined)
def character_joined(state: Combat, e: ev.CharacterJoined) -> Combat:
    state = _put_sheet(state, Sheet(e.who, None, {}))
    vitals = {**state.vitals, e.who: Vitals(None, None, None)}
    return character_amended(evolve(state, vitals=vitals, bodies={**state.bodies, e.who: e.who}), e)


@reduces(ev.CharacterAmended)
def character_amended(state: Combat, e: ev.CharacterAmended | ev.CharacterJoined) -> Combat:
    sheet = state.sheets[e.who]
    maxima = {"hp-max": e.hp_max, "est-max": e.est_max_halves, "ene-max": e.ene_max_halves}
    sheet = _with_numbers(sheet, {"agi": e.agi, "attack": e.attack, **maxima})
    state = _put_sheet(state, evolve(sheet, side=e.side or sheet.side))
    resources = (_hp, e.hp), (_reserve["est"], e.est_halves), (_reserve["ene"], e.ene_halves)
    for change, value in resources:
        state = state if value is None else change(state, e.who, value)
    return state


@reduces(ev.StandManifested)
def stand_manifested(state: Combat, e: ev.StandManifested) -> Combat:
    state = _put_sheet(state, evolve(state.sheets[e.who], stand=Stand(e.name, None, None)))
    return stand_amended(_dur(_with_bodies(state, {**state.bodies, e.name: e.who}), e.who, None), e)


@reduces(ev.StandAmended)
def stand_amended(state: Combat, e: ev.StandAmended | ev.StandManifested) -> Combat:
    sheet = state.sheets[e.who]
    assert sheet.stand
    stand = Stand(e.name, e.power or sheet.stand.power, e.speed or sheet.stand.speed)
    ranked = (name for name, rank in (("power", e.power), ("speed", e.speed)) if rank)
    bonuses = {"power": e.power_bonus, "speed": e.speed_bonus, "stand-attack": e.attack}
    sheet = _with_numbers(sheet, {"dur-max": e.dur_max, **bonuses}, *ranked)
    state = _put_sheet(state, evolve(sheet, stand=stand))
    return state if e.dur is None else _dur(state, e.who, e.dur)


@reduces(ev.SkillAmended)
def skill_amended(state: Combat, e: ev.SkillAmended) -> Combat:
    sheet = state.sheets[e.who]
    new = Skill(e.who, e.name, e.grade, e.est_halves, e.ene_halves, e.formula, e.effects)
    skills = tuple(new if skill.name == e.name else skill for skill in sheet.skills)
    return _put_sheet(state, evolve(sheet, skills=skills))


@reduces(ev.SkillLearned)
def skill_learned(state: Combat, e: ev.SkillLearned) -> Combat:
    sheet = state.sheets[e.who]
    return _put_sheet(state, evolve(sheet, skills=(*sheet.skills, e)))


@reduces(ev.InitiativeRolled)
def initiative_rolled(state: Combat, e: ev.InitiativeRolled) -> Combat:
    return _put_sheet(state, evolve(state.sheets[e.who], initiative=e.total))


@reduces(ev.OrderSet)
def order_set(state: Combat, e: ev.OrderSet) -> Combat:
    return evolve(state, order=e.order)


@reduces(ev.InitiativeChanged)
def initiative_changed(state: Combat, e: ev.InitiativeChanged) -> Combat:
    follows = e.other and (state.sheets[e.other].follows or e.other)
    return _put_sheet(state, evolve(state.sheets[e.who], initiative=e.total, follows=follows))


@reduces(ev.RoundReordered)
def round_reordered(state: Combat, e: ev.RoundReordered) -> Combat:
    return evolve(state, round_order=e.order)


@reduces(ev.TurnDelayed)
def turn_delayed(state: Combat, e: ev.TurnDelayed) -> Combat:
    return _with_turn(_put_off(state, e.who, 0, e.owed, True), None)


@reduces(ev.CharacterLeft)
def character_left(state: Combat, e: ev.CharacterLeft) -> Combat:
    return _status(state, e.who, LEFT)


@reduces(ev.CharacterReturned)
def character_returned(state: Combat, e: ev.CharacterReturned) -> Combat:
    return _status(state, e.who, STANDING)


@reduces(ev.ConditionApplied)
def condition_applied(state: Combat, e: ev.ConditionApplied) -> Combat:
    kept = (c for c in state.vitals[e.who].conditions if e.label.stacking or c.name != e.label.name)
    return _conditions(state, e.who, (*kept, e.label))


@reduces(ev.ConditionLifted)
def condition_lifted(state: Combat, e: ev.ConditionLifted) -> Combat:
    held = state.vitals[e.who].conditions
    last = max(n for n, label in enumerate(held) if label.name == e.name)
    return _conditions(state, e.who, held[:last] + held[last + 1 :])


@reduces(ev.ConditionEnded)
def condition_ended(state: Combat, e: ev.ConditionEnded) -> Combat:
    held = list(state.vitals[e.who].conditions)
    del held[e.place]
    return _conditions(state, e.who, tuple(held))


@reduces(ev.DurationsCounted)
def durations_counted(state: Combat, e: ev.DurationsCounted) -> Combat:
    each = zip(state.vitals[e.who].conditions, e.turns, strict=True)
    return _conditions(state, e.who, tuple([evolve(label, turns=n) for label, n in each]))


@reduces(ev.OrderHeld)
def order_held(state: Combat, e: ev.OrderHeld) -> Combat:
    return evolve(state, held_at=e.hook)


@reduces(ev.RoundStarted)
def round_started(state: Combat, e: ev.RoundStarted) -> Combat:
    return _with_round(state, e.round, ())


@reduces(ev.TurnStarted)
def turn_started(state: Combat, e: ev.TurnStarted) -> Combat:
    return _with_turn(_fresh_turn(state, e.who, e.pa, e.owed, 0, 0, False), e.who)


@reduces(ev.TurnEnded)
def turn_ended(state: Combat, e: ev.TurnEnded) -> Combat:
    return _with_turn(_pa(state, e.who, 0) if state.vitals[e.who].pa else state, None)


@reduces(ev.PASpent)
def pa_spent(state: Combat, e: ev.PASpent) -> Combat:
    vitals = state.vitals[e.who]
    return _spent(state, e.who, vitals.pa - e.amount, vitals.spent + e.amount)


@reduces(ev.PACommitted)
def pa_committed(state: Combat, e: ev.PACommitted) -> Combat:
    return _committed(state, e.who, state.vitals[e.who].committed + e.amount)


@reduces(ev.CostPaid)
def cost_paid(state: Combat, e: ev.CostPaid) -> Combat:
    held = getattr(state.vitals[e.who], e.reserve)
    return state if held is None else _reserve[e.reserve](state, e.who, held - e.halves)


@reduces(ev.Moved)
def moved(state: Combat, e: ev.Moved) -> Combat:
    return _moved(state, e.who, state.vitals[e.who].moved + e.metres)


@reduces(ev.SkillPrepared)
def skill_prepared(state: Combat, e: ev.SkillPrepared) -> Combat:
    return _prepared(state, e.who, Preparation(e.skill, e.round))


@reduces(ev.PreparationEnded)
def preparation_ended(state: Combat, e: ev.PreparationEnded) -> Combat:
    return _prepared(state, e.who, None)


def _ask(state: Combat, asked: Asked) -> Combat:
    """Those that one line raises are answered in the order in which it raised them."""
    questions, older = state.questions, state.older
    return _with_questions(state, (*questions[:older], asked, *questions[older:]))


@reduces(ev.DefenceOffered)
def defence_offered(state: Combat, e: ev.DefenceOffered) -> Combat:
    return _ask(state, _asked(DEFENCE, e.who, e.strike, "", (), None))


@reduces(ev.CounterOffered)
def counter_offered(state: Combat, e: ev.CounterOffered) -> Combat:
    return _ask(state, _asked(COUNTER, e.who, None, e.target, e.denied, None))


@reduces(ev.FreeAttackOffered)
def free_attack_offered(state: Combat, e: ev.FreeAttackOffered) -> Combat:
    return _ask(state, Asked(FREE_ATTACK, e.who))


@reduces(ev.AbilityOffered)
def ability_offered(state: Combat, e: ev.AbilityOffered) -> Combat:
    return _ask(state, Asked(ABILITY, e.who, cause=e))


@reduces(shared.ChoiceAsked)
def choice_asked(state: Combat, e: shared.ChoiceAsked) -> Combat:
    return _ask(state, Asked(CHOICE_OF, e.who, cause=e))


@reduces(ev.QuestionAnswered)
def question_answered(state: Combat, e: ev.QuestionAnswered) -> Combat:
    left = state.questions[:-1]
    return _answered(state, left, len(left))


@reduces(ev.StrikeLanded)
def strike_landed(state: Combat, e: ev.StrikeLanded) -> Combat:
    return evolve(state, landed=(*state.landed, e))


@reduces(ev.AttackConcluded)
def attack_concluded(state: Combat, e: ev.AttackConcluded) -> Combat:
    left = (each for each in state.landed if (each.who, each.name) != (e.who, e.name))
    return evolve(state, landed=tuple(left))


@reduces(ev.DURAbsorbed)
def dur_absorbed(state: Combat, e: ev.DURAbsorbed) -> Combat:
    dur = state.vitals[e.who].dur
    return state if dur is None else _dur(state, e.who, dur - e.absorbed)


@reduces(ev.HPLost)
def hp_lost(state: Combat, e: ev.HPLost) -> Combat:
    hp = state.vitals[e.who].hp
    return state if hp is None else _hp(state, e.who, hp - e.amount)


@reduces(ev.DyingStarted)
def dying_started(state: Combat, e: ev.DyingStarted) -> Combat:
    return _down(state, e.who, DYING, 0, 0, None)


@reduces(ev.DyingTurnPassed, ev.DyingCountSet)
def dying_counted(state: Combat, e: ev.DyingTurnPassed | ev.DyingCountSet) -> Combat:
    return _dying_turns(state, e.who, e.count)


@reduces(ev.Revived)
def revived(state: Combat, e: ev.Revived) -> Combat:
    return _up(state, e.who, STANDING, e.hp, 0)


@reduces(ev.Died)
def died(state: Combat, e: ev.Died) -> Combat:
    return _down(state, e.who, DEAD, 0, 0, None)


@reduces(ev.HPSet)
def hp_set(state: Combat, e: ev.HPSet) -> Combat:
    return _hp(state, e.who, e.value)


@reduces(ev.DURSet)
def dur_set(state: Combat, e: ev.DURSet) -> Combat:
    return _dur(state, e.who, e.value)


@reduces(ev.ReserveSet)
def reserve_set(state: Combat, e: ev.ReserveSet) -> Combat:
    return _reserve[e.reserve](state, e.who, e.halves)


@reduces(ev.PASet)
def pa_set(state: Combat, e: ev.PASet) -> Combat:
    return _committed(_pa(state, e.who, e.pa), e.who, e.owed)
