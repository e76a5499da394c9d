"""Where faces come from: the table's notes, or the seed."""

from hashlib import blake2b
from itertools import count, repeat
from struct import Struct

from engine.kernel import limits
from engine.kernel.errors import NeedsDice, Refused
from engine.kernel.messages import Keyword, Prose, joined, msg
from engine.kernel.names import fold
from engine.kernel.rolls import SEED, TABLE, Die, Roll, spell_pool

_WORD = Struct(">I").unpack_from


def draw(seed: int, action: str, purpose: str, sides: tuple[int, ...]) -> list[int]:
    """The faces at one address. Stored fights depend on this formula, so it never changes."""
    address = f"{seed}\0{action}\0{fold(purpose)}\0"
    digests = blake2b(f"{address}0".encode()).digest()
    faces, at = [], 0
    for size in sides:
        if at == len(digests):
            digests += blake2b(f"{address}{at // 64}".encode()).digest()
        faces.append((_WORD(digests, at)[0] * size >> 32) + 1)
        at += 4
    return faces


def _thrown(purpose: str, sides: tuple[int, ...], source: str, *faces: int) -> Roll:
    return Roll(purpose, tuple(map(Die, sides, faces, repeat(source))))


def total_clause(clause: str) -> str:
    """The clause that may stand in place of a clause of faces."""
    return f"{clause.removesuffix('roll')}total" if clause.endswith("roll") else f"{clause}_total"


def named(purpose: str) -> object:
    """A purpose is a keyword, then perhaps whose roll it is."""
    word, _, whose = purpose.partition(" ")
    return joined([Prose(word, Roll), *([f"({whose})"] if whose else [])], " ")


def check_dice(count: int) -> None:
    if count > limits.DICE:
        message = msg("This roll has {n} dice, and the limit is {most}.", n=count, most=limits.DICE)
        raise Refused("core.limits", message)


class Dice:
    """The dice of one step."""

    __slots__ = ("action", "given", "paired", "rolled", "seed")

    def __init__(self, seed: int | None, action: str, given: tuple[Roll, ...] = ()) -> None:
        self.seed = seed
        self.action = action
        #: Rolls supplied by purpose. They come before the line's clauses and the seed.
        self.given = given
        self.rolled: list[str] = []
        self.paired = 0

    def roll(
        self,
        purpose: str,
        sides: tuple[int, ...],
        faces: tuple[int, ...] = (),
        clause: str = "roll",
        *,
        total: int | None = None,
        bonus: int = 0,
        reach: tuple[int, int] | None = None,
        remark: str | None = None,
        paired: int = 0,
    ) -> Roll:
        """Throw `sides`, or take the `faces` or the `total` that the table wrote in `clause`.

        A total includes `bonus`. `reach` is the least and most that the dice alone can give;
        a rule that leaves it out needs every face. `paired` is the size of each throw, where
        throws come in pairs of which the better counts.
        """
        check_dice(len(sides))
        if purpose in self.rolled:
            # Counted apart from other rolls, so that one more of those moves no die.
            again = (f"{purpose} {n}" for n in count(2))
            purpose = next(free for free in again if free not in self.rolled)
        self.rolled.append(purpose)
        self.paired = paired
        return self._take(purpose, sides, faces, clause, total, bonus, reach, remark)

    def supplies(self, purpose: str) -> bool:
        """Whether these dice are at hand though no clause of the line gives them."""
        return any(fold(given.purpose) == fold(purpose) for given in self.given)

    def _take(
        self,
        purpose: str,
        sides: tuple[int, ...],
        faces: tuple[int, ...],
        clause: str,
        total: int | None,
        bonus: int,
        reach: tuple[int, int] | None,
        remark: str | None,
    ) -> Roll:
        for given in self.given:
            if fold(given.purpose) == fold(purpose):
                return self._checked(given, purpose, sides, reach)
        if faces:
            check_faces(purpose, sides, faces, clause)
            return _thrown(purpose, sides, TABLE, *faces)
        if total is not None or remark:
            return _from_total(purpose, sides, clause, total, bonus, reach, remark)
        if not sides:
            return Roll(purpose, ())
        if self.seed is None:
            raise NeedsDice(
                msg(
                    "This needs {dice} for {purpose}.",
                    dice=spell_pool(sides),
                    purpose=named(purpose),
                ),
                msg("Write the faces as they fell, or put `seed N` at the top to have them drawn."),
                purpose,
                sides,
                clause,
            )
        return _thrown(purpose, sides, SEED, *draw(self.seed, self.action, purpose, sides))

    def _checked(
        self, given: Roll, purpose: str, sides: tuple[int, ...], reach: tuple[int, int] | None
    ) -> Roll:
        if given.sides != sides:
            raise Refused(
                "core.dice",
                msg(
                    "The rule calls for {dice} for {purpose}, and the line gives {given}.",
                    dice=spell_pool(sides) or None,
                    purpose=named(purpose),
                    given=spell_pool(given.sides) or None,
                ),
            )
        if reach and not given.faces and (given.dice_sum is not None or given.remark):
            return _from_total(purpose, sides, "", given.dice_sum, 0, reach, given.remark)
        check_faces(purpose, sides, given.faces, "")
        seeded = [] if self.seed is None else draw(self.seed, self.action, purpose, sides)
        for index, die in enumerate(given.dice):
            if die.source == SEED and [die.face] != seeded[index : index + 1]:
                raise Refused(
                    "core.dice",
                    msg(
                        "The seed does not give {face} on that d{sides}.",
                        face=die.face,
                        sides=die.sides,
                    ),
                )
        return Roll(purpose, given.dice)

    def check_all_used(self) -> None:
        rolled = {fold(purpose) for purpose in self.rolled}
        for given in self.given:
            if fold(given.purpose) not in rolled:
                raise Refused(
                    "core.dice",
                    msg(
                        "The line gives dice for {purpose}, which the rule does not roll here.",
                        purpose=named(given.purpose),
                    ),
                )


