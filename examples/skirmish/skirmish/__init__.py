"""Skirmish: a small invented d20 game."""
