"""Reading what other tools keep of a Stand game."""
