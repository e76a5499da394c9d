"""Random lines of the Stand system. Some names are keywords, on purpose."""

NAMES = ("Lia", "João", '"Dona Inês"', '"end"', '"Dano"', "Téo", "Bia")
SKILLS = {"Jab": "common dice 1d6+1", "Wave": "medium ene 1.5 dice 2d6", "Veil": "medium est 1"}
SKILLS["Finale"] = "signature est 2 ene 2 dice 3d8 then self lose hp 1d4 then on-hit move 3"
SKILLS["Mend"] = "common then gain hp 2d6 then gain dur 3 then self lose ene 1"
SKILLS["Leech"] = "common dice 1d4 then bonus +2 then on-hit lose est 1d4 then deal 2"
_OF_ABILITIES = (
    "ability NAME Ward { uses 2; holds 1 tokens; when takes-damage { optional; halve-damage } }",
    "ability NAME Ward { uses 1; when ally takes-damage { pay 1 ene; redirect } }",
    "amend ability NAME Ward { uses 3; when struck { optional; deal 1 } }",
    "house-rule Fumble { uses 9; when rolled if face is 1 { optional; self lose 1 est } }",
    *(f"NAME habit {name} never" for name in ("Ward", "Fumble")),
    *(f"gm counter NAME {name} 2" for name in ("Ward", "Fumble")),
    *(f"gm used NAME {name} 1" for name in ("Ward", "Fumble")),
)


def opening(rng):
    count = rng.randint(2, 4)
    for number in range(count):
        yield _character(rng, number)
        if rng.random() < 0.8:
            yield _stand(rng, NAMES[number])
        for name in rng.sample(list(SKILLS), 5):
            yield f"skill {NAMES[number]} {name} {SKILLS[name]}"
    # Equal faces, so that ties are common.
    yield "initiative " + " ".join(f"{name} {rng.choice([9, 10])}" for name in NAMES[:count])


def _character(rng, number):
    hp = rng.choice(["3", "20/45", "60", "90"])
    return (
        f"character {NAMES[number]} side {'red' if number % 2 else 'blue'} hp {hp} "
        f"agi {rng.randint(-1, 2)} est {rng.choice(['2,5/9', '20'])} ene 30 attack +3"
    )


def _stand(rng, owner):
    bare = owner.strip('"')
    return (
        f'stand {owner} "{bare} Star" power {rng.choice(["B", "A +4", "E -1"])} '
        f"speed {rng.choice('EEDDCCBAS')} {rng.choice(['+2', '+9', '+14', ''])} "
        f"dur {rng.randint(0, 15)} attack {rng.randint(0, 12)}"
    )


def _body(rng, state, who):
    return f'"{rng.choice([who, state.combatants[who]["stand"] or who])}"'


def _roll(rng):
    return rng.choice(["", "", "", "roll 20", "roll 1", f"total {rng.randint(5, 30)}"])


def _damage(rng):
    return rng.choice([*[""] * 10, f"damage-total {rng.randint(1, 20)}", "damage 1 2"])


def _sequence(rng):
    hits, pay = rng.choice(["", "", "hits 1", "hits 2"]), rng.choice(["", "", "pay est", "pay ene"])
    return f"{hits} {pay} {_roll(rng)} {_damage(rng)} {_outcome(rng)} {_then(rng)}"


def _outcome(rng):
    told = ["hit", "miss", "crit", "kills", f"marks {rng.randint(0, 9)}", "success marks 4"]
    return rng.choice([*[""] * 24, *told])


def _then(rng):
    effects = ["self gain ene 1d4", "lose dur 2", "condition Burning stacking", "lift Burning"]
    return rng.choice([*[""] * 24, *(f"then {effect}" for effect in effects)])


def line(rng, state):
    everyone = list(state.combatants)
    anyone = rng.choice(everyone)
    target = _body(rng, state, anyone)
    if state.questions and rng.random() < 0.8:
        question = state.questions[-1]
        return _answer(rng, _body(rng, state, question.who), rng.choice(question.answers), target)
    if rng.random() < 0.14:
        return _from_notes(rng, state, anyone, target)
    if rng.random() < 0.12:
        return _aside(rng, everyone, anyone)
    who = state.fight["turn"] or anyone
    if rng.random() < 0.04:
        return f'"{who}" delay ' + rng.choice(["", f'after "{anyone}"'])
    if not state.combatants[who]["pa"]:
        if rng.random() < 0.3:
            return f'"{who}" end'
        order = state.fight["order"]
        who = order[(order.index(who) + 1) % len(order)] if who in order else who
    actor, fields = _body(rng, state, who), state.combatants[who]
    skill = fields["prepared"] or rng.choice(list(SKILLS))
    dying = [name for name in everyone if state.combatants[name]["status"] == "dying"]
    return rng.choice(
        [
            *[f"{actor} attack {target} {rng.choice(['', 'bonus -2'])} {_sequence(rng)}"] * 6,
            *[f'{actor} revive "{name}"' for name in dying * 3],
            f"{actor} move {rng.choice(['', '1', '5'])}",
            f'{actor} act "opens the door" {_then(rng)}',
            f'{actor} use "Sand Trick" paying ene 1.5 {_then(rng)}',
            f"{actor} attack {target} with Veil dice 1d8 {_roll(rng)} {_outcome(rng)}",
            f"{actor} prepare {rng.choice(['Wave', 'Veil', 'Jab'])}",
            f"{actor} use {skill}",
            f"{actor} use {skill} on {target} {rng.choice(['', 'in-person'])} {_roll(rng)}",
            f"{actor} end",
        ]
    )


