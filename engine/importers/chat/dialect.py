"""How a game's rolls look in a chat, and the dice clauses that they become."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from attrs import frozen

from engine.catalogue import means
from engine.importers.chat.posts import Post
from engine.importers.chat.rolls import ChatRoll, Throw
from engine.kernel.messages import Keyword, Message, msg
from engine.kernel.names import fold
from engine.script import blanks

#: How well a chat's rolls fit a game.
NO_SIGN, LIKELY, SURE = range(3)


@frozen
class Purpose:
    """What a roll can be for."""

    keyword: str
    #: The words for it in a label, beside the keyword's own spellings.
    words: tuple[str, ...] = ()
    #: Only a label that names one of these, and no other purpose, means this one.
    traits: tuple[str, ...] = ()
    #: Whether damage follows it, and whether it is an attack after all when damage does.
    attacks: bool = False
    vague: bool = False
    #: Whether one line holds everyone's rolls, or all those of one message.
    everyone: bool = False
    several: bool = False
    #: Whether the rules add a modifier to it.
    modified: bool = True
    #: What follows the keyword on its line.
    clauses: Callable[[Post], list[object]] = lambda post: []


class Clauses(NamedTuple):
    words: list[object]
    #: What the rules must add for the chat's total to be right, if the chat added anything.
    modifier: int | None
    remarks: list[Message]


class Dialect:
    """By default a check is a d20, with advantage if the highest of several is kept."""

    purposes: Sequence[Purpose] = ()
    #: The names that its dice can be marked with.
    tags: Sequence[str] = ()
    #: Whether damage is settled on the attack's line, and not after a defence.
    damage_at_once = False

    def evidence(self, posts: Sequence[Post]) -> int:
        return NO_SIGN

    def own_dice(self, roll: ChatRoll) -> tuple[Throw, ...]:
        """The throws that make this a check of this game's alone, if any do."""
        return ()

    def is_aside(self, roll: ChatRoll) -> bool:
        """Whether a roll with no purpose is known to be neither a check nor damage."""
        return False

    def check(self, roll: ChatRoll) -> Clauses:
        first, *others = roll.throws
        # An attack bonus may be dice, whose faces follow the d20.
        added = [each for each in others if each.sign > 0 and each.faces]
        extra = [each for each in others if not (each.sign > 0 and each.faces)]
        faces = [face for each in (first, *added) for face in each.faces] if first.faces else []
        return check_clauses(roll, faces, extra, before=[edge(first.keep)] if first.keep else [])

    def damage(self, rolls: Sequence[ChatRoll]) -> tuple[list[object], list[Message]]:
        """The clauses that an attack's line takes, and what to say of them."""
        return damage_clause([throw for roll in rolls for throw in roll.throws], rolls), []

    def faces(self, throw: Throw) -> tuple[int, ...]:
        """Those that a line holds."""
        return throw.faces

    def attached(self, message: object) -> list[tuple[object, str]]:
        """The rolls that were added to a Foundry card afterwards, and what each is for."""
        return []

    def from_card(self, post: Post, message: object, roll: object) -> Post:
        """With what the game's Foundry system says of the roll."""
        return post


_FIRST = (Purpose("healing", ("heal", "heals", "cura", "curar")), Purpose("damage", ("dmg",)))
_ATTACK = Purpose("attack", ("attacks", "atk", "to-hit", "acerto"), attacks=True)


