"""The files that a script's lines name: where they are, and how much may be read."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from attrs import define, field

from engine.kernel import limits
from engine.kernel.errors import InputError, RefightError
from engine.kernel.messages import Message, joined, msg
from engine.script.os_errors import reporting


@define
class Files:
    """One script's, or one typed line's, with everything that it includes."""

    #: The scripts being read, from the outermost. A path is relative to the last one's folder.
    scripts: list[str] = field(factory=list)
    #: What has been imported from, by path, system and kinds of file.
    libraries: dict[tuple[str, str | None, tuple[str, ...]], Any] = field(factory=dict)
    #: If not, a line that names a file is refused.
    allowed: bool = True
    _files: int = 0
    _bytes: int = 0

    def path(self, written: str) -> str:
        folder = os.path.dirname(self.scripts[-1]) if self.scripts else ""
        # A script written on Windows has to work elsewhere.
        spellings = (written, written.replace("\\", "/"))
        paths = [os.path.join(folder, each) for each in spellings]
        return next(filter(os.path.exists, paths), paths[0])

    def count(self, path: str, size: int = 0) -> None:
        self._files, self._bytes = self._files + 1, self._bytes + size
        if self._files > limits.FILES or self._bytes > limits.SCRIPT_BYTES:
            message = msg(
                "Imports and includes read at most {files} files and {most} bytes in all.",
                files=limits.FILES,
                most=limits.SCRIPT_BYTES,
            )
            raise InputError(message).at(path)

    def read(self, path: str) -> bytes:
        with reporting(path):
            # A device or a pipe might never end, and standard input is not a script's to read.
            if not stat.S_ISREG(os.stat(path).st_mode):
                raise InputError(msg("This is not an ordinary file.")).at(path)
            with open(path, "rb") as file:
                data = file.read(limits.SCRIPT_BYTES + 1 - self._bytes)
        self.count(path, len(data))
        return data

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        """While an included script is read."""
        real = [os.path.realpath(each) for each in (*self.scripts, path)]
        if real[-1] in real[:-1]:
            cycle = joined([*self.scripts[real.index(real[-1]) :], path], " → ")
            raise InputError(msg("A script cannot include itself: {cycle}.", cycle=cycle))
        if len(self.scripts) > limits.NESTING:
            raise InputError(msg("Includes nest at most {most} deep.", most=limits.NESTING))
        self.scripts.append(path)
        try:
            yield
        finally:
            self.scripts.pop()


def about(problem: RefightError) -> Message:
    """A problem of another file, with its place there."""
    return msg("{record}: {message}", record=str(problem.place), message=problem.message)


@contextmanager
def blaming_the_line() -> Iterator[None]:
    """Make a fault of another file the fault of the line that named it. Both places are shown."""
    try:
        yield
    except InputError as error:
        if not error.place.file:
            raise
        moved = InputError(about(error), error.hint)
        moved.notes = error.notes
        raise moved from None
