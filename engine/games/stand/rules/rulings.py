"""The GM's word on a character's resources."""

from engine.commands import stand as cmd
from engine.core_rules import check_within
from engine.events import stand as ev
from engine.events.core import RulingMade
from engine.games.stand.rules import conditions, dying, harm, landing, outcomes
from engine.games.stand.rules.base import OpenStep, decides
from engine.games.stand.rules.initiative import set_initiative
from engine.games.stand.rules.statistics import PA_PER_TURN, statistic
from engine.kernel import limits
from engine.kernel.bounds import complete
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.names import suggest
from engine.state.stand import DYING, Combat, points

RULE = "core.ruling"


@decides(cmd.GmSet)
def gm_set(step: OpenStep, c: cmd.GmSet) -> None:
    dying.check_alive(step.state, c.who)
    vitals = step.state.vitals[c.who]
    step.emit(RulingMade(c.who, c.field, c.reason))
    match c.field:
        case "hp":
            check_within("hp", c.value, -limits.NUMBER, _most(step.state, c.who, "hp"), RULE)
            dying.set_hp(step, c.who, c.value, RULE)
        case "dur":
            check_within("dur", c.value, 0, _most(step.state, c.who, "dur"), RULE)
            step.emit(ev.DURSet(c.who, c.value))
        case "est" | "ene":
            halves = _most(step.state, c.who, c.field)
            check_within(c.field, points(c.value), 0, halves and points(halves), RULE)
            step.emit(ev.ReserveSet(c.who, c.field, c.value))
        case "pa":
            dying.check_standing(step.state, c.who)
            check_within("pa", c.value, 0, PA_PER_TURN if step.state.turn == c.who else 0, RULE)
            step.emit(ev.PASet(c.who, c.value, vitals.committed))
        case "pa-committed":
            dying.check_standing(step.state, c.who)
            carry = step.option("reaction-debt") == "carry"
            check_within(c.field, c.value, 0, None if carry else PA_PER_TURN, RULE)
            step.emit(ev.PASet(c.who, vitals.pa, c.value))
        case "initiative":
            set_initiative(step, c.who, c.value)
        case _:
            most = dying.TURNS_TO_DIE if vitals.status == DYING else 0
            check_within(c.field, c.value, 0, most, RULE)
            step.emit(ev.DyingCountSet(c.who, c.value))
            dying.check_time_left(step, c.who)
    complete(step, c.who, c.field)


def _check_has(state: Combat, who: str, resource: str) -> None:
    if resource == "dur" and state.sheets[who].stand is None:
        raise Refused(RULE, msg("{who} has no Stand, and so no DUR.", who=who))


def _most(state: Combat, who: str, resource: str) -> int | None:
    _check_has(state, who, resource)
    return statistic(state, who, f"{resource}-max").value


@decides(cmd.GmDamage)
def gm_damage(step: OpenStep, c: cmd.GmDamage) -> None:
    told, amount = harm.Told(c.marks, c.kills), sum(c.amounts) if c.amounts else None
    check_within("amount", min(c.amounts, default=0), 0, rule=RULE)
    if amount is None and not (told or step.loose):
        raise Refused(RULE, msg("Say how much: `amount N`, `marks N` or `kills`."))
    for at, body in enumerate(c.targets):
        dying.check_present(step.state, step.state.bodies[body])
        if body in c.targets[:at]:
            raise Refused(RULE, msg("The line names {body} twice.", body=body))
    for body in c.targets:
        step.emit(ev.DamageRuled(step.state.bodies[body], body, amount, c.reason))
        before, first = step.state, len(step.events)
        harm.harm(step, body, harm.Span(amount or 0, amount), told)
        landing.note_wound(step, before, first, (body, body), amount is None and c.marks is None)


@decides(cmd.GmHeal)
def gm_heal(step: OpenStep, c: cmd.GmHeal) -> None:
    dying.check_alive(step.state, c.who)
    _check_has(step.state, c.who, c.resource)
    halved = c.resource in ("est", "ene")
    check_within("amount", points(c.amount) if halved else c.amount, 0, rule=RULE)
    step.emit(ev.HealingRuled(c.who, c.resource, c.amount, c.reason))
    outcomes.change(step, c.who, c.resource, c.amount, RULE)


@decides(cmd.GmCondition)
def gm_condition(step: OpenStep, c: cmd.GmCondition) -> None:
    dying.check_alive(step.state, c.who)
    check_within("turns", c.turns or 0, 0, rule=RULE)
    label = ev.Label(c.condition, c.temporary, c.special, c.stacking, c.source, c.turns)
    conditions.apply(step, c.who, label)


@decides(cmd.GmLift)
def gm_lift(step: OpenStep, c: cmd.GmLift) -> None:
    if not conditions.lift(step, c.who, c.condition):
        raise Refused(
            "stand.condition",
            msg('{who} is under no condition "{name}".', who=c.who, name=c.condition),
            suggest(c.condition, conditions.held(step.state, c.who)),
        )
