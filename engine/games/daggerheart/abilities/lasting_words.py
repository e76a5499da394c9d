"""What an ability can do to a PC beyond one fight: downtime moves, scars and death."""

from collections.abc import Iterator

from engine.abilities.calls import Call
from engine.abilities.machine import Resource
from engine.abilities.phrases import Phrase
from engine.abilities.vocabulary import EFFECT
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import death, hope, rests
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import WORDS
from engine.state.daggerheart import PC, STANDING, UNCONSCIOUS

MACHINE.resource(
    "downtime",
    Resource(rests.moves_left, rests.spend_moves, lambda state, who: state.sheets[who].kind == PC),
)


def _pcs(call: Call, p: Phrase) -> Iterator[str]:
    named = call.whom(p.get("who"))
    return (who for who in call.state.pcs(STANDING, UNCONSCIOUS) if who in named)


@WORDS.form(EFFECT, "gain-downtime", "[<who:who>] gain <amount:amount> downtime", aims="either")
def _gain_downtime(call: Call, p: Phrase) -> None:
    amount = call.count(p["amount"])
    for who in _pcs(call, p):
        if who in call.state.scene.downtime:
            call.step.emit(ev.DowntimeChanged(who, rests.moves_left(call.state, who) + amount))


@WORDS.form(EFFECT, "gain-scar", "[<who:who>] gain <amount:amount> scars", aims="either", asks=True)
def _gain_scar(call: Call, p: Phrase) -> None:
    amount = call.count(p["amount"])
    for who in _pcs(call, p) if amount else ():
        scars = min(hope.HOPE_SLOTS, call.state.vitals[who].scars + amount)
        death.set_scars(call.step, who, scars, MACHINE.rule)


@WORDS.form(EFFECT, "perish", "[<who:who>] perish", aims="either", asks=True)
def _perish(call: Call, p: Phrase) -> None:
    """With no death move."""
    for who in _pcs(call, p):
        call.step.emit(ev.Died(who, MACHINE.rule))
