"""What Foundry's actors and items have in common: damage, features and Experiences."""

import re
from typing import Any, NamedTuple

from attrs import evolve

from engine.commands.daggerheart import Limit
from engine.games.daggerheart.importers import stat_fields
from engine.games.daggerheart.importers.features.feature_text import Written
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import Message, all_of, msg
from engine.kernel.rolls import Formula

_RECOVERY = {"scene": "fight", "session": "session", "shortRest": "rest", "longRest": "long-rest"}


class Blow(NamedTuple):
    formula: Formula
    types: tuple[str, ...]
    direct: bool
    part: Record
    remarks: list[Message]


def items(actor: Record) -> list[Record]:
    found = list(actor.each("items").values())
    if len(found) > 5 * limits.HELD:
        raise InputError(msg("A record has at most {most} features.", most=limits.HELD))
    return found


def blow(owner: Record) -> Blow:
    """The damage of an adversary's or a weapon's attack. Older exports hold it in `parts`."""
    damage = "system.attack.damage"
    parts = damage_parts(owner, damage)
    main = next((part for part in parts if part.raw("applyTo") in ("hitPoints", None)), None)
    if main is None:
        raise InputError(msg("The field `{field}` is missing.", field=f"{damage}.main"))
    types = main.get("type", damage_types, ())
    direct = main.get("direct", scalars.flag, owner.get(f"{damage}.direct", scalars.flag, False))
    others = [left_out(part.path) for part in parts if part is not main]
    return Blow(formula(main, "value"), tuple(dict.fromkeys(types)), direct, main, others)


def damage_types(value: Any) -> list[str]:
    return list(map(stat_fields.damage_type, scalars.texts(value)))


def damage_parts(owner: Record, field: str) -> list[Record]:
    if owner.raw(f"{field}.parts") is not None:
        return list(owner.each(f"{field}.parts").values())
    main = [owner.inner(f"{field}.main")] if owner.raw(f"{field}.main") is not None else []
    return [*main, *owner.each(f"{field}.resources").values()]


def left_out(*fields: str) -> Message:
    return msg("These fields are left out: {names}.", names=all_of(f"`{f}`" for f in fields))


def formula(part: Record, field: str) -> Formula:
    """An enabled custom formula wins. A multiplier of `prof` leaves the count to Proficiency."""
    if part.get(f"{field}.custom.enabled", scalars.flag, False):
        return part.need(f"{field}.custom.formula", custom)
    die = part.need(f"{field}.dice", scalars.dice)
    flat = part.get(f"{field}.multiplier", _is_flat, True)
    count = part.get(f"{field}.flatMultiplier", _count, 1) if flat else None
    bonus = part.get(f"{field}.bonus", scalars.integer, 0)
    return Formula(0, 0, max(0, bonus)) if count == 0 else Formula(count, die.sides, bonus)


def custom(value: Any) -> Formula:
    by_proficiency, n = re.subn(r"^\(?@prof\)?(?=d)", "", scalars.text(value))
    return scalars.dice(by_proficiency) if n else stat_fields.counted(scalars.dice(value))


def _count(value: Any) -> int:
    return (scalars.integer(value) and scalars.dice(f"{scalars.integer(value)}d6").count) or 0


def _is_flat(value: Any) -> bool:
    if value not in ("flat", "prof"):
        raise InputError(msg("Here goes {wanted}.", wanted="`flat`/`prof`"))
    return bool(value == "flat")


def actions(item: Record) -> list[Record]:
    return list(item.each("system.actions").values())


def feature(item: Record) -> Written:
    kinds = {each.get("actionType", scalars.text, "") for each in actions(item)}
    kind = item.get("system.featureForm", scalars.text, "reaction" if kinds == {"reaction"} else "")
    text = item.get("system.description", scalars.text, "")
    # The editor leaves an empty paragraph behind.
    text = text if re.sub(r"</?p>|\s", "", text) else ""
    return priced(Written(item.need("name", scalars.name), kind, text), actions(item))


def priced(found: Written, own: list[Record]) -> Written:
    costs = set(filter(None, map(cost, own)))
    limited = set(filter(None, map(uses, own)))
    # With several actions at different prices, the text has to say which is the feature's.
    return evolve(
        found,
        cost=costs.pop() if len(costs) == 1 else (),
        uses=limited.pop() if len(limited) == 1 else None,
    )


def cost(action: Record) -> tuple[tuple[str, int], ...]:
    return tuple(
        (each.get("key", scalars.text, ""), each.get("value", scalars.integer, 1))
        for each in action.each("cost").values()
    )


def uses(action: Record) -> Limit | None:
    most, per = str(action.raw("uses.max")), _RECOVERY.get(str(action.raw("uses.recovery")))
    if not (per and re.fullmatch("[1-9][0-9]?", most)):
        return None
    return Limit(int(most), per, min(int(most), action.get("uses.value", scalars.integer, 0)))


def experiences(actor: Record) -> dict[str, tuple[str, int]]:
    """By Foundry's id. A row that was added and never filled in is none."""
    return {
        key: (each.need("name", scalars.name), each.need("value", scalars.integer))
        for key, each in actor.each("system.experiences").items()
        if each.raw("name") is not None and each.raw("value") is not None
    }
