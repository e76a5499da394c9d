"""The classes and gear that a PC is made from."""
