"""`expect modifier` and `expect damage-dice`: how the table rolled, held against the sheets."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from attrs import frozen

from engine.events.core import DamageDiceIgnored
from engine.kernel.errors import Place
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.records import Event
from engine.kernel.rolls import Formula, Roll, add_up, spell_pool
from engine.kernel.steps import Step
from engine.script.claims import ClaimFailed, read_kind
from engine.script.scan import Scan


class Thrown(NamedTuple):
    """A roll as the rules added it up."""

    roll: Roll
    modifier: int
    #: What the dice that count came to. Targets may differ in advantage, so there can be several.
    values: tuple[int, ...]
    #: Of a damage roll, the sides of the dice that count. A check has None.
    counted: tuple[int, ...] | None = None
    #: The part of the modifier that tables add afterwards: a critical's, or Destructive Power.
    afterwards: int = 0

    @property
    def damage(self) -> bool:
        return self.counted is not None

    def allows(self, modifier: int) -> bool:
        # Where only a total was written, what it left out has been lost from the fight.
        spare = self.afterwards if self.roll.faces else 0
        return modifier in (self.modifier, self.modifier - spare)


def thrown_in(events: Iterable[Event]) -> Iterator[Thrown]:
    # Here, so that a fight loads no system but its own unless it makes such a claim.
    from engine.events import daggerheart as dh
    from engine.events import stand

    for e in events:
        match e:
            case dh.DualityRolled(roll=Roll() as roll) | dh.AdversaryRolled(roll=Roll() as roll):
                bonus = add_up(e.terms)
                totals = [each.total for each in e.results if each.total is not None]
                yield Thrown(roll, bonus, tuple(total - bonus for total in totals))
            case stand.HitRolled() | stand.BlockResolved() if e.roll and e.total is not None:
                yield Thrown(e.roll, add_up(e.terms), (e.roll.value,))
            case stand.DodgeResolved() | stand.InitiativeRolled() if e.roll and e.agi is not None:
                yield Thrown(e.roll, e.agi, (e.roll.value,))
            case dh.DamageRolled(roll=roll):
                bonus = sum(formula.flat for formula in e.formulas) + e.critical_bonus
                value = roll.value - sum(roll.faces[n] for n in e.dropped)
                counted = tuple(n for formula in e.formulas for n in formula.pool())
                yield Thrown(roll, bonus, (value,), counted, e.critical_bonus)
            case stand.HitsDealt(roll=Roll() as roll):
                flats, power = e.hits * e.formula.flat, e.power_bonus or 0
                value = sum(e.per_hit) - flats if e.per_hit else roll.value
                yield Thrown(roll, flats + power, (value,), e.formula.pool() * e.hits, power)


def _latest_action(path: Sequence[Step]) -> list[Step]:
    """Its steps, the last first."""
    return list(takewhile(lambda step: step.action == path[-1].action, reversed(path)))


def _latest(path: Sequence[Step], damage: bool) -> list[Thrown]:
    for step in _latest_action(path):
        if found := [each for each in thrown_in(step.events) if each.damage == damage]:
            return found
    return []


@frozen
class RollClaim:
    """About the latest action: either the modifiers of its last checks, or its damage dice."""

    modifiers: tuple[int, ...]
    damage: tuple[Formula, ...]
    column: int

    def waits(self, path: Sequence[Step]) -> bool:
        """Whether the damage is yet to be rolled, behind an open question."""
        return bool(self.damage) and not _latest(path, True) and not _missed(path)

    def failure(self, path: Sequence[Step]) -> ClaimFailed | None:
        thrown = _latest(path, bool(self.damage))
        if self.damage and not thrown and _missed(path):
            return None
        message, hint = msg("The claim fails: the latest action made no such roll."), None
        if thrown and self.damage:
            pool = sorted((n for each in self.damage for n in each.pool()), reverse=True)
            flat = sum(each.flat for each in self.damage)
            if any(
                sorted(each.counted or (), reverse=True) == pool and (not flat or each.allows(flat))
                for each in thrown
            ):
                return None
            message = msg(
                "The claim fails: damage is claimed as {claimed}, and the rules count {actual}.",
                claimed=_spelled(pool, flat),
                actual=_spelled(thrown[0].counted or (), thrown[0].modifier),
            )
            if len(thrown[0].roll.sides) > len(thrown[0].counted or ()):
                hint = msg("More dice are thrown here than count, so their order can matter.")
        elif thrown:
            if not Counter(self.modifiers) - Counter(each.modifier for each in thrown):
                return None
            message = msg(
                "The claim fails: the modifier is claimed as {claimed}, and is {actual}.",
                claimed=all_of(f"{n:+}" for n in self.modifiers),
                actual=all_of(f"{each.modifier:+}" for each in thrown),
            )
            hint = WHAT_DIFFERS
        return ClaimFailed(message, hint, place=Place(column=self.column))


WHAT_DIFFERS: Message = msg(
    "Look at who rolled, with what, and whether the line lacks an `experience` or a `bonus`."
)


def _missed(path: Sequence[Step]) -> bool:
    """Bots roll damage beside the attack, and the rules ignore it on a miss."""
    events = (event for step in _latest_action(path) for event in step.events)
    return any(isinstance(event, DamageDiceIgnored) for event in events)


def _spelled(sides: Sequence[int], flat: int) -> str:
    dice = spell_pool(sides) or "0"
    return f"{dice} {'+' if flat > 0 else '-'} {abs(flat)}" if flat else dice


def read_roll_claims(scan: Scan, at: int) -> tuple[RollClaim, ...] | None:
    """What follows `expect`."""
    claims: list[RollClaim] = []
    while not claims or at < scan.end:
        if scan.keyword(at, "modifier"):
            kind = "signed"
        elif scan.keyword(at, "damage-dice"):
            kind = "dice"
        else:
            return None
        column, values, at = scan.tokens[at].column, [], at + 1
        while found := read_kind(scan, at, kind):
            values.append(found[0])
            at = found[1]
        if not values:
            return None
        given = tuple(values)
        claims.append(
            RollClaim((), given, column) if kind == "dice" else RollClaim(given, (), column)
        )
    return tuple(claims)
