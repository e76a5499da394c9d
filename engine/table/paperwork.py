"""The GM's forms of a game: sheets, amendments and rulings."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cache
from textwrap import dedent, indent
from typing import Any

from engine.commands.abilities import AddAbility
from engine.commands.core import Note, Open, Seed, SetOption, Simulated, Title
from engine.kernel.errors import InputError
from engine.kernel.game import Game
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, Prose
from engine.script.directives import importing
from engine.script.patterns import pattern_of
from engine.script.scan import Names
from engine.script.tokens import quote
from engine.table.forms import Input, heading, inputs_of, is_a_sheet, title_of
from engine.viewer.board import Board

ADD = "add"
_USUAL = ("damage", "heal", "set", "condition", "lift", "weapon")


@cache
def forms_of(game: Game) -> Mapping[str, type]:
    """Of two commands with the same verbs, the one that lets more be left blank."""
    found: dict[str, type] = {}
    for cls in sorted(game.deciders, key=lambda cls: -len(pattern_of(cls).needed)):
        is_block = any(each.kind == "lines" for each in inputs_of(cls).values())
        is_acted = cls.words[0].startswith("<")  # type: ignore[attr-defined]
        if not (is_block or is_acted or cls in (Open, Note, Seed, SetOption, Simulated, Title)):
            found[" ".join(pattern_of(cls).verbs())] = cls
    with suppress(InputError):
        found[ADD] = importing(game).add_line
    return dict(sorted(found.items(), key=lambda pair: _rank(*pair)))


def _rank(name: str, cls: type) -> tuple[object, ...]:
    """What a GM reaches for most comes first: the fullest sheets, and harm."""
    verb = name.split()[-1]
    size = len(inputs_of(cls)) if is_a_sheet(cls) and "hp" in inputs_of(cls) else 0
    return -size, (*_USUAL, verb).index(verb), name


def _group(name: str, cls: type) -> str:
    if name == ADD:
        return "library"
    return "amend" if name.startswith("amend") else "sheet" if is_a_sheet(cls) else "rule"


def paperwork(history: History, language: Language) -> dict[str, Any]:
    game, say = history.game, language.say
    names = Names(game, history.state)
    forms = [
        {
            "name": name,
            "title": heading(say(title_of(cls))),
            "group": _group(name, cls),
            "inputs": [each.to_json(names, language) for each in inputs_of(cls).values()],
        }
        for name, cls in forms_of(game).items()
    ]
    has_abilities = AddAbility in game.deciders
    return {
        "forms": forms,
        "rulings": list(rulings(game, history.state, language)),
        "owners": names.spellings("owner") if has_abilities else None,
        "example": say(game.part(Board).an_ability),
    }


def declaration(owner: str | None, name: str, lines: str) -> str:
    """An ability, or with no owner a house rule."""
    head = f"ability {quote(owner)}" if owner else "house-rule"
    return f"{head} {quote(name)}:\n{indent(dedent(lines), '  ')}"


def rulings(game: Game, state: Any, language: Language) -> Iterator[dict[str, object]]:
    say = language.say
    for name, option in game.options.items():
        now = state.table.options[name]
        choices = [
            {
                "value": value,
                "label": say(Prose(value)),
                "about": say(option.choices.get(value, "")),
            }
            for value in dict.fromkeys([*option.choices, now])
        ]
        label = say(Keyword(name)).replace("-", " ")
        yield {
            "name": name,
            "label": label,
            "now": now,
            "choices": choices,
            "numeric": option.numeric,
        }


def adjusting(history: History, who: str | None, field: str) -> list[dict[str, object]]:
    """The forms that hold a number or an ability's uses. With none, any that bear on its owner."""
    game, state = history.game, history.state
    kind, names = getattr(state.sheets.get(who or ""), "kind", None), Names(game, state)
    holding: list[dict[str, object]] = []
    others: list[dict[str, object]] = []
    likeliest = ("gm set", "gm used")
    for name, cls in sorted(forms_of(game).items(), key=lambda form: form[0] not in likeliest):
        inputs = list(inputs_of(cls).values())
        whose = next((each for each in inputs if each.slot.names), None)
        if _group(name, cls) not in ("amend", "rule") or whose is None:
            continue
        values = {whose.key: [who]} if who else {}
        picker = next((each for each in inputs if _can_pick(each, field, names)), None)
        amount = next((each for each in inputs if each.kind in ("int", "half")), None)
        if picker and amount and (name.endswith("set") or picker.slot.names):
            picked = values | {picker.key: [field]}
            holding.append({"form": name, "values": picked, "focus": amount.key})
        elif _suits(name, kind) if who else whose.slot.kind not in game.cast_kinds:
            way: dict[str, object] = {"form": name, "values": values}
            if own := [each.key for each in inputs if _holds(each, field)]:
                about = _group(name, cls) == "amend" and "onTheSheet"
                holding.append(way | {"focus": own[0], "only": own, "about": about})
            else:
                others.append(way | {"focus": whose.key, "about": "workedOut"})
    return holding or sorted(others, key=lambda way: not str(way["form"]).startswith("amend"))


def _can_pick(each: Input, field: str, names: Names) -> bool:
    is_an_ability = each.slot.kind == "ability"
    return field in (names.spellings("ability") if is_an_ability else each.choices)


def _holds(each: Input, field: str) -> bool:
    if each.kind == "thresholds":
        return field in ("major", "severe")
    return each.key.rpartition(".")[2].replace("_", "-") in (field, field.removesuffix("-max"))


def _suits(name: str, kind: str | None) -> bool:
    """Where sheets have kinds, each has its own amendment."""
    return kind is None or not name.startswith("amend") or name.endswith(f" {kind}")
