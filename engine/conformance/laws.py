"""A law holds for every fight in every game, and raises `Broken` where it does not."""

from collections.abc import Callable

from engine.conformance.played import Played
from engine.fight import Fight
from engine.kernel.messages import Message, msg

Law = Callable[[Played], None]
LAWS: dict[Law, Message] = {}


class Broken(AssertionError):
    """Its argument says where."""


def law(words: Message) -> Callable[[Law], Law]:
    def register(check: Law) -> Law:
        LAWS[check] = words
        return check

    return register


def require(holds: object, where: object) -> None:
    if not holds:
        raise Broken(where)


def at(step: int) -> Message:
    return msg("step {step}", step=step)


def require_same(one: Fight, other: Fight) -> None:
    for step, twin in zip(one.steps, other.steps, strict=False):
        require((step.command, step.events) == (twin.command, twin.events), at(step.number))
    require(len(one.steps) == len(other.steps), at(min(len(one.steps), len(other.steps)) + 1))
    require(one.state() == other.state(), at(len(one.steps)))
