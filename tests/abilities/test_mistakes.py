"""Slips in a declaration. `^` stands before the word that the error has to point at."""

import pytest

from engine import Fight, RefightError
from tests.support import refight

SHEETS = """system daggerheart
pc Ana level 3 evasion 10 hp 7 stress 6 armor 4 thresholds 10/20 knowledge +1 spellcast knowledge
adversary Ogre difficulty 13 thresholds 10/20 hp 9 stress 4 attack +2 range melee dice 2d10+2
"""


def script(lines, owner="Ana"):
    return f"{SHEETS}ability {owner} Trick:\n  " + lines.replace("|", "\n  ") + "\n"


def error_of(text):
    with pytest.raises(RefightError) as caught:
        Fight.parse(text)
    return caught.value


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        # Spelling
        ("when ^wuold-mark: lower severity", 'Did you mean "would-mark"'),
        ("when ^would mark: lower severity", 'Did you mean "would-mark"'),
        ("when would-mark if ^sevre: lower severity", 'Did you mean "severe"'),
        ("when would-mark:|  pay 1 ^strss|  lower severity", 'Did you mean "stress"'),
        ("when attacked: ^defense 2", 'Did you mean "defence"'),
        ("raise ^armor by 1", 'Did you mean "armor-slots"'),
        ("action:|  uses 1 per ^long rest|  self clear 1 hp", 'Did you mean "long-rest"'),
        ("action:|  uses 1 per ^day|  self clear 1 hp", "`rest`, `long-rest` or `session`"),
        ("action: attack within ^very close for 2d6", 'Did you mean "very-close"'),
        ("action:|  if hope ^> 2: deal d6", "`above`"),
        # Colons and indents
        ("when would-mark|  ^lower severity", "indent"),
        ("when would-mark:^|lower severity", "ends too soon"),
        ("when would-mark:|  pay 1 stress|    ^lower severity", "indent"),
        ("when would-mark:|  pay 1 stress| ^lower severity", "indent"),
        ("when would-mark:|  pay 1 stress|^lower severity", "belongs under `action` or `when`"),
        ("^pay 1 hope|self clear 1 hp", "belongs under `action` or `when`"),
        # A line in the wrong place
        ("when would-mark:|  lower severity|  ^pay 1 stress", "goes before the effects"),
        ("when damaged: ^lower severity", "It goes with would-mark"),
        ("when rolls: ^reroll", "rolled"),
        ("when takes-damage if ^severe: halve-damage", "It goes with would-mark"),
        ("when takes-damage: ^deal 1d6", "afterwards"),
        ("when takes-damage:|  afterwards: ^halve-damage", "means nothing here"),
        ("action: ^raise evasion by 2", "Put it under `while NAME`"),
        ("action:|  choose:|    ^clear 1 hp", "`option` lines"),
        ("raise evasion by ^1d4", "Dice"),
        ("when hits: ^gain 1 hope", "Put `self` or `target` before it"),
        ("when rolled if ^with-hope and with-fear: reroll", "could never fire"),
    ],
)
def test_the_error_points_at_the_word(lines, says):
    marked = script(lines)
    above = marked.partition("^")[0].split("\n")
    error = error_of(marked.replace("^", ""))
    assert (error.place.line, error.place.column) == (len(above), len(above[-1]) + 1)
    assert says in str(error)


@pytest.mark.parametrize(
    ("owner", "lines", "says"),
    [
        ("Ana", "when hits if standard: self gain 1 hope", "could never fire"),
        ("Ana", "when spotlighted: self gain 1 hope", "could never fire"),
        ("Ogre", "when rolls-fear: gain 1 fear", "could never fire"),
        ("Ana", "when hits if failure: self gain 1 hope", "could never fire"),
        ("Ana", "when misses if critical: self gain 1 hope", "could never fire"),
        ("Ana", "when rolls-hope if with-fear: self gain 1 hope", "could never fire"),
        ("Ana", "when rolled if with fear: reroll", "Write `with-fear`"),
        ("Ana", "when rolls: hope-die becomes 20", "such as `d20`"),
        ("Ana", "when would-mark:|  pay 1 fear|  lower severity", "no fear to pay with"),
        ("Ana", "action:|  pay 1 token|  deal d6", "`holds 3 tokens`"),
        ("Ana", "action: deal spent d6", "`spent` means nothing here"),
        ("Ana", "when rolled:|  repeatable|  bonus 1", "Add a `pay` line"),
        ("Ana", "action:|  react:|    on-failure: deal 2d6", "Write `react against N`"),
        ("Ana", "action: start Doom", 'no countdown "Doom"'),
    ],
)
def test_what_could_never_work_is_refused(owner, lines, says):
    assert says in str(error_of(script(lines, owner)))


@pytest.mark.parametrize(
    ("lines", "meant"),
    [
        ("action: condition Stuned|while Stunned: cannot act", "Stunned"),
        ("action: condition vulnerible", "vulnerable"),
        ("action: condition Dazed|while Stunned: cannot act", None),
    ],
)
def test_a_condition_that_looks_misspelt_is_pointed_out(tmp_path, lines, meant):
    path = tmp_path / "slip.fight"
    path.write_text(script(lines))
    result = refight("check", path)
    assert result.status == 0
    assert (f'Did you mean "{meant}"' in result.err) if meant else not result.err
