"""Running a whole script, line by line."""

from contextlib import suppress
from typing import TYPE_CHECKING

from engine.kernel import limits
from engine.kernel.errors import InputError, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.script import blocks, slips
from engine.script import text as texts
from engine.script.directives import Import, Include
from engine.script.lines import Claims, ExpectRefused, Pause, after_comment, read_lines
from engine.script.pasted_text import pasted
from engine.script.reader import Reading, enter, how_to_start, locate, start, submit
from engine.script.scan import Names

if TYPE_CHECKING:
    from engine.script.files import Files


def read_script(text: str, name: str = "", allow_files: bool = True) -> Reading:
    reading = Reading()
    try:
        texts.check_lengths(text, limits.LINE_CHARACTERS)
    except InputError as error:
        error.notes += pasted(error.place.text)
        return Reading(error=error.at(name))
    try:
        _run(reading, text, name, allow_files)
    except RefightError as error:
        reading.error = error
        reading.notices = [each for each in reading.notices if each.message not in error.notes]
    locate([*reading.failed, *reading.notices], reading.error, text, name)
    return reading


def _started(text: str) -> History | None:
    """A comment can come before the first line, with a soft break between them."""
    history = start(text)
    with suppress(InputError):
        while history is None and (text := after_comment(text)):
            history = start(text)
    return history


def _run(reading: Reading, script: str, name: str, allow_files: bool) -> None:
    names: Names | None = None
    files: Files | None = None
    paused = False
    for number, text in blocks.joined(texts.lines(script)):
        if not text:
            continue
        failed, notices = len(reading.failed), len(reading.notices)
        try:
            history = reading.history or _started(text)
            if history is None:
                continue
            names = names or Names(history.game, history.state)
            for line in read_lines(text, names, history, reading.notices):
                if isinstance(line, Import | Include):
                    from engine.script import includes

                    files, paused = files or includes.files_for(name, allow_files), False
                    includes.bring(reading, history, line, files, number)
                elif line is not None:
                    paused = isinstance(line, Pause)
                    reading.claims += isinstance(line, Claims | ExpectRefused)
                    reading.failed += enter(history, line, number)[1]
                    reading.history = history
                    if isinstance(line, Intent) and line.is_loose:
                        doubt = slips.told_again(history)
                        reading.notices += [RefightError(doubt)] if doubt else []
        except RefightError as error:
            blocks.place(error, text, number)
            raise error.at(line=number) from None
        finally:
            for problem in (*reading.failed[failed:], *reading.notices[notices:]):
                problem.at(line=number)
    if reading.history is None:
        raise InputError(msg("There is no fight here."), how_to_start())
    if not paused:
        submit(reading.history, None)
