"""Reading files within limits, and writing them whole or not at all."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script import text as texts
from engine.script.log_signature import looks_like_log
from engine.script.os_errors import Source, reporting

_PIECE_BYTES = 1 << 22


@contextmanager
def open_pieces(path: Source) -> Iterator[Iterator[bytes]]:
    """A file, or standard input for "-", piece by piece."""
    with reporting(path):
        if path == "-":
            yield pieces(sys.stdin.buffer)
        else:
            with open(path, "rb") as file:
                yield pieces(file)


def pieces(file: BinaryIO) -> Iterator[bytes]:
    while piece := file.read(_PIECE_BYTES):
        yield piece
        # A short piece is the end. A terminal would wait for a second Ctrl-D.
        if len(piece) < _PIECE_BYTES:
            return


def read_bytes(path: Source) -> bytes:
    """A whole file. One that is past a limit is refused without being read to its end."""
    with open_pieces(path) as rest:
        try:
            return gather(next(rest, b""), rest)
        except InputError as error:
            raise error.at(str(path)) from None


def gather(start: bytes, rest: Iterable[bytes]) -> bytes:
    # Logs and exports have no limit of their own; their frames and lines do.
    if looks_like_log(start):
        return b"".join([start, *rest])
    head = start[:100_000].replace(b"\0", b"").lower()
    export = b'"seq"' in head and texts.looks_like_json(head.decode("ascii", "ignore"))
    found, size, unbroken = [], 0, 0
    for piece in chain([start], rest):
        found.append(piece)
        size += len(piece)
        unbroken = 0 if b"\n" in piece or b"\r" in piece else unbroken + len(piece)
        if size > limits.SCRIPT_BYTES and not export:
            raise texts.too_large()
        # No encoding takes more than four bytes for a character.
        if export and unbroken > 4 * limits.JSON_CHARACTERS:
            message = msg("A line has at most {most} characters.", most=limits.JSON_CHARACTERS)
            raise InputError(message).at(line=sum(each.count(b"\n") for each in found) + 1)
    return b"".join(found)


def sync_folder(path: Path) -> None:
    """A new name is safe only once its folder is. Windows cannot open one, and needs no sync."""
    if os.name != "nt":
        try:
            folder = os.open(path.parent, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)
        except OSError as error:
            # Some file systems, such as a phone's shared storage, have no such call.
            if error.errno not in (errno.EINVAL, errno.ENOTSUP, errno.EACCES):
                raise


@contextmanager
def whole_file(path: Source, overwrite: bool = False) -> Iterator[BinaryIO]:
    """A file that appears under its name only when all of it is on disk."""
    with reporting(path):
        target = Path(path)
        if target.exists() and not target.is_file() and not target.is_dir():
            with open(target, "wb") as device:
                yield device
            return
        target = Path(os.path.realpath(target))
        if target.exists() and not overwrite:
            raise _exists(path)
        draft = target.with_name(f".{target.name[:100]}.{os.getpid()}.part")
        try:
            with open(draft, "wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            _publish(draft, target, overwrite)
        finally:
            with suppress(OSError):
                draft.unlink()
        sync_folder(target)


def _publish(draft: Path, target: Path, overwrite: bool) -> None:
    if overwrite and target.exists():
        from engine.store.locks import writer_lock

        # Replacing a log under its writer would send that writer's steps nowhere.
        with writer_lock(target, writing=False):
            draft.replace(target)
        return
    try:
        # Unlike a rename, a link fails if another process made the file meanwhile.
        os.link(draft, target)
    except FileExistsError:
        raise _exists(target) from None
    except OSError:
        draft.rename(target)


def _exists(path: Source) -> InputError:
    return InputError(
        msg("The file exists, and is left as it is."),
        msg("Choose another name, or ask for it to be replaced with --force."),
    ).at(str(path))
