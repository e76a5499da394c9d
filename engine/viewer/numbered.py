"""A table of what repeats on a page, so that each is held once."""

from collections.abc import Hashable
from itertools import islice
from typing import Generic, TypeVar

K = TypeVar("K", bound=Hashable)


class Numbered(Generic[K]):
    """It only grows at its end, so a live page can be sent what is new."""

    def __init__(self) -> None:
        self._numbers: dict[K, int] = {}

    def __len__(self) -> int:
        return len(self._numbers)

    def number(self, key: K) -> int:
        return self._numbers.setdefault(key, len(self._numbers))

    def since(self, count: int = 0) -> list[K]:
        return list(islice(reversed(self._numbers), len(self) - count))[::-1]

    def keep(self, count: int) -> None:
        while len(self) > count:
            self._numbers.popitem()
