"""What was said and rolled in a chat, whichever program kept it."""

from attrs import frozen

from engine.importers.chat.rolls import ChatRoll
from engine.kernel.messages import Message


@frozen
class Post:
    """A roll, or else something that was said."""

    #: Empty where the chat does not tell.
    speaker: str
    text: str
    roll: ChatRoll | None = None
    #: Why what looks like a roll has none.
    error: Message | None = None
    line: int = 0
    #: The same for the rolls of one message.
    message: int = 0
    #: The keyword of a `Purpose`, "aside" for what is neither a check nor damage, or empty.
    purpose: str = ""
    trait: str = ""
    targets: tuple[str, ...] = ()
    difficulty: int | None = None
    #: What the roller called on, as the keyword of a clause and a name.
    named: tuple[tuple[str, str], ...] = ()
