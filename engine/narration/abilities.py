"""Sentences for the events of the ability machine."""

from pathlib import Path

from attrs import frozen

from engine.abilities import choices
from engine.abilities.vocabulary import Vocabulary
from engine.commands.abilities import Node
from engine.events import abilities as ev
from engine.kernel.messages import Language, Spoken, joined, msg
from engine.narration.core import tells
from engine.narration.phrases import QUIET, Said, thrown
from engine.script.ability_writer import Writer


@frozen
class Lines(Spoken):
    """An ability's lines, to be read on one."""

    words: Vocabulary
    program: tuple[Node, ...]
    #: The game's `pt/` folder.
    portuguese: Path | None

    def spoken(self, language: Language) -> str:
        return Writer(self.words, language, self.portuguese).line(self.program)[2:-2]


@tells(ev.AbilityGained)
def gained(e: ev.AbilityGained, _: object) -> object:
    if e.who is None:
        return Said(QUIET, msg("House rule: {name}.", name=e.name))
    return Said(QUIET, msg("{who} has the ability {name}.", who=e.who, name=e.name))


@tells(ev.AbilityUsed)
def used(e: ev.AbilityUsed, _: object) -> object:
    return msg("{who} uses {name}.", who=e.who, name=e.name)


@tells(ev.UsesCounted)
def uses_counted(e: ev.UsesCounted, _: object) -> object:
    values: dict[str, object] = {"who": e.who, "name": e.name, "n": e.used}
    return Said(QUIET, msg("{who} has spent {n} {n:use|uses} of {name}.", **values))


@tells(ev.CounterSet)
def counter_set(e: ev.CounterSet, _: object) -> object:
    if e.faces:
        return msg("{who}'s {name} holds {faces}.", who=e.who, name=e.name, faces=joined(e.faces))
    return msg("{who}'s {name} holds {n} {n:token|tokens}.", who=e.who, name=e.name, n=e.count)


@tells(ev.HabitSet)
def habit_set(e: ev.HabitSet, _: object) -> object:
    words = {
        "always": msg("{who} uses {name} without being asked.", who=e.who, name=e.name),
        "never": msg("{who} is no longer asked about {name}.", who=e.who, name=e.name),
        "ask": msg("{who} is asked about {name}.", who=e.who, name=e.name),
    }
    return Said(QUIET, words[e.habit])


@tells(ev.AbilityPaused)
def paused(e: ev.AbilityPaused, _: object) -> object:
    return Said(QUIET, msg("The rest of {name} waits for the answer.", name=e.frame.name))


@tells(ev.AbilityResumed)
def resumed(e: ev.AbilityResumed, _: object) -> object:
    return Said(QUIET, msg("{who}'s {name} goes on.", who=e.who, name=e.name))


@tells(ev.ChoiceAsked)
def choice_asked(e: ev.ChoiceAsked, _: object) -> object:
    return Said(QUIET, choices.prompt(e))


@tells(ev.OptionTaken)
def option_taken(e: ev.OptionTaken, _: object) -> object:
    return msg("For {name}, {who} picks `{word}`.", who=e.who, name=e.name, word=e.word)


@tells(ev.FacesRolled)
def faces_rolled(e: ev.FacesRolled, _: object) -> object:
    return msg("For {name}, {who} rolls {dice}.", who=e.who, name=e.name, dice=thrown(e.roll))


@tells(ev.FacesIgnored)
def faces_ignored(e: ev.FacesIgnored, _: object) -> object:
    return Said(QUIET, msg("{name} did not come to its dice, so they are ignored.", name=e.name))


@tells(ev.AbilityUnsure)
def unsure(e: ev.AbilityUnsure, _: object) -> object:
    return msg(
        "The record lacks a number that {who}'s {name} tests, so it does not fire.",
        who=e.who,
        name=e.name,
    )


@tells(ev.AbilityTriggered, ev.TriggersSettled)
def silent(event: object, _: object) -> None:
    """The use, or its question, follows."""
