"""A file that was dropped in: a fight, a library, or lines to look over."""

import re
import tempfile
from pathlib import Path
from typing import Any

from engine.analysis.soundness import edit_notices
from engine.importers import shelf
from engine.importers.converting import convert
from engine.importers.formats import UnknownFormat
from engine.importers.library import open_given
from engine.importers.part import formats, rows_of
from engine.kernel.errors import InputError, RefightError
from engine.kernel.messages import Language, msg
from engine.narration.problems import problem_json
from engine.script.directives import Import
from engine.script.includes import FilesRefused
from engine.script.text import decode
from engine.store.sources import read_data
from engine.table.folder import Folder

#: With more records than this, a file is only searched, and not offered whole.
_OFFERED_WHOLE = 30


def take_file(
    folder: Folder, name: str, data: bytes, language: Language, is_in_a_fight: bool
) -> dict[str, Any]:
    """It gives a new `fight`, or else a `script` to add and the `records` that were shelved."""
    name = re.sub(r"[^\w .()-]", "_", re.split(r"[/\\]", name)[-1])[-60:].strip(". ") or "file"
    found: dict[str, Any] = {"fight": None, "system": None, "script": "", "records": 0}
    reading = read_data(data, name, allow_files=False)
    history, problems = reading.history, [*reading.notices, *reading.failed]
    if history and is_in_a_fight and reading.form == "script":
        found |= {"system": history.game.name, "script": decode(data)}
        problems = []
    elif history or reading.form == "log":
        if reading.error or history is None:
            raise _without_files(reading.error)
        problems += edit_notices(history, name) if reading.form == "jsonl" else []
        found |= {"fight": folder.add(history, Path(name).stem), "system": history.game.name}
    else:
        try:
            more, problems = _imported(folder, name, data, language)
        except UnknownFormat as unknown:
            if reading.form == "jsonl" and b'"seq"' in data[:100] and reading.error:
                raise reading.error from None
            if not (is_in_a_fight and name.lower().endswith((".fight", ".txt"))):
                unknown.notes += [msg("A fight's script starts with a `system` line.")]
                raise
            more, problems = {"script": decode(data)}, []
        found |= more
    return found | {"notices": [problem_json(each, language) for each in problems[:200]]}


def _without_files(error: RefightError | None) -> RefightError:
    assert error
    if isinstance(error, FilesRefused):
        error.hint = msg("Make a log of it with `refight record`, or drop the files in one by one.")
    return error


def _imported(
    folder: Folder, name: str, data: bytes, language: Language
) -> tuple[dict[str, Any], list[RefightError]]:
    """The importers read from a path, so the file stands in the folder meanwhile."""
    with tempfile.TemporaryDirectory(dir=folder.path, prefix=".upload-") as scratch:
        path = Path(scratch, name)
        path.write_bytes(data)
        library = open_given(formats(), str(path))
        records, script = len(list(rows_of(library))), ""
        problems: list[RefightError] = []
        if records <= _OFFERED_WHOLE:
            try:
                lines = convert((), Import(str(path)), language.code)
                script, problems = lines.script, [*lines.errors, *lines.notices]
            except InputError:
                # Cards and gear are no lines by themselves.
                if not records:
                    raise
        if records:
            shelf.install(str(path), folder.shelf)
    return {"system": library.sources[0].system, "script": script, "records": records}, problems
