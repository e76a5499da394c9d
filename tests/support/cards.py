"""The skirmish with abilities that stop a roll, its damage and a wound."""

from tests.support.daggerheart import skirmish

FEARLESS = "ability Ana Fearless { when rolled if with-fear { pay 2 stress; count as with-hope } }"
FORESEE = "ability Ana Foresee { when attacked { pay 1 stress; defence 1d4 } }"
SHIELD = "ability Ana Shield { when ally takes-damage { pay 1 stress; redirect } }"
BRACE = "ability Ana Brace { when would-mark if severe { pay 1 stress; lower severity } }"
NIMBLE = "ability Bo Nimble { raise evasion by 2; raise thresholds by 1 }"
#: 4 + 9 + 2 against the Ogre's 14 is a hit with Fear, and 6 + 1 is just his Major threshold.
WITH_FEAR = "Ana attack Ogre roll 4 9"


def fight(*lines):
    return skirmish(*lines).fight


def field(of, who, name):
    return of.why(who, name).value
