"""Rules of the Daggerheart-compatible system, a file for each mechanic."""
