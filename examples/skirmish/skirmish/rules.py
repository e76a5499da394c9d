"""The rules: each takes a command and emits events, or refuses it."""

from engine.sdk import (
    STANDING,
    Deciding,
    Option,
    Refused,
    Registry,
    Rule,
    Term,
    add_up,
    check_newcomer,
    check_within,
    msg,
)
from skirmish import commands as cmd
from skirmish import events as ev
from skirmish.state import Skirmish

RULES = (
    Rule("skirmish.turn", msg("Fighters act in the order that they joined, once each.")),
    Rule("skirmish.strike", msg("A strike hits if a d20 plus attack meets the target's armor.")),
    Rule("skirmish.damage", msg("A hit deals the weapon's damage. A fighter falls at 0 HP.")),
    Rule("skirmish.guard", msg("A guard adds 2 to armor until the fighter's next turn.")),
    Rule("skirmish.luck", msg("A point of luck halves a blow, rounding down.")),
)
CRITICALS = {"double": msg("a natural 20 doubles the dice"), "none": msg("a 20 is a plain roll")}
OPTIONS = (Option("critical", "skirmish.damage", CRITICALS),)

decides = Registry()
Turn = Deciding[Skirmish]


def armor_of(state: Skirmish, who: str) -> int:
    return state.sheets[who].armor + (2 if state.vitals[who].guarding else 0)


def standing(state: Skirmish) -> list[str]:
    return [who for who, vitals in state.vitals.items() if vitals.status == STANDING]


@decides(cmd.AddFighter)
def add_fighter(step: Turn, c: cmd.AddFighter) -> None:
    check_newcomer(step, c.name)
    check_within("hp", c.hp, 1)
    check_within("luck", c.luck, 0)
    step.emit(ev.FighterJoined(c.name, ev.Sheet(c.side, c.hp, c.armor, c.attack, c.weapon, c.luck)))
    if step.state.turn is None:
        step.emit(ev.TurnBegan(c.name))


@decides(cmd.Strike)
def strike(step: Turn, c: cmd.Strike) -> None:
    check_turn(step, c.actor)
    if c.target == c.actor or c.target not in standing(step.state):
        raise Refused("skirmish.strike", msg("The target must be another standing fighter."))
    sheet, armor = step.state.sheets[c.actor], armor_of(step.state, c.target)
    d20 = step.dice.roll("hit", (20,), c.roll, "roll", total=c.total, bonus=sheet.attack)
    total, terms = d20.value + sheet.attack, (Term("attack", sheet.attack),)
    step.emit(ev.StrikeRolled(c.actor, c.target, d20, terms, total, armor, hit=total >= armor))
    if total < armor:
        return next_turn(step)
    dice = step.dice.roll("damage", sheet.weapon.pool(), c.damage, "damage")
    extras = [Term("weapon", sheet.weapon.flat)] if sheet.weapon.flat else []
    if d20.value == 20 and step.option("critical") == "double":
        extras.append(Term("critical", dice.value))
    amount = max(0, dice.value + add_up(extras))
    step.emit(ev.DamageRolled(c.target, dice, tuple(extras), amount))
    if not step.state.vitals[c.target].luck:
        land(step, c.target, amount)
    return None


@decides(cmd.Shrug, cmd.Take)
def answer(step: Turn, c: cmd.Shrug | cmd.Take) -> None:
    blow = next((blow for blow in step.state.questions if blow.target == c.actor), None)
    if blow is None:
        raise Refused("skirmish.luck", msg("No blow is coming at {who}.", who=c.actor))
    if shrugs := isinstance(c, cmd.Shrug):
        step.emit(ev.LuckSpent(c.actor))
    land(step, c.actor, blow.amount // 2 if shrugs else blow.amount)


@decides(cmd.Guard)
def guard(step: Turn, c: cmd.Guard) -> None:
    check_turn(step, c.actor)
    step.emit(ev.GuardRaised(c.actor))
    next_turn(step)


def land(step: Turn, who: str, amount: int) -> None:
    step.emit(ev.BlowLanded(who, min(amount, step.state.vitals[who].hp)))
    if not step.state.vitals[who].hp:
        step.emit(ev.FighterFell(who))
    next_turn(step)


def check_turn(step: Turn, who: str) -> None:
    if who not in standing(step.state):
        raise Refused("skirmish.turn", msg("{who} has fallen.", who=who))
    if who != step.state.turn:
        step.out_of_order(Refused("skirmish.turn", msg("It is {who}'s turn.", who=step.state.turn)))


def next_turn(step: Turn) -> None:
    order = list(step.state.vitals)
    after = order.index(step.state.turn or "") + 1
    waiting = (who for who in order[after:] + order[:after] if who in standing(step.state))
    step.emit(ev.TurnBegan(next(waiting)))
