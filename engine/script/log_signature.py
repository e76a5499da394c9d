"""How a binary log starts, so that it is never read as text."""

MAGIC = b"\x89RFT\r\n\x1a\n"
#: With the format's version and its checksum.
HEADER_BYTES = len(MAGIC) + 8


def looks_like_log(data: bytes) -> bool:
    """True of a damaged or cut header too, so that it is reported as such."""
    start = data[:HEADER_BYTES].rstrip(b"\0")
    if len(start) < len(MAGIC):
        return bool(start) and MAGIC.startswith(start)
    return sum(mine != theirs for mine, theirs in zip(MAGIC, start, strict=False)) <= 1 or (
        start.startswith(MAGIC[:4])
    )
