"""How a Stand fight is played out."""
