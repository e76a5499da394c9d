"""The container: a header, then frames that are each checked and chained to the one before.

`docs/reference/log-format.md` specifies it.
"""

from collections.abc import Iterator
from functools import lru_cache
from hashlib import sha256
from struct import Struct
from zlib import crc32

from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg
from engine.script.log_signature import MAGIC

FORMAT_VERSION = 1
HASH_BYTES = 16
# Not zero, and no single flipped bit makes it zero: so trailing zeros are never part of a frame.
END = 0xA5

_CHECKED = Struct(">II")
_WORD = Struct(">I")
_HEADER_BYTES = len(MAGIC) + _CHECKED.size
_TRAILER_BYTES = HASH_BYTES + 1


class BadFrame(Exception):
    def __init__(self, cause: Message) -> None:
        self.cause = cause


def _checked(number: int) -> bytes:
    """A number and its CRC-32, so that a flipped length is never taken for a torn tail."""
    return _CHECKED.pack(number, crc32(_WORD.pack(number)))


@lru_cache(maxsize=4096)
def _length(prefix: bytes) -> int:
    length: int = _CHECKED.unpack(prefix)[0]
    if prefix != _checked(length):
        raise BadFrame(msg("the frame's length fails its checksum"))
    if length > limits.FRAME_BYTES:
        raise BadFrame(
            msg(
                "the frame claims {n} bytes, and the limit is {most}",
                n=length,
                most=limits.FRAME_BYTES,
            )
        )
    return length


HEADER = MAGIC + _checked(FORMAT_VERSION)
FIRST_HASH = sha256(HEADER).digest()[:HASH_BYTES]


def frame(payload: bytes, previous: bytes) -> tuple[bytes, bytes]:
    """A frame's bytes, and its hash."""
    if len(payload) > limits.FRAME_BYTES:
        raise InputError(
            msg(
                "This step takes {n} bytes, and the limit is {most}.",
                n=len(payload),
                most=limits.FRAME_BYTES,
            )
        )
    body = _checked(len(payload)) + payload
    digest = sha256(previous + body).digest()[:HASH_BYTES]
    return body + digest + bytes([END]), digest


class Frames:
    """The payloads of a log. `offset` and `digest` stand after the last one that was used."""

    def __init__(self) -> None:
        self.offset = 0
        self.digest = FIRST_HASH
        #: The format version of a newer log.
        self.newer: int | None = None

    def read(self, data: bytes) -> Iterator[bytes]:
        """Go through `data`, which starts at `offset`, and stop quietly at a torn tail."""
        # After a crash, a file system may show zeros where the last write should be.
        data = data.rstrip(b"\0")
        base, at = self.offset, 0
        if not base:
            if not self._header(data):
                return
            at = self.offset = _HEADER_BYTES
        size, prefix = len(data), _CHECKED.size
        while (start := at + prefix) <= size:
            end = start + _length(data[at:start])
            if end + _TRAILER_BYTES > size:
                return
            digest = sha256(self.digest + data[at:end]).digest()[:HASH_BYTES]
            if data[end : end + HASH_BYTES] != digest or data[end + HASH_BYTES] != END:
                raise BadFrame(msg("the frame was altered, or does not follow the one before it"))
            yield data[start:end]
            at = end + _TRAILER_BYTES
            self.offset, self.digest = base + at, digest

    def _header(self, data: bytes) -> bool:
        if data.startswith(HEADER):
            return True
        if HEADER.startswith(data):
            return False
        numbers = data[len(MAGIC) : _HEADER_BYTES].ljust(_CHECKED.size, b"\0")
        version = _CHECKED.unpack(numbers)[0]
        if data.startswith(MAGIC) and numbers == _checked(version) and version > FORMAT_VERSION:
            self.newer = version
        raise BadFrame(msg("the header is not that of a fight log"))
