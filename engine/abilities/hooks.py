"""Which passages a happening concerns, and whether their owners want them."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from engine.abilities import costs, standing
from engine.abilities.calls import Call
from engine.abilities.machine import Machine, OpenStep
from engine.abilities.passages import Passage
from engine.abilities.scope import APART, RANGED, Facts, Scope, restored, stored
from engine.events import abilities as ev
from engine.kernel.errors import Lacking
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.names import fold

ALWAYS, NEVER = "always", "never"


class Happening(NamedTuple):
    hook: str
    #: Whom it happens to. It is empty for a hook that everyone shares.
    subject: str
    other: str | None = None
    facts: Facts = {}  # noqa: RUF012
    #: The target of a roll that it concerns.
    about: str | None = None
    #: The states in which conditions, and distances before a move, are looked up.
    earlier: Any = None
    before: Any = None
    #: Each creature and condition that came only after it, and whose rules so leave it alone.
    too_late: frozenset[tuple[str, str]] = frozenset()


class Watcher(NamedTuple):
    """A passage whose hook and test are met. `met` is the creature that it is met by."""

    scope: Scope
    passage: Passage
    happening: Happening
    met: str | None
    #: Whether any dice of its own need a line of their own.
    asks_dice: bool

    @property
    def who(self) -> str:
        return self.scope.who

    @property
    def habit(self) -> str | None:
        habit: str | None = self.scope.state.abilities.habits.get((self.who, self.passage.name))
        return habit

    @property
    def is_automatic(self) -> bool:
        return self.is_wanted and not (self.asks_dice and self.passage.has_dice)

    @property
    def is_wanted(self) -> bool:
        """One that is always wanted is still asked about if it has more to choose."""
        passage = self.passage
        open_ended = any(map(costs.is_variable, passage.costs)) or "choose" in passage.ops
        wanted = self.habit == ALWAYS and not (open_ended or passage.rolls)
        return wanted or not passage.is_a_choice

    @property
    def may_be_asked(self) -> bool:
        machine, state = self.scope.machine, self.scope.state
        return self.habit != NEVER and not standing.forbidder(machine, state, self.who, "react")


def watchers(machine: Machine, step: OpenStep, happening: Happening) -> Iterator[Watcher]:
    state, hook = step.state, machine.words.hooks[happening.hook]
    subject = happening.subject and machine.creature(state, happening.subject)
    entries = machine.index(state).by_hook.get(hook.name, ())
    step.spend(len(entries) // 10)
    for owner, _, passage in entries:
        side = passage.side
        if not (owner is None or passage.condition):
            # Most passages are their owner's alone, and wait for what happens to their owner.
            if side == "self" and not hook.shared and owner != subject:
                continue
            among: Sequence[str] = [owner]
        else:
            among = [subject] if side == "self" and not hook.shared else list(state.vitals)
        for who, source in machine.holders(state, owner, passage.condition, among):
            if not (hook.shared or _is_on_side(machine, state, who, source, subject, side)):
                continue
            if happening.too_late and (who, fold(passage.condition)) in happening.too_late:
                continue
            own = who == subject
            if not (
                machine.is_up(state, who)
                or (own and (hook.before or (hook.last_act and side == "self")))
                or (passage.condition and who in state.vitals)
            ):
                continue
            met = happening.other if side == "self" or hook.shared else happening.subject
            facts = {**happening.facts, "other": (happening.other,) if happening.other else ()}
            facts |= {"condition": (passage.condition,)} if passage.condition else {}
            if RANGED in facts and happening.other and not passage.origin:
                facts[APART] = happening.subject, happening.other
            scope = Scope(machine, step, who, source, passage.name, (met,) if met else (), facts)
            scope.earlier, scope.before = happening.earlier, happening.before
            scope.hook = hook.name
            is_met, scope.hook = _is_met(scope, step, passage, met), ""
            if is_met:
                yield Watcher(scope, passage, happening, met, machine.asks_dice(step, hook.name))


def _is_on_side(
    machine: Machine, state: Any, who: str, source: str, subject: str, side: str
) -> bool:
    if side in ("ally", "foe"):
        return who != subject and machine.are_allies(state, who, subject) == (side == "ally")
    return side == "anyone" or subject == (source if side == "source" else who)


def _is_met(scope: Scope, step: OpenStep, passage: Passage, met: str | None) -> bool:
    """One that fails only for what the record lacks says so."""
    try:
        if _holds(scope, passage, met):
            return True
        scope.lenient = scope.doubted and not passage.origin
        if not (scope.lenient and _holds(scope, passage, met) and costs.can_pay(scope, passage)):
            return False
        unsure = ev.AbilityUnsure(scope.who, scope.name, ev.RULE)
    except Lacking:
        unsure = ev.AbilityUnsure(scope.who, scope.name)
    if unsure not in step.events:
        step.emit(unsure)
    return False


def _holds(scope: Scope, passage: Passage, met: str | None) -> bool:
    within = passage.within
    return scope.holds(passage.test) and (
        not within or (met is not None and scope.is_near(scope.who, met, within))
    )


def call_for(step: OpenStep, found: Sequence[Watcher], them: tuple[str, ...]) -> Call:
    scope = found[0].scope
    call = Call(scope.machine, step, scope.who, scope.source, scope.name, them, scope.facts)
    call.about = tuple(filter(None, (watcher.happening.about for watcher in found)))
    call.assumed = [each for watcher in found for each in watcher.scope.assumed]
    call.origin, call.before = found[0].passage.origin, scope.before
    return call


def on_offer(found: Sequence[Watcher], them: tuple[str, ...], required: bool) -> ev.OnOffer:
    scope, passage, happening, *_ = found[0]
    confirm = passage.headers.get("confirm")
    return ev.OnOffer(
        scope.who,
        scope.source,
        passage.name,
        passage.index,
        happening.hook,
        happening.subject,
        them,
        tuple(filter(None, (watcher.happening.about for watcher in found))),
        stored(scope.facts),
        required,
        confirm.word("text") if confirm else None,
        "attack" in passage.headers,
    )


def passage_of(machine: Machine, state: Any, offer: ev.OnOffer) -> Passage:
    ability = machine.ability(state, offer.source, offer.name)
    assert ability
    return next(
        p for p in ability.passages if (p.index, p.hook or "") == (offer.passage, offer.hook)
    )


def take_up(machine: Machine, step: OpenStep, offer: ev.OnOffer) -> tuple[Call, Passage]:
    """The passage that was offered, ready to be paid for and run."""
    passage, facts = passage_of(machine, step.state, offer), restored(offer.facts)
    call = Call(machine, step, offer.who, offer.source, offer.name, offer.targets, facts)
    call.about, call.origin = offer.about, passage.origin
    return call.read_line(step.line), passage


def prompt(machine: Machine, offer: ev.OnOffer) -> Message:
    """It names what the question is about."""
    moment = machine.words.hooks[offer.hook].words
    values: dict[str, object] = {
        "moment": Message(moment.template, {"who": offer.subject}),
        "who": offer.who,
        "name": offer.name,
    }
    met = [other for other in offer.targets if other != offer.subject]
    others = met or [name for fact in offer.facts if fact.name == "other" for name in fact.names]
    if others and (between := machine.words.between.get(offer.hook)):
        values["moment"] = Message(
            between.template, {"who": offer.subject, "other": all_of(others)}
        )
    elif met:
        values["moment"] = msg("{moment} ({others})", others=all_of(met), **values)
    if offer.required:
        return msg("{moment}. {who}'s {name} fires, and needs its dice.", **values)
    if offer.circumstance:
        return msg(
            "{moment}. If {circumstance}, does {who} use {name}?",
            circumstance=offer.circumstance.rstrip(".?"),
            **values,
        )
    return msg("{moment}. Does {who} use {name}?", **values)
