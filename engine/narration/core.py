"""Sentences for the events that every system has."""

from engine.events import core as ev
from engine.kernel.messages import Keyword, msg
from engine.kernel.registry import Registry
from engine.kernel.table import GameState
from engine.narration.phrases import MAJOR, NOTE, QUIET, Said, sentences

#: Event class -> (event, the state before it) -> words, a Said, a list of either, or None.
tells = Registry()
#: Event class -> (event, the words for its `who` and `field`) -> the same.
tells_of_a_field = Registry()


@tells(ev.FightOpened)
def fight_opened(e: ev.FightOpened, state: GameState) -> object:
    return [
        Said(QUIET, msg("System: {system}.", system=e.system)),
        *(
            option_set(ev.OptionSet(s.name, s.choice), state)
            for s in e.options
            if s.choice != state.table.options.get(s.name)
        ),
    ]


@tells(ev.FightTitled)
def fight_titled(e: ev.FightTitled, _: object) -> object:
    return Said(QUIET, msg("Title: {text}.", text=e.text))


@tells(ev.SeedSet)
def seed_set(e: ev.SeedSet, _: object) -> object:
    return Said(QUIET, msg("Dice that are not given come from seed {seed}.", seed=e.seed))


@tells(ev.OptionSet)
def option_set(e: ev.OptionSet, _: object) -> object:
    return Said(
        QUIET,
        msg("Table option: {name} is {choice}.", name=Keyword(e.name), choice=Keyword(e.choice)),
    )


@tells(ev.NoteTaken)
def note_taken(e: ev.NoteTaken, _: object) -> object:
    return Said(NOTE, e.text)


@tells_of_a_field(ev.RulingMade)
def ruling_made(e: ev.RulingMade, subject: object) -> object:
    if e.reason:
        return msg("The GM sets {subject}: {reason}.", subject=subject, reason=e.reason.rstrip("."))
    return msg("The GM sets {subject}.", subject=subject)


@tells(ev.RuleWaived)
def rule_waived(e: ev.RuleWaived, _: object) -> object:
    return Said(MAJOR, sentences(msg("The table waives {rule}:", rule=e.waived), e.reason))


@tells(ev.DamageDiceIgnored)
def damage_dice_ignored(e: ev.DamageDiceIgnored, _: object) -> object:
    return Said(QUIET, msg("Nobody was hit, so the damage dice are ignored."))


@tells(ev.CostFellShort)
def cost_fell_short(e: ev.CostFellShort, _: object) -> object:
    return Said(QUIET, msg("The record shows too little to pay this in full."))


@tells(ev.BoundFound, ev.ValueCompleted)
def silent(event: object, _: object) -> None:
    """The story shows the value that follows."""


@tells_of_a_field(ev.ChangeLeftOut)
def change_left_out(_: ev.ChangeLeftOut, subject: object) -> object:
    return msg("The record does not say how much, so {subject} is incomplete.", subject=subject)
