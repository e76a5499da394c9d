"""The moments that an ability can wait for, and what it can read at each."""

from engine.abilities import declarations
from engine.commands.daggerheart.sheets import RANGES, TRAITS
from engine.kernel.messages import msg
from engine.state.daggerheart import STANDARD_CONDITIONS

WORDS = declarations.vocabulary()

#: What is so of a roll before its dice, of how it came out, and of damage.
OF_A_ROLL = (
    *("attack", "reaction", "standard", "weapon", "spell", "unarmed", "melee", "spellcast"),
    *("melee-weapon", "experience", "tag-team", *TRAITS),
)
OF_A_RESULT = (
    *("success", "failure", "critical", "with-hope", "with-fear", "advantage", "disadvantage"),
    "extended",
)
TYPES, SEVERITIES = ("physical", "magic"), ("minor", "major", "severe")
#: Numbers that only the dice themselves tell.
OF_THE_DICE = ("total", "face", "hope-face", "fear-face")
OF_DAMAGE_DICE = ("highest-face", "lowest-face", "top-faces")

#: The end of a condition that no rest and no next fight sees.
FIGHT_END = "fight-end"

WORDS.list("band", RANGES)
WORDS.list("condition", STANDARD_CONDITIONS)
WORDS.list("period", ("rest", "long-rest", "session"))
WORDS.list("attribute", TRAITS)
WORDS.list("trait", (*TRAITS, "spellcast"))
WORDS.list("flag", (*OF_A_ROLL, *OF_A_RESULT, *TYPES, *SEVERITIES))
WORDS.list("flag", ("direct", "armored", "falling", "short", "long"))
WORDS.list("fact", (*OF_THE_DICE, *OF_DAMAGE_DICE, "damage", "marked", "amount"))
WORDS.exclusive += map(
    frozenset,
    (
        ("attack", "reaction"),
        ("standard", "weapon", "unarmed", "reaction"),
        TRAITS,
        ("success", "failure"),
        ("critical", "failure"),
        ("critical", "with-fear"),
        ("with-hope", "with-fear"),
        ("advantage", "disadvantage"),
        ("minor", "major"),
        ("minor", "severe"),
        ("short", "long"),
    ),
)

ROLLS, ATTACKS, ATTACKED, ROLLED = "rolls", "attacks", "attacked", "rolled"
ROLLS_DAMAGE, ROLLED_DAMAGE = "rolls-damage", "rolled-damage"
ROLLED_EFFECT_DAMAGE = "rolled-effect-damage"
DEALS, TAKES, WOULD_MARK, WOULD_WOUND = "deals-damage", "takes-damage", "would-mark", "would-wound"
#: By what is about to be marked or gained.
TOLLS = {"stress": "would-mark-stress", "hp": "would-lose-hp", "fear": "would-gain-fear"}
#: Nobody types these. They hold the passages of `attacked` that need the dice, and those of
#: `takes-damage` that take it from another or resist it, which come before the rest.
ATTACKED_LATE, SHIELDS, RESISTS = "attacked late", "takes-damage first", "takes-damage second"

_ROLL = (*OF_A_ROLL, "with")
RESULT = (*_ROLL, *OF_A_RESULT, *OF_THE_DICE)
_DAMAGE = (*RESULT, *TYPES, "direct", "damage")
_HURT = (*_DAMAGE, *SEVERITIES, "marked")

_before = {"before": True}
WORDS.hook(
    {ROLLS: msg("{who} rolls"), ATTACKS: msg("{who} attacks")},
    (*_ROLL, "sum", "size", "help"),
    **_before,
)
WORDS.hook({ATTACKED: msg("{who} is attacked")}, (*RESULT, "sum", "size", "dice", "aim"), **_before)
WORDS.hook({ROLLED: msg("{who} has rolled")}, (*RESULT, "sum", "dice", "aim"), **_before)
WORDS.hook({ROLLS_DAMAGE: msg("{who} rolls damage")}, (*RESULT, *TYPES, "pool", "more"), **_before)
WORDS.hook(
    {ROLLED_DAMAGE: msg("{who} has rolled damage")},
    (*_DAMAGE, *OF_DAMAGE_DICE, "damage-dice", "more"),
    **_before,
)
WORDS.hook(
    {ROLLED_EFFECT_DAMAGE: msg("{who} has rolled damage")},
    ("with", "weapon", *TYPES, "direct", "damage", *OF_DAMAGE_DICE, "damage-dice", "more"),
    other=False,
    asks_dice=True,
    **_before,
)
WORDS.hook({DEALS: msg("{who} deals damage")}, (*_DAMAGE, "blow", "more"), **_before)
WORDS.hook({TAKES: msg("{who} takes damage")}, (*_DAMAGE, "blow", "more", "shield"), **_before)
WORDS.hook(
    {WOULD_MARK: msg("{who} is about to mark HP"), WOULD_WOUND: msg("{who} is about to wound")},
    (*_HURT, "armored", "falling", "wound"),
    **_before,
)
WORDS.hook(
    {
        TOLLS["stress"]: msg("{who} is about to mark Stress"),
        TOLLS["hp"]: msg("{who} is about to lose HP"),
    },
    ("amount", "toll", "shield"),
    other=False,
    asks_dice=True,
    **_before,
)
WORDS.hook(
    {TOLLS["fear"]: msg("The GM is about to gain Fear")},
    ("amount", "toll"),
    other=False,
    asks_dice=True,
    shared=True,
    **_before,
)
for _own, _typed in ((ATTACKED_LATE, ATTACKED), (SHIELDS, TAKES), (RESISTS, TAKES)):
    WORDS.hooks[_own] = WORDS.hooks[_typed]._replace(name=_own, gives=frozenset())

