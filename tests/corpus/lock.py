"""What a release promises to keep: stored layouts, names that users type or call, JSON keys."""

import inspect
import json
import re
from pathlib import Path

import attrs
import click

import engine
from engine import catalogue, sdk
from engine.analysis import audit, difference, explanation, ledger, rulings, whatif
from engine.cli.main import refight
from engine.installed import BUILT_IN, game_named
from engine.moves import ListedMove
from engine.odds.report import Odds
from engine.script.grammar import grammar_of
from engine.simulation.report import Simulation
from engine.stats.report import Stats
from engine.store.jsonl import Envelope
from engine.store.records import SCALARS, stored_name, stored_records, unwrap
from engine.store.upcasters import UPCASTERS
from engine.table import openapi
from tests.corpus import json_keys
from tests.support import ROOT

FROZEN = Path(__file__).with_name("frozen")
REPORTS = {
    "audit": audit.Audit,
    "diff": difference.Difference,
    "moves": ListedMove,
    "odds": Odds,
    "rulings": rulings.Rulings,
    "simulate": Simulation,
    "stats": Stats,
    "whatif": whatif.WhatIf,
    "why": ledger.Ledger,
    "why_step": explanation.Explanation,
}
#: Members of public classes that only the engine uses. They are promised to nobody.
PRIVATE = {
    "Branch": {"tip"},
    "ClaimFailed": {"about"},
    "Command": {"continues_action", "is_aside", "since", "with_faces", "without"},
    "Event": {"cites"},
    "Explanation": {"action"},
    "Formula": {"pool"},
    "Record": {"grew_from", "layout_version"},
    "RefightError": {"at"},
    "Roll": {"sides", "value"},
    "Step": {"given", "intent", "parent"},
}


def records():
    systems = map(game_named, BUILT_IN)
    return {name: cls for system in systems for name, cls in stored_records(system).items()}


def _type(annotation, system):
    shape, inner = unwrap(annotation)
    if shape == "row":
        # With its version, so that a change inside a record is a change of each that holds it.
        return f"{stored_name(inner, system)}@{inner.layout_version}"
    return SCALARS[inner] if shape == "scalar" else f"{shape}[{_type(inner, system)}]"


def layouts(classes):
    """ "stand.HitRolled@1" and its fields, for each class."""
    return {
        f"{name}@{cls.layout_version}": " ".join(
            f"{f.name}:{_type(f.type, name.split('.')[0])}" for f in attrs.fields(cls)
        )
        for name, cls in classes.items()
    }


def locked(kind):
    """The lines of every lock file that start with "layout", "name" or "key", without that word."""
    texts = (path.read_text(encoding="utf-8") for path in sorted(FROZEN.glob("*.lock")))
    lines = (line.partition(" ") for text in texts for line in text.splitlines())
    return {rest for first, _, rest in lines if first == kind}


def locked_layouts():
    return dict(line.partition(" ")[::2] for line in locked("layout"))


def unlocked():
    """The lines that the lock files lack."""
    old = locked_layouts()
    new = (f"layout {key} {fields}" for key, fields in layouts(records()).items() if key not in old)
    return sorted(
        [
            *map(str.strip, new),
            *(f"name {name}" for name in names() - locked("name")),
            *(f"key {key}" for key in json_keys.keys() - locked("key")),
        ]
    )


def broken_layouts(locked, classes, upcasters=UPCASTERS):
    """Each way in which a log with the locked layouts would no longer open."""
    now = layouts(classes)
    stored = {cls for s in map(game_named, BUILT_IN) for cls in (*s.deciders, *s.reducers)}
    for key, fields in locked.items():
        name, version = key.split("@")
        cls = classes.get(name)
        if cls is None or cls.layout_version < int(version):
            yield f"{key} is gone"
        elif key in now and now[key] != fields:
            yield f"{key} changed: raise its layout_version and add an upcaster"
        # A record that only stands inside others is converted by their upcasters.
        elif cls in stored or cls is engine.Roll:
            missing = [
                n
                for n in range(int(version), cls.layout_version)
                if (name, n) not in upcasters and n not in cls.grew_from
            ]
            yield from (f"{name}@{n} has no upcaster" for n in missing)


