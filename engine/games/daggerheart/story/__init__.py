"""Sentences for the Daggerheart-compatible system."""

from engine.games.daggerheart.story import features, harm, rolls, sheets, stages
from engine.games.daggerheart.story.summary import situation, standing
from engine.games.daggerheart.story.words import tells
from engine.narration.teller import Story

#: Importing a module files its sentences.
TOLD = (features, harm, rolls, sheets, stages)
STORY = Story(tells, standing, situation)
