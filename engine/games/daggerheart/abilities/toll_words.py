"""What an ability can do to Stress, HP or Fear that is about to be marked or gained."""

from collections.abc import Sequence

from engine.abilities.calls import Call
from engine.abilities.phrases import Phrase
from engine.abilities.vocabulary import EFFECT
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.base import can_be_attacked
from engine.games.daggerheart.rules.moments import WORDS
from engine.kernel.freezing import evolve


@WORDS.form(EFFECT, "prevent", "prevent <amount:amount>", needs=("toll",))
def _prevent(call: Call, p: Phrase) -> None:
    prevent(call, call.count(p["amount"]))


def prevent(call: Call, amount: int) -> None:
    toll: ev.Toll = call.thing
    if amount := min(amount, toll.amount):
        call.step.emit(ev.TollPrevented(call.who, call.name, toll.track, amount))
        call.thing = evolve(toll, amount=toll.amount - amount)


def redirect(call: Call, to: Sequence[str]) -> None:
    toll: ev.Toll = call.thing
    if who := next((w for w in to if w != toll.who and can_be_attacked(call.state, w)), None):
        call.step.emit(ev.Redirected(who, toll.who, call.name))
        call.thing = evolve(toll, who=who)
