"""`expect modifier` and `expect damage-dice`: how the table rolled, held against the sheets."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from engine.events.core import DamageDiceIgnored
from engine.kernel.errors import Place
from engine.kernel.history import History
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.records import Event
from engine.kernel.rolls import Formula, spell_pool
from engine.kernel.steps import Step
from engine.script.claims import ClaimFailed, read_kind
from engine.script.notation import Notation, Summed
from engine.script.scan import Scan


def _latest_action(history: History) -> list[Step]:
    """Its steps, the last first. An answer in the middle of it may have an id of its own."""
    steps: list[Step] = []
    first = len(history.path)
    for step in reversed(history.path):
        if step.number < first and step.action != steps[-1].action:
            break
        steps.append(step)
        first = min([first, *(earlier.number for earlier in history.taken_up_by(step))])
    return steps


def _latest(history: History, damage: bool) -> list[Summed]:
    notation = history.game.part(Notation)
    later: tuple[Event, ...] = ()
    for step in _latest_action(history):
        later = (*step.events, *later)
        found = [
            each._replace(modifier=each.modifier + notation.added_later(event, later[at + 1 :]))
            for at, event in enumerate(step.events)
            for each in notation.summed(event)
            if each.damage == damage
        ]
        if found:
            return found
    return []


@frozen
class RollClaim:
    """About the latest action: either the modifiers of its last checks, or its damage dice."""

    modifiers: tuple[int, ...]
    damage: tuple[Formula, ...]
    column: int

    def waits(self, history: History) -> bool:
        """Whether the damage is yet to be rolled, behind an open question."""
        return bool(self.damage) and not _latest(history, True) and not _missed(history)

    def failure(self, history: History) -> ClaimFailed | None:
        thrown = _latest(history, bool(self.damage))
        if self.damage and not thrown and _missed(history):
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


def _missed(history: History) -> bool:
    """Bots roll damage beside the attack, and the rules ignore it on a miss."""
    events = (event for step in _latest_action(history) for event in step.events)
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
