"""Daggerheart-compatible combat."""
