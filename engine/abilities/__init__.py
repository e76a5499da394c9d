"""The ability machine. It runs every card, feature and power, and knows no game."""
