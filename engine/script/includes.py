"""Carrying out `import`, `include`, `library` and `add`."""

from itertools import chain

from engine.catalogue import means
from engine.commands.core import Open, SetOption, Title
from engine.installed import is_installed
from engine.kernel import limits
from engine.kernel.errors import InputError, Place, RefightError
from engine.kernel.history import History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.steps import Step
from engine.script import blocks
from engine.script import text as texts
from engine.script.directives import Import, Include, OpenLibrary, Pasted, importing
from engine.script.files import Files, blaming_the_line
from engine.script.lines import Claims, ExpectRefused, Line, read_intent, read_lines
from engine.script.log_signature import looks_like_log
from engine.script.reader import Reading, enter, locate
from engine.script.scan import Names
from engine.script.tokens import tokenize
from engine.script.typed_commands import checked


class FilesRefused(InputError):
    def __init__(self) -> None:
        super().__init__(
            msg("Files are not read here."),
            msg("Allow them with `refight pipe --allow-files`, or `allow_files=True` in Python."),
        )


def files_for(script: str, allowed: bool) -> Files:
    return Files([script] if script not in ("", "-") else [], allowed=allowed)


def take(
    history: History, line: Import | Include, allow_files: bool, at: int | None = None
) -> tuple[tuple[Step, ...], Reading]:
    """A typed line, after the step with id `at`: all of its steps, or none."""
    trial, reading = history.trial(history.head if at is None else at), Reading()
    before = len(trial.path)
    bring(reading, trial, line, files_for("", allow_files))
    if len(trial.path) > before:
        history.adopt(trial)
    return tuple(trial.path[before:]), reading


def bring(
    reading: Reading, history: History, line: Import | Include, files: Files, number: int = 0
) -> None:
    """Every step is credited to line `number` of the outermost script."""
    if isinstance(line, Pasted):
        texts.check_lengths(line.text, limits.LINE_CHARACTERS)
        return _bring_script(reading, history, line.text, "", files, number)
    if not files.allowed and (isinstance(line, Include) or line.reads_files):
        raise FilesRefused
    path = files.path(line.file)
    if isinstance(line, Import):
        return _import(reading, history, line, path, files, number)
    with blaming_the_line():
        text = _script(path, files)
    return _bring_script(reading, history, text, path, files, number)


def _bring_script(
    reading: Reading, history: History, text: str, path: str, files: Files, number: int
) -> None:
    known = len(reading.failed), len(reading.notices)
    error = None
    with files.inside(path):
        try:
            _include(reading, history, text, files, number)
        except RefightError as stopped:
            error = stopped
    found = [*reading.failed[known[0] :], *reading.notices[known[1] :]]
    for problem in filter(None, [*found, error]):
        # The lines on which a value last changed are counted in the outermost script.
        problem.notes = [note for note in problem.notes if "lines" not in note.values]
    locate(found, error, text, path)
    if error:
        if files.scripts:
            error.notes.append(msg("It is included by {file}.", file=files.scripts[-1]))
        raise error


def _script(path: str, files: Files) -> str:
    data = files.read(path)
    try:
        text = "" if looks_like_log(data) else texts.decode(data)
        if looks_like_log(data) or texts.looks_like_json(text.lstrip().removeprefix("[")):
            raise InputError(
                msg("Only a script can be included."),
                msg("`import` reads stat blocks, and `refight next` makes a script of a log."),
            )
        texts.check_lengths(text, limits.LINE_CHARACTERS)
    except InputError as error:
        raise error.at(path) from None
    return text


def _include(reading: Reading, history: History, script: str, files: Files, outer: int) -> None:
    names = Names(history.game, history.state)
    for number, text in blocks.joined(texts.lines(script)):
        failed, notices = len(reading.failed), len(reading.notices)
        try:
            _check_system(text, history)
            read = read_lines(text, names, history, reading.notices)
            for line in chain.from_iterable(map(_as_included, read)):
                if isinstance(line, Import | Include):
                    bring(reading, history, line, files, outer)
                else:
                    reading.claims += isinstance(line, Claims | ExpectRefused)
                    reading.failed += enter(history, line, outer)[1]
        except RefightError as error:
            if not error.place.file:
                error.place = Place(column=error.place.column)
                blocks.place(error, text, number)
                error.at(line=number)
            raise
        finally:
            for problem in (*reading.failed[failed:], *reading.notices[notices:]):
                problem.at(line=number)


def _check_system(text: str, history: History) -> None:
    """Before the line is read, since another system's options would make no sense here."""
    words, here = (
        [token.key for token in tokenize(texts.unfenced(text.partition("\n")[0]))],
        history.game.name,
    )
    if words[1:] and means(words[0], "system") and words[1] != here and is_installed(words[1]):
        message = msg("It is for the {other} system, not for {here}.", other=words[1], here=here)
        raise InputError(message)


def _as_included(line: Line | None) -> list[Line]:
    """A script that stands by itself can be included too: the fight keeps its system and title."""
    command = line.command if isinstance(line, Intent) else None
    if isinstance(command, Open):
        return [Intent(SetOption(each.name, each.choice)) for each in command.options]
    return [] if line is None or isinstance(command, Title) else [line]


def _import(
    reading: Reading, history: History, line: Import, path: str, files: Files, number: int
) -> None:
    game, part = history.game, importing(history.game)
    with blaming_the_line():
        if isinstance(line, OpenLibrary):
            history.libraries.append(part.open(path, files, game.name))
            return
        if line.reads_files:
            brought = part.bring(line, path, files, game.name, list(history.state.sheets))
        else:
            brought = part.add(line, history.libraries, game.name, lambda: history.state)
    names = Names(game, history.state)
    for record, command in brought.commands:
        try:
            here = names.at(history.state)
            intent = (
                read_intent(command, here) if isinstance(command, str) else checked(command, here)
            )
        except InputError as error:
            message = msg("{record}: {message}", record=record[:200], message=error.message)
            raise InputError(message, error.hint) from None
        enter(history, intent, number)
    # What is said of the whole fight is said once.
    said = [notice.message for notice in reading.notices]
    reading.notices += [
        RefightError(m) for m in brought.not_understood if m.values or m not in said
    ]
