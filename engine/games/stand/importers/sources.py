"""What can be imported into a Stand fight: a party's spreadsheet, and a chat's rolls."""

from attrs import evolve

from engine.commands.stand import AddStand
from engine.games.stand.importers.chat import StandChat
from engine.games.stand.importers.party import PARTY
from engine.importers.import_line import Sheets
from engine.importers.part import Importers
from engine.kernel.records import Command


class StandSheets(Sheets):
    def numbered(self, command: Command, suffix: str) -> Command:
        """A Stand is named in lines as its user is, so each copy needs a name of its own."""
        if isinstance(command, AddStand):
            return evolve(command, name=command.name + suffix)
        return command


IMPORTERS = Importers(sheets=StandSheets(), party=PARTY, chat=StandChat())
