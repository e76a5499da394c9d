"""What is wrong in a file: failed claims, the line that stops it, or altered steps."""

from attrs import evolve, frozen

from engine.fight import Fight
from engine.kernel.errors import RefightError
from engine.script.claims import ClaimFailed
from engine.script.os_errors import Source
from engine.store.sources import read_file


@frozen
class Check:
    """What `refight check` finds in one file."""

    #: The fight as far as it could be read, if it began at all.
    fight: Fight | None
    #: How many `expect` lines were reached, and the claims that failed.
    claims: int
    failed: tuple[ClaimFailed, ...]
    #: The refused or unreadable line that stopped it.
    error: RefightError | None
    #: Each stored step that is not what the rules give.
    altered: tuple[RefightError, ...] = ()

    @property
    def ok(self) -> bool:
        return not self.failed and not self.altered and self.error is None


def as_read(path: Source) -> Check:
    """What reading alone finds. Stored events are read without the rules."""
    reading = read_file(path)
    fight = Fight(reading) if reading.history else None
    return Check(fight, reading.claims, tuple(reading.failed), reading.error)


def check(path: Source) -> Check:
    """Run a file, and report what is wrong in it without raising."""
    found = as_read(path)
    if found.fight is None or found.error or found.fight._form == "script":
        return found
    from engine.analysis.soundness import unsound_words

    try:
        audit = found.fight.audit()
    except RefightError as error:
        return evolve(found, error=error.at(str(path)))
    steps = [each.step.number for each in audit.findings if audit.verdict == "altered"]
    return evolve(found, altered=tuple(RefightError(unsound_words(n)).at(str(path)) for n in steps))
