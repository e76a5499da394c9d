"""A Stand fight's rolls in a chat."""

from collections.abc import Sequence

from engine.importers.chat.dialect import (
    NO_SIGN,
    SURE,
    Clauses,
    Dialect,
    Purpose,
    check_clauses,
    is_d20,
)
from engine.importers.chat.posts import Post
from engine.importers.chat.rolls import ChatRoll, Throw
from engine.kernel.messages import msg


class StandChat(Dialect):
    purposes = (
        Purpose("initiative", ("init", "ini"), everyone=True),
        Purpose("counter", ("counterattack",), attacks=True),
        Purpose("block", ("blocks",)),
        Purpose("dodge", ("dodges",), several=True),
    )

    def evidence(self, posts: Sequence[Post]) -> int:
        own = [purpose.keyword for purpose in self.purposes]
        found = any(post.purpose in own and post.roll and is_d20(post.roll) for post in posts)
        return SURE if found else NO_SIGN

    def check(self, roll: ChatRoll) -> Clauses:
        first, *extra = roll.throws
        remark = msg("A Stand check has no advantage, so only the kept die is written.")
        return check_clauses(roll, self.faces(first), extra, remarks=[remark] if first.keep else [])

    def faces(self, throw: Throw) -> tuple[int, ...]:
        if not throw.keep:
            return throw.faces
        return tuple(sorted(throw.faces, reverse=throw.keep > 0)[: throw.kept])
