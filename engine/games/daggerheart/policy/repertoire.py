"""Which features and abilities a policy plays, and who could use each now."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.abilities import costs
from engine.abilities.hooks import NEVER
from engine.abilities.passages import Passage
from engine.abilities.scope import Scope
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules import released
from engine.games.daggerheart.rules.base import are_allies, is_up
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.moments import (
    ATTACKED,
    ATTACKS,
    DEALS,
    ROLLS,
    ROLLS_DAMAGE,
)
from engine.kernel.names import fold
from engine.state.daggerheart import PC, Combat

#: The rules offer nothing that would change which dice were thrown.
_BEFORE_THE_DICE = ("die-size", "replace-damage")


class Usable(NamedTuple):
    """A passage in the hands of `who`. `source` has it on their sheet."""

    who: str
    source: str
    passage: Passage

    def scope(self, state: Combat, them: tuple[str, ...] = ()) -> Scope:
        return Scope(MACHINE, state, self.who, self.source, self.passage.name, them)

    def can_pay(self, state: Combat, them: tuple[str, ...] = ()) -> bool:
        return costs.can_pay(self.scope(state, them), self.passage)


def passages_of(state: Combat, who: str) -> Iterator[Passage]:
    """Those of their features, their abilities and the house rules."""
    return (p for ability in MACHINE.abilities(state, who) for p in ability.passages)


def is_blank(passage: Passage) -> bool:
    feature = passage.origin
    return isinstance(feature, ev.Feature) and not (feature.weapon or feature.effects)


def is_played(state: Combat, who: str, passage: Passage) -> bool:
    if passage.hook:
        # Its line has to ask for the reroll, and a policy writes its line before the dice fall.
        return "needs-reroll" not in passage.ops
    if is_blank(passage) or passage.headers.keys() & {"reaction", "unhurried"}:
        return False
    # With no roll, no cost and no limit, nothing says how often a PC may do it.
    return state.sheets[who].kind != PC or bool(passage.rolls or passage.costs or passage.limits)


def has_actions(state: Combat, who: str) -> bool:
    return any(not p.hook and is_played(state, who, p) for p in passages_of(state, who))


def price(passage: Passage, resource: str) -> int:
    """A cost that is not a plain number counts as 1."""
    paid = (cost for cost in passage.costs if cost.word("resource") == resource)
    return sum(1 if "any" in cost else cost.number("amount", 1) for cost in paid)


def dearest(state: Combat, who: str, resource: str) -> int:
    played = (p for p in passages_of(state, who) if is_played(state, who, p))
    return max((price(passage, resource) for passage in played), default=0)


def _is_at_hand(state: Combat, usable: Usable) -> bool:
    who, _, passage = usable
    return (
        state.abilities.habits.get((who, passage.name)) != NEVER
        and usable.can_pay(state)
        and is_played(state, who, passage)
    )


def actions(state: Combat, who: str) -> list[Usable]:
    """Those that they can pay for."""
    features = (released.as_used(f) for f in state.sheets[who].features if not f.trigger)
    found = [Usable(who, who, passage) for passage in features]
    found += (Usable(who, source, passage) for source, passage in MACHINE.actions(state, who))
    return [usable for usable in found if _is_at_hand(state, usable)]


def is_kept_up(state: Combat, usable: Usable) -> bool:
    """Whether it is aimed at nobody, and its user is still under a condition that it rules."""
    who, source, passage = usable
    if passage.needs_targets or passage.rolls or passage.condition:
        return False
    held = state.vitals[who].conditions if who in state.vitals else ()
    own = {fold(each.name) for each in held if each.source == who and not each.stacking}
    ability = MACHINE.ability(state, source, passage.name) if own else None
    lines = ability.whole.items if ability else ()
    ruled = own.intersection(fold(line.word("condition")) for line in lines if line.op == "while")
    given = (line for line in passage.body.walk() if line.op == "condition")
    return any(fold(line.word("condition")) in ruled for line in given)


def alterations(state: Combat, roller: str, targets: Sequence[str]) -> list[Usable]:
    """Anyone's that nobody will be asked about, so that the roll's line has to name them."""
    found: dict[str, Usable] = {}
    for hook in (ROLLS, ATTACKS, ATTACKED, ROLLS_DAMAGE, DEALS):
        subjects = targets if hook == ATTACKED else [roller]
        for owner, _, passage in MACHINE.index(state).by_hook.get(hook, ()):
            if not passage.is_a_choice or passage.rolls:
                continue
            for who, source in MACHINE.holders(state, owner, passage.condition, state.sheets):
                usable = Usable(who, source, passage)
                if (
                    not _is_asked_about(usable, roller)
                    and any(_watches(state, usable, subject) for subject in subjects)
                    and _is_at_hand(state, usable)
                ):
                    found.setdefault(passage.name, usable)
    return list(found.values())


def _is_asked_about(usable: Usable, roller: str) -> bool:
    who, _, passage = usable
    if passage.origin or not passage.ops.isdisjoint(_BEFORE_THE_DICE):
        return False
    return who != roller or passage.hook in (ROLLS_DAMAGE, DEALS)


def _watches(state: Combat, usable: Usable, subject: str) -> bool:
    """It only saves trials. The rules refuse a line that names what does not apply."""
    who, side = usable.who, usable.passage.side
    if side in ("ally", "foe") and are_allies(state, who, subject) != (side == "ally"):
        return False
    return is_up(state, who) and (side == "anyone" or (who == subject) == (side == "self"))
