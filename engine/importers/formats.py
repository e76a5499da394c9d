"""The formats that can be imported, told apart by content."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from attrs import evolve

from engine.importers.document import Document
from engine.importers.result import Imported
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, all_of, msg
from engine.script.text import decode


class Format(NamedTuple):
    #: What it reads, for the list of formats.
    about: Message
    #: None means "not my format".
    read: Callable[[Document], Imported | None]
    #: The same for a file that is not text.
    read_bytes: Callable[[bytes], Imported | None] = lambda data: None


class UnknownFormat(InputError):
    def __init__(self, formats: Sequence[Format], is_empty: bool = False) -> None:
        super().__init__(
            msg("The file is empty.")
            if is_empty
            else msg("This is not a format that can be imported."),
            msg("The formats are {formats}.", formats=all_of(each.about for each in formats)),
        )


def read(formats: Sequence[Format], data: bytes, file: str, system: str | None = None) -> Imported:
    """Every record of a file. A broken one is an entry with an error, and stops no other."""
    try:
        for each in formats:
            if (found := each.read_bytes(data)) is not None:
                return evolve(found, file=file)
        document = Document(decode(data), system, file)
        for each in formats:
            if (found := each.read(document)) is not None:
                return evolve(found, file=file)
        raise UnknownFormat(formats, is_empty=not data.strip())
    except InputError as error:
        raise error.at(file) from None
    except RecursionError:
        message = msg("This JSON is nested too deeply, or has a huge number.")
        raise InputError(message).at(file) from None
