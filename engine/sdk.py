"""All that a game from outside may import."""
