"""Which step of one fight answers to which of another, though either has gained or lost some."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from typing import TypeVar

from engine.kernel.rolls import rolls_in
from engine.kernel.seats import actor_of
from engine.kernel.steps import Step

T = TypeVar("T")
#: A step's number in each fight, or None in the one that lacks it.
Pair = tuple[int | None, int | None]
#: A step, and the answers that followed it.
Action = list[Step]


def _deed(step: Step) -> Hashable:
    return type(step.command).__name__, actor_of(step.command)


def _as_it_fell(action: Action) -> Hashable:
    """A what-if keeps an action's dice, while a script of it may number its actions afresh."""
    first = next((roll.faces for roll in rolls_in(action[0].events) if roll.faces), None)
    return _deed(action[0]), first or action[0].command


#: Each is tried on what the one before it has left over.
_ACTIONS_ALIKE: Sequence[Callable[[Action], Hashable]] = (
    _as_it_fell,
    lambda action: action[0].action,
    lambda action: _deed(action[0]),
)
_ANSWERS_ALIKE: Sequence[Callable[[Step], Hashable]] = (_deed, lambda step: actor_of(step.command))


def paired(one: Sequence[Step], other: Sequence[Step]) -> Iterator[Pair]:
    """Every step of both, in order."""
    ours, theirs = _actions(one), _actions(other)
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(ours, theirs, strict=False))))
    yield from ((step.number, step.number) for action in ours[:shared] for step in action)
    for a, b in _aligned(ours[shared:], theirs[shared:], _ACTIONS_ALIKE):
        if a and b:
            yield a[0].number, b[0].number
            a, b = a[1:], b[1:]
        for mine, yours in _aligned(a or [], b or [], _ANSWERS_ALIKE):
            yield mine.number if mine else None, yours.number if yours else None


def _actions(steps: Sequence[Step]) -> list[Action]:
    actions: list[Action] = []
    for step in steps:
        if not actions or not step.command.continues_action:
            actions.append([])
        actions[-1].append(step)
    return actions


def _aligned(
    ours: list[T], theirs: list[T], keys: Sequence[Callable[[T], Hashable]]
) -> Iterator[tuple[T | None, T | None]]:
    if not (keys and ours and theirs):
        yield from ((each, None) for each in ours)
        yield from ((None, each) for each in theirs)
        return
    key, *others = keys
    matcher = SequenceMatcher(None, list(map(key, ours)), list(map(key, theirs)), autojunk=False)
    for kind, a, a_end, b, b_end in matcher.get_opcodes():
        if kind == "equal":
            yield from zip(ours[a:a_end], theirs[b:b_end], strict=True)
        else:
            yield from _aligned(ours[a:a_end], theirs[b:b_end], others)
