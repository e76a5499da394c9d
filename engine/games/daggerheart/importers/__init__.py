"""Reading what other tools keep of a Daggerheart-compatible game."""
