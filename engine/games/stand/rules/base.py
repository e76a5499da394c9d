"""What the Stand system's rule files share."""

from engine.kernel.deciding import Deciding
from engine.kernel.registry import Registry
from engine.state.stand import Combat

OpenStep = Deciding[Combat]
decides = Registry()
