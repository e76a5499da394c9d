"""What the system's rule files share: who may act, and who may be acted on."""

from collections.abc import Iterable, Sequence
from typing import Protocol, TypeVar

from engine.kernel.deciding import Deciding
from engine.kernel.errors import Refused
from engine.kernel.messages import Message, Prose, msg
from engine.kernel.names import fold, suggest
from engine.kernel.registry import Registry
from engine.state.daggerheart import (
    ENVIRONMENT,
    FALLEN,
    PC,
    RESERVE,
    STANDING,
    UNCONSCIOUS,
    Combat,
    Sheet,
)

OpenStep = Deciding[Combat]
decides = Registry()


class Named(Protocol):
    @property
    def name(self) -> str | None: ...


N = TypeVar("N", bound=Named)


def owned(things: Iterable[N], name: str, rule: str, missing: Message) -> N:
    """The weapon, feature or Experience of that name."""
    things = list(things)
    for thing in things:
        if thing.name is not None and fold(thing.name) == fold(name):
            return thing
    raise Refused(rule, missing, suggest(name, (t.name for t in things if t.name)))


def pc(state: Combat, who: str, rule: str) -> Sheet:
    sheet = state.sheets[who]
    if sheet.kind != PC:
        raise Refused(rule, msg("{who} is not a PC, and this is for PCs only.", who=who))
    return sheet


def _check_not_in_reserve(state: Combat, who: str) -> None:
    if state.sheets[who].kind == RESERVE:
        message = msg("{who} is in reserve: only summoned copies of it are in the fight.", who=who)
        raise Refused("dh.feature", message)


def check_creature(state: Combat, who: str, rule: str) -> None:
    _check_not_in_reserve(state, who)
    if state.sheets[who].kind == ENVIRONMENT:
        raise Refused(
            rule, msg("{who} is an environment: it uses features, and is never a target.", who=who)
        )


def _out_of_the_fight(state: Combat, who: str, rule: str) -> Refused:
    status = Prose(state.vitals[who].status)
    message = msg("{who} is {status}, and out of the fight.", who=who, status=status)
    return Refused(rule, message, about=(who, "status"))


def check_can_act(state: Combat, who: str) -> None:
    if who not in state.vitals:
        _check_not_in_reserve(state, who)
    elif state.vitals[who].status != STANDING:
        raise _out_of_the_fight(state, who, "dh.attack")


def check_in_play(state: Combat, who: str, rule: str) -> None:
    """For what may be done to the unconscious too."""
    check_creature(state, who, rule)
    if state.vitals[who].status not in (STANDING, FALLEN, UNCONSCIOUS):
        raise _out_of_the_fight(state, who, rule)


def can_be_attacked(state: Combat, who: str) -> bool:
    return who in state.vitals and state.vitals[who].status in (STANDING, FALLEN)


def is_up(state: Combat, who: str) -> bool:
    """An environment always is, and an adversary in reserve never."""
    vitals = state.vitals.get(who)
    return vitals.status == STANDING if vitals else state.sheets[who].kind == ENVIRONMENT


def are_allies(state: Combat, who: str, other: str) -> bool:
    return state.sheets[who].side == state.sheets[other].side


def check_targets(state: Combat, targets: Sequence[str], actor: str | None = None) -> None:
    for index, who in enumerate(targets):
        if not can_be_attacked(state, who):
            check_creature(state, who, "dh.attack")
            raise _out_of_the_fight(state, who, "dh.attack")
        if who == actor:
            raise Refused("dh.attack", msg("{who} cannot be their own target.", who=who))
        if who in targets[:index]:
            raise Refused("dh.multi-target", msg("{who} is named twice.", who=who))
