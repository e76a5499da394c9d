"""The layouts that a log declares, so that any msgpack reader can decode its rows."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import attrs

from engine.kernel import limits
from engine.kernel.records import Record
from engine.store.plain import Misshapen, row_reader, row_writer
from engine.store.records import SCALARS, stored_name, unwrap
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
        self._indexes: dict[Layout, int] = {}
        #: The index of each class whose present layout is declared.
        self._current: dict[type, int] = {}
        self._writers: dict[type, tuple[int, Callable[[Any], Any]]] = {}

    def row(self, record: Record) -> tuple[int, Any]:
        """A record's layout and values. Its layout is declared if it was not."""
        cls = type(record)
        if cls not in self._writers:
            self._writers[cls] = self._index(cls, declare=True), row_writer(cls)
        index, write = self._writers[cls]
        return index, write(record)

    def forget_after(self, count: int) -> None:
        """Take back declarations that never reached the file."""
        del self.declared[count:], self.classes[count:], self.readers[count:]
        self._indexes = {layout: n for layout, n in self._indexes.items() if n < count}
        self._current, self._writers = {}, {}

    def accept(self, layout: Any, known: Mapping[str, type]) -> None:
        """Take a declaration from a log."""
        name, version, fields = layout
        if type(name) is not str or type(version) is not int:
            raise Misshapen("a layout has no name or version")
        cls: Any = known.get(name)
        # Before the fields are looked at, since a newer layout may have a newer type.
        if cls is not None and version > cls.layout_version:
            raise too_new(name, version)
        try:
            for _, shape in fields:
                self._check_shape(shape, 0)
        except ValueError:
            if cls is None:
                raise too_new(name, version) from None
            raise
        if cls is not None and layout == self._layout(cls, declare=False):
            self._add(layout, cls, row_reader(cls))
        else:
            self._add(layout, cls, partial(self._upcast, len(self.declared)))

    def _add(self, layout: Layout, cls: type | None, reader: Callable[[Any], Any]) -> None:
        self._indexes.setdefault(layout, len(self.declared))
        self.declared.append(layout)
        self.classes.append(cls)
        self.readers.append(reader)

    def _index(self, cls: type, declare: bool) -> int:
        if cls not in self._current:
            layout = self._layout(cls, declare)
            if declare and layout not in self._indexes:
                self._add(layout, cls, lambda row: row_reader(cls)(row))
            if layout in self._indexes:
                self._current[cls] = self._indexes[layout]
        return self._current.get(cls, -1)

    def _layout(self, cls: Any, declare: bool) -> Layout:
        fields = tuple((f.name, self._shape(f.type, declare)) for f in attrs.fields(cls))
        return stored_name(cls, self.system), cls.layout_version, fields

    def _shape(self, annotation: object, declare: bool) -> Any:
        shape, inner = unwrap(annotation)
        if shape == "scalar":
            return SCALARS[inner]
        return shape, self._index(inner, declare) if shape == "row" else self._shape(inner, declare)

    def _check_shape(self, shape: Any, depth: int) -> None:
        if shape in SCALARS.values():
            return
        kind, inner = shape
        if kind in ("optional", "list") and depth < limits.NESTING:
            self._check_shape(inner, depth + 1)
        elif kind != "row" or type(inner) is not int or not 0 <= inner < len(self.declared):
            raise Misshapen("a layout has an unknown type")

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
