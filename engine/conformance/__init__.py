"""The properties that hold for every game, and random fights to try them on."""
