"""Passages that change a thing before it happens.

One that is free applies by itself. Any other applies where the line names it with `using`, or
when its owner is asked and takes it. Each applies once to a thing.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from engine.abilities import choices, costs, hooks, targets
from engine.abilities.hooks import Happening, Watcher
from engine.abilities.machine import Machine, OpenStep
from engine.events import abilities as ev
from engine.kernel.names import find

T = TypeVar("T")
#: In a step's notes, with the user and the ability: the passage that `using` has taken.
_NAMED = "named"
#: How a thing looks to abilities now.
Views = Callable[[T], Iterable[Happening]]


class Changed(NamedTuple, Generic[T]):
    thing: T
    #: The passages that have applied to it.
    done: tuple[str, ...] = ()


def key(name: str, index: int, hook: str, subject: str, other: str | None = None) -> str:
    """Where several have an ability of one name, it counts once."""
    return "\n".join((name, str(index), hook, subject, other or ""))


def _key(watcher: Watcher) -> str:
    """A compiled passage applies to each target by itself."""
    passage, happening = watcher.passage, watcher.happening
    other = happening.other if passage.origin else None
    return key(passage.name, passage.index, happening.hook, happening.subject, other)


def _found(
    machine: Machine, step: OpenStep, views: Iterable[Happening], done: Sequence[str]
) -> Iterator[Watcher]:
    for happening in views:
        yield from (w for w in hooks.watchers(machine, step, happening) if _key(w) not in done)


def _applies(step: OpenStep, watcher: Watcher) -> bool:
    scope, passage, happening, *_ = watcher
    paid, using = costs.was_paid(step, watcher.who, passage), getattr(step.line, "using", ())
    if watcher.is_automatic:
        return paid or costs.can_pay(scope, passage)
    # `using` takes the first passage that applies. A later one is offered in its turn.
    is_later = step.notes.get((_NAMED, watcher.who, passage.name), passage.index) != passage.index
    if find(passage.name, using) and not (passage.rolls or is_later):
        # One's own is tried even so, since the refusal then says what is lacking.
        return paid or watcher.who == happening.subject or costs.can_pay(scope, passage)
    return paid and bool(using and passage.origin)


def apply(
    machine: Machine, step: OpenStep, views: Views[T], thing: T, done: Sequence[str] = ()
) -> Changed[T]:
    """All that needs no question."""
    done = list(done)
    while True:
        found = (w for w in _found(machine, step, views(thing), done) if _applies(step, w))
        if (first := next(found, None)) is None:
            return Changed(thing, tuple(done))
        same = [first] if first.passage.origin else _with_its_like(first, found)
        call = hooks.call_for(step, same, tuple(filter(None, (w.met for w in same))))
        call.thing, call.picks = thing, list(getattr(step.line, "picks", ()))
        if not first.is_automatic:
            step.notes[_NAMED, first.who, first.passage.name] = first.passage.index
        costs.pay(call, first.passage)
        call.note_assumed()
        call.run(first.passage.body.items)
        done.append(_key(first))
        thing = call.thing


def _with_its_like(first: Watcher, others: Iterable[Watcher]) -> list[Watcher]:
    """The same passage, for the roll's other targets."""
    same = (w for w in others if w.who == first.who and _key(w) == _key(first))
    return list({w.met: w for w in (first, *same)}.values())


def choosing(
    machine: Machine, step: OpenStep, views: Iterable[Happening], done: Sequence[str] = ()
) -> list[Watcher]:
    """What could be taken now, if its owner were asked."""
    return [
        watcher
        for watcher in _found(machine, step, views, done)
        if not watcher.is_automatic
        and machine.is_up(step.state, watcher.who)
        and (watcher.may_be_asked or watcher.is_wanted)
        and costs.can_pay(watcher.scope, watcher.passage)
    ]


def offers(step: OpenStep, found: Sequence[Watcher]) -> tuple[ev.OnOffer, ...]:
    """One for each owner and ability. A compiled passage is not asked about here."""
    made: dict[tuple[str, str], ev.OnOffer] = {}
    for watcher in found:
        if not watcher.passage.origin and (watcher.who, watcher.passage.name) not in made:
            same = _with_its_like(watcher, found)
            them = tuple(filter(None, (each.met for each in same)))
            hooks.call_for(step, same, them).note_assumed()
            made[watcher.who, watcher.passage.name] = hooks.on_offer(same, them, watcher.is_wanted)
    return tuple(made.values())


def take(
    machine: Machine,
    step: OpenStep,
    offer: ev.OnOffer,
    changed: Changed[T],
    named: Sequence[str],
    roll: Callable[..., None] | None = None,
) -> Changed[T]:
    """The owner has answered with it. `roll` makes the roll that its header calls for."""
    call, passage = hooks.take_up(machine, step, offer)
    choices.check_choices(machine, step.line, [*passage.costs, passage.body])
    call.thing, met = changed.thing, offer.targets or (offer.who,)
    if "for-some" in passage.ops:
        call.named = tuple(named)
    elif named and not targets.settles_area(call, passage, named, met):
        targets.check(call, step, passage, named, met)
        call.them = tuple(named)
    costs.pay(call, passage, again=True)
    if roll and passage.rolls:
        roll(call, passage)
    call.run(passage.body.items)
    done = key(offer.name, offer.passage, offer.hook, offer.subject)
    return Changed(call.thing, (*changed.done, done))
