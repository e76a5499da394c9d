"""The clauses that features' texts are made of, and the forms that put them together."""

import re
from collections.abc import Callable
from typing import Any

from attrs import evolve

from engine.commands.daggerheart import AddAdversary, Effect
from engine.commands.daggerheart.sheets import RANGES, TRAITS
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.feature_text import COST, COUNT, count
from engine.importers import scalars
from engine.kernel.rolls import Formula

#: The fields of a `feature` line.
Parts = dict[str, Any]
Reader = Callable[[re.Match[str], AddAdversary], Parts]

DICE = r"(?:\d{0,2}d\d{1,3}(?: ?\+ ?\d{1,3})?|\d{1,3})"
TYPE = "(?:physical|magic)"
BAND = "(?:melee|very close|close|far|very far)"
AMOUNT = f"(?:{DICE}|{COUNT})"
WITHIN = f"within (?P<band>{BAND}) range"
DAMAGE = f"(?P<dice>{DICE}) (?P<direct>direct )?(?P<type>{TYPE}) damage"
MAY_PAY = f"you can (?P<cost>{COST}) to"
_THEY = "(?:(?:the )?targets? |they |force (?:the target|them) to )?(?:must )?(?:also )?"
_ENDINGS = {
    "they next act": "next-action",
    "their next roll with hope": "hope-roll",
    "they roll with hope": "hope-roll",
    "they clear a hp": "hp-cleared",
    "they clear at least 1 hp": "hp-cleared",
    "they clear a stress": "stress-cleared",
    "their next rest": "rest",
    "next rest": "rest",
}
_TRAIT = f"(?:{'|'.join(TRAITS)})"
_BREAK_FREE = (
    rf"they break free with a successful (?P<roll>{_TRAIT}(?: or {_TRAIT})? roll(?: \(\d\d?\))?)"
)
_FORCED_ARMOR = re.compile(
    r"mark an armor slot without (?:receiving )?its benefits?(?: \(they can still use [a-z ]+\))?"
    r"\. if they can't(?: mark an armor slot)?, they must mark an additional hp$"
)
#: Only what follows a reaction roll is done again for each target.
_FOR_EACH = " for each"
FORMS: list[tuple[re.Pattern[str], Reader]] = []


class Inexact(Exception):
    """Some of the text is more than the parts can say."""


def form(pattern: str) -> Callable[[Reader], Reader]:
    def register(read: Reader) -> Reader:
        FORMS.append((re.compile(pattern), read))
        return read

    return register


def amount(word: str) -> Formula:
    if re.fullmatch(DICE, word):
        return stat_fields.counted(scalars.dice(word))
    return Formula(0, 0, count(word))


def _effect(clause: str, reach: str | None, once: bool) -> Effect:
    if found := re.fullmatch(f"{_THEY}(?:takes?|deal) {DAMAGE}", clause):
        formula, direct = amount(found["dice"]), bool(found["direct"])
        return Effect("deal", formula=formula, types=(found["type"],), direct=direct)
    if re.fullmatch(f"{_THEY}takes? half damage", clause):
        return Effect("deal", half=True)
    if found := re.fullmatch(
        f"{_THEY}(mark|lose)s? ({AMOUNT})(?: additional)? (stress|hp|hope)", clause
    ):
        if (found[1] == "lose") == (found[3] == "hope"):
            return Effect(found[1], resource=found[3], formula=amount(found[2]))
    elif re.fullmatch(f"{_THEY}FORCED", clause):
        return Effect("mark", resource="armor", formula=Formula(0, 0, 1), or_hp=True)
    # With several targets, the text does not say whether it is gained once or for each.
    elif found := re.fullmatch(f"you gain ({AMOUNT}) fear{'' if once else _FOR_EACH}", clause):
        if not once and amount(found[1]).sides:
            raise Inexact
        return Effect("gain", resource="fear", formula=amount(found[1]))
    if re.fullmatch("temporarily restrain (?:the target|them)", clause):
        return Effect("condition", name="restrained", temporary=True)
    become = f"(?:{_THEY}(?:is|are|be|becomes?)|make them)"
    if found := re.fullmatch(f"{become} temporarily (vulnerable|restrained)", clause):
        return Effect("condition", name=found[1], temporary=True)
    if found := re.fullmatch(
        f"{become} (vulnerable|restrained) until ({'|'.join(_ENDINGS)})", clause
    ):
        return Effect("condition", name=found[1], until=_ENDINGS[found[2]])
    if found := re.fullmatch(f"(?:{become} restrained|restrain them) until {_BREAK_FREE}", clause):
        ending = found["roll"].title().replace(" Or ", " or ")
        return Effect("condition", name="restrained", special=ending)
    knock = f"(?:{become} knocked|knock (?:the target|them)) back to ({BAND}) range"
    if reach and (found := re.fullmatch(knock, clause)):
        # `move` would pull in a target that stood farther off.
        band = stat_fields.reach(found[1])
        if RANGES.index(band) >= RANGES.index(reach):
            return Effect("move", band=band)
    raise Inexact


def effects(
    text: str | None, gate: str | None = None, reach: str | None = None, once: bool = False
) -> tuple[Effect, ...]:
    if text and _FOR_EACH in text and gate not in ("on-failure", "on-success"):
        raise Inexact
    clauses = re.split(",? and |, ", _FORCED_ARMOR.sub("FORCED", text)) if text else []
    found = tuple(evolve(_effect(clause, reach, once), gate=gate) for clause in clauses)
    if gate != "on-success" and any(effect.half for effect in found):
        raise Inexact
    return found
