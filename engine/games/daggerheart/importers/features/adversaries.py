"""An adversary's or environment's features, as its sheet's keywords or as `feature` lines."""

import re
from collections.abc import Iterable, Sequence

from attrs import define, evolve, field

from engine.catalogue import means
from engine.commands.daggerheart import AddAdversary, AddEnvironment, AddFeature
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.automatic_features import automatic
from engine.games.daggerheart.importers.features.clauses import DICE, TYPE
from engine.games.daggerheart.importers.features.feature_text import (
    COUNT,
    Written,
    count,
    manual,
    plain,
)
from engine.games.daggerheart.importers.features.remarks import applied_in_part, manual_features
from engine.importers import scalars
from engine.kernel.errors import InputError
from engine.kernel.messages import Keyword, Message, all_of, msg
from engine.kernel.names import fold

_MOMENTUM = r"when IT makes? a successful attack against a pc, (?:you )?gain a fear"
#: Each keyword's usual text, closely enough to notice a changed one. `n` is its number.
_USUAL = {
    "relentless": rf"[\w ]*can be spotlighted (?:up to )?(?P<n>{COUNT}) times per (?:gm )?turn"
    r"(?:\. spend fear as usual[a-z ]*)?",
    "minion": r"IT is defeated [a-z ]+ any damage\. for every (?P<n>\d+) damage [\w ]+, "
    r"defeat an additional minion[a-z ]*",
    "horde": r"when [\w ]+ half or more [\w ]+, (?:their )?standard attack deals "
    rf"(?:(?P<n>{DICE})|@lookup\[[^\]]+\]) {TYPE} damage instead",
    "momentum": _MOMENTUM,
    "slow": r"when you spotlight IT [a-z' ]+ token[a-z ]*, they can't act(?: yet)?\. [^.]+\. "
    r"[^.]+, clear the token and they can act",
}


@define
class Features:
    """What a list of features comes to."""

    sheet: AddAdversary | AddEnvironment
    lines: list[AddFeature] = field(factory=list)
    #: The names of those that need nothing typed, and of the others.
    automatic: list[str] = field(factory=list)
    manual: list[str] = field(factory=list)
    remarks: list[Message] = field(factory=list)

    @property
    def notices(self) -> list[Message]:
        return [*manual_features(self.manual), *self.remarks]


def with_features(sheet: AddAdversary | AddEnvironment, features: Sequence[Written]) -> Features:
    found, all_direct = Features(sheet), False
    for feature in features:
        text = plain(feature.text, sheet.name)
        feature = evolve(feature, name=free_name(feature.name, (f.name for f in found.lines)))
        if isinstance(found.sheet, AddAdversary) and not feature.more:
            all_direct |= text == _ALL_DIRECT
            if _automate(found, found.sheet, feature, text):
                found.automatic.append(feature.name)
                continue
            # A resistance that opens a longer text would otherwise change every blow unseen.
            if guarded := _guarded(found.sheet, text.partition(". ")[0]):
                found.sheet = guarded
                found.remarks.append(applied_in_part(feature.name))
        pays = ("stress", "fear") if isinstance(sheet, AddAdversary) else ("fear",)
        line, doubts = manual(sheet.name, feature, pays)
        found.lines.append(line)
        found.manual.append(feature.name)
        found.remarks += doubts
        if swallowed := re.findall(r";([^;]{1,80}) - (?:Passive|Action|Reaction);", feature.text):
            message = msg(
                "The text of {name} holds other features, which are left out: {names}.",
                name=feature.name,
                names=all_of(swallowed),
            )
            found.remarks.append(message)
    if all_direct:
        found.lines = [evolve(f, direct=True) if f.formula else f for f in found.lines]
    return found


def free_name(name: str, taken: Iterable[str]) -> str:
    """Two features of one name are told apart by a number."""
    names = set(map(fold, taken))
    numbered = (f"{name[:190]} {n}" for n in range(2, len(names) + 3))
    return next(free for free in (name, *numbered) if fold(free) not in names)


def _automate(found: Features, sheet: AddAdversary, feature: Written, text: str) -> bool:
    try:
        if changed := _keyword(found, sheet, feature, text) or _on_the_sheet(sheet, text):
            found.sheet = changed
            return True
        line = automatic(sheet, feature, text)
    except InputError:
        # Such as `Relentless (X)`, or dice beyond the limits.
        return False
    found.lines += [line] if line else []
    return line is not None


def _keyword(
    found: Features, sheet: AddAdversary, feature: Written, text: str
) -> AddAdversary | None:
    word, _, inside = (part.strip(" )") for part in feature.name.partition("("))
    keyword = feature.keyword or next((keyword for keyword in _USUAL if means(word, keyword)), None)
    if keyword is None:
        return None
    usual = re.fullmatch(_USUAL[keyword], text)
    said = usual.groupdict().get("n") if usual else None
    if keyword == "horde":
        dice = [stat_fields.counted(scalars.dice(each)) for each in (inside, said) if each]
        dice += [sheet.horde] if sheet.horde else []
        if len(set(dice)) != 1:
            found.remarks += [_disagree(feature)] if dice else []
            return None
        sheet = evolve(sheet, horde=dice[0])
    elif keyword in ("minion", "relentless"):
        numbers = {scalars.integer(inside)} if inside else set()
        numbers |= {count(said)} if said else set()
        if len(numbers) != 1:
            found.remarks += [_disagree(feature)] if numbers else []
            return None
        n = numbers.pop()
        sheet = evolve(sheet, minion=n) if keyword == "minion" else evolve(sheet, relentless=n)
    elif inside:
        return None
    else:
        sheet = evolve(sheet, slow=True) if keyword == "slow" else evolve(sheet, momentum=True)
    if text and not (usual or feature.keyword):
        message = msg(
            "{name} is taken as `{keyword}` by its name, though its text is not the usual one.",
            name=feature.name,
            keyword=Keyword(keyword),
        )
        found.remarks.append(message)
    return sheet


def _disagree(feature: Written) -> Message:
    return msg("The record gives {name} two different numbers.", name=feature.name)


_ALL_DIRECT = "IT's attacks deal direct damage"


def _guarded(sheet: AddAdversary, text: str) -> AddAdversary | None:
    own = rf"(?:(?:IT|{re.escape(sheet.name.split()[-1].lower())}) (?:is|has) )?"
    guard = re.fullmatch(rf"{own}(resistant|resistance|immune|immunity) to ({TYPE}) damage", text)
    if guard and guard[1].startswith("resist"):
        return evolve(sheet, resist=tuple(dict.fromkeys((*sheet.resist, guard[2]))))
    return evolve(sheet, immune=tuple(dict.fromkeys((*sheet.immune, guard[2])))) if guard else None


def _on_the_sheet(sheet: AddAdversary, text: str) -> AddAdversary | None:
    """A feature that a clause of the `adversary` line says in full."""
    if guarded := _guarded(sheet, text):
        return guarded
    if text in (_ALL_DIRECT, "IT's standard attack deals direct damage"):
        return evolve(sheet, direct=True)
    if re.fullmatch(
        r"damage (?:dealt by|from) IT's standard attack is (?:considered )?both physical and magic",
        text,
    ):
        return evolve(sheet, types=(stat_fields.PHYSICAL, stat_fields.MAGIC))
    if rolled := re.fullmatch(
        r"when IT attacks, roll (\dd\d+) and use (?:it|the result) as their attack modifier", text
    ):
        return evolve(sheet, attack=0, attack_dice=scalars.dice(rolled[1]))
    return evolve(sheet, momentum=True) if re.fullmatch(_MOMENTUM, text) else None
