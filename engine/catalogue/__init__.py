"""The languages. English is written in the code, and `pt/` folders hold its Portuguese."""

import os
import tomllib
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from engine.kernel.errors import InputError
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.names import fold, suggest

LANGUAGES = ("en", "pt")
_PORTUGUESE = Path(__file__).parent / "pt"


@cache
def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8")) if path.exists() else {}


#: The shared folder, and then that of each game that has been loaded.
_folders = [_PORTUGUESE]


def read_whole(folder: Path) -> None:
    """Raise now if a file is broken, and not in the middle of another game's sentence."""
    for path in folder.rglob("*.toml"):
        _read(path)


def adopt(folder: Path) -> None:
    """Take a game's `keywords`, `lines`, `abilities` and `sentences/*` tables, each if there.

    Where two folders have one entry, the earlier wins.
    """
    if folder not in _folders:
        _folders.append(folder)
        for merged in (keywords, line_spellings, sentences, meanings, ability_words):
            merged.cache_clear()


@cache
def keywords(*folders: Path) -> Mapping[str, list[str]]:
    """Each keyword's Portuguese spellings, by default in every folder. Sentences show the first."""
    found: dict[str, list[str]] = {}
    for folder in folders or _folders:
        for word, spellings in _read(folder / "keywords.toml").items():
            found[word] = list(dict.fromkeys([*found.get(word, ()), *spellings]))
    return found


@cache
def ability_words(*folders: Path) -> Mapping[str, list[str]]:
    """The spellings that hold only inside an ability's lines, and so change no other line."""
    found: dict[str, list[str]] = {}
    for folder in folders or _folders:
        for word, spellings in _read(folder / "abilities.toml").get("words", {}).items():
            found[word] = list(dict.fromkeys([*found.get(word, ()), *spellings]))
    return found


def ability_key(word: str) -> str:
    """Folded, but for the one accent that matters: "é" is `is`, and "e" is `and`."""
    return "é" if unicodedata.normalize("NFC", word).lower() == "é" else fold(word)


@cache
def ability_meanings(*folders: Path) -> Mapping[str, frozenset[str]]:
    """The keywords that each spelling can stand for inside an ability, by its `ability_key`."""
    found = dict(meanings(*folders))
    for word, spellings in ability_words(*folders).items():
        for key in map(ability_key, spellings):
            found[key] = found.get(key, frozenset()) | {word}
    return found


def ability_spelling(word: str, op: str, *folders: Path) -> str:
    """How the form `op` of an ability prints a word."""
    for folder in folders:
        if spelling := _read(folder / "abilities.toml").get("printed", {}).get(op, {}).get(word):
            return str(spelling)
    if own := ability_words(*folders).get(word):
        return own[0]
    general, verb = keywords(*folders).get(word, [word]), line_spellings()["any"].get(word)
    return verb if verb and verb in general else general[0]


def vocabulary(folder: Path | None) -> tuple[Path, ...]:
    """The folders that one game's lines are read with, whichever other games are loaded."""
    return (_PORTUGUESE, folder) if folder else (_PORTUGUESE,)


@cache
def prompt_words() -> Mapping[str, list[str]]:
    """The Portuguese spellings of the words of `refight play`, which scripts do not have."""
    return _read(_PORTUGUESE / "prompt.toml")


@cache
def line_spellings() -> Mapping[str, Mapping[str, str]]:
    """The spellings that printed commands prefer, by command and by module."""
    found: dict[str, Mapping[str, str]] = {}
    for folder in _folders:
        for place, spellings in _read(folder / "lines.toml").items():
            found[place] = {**spellings, **found.get(place, {})}
    return found


def _spelling(word: str, command: type | None) -> str:
    if command is not None:
        if command.__name__ == "Node":
            return ability_spelling(word, "", *_folders)
        for place in (command.__name__, *command.__module__.split("."), "any", "placeholders"):
            if spelling := line_spellings().get(place, {}).get(word):
                return spelling
    return (keywords().get(word) or ability_words().get(word, [word]))[0]


@cache
def sentences() -> Mapping[str, str]:
    """Each English template's Portuguese."""
    files = [path for folder in _folders for path in sorted(folder.glob("sentences/*.toml"))]
    return {english: text for path in reversed(files) for english, text in _read(path).items()}


@cache
def meanings(*folders: Path) -> Mapping[str, frozenset[str]]:
    """The keywords that each folded Portuguese spelling can stand for."""
    found: dict[str, set[str]] = {}
    for keyword, spellings in keywords(*folders).items():
        for spelling in spellings:
            found.setdefault(fold(spelling), set()).add(keyword)
    return {spelling: frozenset(meant) for spelling, meant in found.items()}


def means(word: str, keyword: str) -> bool:
    """Whether a word is this keyword, in either language."""
    key = fold(word).replace("_", "-")
    return key == keyword or keyword in meanings().get(key, ())


@cache
def language(code: str) -> Language:
    if code == "en":
        return ENGLISH
    if code != "pt":
        raise InputError(msg('There is no language "{code}".', code=code), suggest(code, LANGUAGES))
    return Language(
        "pt",
        lambda template: sentences().get(template, template),
        _spelling,
        decimal=",",
    )


def from_locale() -> str:
    """The language that the user's system asks for."""
    for variable in ("LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "pt" if value.lower().startswith("pt") else "en"
    if os.name == "nt":
        import locale

        return "pt" if (locale.getlocale()[0] or "").lower().startswith(("pt", "portug")) else "en"
    return "en"


@cache
def everyday(*folders: Path) -> Mapping[str, Mapping[str, list[str]]]:
    """By table, how people say things: in these Portuguese folders, and the English beside them."""
    found: dict[str, dict[str, list[str]]] = {}
    for folder in (own for each in folders for own in (each.with_name("en"), each)):
        for table, rows in _read(folder / "everyday.toml").items():
            for key, spellings in rows.items():
                found.setdefault(table, {}).setdefault(key, []).extend(spellings)
    return found
