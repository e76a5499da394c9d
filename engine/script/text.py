"""Bytes as people save them -> text."""

import math
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise

from engine.kernel import limits
from engine.kernel.errors import InputError, Place
from engine.kernel.messages import Message, msg
from engine.kernel.names import INVISIBLE

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
#: A file that breaks the promise of its byte-order mark is damaged, and is no Windows-1252.
_MARKS = {b"\xef\xbb\xbf": "utf-8", b"\xff\xfe": "utf-16-le", b"\xfe\xff": "utf-16-be"}
_BLOCK_CHARACTERS = 1 << 16
#: Line breaks to some editors, and spaces to others.
_SOFT_BREAKS = "\x0b\x0c\x85\u2028\u2029"
SOFT_BREAK = re.compile(f"[{_SOFT_BREAKS}]")
_UTF8_TEXT = re.compile(
    # A Portuguese letter, a dash, a curly quote or an emoji; or two letters of another script.
    rb"\xc3[\x80-\xbf]|\xe2\x80[\x90-\xa6]|\xf0\x9f[\x80-\xbf]{2}"
    rb"|(?:[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}){2}"
)
# In Windows-1252, “IRMÃ” ends in what is also UTF-8.
_CAPITAL_TILDE = re.compile(rb"(?<=\x93)[^\x93\x94\n]{0,200}\xc3\x94|[A-Z]\xc3\xa0")
_FENCE = "(?:`{3,}+|~{3,}+)"
_BLANK = rf"[\s{INVISIBLE}]*+"
_FENCE_ALONE = re.compile(rf"{_BLANK}{_FENCE}\s*+[\w+.-]*+{_BLANK}")
_OPENING_FENCE = re.compile(rf"{_BLANK}{_FENCE}")
_JSON = re.compile(rf"{_BLANK}(?:{_FENCE}[ \t]*+\w*+{_BLANK})?\{{(?!\\rtf)")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes

    if data.startswith((b"PK\3\4", b"%PDF-", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")):
        raise InputError(msg("This is a document or an archive. Save its text as plain text."))
    wide = _byte_order(data)
    # With no sample to score, a byte-order mark wins, and then UTF-8 if it is valid. Scores take
    # short or ornate text for another encoding, and a comment could declare one.
    found = from_bytes(
        data,
        cp_isolation=["utf_16", "utf_32", wide] if wide else _ENCODINGS,
        steps=1,
        chunk_size=0,
        threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    marked = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if found is None and not (marked or 0 in data):
        _refuse_mixed(data)
    if found is None or (marked and not found.bom):
        raise _not_text(data, marked or wide or "windows-1252")
    if "\0" in (text := str(found)):
        raise _binary(text)
    if found.encoding == "cp1252":
        _refuse_mixed(data)
    return text


def _byte_order(data: bytes) -> str | None:
    """Of UTF-16. Offered both orders with no mark, the library reads some Portuguese as Chinese."""
    even, odd = data[:4000:2].count(0), data[1:4000:2].count(0)
    if (
        0 in data[:4]
        and even + odd > len(data[:4000]) // 16
        and min(even, odd) * 4 < max(even, odd)
    ):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def lines(text: str) -> Iterator[str]:
    """Not `splitlines`, which also breaks at control characters and would miscount lines."""
    # DOS editors end a file with Ctrl-Z.
    return chain.from_iterable(_in_blocks(text.removesuffix("\x1a")))


def _breaks(text: str) -> str:
    """The characters that end a line. The soft ones do only in a text that has no others."""
    last = len(text) - (2 if text.endswith("\r\n") else 1)
    several = text.find("\n", 0, last) >= 0 or text.find("\r", 0, last) >= 0
    return "\n\r" if several else f"\n\r{_SOFT_BREAKS}"


def _in_blocks(text: str) -> Iterator[list[str]]:
    """As fast as one `split`, without a copy of the whole text or millions of lines at once."""
    breaks, at = _breaks(text), 0
    line_end = re.compile(rf"\r\n|[{breaks}](?<!\r\n)")
    while True:
        end = line_end.search(text, at + _BLOCK_CHARACTERS)
        block = text[at : end.start() if end else None].replace("\r\n", "\n")
        for other in breaks[1:]:
            block = block.replace(other, "\n")
        yield block.split("\n")
        if not end:
            return
        at = end.end()


def lines_numbered(text: str, numbers: Iterable[int]) -> dict[int, str]:
    """The lines with these numbers, counted from 1."""
    rest = lines(text)
    gaps = pairwise(sorted({0, *numbers}))
    return {number: next(islice(rest, number - last - 1, None), "") for last, number in gaps}


def check_lengths(text: str, most: int) -> None:
    """Refuse a line that is too long now, and not after all the work on the lines before it."""
    breaks, at = _breaks(text), 0
    while len(text) - at > most:
        if (end := max(text.rfind(each, at, at + most + 1) for each in breaks)) < 0:
            end = min((n for each in breaks if (n := text.find(each, at)) >= 0), default=len(text))
            before = sum(text.count(each, 0, at) for each in breaks) - text.count("\r\n", 0, at)
            raise too_long(end - at, most).at(line=before + 1, column=1, text=text[at : at + most])
        at = end + 1


def unfenced(line: str) -> str:
    """Without a Markdown fence. A chat puts one on the same line as the first and last words."""
    if "```" not in line and "~~~" not in line:
        return line
    if _FENCE_ALONE.fullmatch(line):
        return ""
    if opening := _OPENING_FENCE.match(line):
        line = " " * opening.end() + line[opening.end() :]
    return line.rstrip().rstrip("`") if line.rstrip().endswith("```") else line


def looks_like_json(text: str) -> bool:
    return bool(_JSON.match(text))


def too_large() -> InputError:
    message = msg("The file is too large: the limit is {most} bytes.", most=limits.SCRIPT_BYTES)
    return InputError(message)


def too_long(size: int, most: int) -> InputError:
    return InputError(
        msg("A line has at most {most} characters, and this one has {n}.", most=most, n=size)
    )


def _refuse_mixed(data: bytes) -> None:
    """UTF-8 with one stray byte is valid Windows-1252, in which every other accent is garbled."""
    # Most Windows-1252 holds nothing that is also UTF-8, and that is much quicker to learn.
    doubtful = not data.decode(errors="ignore").isascii()
    if doubtful and _UTF8_TEXT.search(_CAPITAL_TILDE.sub(b"", data)):
        message = msg("This file mixes UTF-8 with another encoding, so its accents are ambiguous.")
        raise _unreadable(message, _valid_start(data, "utf-8")[1])


def _not_text(data: bytes, encoding: str) -> InputError:
    byte, before = _valid_start(data, encoding)
    message = msg(
        "This is not text in UTF-8, UTF-16 or Windows-1252: byte {byte} is not {encoding}.",
        byte=byte,
        encoding=encoding.upper(),
    )
    return _unreadable(message, before)


def _valid_start(data: bytes, encoding: str) -> tuple[int, str]:
    """Where a refusal points: the first wrong byte, and the text before it."""
    try:
        return len(data), data.decode(encoding)
    except UnicodeDecodeError as error:
        return error.start, data[: error.start].decode(encoding)


def _binary(text: str) -> InputError:
    # PowerShell's >> adds UTF-16 to a file of any encoding.
    if wide := re.search(r"(?:[ -~]\0){4}", text):
        message = msg("This file mixes UTF-16 with another encoding.")
        return _unreadable(message, text[: wide.start()])
    message = msg("This is not a script or a log: it is binary, with a zero byte in it.")
    return _unreadable(message, text[: text.index("\0")])


def _unreadable(message: Message, before: str) -> InputError:
    place = Place(line=before.count("\n") + before.count("\r") - before.count("\r\n") + 1)
    return InputError(message, msg("Save it as UTF-8 text."), place=place)
