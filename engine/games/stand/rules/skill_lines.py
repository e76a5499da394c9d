"""A `skill` line, and the `then` of any line, as a program of the ability machine."""

from collections.abc import Iterable
from functools import lru_cache

from attrs import evolve

from engine.abilities.calls import Call
from engine.abilities.passages import Passage
from engine.abilities.phrases import Phrase, block
from engine.abilities.vocabulary import AMOUNT
from engine.commands.stand import Effect
from engine.core_rules import check_within
from engine.events import stand as ev
from engine.games.stand.rules import outcomes
from engine.games.stand.rules.base import OpenStep
from engine.games.stand.rules.machine import MACHINE, WORDS
from engine.games.stand.rules.verbs import Settled
from engine.kernel.errors import Refused
from engine.kernel.messages import Keyword, msg
from engine.kernel.rolls import Formula, Term
from engine.state.stand import Skill

RULE = outcomes.RULE


def check(effects: Iterable[Effect], of_attack: bool, declared: bool = False) -> None:
    for effect in effects:
        if not of_attack and (effect.gate or effect.kind == "bonus"):
            word = Keyword(effect.gate or effect.kind)
            if declared:
                raise Refused(RULE, msg("`{word}` needs the skill to have `dice`.", word=word))
            raise Refused(RULE, msg("`{word}` needs an attack, or a skill with `dice`.", word=word))
        if effect.kind == "move":
            check_within("move", effect.value or 0, 1, rule=RULE)


def of_attack(effects: tuple[Effect, ...]) -> tuple[Effect, ...]:
    """An attack's own effects go to the body that is hit, so they wait for the hit."""
    check(effects, True)
    return tuple([each if each.on_self else evolve(each, gate="on-hit") for each in effects])


def bonuses(effects: Iterable[Effect], source: str) -> list[Term]:
    return [Term("skill", each.value or 0, source) for each in effects if each.kind == "bonus"]


@lru_cache(maxsize=1024)
def passage_of(skill: Skill) -> Passage:
    reserves = ("est", skill.est_halves), ("ene", skill.ene_halves)
    return Passage(
        name=skill.name,
        body=block(lines_of(skill.effects)),
        costs=tuple(Phrase("pay", resource=r, halves=halves) for r, halves in reserves if halves),
        headers={"grade": Phrase("grade", kind=skill.grade)},
        origin=skill,
    )


@lru_cache(maxsize=1024)
def lines_of(effects: tuple[Effect, ...]) -> tuple[Phrase, ...]:
    lines, place = [], 0
    for effect in (each for each in effects if each.kind != "bonus"):
        # Counted here, so that dice keep their address when a miss skips earlier ones.
        place += bool(effect.formula and effect.formula.sides)
        line = _line(effect, place)
        lines.append(Phrase("on-hit", do=block([line.but(gated=True)])) if effect.gate else line)
    return tuple(lines)


def _line(effect: Effect, place: int) -> Phrase:
    who, dice = Phrase("self") if effect.on_self else None, effect.formula
    if effect.name:
        return Phrase(
            effect.kind,
            who=who,
            condition=effect.name,
            temporary=effect.temporary,
            special=effect.special,
            stacking=effect.stacking,
            plain=True,
        )
    amount: Phrase | int = dice.flat if dice else effect.value or 0
    if dice and dice.sides:
        amount = Phrase("skill-dice", count=dice.count, sides=dice.sides, flat=dice.flat, at=place)
    if effect.resource:
        return Phrase("change", who=who, kind=effect.kind, resource=effect.resource, amount=amount)
    return Phrase(effect.kind, who=who, amount=amount)


@WORDS.form(AMOUNT, "skill-dice", rolls=True)
def _skill_dice(call: Call, p: Phrase) -> int:
    """Stored fights depend on this address, and on this event."""
    count, place = p.number("count") if "count" in p else None, p.number("at")
    formula = Formula(count, p.number("sides"), p.number("flat"))
    roll = call.roll(f"effect-roll {place}" if place > 1 else "effect-roll", formula.pool())
    amount = max(0, roll.value + formula.flat)
    call.step.emit(ev.EffectRolled(call.name, formula, roll, amount))
    return amount


def begun(step: OpenStep, who: str, name: str, effects: tuple[Effect, ...], target: str) -> Call:
    call = Call(MACHINE, step, who, who, name, (target,)).read_line(step.line)
    call.push(lines_of(effects))
    return call


def carry_out(call: Call, hit: tuple[str, ...] = ()) -> tuple[ev.Outcome, ...]:
    """Throw every effect's dice, and do what needs no hit. The rest waits for the hit to land."""
    call.thing = settled = Settled([], [])
    call.facts["hit"] = hit
    call.run()
    outcomes.apply(call.step, settled.at_once, call.who)
    return tuple(settled.on_hit)


def follow(step: OpenStep, who: str, effects: tuple[Effect, ...]) -> None:
    """The effects of an action that is aimed at nobody."""
    if effects:
        check(effects, False)
        carry_out(begun(step, who, who, effects, who))
