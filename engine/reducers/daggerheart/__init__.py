"""Reducers of the Daggerheart-compatible system."""

from engine.reducers.daggerheart import features, harm, rolls, sheets, stages
from engine.reducers.daggerheart.base import reduces

__all__ = ["features", "harm", "reduces", "rolls", "sheets", "stages"]
