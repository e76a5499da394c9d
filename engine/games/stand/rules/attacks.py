"""A basic attack, and the stages that any attack goes through after its roll."""

from attrs import evolve

from engine.abilities import choices, standing
from engine.abilities.calls import Call
from engine.abilities.costs import was_paid
from engine.abilities.hooks import Happening
from engine.abilities.passages import Passage
from engine.abilities.replacements import Changed
from engine.commands import stand as cmd
from engine.core_rules import ignore_damage
from engine.events import stand as ev
from engine.games.stand.rules import (
    costs,
    damage,
    hooks,
    landing,
    outcomes,
    roll_changes,
    skill_lines,
)
from engine.games.stand.rules.attack_roll import Aim, Attacking, face_of, roll_to_hit
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.machine import MACHINE
from engine.games.stand.rules.roll_changes import Throw
from engine.games.stand.rules.statistics import HITS_BY_SPEED, statistic, terms_of
from engine.kernel.dice import check_dice
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Term
from engine.state.stand import DEAD, STANDING

#: Of one hit of a basic attack: 5d4, thrown twice.
_MOST_DICE = 10


def bonus_of(c: Attacking) -> list[Term]:
    return [Term("bonus", c.bonus)] if c.bonus else []


def basic_attack(
    step: OpenStep, c: cmd.Attack | cmd.Counter, body: str, target: str, kind: str
) -> None:
    """A sequence of hits at half a point each."""
    state = step.state
    who, hits = state.bodies[body], statistic(state, body, "hits").value
    if kind != "counter":
        standing.check_free_to(MACHINE, step, who, "act", "attack")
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
    check_dice((hits or 0) * _MOST_DICE)
    reserve = c.pay or ("est" if body == who else "ene")
    costs.check_can_pay(step, who, reserve, hits or 1, hits or 1)
    more = bonus_of(c) + skill_lines.bonuses(c.effects, body)
    terms = terms_of(state, body, "speed" if kind == "counter" else "attack", *more)
    rolled, changed = roll_to_hit(step, c, Aim(body, target, kind, hits, terms))
    paid_for = 1 if not rolled.hit and step.option("miss-cost") == "one-hit" else hits
    if paid_for is None:
        costs.pay_uncounted(step, who, reserve)
    else:
        costs.pay(step, who, reserve, paid_for, paid_for)
    effects = None
    if c.effects:
        effects = skill_lines.begun(step, who, body, skill_lines.of_attack(c.effects), target)
    swing = swing_of(step, c, rolled, changed)
    follow_through(step, swing if paid_for == hits else evolve(swing, unpaid=reserve), effects)
    check_using(step, c, who)


def check_using(step: OpenStep, c: Attacking, who: str, *own: Passage) -> None:
    """What the line declares before the roll has to be for such a roll, and its choices read."""
    if not c.using and not c.picks and c.spend is None:
        return
    read = list(own)
    for name in c.using:
        passages = [p for _, p in hooks.passages_named(step.state, who, name) if p.is_a_choice]
        read += passages
        if not any(
            p.hook == hooks.ROLLED or (p.hook == hooks.ATTACKS and was_paid(step, who, p))
            for p in passages
        ):
            raise Refused(
                MACHINE.rule,
                msg("{who} has no {name} that applies to this roll.", who=who, name=name),
                msg("`using` names an ability with a cost or `optional`, under `when attacks`."),
            )
    phrases = [phrase for passage in read for phrase in (*passage.costs, passage.body)]
    choices.check_choices(MACHINE, c, phrases, [passage.label for passage in own])


def swing_of(
    step: OpenStep,
    c: Attacking,
    rolled: ev.HitRolled,
    changed: Changed[Throw],
    formula: Formula | None = None,
    name: str | None = None,
) -> ev.Swing:
    state, basic, margin = step.state, rolled.kind != "skill", rolled.margin
    empowered = basic and rolled.attacker != rolled.who
    strike = ev.Strike(
        rolled.who,
        rolled.attacker,
        rolled.target,
        rolled.kind,
        rolled.hits,
        rolled.total,
        margin,
        damage.dice_for(max(0, margin)) if basic and margin is not None else formula,
        damage.mode_for(margin, rolled.critical),
        statistic(state, rolled.attacker, "power").value if empowered else None,
        c.damage,
        c.damage_total,
        (),
        c.marks,
        c.kills,
        step.waiver if c.kills or c.marks is not None else None,
    )
    face = face_of(c, rolled.roll)
    if hooks.in_play(state):
        facts = roll_changes.facts_read(state, face, rolled.total, margin)
        strike = evolve(strike, name=name, facts=facts, denied=changed.thing.denied)
    return ev.Swing(strike, rolled.hit, face, rolled.nd, changed.done)


