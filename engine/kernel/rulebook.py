"""How a system describes its rules, options, fields and questions."""

from collections.abc import Mapping

from engine.kernel.freezing import frozen
from engine.kernel.messages import Message
from engine.kernel.unknowns import Unknown

#: The value of a field: a number (a float only for a half), a word, a list of names, or none.
Value = int | float | Unknown | str | tuple[str, ...] | None
Fields = Mapping[str, Value]


@frozen
class Rule:
    """A rule in our words: what the source says, what the SRD adds, and what is assumed."""

    id: str
    text: Message | None
    srd: Message | None = None
    assumed: Message | None = None


@frozen
class Option:
    """A table ruling. The first choice is the default."""

    name: str
    rule: str
    choices: Mapping[str, Message]
    #: Whether any number from 1 up is a choice too.
    numeric: bool = False
    #: False for one that says how the record was kept. No other value is tried for it, and a
    #: fight's opening names it only where it is chosen.
    is_ruling: bool = True

    @property
    def default(self) -> str:
        return next(iter(self.choices))

    def accepts(self, choice: str) -> bool:
        number = choice.isascii() and choice.isdigit() and len(choice) < 8
        return choice in self.choices or (self.numeric and number and int(choice) > 0)


@frozen
class Field:
    """Something that `expect`, `state` and `why` can name."""

    name: str
    label: Message
    #: "int", "half", "word" (one of `choices`), "name", "list" or "set".
    kind: str = "int"
    choices: tuple[str, ...] = ()
    #: For "name", "list" and "set": the kind of name that it holds.
    names: str = ""
    #: The field that holds the number of slots, where this one counts marks.
    slots: str = ""
    #: Whether narration reports each change.
    told: bool = True
    #: Those of its name and choices that the first edition of the notation lacks.
    later: tuple[str, ...] = ()


@frozen
class Question:
    """An open question: who is asked, and the verbs that answer it."""

    kind: str
    who: str
    answers: tuple[str, ...]
    default: str | None
    rule: str
    prompt: Message
    #: Those of `answers` that would be accepted now. `Game.open_questions` fills it in.
    legal: tuple[str, ...] = ()
