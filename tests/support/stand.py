"""A Stand duel with round numbers, for the tests of each rule.

Lia and her Stand Moon attack at +0 and +10. Rui's ND is 11, and his Stand Bell's is 21,
so `Moon attack Rui roll F` has a margin of F - 1.
"""

from tests.support.scenario import given

SHEETS = {
    "lia": "side heroes hp 30 agi 2 est 10 ene 12",
    "moon": "power B speed C +2 dur 12 attack +10",
    "rui": "side villains hp 200 agi 1 est 8 ene 10",
    "bell": "power B speed D +1 dur 3 attack +8",
}


def duel(*lines, **sheets):
    """Lia's first turn, then these lines. A sheet can be replaced, and a Stand left out."""
    sheets = {**SHEETS, **sheets}
    return given(
        "system stand",
        f"character Lia {sheets['lia']}",
        f"stand Lia Moon {sheets['moon']}" if sheets["moon"] else "",
        f"character Rui {sheets['rui']}",
        f"stand Rui Bell {sheets['bell']}" if sheets["bell"] else "",
        "initiative Lia 15 Rui 9",
    ).when(*lines)


def notes(*lines):
    """A loose record of Lia and Moon, with the duel's sheets, against Rui and Bell, with none."""
    return given(
        "system stand\noption record loose",
        f"character Lia {SHEETS['lia']}\nstand Lia Moon {SHEETS['moon']}",
        "character Rui side villains\nstand Rui Bell",
    ).when(*lines)


def trio(*lines):
    """The duel, with Lia's ally Ana last in the order."""
    return duel("character Ana side heroes hp 20 agi 0 est 5 ene 5", "initiative Ana 2", *lines)


def declared(scenario, *blocks):
    """After these declarations, whose lines keep their indents."""
    for block in blocks:
        scenario.fight.submit(block.strip())
    return scenario