def follow_through(
    step: OpenStep, swing: ev.Swing, effects: Call | None = None, own_line: bool = True
) -> None:
    """After the roll: the abilities that answer it, the effects, then a defence or a failure."""
    if hooks.in_play(step.state):
        swing, offer = roll_changes.settled(step, swing)
        if offer:
            if swing.hit and own_line:
                damage.check_could_fit(step, damage.as_known(step.state, swing.strike))
            swing = evolve(swing, effects=effects.frame() if effects else None)
            step.emit(ev.AbilityOffered(offer.who, offer, swing))
            return
    strike = swing.strike
    if effects:
        # What does not wait for the hit comes first, so that only one who still stands is asked.
        on_hit = skill_lines.carry_out(effects, (strike.target,) if swing.hit else ())
        strike = evolve(strike, outcomes=on_hit)
    if not swing.hit:
        ignore_damage(step, strike)
        fail(step, strike)
        return
    if swing.unpaid and strike.hits:
        costs.pay(step, strike.who, swing.unpaid, strike.hits - 1, strike.hits - 1)
    strike = damage.as_known(step.state, strike)
    defender = step.state.bodies[strike.target]
    status = step.state.vitals[defender].status
    # The Dying cannot defend. They are asked only so that the damage has a line for its dice.
    if status == STANDING or (status != DEAD and (strike.awaited or not own_line)):
        if own_line:
            damage.check_could_fit(step, strike)
        step.emit(ev.DefenceOffered(defender, strike))
    elif own_line and not strike.awaited:
        land(step, strike)


def resume(step: OpenStep, swing: ev.Swing) -> None:
    """An ability that could change the roll has been taken or declined."""
    effects = Call.of(MACHINE, step, swing.effects) if swing.effects else None
    follow_through(step, swing, effects, own_line=False)


def land(
    step: OpenStep,
    strike: ev.Strike,
    answer: damage.Answer | None = None,
    dodged: tuple[int, ...] = (),
    blocked: bool = False,
) -> None:
    """Roll the hits that were not dodged, and apply them."""
    told, written = damage.told_of(step, strike, answer), damage.written_by(strike, answer)
    whole = written.damage_total is not None
    if strike.awaited and not (strike.formula or told or written.damage or whole):
        _follow_hit(step, strike, 0)
        return
    least, most = damage.rolled(step, strike, answer, dodged, bool(told))
    incoming = ev.Incoming(
        strike.attacker, strike.target, strike.name, least, most, hooks.DEALS, strike, blocked
    )
    follow_damage(step, landing.arrive(step, incoming, told, whole))


def follow_damage(step: OpenStep, landed: ev.Incoming | None) -> None:
    if landed and landed.strike:
        _follow_hit(step, landed.strike, landing.amount_of(landed))


def _follow_hit(step: OpenStep, strike: ev.Strike, dealt: int | None) -> None:
    outcomes.apply(step, strike.outcomes, strike.who)
    if strike.awaited:
        critical = strike.mode == damage.MAXIMUM
        step.emit(ev.StrikeLanded(strike.who, strike.name or "", strike.target, critical, dealt))
    if hooks.in_play(step.state):
        facts = {**hooks.strike_facts(step.state, strike), "damage": dealt}
        hooks.both_ways(step, ("hits", "struck"), strike.attacker, strike.target, facts)


def fail(step: OpenStep, strike: ev.Strike) -> None:
    """A failed attack invites a counter, and a failed counter a free attack."""
    if hooks.in_play(step.state):
        facts = hooks.strike_facts(step.state, strike)
        hooks.fire(step, Happening("missed", strike.target, strike.attacker, facts))
    defender, vitals = step.state.bodies[strike.target], step.state.vitals
    if vitals[defender].status != STANDING or vitals[strike.who].status == DEAD:
        return
    if strike.kind == "counter":
        step.emit(ev.FreeAttackOffered(defender))
    else:
        step.emit(ev.CounterOffered(defender, strike.attacker, denied=strike.denied))
