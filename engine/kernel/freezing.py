"""Frozen records, made cheap to define, to build, to copy and to load. Speed tricks go here alone.

A frozen class sets each field through a call, which is most of the cost of a replay. Here the
fields are set on a twin class that is not frozen, and the object then takes its own class. What
comes out is an ordinary frozen instance. On the sample fights' events, `evolve` so takes half the
time of attrs' own.
"""

import gc
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache, partial, wraps
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NoReturn, TypeVar

import attrs

T = TypeVar("T")
# With fewer fields, changing class twice costs more than it saves.
_WIDE = 3
_MANY = 20_000


def _compiled(source: str, scope: dict[str, object]) -> Callable[..., Any]:
    """The function that `source` defines. It is built from field names, never from input."""
    defined: dict[str, Any] = {}
    exec(source, scope, defined)
    function: Callable[..., Any] = defined.popitem()[1]
    return function


@cache
def _twin(cls: type) -> type:
    thawed = {name: getattr(object, name) for name in ("__setattr__", "__delattr__", "__init__")}
    return type(cls.__name__, (cls,), {"__slots__": (), **thawed})


def _built(name: str, cls: type, values: Mapping[str, str], scope: dict[str, object]) -> str:
    """One line of source that gives `name` an instance, from an expression for each field."""
    scope.update({f"{name}_cls": cls, f"{name}_twin": _twin(cls)})
    fields = "".join(f"{name}.{field} = {value}; " for field, value in values.items())
    return f"{name} = {name}_twin(); {fields}{name}.__class__ = {name}_cls"


def _building(cls: type, values: Mapping[str, str], scope: dict[str, object]) -> str:
    """One line of source that returns an instance, given an expression for each field."""
    return f"{_built('_new', cls, values, scope)}; return _new"


def _kept_but(cls: type, old: str, names: tuple[str, ...]) -> dict[str, str]:
    fields = attrs.fields_dict(cls)
    if unknown := set(names) - set(fields):
        raise TypeError(f"{cls.__name__} has no field {unknown}")
    return {name: name if name in names else f"{old}.{name}" for name in fields}


def builder(cls: type[T]) -> Callable[..., T]:
    """A quicker `cls(...)`, for a caller that gives every field in order."""
    names, scope = attrs.fields_dict(cls), dict[str, object]()  # type: ignore[arg-type]
    body = _building(cls, {name: name for name in names}, scope)
    return _compiled(f"def build({', '.join(names)}): {body}", scope)


def setter(cls: type[T], *names: str) -> Callable[..., T]:
    """`setter(Vitals, "hp")(vitals, 3)` is `attrs.evolve(vitals, hp=3)`, many times faster."""
    scope: dict[str, object] = {}
    body = _building(cls, _kept_but(cls, "_old", names), scope)
    return _compiled(f"def copy(_old, {', '.join(names)}): {body}", scope)


def vitals_setter(state: type[T], vitals: type, *names: str) -> Callable[..., T]:
    """`vitals_setter(Combat, Vitals, "hp")(state, who, 3)` is that state with `who` at 3 HP."""
    scope: dict[str, object] = {}
    return _compiled(
        f"def copy(_state, _who, {', '.join(names)}):\n"
        "    vitals = {**_state.vitals}; _old = vitals[_who]\n"
        f"    {_built('_own', vitals, _kept_but(vitals, '_old', names), scope)}\n"
        "    vitals[_who] = _own\n"
        f"    {_building(state, _kept_but(state, '_state', ('vitals',)), scope)}",
        scope,
    )


_setter: Callable[..., Callable[..., Any]] = cache(setter)


def _evolve(record: Any, /, **changes: Any) -> Any:
    return _setter(type(record), *changes)(record, **changes)


def _quicken(cls: Any) -> None:
    """Give a class a faster `__init__` when it is first used, since most classes never are."""
    plain, fields = cls.__init__, attrs.fields(cls)

    @wraps(plain)
    def first(self: Any, *args: Any, **kwargs: Any) -> None:
        scope = {"_twin": _twin(cls), "_become": vars(object)["__class__"].__set__}
        named = (
            ["*", *(f.name for f in fields if f.kw_only)] if any(f.kw_only for f in fields) else []
        )
        names = ", ".join([*(f.name for f in fields if not f.kw_only), *named])
        stores = "".join(f"_new.{f.name} = {f.name}; " for f in fields)
        quick = _compiled(
            f"def __init__(_new, {names}): "
            f"_own = type(_new); _become(_new, _twin); {stores}_new.__class__ = _own",
            scope,
        )
        quick.__defaults__, quick.__kwdefaults__ = plain.__defaults__, plain.__kwdefaults__
        cls.__init__ = wraps(plain)(quick)
        quick(self, *args, **kwargs)

    cls.__init__ = first


