"""The public face of a fight."""

from collections.abc import Callable, Iterable, Mapping
from functools import wraps
from typing import TYPE_CHECKING, Any, Self, TypeVar, cast

from attrs import evolve

from engine.catalogue import language
from engine.commands.core import Open, Seed, SetOption, Title
from engine.installed import game_named
from engine.kernel.errors import INCONSISTENT, InputError, RefightError
from engine.kernel.history import Branch, History
from engine.kernel.intents import Intent
from engine.kernel.messages import msg
from engine.kernel.records import Command
from engine.kernel.rulebook import Question
from engine.kernel.steps import Step
from engine.script import reader
from engine.script.claims import ClaimFailed
from engine.script.directives import Import, Include
from engine.script.lines import read_line
from engine.script.os_errors import Source
from engine.script.scan import Names
from engine.script.typed_commands import checked
from engine.script.writer import write_next, write_script
from engine.snapshot import State, snapshot
from engine.store.files import whole_file
from engine.store.soundness import blaming_the_file
from engine.store.sources import read_data, read_file

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from engine.analysis.audit import Audit
    from engine.analysis.difference import Difference
    from engine.analysis.explanation import Explanation
    from engine.analysis.ledger import Ledger
    from engine.analysis.rulings import Rulings
    from engine.analysis.whatif import WhatIf
    from engine.moves import ListedMove
    from engine.odds.report import Odds
    from engine.simulation.policies import Policy
    from engine.simulation.report import Simulation
    from engine.stats.report import Stats
    from engine.store.journal import Journal


F = TypeVar("F", bound=Callable[..., Any])


def _guarded(method: F) -> F:
    """For a method that an edited file, which loads and makes no sense, could break."""

    @wraps(method)
    def guarded(self: "Fight", /, *arguments: Any, **options: Any) -> Any:
        try:
            return method(self, *arguments, **options)
        except INCONSISTENT:
            fights = [each for each in (self, *arguments) if isinstance(each, Fight)]
            with blaming_the_file(*(fight._history for fight in fights)):
                raise

    return cast(F, guarded)


