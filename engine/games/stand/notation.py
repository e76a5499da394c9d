"""What is particular to the scripts of a Stand fight: how their rolls add up, and their slips."""

from collections.abc import Iterator

from attrs import evolve

from engine.commands.stand import Attack
from engine.events import stand as ev
from engine.games.stand.rules.damage import Volley
from engine.games.stand.rules.machine import WORDS
from engine.installed import game_named
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command, Event
from engine.kernel.rolls import Roll, add_up
from engine.script.examples import Written
from engine.script.notation import Notation, Summed
from engine.script.scan import Names
from engine.state.stand import Combat


def summed(e: Event) -> Iterator[Summed]:
    match e:
        case ev.HitRolled() | ev.BlockResolved() if e.roll and e.total is not None:
            yield Summed(e.roll, add_up(e.terms), (e.roll.value,))
        case ev.DodgeResolved() | ev.InitiativeRolled() if e.roll and e.agi is not None:
            yield Summed(e.roll, e.agi, (e.roll.value,))
        case ev.HitsDealt(roll=Roll() as roll):
            bonus = Volley(e.hits, e.formula, e.mode, e.power_bonus).bonus(e.hits)
            value = sum(n - e.formula.flat for n in e.per_hit) if e.per_hit else roll.value
            yield Summed(
                roll,
                bonus,
                (value,),
                e.formula.pool() * e.hits,
                e.power_bonus or 0,
                (e.formula.flat, e.power_bonus or 0),
            )


def _everyday() -> object:
    from engine.games.stand.everyday import EVERYDAY

    return EVERYDAY


def _warnings(state: Combat, command: Command) -> Iterator[Message]:
    """A user's own attack is one hit, of two dice at most. More dice are their Stand's."""
    if (
        isinstance(command, Attack)
        and command.damage[2:]
        and not (command.skill or command.formula)
    ):
        sheet = state.sheets.get(command.actor)
        if sheet and sheet.stand:
            line = Written(
                evolve(command, actor=sheet.stand.name), Names(game_named("stand"), state)
            )
            yield msg(
                "This is {who}'s own punch. For the Stand, write `{line}`.",
                who=sheet.name,
                line=line,
            )


NOTATION = Notation(
    summed=summed,
    named_in_play=("condition", "skill", "ability"),
    abilities=WORDS,
    reserved={"skill": frozenset(("stand", "crit", "success"))},
    everyday=_everyday,
    warnings=_warnings,
    samples={"damage": "3 7", "total": "18", "damage_total": "12", "hp": "30"},
)
