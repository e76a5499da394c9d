"""Sentences for the Stand system."""

from engine.games.stand.story import abilities, attacks, harm, sheets, turns
from engine.games.stand.story.summary import situation, standing
from engine.games.stand.story.words import tells
from engine.narration.teller import Story

#: Importing a module files its sentences.
TOLD = (abilities, attacks, harm, sheets, turns)
STORY = Story(tells, standing, situation)
