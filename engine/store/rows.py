"""A log's rows, as records."""

from collections.abc import Callable
from typing import Any

import msgpack

from engine.store.layouts import Layouts
from engine.store.plain import Misshapen
from engine.store.upcasters import too_new

_REMEMBERED = 50_000


class Decoded(dict[bytes, Any]):
    """The records of one kind, by the bytes of their rows.

    Fights repeat themselves, and the same bytes give the same frozen record. So each distinct row
    is checked and built once.
    """

    def __init__(self, layouts: Layouts) -> None:
        self.layouts = layouts
        #: By layout index.
        self.readers: dict[int, Callable[[Any], Any]] = {}

    def __missing__(self, row: bytes) -> Any:
        if len(self) >= _REMEMBERED:
            self.clear()
        index, values = msgpack.unpackb(row, use_list=False)
        record = self[row] = self.record(index, values)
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
