"""The operating system's errors, as ours."""

import errno
import os
from collections.abc import Iterator
from contextlib import contextmanager

from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg

Source = str | os.PathLike[str]
# The system's own words for these are always English under Python.
_CAUSES = {
    errno.ENOENT: msg("No such file or directory"),
    errno.EACCES: msg("Permission denied"),
    errno.EPERM: msg("Operation not permitted"),
    errno.EISDIR: msg("Is a directory"),
    errno.ENOTDIR: msg("Not a directory"),
    errno.ENOSPC: msg("No space left on device"),
    errno.EFBIG: msg("File too large"),
    errno.EROFS: msg("Read-only file system"),
    errno.ENAMETOOLONG: msg("File name too long"),
    errno.EIO: msg("Input/output error"),
}


def cause_of(error: Exception) -> Message | str:
    known = _CAUSES.get(getattr(error, "errno", 0))
    return known or getattr(error, "strerror", None) or str(error)


@contextmanager
def reporting(path: Source) -> Iterator[None]:
    """Turn the operating system's errors into ours, with the file's name."""
    try:
        if "\0" in str(path):
            raise FileNotFoundError(errno.ENOENT, "")
        yield
    except BrokenPipeError:
        raise
    except (OSError, UnicodeError) as error:
        message = msg("The file cannot be used: {cause}.", cause=cause_of(error))
        raise InputError(message).at(str(path)) from None