def names():
    return {
        *_command_line(),
        *_notation(),
        *api(),
        *_sdk(),
        *_http(),
        *(f"jsonl {key}" for key in Envelope.__slots__),
    }


def _command_line(call="refight", command=refight):
    yield call
    for option in (each for each in command.params if isinstance(each, click.Option)):
        for flag in (*option.opts, *option.secondary_opts):
            yield f"{call} {flag}"
            yield from (f"{call} {flag} {c}" for c in getattr(option.type, "choices", ()))
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from _command_line(f"{call} {name}", command.get_command(context, name))


def _http():
    """Each operation of the HTTP API, with its parameters, keys and fixed words."""
    document = openapi.description()
    for name, shape in document["components"]["schemas"].items():
        yield from _keys_in(f"http {name}", shape)
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            yield (call := f"http {method} {path}")
            for each in operation["parameters"]:
                yield from _keys_in(call, {"properties": {f"?{each['name']}": each["schema"]}})
            yield from _keys_in(f"{call} <", operation.get("requestBody"))
            yield from _keys_in(f"{call} >", operation["responses"]["200"])


def _keys_in(place, shape):
    if isinstance(shape, list):
        for each in shape:
            yield from _keys_in(place, each)
    elif isinstance(shape, dict):
        words = [*shape.get("enum", ()), *([shape["const"]] if "const" in shape else ())]
        yield from (f"{place}={word}" for word in words)
        for key, inner in shape.get("properties", {}).items():
            yield f"{place} {key}"
            yield from _keys_in(f"{place} {key}", inner)
        yield from _keys_in(place, [inner for key, inner in shape.items() if key != "properties"])


def _notation():
    for system in map(game_named, BUILT_IN):
        words = {*grammar_of(system).keywords, "@implied", "@action", "@dice"}
        for kind, named in (
            ("field", system.combatant_fields),
            ("fight-field", system.fight_fields),
            ("option", system.options),
        ):
            for each in named.values():
                words |= {each.name, *each.choices}
                yield f"{system.name} {kind} {each.name}"
                yield from (f"{system.name} {kind} {each.name} {choice}" for choice in each.choices)
        for word in words:
            yield f"{system.name} keyword {word}"
            yield from (f"pt {word} {spelling}" for spelling in catalogue.keywords().get(word, ()))
        yield from (f"rule {rule}" for rule in system.rules)
        yield from (
            f"class {c.__module__}.{c.__name__}" for c in (*system.deciders, *system.reducers)
        )


def api():
    for name in engine.__all__:
        value = getattr(engine, name)
        yield from _with_parameters(f"api {name}", value)
        if inspect.isclass(value):
            yield from _members(name, value)
    # A report's class has no public name, so it goes by the method that returns it.
    for method, report in REPORTS.items():
        yield from _members(f"Fight.{method}()", report)


def _sdk():
    """Its names, and each field and member that the page "Add a game" names."""
    page = (ROOT / "docs/contributing/add-a-game.md").read_text(encoding="utf-8")
    named = set(re.findall(r"\w+", " ".join(re.findall(r"(?<!`)`([^`\n]+)`", page))))
    for name in sdk.__all__:
        value = getattr(sdk, name)
        yield from _with_parameters(f"sdk {name}", value)
        if inspect.isclass(value):
            members = {*dir(value), *getattr(value, "__annotations__", ())} & named
            for member in members - set(dir(dict)):
                yield from _with_parameters(f"sdk {name}.{member}", getattr(value, member, None))


def _members(name, cls):
    private = {member for base in cls.__mro__ for member in PRIVATE.get(base.__name__, ())}
    for member in set(dir(cls)) - set(dir(Exception)) - private:
        if not member.startswith("_"):
            yield from _with_parameters(f"api {name}.{member}", getattr(cls, member))


def _with_parameters(name, value):
    yield name
    if inspect.isfunction(value) or inspect.ismethod(value):
        given = inspect.signature(value).parameters
        yield from (f"{name}({parameter})" for parameter in given if parameter != "self")


def final_state(fight):
    """Where each branch ends, without the sentences, whose wording may change."""
    states = {"head": fight.state().to_json()}
    for branch in fight.branches:
        fight.switch(branch.name)
        states[branch.name] = fight.state().to_json()
    for state in states.values():
        for question in state["questions"]:
            del question["prompt"]
    return json.loads(json.dumps(states))
