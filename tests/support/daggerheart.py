"""A Daggerheart-compatible skirmish with round numbers, for the tests of each rule.

Ana rolls at +2 against the Ogre's 14, so her dice need 12. He rolls at +2 against her 10.
"""

from tests.support.scenario import given

SHEETS = {
    "ana": "level 1 evasion 10 hp 6 stress 6 armor 3 thresholds 5/10 agility 2 strength 1",
    "bo": "level 2 evasion 12 hp 6 stress 6 armor 3 thresholds 6/12 instinct 1 spellcast instinct",
    "ogre": "difficulty 14 thresholds 7/14 hp 10 stress 3 attack +2 range melee dice 1d10+2",
    "wolf": "difficulty 11 thresholds 4/8 hp 5 stress 2 attack +1 range close dice 1d6",
}
GM_TURN = "gm take consequence"
#: A success with Hope, which changes nothing but a Hope and who has acted.
DEED = "try agility difficulty 5 roll 9 2"


def skirmish(*lines, **more):
    """Then these lines. A keyword adds clauses to a sheet, or replaces those that it repeats."""
    sheets = {name: _merged(sheet, more.pop(name, "")) for name, sheet in SHEETS.items()}
    assert not more
    return given(
        "system daggerheart",
        f"pc Ana {sheets['ana']}",
        "weapon Ana Bow trait agility range far dice d8+1",
        f"pc Bo {sheets['bo']}",
        "spell Bo Spark range close dice d6",
        f"adversary Ogre {sheets['ogre']}",
        f"adversary Wolf {sheets['wolf']}",
    ).when(*lines)


def _merged(sheet, more):
    words = sheet.split()
    kept = [
        f"{k} {v}" for k, v in zip(words[::2], words[1::2], strict=True) if k not in more.split()
    ]
    return " ".join([*kept, more])


def minions(count, clauses=""):
    """Rat1, Rat2 and so on, each Minion 3."""
    sheet = _merged(
        "difficulty 10 thresholds none hp 1 stress 1 attack 0 range melee dice 2", clauses
    )
    return "\n".join(f"adversary Rat{n + 1} {sheet} minion 3" for n in range(count))


def notes(*lines):
    """A loose record with nothing on its sheets, and then these lines."""
    sheets = ("pc Wren", "pc Pike", "adversary Baron", "adversary Archer")
    return given("system daggerheart", "option record loose", *sheets).when(*lines)


def unseen(*lines):
    """The skirmish, strict as it is, joined by Wren and the Baron with blank sheets."""
    return skirmish("pc Wren", "adversary Baron").when(*lines)


def incomplete(scenario):
    return set(scenario.fight.state().incomplete)
