"""Refight: an analysis board for tabletop combat.

These names, those of `engine.sdk`, and the classes in `engine.commands` and `engine.events` are
the public API. Every other module is private, and so is any member that the manual does not
name.
"""

from typing import TYPE_CHECKING

from engine.fight import Fight
from engine.kernel.errors import DamagedLog, InputError, NeedsDice, RefightError, Refused
from engine.kernel.history import Branch
from engine.kernel.records import Command, Event
from engine.kernel.rolls import Die, Formula, Roll, Term
from engine.kernel.rulebook import Question
from engine.kernel.steps import Step
from engine.script.claims import ClaimFailed
from engine.snapshot import State
from engine.verdict import Check, check
from engine.version import VERSION as __version__

if TYPE_CHECKING:
    from engine.importers.converting import Conversion, import_file
    from engine.narration.reports import Report
    from engine.session.table import Table
    from engine.simulation.policies import Moment
else:

    def __getattr__(name: str) -> object:
        # Reports bring the narration with them, which most programs never need.
        if name == "Report":
            from engine.narration.reports import Report

            return Report
        if name == "Table":
            from engine.session.table import Table

            return Table
        if name == "Moment":
            from engine.simulation.policies import Moment

            return Moment
        if name in ("Conversion", "import_file"):
            from engine.importers import converting

            return getattr(converting, name)
        raise AttributeError(f"module 'engine' has no attribute {name!r}")


__all__ = [
    "Branch",
    "Check",
    "ClaimFailed",
    "Command",
    "Conversion",
    "DamagedLog",
    "Die",
    "Event",
    "Fight",
    "Formula",
    "InputError",
    "Moment",
    "NeedsDice",
    "Question",
    "RefightError",
    "Refused",
    "Report",
    "Roll",
    "State",
    "Step",
    "Table",
    "Term",
    "__version__",
    "check",
    "import_file",
]
