"""The fights of a folder. A fight's id is its log's name, without the suffix."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from engine.analysis.winner import sides_of, winner
from engine.kernel.errors import RefightError
from engine.kernel.history import History
from engine.kernel.names import fold
from engine.script.os_errors import reporting
from engine.session.logs import SUFFIX
from engine.store.files import whole_file
from engine.store.log import encode
from engine.store.sources import read_file
from engine.table.errors import not_found


class Outline(NamedTuple):
    """What a list shows of a log."""

    id: str
    #: In seconds since 1970.
    changed: float
    system: str | None = None
    title: str | None = None
    steps: int = 0
    #: Each side's combatants.
    sides: tuple[tuple[str, tuple[str, ...]], ...] = ()
    winner: str | None = None
    error: RefightError | None = None


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: Files that were dropped in, from which `add` takes records.
        self.shelf = path / "libraries"
        self._outlines: dict[str, tuple[tuple[int, int], Outline]] = {}
        self._naming = Lock()

    def _logs(self) -> Iterator[os.DirEntry[str]]:
        """A symbolic link could lead out of the folder."""
        with reporting(self.path), os.scandir(self.path) as entries:
            for entry in entries:
                is_named = entry.name.endswith(SUFFIX) and not entry.name.startswith(".")
                if is_named and entry.name.isprintable() and entry.is_file(follow_symlinks=False):
                    yield entry

    def log_of(self, fight: str) -> Path:
        """An id is only ever looked for among the folder's names, and never made into a path."""
        for entry in self._logs():
            if entry.name == fight + SUFFIX:
                return Path(entry.path)
        raise not_found()

    def outlines(self) -> list[Outline]:
        """The latest first."""
        known, found = self._outlines, {}
        for entry in self._logs():
            stat = entry.stat()
            stamp, kept = (stat.st_mtime_ns, stat.st_size), known.get(entry.name)
            is_fresh = kept and kept[0] == stamp
            found[entry.name] = kept if kept and is_fresh else (stamp, _outline(entry))
        self._outlines = found
        return sorted((each for _, each in found.values()), key=lambda each: -each.changed)

    def add(self, history: History, name: str = "") -> str:
        """Store a new fight, and give its id."""
        words = re.findall(r"[a-z0-9]+", fold(name or history.state.table.title or ""))
        stem = "-".join(words)[:60] or "fight"
        with self._naming:
            ids = (f"{stem}-{n}" if n > 1 else stem for n in count(1))
            fight = next(each for each in ids if not os.path.lexists(self.path / (each + SUFFIX)))
            with whole_file(self.path / (fight + SUFFIX)) as file:
                file.write(encode(history)[0])
        return fight


def _outline(entry: os.DirEntry[str]) -> Outline:
    reading = read_file(entry.path)
    bare = Outline(entry.name.removesuffix(SUFFIX), entry.stat().st_mtime, error=reading.error)
    if not (history := reading.history):
        return bare
    state = history.state
    sides = tuple(
        (side, tuple(who for who in state.vitals if state.sheets[who].side == side))
        for side in sides_of(state)
    )
    return bare._replace(
        system=history.game.name,
        title=state.table.title,
        steps=len(history.path),
        sides=sides,
        winner=winner(history.game, state),
    )
