"""The libraries that a user has installed for all their fights."""

import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from platformdirs import user_data_path

from engine.importers.formats import Format
from engine.importers.library import Library, contents, is_zip, open_library
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.kernel.names import find, suggest
from engine.script.files import Files
from engine.script.os_errors import reporting

#: By path: when it was installed, and what it holds.
_opened: dict[Path, tuple[int, Library]] = {}


def home() -> Path:
    """The user's data folder."""
    return Path(os.environ.get("REFIGHT_HOME") or user_data_path("refight"))


def folder() -> Path:
    return home() / "libraries"


def paths(shelf: Path | None = None) -> list[Path]:
    return sorted((shelf or folder()).glob("[!.]*/"))


def libraries(formats: Sequence[Format], shelf: Path | None = None) -> list[Library]:
    held = paths(shelf)
    for path in held:
        stamp = path.stat().st_mtime_ns
        if path not in _opened or _opened[path][0] != stamp:
            _opened[path] = stamp, open_library(formats, str(path), Files())
    return [_opened[path][1] for path in held]


def install(path: str, shelf: Path | None = None) -> Path:
    """A copy of the files that could hold records. It replaces one of the same name."""
    files, name = Files(), Path(path).resolve().stem.lstrip(".") or "library"
    whole = os.path.isdir(path) or is_zip(path)
    found = list(contents(path, files)) if whole else [(path, files.read(path))]
    fresh, final = (shelf or folder()) / f".{name}", (shelf or folder()) / name
    with reporting(str(final)):
        shutil.rmtree(fresh, ignore_errors=True)
        fresh.mkdir(parents=True)
        for n, (file, data) in enumerate(found):
            # Numbered, since files of two folders can share a name.
            (fresh / f"{n:04} {Path(file).name[-100:]}").write_bytes(data)
        shutil.rmtree(final, ignore_errors=True)
        fresh.rename(final)
    return final


def remove(name: str) -> Path:
    known = [path.name for path in paths()]
    if (found := find(name, known)) is None:
        raise InputError(msg('No library "{name}" is installed.', name=name), suggest(name, known))
    with reporting(found):
        shutil.rmtree(folder() / found)
    return folder() / found
