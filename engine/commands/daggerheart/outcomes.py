"""What a table writes in place of dice, and what it does by hand."""

from engine.commands.core import KILLS, MARKS, VERDICT
from engine.commands.daggerheart.features import Effect
from engine.kernel.freezing import frozen
from engine.kernel.records import Command, Record

_HARM = ("^2 [<severity:minor/major/severe/massive>]", MARKS, KILLS)
HARM = (*_HARM, "^2 [for <fates:Fate>]...")
PAYING = "^2 [(paying | pay) <payments:Payment>+]"
THEN = "^2 [then <effects:Effect>]..."


@frozen
class Fate(Record):
    """How it came out for one target, where that is not the same for all."""

    words = ("<who:creature>", VERDICT, *_HARM)
    who: str
    verdict: str | None = None
    severity: str | None = None
    marks: int | None = None
    kills: bool = False


@frozen
class Payment(Record):
    words = ("[paying] <resource:hope/fear/stress/armor/hp> <amount:int>",)
    resource: str
    amount: int


@frozen(kw_only=True)
class Harming(Command):
    """The words for what damage did."""

    severity: str | None = None
    marks: int | None = None
    kills: bool = False
    fates: tuple[Fate, ...] = ()


@frozen(kw_only=True)
class Acting(Harming):
    """An action may have a cost and effects that no feature declares."""

    payments: tuple[Payment, ...] = ()
    effects: tuple[Effect, ...] = ()
