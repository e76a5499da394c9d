"""Which log a session writes to. A script or an export is only ever read."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from engine.kernel.errors import InputError, RefightError
from engine.kernel.history import Entry, History
from engine.kernel.messages import msg
from engine.script.log_signature import looks_like_log
from engine.script.os_errors import reporting
from engine.store.files import read_bytes
from engine.store.journal import Journal
from engine.store.sources import read_data

SUFFIX = ".fightlog"


class Keeper:
    """Keeps a fight in a log, which is created when there is first something new to store."""

    def __init__(self, path: Path, source: str | None = None) -> None:
        self.path = path
        #: The file that the fight was read from, if it is not the log.
        self.source = source
        self.history: History | None = None
        self.notices: list[RefightError] = []
        self._journal: Journal | None = None

    @property
    def stored(self) -> bool:
        """Whether the log holds the fight yet."""
        return self._journal is not None

    def keep(self, history: History) -> None:
        """Take a fight that the log does not hold yet."""

        def first_write(entries: Sequence[Entry]) -> None:
            self._follow(Journal(self.path), history).append(entries)

        with reporting(self.path):
            os.stat(self.path.absolute().parent)
        self.close()
        history.write = first_write
        self.history, self._journal = history, None

    def resume(self) -> None:
        """Take the fight that the log holds, if it holds one."""
        journal = Journal(self.path)
        log = journal.log
        if log.history and log.history.path:
            self.notices += [log.torn_notice().at(str(self.path))] if log.torn else []
            self._follow(journal, log.history)
            self.history = log.history
        else:
            journal.close()

    def _follow(self, journal: Journal, history: History) -> Journal:
        try:
            journal.follow(history)
        except BaseException:
            journal.close()
            raise
        self._journal = journal
        return journal

    def close(self) -> None:
        if self._journal:
            self._journal.close()


def open_log(file: str | None, log: str | None = None) -> Keeper:
    """The keeper for `refight play FILE --log LOG`."""
    if "-" in (file, log):
        raise InputError(msg("Standard input is for the lines to play, so it cannot be the file."))
    name = file or log
    if not name:
        return Keeper(next(path for path in _names(Path("fight")) if not os.path.lexists(path)))
    with reporting(name):
        there = Path(name).exists()
        own_log = not file or not log or Path(log).resolve() == Path(file).resolve()
        if own_log and not there:
            os.stat(Path(name).absolute().parent)
            return Keeper(Path(name))
    data = read_bytes(name)
    empty = not data and Path(name).suffix.lower() not in (".fight", ".jsonl")
    if own_log and (log or empty or looks_like_log(data)):
        keeper = Keeper(Path(name))
        keeper.resume()
        return keeper
    return _beside(name, data, log)


def _names(file: Path) -> Iterator[Path]:
    yield file.with_name(f"{file.stem}{SUFFIX}")
    for number in count(2):
        yield file.with_name(f"{file.stem}-{number}{SUFFIX}")


def _beside(file: str, data: bytes, log: str | None) -> Keeper:
    reading = read_data(data, file)
    if reading.error:
        raise reading.error
    assert reading.history
    if reading.form == "jsonl":
        from engine.analysis.soundness import edit_notices

        reading.notices += edit_notices(reading.history, file)
    for path in [Path(log)] if log else _names(Path(file)):
        keeper = Keeper(path, file)
        keeper.notices += [*reading.notices, *reading.failed]
        if not os.path.lexists(path):
            keeper.keep(reading.history)
            return keeper
        if _continues(path, reading.history):
            keeper.resume()
            return keeper
        passed = msg("This is not a log of the fight in {file}, and is left as it is.", file=file)
        reading.notices.append(RefightError(passed).at(str(path)))
    raise InputError(passed, msg("Give --log another name.")).at(str(log))


def _continues(path: Path, source: History) -> bool:
    """Whether this log begins with the source's steps. Comments may have moved their lines."""
    if not path.is_file() or not looks_like_log(data := read_bytes(path)):
        return False
    stored = read_data(data).history
    return (
        stored is not None
        and len(stored.steps) >= len(source.steps)
        and all(
            (ours.parent, ours.command, ours.events)
            == (theirs.parent, theirs.command, theirs.events)
            for ours, theirs in zip(source.steps, stored.steps, strict=False)
        )
    )
