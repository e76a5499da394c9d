"""A basic attack, and the question that follows any attack."""

from engine.commands import stand as cmd
from engine.core_rules import ignore_damage
from engine.events import stand as ev
from engine.games.stand.rules import costs, damage, effects
from engine.games.stand.rules.attack_roll import Aim, Attacking, roll_to_hit, terms_of
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.statistics import HITS_BY_SPEED, statistic
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Term
from engine.state.stand import DEAD, STANDING


def bonus_of(c: Attacking) -> list[Term]:
    return [Term("bonus", c.bonus)] if c.bonus else []


def basic_attack(
    step: OpenStep, c: cmd.Attack | cmd.Counter, body: str, target: str, kind: str
) -> None:
    """A sequence of hits at half a point each."""
    state = step.state
    who, hits = state.bodies[body], statistic(state, body, "hits").value
    if c.hits is not None:
        most, hits = hits or max(HITS_BY_SPEED.values()), c.hits
        if not 1 <= hits <= most:
            raise Refused(
                "stand.hits",
                msg(
                    "{body} attacks with at least 1 hit and at most {most}, not {hits}.",
                    body=body,
                    most=most,
                    hits=hits,
                ),
            )
    reserve = c.pay or ("est" if body == who else "ene")
    costs.check_can_pay(step, who, reserve, hits or 1, hits or 1)
    more = bonus_of(c) + effects.bonuses(c.effects, body)
    terms = terms_of(state, body, "speed" if kind == "counter" else "attack", *more)
    rolled = roll_to_hit(step, c, Aim(body, target, kind, hits, terms))
    paid_for = 1 if not rolled.hit and step.option("miss-cost") == "one-hit" else hits
    if paid_for is None:
        costs.pay_uncounted(step, who, reserve)
    else:
        costs.pay(step, who, reserve, paid_for, paid_for)
    follow_through(step, c, rolled, body, c.effects and effects.of_attack(c.effects))


def follow_through(
    step: OpenStep,
    c: Attacking,
    rolled: ev.HitRolled,
    source: str,
    does: tuple[cmd.Effect, ...],
    formula: Formula | None = None,
) -> None:
    """After the roll: the effects, then a defence, the damage, or what a failure allows."""
    on_hit: tuple[ev.Outcome, ...] = ()
    if does:
        at_once, on_hit = effects.settle(step, rolled.who, source, does, rolled.target, rolled.hit)
        # What does not wait for the hit comes first, so that only one who still stands is asked.
        effects.apply(step, at_once)
    if not rolled.hit:
        ignore_damage(step, c)
        fail(step, rolled.kind, rolled.attacker, rolled.target)
        return
    basic, margin = rolled.kind != "skill", rolled.margin
    empowered = basic and rolled.attacker != rolled.who
    strike = ev.Strike(
        rolled.who,
        rolled.attacker,
        rolled.target,
        rolled.kind,
        rolled.hits,
        rolled.total,
        margin,
        damage.dice_for(margin) if basic and margin is not None else formula,
        damage.mode_for(margin, rolled.critical),
        statistic(step.state, rolled.attacker, "power").value if empowered else None,
        c.damage,
        c.damage_total,
        on_hit,
        c.marks,
        c.kills,
        step.waiver if c.kills or c.marks is not None else None,
    )
    strike = damage.as_known(step.state, strike)
    defender = step.state.bodies[rolled.target]
    if step.state.vitals[defender].status == STANDING:
        damage.check_could_fit(step, strike)
        step.emit(ev.DefenceOffered(defender, strike))
    else:
        damage.land(step, strike)


def fail(step: OpenStep, kind: str, attacker: str, target: str) -> None:
    """A failed attack invites a counter, and a failed counter a free attack."""
    defender = step.state.bodies[target]
    vitals = step.state.vitals
    if vitals[defender].status != STANDING or vitals[step.state.bodies[attacker]].status == DEAD:
        return
    if kind == "counter":
        step.emit(ev.FreeAttackOffered(defender))
    else:
        step.emit(ev.CounterOffered(defender, attacker))
