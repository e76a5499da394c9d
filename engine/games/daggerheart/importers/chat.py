"""Duality rolls in a chat."""

import re
from collections.abc import Sequence

from engine.commands.daggerheart.sheets import TRAITS
from engine.games.daggerheart.importers.foundry import chat_cards
from engine.importers.chat.dialect import (
    LIKELY,
    NO_SIGN,
    SURE,
    Clauses,
    Dialect,
    Purpose,
    check_clauses,
    damage_clause,
    edge,
    pooled,
)
from engine.importers.chat.posts import Post
from engine.importers.chat.rolls import ChatRoll, Throw
from engine.kernel.messages import Keyword, Message, all_of, msg

TRAIT, DIFFICULTY = msg("?trait"), msg("?difficulty")
HOPE_FIRST, HOPE_OR_FEAR = msg("?hope-first"), msg("?hope-or-fear")
BLANKS = (
    (TRAIT, msg("Replace it with the trait that was rolled.")),
    (DIFFICULTY, msg("Replace it with the roll's Difficulty.")),
    (
        HOPE_FIRST,
        msg("The bot sorted these dice. Put the Hope die's face first, then delete the blank."),
    ),
    (HOPE_OR_FEAR, msg("The chat kept only the sum. Replace the blank with `hope` or `fear`.")),
)
_FATE = re.compile(r"\b(?:fate|destino)\b", re.IGNORECASE)


def _action_roll(post: Post) -> list[object]:
    trait = Keyword(post.trait) if post.trait else TRAIT
    return [trait, Keyword("difficulty"), post.difficulty or DIFFICULTY]


def _reaction_roll(post: Post) -> list[object]:
    against = [Keyword("difficulty"), post.difficulty] if post.difficulty else []
    return [*([Keyword(post.trait)] if post.trait else []), *against]


def duality(roll: ChatRoll) -> tuple[Throw, ...]:
    """The throws of the Duality Dice, Hope first; or none."""
    first, pair = roll.throws[0], roll.throws[:2]
    if (first.sign, first.count, first.sides, first.keep) == (1, 2, 12, 0):
        return (first,)
    if [(each.sign, each.count) for each in pair] != [(1, 1), (1, 1)]:
        return ()
    if pair[0].tag == "fear" or pair[1].tag == "hope":
        return pair[::-1]
    return pair if first.tag or (first.sides in (12, 20) and pair[1].sides == 12) else ()


class DaggerheartChat(Dialect):
    purposes = (
        Purpose("risk-it-all", modified=False),
        Purpose("react", ("reaction", "reacao", "save"), clauses=_reaction_roll),
        Purpose("try", traits=TRAITS, vague=True, clauses=_action_roll),
    )
    tags = ("hope", "fear")
    damage_at_once = True

    def evidence(self, posts: Sequence[Post]) -> int:
        pairs = [(p.purpose, duality(p.roll)) for p in posts if p.roll and p.purpose != "damage"]
        # Damage in any game can be 2d12, so an unlabelled pair needs more to go on.
        if any(pair and (purpose or len(pair) == 2) for purpose, pair in pairs):
            return SURE
        return LIKELY if pairs and pairs[0][1] else NO_SIGN

    def own_dice(self, roll: ChatRoll) -> tuple[Throw, ...]:
        return duality(roll)

    def is_aside(self, roll: ChatRoll) -> bool:
        """A Fate roll: one of the Duality Dice alone, or any dice under that name."""
        named = _FATE.search(f"{roll.label} {roll.context}")
        return bool(named or roll.throws[0].tag) and not duality(roll)

    def check(self, roll: ChatRoll) -> Clauses:
        pair = duality(roll)
        if not pair:
            return super().check(roll)
        extra = list(roll.throws[len(pair) :])
        faces: list[object] = [face for each in pair for face in each.faces]
        if len(pair) == 1 and pair[0].unordered and faces[0] != faces[1]:
            faces.insert(0, HOPE_FIRST)
        after: list[object] = [] if faces else [HOPE_OR_FEAR]
        before, remarks = [], []
        if extra and extra[0].sides == 6 and (extra[0].count == 1 or extra[0].keep > 0):
            d6 = extra.pop(0)
            before.append(edge(d6.sign))
            after += [Keyword("d6"), d6.value]
            if d6.sign > 0:
                remarks.append(
                    msg("The d6 is read as advantage. An ally's is written `help NAME N`.")
                )
        return check_clauses(roll, faces, extra, before=before, after=after, remarks=remarks)

    def damage(self, rolls: Sequence[ChatRoll]) -> tuple[list[object], list[Message]]:
        """A weapon has one size of die. A player may type `d8+d8` for it, and a sheet would not."""
        first, *others = [throw for roll in rolls for throw in roll.throws]
        own = [each for each in others if each.sides == first.sides and not rolls[0].built]
        extra = [each for each in others if each not in own]
        clause = damage_clause([first, *own, *extra], rolls)
        if not extra:
            return clause, []
        dice, *more = pooled(extra)
        remarks = [
            msg(
                "{dice} of the damage is written as `extra`. Delete that if a feature adds it.",
                dice=dice,
            )
        ]
        if more:
            remarks.append(
                msg(
                    "A line has one `extra`. Name what adds {dice} with `using`.", dice=all_of(more)
                )
            )
        return [Keyword("extra"), dice, *clause], remarks

    def attached(self, message: object) -> list[tuple[object, str]]:
        return chat_cards.attached(message)

    def from_card(self, post: Post, message: object, roll: object) -> Post:
        return chat_cards.from_card(post, message, roll)
