"""The same fights in the `eventsourcing` library: stock settings and a plain aggregate.

Each of our event classes has a twin with the same fields, and the aggregate keeps the numbers
that the two sides are compared on.
"""

import attrs
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate

from engine.installed import game_named, game_names
from engine.store.plain import to_dict

COMPARED = {
    "stand": ("hp", "dur", "est", "ene", "pa"),
    "daggerheart": ("hp_marked", "stress_marked", "armor_marked", "hope"),
}


def _adds(field, amount, sign):
    def apply(event, fight):
        fight.numbers[event.who][field] += sign * getattr(event, amount)

    return apply


def _sets(field, value):
    def apply(event, fight):
        fight.numbers[event.who][field] = getattr(event, value) if value else 0

    return apply


def _character_joined(e, fight):
    halves = {"est": e.est_halves / 2, "ene": e.ene_halves / 2}
    fight.numbers[e.who] = {"hp": e.hp, "dur": 0, "pa": 0, **halves}


def _cost_paid(e, fight):
    fight.numbers[e.who][e.reserve] -= e.halves / 2


def _joined(e, fight):
    fight.numbers[e.who] = {field: getattr(e, field, 0) for field in COMPARED["daggerheart"]}


_APPLY = {
    "stand": {
        "CharacterJoined": _character_joined,
        "StandManifested": _sets("dur", "dur"),
        "TurnStarted": _sets("pa", "pa"),
        "TurnEnded": _sets("pa", None),
        "DyingStarted": _sets("pa", None),
        "Died": _sets("pa", None),
        "PASpent": _adds("pa", "amount", -1),
        "CostPaid": _cost_paid,
        "DURAbsorbed": _adds("dur", "absorbed", -1),
        "HPLost": _adds("hp", "amount", -1),
        "Revived": _sets("hp", "hp"),
    },
    "daggerheart": {
        "PCJoined": _joined,
        "AdversaryJoined": _joined,
        "HPMarked": _adds("hp_marked", "amount", +1),
        "HPCleared": _adds("hp_marked", "amount", -1),
        "StressMarked": _adds("stress_marked", "amount", +1),
        "StressCleared": _adds("stress_marked", "amount", -1),
        "ArmorMarked": _adds("armor_marked", "amount", +1),
        "HopeGained": _adds("hope", "amount", +1),
        "HopeSpent": _adds("hope", "amount", -1),
        "ScarsChanged": _adds("hope", "lost", -1),
    },
}


class Combat(Aggregate):
    def __init__(self):
        self.numbers = {}


def _twin(system, cls):
    name = f"{system}_{cls.__name__}"
    body = {
        "__annotations__": dict.fromkeys(attrs.fields_dict(cls), object),
        "__module__": __name__,
    }
    if cls.__name__ in _APPLY[system]:
        body["apply"] = _APPLY[system][cls.__name__]
    # The library finds an event's class again by its name in this module.
    globals()[name] = type(Combat.Event)(name, (Combat.Event,), body)
    return globals()[name]


TWINS = {
    (system, cls): _twin(system, cls)
    for system in game_names()
    for cls in game_named(system).reducers
}


class WithSnapshots(Application):
    snapshotting_intervals = {Combat: 256}  # noqa: RUF012


def on_sqlite(path, kind=Application):
    return kind(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})


def prepared(fight):
    """Each step's events as the library takes them, so that converting them is not timed."""
    return [
        [(TWINS[fight.system, type(e)], to_dict(e)) for e in step.events] for step in fight.steps
    ]


def append(application, steps, save_each_step=True):
    """Record one fight, and give its id."""
    fight = Combat()
    for events in steps:
        for twin, data in events:
            fight.trigger_event(twin, **data)
        if save_each_step:
            application.save(fight)
    application.save(fight)
    return fight.id
