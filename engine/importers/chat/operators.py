"""What the letters after a die mean. The tools disagree: `k3` keeps three dice, or the threes."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from engine.kernel.errors import InputError
from engine.kernel.messages import msg

_KEEP = re.compile(r"(kh|kl|dh|dl|ph|pl|k|d(?=[0-9]))([0-9]{0,4})")
# Rollem's critical range, rerolls, and the names of Foundry's dice.
_HARMLESS = re.compile(r"c[0-9]+|r[or]?(?:[<>]?=?[0-9]+)*|[hfad]")
_AVRAE = re.compile(r"(k|p|rr|ro|ra|e|mi|ma)([hl<>]?)([0-9]+)")


def unfollowed() -> InputError:
    return InputError(
        msg("This roll is more than dice and numbers added up, so its faces cannot be taken.")
    )


def keeping(count: int, ops: str) -> tuple[int, int]:
    """Which end of the dice is kept, and how many of them, as Rollem and Foundry write it."""
    found = _KEEP.search(ops)
    if _HARMLESS.sub("", _KEEP.sub("", ops, 1)):
        raise unfollowed()
    if not found:
        return 0, count
    number = int(found[2] or 1)
    kept = number if found[1].startswith("k") else max(0, count - number)
    if not kept:
        raise unfollowed()
    kept = min(kept, count)
    return (0 if kept == count else -1 if found[1] in ("kl", "dh", "ph") else 1), kept


class Operator(NamedTuple):
    """One of Avrae's, as its dice library d20 defines them."""

    name: str
    #: "h" or "l" for a number of dice; "<", ">" or nothing for a face.
    selector: str
    number: int

    @property
    def by_rank(self) -> bool:
        return self.selector in ("h", "l")

    def selects(self, faces: Sequence[int]) -> list[int]:
        """The places of the dice that it picks."""
        places = range(len(faces))
        if self.by_rank:
            ranked = sorted(places, key=faces.__getitem__, reverse=self.selector == "h")
            return ranked[: self.number]
        sign = {"<": -1, "": 0, ">": 1}[self.selector]
        return [n for n in places if (faces[n] > self.number) - (faces[n] < self.number) == sign]


def avraes(ops: str) -> list[Operator]:
    """Empty for letters that are not Avrae's."""
    found = [] if _AVRAE.sub("", ops) else _AVRAE.findall(ops)
    return [Operator(name, selector, int(number)) for name, selector, number in found]


def after_rerolls(operators: Sequence[Operator], shown: Sequence[int]) -> list[int] | None:
    """Avrae lists each face of a die in turn, so the last can be told without the strokes.

    None where that depends on the other dice.
    """
    rerolls = [each for each in operators if each.name in ("rr", "ro")]
    if any(each.by_rank for each in rerolls) or rerolls != list(operators[: len(rerolls)]):
        return None
    runs = [(name, list(run)) for name, run in groupby(rerolls, lambda each: each.name)]
    stood, faces = [], iter(shown)
    for face in faces:
        for name, run in runs:
            while any(each.selects([face]) for each in run):
                if not (face := next(faces, 0)):
                    raise unfollowed()
                if name == "ro":
                    break
        stood.append(face)
    return stood


def sifted(operators: Sequence[Operator], faces: Sequence[int]) -> list[int]:
    """The faces that count. The selectors of a run of one operator add up: `kh1kl1` keeps two."""
    left = list(faces)
    for name, run in groupby(operators, lambda each: each.name):
        picked = {n for each in run for n in each.selects(left)}
        if name in ("k", "p"):
            left = [face for n, face in enumerate(left) if (n in picked) == (name == "k")]
    if not left:
        raise InputError(
            msg(
                "This roll keeps none of its dice. To Avrae `k3` is the threes, and `kh3` the best."
            )
        )
    return left
