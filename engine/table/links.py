"""The secret links of a folder. They are kept in it, so that they outlast the server."""

import json
import os
import secrets
from collections.abc import Iterable
from contextlib import ExitStack
from hashlib import sha256
from pathlib import Path
from threading import RLock

from attrs import asdict, evolve, frozen
from filelock import FileLock, Timeout

from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.os_errors import reporting
from engine.store.files import whole_file
from engine.store.plain import Misshapen, from_dict
from engine.table import limits


@frozen
class Link:
    key: str
    #: None is the GM's, which opens every fight.
    fight: str | None = None
    combatants: tuple[str, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.fight is None

    @property
    def id(self) -> str:
        """It names the link, and opens nothing."""
        return _digest(self.key)[:12]


def _digest(key: str) -> str:
    return sha256(key.encode(errors="replace")).hexdigest()


def _new_key() -> str:
    return secrets.token_urlsafe(18)


class Links:
    """One server has them at a time."""

    def __init__(self, folder: Path) -> None:
        self._changing, own = RLock(), folder / ".table"
        self._path = own / "links.json"
        with reporting(folder), ExitStack() as stack:
            folder.mkdir(parents=True, exist_ok=True)
            own.mkdir(mode=0o700, exist_ok=True)
            try:
                stack.enter_context(FileLock(own / "lock", timeout=0, thread_local=False))
            except Timeout:
                message = msg("Another `refight serve` has this folder already.")
                raise InputError(message).at(str(folder)) from None
            self._keep(self._read())
            if not any(link.is_gm for link in self._all()):
                self._save([*self._all(), Link(_new_key())])
            self.close = stack.pop_all().close

    def _read(self) -> list[Link]:
        if not self._path.exists():
            return []
        try:
            return [from_dict(each, Link) for each in json.loads(self._path.read_bytes())]
        except (ValueError, TypeError, Misshapen):
            hint = msg("Delete it, and give the players new links.")
            raise InputError(msg("This file of links is damaged."), hint).at(
                str(self._path)
            ) from None

    def _keep(self, links: Iterable[Link]) -> None:
        # By digest, so that the time of a look-up tells nothing of any key.
        self._by_digest = {_digest(link.key): link for link in links}

    def _all(self) -> list[Link]:
        return list(self._by_digest.values())

    def _save(self, links: list[Link]) -> None:
        with whole_file(self._path, overwrite=True) as file:
            file.write(json.dumps([asdict(link) for link in links]).encode())
        os.chmod(self._path, 0o600)
        self._keep(links)

    @property
    def gm(self) -> Link:
        return next(link for link in self._all() if link.is_gm)

    def find(self, key: str) -> Link | None:
        return self._by_digest.get(_digest(key))

    def of(self, fight: str) -> list[Link]:
        return [link for link in self._all() if link.fight == fight]

    def add(self, fight: str, combatants: tuple[str, ...]) -> Link:
        with self._changing:
            if len(self.of(fight)) >= limits.SEATS:
                raise InputError(msg("A fight has at most {most} seats.", most=limits.SEATS))
            link = Link(_new_key(), fight, combatants)
            self._save([*self._all(), link])
        return link

    def revoke(self, links: Iterable[Link]) -> None:
        """The GM's is replaced."""
        with self._changing:
            gone = set(links)
            fresh = [Link(_new_key())] * any(link.is_gm for link in gone)
            if gone:
                self._save([*(link for link in self._all() if link not in gone), *fresh])

    def move(self, links: list[Link], fight: str) -> None:
        with self._changing:
            self._save(
                [evolve(each, fight=fight) if each in links else each for each in self._all()]
            )
