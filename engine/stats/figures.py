"""Figures: sums of counts, and what is worked out from them."""

from collections.abc import Callable, Mapping

from attrs import frozen

from engine.kernel.messages import Message, msg

#: Whose it is (None for the fight's own), the figure's name, and how much is added to it.
Count = tuple[str | None, str, float]
Counts = Mapping[str, float]


@frozen
class Figure:
    """A sum of counts, or else something worked out from the sums."""

    name: str
    label: Message
    #: (one combatant's sums, everyone's sums) -> the value, or None where it has no meaning.
    derive: Callable[[Counts, Counts], float | None] | None = None
    #: A format specification for the text.
    shown: str = ""


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None


def rate(name: str, label: Message, part: str, whole: str) -> Figure:
    """One of a combatant's sums over another."""
    return Figure(name, label, lambda own, _: ratio(own[part], own[whole]), ".0%")


def share(name: str, label: Message, of: str) -> Figure:
    """A combatant's sum over everyone's."""
    return Figure(name, label, lambda own, everyone: ratio(own[of], everyone[of]), ".0%")


ATTACKS = (
    Figure("attacks", msg("Attacks")),
    Figure("hits", msg("Hits")),
    rate("hit_rate", msg("Hit rate"), "hits", "attacks"),
    Figure("criticals", msg("Criticals")),
)
DEALT = Figure("damage_dealt", msg("Damage dealt"))
TAKEN = Figure("damage_taken", msg("Damage taken"))


def attack_counts(who: str, hit: bool, critical: bool) -> list[Count]:
    return [(who, "attacks", 1), (who, "hits", hit), (who, "criticals", critical)]
