"""What is particular to Daggerheart-compatible scripts: their rolls, weapons and Duality Dice."""

from collections.abc import Iterable, Iterator
from typing import Any

from attrs import evolve

from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import declarations
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command, Event
from engine.kernel.rolls import Roll, add_up
from engine.script.notation import Notation, Summed
from engine.state.daggerheart import FEAR, HOPE, Combat


def summed(e: Event) -> Iterator[Summed]:
    match e:
        case ev.DualityRolled(roll=Roll() as roll) | ev.AdversaryRolled(roll=Roll() as roll):
            bonus = add_up(e.terms)
            totals = [each.total for each in e.results if each.total is not None]
            yield Summed(roll, bonus, tuple(total - bonus for total in totals))
        case ev.DamageRolled(roll=roll):
            bonus = sum(formula.flat for formula in e.formulas) + e.critical_bonus
            value = roll.value - sum(roll.faces[n] for n in e.dropped)
            counted = tuple(n for formula in e.formulas for n in formula.pool())
            yield Summed(
                roll, bonus, (value,), counted, e.critical_bonus, tuple(f.flat for f in e.formulas)
            )


def added_later(e: Event, later: Iterable[Event]) -> int:
    """The bonuses that a roll gets against all its targets before it settles."""
    if not isinstance(e, ev.DualityRolled | ev.AdversaryRolled) or not e.provisional:
        return 0
    added = 0
    for event in later:
        if isinstance(event, ev.RollSettled) and event.who == e.who:
            break
        if isinstance(event, ev.RollAltered) and (event.roller, event.how) == (e.who, "bonus"):
            for_all = not event.targets or all(r.target in event.targets for r in e.results)
            added += (event.amount or 0) * for_all
    return added


def _not_a_weapon(word: str) -> Message:
    return msg("`with` picks the weapon. Write `{word}` without it.", word=word)


def _hope_then_fear(dice: str, who: str) -> Message:
    return msg("Now roll {dice} for {who}: the Hope die, then the Fear die.", dice=dice, who=who)


def _everyday() -> object:
    from engine.games.daggerheart.everyday import EVERYDAY

    return EVERYDAY


def _meant(state: Combat, command: Any) -> Command:
    """In "rolled 16 with Hope", one number cannot be the faces of two dice."""
    is_total = len(getattr(command, "roll", ())) == 1 and getattr(command, "tone", None)
    if is_total and getattr(command, "total", 0) is None:
        command = evolve(command, roll=(), total=command.roll[0])
    meant: Command = command
    return meant


NOTATION = Notation(
    everyday=_everyday,
    meant=_meant,
    samples={
        "roll": "9 4",
        "damage": "5",
        "total": "16",
        "damage_total": "7",
        "difficulty": "12",
        "evasion": "10",
        "hp": "6",
        "stress": "6",
    },
    summed=summed,
    added_later=added_later,
    abilities=WORDS,
    warnings=declarations.warnings,
    named_in_play=("condition", "countdown"),
    slips={"weapon": dict.fromkeys(("advantage", "disadvantage"), _not_a_weapon)},
    reserved={"weapon": frozenset((HOPE, FEAR))},
    requests=dict.fromkeys(("duality", "risk-it-all"), _hope_then_fear),
)
