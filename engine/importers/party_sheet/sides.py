"""Sides whose names are so alike that they were probably meant as one."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from engine.importers.party_sheet.cells import Cells
from engine.kernel import limits
from engine.kernel.messages import msg
from engine.kernel.names import fold

# A sign at the end can be all that tells two sides apart, as in "A+" and "A-".
_NOISE = re.compile(r"""[\s.,;:!?"'“”()_*]+|-(?=\s*\w)""")
_LAST_STOP = re.compile(r"[^.,;:]+[.,;:]")


def reconcile(rows: Sequence[Cells], field: str) -> None:
    """A side that differs only in punctuation is the same. One that is merely near is reported."""
    # The rules refuse the rows past these limits.
    typed = [(row, cell.text) for row in rows for _, cell in row.every(field)[:1]]
    typed = [each for each in typed[: limits.COMBATANTS] if len(each[1]) <= limits.NAME_CHARACTERS]
    usual: dict[str, str] = {}
    for text in sorted((text for _, text in typed), key=_untidiness):
        usual.setdefault(_key(text), text)
    members = Counter(usual[_key(text)] for _, text in typed)
    larger_first = [side for side, _ in members.most_common()]
    for row, text in typed:
        side = usual[_key(text)]
        if fold(side) != fold(text):
            row.respell(field, side)
            row.remarks.append(msg('The side "{text}" is read as "{side}".', text=text, side=side))
        near = [other for other in larger_first[: larger_first.index(side)] if _near(side, other)]
        # Alone on the sheet, it may still be meant for a side that the fight has.
        near += [side[:-1]] if _LAST_STOP.fullmatch(side) else []
        if near:
            row.remarks.append(
                msg(
                    'The side "{side}" is not "{other}", so the two are enemies.'
                    " If they are one, spell them alike.",
                    side=side,
                    other=near[0],
                )
            )


@lru_cache(maxsize=limits.COMBATANTS)
def _words(side: str) -> list[str]:
    return _NOISE.sub(" ", fold(side)).split()


def _key(side: str) -> str:
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(_words(side))) or side


def _untidiness(side: str) -> int:
    return (not side[0].isalnum()) + (not side[-1].isalnum())


def _near(side: str, other: str) -> bool:
    """Not "Team 1" and "Team 2", nor "PCs" and "NPCs"."""
    ours, theirs = _words(side), _words(other)
    a = "".join(word for word in ours if word not in theirs)
    b = "".join(word for word in theirs if word not in ours)
    if {a, b} <= {"", "the", "os", "as"}:
        return True
    if min(len(a), len(b)) < 2 or a[0] != b[0] or re.findall(r"\d", a) != re.findall(r"\d", b):
        return False
    matcher = SequenceMatcher(None, a[:40], b[:40])
    return matcher.quick_ratio() >= 0.7 and matcher.ratio() >= 0.7
