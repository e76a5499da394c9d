"""Rules of the Stand system, a file for each mechanic."""
