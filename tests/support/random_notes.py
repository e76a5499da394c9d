"""Random lines of a Daggerheart-compatible partial record: outcomes, `amend`, effects by hand."""

#: The ally that only these fights have.
ALLY = "Hound"
_HARM = ("minor", "major", "severe", "minor", "marks 1", "marks 0", "kills", "marks 1 kills")
_EFFECTS = (
    "mark stress 1",
    "condition restrained temporary",
    "self clear hp 1",
    "deal 1d6 magic",
    "react agility then on-failure deal 2d4 physical",
    "mark armor 1",
)
_OF_A_PC = ("evasion 10", "hp 8", "stress 4", "level 2", "thresholds 6/12", "agility +1", "armor 2")
_OF_A_FOE = ("difficulty 12", "hp 9", "thresholds 7/14", "attack +1", "dice 1d8", "stress 2")


def _some(rng, clauses):
    return " ".join(clause for clause in clauses if rng.random() < 0.3)


def _maybe(rng, *clauses):
    return rng.choice(["", "", rng.choice(clauses)])


def opening(rng):
    if rng.random() < 0.6:
        yield "option record loose"
    yield f"pc Wren {_some(rng, _OF_A_PC)}"
    yield f"weapon Wren Knife {_some(rng, ['trait finesse', 'range melee', 'dice d6'])}"
    yield f"adversary Baron {_some(rng, _OF_A_FOE)} {_maybe(rng, 'horde 1d4', 'resist magic')}"
    yield f"adversary Major {_maybe(rng, 'minion 2')}"
    yield f"adversary {ALLY} side party {_some(rng, _OF_A_FOE)}"
    yield "feature Baron Volley"
    yield "environment Mist"


def _outcome(rng, is_pc, *verdicts):
    total = _maybe(rng, f"total {rng.randint(5, 22)}")
    tone = rng.choice(["with hope", "with fear", "with hope", "with fear", "crit", ""])
    return f"{total} {rng.choice(verdicts)} {tone * is_pc}"


def line(rng, state, pcs, foes):
    if rng.random() < 0.25:
        return _aside(rng, state, pcs, foes)
    is_pc = rng.random() < (0.35 if state.fight["spotlight"] == "gm" else 0.8)
    own, others = (pcs, foes) if is_pc else (foes, pcs)
    who, other, second = rng.choice(own), rng.choice(others), rng.choice(others)
    harm, then = rng.choice(_HARM), f"then {rng.choice(_EFFECTS)}"
    hit, amount = _outcome(rng, is_pc, "hit"), f"damage-total {rng.randint(2, 16)}"
    check = _outcome(rng, is_pc, "success", "failure")
    return rng.choice(
        [
            *[f"{who} attack {other} {hit} {_maybe(rng, amount)} {harm} {_maybe(rng, then)}"] * 4,
            f"{who} attack {other} {hit} {_maybe(rng, amount)}",
            f"{who} attack {other} {_outcome(rng, is_pc, 'miss')}",
            f"{who} attack {other} {second} {hit} {harm} for {second} miss",
            f"{who} attack {other} with Volley dice 1d6 physical {hit} {then}",
            f"{ALLY} attack {rng.choice(foes)} hit {harm}",
            f"{who} use Trick on {other} paying stress 1 {_maybe(rng, harm)} {then}",
            f"{who} react {check}",
            f"{rng.choice(pcs)} try against {rng.choice([*foes, 'Mist'])} {check}",
            f"{rng.choice(pcs)} tag-team {rng.choice(pcs)} {rng.choice(foes)} {hit} {harm}",
        ]
    )


def answer(rng, question):
    """An outcome in place of the dice that a question asks for."""
    who = f'"{question.who}"'
    if question.kind == "reaction-roll":
        return f"{who} react {rng.choice(['success', 'failure'])}"
    if question.kind == "death-move":
        moves = ["avoid-death success", "avoid-death failure", "risk-it-all with hope"]
        return f"{who} {rng.choice([*moves, 'risk-it-all crit'])}"
    return f"amend adversary Baron {rng.choice(_OF_A_FOE)}"


def _aside(rng, state, pcs, foes):
    pc, foe = rng.choice(pcs), rng.choice(foes)
    gone = [who for who, fields in state.combatants.items() if fields["status"] == "left"]
    return rng.choice(
        [
            *[f'"{who}" return' for who in gone * 3],
            *[f"{rng.choice([pc, foe])} leave"] * 2,
            f"amend pc {rng.choice([pc, 'Wren'])} {rng.choice(_OF_A_PC)}",
            f"amend adversary {rng.choice([foe, 'Baron'])} {rng.choice(_OF_A_FOE)}",
            "amend environment Mist difficulty 12",
            "amend weapon Wren Knife trait agility range far dice d8",
            "amend spell Ana Spark range far dice 1d10",
            "amend experience Ana Scout +3",
            "amend feature Baron Volley range far dice 2d4",
            f"{pc} downtime {rng.choice(['hp', 'stress'])}",
            f"gm damage {rng.choice([pc, foe])} {rng.choice(_HARM)}",
        ]
    )
