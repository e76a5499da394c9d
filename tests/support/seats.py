"""Fights with seats at them."""

from engine import Fight, Table

DUEL = """system stand
title "Roof"
character Lia side heroes hp 30 agi 2 est 10 ene 12
stand Lia Moon power B speed C +2 dur 12 attack +9
character Rui side villains hp 24 agi 1 est 8 ene 10
stand Rui Bell power B speed D +1 dur 3 attack +8
initiative Lia 15 Rui 9"""
PARTY = """system daggerheart
pc Ana level 1 evasion 10 hp 6 stress 6 hope 4 thresholds 6/12 agility +2
weapon Ana Bow trait agility range far dice d8
pc Bo level 1 evasion 10 hp 6 stress 6 hope 4 thresholds 6/12 strength +2
weapon Bo Club trait strength range melee dice d10
adversary Ogre difficulty 12 thresholds 8/16 hp 9 stress 3 attack +1 range melee dice 2d8"""


def seated(*lines):
    """A fight, and a function that sends a seat's request to it."""
    fight = Fight.parse("\n".join([*lines, "pause"]))
    table = Table(fight)
    return fight, lambda seat, **request: table.send({"seat": seat, **request})
