"""A log's rows, as records."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import msgpack

from engine.store.layouts import Layouts
from engine.store.plain import Misshapen
from engine.store.upcasters import too_new

_REMEMBERED = 50_000
#: The bytes of a row that is worth keeping for other logs.
_SHORT = 400


@lru_cache(maxsize=_REMEMBERED)
def _shared(read: Callable[[Any], Any], values: bytes) -> Any:
    """A party's fights repeat each other too, though each log numbers its layouts its own way."""
    return read(msgpack.unpackb(values, use_list=False))


class Decoded(dict[bytes, Any]):
    """The records of one kind, by the bytes of their rows.

    Fights repeat themselves, and the same bytes give the same frozen record. So each distinct row
    is checked and built once.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        #: By layout index.
        self.readers: dict[int, Callable[[Any], Any]] = {}
        #: By the two bytes with which a row starts, the readers that need nothing of this log.
        self._plain: dict[bytes, Callable[[Any], Any]] = {}

    def learn(self, index: int, read: Callable[[Any], Any]) -> None:
        self.readers[index] = read
        if index in self.layouts.present:
            self._plain[msgpack.packb((index, None))[:-1]] = read

    def __missing__(self, row: bytes) -> Any:
        if len(self) >= _REMEMBERED:
            self.clear()
        if (read := self._plain.get(row[:2])) and len(row) < _SHORT:
            record = self[row] = _shared(read, row[2:])
        else:
            record = self[row] = self.record(*msgpack.unpackb(row, use_list=False))
        return record

    def record(self, index: Any, values: Any) -> Any:
        if type(index) is not int:
            raise Misshapen("a row names no layout")
        if read := self.readers.get(index):
            return read(values)
        name, version, _ = self.layouts.declared[index]
        if self.layouts.classes[index] is None:
            raise too_new(name, version)
        raise Misshapen(f"{name} is out of place")
