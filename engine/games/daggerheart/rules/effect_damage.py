"""The damage dice that an ability throws outside an attack, as other abilities see them."""

from collections.abc import Iterator, Sequence

from engine.abilities import replacements
from engine.abilities.calls import Call
from engine.abilities.hooks import Happening, Watcher
from engine.abilities.phrases import Phrase
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import deeds, facts, holds
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import ROLLED_EFFECT_DAMAGE
from engine.kernel.freezing import evolve

#: The named amount that the dice came to in the end.
_NAME = "(rolled)"
AS_ROLLED = Phrase("variable", name=_NAME)


def is_watched(call: Call) -> bool:
    """A `feature` line's damage never waits, and nor does a roll inside another rule."""
    free = call.thing is None and not call.origin
    return free and MACHINE.waits_for(call.state, ROLLED_EFFECT_DAMAGE)


def settle(call: Call, like: ev.Weapon, rolled: ev.DamageRolled) -> None:
    """The call's next line reads `AS_ROLLED`. While anyone is asked, the deed keeps the call."""
    step, flags = call.step, ("weapon",) * (like.kind == "weapon")
    deed, done = holds.apply(
        step,
        ROLLED_EFFECT_DAMAGE,
        ev.Deed(
            ev.Check(call.who, "effect", False, None, (), flags=flags, name=call.name),
            (ev.Arm(call.who, like),),
            dealt=ev.Dealt(rolled.amount, 0, rolled.roll.sides, rolled.roll.faces),
        ),
    )
    if _choosing(step, deed, done):
        holds.reach(step, ROLLED_EFFECT_DAMAGE, evolve(deed, rest=call.frame()), done)
    else:
        _give(call, deed)


def _give(call: Call, deed: ev.Deed) -> None:
    assert deed.dealt
    call.facts[f"={_NAME}"] = deed.dealt.amount


def _views(step: OpenStep, deed: ev.Deed) -> Iterator[Happening]:
    assert deed.dealt
    check, like = deed.check, deed.arms[0].weapon
    known = {
        **facts.of_roll(check.flags, None),
        **facts.of_weapon("effect", like.types, like.direct),
        **facts.of_damage_dice(step.state, deed.dealt),
        "with": tuple(dict.fromkeys(filter(None, (like.name, check.name)))),
    }
    yield Happening(ROLLED_EFFECT_DAMAGE, check.who, None, known)


def _choosing(step: OpenStep, deed: ev.Deed, done: Sequence[str]) -> list[Watcher]:
    asks = deeds.may_stop(step)
    return replacements.choosing(MACHINE, step, _views(step, deed), done) if asks else []


def _go_on(step: OpenStep, deed: ev.Deed) -> None:
    assert deed.rest
    call = Call.of(MACHINE, step, deed.rest)
    _give(call, deed)
    call.go_on()


holds.stage("deed", (ROLLED_EFFECT_DAMAGE,), _views, _go_on, _choosing)
