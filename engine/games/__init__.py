"""The built-in games. Each has a folder, and a `GAME` in its `game.py`."""
