"""What an ability's expressions can see, and how they are worked out."""

from collections.abc import Iterable, Mapping
from typing import Any

from engine.abilities.machine import Machine, OpenStep
from engine.abilities.phrases import Phrase
from engine.events.abilities import Fact
from engine.kernel import limits
from engine.kernel.deciding import too_much
from engine.kernel.errors import Lacking, Refused
from engine.kernel.messages import msg
from engine.kernel.rolls import Formula

#: By name: a number, whether something is so, or names. None is a number that the record lacks.
Facts = Mapping[str, int | tuple[str, ...] | None]
#: The flag of an attack from afar, and the fact that then holds the two creatures in it.
RANGED, APART = "(ranged)", "(apart)"


class UnknownFact(Lacking):
    """The record does not give a number of what happened, and no `amend` can."""


def stored(facts: Facts) -> tuple[Fact, ...]:
    return tuple(
        Fact(name, 0, value) if isinstance(value, tuple) else Fact(name, value and int(value))
        for name, value in sorted(facts.items())
        if value is not False and value != ()
    )


def restored(facts: Iterable[Fact]) -> Facts:
    return {fact.name: fact.names or fact.number for fact in facts}


def bounded(amount: int) -> int:
    if abs(amount) > limits.AMOUNT:
        message = msg("An amount here is over the limit of {most}.", most=limits.AMOUNT)
        raise Refused("core.limits", message)
    return amount


class Scope:
    """`who` uses the ability, and `source` has it on their sheet. `them` are its targets."""

    def __init__(
        self,
        machine: Machine,
        at: OpenStep | Any,
        who: str,
        source: str,
        name: str,
        them: tuple[str, ...] = (),
        facts: Facts | None = None,
    ) -> None:
        self.machine, self.who, self.source, self.name = machine, who, source, name
        self.them, self.facts = them, dict(facts or {})
        self._at = at
        #: The state in which conditions are looked up, where that is not the present one.
        self.earlier: Any = None
        #: The moment whose trigger is being tested, if one is.
        self.hook = ""
        #: The state before a move.
        self.before: Any = None
        #: The unknown distances that were taken to be near enough.
        self.assumed: list[tuple[str, str, str]] = []
        #: Whether an unknown distance was taken to be too far, and whether none is to be.
        self.doubted = self.lenient = False
        self._work = 0

    @property
    def state(self) -> Any:
        return getattr(self._at, "state", self._at)

    def _meant(self, phrase: Phrase) -> Any:
        self.spend()
        if witness := getattr(self._at, "witness", None):
            witness(self, phrase)
        return self.machine.words.forms[phrase.op].meaning(self, phrase)

    def spend(self, work: int = 1) -> None:
        if hasattr(self._at, "spend"):
            self._at.spend(work)
        self._work += work
        if self._work > limits.WORK:
            raise too_much()

    def holds(self, test: Phrase | None) -> bool:
        return test is None or bool(self._meant(test))

    def whom(self, who: Phrase | None) -> tuple[str, ...]:
        return self.them if who is None else tuple(self._meant(who))

    def one(self, who: Phrase | None) -> str | None:
        """The first, for a phrase that reads a sheet. With no `who`, it is the user's own."""
        named = (self.who,) if who is None else self.whom(who)
        return named[0] if named else None

    def names(self, fact: str) -> tuple[str, ...]:
        value = self.facts.get(fact)
        return value if isinstance(value, tuple) else ()

    def pool(self, amount: Phrase) -> list[Formula]:
        """The dice that an amount calls for, not yet thrown. The last has its flat part."""
        meant: Any = amount.value if amount.op == "number" else self._meant(amount)
        return [Formula(0, 0, bounded(meant))] if isinstance(meant, int) else list(meant or ())

    def number(self, amount: Phrase | None, default: int = 0) -> int:
        if amount is None:
            return default
        return bounded(sum(self.throw(f) if f.sides else f.flat for f in self.pool(amount)))

    def count(self, amount: Phrase | None, default: int = 1) -> int:
        return max(0, self.number(amount, default))

    def throw(self, formula: Formula) -> int:
        raise AssertionError("only an ability under way throws dice")

    def faces(self, amount: Phrase) -> tuple[int, ...]:
        raise AssertionError("only an ability under way throws dice")

    def holds_of(self, target: str, test: Phrase | None) -> bool:
        them, self.them = self.them, (target,)
        try:
            return self.holds(test)
        finally:
            self.them = them

    def reach(self, centre: str, band: str) -> str:
        """A range as it counts from that creature, in this ability."""
        is_own = centre == self.who == self.source
        return self.machine.reach(self.state, centre, band) if is_own else band

    def is_near(self, who: str, other: str, band: str) -> bool:
        """An unknown distance is near enough, unless a ranged attack has just crossed it."""
        band = self.reach(who, band)
        near = who == other or self.machine.is_within(self.state, who, other, band)
        if near is None:
            shot = band in self.machine.near_bands and {who, other} == set(self.names(APART))
            if shot and not self.lenient:
                self.doubted = True
                return False
            self.assumed.append((who, other, band))
        return near is not False