WORDS.hook(
    {
        "acts": msg("{who} has made an action roll"),
        "rolls-hope": msg("{who} has rolled with Hope"),
        "rolls-fear": msg("{who} has rolled with Fear"),
        "succeeds": msg("{who} has succeeded"),
        "fails": msg("{who} has failed"),
        "reacts": msg("{who} has made a reaction roll"),
    },
    RESULT,
    other=False,
)
WORDS.hook(
    {
        "hits": msg("{who} has hit"),
        "misses": msg("{who} has missed"),
        "struck": msg("{who} was hit"),
        "missed": msg("An attack has missed {who}"),
    },
    RESULT,
)
WORDS.hook(
    {
        "damaged": msg("{who} has taken damage"),
        "wounds": msg("{who} has wounded"),
        "wounded": msg("{who} has marked HP"),
        "defeats": msg("{who} has felled someone"),
    },
    _HURT,
)
WORDS.hook({"defeated": msg("{who} is down")}, _HURT, last_act=True)
WORDS.hook({"spotlighted": msg("{who} is spotlighted")}, other=False)
WORDS.hook({"moves": msg("{who} has moved")}, ("move",), other=False)
WORDS.hook({"gains-condition": msg("{who} has a new condition")}, ("with", "gain"), other=False)
WORDS.hook(
    {
        "marks-stress": msg("{who} has marked Stress"),
        "marks-armor": msg("{who} has marked armor"),
        "clears-hp": msg("{who} has cleared HP"),
        "clears-stress": msg("{who} has cleared Stress"),
        "gains-hope": msg("{who} has gained Hope"),
        "spends-hope": msg("{who} has spent Hope"),
    },
    ("amount",),
    other=False,
)
WORDS.hook({"spends-use": msg("{who} has spent a limited use")}, ("use",), other=False)
_shared = {"other": False, "shared": True}
WORDS.hook({"countdown": msg("A countdown has run out")}, ("with",), **_shared)
WORDS.hook({"rest": msg("The party rests")}, ("short", "long"), **_shared)
WORDS.hook(
    {
        "session": msg("A session starts"),
        "gm-turn": msg("The GM takes the Spotlight"),
        "players-turn": msg("The players take the Spotlight"),
    },
    (),
    **_shared,
)

#: The hooks at which their subject is the one who rolls or deals damage.
OWN_ROLL = (
    *(ROLLS, ATTACKS, ROLLED, ROLLS_DAMAGE, ROLLED_DAMAGE, DEALS, WOULD_WOUND),
    *("hits", "misses", "wounds", "defeats", "reacts"),
)
ACTION_ROLL = ("acts", "rolls-hope", "rolls-fear", "succeeds", "fails")
#: By hook: the flags that its very name rules out.
NEVER_SO = {
    **dict.fromkeys(("hits", "struck", ROLLS_DAMAGE, ROLLED_DAMAGE), ("failure", "reaction")),
    **dict.fromkeys(("misses", "missed", "fails"), ("success", "critical", "reaction")),
    **dict.fromkeys((ATTACKS, ATTACKED, "acts"), ("reaction",)),
    "succeeds": ("failure", "reaction"),
    "rolls-hope": ("with-fear", "reaction"),
    "rolls-fear": ("with-hope", "critical", "reaction"),
    "reacts": ("attack",),
}

for _hooks, _words in (
    ((ROLLS, ROLLED), msg("{who} has rolled against {other}")),
    ((ATTACKS,), msg("{who} attacks {other}")),
    ((ATTACKED, ATTACKED_LATE), msg("{other} attacks {who}")),
    ((ROLLS_DAMAGE, "hits"), msg("{who} has hit {other}")),
    ((ROLLED_DAMAGE,), msg("{who} has rolled damage against {other}")),
    ((DEALS,), msg("{who} deals damage to {other}")),
    ((TAKES, SHIELDS, RESISTS), msg("{who} takes damage from {other}")),
    ((WOULD_MARK,), msg("{other} is about to wound {who}")),
    ((WOULD_WOUND,), msg("{who} is about to wound {other}")),
    (("misses",), msg("{who} has missed {other}")),
    (("struck", "damaged"), msg("{other} has hit {who}")),
    (("missed",), msg("{other} has missed {who}")),
    (("wounds",), msg("{who} has wounded {other}")),
    (("wounded",), msg("{other} has wounded {who}")),
    (("defeats",), msg("{who} has felled {other}")),
    (("defeated",), msg("{other} has felled {who}")),
):
    WORDS.between |= dict.fromkeys(_hooks, _words)
