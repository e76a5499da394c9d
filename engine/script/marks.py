"""The `@` marks that end a printed line when its words alone would not give the same step.

    @implied    @action "lia attack 3"    @dice "damage" d8=3 d8=5? d6=2~

A `?` marks a what-if die and a `~` a seeded one. `d8 d8 =9` is a total without faces.
"""

import re
from typing import Any

from engine.catalogue import means
from engine.kernel.intents import Intent
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.rolls import SEED, TABLE, WHAT_IF, Die, Roll
from engine.script.tokens import Token, error_at, quote

_MARKS = ("@implied", "@action", "@dice")
_SOURCES = {"": TABLE, "?": WHAT_IF, "~": SEED}
_SIGNS = {source: sign for sign, source in _SOURCES.items()}
_DIE = re.compile(r"d(\d{1,4})(?:=(\d{1,4})([?~]?))?", re.ASCII)
_SUM = re.compile(r"=(-?\d{1,8})?(?::([a-z]+))?", re.ASCII)


def _mark(token: Token) -> str | None:
    if not token.key.startswith("@"):
        return None
    return next((mark for mark in _MARKS if means(token.key, mark)), None)


def split_marks(tokens: list[Token]) -> tuple[list[Token], dict[str, Any]]:
    """The words before the marks, and the marks as fields of an Intent."""
    start = next((n for n, token in enumerate(tokens) if _mark(token)), len(tokens))
    rest = tokens[start:][::-1]
    found: dict[str, Any] = {}
    while rest:
        mark = rest.pop()
        if _mark(mark) == "@implied":
            found["implied"] = True
        elif not _mark(mark) or not rest or not rest[-1].quoted:
            raise error_at(
                mark.column,
                msg('"{word}" is not a whole mark.', word=mark.text),
                msg('The marks are @implied, @action "ID" and @dice "PURPOSE" d8=3 d8=5.'),
            )
        elif _mark(mark) == "@action":
            found["action"] = rest.pop().text
        else:
            found["given"] = (*found.get("given", ()), _read_roll(rest))
    return tokens[:start], found


def _read_roll(rest: list[Token]) -> Roll:
    purpose = rest.pop().text
    dice = []
    while rest and (die := _DIE.fullmatch(rest[-1].key)):
        rest.pop()
        dice.append(Die(int(die[1]), int(die[2]) if die[2] else None, _SOURCES[die[3] or ""]))
    if rest and (total := _SUM.fullmatch(rest[-1].key)):
        rest.pop()
        return Roll(purpose, tuple(dice), int(total[1]) if total[1] else None, total[2])
    return Roll(purpose, tuple(dice))


def write_marks(intent: Intent, language: Language = ENGLISH) -> list[str]:
    words = [language.keyword("@implied")] if intent.implied else []
    if intent.action:
        words += [language.keyword("@action"), quote(intent.action)]
    for roll in intent.given:
        words += [language.keyword("@dice"), quote(roll.purpose)]
        for die in roll.dice:
            face = "" if die.face is None else f"={die.face}{_SIGNS.get(die.source, '')}"
            words.append(f"d{die.sides}{face}")
        if roll.dice_sum is not None or roll.remark:
            remark = f":{roll.remark}" if roll.remark else ""
            words.append(f"={'' if roll.dice_sum is None else roll.dice_sum}{remark}")
    return words
