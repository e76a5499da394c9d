"""Another tool's record. Each fault names its field."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeVar

from engine.importers.scalars import (
    wanted,
)
from engine.kernel.errors import InputError
from engine.kernel.messages import msg

T = TypeVar("T")
D = TypeVar("D")


class Record:
    """A record's fields, and which of them have been read. A dot reaches into a nested one."""

    def __init__(self, fields: Mapping[str, Any], prefix: str = "") -> None:
        self.fields = fields
        self._prefix = prefix
        self._read: set[str] = set()
        self._inside: dict[str, dict[str, Record]] = {}

    @property
    def path(self) -> str:
        return self._prefix.removesuffix(".")

    def inner(self, field: str) -> "Record":
        fields = self.need(field, lambda value: _members([value])["0"])
        return Record(fields, f"{self._prefix}{field}.")

    def raw(self, field: str) -> Any:
        """The value, or None for a missing or blank one."""
        self._read.add(field)
        value: Any = self.fields
        for key in field.split("."):
            value = value.get(key) if isinstance(value, Mapping) else None
        return None if _is_blank(value) else value

    def first(self, *fields: str) -> str:
        """The first of these fields that has a value, or else the first."""
        return next((field for field in fields if self.raw(field) is not None), fields[0])

    def get(self, field: str, read: Callable[[Any], T], default: D) -> T | D:
        return default if self.raw(field) is None else self.need(field, read)

    def need(self, field: str, read: Callable[[Any], T]) -> T:
        value, path = self.raw(field), self._prefix + field
        if value is None:
            raise InputError(msg("The field `{field}` is missing.", field=path))
        try:
            return read(value)
        except InputError as error:
            shown = str(value)[:80] if isinstance(value, str | int | float) else "…"
            message = msg(
                'The field `{field}` is "{value}". {cause}',
                field=path,
                value=shown,
                cause=error.message,
            )
            raise InputError(message) from None

    def each(self, field: str) -> dict[str, "Record"]:
        """The records in a list, by position, or in an object, by key."""
        if field not in self._inside:
            found = self.get(field, _members, None) or {}
            self._inside[field] = {
                key: Record(each, f"{self._prefix}{field}.{key}.") for key, each in found.items()
            }
        return dict(self._inside[field])

    def take_all(self) -> list[tuple[str, Any]]:
        """Its keys and values, for a reader that answers for them from here on."""
        self._read.update(self.fields)
        return list(self.fields.items())

    def unread(self) -> Iterator[tuple[str, Any]]:
        """The path and value of each field that nobody asked for, in `each`'s records too."""
        for key, value in self.fields.items():
            if key not in self._read and not _is_blank(value):
                yield self._prefix + key, value
        for records in self._inside.values():
            for record in records.values():
                yield from record.unread()


def _is_blank(value: object) -> bool:
    return not value.strip() if isinstance(value, str) else value in (None, [], {})


def _members(value: object) -> dict[str, Mapping[str, Any]]:
    members = {str(n): each for n, each in enumerate(value)} if isinstance(value, list) else value
    if not isinstance(members, dict) or not all(isinstance(m, dict) for m in members.values()):
        raise wanted(msg("a list of records"))
    return members
