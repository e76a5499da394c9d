"""The beastforms of a Druid's tier: their abilities, and the choice among them."""

import re
from collections.abc import Sequence
from textwrap import indent

from attrs import evolve

from engine.games.daggerheart.importers import beastforms
from engine.games.daggerheart.importers.adding import reading
from engine.games.daggerheart.importers.adding.giving import Giving, Lines
from engine.games.daggerheart.importers.characters import classes
from engine.games.daggerheart.importers.things import BEASTFORM, Thing
from engine.games.daggerheart.mechanics import Mechanic, key
from engine.games.daggerheart.rules.statistics import statistic
from engine.kernel.messages import msg

_TRANSFORMING = re.compile(rf"^( *)self condition {beastforms.TRANSFORMED}$", re.MULTILINE)


def _able(giving: Giving, who: str) -> list[Thing]:
    tier = classes.tier(statistic(giving.now(), who, "level").value or 1)
    found: dict[str, Thing] = {}
    for form in (each.entry.part for each in giving.shelves.everything()):
        if isinstance(form, Thing) and form.kind == BEASTFORM and (form.level or 1) <= tier:
            found.setdefault(key(form.name), form)
    return list(found.values())


def with_choice(giving: Giving, who: str, mechanic: Mechanic) -> Mechanic:
    """Wherever it transforms its owner, they pick a form."""
    if not (_TRANSFORMING.search(mechanic.does) and (able := _able(giving, who))):
        return mechanic
    choice = beastforms.choice([form.name for form in able])
    does = _TRANSFORMING.sub(lambda line: f"{line[0]}\n{indent(choice, line[1])}", mechanic.does)
    return evolve(mechanic, does=does)


def abilities(giving: Giving, who: str, gifts: Sequence[object]) -> Lines:
    """Forms that share a feature share its ability, which holds under each of them."""
    held = (each for gift in gifts if isinstance(gift, Thing) for each in gift.features)
    if not any(key(feature.name) == BEASTFORM for feature in held):
        return
    shared: dict[str, list[str]] = {}
    for form in _able(giving, who):
        for each in (reading.read("features", form.name, own) for own in form.features):
            giving.say(form.name, *each.notices)
            if each.mechanic and each.mechanic.does:
                shared.setdefault(each.feature.name, []).append(each.mechanic.body(who, form.name))
    if not shared:
        giving.say(who, msg("No library has beastforms, so the table applies a form's numbers."))
    for name, bodies in shared.items():
        yield from giving.ability(
            who, who, name, Mechanic("features", (who,), name, "\n".join(bodies))
        )
