"""The attack that an ability opens with: a d20 for each target, and then which of them landed."""

from collections.abc import Iterator

from attrs import evolve

from engine.abilities import standing
from engine.abilities.calls import Call
from engine.abilities.passages import Ability
from engine.abilities.phrases import Phrase
from engine.abilities.vocabulary import EFFECT, HEADER
from engine.commands import stand as cmd
from engine.events import stand as ev
from engine.games.stand.rules import attacks, skill_lines
from engine.games.stand.rules.attack_roll import Aim, roll_to_hit
from engine.games.stand.rules.machine import MACHINE, RULE, WORDS
from engine.games.stand.rules.roll_changes import D20, REACTIONS
from engine.games.stand.rules.statistics import terms_of
from engine.kernel.dice import check_dice, check_faces
from engine.kernel.errors import Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula, Term

Line = cmd.Use | cmd.Attack

WORDS.line(
    HEADER,
    "attack",
    "attack [<damage:amount>] [hits <hits:amount>] [bonus <bonus:amount>]"
    f" [deny <reaction:{REACTIONS}>] [<in_person:!in-person>]",
    gives=("hit", "success", "critical", "damage"),
)


def attack(call: Call, p: Phrase, c: Line) -> None:
    """One d20 for each target."""
    step, who, name, them = call.step, call.who, call.name, call.them
    standing.check_free_to(MACHINE, step, who, "attack")
    stand, body = step.state.sheets[who].stand, c.actor
    if "in_person" in p or not stand or (isinstance(c, cmd.Use) and c.in_person):
        body = who
    elif isinstance(c, cmd.Use):
        body = stand.name
    formula = _formula(call, p["damage"]) if "damage" in p else None
    hits = max(1, call.count(p.get("hits")))
    check_dice(hits * max(1, 2 * len(formula.pool()) if formula else 0))
    more = [Term("ability", call.number(p["bonus"]), name)] if "bonus" in p else []
    more += skill_lines.bonuses(c.effects, name) + attacks.bonus_of(c)
    denied = (ev.Denial(name, p.word("reaction")),) if "reaction" in p else ()
    for denial in denied:
        step.emit(ev.ReactionDenied(who, denial))
    for target, own in zip(them, _for_each(c, len(them)), strict=True):
        if MACHINE.is_present(step.state, target):
            purpose = f"attack {target}" if len(them) > 1 else "attack"
            terms = terms_of(step.state, body, "attack", *more)
            rolled, changed = roll_to_hit(
                step, own, Aim(body, target, "skill", hits, terms, name, purpose)
            )
            swing = attacks.swing_of(step, own, rolled, changed, formula, name)
            strike = evolve(swing.strike, awaited=True, denied=denied + swing.strike.denied)
            attacks.follow_through(step, evolve(swing, strike=strike))


def _formula(call: Call, amount: Phrase) -> Formula:
    """Of each hit. It has dice of one size at most."""
    (formula,) = call.pool(amount)
    return evolve(
        formula,
        count=len(formula.pool()),
        flat=formula.flat if formula.sides else max(0, formula.flat),
    )


def _for_each(c: Line, count: int) -> list[Line]:
    """The line as it stands for each target."""
    if count == 1:
        return [c]
    if c.damage or c.crit or c.kills or (c.total, c.damage_total, c.marks) != (None,) * 3:
        raise Refused(
            RULE,
            msg("This attack has {n} targets, each with a d20 and damage of their own.", n=count),
            msg("Give the d20s in order with `roll`, and the damage on each target's answer."),
        )
    # Fewer faces are let through, since a table that is asked for its dice gives them one by one.
    if len(c.roll) > count:
        check_faces("attack", D20 * count, c.roll, "roll")
    return [evolve(c, roll=c.roll[at : at + 1]) for at in range(count)]


@WORDS.form(EFFECT, "conclude")
def _conclude(call: Call, p: Phrase) -> None:
    """It waits for every defence, and then learns which strikes have landed."""
    own = [e for e in call.state.landed if (e.who, e.name) == (call.who, call.name)]
    dealt = [e.dealt for e in own if e.dealt is not None]
    call.facts.update(
        hit=tuple(e.target for e in own),
        success=bool(own),
        failure=not own,
        critical=any(e.critical for e in own),
        damage=sum(dealt) if len(dealt) == len(own) else None,
    )
    if own:
        call.step.emit(ev.AttackConcluded(call.who, call.name))


def _flaws(ability: Ability) -> Iterator[Refused]:
    for line in (passage.headers.get("attack") for passage in ability.passages):
        if line and "damage" in line and _handfuls(line["damage"]) > 1:
            message = msg("The damage of an attack has one kind of dice, as in 2d6 + agi.")
            yield Refused(RULE, message)


def _handfuls(amount: Phrase) -> int:
    return sum(map(_handfuls, amount.items)) if amount.op == "sum" else amount.op == "dice"


MACHINE.checks.append(_flaws)
