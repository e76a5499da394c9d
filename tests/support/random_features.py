"""Features, countdowns and group actions for the random Daggerheart-compatible fights."""

import re

#: Each is the rest of a `feature` line. Some answer each other, to try to make a loop.
FOR_ANYONE = {
    "Thorns": "when damaged then deal 2",
    "Spite": "when wounded if attack then mark hp 1 then self clear hp 1",
    "Riposte": "stress 1 range far dice 1d8 when missed",
    "Flicker": "stress 1 when takes-damage then halve-damage",
    "Hide": "when takes-damage if physical then reduce-damage 1d4",
    "Guard": "when ally takes-damage within close optional then reduce-damage 3 then gain fear 1",
    "Charge": "stress 1 when deals-damage then add-damage 1d6",
    "Blur": "when attacked unless standard then defence +2 then disadvantage",
    "Luck": "uses 2 per rest when rolls then reroll then bonus +1",
    "Burst": "when defeated targets everyone then react agility 11 then on-failure deal 2d6 magic",
    "Venom": "uses 1 when wounds then mark stress 1d2 per-hp then condition Sick until hp-cleared",
    "Barbs": "when struck within far then need 4 on 1d6 then deal 1d4 then self clear stress 1",
    "Aim": "when attacks if-target vulnerable then halve-defence",
    "Pounce": "stress 1 paid-on-hit range far dice 2d6 when foe damaged targets 1 "
    "if-target vulnerable",
    "Mend": "uses 2 per session targets 1 then clear hp 1d4 then lift restrained",
    "Quake": "targets foes then react strength then on-failure deal 2d6+2 then on-failure move far "
    "then on-success deal half then on-wound mark stress 1",
    "Hook": "range far dice 1d8 advantage then on-hit mark armor 1 or-hp then on-wound lose hope 1 "
    "then on-miss self condition vulnerable until next-action",
}
FOR_FOES = {
    "Dread": "when foe rolls-fear within far then lose hope 1",
    "Hex": "when foe rolls if-target Sick then disadvantage",
    "Brood": "uses 2 when countdown Flood then summon Mite 1d2 at close then spotlight 1",
    "Alarm": "uses 1 when spotlighted then start Doom 1d4",
    "Doom": "when countdown Doom targets foes then condition restrained until hope-roll",
    "Surge": "fear 1 when wounded if major then tick Flood 1 per-hp then spotlight 2",
    "Revenge": "standard-attack when defeated",
    "Mob": "standard-attack group-attack",
}
#: So that these fights have every command. `random_cards` has abilities of every kind.
OF_ABILITIES = (
    "ability NAME Ward { uses 2; holds 1 tokens; when takes-damage { optional; halve-damage } }",
    "amend ability NAME Ward { uses 3; when attacked { optional; defence 1 } }",
    "house-rule Fumble { uses 9; when rolled if failure { optional; bonus 1 } }",
    "NAME habit Fumble never",
    "gm counter NAME Fumble 2",
    "gm used NAME Fumble 1",
)
_NAMES = (*FOR_ANYONE, *FOR_FOES, "Ward", "Fumble")


def opening(rng, pcs, foes):
    """One fight in four has none, since the rules then take a shorter way."""
    if rng.random() < 0.25:
        return
    yield (
        "adversary Mite difficulty 9 thresholds none hp 1 stress 1 attack 0 range close dice 2 "
        "minion 3 reserve"
    )
    yield f"countdown Doom 3 idle on {rng.choice(['fear-roll', 'consequence', 'hope-roll', 'gm'])}"
    for who in (*pcs, *foes, "Mite"):
        pool = FOR_ANYONE if who in pcs else FOR_ANYONE | FOR_FOES
        for name in dict.fromkeys([*rng.sample(list(pool), 2), rng.choice(["Quake", "Hook"])]):
            yield f"feature {who} {name} {pool[name]}"
    for who in (*foes[2:], "Mite"):
        yield f"feature {who} Mob {FOR_FOES['Mob']}"
    yield f"feature Bog Brood {FOR_FOES['Brood']}"


def line(rng, who, is_pc, pcs, other):
    ally = rng.choice(pcs)
    backing = rng.choice(["", "success", "failure", "vs 9 8 3"])
    if rng.random() < 0.15:
        return rng.choice(OF_ABILITIES).replace("NAME", ally)
    return rng.choice(
        [
            *[f"{who} use Quake", f"{who} attack {other} with Hook"] * 2,
            f"{who} use Mend on {rng.choice([who, ally])}",
            f"{who} attack {other} using {rng.choice(['Charge', 'Flicker', 'Luck reroll'])}",
            f"{who} try agility difficulty 12 group {ally} strength {backing}"
            if is_pc
            else f"{who} attack {other} with Mob",
            "gm take consequence" if is_pc else f"Rat attack {other} with Mob",
        ]
    )


def _asked_about(question):
    return [name for name in _NAMES if re.search(rf"\b{name}\b", str(question.prompt))]


def answer(rng, question, pcs, foes):
    who, verb = f'"{question.who}"', rng.choice(question.answers)
    # A reaction roll may be to an effect written by hand.
    name = next(iter(_asked_about(question)), "")
    clauses = {
        "use": name,
        "attack": f"{rng.choice(foes if who in pcs else pcs)} with {name}",
        "react": rng.choice(["", "", "advantage", "bonus 3"]),
    }
    return f"{who} {verb} {clauses.get(verb, '')}"


def ways_on(question):
    yield f'"{question.who}" react'
    for name in _asked_about(question):
        yield from (f'"{question.who}" use {name} {outcome}' for outcome in ("", "minor"))
