"""What can go wrong: input that cannot be read, and commands that the rules refuse."""

from collections.abc import Callable, Iterable
from typing import Any, Self

from engine.kernel.freezing import frozen
from engine.kernel.intents import Intent
from engine.kernel.messages import Message, msg
from engine.kernel.records import Event

#: What reducers, rules and sentences raise on stored data that is whole and makes no sense.
INCONSISTENT = (
    ValueError,
    TypeError,
    LookupError,
    AttributeError,
    ArithmeticError,
    AssertionError,
    RecursionError,
    StopIteration,
)


@frozen
class Place:
    """Where in a file something stands. Lines and columns count from 1; 0 is unknown."""

    file: str = ""
    line: int = 0
    column: int = 0
    text: str = ""

    def __str__(self) -> str:
        return ":".join(str(part) for part in (self.file, self.line, self.column) if part)


class RefightError(Exception):
    """The base of every error that Refight raises on purpose."""

    def __init__(
        self, message: Message, hint: Message | None = None, *, place: Place | None = None
    ) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint
        self.place = place or Place()
        self.notes: list[Message] = []

    def at(self, file: str = "", line: int = 0, column: int = 0, text: str = "") -> Self:
        """Fill in what is not yet known of the place."""
        known = self.place
        self.place = Place(
            known.file or file, known.line or line, known.column or column, known.text or text
        )
        return self

    def __str__(self) -> str:
        place = f"{self.place}:" if self.place.file else ""
        return " ".join(str(part) for part in (place, self.message, self.hint) if part)

    def __reduce__(self) -> tuple[Any, ...]:
        # Errors cross process boundaries, and subclasses differ in their arguments.
        return type(self).__new__, (type(self),), self.__dict__


class InputError(RefightError):
    """A file, line or argument that cannot be read or used."""


class DamagedLog(InputError):
    """A log whose bytes are not what was written."""

    def __init__(self, message: Message, hint: Message, step: int, offset: int) -> None:
        super().__init__(message, hint)
        self.step = step
        self.offset = offset


class Refused(RefightError):
    """The rules do not allow a command. Nothing has changed."""

    def __init__(
        self,
        rule: str,
        message: Message,
        hint: Message | None = None,
        *,
        about: tuple[str | None, str] | None = None,
        clause: str = "",
        causes: Callable[[Iterable[tuple[Any, Event]]], Iterable[Any]] | None = None,
    ) -> None:
        super().__init__(message, hint)
        self.rule = rule
        #: The combatant and field that decided it, so that its last changes can be shown.
        self.about = about
        #: Where the rule knows better: given each (step, event), latest first, the steps to blame.
        self.causes = causes
        #: The clause at fault, if the fault is in the dice or in an outcome written beside them.
        self.clause = clause
        #: Whether `allow` would let the line through.
        self.waivable = False
        #: What was being decided: the line itself, or one that it implied.
        self.intent: Intent | None = None


class NeedsDice(Refused):
    """The command is legal so far, and the table must roll these dice."""

    def __init__(
        self, message: Message, hint: Message, purpose: str, sides: tuple[int, ...], clause: str
    ) -> None:
        super().__init__("core.dice", message, hint, clause=clause)
        self.purpose = purpose
        self.sides = sides


class Lacking(Refused):
    """The command needs a number that no sheet gives."""

    def __init__(self, message: Message, hint: Message, subject: object) -> None:
        super().__init__("core.unknown", message, hint)
        self.subject = subject


def malformed(cause: str, hint: Message | None = None) -> InputError:
    return InputError(msg("This command is malformed: {cause}.", cause=cause), hint)
