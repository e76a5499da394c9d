"""Binds the parts of each system under its name. A system is imported only when it is used."""

from collections.abc import Callable, Mapping
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any

from attrs import evolve

from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.names import suggest
from engine.kernel.records import Command
from engine.kernel.system import System
from engine.kernel.table import Table
from engine.reducers import core as core_reducers
from engine.rules import core as core_rules


def _bind(
    name: str,
    state: Callable[[Table], Any],
    reducers: Mapping[type, Callable[..., Any]],
    mechanics: str,
    hand_over: Callable[[Any, Command], Command | None],
    cast_kinds: tuple[str, ...],
) -> System:
    def part(module: str) -> ModuleType:
        return import_module(f"engine.rules.{name}.{module}")

    # Importing a mechanic files its deciders.
    for mechanic in mechanics.split():
        part(mechanic)
    rulebook, questions, fields = part("rulebook"), part("questions"), part("fields")
    options = {option.name: option for option in (*rulebook.OPTIONS, *core_rules.OPTIONS)}
    return System(
        name=name,
        revision=rulebook.REVISION,
        initial=state(Table(options={key: option.default for key, option in options.items()})),
        deciders={**core_rules.deciders(name, rulebook.REVISION, options), **part("base").decides},
        reducers={**core_reducers.reduces, **reducers},
        rules={rule.id: rule for rule in (*rulebook.RULES, *core_rules.RULES)},
        options=options,
        questions=questions.questions,
        answers=questions.answers,
        default=questions.default,
        hand_over=hand_over,
        combatant_fields={field.name: field for field in fields.COMBATANT_FIELDS},
        fight_fields={field.name: field for field in fields.FIGHT_FIELDS},
        describe_combatant=fields.describe_combatant,
        describe_fight=fields.describe_fight,
        names=fields.names,
        cast_kinds=("combatant", *cast_kinds),
        carry_over=fields.carry_over,
        unknowns=fields.unknowns,
        field_meant=fields.field_meant,
    )


def _stand() -> System:
    from engine.reducers.stand import reduces
    from engine.rules.stand.turns import hand_over
    from engine.state.stand import Combat

    mechanics = "sheets initiative turns attacks reactions skills rulings"
    return _bind("stand", Combat, reduces, mechanics, hand_over, ("character", "body"))


def _daggerheart() -> System:
    from engine.reducers.daggerheart import reduces
    from engine.rules.daggerheart.settling import settled
    from engine.rules.daggerheart.spotlight import hand_over
    from engine.state.daggerheart import Combat

    mechanics = "amendments recipes position attacks actions tag_team conditions death rests"
    system = _bind("daggerheart", Combat, reduces, mechanics, hand_over, ("creature",))
    return evolve(system, deciders={cls: settled(rule) for cls, rule in system.deciders.items()})


_SYSTEMS = {"stand": _stand, "daggerheart": _daggerheart}
SYSTEM_NAMES = tuple(_SYSTEMS)


@cache
def system_named(name: str) -> System:
    if name not in _SYSTEMS:
        raise InputError(msg('There is no system "{name}".', name=name), suggest(name, _SYSTEMS))
    return _SYSTEMS[name]()
