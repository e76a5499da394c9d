"""Reading a log while another program writes it."""

from collections.abc import Callable, Iterator

from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.log_signature import looks_like_log
from engine.script.os_errors import reporting
from engine.store.frames import END, HEADER
from engine.store.jsonl import envelopes
from engine.store.log import Log


def follow(path: str, wait: Callable[[], None]) -> Iterator[dict[str, object]]:
    """Every line of the JSON Lines export, for ever. `wait` is called when there is no more."""
    log, told = Log(), 0
    # A read that crosses the rewriting of a torn tail looks damaged, and is so only if it stays.
    suspect: tuple[bytes, InputError] | None = None
    while True:
        if not told and not suspect:
            # A writer that finds no whole step starts the file again.
            log = Log()
        start, data = log.frames.offset, _unread(path, log)
        if suspect and data.startswith(suspect[0]):
            raise suspect[1].at(path)
        try:
            suspect = None
            log.read(data)
        except InputError as error:
            suspect = data[log.frames.offset - start :], error
        if log.history and len(log.history.entries) > told:
            yield from envelopes(log.history, told)
            told = len(log.history.entries)
        wait()


def _unread(path: str, log: Log) -> bytes:
    """The bytes after the last whole frame. The file is opened anew, in case it was replaced."""
    offset = log.frames.offset
    last = log.frames.digest + bytes([END]) if offset > len(HEADER) else HEADER[:offset]
    with reporting(path), open(path, "rb") as file:
        file.seek(offset - len(last))
        data = file.read()
    if not data.startswith(last):
        raise InputError(
            msg("The log no longer holds the steps that were read from it."),
            msg("It was replaced or cut short. Follow it again from its start."),
        ).at(path)
    if not offset and data.strip(b"\0") and not looks_like_log(data):
        raise InputError(
            msg("Only a binary log can be followed."),
            msg("`refight play`, `pipe` and `record` write one."),
        ).at(path)
    return data[len(last) :]
