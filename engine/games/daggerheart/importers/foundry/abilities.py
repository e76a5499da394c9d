"""A Foundry feature, card or item as `add` plays it, and which of its effects that covers."""

import re
from collections.abc import Iterator, Sequence

from attrs import evolve

from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers.adding import likeness, reading
from engine.games.daggerheart.importers.features.feature_text import Written, manual, plain
from engine.games.daggerheart.importers.foundry import actions, changes, items, texts
from engine.games.daggerheart.importers.foundry.changes import Change
from engine.games.daggerheart.mechanics import Mechanic
from engine.importers.record import Record
from engine.kernel.messages import Keyword, Message, all_of, joined, msg

_RESOURCES = ("hope", "stress", "fear")


def is_one_sentence(feature: Written) -> bool:
    return ". " not in plain(feature.text, "")


def with_lines(feature: Written, item: Record, own: Sequence[Record], owner: str = "") -> Written:
    """With what its actions and effects say, if that is sure. `owner` is an adversary."""
    keys = changes.ADVERSARYS if owner else changes.CHARACTERS
    is_whole = feature.name == item.raw("name")
    standing = [(each, each.standing(keys)) for each in changes.changes(item) if is_whole]
    lines = [line for _, line in standing if line]
    left = [f"its effect {each.name}" for each, line in standing if not line]
    said = likeness.print_of(feature.text).numbers
    if said and not set(likeness.print_of(" ".join(lines)).numbers) <= set(said):
        left.append("checking its text, whose numbers are not its effect's")
    if own[1:] or item.raw("system.domainTouched") or item.raw("system.resource"):
        return feature
    if own:
        if (found := actions.played(own[0], item, feature, owner)) is None:
            return feature
        lines += ["holds 1 tokens"] * (item.raw("type") == "consumable") + found.lines
        left += found.left
    elif re.search(r"\b(?:while|when|if|against|until)\b", plain(feature.text, "")):
        left.append("when its bonus does not hold")
    elif not is_one_sentence(feature):
        left.append("what its text adds to its effects")
    if not lines:
        return feature
    return evolve(feature, does="\n".join(lines), left="; ".join(dict.fromkeys(left)))


def shipped(group: str, of: str, feature: Written) -> Mechanic | None:
    mechanic = reading.read(group, of, evolve(feature, does="")).mechanic
    return mechanic if mechanic and mechanic.status != mechanics.MANUAL else None


def published_owner(feature: Written, usual: str) -> str:
    """A feature is an item by itself, and a mixed ancestry has those of two others."""
    name = mechanics.key(feature.name)
    owners = (
        of
        for each in mechanics.of_group("features")
        if mechanics.key(each.name) == name and feature.text
        for of in each.of
    )
    # A guess has to fit without a remark, since two features may differ only in a number.
    fitting = (of for of in owners if not reading.read("features", of, feature).remarks)
    return next((of for of in (usual, *fitting) if shipped("features", of, feature)), usual)


def with_heading(group: str, of: str, feature: Written) -> Written:
    """Its countdown stays in the text unless the declaration has the same, so a change is seen."""
    text, countdown = texts.countdown_apart(feature.text)
    apart = evolve(feature, text=text, more=countdown)
    mechanic = shipped(group, of, apart) if countdown else None
    if mechanic is None or not reading.read(group, of, feature).remarks:
        return feature
    declared = likeness.print_of(" ".join((*mechanic.first, mechanic.does))).numbers
    return apart if set(likeness.print_of(countdown).numbers) <= set(declared) else feature


def is_all_effect(feature: Written, item: Record) -> bool:
    """Whether its effects, once they are counted, leave nothing to type."""
    return is_one_sentence(feature) and not items.actions(item)


class Covered:
    """Which changes of effects the abilities make, so that the sheet goes without them."""

    def __init__(self, keys: dict[str, str]) -> None:
        self._keys = keys
        self._shipped: dict[Record, str] = {}
        self._own: set[Record] = set()
        #: Gear, whose every effect is given or named.
        self.whole: set[Record] = set()

    def note(self, item: Record, feature: Written, mechanic: Mechanic | None) -> None:
        if mechanic:
            self._shipped[item] = f"{self._shipped.get(item, '')}\n{mechanic.does}"
        elif feature.does and feature.name == item.raw("name"):
            self._own.add(item)

    def __call__(self, change: Change, stat: str) -> bool:
        item = change.holder
        if stat == "armor_marked":
            return False
        if change.effect.raw("type") == "beastform":
            # The PC comes in their own shape, so the form is neither counted nor given.
            return bool(stat)
        if item in self._shipped:
            does = self._shipped[item]
            stats = (stat,) if stat else change.stats(self._keys)
            # A key that we cannot read is the text's rule, and the declaration says what it leaves.
            return all(changes.is_given(each, does) for each in stats)
        return item in self.whole or (item in self._own and bool(change.standing(self._keys)))


def cost_doubts(feature: Written, own: Sequence[Record], by_text: bool) -> Iterator[Message]:
    """`by_text` if what is played follows the text, whatever the action says."""
    line, text = manual("", evolve(feature, cost=()), _RESOURCES)[0], plain(feature.text, "")
    said = {word: n for word in _RESOURCES if (n := getattr(line, word))}
    costs = [{word: n for word, n in items.cost(each) if word in _RESOURCES} for each in own]
    if not costs or not text or (said and any(said.items() <= cost.items() for cost in costs)):
        return
    priced = next(filter(None, costs), {})
    if said:
        # A text may name one price among several, or name what a target pays.
        if any(word in text and word not in said for cost in costs for word in cost):
            return
    elif not priced or {*priced} <= {*likeness.print_of(feature.text).terms}:
        return
    values = {"name": feature.name, "text": _price(said), "action": _price(priced)}
    if by_text or not feature.cost:
        yield msg(
            "{name} costs {text} by its text and {action} by its action. The text is followed.",
            **values,
        )
    else:
        yield msg(
            "{name} costs {text} by its text and {action} by its action. The action is followed.",
            **values,
        )


def _price(cost: dict[str, int]) -> object:
    each = [joined([n, Keyword(word)], " ") for word, n in cost.items()]
    return all_of(each) if each else msg("nothing")
