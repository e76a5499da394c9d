"""The first answer to each request with a `key`, kept beside the log.

A key is noted before its request is carried out. So after a kill, the log tells whether it was.
"""

import json
import os
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from typing import Any

from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.os_errors import reporting

Answer = dict[str, Any]


class Keys:
    def __init__(self, log: Path | None, entries: int) -> None:
        """`entries` is how many the log holds. Notes past them are of another log."""
        self._path = log and log.with_name(f"{log.name}.keys")
        #: By seat and key: the request's digest, the log's entries before it, and its answer.
        self._notes: dict[str, dict[str, Any]] = {}
        if self._path and self._path.exists():
            with reporting(self._path):
                self._load(self._path, entries)

    def _load(self, path: Path, entries: int) -> None:
        *whole, torn = path.read_bytes().split(b"\n")
        try:
            notes = {note["key"]: note for note in map(json.loads, whole)}
            is_foreign = any(note["before"] > entries for note in notes.values())
        except (ValueError, LookupError, TypeError):
            hint = msg("Delete it. Requests that were sent before can then be applied again.")
            raise InputError(msg("This file of keys is damaged."), hint).at(str(path)) from None
        if is_foreign or not entries:
            path.unlink()
            return
        os.truncate(path, path.stat().st_size - len(torn))
        self._notes = notes
        for note in [
            each for each in notes.values() if "answer" not in each and "after" not in each
        ]:
            self._write(note | {"after": entries})

    def _write(self, note: dict[str, Any]) -> None:
        if self._path:
            with reporting(self._path), self._path.open("ab") as file:
                file.write(f"{json.dumps(note)}\n".encode())
                file.flush()
                os.fsync(file.fileno())
        self._notes[note["key"]] = note

    def once(
        self,
        key: object,
        request: object,
        entries: int,
        do: Callable[[], Answer],
        retell: Callable[[int, int], Answer],
    ) -> Answer:
        """`retell` makes the answer from the log's entries, if a kill came before it was noted."""
        name = json.dumps(key)
        digest = sha256(json.dumps(request, sort_keys=True, default=repr).encode()).hexdigest()
        note = self._notes.get(name)
        if note and note["request"] != digest:
            raise InputError(msg("This `key` was used for another request."))
        if note and "answer" in note:
            first: Answer = json.loads(json.dumps(note["answer"]))
            return first
        was_done = note and note.get("after", entries) > note["before"]
        if not (note and was_done):
            self._write(note := {"key": name, "request": digest, "before": entries})
        answer = retell(note["before"], note.get("after", entries)) if was_done else do()
        try:
            self._write(note | {"answer": answer})
        except InputError:
            # The step is stored, and its answer matters more. The first note still guards it.
            self._notes[name] = note | {"answer": answer}
        return dict(answer)
