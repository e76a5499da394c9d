"""How a Daggerheart-compatible fight is played out."""
