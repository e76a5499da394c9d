"""The line that was probably meant. It is only ever suggested."""

from collections.abc import Iterator
from difflib import get_close_matches
from itertools import islice, product

from engine.kernel.names import fold
from engine.script.everyday import words
from engine.script.everyday.readings import Read, readings
from engine.script.everyday.scan import LooseScan
from engine.script.tokens import Token

_MOST_STRANGE, _MOST_TRIES = 3, 12


def corrected(scan: LooseScan, read: Read, column: int) -> list[object]:
    """With each strange word from `column` on respelt or left out. It has two readings at most.

    A word before that was read, perhaps as a new name.
    """
    strange = [at for at in scan.strange() if scan.tokens[at].column >= column]
    telling = words.table(scan.names.game, "mending")["never"]
    if any(scan.tokens[at].key in telling for at in strange):
        return []
    choices = [list(_replacements(scan, at)) for at in strange[:_MOST_STRANGE]]
    for chosen in islice(product(*choices), _MOST_TRIES) if strange else ():
        new = dict(zip(strange, chosen, strict=False))
        tokens = [each for at, own in enumerate(scan.tokens) for each in new.get(at, [own])]
        if 0 < len(found := readings(tokens, scan.names, read).lines) <= 2:
            return found
    return []


def _replacements(scan: LooseScan, at: int) -> Iterator[list[Token]]:
    """Names come first, and among them those that hold the word."""
    token, game = scan.tokens[at], scan.names.game
    names = {fold(name): name for name in scan.declared()}
    holding = [key for key in names if token.key in key.split()]
    key = token.key[:80]
    for near in (*holding[:2], *get_close_matches(key, names, n=2, cutoff=0.65)):
        yield [Token(names[near], "", token.column)]
    spellings = {fold(each) for each, _ in words.spellings(game) if " " not in each}
    parts = {part for name in names for part in name.split()}
    for near in get_close_matches(key, sorted(spellings | parts), n=3, cutoff=0.75):
        yield [Token(near, near, token.column)]
    # After a number it is a unit, which changes what the number means.
    if not (at and scan.tokens[at - 1].key.isdigit()):
        yield []
