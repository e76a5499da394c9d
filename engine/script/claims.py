"""`expect`: what the table believed, held against what the rules give."""

from collections.abc import Mapping
from typing import Any

from attrs import frozen

from engine.kernel.changes import field_words
from engine.kernel.errors import Place, RefightError
from engine.kernel.game import Game
from engine.kernel.messages import Keyword, joined, msg
from engine.kernel.names import fold
from engine.kernel.rulebook import Field, Value
from engine.kernel.table import GameState
from engine.kernel.unknowns import UNKNOWN, Unknown
from engine.script.kinds import KINDS, kind_named
from engine.script.scan import Scan


class ClaimFailed(RefightError):
    """An `expect` line that does not hold."""

    #: The combatant and field that were claimed, unless a refusal was.
    about: tuple[str | None, str] | None = None
    claimed: Value = None
    actual: Value = None


@frozen
class Claim:
    who: str | None
    field: Field
    value: Value
    column: int

    def failure(self, game: Game, state: GameState) -> ClaimFailed | None:
        who, field = self.who, self.field
        fields = game.describe_fight(state) if who is None else game.describe_combatant(state, who)
        actual = fields.get(field.name)
        if _holds(field, self.value, actual):
            return None
        failed = ClaimFailed(
            msg(
                "The claim fails: {subject} is claimed as {claimed}, and is {actual}.",
                subject=field_words(game, who, field.name),
                claimed=shown(field, self.value),
                actual=shown(field, actual),
            ),
            place=Place(column=self.column),
        )
        failed.about, failed.claimed, failed.actual = (who, field.name), self.value, actual
        return failed


def shown(field: Field, value: Value) -> object:
    """A field's value as part of a message."""
    if isinstance(value, tuple):
        return joined(Keyword(v) if v in field.choices else v for v in value)
    return Keyword(value) if field.kind == "word" and isinstance(value, str) else value


def _holds(field: Field, claimed: Value, actual: Value) -> bool:
    if isinstance(claimed, Unknown) and claimed.least is not None and claimed.least == claimed.most:
        claimed = claimed.least
    # A number of which nothing is known has no value either.
    unheard_of = claimed is None and actual == UNKNOWN
    return unheard_of or _comparable(field, actual) == _comparable(field, claimed)


def _comparable(field: Field, value: Value) -> object:
    if isinstance(value, tuple):
        names = [fold(name) for name in value]
        return (set(names) if field.kind == "set" else names) or None
    return fold(value) if isinstance(value, str) else value


def read_claims(scan: Scan, at: int) -> tuple[Claim, ...] | None:
    """What follows `expect`."""
    game = scan.names.game
    if claims := _read_pairs(scan, at, None, game.fight_fields):
        return claims
    if named := read_kind(scan, at, "combatant"):
        fields, typed = game.combatant_fields, scan.tokens[at].text
        meant = {name: fields[game.field_meant(scan.names.state, typed, name)] for name in fields}
        return _read_pairs(scan, named[1], named[0], meant)
    return None


def _read_pairs(
    scan: Scan, at: int, who: str | None, fields: Mapping[str, Field]
) -> tuple[Claim, ...] | None:
    claims: list[Claim] = []
    while not claims or at < scan.end:
        name = scan.choice(at, (n for n, field in fields.items() if _reads(scan, field, n)))
        found = name and _read_value(scan, at + 1, fields[name])
        if not name or not found:
            return None
        claims.append(Claim(who, fields[name], found[0], scan.tokens[at].column))
        at = found[1]
    return tuple(claims)


def _reads(scan: Scan, field: Field, word: str) -> bool:
    return scan.edition > 1 or word not in field.later


def _read_value(scan: Scan, at: int, field: Field) -> tuple[Value, int] | None:
    if scan.keyword(at, "none"):
        return None, at + 1
    if field.kind == "word":
        word = scan.choice(at, (c for c in field.choices if _reads(scan, field, c)))
        return (word, at + 1) if word else None
    if field.kind == "name":
        return read_kind(scan, at, field.names)
    if field.kind in ("list", "set"):
        items: list[str] = []
        while not items or at < scan.end:
            if not (found := read_kind(scan, at, field.names)):
                return None
            # `"Two Words"=2` is one item.
            joined = scan.tokens[at - 1].quoted and (scan.tokens[at].key or "").startswith("=")
            items.append(items.pop() + found[0] if joined and items else found[0])
            at = found[1]
        return tuple(items), at
    if scan.edition > 1 and (found := KINDS["bounds"].read(scan, at, {})):
        return found
    if not (found := read_kind(scan, at, "half" if field.kind == "half" else "int")):
        return None
    value, after = found
    return ((value / 2 if value % 2 else value // 2) if field.kind == "half" else value), after


def read_kind(scan: Scan, at: int, name: str) -> tuple[Any, int] | None:
    kind = kind_named(name)
    found = kind.read(scan, at, {})
    if found is None:
        scan.want(at, name, kind.label)
    return found
