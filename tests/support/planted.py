"""Fights with secrets planted in them, and lines that might bring one out."""

import re

PARTY = """system daggerheart
pc Ana level 1 evasion 10 hp 9 stress 6 hope 4 armor 3 thresholds 6/12 agility +2
weapon Ana Bow trait agility range very-far dice d8
feature Ana Grit when takes-damage hope 1 then reduce-damage 1
adversary Ogre difficulty 7001 thresholds 7002/7003 hp 7004 stress 7005 \
attack +7006 range very-far dice 1d8
experience Ogre Xyzzyx +3
feature Ogre Xyzzyf fear 1 when attacked then defence 1
ability Ogre Xyzzya { when struck { optional; self clear 1 hp } }
adversary Shade difficulty 5 hp 7007
adversary Xyzzyr difficulty 5 thresholds none hp 1 stress 1 attack 0 range far dice 2 reserve
environment Bog difficulty 7008
countdown Xyzzyc 7009
place Ana 1 1
place Shade 7010 7011
gm condition Shade hidden
gm set fear 9 because "Xyzzyb"
note "Xyzzyn"
allow "Xyzzyw" gm take consequence
gm pass"""
DUEL = """system stand
character Ana side heroes hp 300 agi 2 est 100 ene 120 attack +9
stand Ana Moon power B speed C +2 dur 12 attack +9
character Ogre side villains hp 7001 agi 1 est 7002 ene 7003 attack +7006
stand Ogre Bell power B speed D +7005 dur 7004 attack +7007
skill Ogre Xyzzys common ene 7008 dice 2d6
ability Ogre Xyzzya { when struck { optional; self heal 1 } }
character Shade side villains agi -7009
gm set Ogre est 7000 because "Xyzzyb"
note "Xyzzyn"
initiative Ana 9 Ogre 15 Shade 1"""
LINES = [
    *("Ana attack Ogre", "Ana attack Ogre total 15 hit", "Ana attack Ogre total 15 hope hit"),
    *("Ana attack Ogre roll 12 12 damage 3 severe", "Ana attack Ogre roll 19 damage 3 marks 9"),
    *("Ana attack Shade", "Ana attack Xyzzy", "Ana use Xyzzy", "Ana attack Ogre with Xyzzy"),
    *("Ana attacks the Ogre using Xyzzy", "Ana attack Ogre experience Xyzzy", "Ana frobs"),
    *("Ogre use", "gm tick", "gm tick Xyzzy", "expect Ogre hp 3", "Ana try agility against Bog"),
]
FIELDS = ["difficulty", "hp", "hp-marked", "hp-max", "major", "est", "dur", "nd", "x", "counters"]
SECRET = re.compile(r"xyzzy[a-z]|\b70[01]\d\b|\b69\d\d\b", re.IGNORECASE)
