"""Rolls and damage, as abilities read them."""

from collections.abc import Iterable, Sequence

from engine.abilities.scope import Facts, restored
from engine.events import daggerheart as ev
from engine.games.daggerheart.rules.machine import MACHINE
from engine.games.daggerheart.rules.thresholds import HP_BY_SEVERITY
from engine.kernel.names import fold
from engine.state.daggerheart import CRITICAL, FEAR, HOPE, Combat

#: The kinds of damage that no attack dealt.
_NO_ATTACK = ("effect", "gm")
#: Each Experience that a roll pays for has a flag that starts so.
PAID_EXPERIENCE = "experience "
#: The flag of a roll that is typed as an attack, and is none.
ROLL_ONLY = "roll-only"
#: The flag of an ability's `attack weapon` starts so, and ends with that weapon's name.
WIELDING = "wielding "
#: In a call's facts: what its lines deal is the damage of its own attack.
DEALS_ATTACK = "(deals an attack's damage)"
DAMAGE_FACES = "damage faces"
_READ_FACES = ("faces-showing", "matching-total")


def _so(flags: Iterable[str]) -> Facts:
    return dict.fromkeys(flags, 1)


def _if_read(state: Combat, numbers: Facts) -> Facts:
    """A number that no ability reads is left out, so that it parts no cases in the odds."""
    if not state.abilities.book.programs:
        return {}
    read = MACHINE.index(state).read
    return {name: value for name, value in numbers.items() if name in read}


def using(state: Combat, done: Iterable[str]) -> list[str]:
    """The flags that tell which abilities have changed a thing, from their passages' keys."""
    if not state.abilities.book.programs or "using" not in MACHINE.index(state).read:
        return []
    return list(dict.fromkeys(used_flag(key.partition("\n")[0]) for key in done))


def used_flag(name: str) -> str:
    return f"using {fold(name)}"


def extended_flag(target: str | None) -> str:
    return f"extended {target}"


def helper_flag(who: str) -> str:
    return f"helper {who}"


def of_backing(state: Combat, experiences: Iterable[str], helpers: Iterable[str]) -> list[str]:
    """The flags of a roll's Experiences and helpers, where an ability reads them."""
    read = MACHINE.index(state).read if state.abilities.book.programs else ()
    paid = [PAID_EXPERIENCE + name for name in experiences if "experiences" in read]
    return paid + [helper_flag(who) for who in helpers if "helps" in read]


def _made_with(name: str | None, flags: Iterable[str]) -> tuple[str, ...]:
    wielded = (flag.removeprefix(WIELDING) for flag in flags if flag.startswith(WIELDING))
    return (name, *wielded) if name else ()


def of_roll(flags: Sequence[str], name: str | None) -> Facts:
    return {**_so(flags), "with": _made_with(name, flags)}


def kept_d20(check: ev.Check, edge: int) -> int | None:
    """With no edge, it is the first."""
    d20s = check.faces[: 2 if check.sides[:2] == (20, 20) else 1]
    return (max(d20s) if edge > 0 else min(d20s) if edge < 0 else d20s[0]) if d20s else None


def of_check(state: Combat, check: ev.Check, result: ev.Result | None = None) -> Facts:
    """Against one target, or else as a whole."""
    results = [result] if result else check.results
    success, first = any(r.success for r in results), results[0]
    flags = {
        "success": success,
        "failure": not success,
        "critical": any(r.critical for r in results),
        "with-hope": check.tone in (HOPE, CRITICAL),
        "with-fear": check.tone == FEAR,
        "advantage": first.edge > 0,
        "disadvantage": first.edge < 0,
        "extended": any(extended_flag(r.target) in check.flags for r in results),
    }
    hope, fear = check.faces[:2] or (None, None) if check.is_duality else (0, 0)
    face = 0 if check.is_duality else kept_d20(check, first.edge)
    numbers = {"total": first.total, "hope-face": hope, "fear-face": fear, "face": face}
    so = _so(flag for flag in flags if flags[flag])
    return {**of_roll(check.flags, check.name), **so, **_if_read(state, numbers)}


def of_faces(sides: tuple[int, ...], faces: tuple[int, ...]) -> Facts:
    return {
        "highest-face": max(faces, default=0),
        "lowest-face": min(faces, default=0),
        "top-faces": sum(face == top for face, top in zip(faces, sides, strict=False)),
    }


def of_damage_dice(state: Combat, dealt: ev.Dealt) -> Facts:
    faces, known = dealt.faces, dealt.amount is not None and len(dealt.faces) == len(dealt.sides)
    numbers = of_faces(dealt.sides, faces)
    found = _if_read(
        state, {**(numbers if known else dict.fromkeys(numbers)), "damage": dealt.amount}
    )
    if state.abilities.book.programs and not MACHINE.index(state).read.isdisjoint(_READ_FACES):
        return {**found, DAMAGE_FACES: tuple(map(str, sorted(faces))) if known else None}
    return found


def of_weapon(kind: str, types: Iterable[str], direct: bool) -> Facts:
    return _so([*types, *["direct"] * direct, *(() if kind in _NO_ATTACK else ("attack", kind))])


def of_blow(state: Combat, blow: ev.Blow) -> Facts:
    return {
        **restored(blow.facts),
        **of_weapon(blow.kind, blow.types, blow.direct),
        "with": _made_with(blow.name, (fact.name for fact in blow.facts)),
        **_if_read(state, {"damage": blow.amount}),
    }


def of_severity(hp: int) -> Facts:
    """Severe damage is Major too. Minor damage is that and no more."""
    return _so(
        ["minor"] if hp == 1 else [s for s in ("major", "severe") if hp >= HP_BY_SEVERITY[s]]
    )
