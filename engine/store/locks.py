"""One writer for each log. The system frees a lock when its process dies."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from engine.kernel.errors import InputError
from engine.kernel.messages import msg


def _busy(path: Path) -> InputError:
    return InputError(
        msg("Another program is writing to this log."),
        msg("Close it first. Reading the log meanwhile is safe."),
    ).at(str(path))


if sys.platform == "win32":

    @contextmanager
    def writer_lock(path: Path, writing: bool = True) -> Iterator[None]:
        """A lock on the log itself would shut out its readers here, so it is on a file beside."""
        from filelock import FileLock, Timeout

        real = path.resolve()
        lock = FileLock(real.with_name(f".{real.name}.lock"), thread_local=False)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise _busy(path) from None
        try:
            yield
        finally:
            lock.release()

else:

    @contextmanager
    def writer_lock(path: Path, writing: bool = True) -> Iterator[None]:
        """Keep writers from a file that exists. It is on the file, so it holds for any link."""
        import fcntl

        access, kind = (os.O_RDWR, fcntl.LOCK_EX) if writing else (os.O_RDONLY, fcntl.LOCK_SH)
        file = os.open(path, access)
        try:
            try:
                fcntl.flock(file, kind | fcntl.LOCK_NB)
            except BlockingIOError:
                raise _busy(path) from None
            # Whoever held the lock a moment ago may have put another file under this name.
            if not os.path.samestat(os.fstat(file), os.stat(path)):
                raise _busy(path)
            yield
        finally:
            os.close(file)
