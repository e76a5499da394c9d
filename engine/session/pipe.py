"""A fight run by another program: one line in, one answer out."""

import io
from collections.abc import Iterator
from typing import Any, BinaryIO

from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Language, msg
from engine.script import blocks
from engine.script.text import decode
from engine.session.answers import Turn
from engine.session.logs import Keeper
from engine.session.table import Desk
from engine.store.json_text import parse_json

# Room for the longest script line, with every character escaped for JSON.
LINE_BYTES = 20 * limits.LINE_CHARACTERS


def read_lines(stream: BinaryIO) -> Iterator[bytes]:
    """Each line as soon as it ends. One that is too long is cut, and the rest of it dropped."""
    buffered = io.BufferedReader(stream) if not hasattr(stream, "peek") else stream  # type: ignore[type-var]
    start = buffered.peek(2)[:2]
    wide = start in (b"\xff\xfe", b"\xfe\xff")
    # Latin-1 keeps the bytes as they are, so that each line is decoded, or fails, by itself.
    text = io.TextIOWrapper(buffered, "utf-16" if wide else "latin-1", "replace")
    try:
        while line := text.readline(LINE_BYTES + 1):
            rest = line
            while rest and not rest.endswith("\n"):
                rest = text.readline(LINE_BYTES)
            yield line.removesuffix("\n").encode("utf-8" if wide else "latin-1")
    finally:
        text.detach()


class Pipe:
    def __init__(
        self, keeper: Keeper | None, language: Language, allow_files: bool = False
    ) -> None:
        history, log = (keeper.history, keeper.path) if keeper else (None, None)
        self._desk = Desk(history, language, allow_files, log, keeper)
        #: The lines so far of a declaration that comes line by line.
        self._block: list[str] = []

    def take(self, line: bytes) -> dict[str, Any]:
        """The answer to any line at all. Whatever it tells of is on disk already."""
        desk, turn = self._desk, self._desk.turn()
        with desk.noting(turn):
            if len(line) > LINE_BYTES:
                raise _too_long()
            text = decode(line).removesuffix("\x1a")
            if self._gathers(text, turn):
                pass
            elif text.lstrip().startswith("{"):
                return desk.send(parse_json(text.strip()), turn)
            else:
                desk.script_line(text, turn)
        return desk.answer(turn)

    def finish(self) -> dict[str, Any] | None:
        """The answer to a declaration that the input ends with, if it does."""
        return self.take(b'{"line": ""}') if self._block else None

    def _gathers(self, text: str, turn: Turn) -> bool:
        """Whether the line is part of a declaration. Any other first ends the one before it."""
        is_json = text.lstrip().startswith("{")
        if self._block and not is_json and blocks.is_under(self._block[0], text):
            if len(text) + sum(len(line) + 1 for line in self._block) > LINE_BYTES:
                self._block = []
                raise _too_long()
            self._block.append(text)
            return True
        if whole := "\n".join(self._block).rstrip():
            with self._desk.noting(turn):
                self._desk.script_line(whole, turn)
        self._block = [text] if self._desk.begun and not is_json and blocks.is_open(text) else []
        return bool(self._block)


def _too_long() -> InputError:
    return InputError(msg("A line on the pipe has at most {most} bytes.", most=LINE_BYTES))
