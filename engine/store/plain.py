"""Records <-> plain data, strictly: nothing is coerced, dropped or filled in."""

from collections.abc import Callable
from typing import Any, NoReturn
from unicodedata import normalize

from cattrs import BaseValidationError, Converter, transform_error
from cattrs.v import format_exception

from engine.kernel.freezing import Rows
from engine.store.records import SCALARS, unwrap


class Misshapen(ValueError):
    """Plain data that is not the record that it claims to be."""


def _exactly(value: Any, wanted: Any) -> Any:
    if type(value) is not wanted:
        raise Misshapen(f"expected {SCALARS[wanted]}, got {value!r:.40}")
    if wanted is str:
        # Encoding fails on half of a surrogate pair, which JSON can spell.
        return value if value.isascii() else normalize("NFC", value.encode().decode())
    if wanted is int and not -(2**63) <= value < 2**63:
        raise Misshapen("the number is too large")
    return value


def _is_list(annotation: Any) -> bool:
    return unwrap(annotation)[0] == "list" if hasattr(annotation, "__origin__") else False


_named = Converter(forbid_extra_keys=True, unstruct_collection_overrides={tuple: list})
for _scalar in SCALARS:
    _named.register_structure_hook(_scalar, _exactly)


@_named.register_structure_hook_factory(_is_list)
def _list_hook(annotation: Any, converter: Converter) -> Callable[[Any, Any], Any]:
    from cattrs.cols import list_structure_factory

    items = list_structure_factory(list[unwrap(annotation)[1]], converter)  # type: ignore[misc, arg-type]

    def structure(value: Any, _: Any) -> tuple[Any, ...]:
        # By default a string or a mapping would be taken as a list of its parts.
        if not isinstance(value, list | tuple):
            raise Misshapen(f"expected a list, got {value!r:.40}")
        return tuple(items(value, _))

    return structure


def to_dict(record: Any) -> dict[str, Any]:
    data: dict[str, Any] = _named.unstructure(record)
    return data


def from_dict(data: Any, cls: type) -> Any:
    if not isinstance(data, dict):
        raise Misshapen(f"expected an object, got {data!r:.40}")
    try:
        return _named.structure(data, cls)
    except BaseValidationError as error:
        causes = transform_error(error, "data", _describe)
        raise Misshapen("; ".join(causes[:3])) from None


def _describe(error: BaseException, wanted: type | None) -> str:
    return str(error) if isinstance(error, Misshapen) else format_exception(error, wanted)


def _bad(value: object) -> NoReturn:
    raise Misshapen(f"a field holds {value!r:.40}")


_rows = Rows(unwrap, _bad)
row_reader, row_writer = _rows.reader, _rows.writer