def _frozen(cls: Any = None, *, kw_only: bool = False) -> Any:
    if cls is None:
        return partial(_frozen, kw_only=kw_only)
    # attrs compiles these methods anew for each class, which is half of the time to start.
    cls = attrs.frozen(cls, eq=False, repr=False, kw_only=kw_only)
    fields = attrs.fields(cls)
    values = attrgetter("__class__", *(field.name for field in fields))
    cls.__eq__ = lambda self, other: type(other) is type(self) and values(self) == values(other)
    cls.__hash__ = lambda self: hash(values(self))
    cls.__repr__ = _repr
    if len(fields) >= _WIDE and not any(isinstance(f.default, attrs.Factory) for f in fields):  # type: ignore[arg-type]
        _quicken(cls)
    return cls


def _repr(self: Any) -> str:
    fields = (f"{f.name}={getattr(self, f.name)!r}" for f in attrs.fields(type(self)))
    return f"{type(self).__name__}({', '.join(fields)})"


class Rows:
    """Records to and from positional rows, by a function that is compiled for each class.

    This is the hot path of opening a log. The sample fights' events are read in a fifth of the
    time that cattrs takes to read them strictly by name.
    """

    def __init__(
        self, unwrap: Callable[[Any], tuple[str, Any]], bad: Callable[[object], NoReturn]
    ) -> None:
        """`unwrap` takes one level off a field's type, and `bad` refuses a value."""
        self._unwrap, self._bad = unwrap, bad
        self.reader: Callable[[type], Callable[..., Any]] = cache(self._reader)
        self.writer: Callable[[type], Callable[..., Any]] = cache(self._writer)

    def _reader(self, cls: type) -> Callable[..., Any]:
        scope: dict[str, object] = {"bad": self._bad}
        fields = attrs.fields(cls)
        values = {f.name: self._checked(f"f{n}", f.type, scope) for n, f in enumerate(fields)}
        return _compiled(
            "def read(row):\n"
            f"    if type(row) is not tuple or len(row) != {len(fields)}: bad(row)\n"
            f"    [{', '.join(f'f{n}' for n in range(len(fields)))}] = row\n"
            f"    {_building(cls, values, scope)}",
            scope,
        )

    def _checked(self, name: str, annotation: object, scope: dict[str, object]) -> str:
        shape, inner = self._unwrap(annotation)
        if shape == "scalar":
            return f"({name} if type({name}) is {inner.__name__} else bad({name}))"
        if shape == "optional":
            return f"(None if {name} is None else {self._checked(name, inner, scope)})"
        if shape == "list":
            items = f"tuple([{self._checked(name + '_', inner, scope)} for {name}_ in {name}])"
            return f"(({items} if {name} else ()) if type({name}) is tuple else bad({name}))"
        scope[inner.__name__] = self.reader(inner)
        return f"{inner.__name__}({name})"

    def _writer(self, cls: type) -> Callable[..., Any]:
        scope: dict[str, object] = {}
        values = [self._flattened(f"record.{f.name}", f.type, scope) for f in attrs.fields(cls)]
        return _compiled(f"def write(record): return [{', '.join(values)}]", scope)

    def _flattened(self, name: str, annotation: object, scope: dict[str, object]) -> str:
        shape, inner = self._unwrap(annotation)
        if shape == "row":
            scope[inner.__name__] = self.writer(inner)
            return f"{inner.__name__}({name})"
        item = name if shape == "optional" else "item"
        if shape == "scalar" or (flat := self._flattened(item, inner, scope)) == item:
            return name
        if shape == "optional":
            return f"(None if {name} is None else {flat})"
        return f"[{flat} for item in {name}]"


@contextmanager
def collector_paused() -> Iterator[None]:
    """Steps hold no cycles, and looking for some would double the time to read them."""
    running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if gc.get_count()[0] > _MANY and not gc.get_freeze_count():
            # Straight to the oldest generation, where two passes over them would have put them.
            gc.freeze()
            gc.unfreeze()
        if running:
            gc.enable()


if TYPE_CHECKING:
    from attrs import evolve as evolve
    from attrs import frozen as frozen
else:
    evolve, frozen = _evolve, _frozen