def check_faces(purpose: str, sides: tuple[int, ...], faces: tuple[int, ...], clause: str) -> None:
    if not sides and faces:
        raise unrolled(clause)
    if len(faces) != len(sides):
        raise Refused(
            "core.dice",
            msg(
                "The rule calls for {dice} for {purpose}: {need} {need:face|faces}, not {got}.",
                dice=spell_pool(sides),
                purpose=named(purpose),
                need=len(sides),
                got=len(faces),
            ),
            clause=clause,
        )
    for size, face in zip(sides, faces, strict=True):
        if not 1 <= face <= size:
            raise Refused(
                "core.dice",
                msg(
                    "A d{sides} has no {face}. The rule calls for {dice} for {purpose}.",
                    sides=size,
                    face=face,
                    dice=spell_pool(sides),
                    purpose=named(purpose),
                ),
                clause=clause,
            )


def unreachable(purpose: str, dice: str, total: int, low: int, high: int, clause: str) -> Refused:
    return Refused(
        "core.dice",
        msg(
            "A total of {total} cannot be reached for {purpose}: {dice} gives {low} to {high}.",
            total=total,
            purpose=named(purpose),
            dice=dice,
            low=low,
            high=high,
        ),
        clause=total_clause(clause),
    )


def unrolled(clause: str) -> Refused:
    """The refusal of dice that the rule does not throw."""
    return Refused(
        "core.dice",
        msg(
            "The line has `{clause}`, and the rule rolls no such dice here.",
            clause=Keyword(clause.replace("_", "-")),
        ),
        msg("Leave that clause out."),
        clause=clause,
    )


def forbid(command: object, *clauses: str) -> None:
    """Refuse the command if it has any of these dice clauses."""
    for clause in clauses:
        value = getattr(command, clause)
        if value is not None and value != () and value is not False:
            raise unrolled(clause)


def _from_total(
    purpose: str,
    sides: tuple[int, ...],
    clause: str,
    total: int | None,
    bonus: int,
    reach: tuple[int, int] | None,
    remark: str | None,
) -> Roll:
    if reach is None and len(sides) > 1:
        raise Refused(
            "core.dice",
            msg(
                "Each of {dice} counts alone for {purpose}, so a total is not enough.",
                dice=spell_pool(sides),
                purpose=named(purpose),
            ),
            msg("Write the faces as they fell."),
            clause=total_clause(clause),
        )
    low, high = reach or (len(sides), sum(sides))
    dice_sum = None if total is None else total - bonus
    if total is not None and not low <= total - bonus <= high:
        dice = f"{spell_pool(sides) or 0} {bonus:+}" if bonus else spell_pool(sides) or "0"
        raise unreachable(purpose, dice, total, low + bonus, high + bonus, clause)
    if len(sides) == 1 and (low, high) == (1, sides[0]) and dice_sum is not None:
        return Roll(purpose, (Die(sides[0], dice_sum, TABLE),))
    return Roll(purpose, tuple([Die(size, None, TABLE) for size in sides]), dice_sum, remark)
