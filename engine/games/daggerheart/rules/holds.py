"""The stages of an action or of damage. Between two of them, abilities apply and are offered."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from engine.abilities import hooks, replacements
from engine.abilities.hooks import Happening, Watcher
from engine.abilities.scope import restored, stored
from engine.events import daggerheart as ev
from engine.events.abilities import OnOffer
from engine.games.daggerheart.rules import facts, questions
from engine.games.daggerheart.rules.base import OpenStep
from engine.games.daggerheart.rules.machine import MACHINE
from engine.kernel.freezing import evolve
from engine.kernel.names import find
from engine.state.daggerheart import Asked

Views = Callable[[OpenStep, Any], Iterable[Happening]]
#: How an entry of `done` starts if it did not apply. No name starts so.
_DECLINED = "\n"
#: In a step's notes: the stages whose abilities are running.
_UNDER_WAY = "under way"


class Stage(NamedTuple):
    #: The field of a `Hold` that keeps what waits.
    field: str
    #: The hooks that it passes, and how what waits looks at each.
    hooks: tuple[str, ...]
    views: Views
    #: (step, what waited) -> the next stage's result
    go_on: Callable[[OpenStep, Any], Any]
    #: (step, what waits, what is done) -> those whose owners are asked.
    choosing: Callable[[OpenStep, Any, Sequence[str]], Iterable[Watcher]]
    #: (step, the hold) -> whether it has asked in a way of its own, offers or none.
    asks: Callable[[OpenStep, ev.Hold], bool] = lambda step, hold: False
    #: (step, what waits) -> the same, as it is stored, or as it is taken up again.
    put_down: Callable[[OpenStep, Any], Any] = lambda step, thing: thing
    pick_up: Callable[[OpenStep, Any], Any] = lambda step, thing: thing


#: The rules of each stage file it here, under the name of its first hook.
STAGES: dict[str, Stage] = {}


def stage(*parts: Any, **more: Any) -> None:
    new = Stage(*parts, **more)
    STAGES[new.hooks[0]] = new


def is_under_way(step: OpenStep, name: str) -> bool:
    return name in step.notes.get(_UNDER_WAY, ())


@contextmanager
def _under_way(step: OpenStep, name: str) -> Iterator[None]:
    outer = step.notes.get(_UNDER_WAY, ())
    step.notes[_UNDER_WAY] = (*outer, name)
    yield
    step.notes[_UNDER_WAY] = outer


def apply(
    step: OpenStep, name: str, thing: Any, done: Sequence[str] = ()
) -> replacements.Changed[Any]:
    at = STAGES[name]
    thing = _noting(step, thing, done) if done else thing
    if not MACHINE.waits_for(step.state, *at.hooks):
        return replacements.Changed(thing, tuple(done))
    with _under_way(step, name):
        thing, done = replacements.apply(MACHINE, step, lambda it: at.views(step, it), thing, done)
    return replacements.Changed(_noting(step, thing, done), done)


def _noting(step: OpenStep, thing: Any, done: Sequence[str]) -> Any:
    """It remembers the abilities that have changed it, for the test `using`."""
    used = facts.using(step.state, (key for key in done if not key.startswith(_DECLINED)))
    if not used or isinstance(thing, ev.Toll):
        return thing
    if isinstance(thing, ev.Deed):
        flags = tuple(dict.fromkeys((*thing.check.flags, *used)))
        return evolve(thing, check=evolve(thing.check, flags=flags))
    if isinstance(thing, ev.Wound):
        return evolve(thing, blow=_noting(step, thing.blow, done))
    return evolve(thing, facts=stored({**restored(thing.facts), **dict.fromkeys(used, 1)}))


def reach(step: OpenStep, name: str, thing: Any, done: Sequence[str] = ()) -> Any:
    """Apply what needs no question. Then ask, or go on and give the next stage's result."""
    at, (thing, done) = STAGES[name], apply(step, name, thing, done)
    if step.state.abilities.book.programs:
        found = [
            w
            for w in at.choosing(step, thing, done)
            if _declined(w.who, w.passage.name) not in done
        ]
        offers = replacements.offers(step, found)
        if offers:
            thing = at.put_down(step, thing)
        hold = ev.Hold(offers, name, tuple(done), **{at.field: thing})
        if at.asks(step, hold):
            return None
        if offers:
            step.emit(ev.AbilitiesOffered(hold))
            return None
    return at.go_on(step, thing)


def _declined(who: str, name: str) -> str:
    return f"{_DECLINED}{who}\n{name}"


def hold_of(asked: Asked) -> ev.Hold:
    hold: ev.Hold = asked.cause.hold  # type: ignore[attr-defined]
    return hold


def _waiting(step: OpenStep, hold: ev.Hold) -> Any:
    at = STAGES[hold.stage]
    return at.pick_up(step, getattr(hold, at.field))


def decline(step: OpenStep, asked: Asked, offer: OnOffer) -> None:
    questions.close(step, asked, "pass")
    if (hold := hold_of(asked)).stage:
        reach(
            step, hold.stage, _waiting(step, hold), (*hold.done, _declined(offer.who, offer.name))
        )


def take(
    step: OpenStep, asked: Asked, offer: OnOffer, named: Sequence[str], roll: Callable[..., None]
) -> None:
    """`roll` makes the roll that the ability's header calls for."""
    questions.close(step, asked, "use")
    hold = hold_of(asked)
    waiting = replacements.Changed(getattr(hold, STAGES[hold.stage].field), hold.done)
    with _under_way(step, hold.stage):
        thing, done = replacements.take(MACHINE, step, offer, waiting, named, roll)
    thing = STAGES[hold.stage].pick_up(step, _noting(step, thing, done))
    reach(step, hold.stage, thing, hold.done if _comes_again(step, offer) else done)


def _comes_again(step: OpenStep, offer: OnOffer) -> bool:
    """One that `using` names would apply again unasked, and unpaid."""
    _, passage = hooks.take_up(MACHINE, step, offer)
    named = find(offer.name, getattr(step.line, "using", ()))
    return "repeatable" in passage.headers and not named