class Fight:
    """A fight and all its branches. Make one with `start`, `open`, `parse` or `attach`."""

    def __init__(self, reading: reader.Reading) -> None:
        assert reading.history
        self._history: History = reading.history
        self._names = Names(self._history.game, self._history.state)
        self._journal: Journal | None = None
        self._form = reading.form
        #: The stored hash, and how many entries it covers.
        self._hash = reading.head_hash, len(self._history.entries)
        #: The `expect` lines of its script that did not hold.
        self.failed_claims: tuple[ClaimFailed, ...] = tuple(reading.failed)
        #: What the reader wants known, such as a torn tail.
        self.notices: tuple[RefightError, ...] = tuple(reading.notices)

    @classmethod
    def start(
        cls,
        system: str,
        *,
        title: str | None = None,
        seed: int | None = None,
        options: Mapping[str, str | int] | None = None,
    ) -> Self:
        """A new fight in an installed system."""
        fight = cls(reader.Reading(History(game_named(system))))
        fight.submit(Open(system))
        if title is not None:
            fight.submit(Title(title))
        if seed is not None:
            fight.submit(Seed(seed))
        for name, choice in (options or {}).items():
            fight.submit(SetOption(name, str(choice)))
        return fight

    @classmethod
    def open(cls, path: Source, *, branch: str | None = None) -> Self:
        """Read a script, a binary log or exported JSON Lines. The file is never changed."""
        fight = cls._whole(read_file(path))
        if branch is not None:
            fight.switch(branch)
        return fight

    @classmethod
    def parse(cls, content: str | bytes, *, allow_files: bool = False) -> Self:
        """Read what a file would hold. `import` and `include` start from the current folder."""
        data = content.encode(errors="surrogatepass") if isinstance(content, str) else content
        return cls._whole(read_data(data, allow_files=allow_files))

    @classmethod
    def attach(cls, path: Source, *, start: "Fight | str | None" = None) -> Self:
        """Open a binary log for writing: each accepted step is on disk before it is returned.

        If the log is new or empty, it begins with `start`, a fight or a system's name.
        Close it, or use it in a `with` block.
        """
        from engine.store.journal import Journal

        journal = Journal(path)
        try:
            log = journal.log
            if log.history and log.history.path:
                notices = [log.torn_notice().at(str(path))] if log.torn else []
                fight = cls(reader.Reading(log.history, notices=notices))
            elif start is None:
                raise InputError(msg("There is no fight here.")).at(str(path))
            else:
                fight = cls.start(start) if isinstance(start, str) else cls.parse(start.to_bytes())
            journal.follow(fight._history)
        except BaseException:
            journal.close()
            raise
        fight._journal = journal
        return fight

    @classmethod
    def _whole(cls, reading: reader.Reading) -> Self:
        if reading.error:
            raise reading.error
        return cls(reading)

    def close(self) -> None:
        """Let go of an attached log. The fight can still be read."""
        if self._journal:
            self._journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Fight {self.system} {self.title!r}, {len(self._history.path)} steps>"

    @property
    def system(self) -> str:
        return self._history.game.name

    @property
    def title(self) -> str | None:
        title: str | None = self._history.state.table.title
        return title

    @property
    def steps(self) -> tuple[Step, ...]:
        """The steps of the current branch, up to the head."""
        return tuple(self._history.path)

    @property
    @_guarded
    def questions(self) -> tuple[Question, ...]:
        """The questions that are open now."""
        return self._history.game.open_questions(self._history.state)

    @_guarded
    def moves(
        self, seat: str | Iterable[str] | None = None, *, lang: str = "en"
    ) -> tuple["ListedMove", ...]:
        """What may be done now: by a player with these combatants, or by default by anyone."""
        from engine.moves import listed

        return listed(self._history, seat, language(lang))

    @property
    def head_hash(self) -> str:
        """The end of the log's hash chain. It vouches for every step on every branch."""
        from engine.store.log import encode

        digest, covers = self._hash
        if self._journal:
            digest = self._journal.log.frames.digest
        elif digest is None or covers != len(self._history.entries):
            digest = encode(self._history)[1]
        return digest.hex()

    @_guarded
    def state(self, at: int | None = None, *, event: int | None = None) -> State:
        """The state after step `at`, by default the last; or after its first `event` events."""
        history = self._history
        number = len(history.path) if at is None else at
        return snapshot(history.game, history.state_at(at, event), number)

    @_guarded
    def submit(
        self, line: str | Command, *, allow: str | None = None, allow_files: bool = False
    ) -> tuple[Step, ...]:
        """Take a script line or a command. Returns the steps that it implied, then its own.

        Raises `Refused` (or `NeedsDice`), `InputError` or `ClaimFailed`. After the first two,
        nothing has changed.
        """
        names = self._names.at(self._history.state)
        try:
            read = read_line(line, names) if isinstance(line, str) else checked(line, names)
            if read is None:
                return ()
            if allow is not None and isinstance(read, Intent):
                read = evolve(read, waiver=allow)
            if isinstance(read, Import | Include):
                from engine.script.includes import take

                steps, reading = take(self._history, read, allow_files)
                self.notices += tuple(reading.notices)
                failed = reading.failed
            else:
                steps, failed = reader.enter(self._history, read)
            if failed:
                raise failed[0]
        except RefightError as error:
            raise error.at(text=line if isinstance(line, str) else "") from None
        return steps

    @_guarded
    def settle(self) -> tuple[Step, ...]:
        """Give the open questions their default answers, as the end of a script does."""
        return reader.submit(self._history, None)

    def rewind(self, step: int) -> None:
        """Stand after an earlier step. The next command starts a branch; nothing is erased."""
        self._history.move(self._history.step(step).id)

    def undo(self) -> None:
        """Take back the last command, with the lines that it implied."""
        self._history.move(self._history.undo_target())

    def redo(self) -> None:
        """Take again the command that was last taken back from here."""
        self._history.move(self._history.redo_target())

    @property
    def branches(self) -> tuple[Branch, ...]:
        return tuple(self._history.branches())

    def switch(self, branch: str) -> None:
        """Stand at the end of a branch: "main", "2", "3" and so on."""
        self._history.move(self._history.branch(str(branch)).tip)

    @_guarded
    def why(self, name: str | None, field: str, *, at: int | None = None) -> "Ledger":
        """Every change of a combatant's field, or of the fight's if `name` is None."""
        from engine.analysis.ledger import ledger

        return ledger(self._history, name, field, at)

    @_guarded
    def why_step(self, step: int) -> "Explanation":
        """One step's dice, rules and other readings."""
        from engine.analysis.explanation import explain

        return explain(self._history, step)

    @_guarded
    def audit(self) -> "Audit":
        """Decide every step of every branch again, and compare."""
        from engine.analysis.audit import audit

        return audit(self._history, self.head_hash)

    @_guarded
    def whatif(
        self,
        *,
        options: Mapping[str, str | int] | None = None,
        replace: Mapping[int, str] | None = None,
        insert: Mapping[int, str] | Iterable[tuple[int, str]] = (),
        drop: Iterable[int] = (),
        house_rules: Iterable[str] = (),
        without: Iterable[str] = (),
        skip_illegal: bool = False,
        seed: int | None = None,
    ) -> "WhatIf[Fight]":
        """Play the fight again with changes. An inserted line goes before its step.

        Each of `house_rules` is `NAME { LINES }`, and `without` has the names of those to remove.
        """
        from engine.analysis.house_rules import read_house_rules, steps_declaring
        from engine.analysis.rerun import Edits
        from engine.analysis.whatif import checked_options, what_if

        lines = list(insert.items() if isinstance(insert, Mapping) else insert)
        chosen = checked_options(self._history.game, options or {})
        added = read_house_rules(self._history, _several(house_rules))
        gone = steps_declaring(self._history, _several(without), added)
        edits = Edits(chosen, replace or {}, lines, gone.union(drop), added)
        return what_if(self._history, _of, edits, skip_illegal, seed)

    @_guarded
    def diff(self, other: "Fight") -> "Difference":
        """Where this fight and another part, and how they end."""
        from engine.analysis.difference import difference

        return difference(self._history, other._history)

    @_guarded
    def rulings(self) -> "Rulings[Fight]":
        """Try every other value of every option that the fight leaned on."""
        from engine.analysis.rulings import rulings

        return rulings(self._history, _of)

    @_guarded
    def odds(self, line: str | Command, *, at: int | None = None) -> "Odds":
        """The exact chances of a line after step `at`, under each defence. Nothing changes."""
        from engine.odds.of_a_line import odds

        return odds(self._history, line, at)

    @_guarded
    def simulate(
        self,
        *,
        n: int = 1000,
        seed: int | None = None,
        at: int | None = None,
        policy: "str | Policy" = "sensible",
        options: Mapping[str, str | int] | None = None,
        limit: int | None = None,
        jobs: int | None = None,
        executor: "Executor | None" = None,
        progress: Callable[[int, int], None] | None = None,
        distance: str | None = None,
    ) -> "Simulation[Fight]":
        """Play the fight out `n` times from a step. `options` are rulings to compare with."""
        from engine.simulation.studies import simulate

        return simulate(
            self._history,
            _of,
            n,
            seed,
            at,
            policy,
            options or {},
            limit,
            jobs,
            executor,
            progress,
            distance,
        )

    @_guarded
    def stats(self) -> "Stats":
        """Damage, hits, luck, the Spotlight, Hope and Fear, on the current branch."""
        from engine.stats.report import stats

        return stats([(None, self._history)])

    @_guarded
    def tell(self, first: int = 1, last: int | None = None, *, lang: str = "en") -> str:
        """The fight as `refight replay` tells it."""
        from engine.narration.replay import replay

        return "".join(
            f"{text}\n" for _, text in replay(self._history, language(lang), first, last)
        )

    @_guarded
    def script(self, *, lang: str = "en") -> str:
        """The current branch as a script that gives the same events."""
        return "".join(f"{line}\n" for line in write_script(self._history, language(lang)))

    @_guarded
    def next_script(self, *, lang: str = "en") -> str:
        """The opening of a new script, with the survivors as they stand."""
        return "".join(f"{line}\n" for line in write_next(self._history, language(lang)))

    def to_bytes(self) -> bytes:
        """The binary log, with every branch."""
        from engine.store.log import encode

        return encode(self._history)[0]

    def save(self, path: Source, *, overwrite: bool = False) -> None:
        """Write the binary log, whole or not at all."""
        with whole_file(path, overwrite) as file:
            file.write(self.to_bytes())


def _several(texts: Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _of(history: History) -> Fight:
    return Fight(reader.Reading(history))
