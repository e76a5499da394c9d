"""Everything that one server holds: a folder, its links, and the fights that are open."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import BoundedSemaphore, Lock
from time import monotonic

from engine.importers import shelf
from engine.importers.library import Library
from engine.importers.part import Row, formats, rows_of
from engine.kernel.messages import msg
from engine.table import limits
from engine.table.danger import Studies
from engine.table.errors import too_many
from engine.table.folder import Folder
from engine.table.links import Link, Links
from engine.table.room import Room


class House:
    def __init__(self, path: Path) -> None:
        self.links, self.folder, self.studies = Links(path), Folder(path), Studies()
        #: Where phones can reach it, as "http://HOST:PORT". With none, only this computer can.
        self.addresses: list[str] = []
        self._rooms: dict[str, Room] = {}
        #: One for each fight, so that opening a long log holds no other up.
        self._doors: dict[str, Lock] = {}
        self._rows: dict[tuple[str, str], tuple[Library, list[Row]]] = {}
        self._reports = BoundedSemaphore(limits.REPORTS)

    def room(self, fight: str) -> Room:
        if fight not in self._doors:
            self.folder.log_of(fight)
        with self._doors.setdefault(fight, Lock()):
            room = self._rooms.get(fight)
            if room and room.is_stale:
                self._rooms.pop(fight).close()
            if fight not in self._rooms:
                self._rooms[fight] = Room(self.folder.log_of(fight))
            room = self._rooms[fight]
            room.used = monotonic()
            return room

    def tidy(self) -> None:
        """Let go of the logs that nobody is using."""
        for fight, room in list(self._rooms.items()):
            with self._doors[fight]:
                if room.is_idle and self._rooms.get(fight) is room:
                    self._rooms.pop(fight).close()

    def dismiss(self, links: list[Link]) -> None:
        for room in list(self._rooms.values()):
            room.dismiss(links)

    def libraries(self) -> list[Library]:
        """Those that were dropped in. The user's installed ones are not among them."""
        return shelf.libraries(formats(), self.folder.shelf) if self.folder.shelf.exists() else []

    def rows(self, library: Library, system: str) -> list[Row]:
        """Classing its abilities takes a second, and a search asks at every key."""
        known = self._rows.get((library.path, system))
        if known is None or known[0] is not library:
            known = self._rows[library.path, system] = library, list(rows_of(library, system))
        return known[1]

    @contextmanager
    def reporting(self) -> Iterator[None]:
        """For work that can take seconds."""
        if not self._reports.acquire(blocking=False):
            raise too_many(msg("The table is busy with {most} other reports.", most=limits.REPORTS))
        try:
            yield
        finally:
            self._reports.release()

    def close(self) -> None:
        self.studies.close()
        for room in list(self._rooms.values()):
            room.close()
        self.links.close()