class Dialects(Dialect):
    """Those of all the games, for a chat whose game is not known."""

    def __init__(self, by_system: Mapping[str, Dialect]) -> None:
        self.by_system = by_system
        own = (purpose for each in by_system.values() for purpose in each.purposes)
        self.purposes = (*_FIRST, *own, _ATTACK)
        self.tags = [tag for each in by_system.values() for tag in each.tags]

    def system_of(self, posts: Sequence[Post]) -> str | None:
        """The game that the rolls fit best, unless another fits as well."""
        fits = {system: each.evidence(posts) for system, each in self.by_system.items()}
        best = [system for system, fit in fits.items() if fit and fit == max(fits.values())]
        return best[0] if len(best) == 1 else None

    def own_dice(self, roll: ChatRoll) -> tuple[Throw, ...]:
        return self._owner(roll).own_dice(roll)

    def check(self, roll: ChatRoll) -> Clauses:
        return self._owner(roll).check(roll)

    def is_aside(self, roll: ChatRoll) -> bool:
        return any(each.is_aside(roll) for each in self.by_system.values())

    def _owner(self, roll: ChatRoll) -> Dialect:
        return next((each for each in self.by_system.values() if each.own_dice(roll)), Dialect())

    def attached(self, message: object) -> list[tuple[object, str]]:
        return [found for each in self.by_system.values() for found in each.attached(message)]

    def from_card(self, post: Post, message: object, roll: object) -> Post:
        for each in self.by_system.values():
            post = each.from_card(post, message, roll)
        return post

    def purpose(self, keyword: str) -> Purpose:
        found = (purpose for purpose in self.purposes if purpose.keyword == keyword)
        return next(found, None) or Purpose(keyword, vague=not keyword)

    def purpose_of(self, label: str) -> str:
        phrases = _phrases(label)
        for each in self.purposes:
            if not each.traits and any(p in each.words or means(p, each.keyword) for p in phrases):
                return each.keyword
        trait = self.trait_of(label)
        return next((each.keyword for each in self.purposes if trait in each.traits), "")

    def trait_of(self, label: str) -> str:
        traits = [trait for each in self.purposes for trait in each.traits]
        return next((t for phrase in _phrases(label) for t in traits if means(phrase, t)), "")


def _phrases(label: str) -> list[str]:
    words = re.findall(r"[^\W\d_]+", fold(label[:300]))
    return ["-".join(words[n : n + size]) for size in (1, 2, 3) for n in range(len(words))]


def is_d20(roll: ChatRoll) -> bool:
    return (roll.throws[0].sign, roll.throws[0].sides) == (1, 20)


def edge(sign: int) -> Keyword:
    return Keyword("advantage") if sign > 0 else Keyword("disadvantage")


def check_clauses(
    roll: ChatRoll,
    faces: Sequence[object],
    extra: Sequence[Throw],
    *,
    before: Iterable[object] = (),
    after: Iterable[object] = (),
    remarks: Iterable[Message] = (),
) -> Clauses:
    """The faces, or without any the total. The `extra` dice become a bonus."""
    words, said = list(before), list(remarks)
    bonus = sum(each.sign * each.value for each in extra)
    if extra or roll.by_hand:
        words += [Keyword("bonus"), bonus + roll.by_hand]
    if extra:
        said.append(msg("The other dice are written as a `bonus` of {n}.", n=bonus))
    if not faces:
        # A total includes the modifier, so even one of 0 must be the sheet's.
        words += [Keyword("total"), roll.value + roll.flat, *after]
        return Clauses(words, roll.flat + bonus, said)
    words += [Keyword("roll"), *faces, *after]
    return Clauses(words, roll.flat + bonus if roll.flat else None, said)


def damage_dice(rolls: Sequence[ChatRoll]) -> list[str]:
    """As `expect damage-dice` names them."""
    dice = pooled([throw for roll in rolls for throw in roll.throws])
    flat = sum(roll.flat for roll in rolls)
    dice[-1] += f"{flat:+}" if flat else ""
    return dice


def pooled(throws: Iterable[Throw]) -> list[str]:
    counts: dict[int, int] = {}
    for throw in throws:
        counts[throw.sides] = counts.get(throw.sides, 0) + throw.kept
    return [f"{count}d{sides}" for sides, count in counts.items()]


def damage_clause(throws: Sequence[Throw], rolls: Sequence[ChatRoll]) -> list[object]:
    """`throws` are those of the rolls, in the order that the rules take them."""
    if all(throw.faces for throw in throws):
        return [Keyword("damage"), *(face for throw in throws for face in throw.faces)]
    flat = sum(roll.flat for roll in rolls)
    total = sum(roll.value for roll in rolls) + flat
    return [Keyword("damage-total"), total, *([] if flat else [blanks.ADD_BONUSES])]
