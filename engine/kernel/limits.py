"""Bounds on input, far above real use, so that no file can exhaust time or memory."""

from typing import TypeVar

T = TypeVar("T")

SCRIPT_BYTES = 16_000_000
LINE_CHARACTERS = 10_000
NAME_CHARACTERS = 200
COMBATANTS = 500
#: Of each kind on one combatant: skills, gear, Experiences and conditions.
HELD = 200
RANGES = 2_000
COUNTDOWNS = 200
#: Of those written with `ability` or `house-rule`, in one fight.
ABILITIES = 2_000
#: In one step: its events, and the phrases of abilities that it reads or carries out.
EVENTS = 5_000
WORK = 200_000
#: Of any amount that abilities work out.
AMOUNT = 10**15
DICE = 1_000
SIDES = 1_000
NUMBER = 1_000_000
SEED = 2**63 - 1
FRAME_BYTES = 1_000_000
JSON_CHARACTERS = 2_000_000
NESTING = 32
#: Of a line that is not in the plain notation: its words, and the tries to fit them.
LOOSE_WORDS = 60
LOOSE_WORK = 50_000
#: That the YAML aliases of one file unfold to, beyond one for each of its characters.
ALIASED_VALUES = 100_000
#: That one script imports and includes.
FILES = 5_000
#: Of a workbook: each tab from A1 to its last filled row and column, added up.
CELLS = 1_000_000


def repeated(items: tuple[T, ...], times: int) -> tuple[T, ...]:
    """`items * times` for a stored count. No line asks for this many, but an edited log may."""
    if len(items) * times > NUMBER:
        raise OverflowError(f"a count of {times}")
    return items * times
