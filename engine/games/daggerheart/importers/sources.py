"""What can be imported into a Daggerheart-compatible fight."""

from engine.games.daggerheart.importers.adding.adder import DaggerheartAdder
from engine.games.daggerheart.importers.chat import BLANKS, DaggerheartChat
from engine.games.daggerheart.importers.foundry import actors
from engine.games.daggerheart.importers.import_line import DaggerheartSheets, SheetAdd, SheetImport
from engine.games.daggerheart.importers.party import PARTY
from engine.games.daggerheart.importers.stat_blocks import daggerforge, markdown, obsidian, srd
from engine.importers.formats import Format
from engine.importers.part import Importers
from engine.kernel.messages import msg

IMPORTERS = Importers(
    formats=(
        Format(msg("Foundry VTT actors and items"), actors.read),
        Format(msg("the SRD's JSON and CSV"), srd.read),
        Format(msg("Fantasy Statblocks and BeastVault blocks"), obsidian.read),
        Format(msg("DaggerForge's data"), daggerforge.read),
        Format(msg("the SRD's Markdown"), markdown.read),
    ),
    line=SheetImport,
    add_line=SheetAdd,
    adder=DaggerheartAdder(),
    sheets=DaggerheartSheets(),
    party=PARTY,
    chat=DaggerheartChat(),
    blanks=BLANKS,
)
