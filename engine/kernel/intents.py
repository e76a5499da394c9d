"""A command on its way into a fight."""

from typing import Protocol

from engine.kernel.freezing import evolve, frozen
from engine.kernel.records import Command
from engine.kernel.rolls import TABLE, Die, Roll


class Wanted(Protocol):
    """Dice that a rule has asked the table for."""

    purpose: str
    sides: tuple[int, ...]
    clause: str


@frozen
class Intent:
    """A command, and how it is to be entered."""

    command: Command
    #: The address of its seeded dice. Left empty, the next free one is taken.
    action: str = ""
    implied: bool = False
    waiver: str | None = None
    #: Dice given by purpose rather than in one of the command's clauses.
    given: tuple[Roll, ...] = ()
    #: The script line, or 0.
    line: int = 0
    #: Whether it was typed in everyday words, so that a prompt should show how it was read.
    is_loose: bool = False

    def with_dice(self, needs: Wanted, faces: tuple[int, ...]) -> "Intent":
        """This intent with the dice that it was asked for."""
        command = self.command.with_faces(needs.clause, faces)
        if command != self.command:
            return evolve(self, command=command)
        dice = tuple(Die(*pair, TABLE) for pair in zip(needs.sides, faces, strict=True))
        return evolve(self, given=(*self.given, Roll(needs.purpose, dice)))
