"""All printing: colour on a terminal, plain text in a pipe, and any console's encoding."""

import codecs
import errno
import io
import os
import sys
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

import click

from engine.kernel.errors import InputError, RefightError
from engine.kernel.messages import Language, msg
from engine.kernel.names import printable
from engine.narration.problems import problem_lines
from engine.narration.replay import Styled

OK, DISPUTED, UNREADABLE = 0, 1, 2

_STYLES: dict[str, dict[str, object]] = {
    "round": {"bold": True, "fg": "magenta"},
    "turn": {"bold": True},
    "major": {"bold": True, "fg": "red"},
    "note": {"italic": True},
    "quiet": {"dim": True},
    "change": {"fg": "cyan"},
    "good": {"fg": "green"},
}
_ASCII = {
    "→": "->",
    "×": "x",
    "…": "...",
    "·": "-",
    "█": "#",
    "±": "+/-",
    "≥": ">=",
    "≤": "<=",
    **dict.fromkeys("‐‑‒–—−", "-"),
    **dict.fromkeys("‘’ʼ", "'"),
    **dict.fromkeys("“”„«»", '"'),
}


def _fallback(error: UnicodeError) -> tuple[str, int]:
    """What an older console shows for a character that it lacks."""
    assert isinstance(error, UnicodeEncodeError)

    def nearest(character: str) -> str:
        # Only accents are dropped: without its slash, a half would read as 12.
        parts = unicodedata.normalize("NFKD", character)
        bare = "".join(part for part in parts if not unicodedata.combining(part))
        return _ASCII.get(character) or (bare if bare.isascii() else "?")

    return "".join(map(nearest, error.object[error.start : error.end])), error.end


def prepare_streams() -> None:
    codecs.register_error("refight", _fallback)
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        # A stream that was closed before the program started is None.
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    # Under PYTHONUNBUFFERED, Python drops what a short write leaves. A buffer writes all or raises.
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        sys.stdout = io.TextIOWrapper(
            io.BufferedWriter(raw), sys.stdout.encoding, line_buffering=True
        )
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="refight")


def is_closed_pipe(error: OSError) -> bool:
    return isinstance(error, BrokenPipeError) or (os.name == "nt" and error.errno == errno.EINVAL)


def discard(stream: TextIO) -> None:
    """Send the rest nowhere, or Python would complain again when it flushes at exit."""
    with open(os.devnull, "w") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())


@contextmanager
def while_read(stream: TextIO) -> Iterator[None]:
    """A reader that has seen enough must not turn a failed check into a success."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(stream)


def show(lines: Iterable[Styled], err: bool = False) -> None:
    stream = sys.stderr if err else sys.stdout
    colour = stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
    if err:
        with while_read(sys.stdout):
            sys.stdout.flush()
    with while_read(stream):
        for style, text in lines:
            # Callers escape users' text themselves. This is for the one that forgets.
            safe = text if text.isprintable() else "\n".join(map(printable, text.split("\n")))
            if colour:
                click.echo(click.style(safe, **_STYLES.get(style, {})), stream)  # type: ignore[arg-type]
            else:
                stream.write(f"{safe}\n")
        stream.flush()


def say(words: object, language: Language, style: str = "plain", err: bool = False) -> None:
    show([(style, printable(language.say(words)))], err)


def write_data(text: str) -> None:
    """Data for other programs is UTF-8 whatever the console."""
    with while_read(sys.stdout):
        send(text.encode())


def send(data: bytes) -> None:
    """A closed pipe raises here, which is how an endless stream learns to stop."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data)
    sys.stdout.buffer.flush()


def write_binary(data: bytes) -> None:
    if sys.stdout.isatty():
        raise InputError(msg("A binary file is not written to a terminal. Give -o a file's name."))
    with while_read(sys.stdout):
        send(data)


def show_json(value: object) -> None:
    from engine.store.jsonl import json_line

    write_data(json_line(value, indent=2) + "\n")


def report(problems: Iterable[RefightError], language: Language) -> None:
    last = None
    for problem in problems:
        # A script's line is shown once for all that there is to say about it.
        again = problem.place == last and problem.place.file and problem.place.text.strip()
        show(list(problem_lines(problem, language))[1 if again else 0 :], err=True)
        last = problem.place


def status_of(problem: RefightError) -> int:
    return UNREADABLE if isinstance(problem, InputError) else DISPUTED