def _answer(rng, actor, verb, target):
    verdict = rng.choice(["success", "failure"])
    clauses = {
        "use": rng.choice(["Ward", "Fumble"]),
        "attack": f"{target} {_sequence(rng)}",
        "counter": _sequence(rng),
        "block": f"{rng.choice([_roll(rng), verdict])} {_damage(rng)}",
        "dodge": rng.choice(["", "", verdict, f"avoided {rng.randint(0, 3)}"]),
        "pass": f"{_damage(rng)} {rng.choice([*[''] * 8, 'marks 3'])}",
    }
    return f"{actor} {verb} {clauses[verb]}"


def _aside(rng, everyone, anyone):
    field = rng.choice(["hp", "hp", "dur", "est", "ene", "pa", "pa-committed", "dying-turns"])
    return rng.choice(
        [
            *[f'gm set "{anyone}" {field} {rng.randint(0, 2)} because "the roof gives way"'] * 4,
            _character(rng, min(len(everyone), len(NAMES) - 1)),
            _stand(rng, f'"{anyone}"'),
            "initiative",
            *(line.replace("NAME", f'"{anyone}"') for line in rng.sample(_OF_ABILITIES, 3)),
            f'"{anyone}" move',
        ]
    )


def _from_notes(rng, state, anyone, target):
    """A line of a partial record, or one that the GM enters by hand."""
    who, newcomer = f'"{anyone}"', NAMES[min(len(state.combatants), len(NAMES) - 1)]
    gone = [name for name, fields in state.combatants.items() if fields["status"] == "left"]
    numbers = ["side red", "hp 25", "hp 9/40", "agi 1", "est 6 ene 8", "attack +2"]
    ranks = ["power B", "power A", "speed D +3", "speed C", "dur 7", "attack +6"]
    condition = rng.choice(["Burning", "vulnerable", '"Tied up"'])
    return rng.choice(
        [
            f"character {newcomer} {' '.join(rng.sample(numbers, rng.randint(0, 1)))}",
            f'stand {who} "{anyone} Echo" {rng.choice(["", *ranks])}',
            f"initiative {who} total {rng.randint(3, 19)}",
            f"amend character {who} {rng.choice(numbers)}",
            f"amend stand {who} {rng.choice(ranks)}",
            f"amend skill {who} Jab common est 1 dice 2d4",
            f"gm damage {target} {rng.choice(['amount 3', 'amount 1 4', 'marks 2', 'kills', ''])}",
            f"gm heal {who} {rng.choice(['hp 6', 'dur 2', 'est 1.5', 'ene 2'])}",
            f"gm condition {who} {condition} {rng.choice(['', 'temporary', 'stacking'])}",
            *(f'gm lift {who} "{held}"' for held in state.combatants[anyone]["conditions"] * 4),
            f"gm set {who} initiative {rng.randint(1, 22)}",
            f"{who} leave",
            *(f'"{name}" return' for name in gone * 6),
            f"option record {rng.choice(['loose', 'strict', 'strict'])}",
        ]
    )


def invariants(state):
    for who, fields in state.combatants.items():
        for resource in ("hp", "dur", "est", "ene"):
            value, most = fields[resource], fields[f"{resource}_max"]
            assert most is None or value <= most
            assert resource == "hp" or value is None or value >= 0
        up = fields["hp"] is None or fields["hp"] > 0
        assert up == (fields["status"] in ("standing", "left"))
        assert 0 <= fields["pa"] <= (2 if who == state.fight["turn"] else 0)
        if up:
            assert fields["dying_turns"] == 0
        else:
            assert (fields["pa"], fields["pa_committed"], fields["prepared"]) == (0, 0, None)
        if fields["status"] == "dying":
            assert fields["dying_turns"] < 3
    assert len(state.questions) <= 1
    for question in state.questions:
        assert state.combatants[question.who]["status"] == "standing"
    assert len(set(state.fight["order"])) == len(state.fight["order"])


def ways_on(state):
    """One of these lines is legal, and none is the GM's: the fight never locks."""
    if state.questions:
        who = f'"{state.questions[-1].who}"'
        yield from (f"{who} pass", f"{who} pass marks 1", f'allow "as noted" {who} pass')
        # The attack's line may give damage that fits only if some hits are dodged.
        yield from (f'allow "as noted" {who} pass damage-total {n}' for n in range(200))
        return
    if state.fight["turn"]:
        yield f'"{state.fight["turn"]}" end'
        return
    for who, fields in state.combatants.items():
        if fields["status"] == "left":
            yield f'"{who}" return'
    waiting = [who for who in state.combatants if who not in state.fight["order"]]
    if waiting:
        yield "initiative " + " ".join(f'"{who}" total {n}' for n, who in enumerate(waiting, 5))
    elif all(fields["status"] == "dead" for fields in state.combatants.values()):
        yield "character Newcomer side green hp 9 agi 0 est 1 ene 1"
