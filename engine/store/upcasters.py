"""Bringing an old command or event up to today's layout, one version at a time."""

from collections.abc import Callable
from typing import Any

from engine.events.core import FightOpened, OptionSet
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.messages import msg
from engine.kernel.records import Event
from engine.store.plain import from_dict
from engine.store.records import stored_name

Upcaster = Callable[[dict[str, Any]], dict[str, object]]

#: (stored name, version) -> a function from that version's fields to the next one's.
#: A record inside another has no upcaster of its own: each record that holds it gets one.
UPCASTERS: dict[tuple[str, int], Upcaster] = {}

UPGRADE = msg("It was written by a newer release. Upgrade Refight to open it.")


class TooNew(InputError):
    """Something stored by a newer release."""


def too_new(name: str, version: int) -> TooNew:
    return TooNew(
        msg(
            "This release does not know {name}, version {version}.", name=name[:80], version=version
        ),
        UPGRADE,
    )


def check_options(game: Game, event: Event) -> Any:
    """Playing on under a ruling that this release does not know would ignore it in silence."""
    settings = [event] if isinstance(event, OptionSet) else []
    for setting in event.options if isinstance(event, FightOpened) else settings:
        option = game.options.get(setting.name)
        if option is None or not option.accepts(setting.choice):
            ruling = f"{setting.name:.40} {setting.choice:.40}"
            raise TooNew(msg('This release has no option "{ruling}".', ruling=ruling), UPGRADE)
    return event


def upcaster_of(cls: Any, name: str, version: int) -> Upcaster | None:
    """A layout that only grew needs no conversion: its new fields take their defaults."""
    return UPCASTERS.get((name, version)) or (dict if version in cls.grew_from else None)


def upcast(data: dict[str, object], cls: Any, version: int, system: str) -> Any:
    """The record that `data` describes in the given version of its layout."""
    name = stored_name(cls, system)
    if version > cls.layout_version:
        raise too_new(name, version)
    for old in range(version, cls.layout_version):
        if (upcaster := upcaster_of(cls, name, old)) is None:
            raise too_new(name, version)
        data = upcaster(data)
    return from_dict(data, cls)
