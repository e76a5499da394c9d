"""Which of its user's weapons an ability strikes with, and that weapon's single die."""

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.scope import Scope
from engine.abilities.vocabulary import AMOUNT, EFFECT
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.rolls import Formula
from engine.state.daggerheart import Combat


def _weapons(state: Combat, who: str) -> list[str]:
    return [held.name or "" for held in state.sheets[who].weapons if held.kind == "weapon"]


MACHINE.number("weapon-count", lambda state, who: len(_weapons(state, who)))


@WORDS.form(EFFECT, "wield", "wield weapon <place:number>")
def _wield(call: Call, p: Phrase) -> None:
    """It is the weapon in hand for the lines that follow."""
    place = p.number("place")
    if chosen := _weapons(call.state, call.who)[place - 1 : place]:
        call.facts["with"] = tuple(chosen)


@WORDS.form(AMOUNT, "weapon-die", "weapon-die", rolls=True)
def _weapon_die(scope: Scope, p: Phrase) -> list[Formula]:
    return [Formula(1, each.sides) for each in scope.pool(Phrase("weapon-dice")) if each.sides]
