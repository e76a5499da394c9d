"""A partial record made of the kernel's events alone, whatever a game's notation can say."""

from attrs import evolve

from engine import Fight
from engine.commands.core import Note
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.table import LEAST, MOST, BoundFound, ChangeLeftOut
from engine.kernel.unknowns import not_given
from engine.script.reader import Reading
from tests.support.disputes import PARTY, fight_of

MISSED_12 = BoundFound("Ogre", "difficulty", LEAST, 13, 12, "miss")
HIT_23 = BoundFound("Ogre", "difficulty", MOST, 23, 23, "hit")
ANA_HURT = ChangeLeftOut("Ana", "hp-marked")
_BLANK = ("difficulty", "major", "severe", "hp-max", "stress-max")


def partial_fight(*events, lines=True):
    """`PARTY` with the Ogre's sheet blank, and a step for each event from line 7 on."""
    whole = fight_of(PARTY)._history

    def combatant(state, who):
        blank = _BLANK if who == "Ogre" else ()
        unknown = {name: not_given(state.table, who, name).shown for name in blank}
        return {**whole.game.describe_combatant(state, who), **unknown}

    history = History(evolve(whole.game, describe_combatant=combatant))
    for step in whole.path:
        history.take(step)
    for line, event in enumerate(events, 7):
        history.take(history.next_step(Intent(Note("…"), line=line * lines), [event]))
    return Fight(Reading(history))
