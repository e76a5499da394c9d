"""The first answer to each request with a `key`, kept beside the log.

A key is noted before its request is carried out. So after a kill, the log tells whether it was.
"""

import json
import os
from collections.abc import Callable, Sequence
from contextlib import suppress
from copy import deepcopy
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine.kernel.errors import InputError
from engine.kernel.history import Entry
from engine.kernel.messages import msg
from engine.script.os_errors import reporting

Answer = dict[str, Any]


class Keys:
    def __init__(self, log: Path | None, entries: Callable[[], Sequence[Entry]]) -> None:
        self._path, self._entries = log and log.with_name(f"{log.name}.keys"), entries
        #: By seat and key: the request's digest, the log's size before and after, and the answer.
        self._notes: dict[str, dict[str, Any]] = {}
        if self._path and self._path.exists():
            with reporting(self._path):
                self._load(self._path)

    def _load(self, path: Path) -> None:
        *whole, torn = path.read_bytes().split(b"\n")
        try:
            notes = list(map(json.loads, whole))
            size, mark = notes[-1]["log"] if notes else (0, "")
            self._notes = {note["key"]: note for note in notes}
            is_foreign = not self._entries() or self._mark(size) != mark
        except (ValueError, LookupError, TypeError):
            hint = msg("Delete it. Requests that were sent before can then be applied again.")
            raise InputError(msg("This file of keys is damaged."), hint).at(str(path)) from None
        if is_foreign:
            self._notes = {}
            path.unlink()
            return
        os.truncate(path, path.stat().st_size - len(torn))
        if notes and "after" not in notes[-1]:
            self._write(notes[-1] | {"after": len(self._entries())})

    def _mark(self, size: int) -> str:
        """It tells this log from an earlier one of the same name."""
        entries = self._entries()[:size]
        return _digest([len(entries), *(getattr(each, "action", "") for each in entries[-20:])])

    def _write(self, note: dict[str, Any]) -> None:
        size = len(self._entries())
        if self._path:
            with reporting(self._path), self._path.open("ab") as file:
                file.write(f"{json.dumps(note | {'log': [size, self._mark(size)]})}\n".encode())
                file.flush()
                os.fsync(file.fileno())
        self._notes[note["key"]] = note

    def once(
        self,
        key: object,
        request: object,
        do: Callable[[], Answer],
        retell: Callable[[int, int], Answer],
    ) -> Answer:
        """`retell` makes the answer from the log's entries, if a kill came before it was noted."""
        name, digest = json.dumps(key), _digest(request)
        note = self._notes.get(name, {})
        if note and note["request"] != digest:
            raise InputError(msg("This `key` was used for another request."))
        if "answer" in note:
            return deepcopy(note["answer"])  # type: ignore[no-any-return]
        if note.get("after", 0) > note.get("before", 0):
            return retell(note["before"], note["after"])
        self._write(note := {"key": name, "request": digest, "before": len(self._entries())})
        answer = do()
        self._notes[name] = note = note | {
            "after": len(self._entries()),
            "answer": deepcopy(answer),
        }
        # The step is stored, so its answer must go out. The first note still guards it.
        with suppress(InputError):
            self._write(note)
        return answer


def _digest(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True, default=repr).encode()).hexdigest()
