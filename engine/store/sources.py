"""Any file that holds a fight, told apart by its content."""

import re
from collections.abc import Iterable
from itertools import chain

from engine.diagnostics import debug
from engine.installed import GameMissing
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script import text as texts
from engine.script.log_signature import looks_like_log
from engine.script.os_errors import Source
from engine.script.reader import Reading
from engine.script.runner import read_script
from engine.store.files import gather, open_pieces

_EXPORTED_LINE = re.compile(r'[\r\n]\{ ?"seq"')


def read_file(path: Source) -> Reading:
    try:
        with open_pieces(path) as rest:
            start = next(rest, b"")
            if looks_like_log(start):
                return _read_log(chain([start], rest), str(path))
            data = gather(start, rest)
    except InputError as error:
        return Reading(error=error.at(str(path)))
    return read_data(data, str(path))


def read_data(data: bytes, name: str = "", allow_files: bool = True) -> Reading:
    """Nothing is raised: the reading says what stopped it."""
    # A log whose first write never reached the disk is all zeros.
    if looks_like_log(data) or (data.startswith(b"\0") and not data.strip(b"\0")):
        return _read_log([data], name)
    try:
        text = texts.decode(data)
        is_json = texts.looks_like_json(text)
        if not is_json and len(data) > limits.SCRIPT_BYTES:
            raise texts.too_large()
    except InputError as error:
        return Reading(error=error.at(name))
    if is_json:
        from engine.store.jsonl_reader import read_jsonl

        kind, reading = "jsonl", read_jsonl(text, name)
    else:
        kind, reading = "script", read_script(text, name, allow_files)
        if reading.error and not reading.history and _EXPORTED_LINE.search(text[:10_000]):
            reading.error.hint = msg("Exported JSON Lines follow. Remove what stands above them.")
    reading.form = kind
    debug("fight.read", fight=name, kind=kind, bytes=len(data), history=reading.history)
    return reading


def _read_log(pieces: Iterable[bytes], name: str) -> Reading:
    from engine.store.log import Log
    from engine.store.upcasters import TooNew

    log, reading = Log(), Reading(form="log")
    try:
        log.read_all(pieces)
    except (TooNew, GameMissing) as error:
        return Reading(error=error.at(name))
    except InputError as error:
        reading.error = error.at(name)
    reading.history = log.history if log.history and log.history.path else None
    reading.head_hash = log.frames.digest
    if reading.history is None and reading.error is None:
        message = msg("The log's tail is torn before its first step, so it holds no fight.")
        reading.error = InputError(message).at(name)
    elif log.torn and reading.error is None:
        reading.notices.append(log.torn_notice().at(name))
    size = log.frames.offset + log.torn
    debug("fight.read", fight=name, kind="log", bytes=size, history=reading.history)
    return reading
