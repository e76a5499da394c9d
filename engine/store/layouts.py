"""The layouts that a log declares, so that any msgpack reader can decode its rows."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

import attrs
import msgpack

from engine.kernel import limits
from engine.kernel.game import Game
from engine.kernel.records import Record
from engine.store.plain import Misshapen, row_reader, row_writer
from engine.store.records import SCALARS, parts_of, stored_name, stored_records, unwrap
from engine.store.upcasters import too_new, upcast

#: (name, version, ((field, type), ...)). A type is "int", "str", "bool", ("optional", type),
#: ("list", type) or ("row", the index of an earlier layout).
Layout = tuple[str, int, tuple[tuple[str, Any], ...]]


class Layouts:
    """The layouts of one log, in the order of their declaration."""

    def __init__(self) -> None:
        #: The name of the log's game, once that is known.
        self.system = ""
        self.declared: list[Layout] = []
        #: For each layout: its class, and what turns one of its rows into a record.
        self.classes: list[type | None] = []
        self.readers: list[Callable[[Any], Any]] = []
        #: By index, each class whose present layout is declared there.
        self.present: dict[int, type] = {}
        self._indexes: dict[type, int] = {}
        self._writers: dict[type, tuple[int, Callable[[Any], Any]]] = {}

    def row(self, record: Record) -> tuple[int, Any]:
        """A record's layout and values. Its layout is declared if it was not."""
        cls = type(record)
        if cls not in self._writers:
            self._writers[cls] = self._index(cls), row_writer(cls)
        index, write = self._writers[cls]
        return index, write(record)

    def forget_after(self, count: int) -> None:
        """Take back declarations that never reached the file."""
        del self.declared[count:], self.classes[count:], self.readers[count:]
        self.present = {n: cls for n, cls in self.present.items() if n < count}
        self._indexes, self._writers = {}, {}

    def accept(self, data: bytes, game: Game) -> None:
        """Take a declaration from a log."""
        layout, cls, rows, inner = _declaration(game, data)
        if rows and max(rows) >= len(self.declared):
            raise Misshapen("a layout has an unknown type") if cls else too_new(*layout[:2])
        if inner is not None and inner == [self.present.get(index) for index in rows]:
            self.present[len(self.declared)] = cls
            self._add(layout, cls, row_reader(cls))
        else:
            self._add(layout, cls, partial(self._upcast, len(self.declared)))

    def _add(self, layout: Layout, cls: type | None, reader: Callable[[Any], Any]) -> None:
        self.declared.append(layout)
        self.classes.append(cls)
        self.readers.append(reader)

    def _index(self, cls: type) -> int:
        if cls not in self._indexes:
            layout = _layout(cls, self.system, self._index)
            if layout not in self.declared:
                self.present[len(self.declared)] = cls
                self._add(layout, cls, lambda row: row_reader(cls)(row))
            self._indexes[cls] = self.declared.index(layout)
        return self._indexes[cls]

    def _upcast(self, index: int, row: Any) -> Any:
        name, version, _ = self.declared[index]
        cls: Any = self.classes[index]
        if cls is None or version == cls.layout_version:
            raise too_new(name, version)
        return upcast(self._named(("row", index), row, 0), cls, version, self.system)

    def _named(self, shape: Any, value: Any, depth: int) -> Any:
        """A row as a dict, by what the log itself declares."""
        if depth > limits.NESTING:
            raise Misshapen("rows are nested too deeply")
        if isinstance(shape, str) or value is None:
            return value
        kind, inner = shape
        if kind == "optional":
            return self._named(inner, value, depth)
        if kind == "list":
            return [self._named(inner, item, depth + 1) for item in value]
        pairs = zip(self.declared[inner][2], value, strict=True)
        return {name: self._named(part, item, depth + 1) for (name, part), item in pairs}


def _layout(cls: Any, system: str, index_of: Callable[[type], int]) -> Layout:
    def shape_of(annotation: object) -> Any:
        shape, inner = unwrap(annotation)
        if shape == "scalar":
            return SCALARS[inner]
        return shape, index_of(inner) if shape == "row" else shape_of(inner)

    fields = tuple((f.name, shape_of(f.type)) for f in attrs.fields(cls))
    return stored_name(cls, system), cls.layout_version, fields


def _rows_in(shape: Any, depth: int = 0) -> list[int]:
    """The index that a field's type names, if it names one."""
    if shape in SCALARS.values():
        return []
    kind, inner = shape
    if kind in ("optional", "list") and depth < limits.NESTING:
        return _rows_in(inner, depth + 1)
    if kind != "row" or type(inner) is not int or inner < 0:
        raise Misshapen("a layout has an unknown type")
    return [inner]


@lru_cache(maxsize=1024)
def _declaration(game: Game, data: bytes) -> tuple[Layout, Any, list[int], list[type] | None]:
    """A layout, its class, and the indexes that it names. Most logs declare the same ones.

    Last come the classes that must be at those indexes for it to be the class's present layout.
    """
    name, version, fields = layout = msgpack.unpackb(data, use_list=False, max_map_len=0)
    if type(name) is not str or type(version) is not int:
        raise Misshapen("a layout has no name or version")
    cls: Any = stored_records(game).get(name)
    # Before the fields are looked at, since a newer layout may have a newer type.
    if cls is not None and version > cls.layout_version:
        raise too_new(name, version)
    try:
        rows = [index for _, shape in fields for index in _rows_in(shape)]
    except ValueError:
        if cls is None:
            raise too_new(name, version) from None
        raise
    indexes = iter(rows)
    is_present = cls and layout == _layout(cls, game.name, lambda _: next(indexes, -1))
    return layout, cls, rows, parts_of(cls) if is_present else None
