"""One stream of events, from the threads that change a fight to the loop that sends it."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

from engine.kernel.messages import Language
from engine.table import limits
from engine.table.feed import Feed
from engine.table.links import Link


class Screen:
    """Make it in the loop that will read it."""

    def __init__(self, link: Link, language: Language, wants_board: bool) -> None:
        self.link, self.language, self.wants_board = link, language, wants_board
        self._loop = asyncio.get_running_loop()
        self._queue = asyncio.Queue[dict[str, str] | None]()
        #: Its feed, how many of that feed's cuts it knows of, and how many steps it has.
        self._has: tuple[Feed | None, int, int] = None, 0, 0

    def catch_up(self, feed: Feed, steps: int) -> int:
        """How many of its steps still hold. From now on it has `steps`."""
        known, cuts, had = self._has
        self._has = feed, len(feed.cuts), steps
        return min([had, *feed.cuts[cuts:]]) if known is feed else 0

    def tell(self, event: str, data: str) -> None:
        is_behind = self._queue.qsize() >= limits.BACKLOG
        self._put(None if is_behind else {"event": event, "data": data})

    def close(self) -> None:
        self._put(None)

    def _put(self, message: dict[str, str] | None) -> None:
        # The loop is closed once the server has stopped.
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._queue.put_nowait, message)

    async def messages(self) -> AsyncIterator[dict[str, str]]:
        while message := await self._queue.get():
            yield message
