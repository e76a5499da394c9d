"""All that a game from outside may import. The page "Add a game" names the members that are public.

A game is a `Game`, registered under its name in the entry point group `refight.games`.
"""

from engine.core_rules import check_newcomer, check_within
from engine.kernel.combat import Combat
from engine.kernel.deciding import Deciding
from engine.kernel.errors import Refused
from engine.kernel.freezing import evolve, frozen
from engine.kernel.game import Game
from engine.kernel.messages import Message, msg
from engine.kernel.offers import Offer, Pick
from engine.kernel.records import Command, Event, Record, grew
from engine.kernel.registry import Registry
from engine.kernel.rolls import Formula, Roll, Term, add_up
from engine.kernel.rulebook import Field, Fields, Option, Question, Rule
from engine.kernel.table import DEAD, STANDING
from engine.narration.phrases import worked_out
from engine.narration.teller import Story
from engine.odds.hints import OddsHints, Sighting, Subject
from engine.simulation.tactics import Tactics
from engine.viewer.board import Board, Gauge

__all__ = [
    "DEAD",
    "STANDING",
    "Board",
    "Combat",
    "Command",
    "Deciding",
    "Event",
    "Field",
    "Fields",
    "Formula",
    "Game",
    "Gauge",
    "Message",
    "OddsHints",
    "Offer",
    "Option",
    "Pick",
    "Question",
    "Record",
    "Refused",
    "Registry",
    "Roll",
    "Rule",
    "Sighting",
    "Story",
    "Subject",
    "Tactics",
    "Term",
    "add_up",
    "check_newcomer",
    "check_within",
    "evolve",
    "frozen",
    "grew",
    "msg",
    "worked_out",
]
