"""A log that is open for appending. A step is on disk before the fight has it."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

from engine.diagnostics import debug
from engine.kernel.errors import InputError
from engine.kernel.history import Entry, History
from engine.kernel.messages import msg
from engine.script.log_signature import looks_like_log
from engine.script.os_errors import Source, reporting
from engine.store.files import pieces, sync_folder
from engine.store.locks import writer_lock
from engine.store.log import Log


class Journal:
    def __init__(self, path: Source) -> None:
        """Lock the log and read it. A missing file is created, and stays only if it is written."""
        self.path = Path(path)
        self.log = Log()
        self._history: History | None = None
        #: How many of the history's entries the file holds.
        self._entries = 0
        self._name_is_safe = False
        with ExitStack() as stack, reporting(path):
            self._real = Path(os.path.realpath(path))
            created = not os.path.lexists(self._real)
            if not created and not self._real.is_file():
                raise self._not_a_log()
            flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
            file = stack.enter_context(open(os.open(self._real, flags, 0o666), "rb+"))
            stack.enter_context(writer_lock(self.path))
            if created:
                stack.callback(self._remove_if_empty)
            self._file = file
            self._read()
            self._held = stack.pop_all()
        #: Whether bytes of no whole step may follow the log's end.
        self._dirty = bool(self.log.torn)

    def _read(self) -> None:
        start = next((piece for piece in pieces(self._file) if piece.strip(b"\0")), b"")
        if start and not looks_like_log(start):
            raise self._not_a_log()
        self._file.seek(0)
        try:
            self.log.read_all(pieces(self._file))
        except InputError as error:
            raise error.at(str(self.path)) from None

    def _not_a_log(self) -> InputError:
        message = msg("This is not a binary log, so it is not written to.")
        return InputError(message).at(str(self.path))

    def follow(self, history: History) -> None:
        """Write every entry of `history` from now on, and those that the log lacks."""
        stored = self.log.history
        if stored is not history:
            if stored is not None and stored.entries:
                message = msg("The log already holds a fight, and is left as it is.")
                raise InputError(message).at(str(self.path))
            self.log, self._dirty = Log(), True
        self._history, self._entries = history, 0 if stored is not history else len(history.entries)
        if stored is not history and history.entries:
            self._append(history.game.name, history.entries)
        history.write = self.append

    def append(self, entries: Sequence[Entry]) -> None:
        assert self._history
        if self._file.closed:
            raise InputError(msg("The log is closed.")).at(str(self.path))
        with reporting(self.path):
            found, end = os.fstat(self._file.fileno()), self.log.frames.offset
        moved = found.st_size < end if self._dirty else found.st_size != end
        # A step written now would go nowhere, or follow a step that the fight does not have.
        if moved or not found.st_nlink or self._entries != len(self._history.entries):
            raise InputError(
                msg("The log was changed or removed while it was open, so nothing is added."),
                msg("Open it again to go on from what it holds."),
            ).at(str(self.path))
        self._append(self._history.game.name, entries)

    def _append(self, system: str, entries: Sequence[Entry]) -> None:
        frames, layouts = self.log.frames, self.log.layouts
        before = frames.offset, frames.digest, self._entries
        offset, declared = frames.offset, len(layouts.declared)
        try:
            with reporting(self.path):
                self._write(offset, self.log.encode(system, entries))
            self._entries += len(entries)
        except BaseException as error:
            frames.offset, frames.digest, self._entries = before
            layouts.forget_after(declared)
            self._dirty = True
            if not self._take_back() and isinstance(error, InputError):
                error.notes.append(
                    msg(
                        "The step is not taken. The file may show it until it can be written again."
                    )
                )
            raise
        debug("log.appended", fight=str(self.path), entries=len(entries), offset=frames.offset)

    def _write(self, offset: int, data: bytes) -> None:
        self.log.torn = 0
        self._trim(offset)
        self._put(offset, data)
        if not self._name_is_safe:
            sync_folder(self._real)
            self._name_is_safe = True

    def _put(self, offset: int, data: bytes) -> None:
        file, view = self._file.fileno(), memoryview(data)
        os.lseek(file, offset, os.SEEK_SET)
        while view:
            view = view[os.write(file, view) :]
        os.fsync(file)

    def _trim(self, offset: int) -> None:
        """Drop a torn tail, or a write that failed and so was never acknowledged."""
        if self._dirty:
            os.ftruncate(self._file.fileno(), offset)
            os.fsync(self._file.fileno())
            self._dirty = False

    def _take_back(self) -> bool:
        """Whether the file now shows no step that the fight lacks."""
        offset = self.log.frames.offset
        with suppress(OSError):
            self._trim(offset)
            return True
        # A tail of zeros reads as torn, so it does as well as a cut. It grows from the end, a byte
        # at a time: if this fails too, zeros with bytes after them would read as damage.
        with suppress(OSError):
            file = self._file.fileno()
            for at in reversed(range(offset, os.fstat(file).st_size)):
                os.lseek(file, at, os.SEEK_SET)
                os.write(file, b"\0")
            os.fsync(file)
            return True
        return False

    def _remove_if_empty(self) -> None:
        with suppress(OSError):
            found = os.fstat(self._file.fileno())
            # Windows cannot remove a file that is open.
            self._file.close()
            if not found.st_size and os.path.samestat(found, os.stat(self._real)):
                self._real.unlink()

    def close(self) -> None:
        """A torn tail that was there before is left, unless something was to be written."""
        if not self._file.closed and self._dirty and not self.log.torn:
            self._take_back()
        with reporting(self.path):
            self._held.close()
