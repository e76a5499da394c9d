"""A row of a party sheet -> a character and their Stand."""

import re
from collections.abc import Collection, Iterator

from engine.commands.stand import RANK, AddCharacter, AddStand
from engine.importers.party_sheet.cells import Cell, Cells, agreed
from engine.importers.party_sheet.characters import Party
from engine.importers.party_sheet.headings import Heading
from engine.kernel.messages import Message, msg
from engine.kernel.records import Command

#: The side of everyone on a sheet that has no column for it.
SIDE = "party"
_STAND_FIELDS = ("power", "power bonus", "speed", "speed bonus", "dur", "stand attack")
_RANKED = re.compile(
    rf"([{RANK.replace('/', '').lower()}])(?: ?\(? ?([+-] ?\d+|(?<=[ (])\d+) ?\)?)?"
)


def commands(name: str, cells: Cells) -> Iterator[Command]:
    side = cells.need("side").name() if cells.has_column("side") else SIDE
    hp, hp_max = _track(cells, "hp")
    est, est_max = _track(cells, "est", halves=True)
    ene, ene_max = _track(cells, "ene", halves=True)
    own = cells.get("user attack") or cells.get("attack")
    agi, attack = cells.need("agi").whole(), own.whole() if own else 0
    yield AddCharacter(name, side, hp, agi, est, ene, hp_max, est_max, ene_max, attack)
    if not cells.get("stand") and all(c.key == "0" for _, c in cells.every(*_STAND_FIELDS)):
        return
    stand = cells.need("stand").name()
    (power, power_bonus), (speed, speed_bonus) = _rank(cells, "power"), _rank(cells, "speed")
    dur, dur_max = _track(cells, "dur")
    if cells.get("attack") and not cells.has_column("stand attack") and own:
        raise own.wrong(
            msg(
                "That could be the user's bonus or the Stand's."
                ' Head the column "User attack" or "Stand attack".'
            )
        )
    attack = cells.wholes("stand attack").get("stand attack", 0)
    yield AddStand(name, stand, power, speed, dur, power_bonus, speed_bonus, dur_max, attack)


def _track(cells: Cells, field: str, halves: bool = False) -> tuple[int, int | None]:
    """What is left, and the maximum if it is more."""
    found = cells.every(field)
    now: list[tuple[Cell, int]] = []
    most: list[tuple[Cell, int]] = []
    beside_now = any(heading.part in ("now", "left") for heading, _ in found)
    for heading, cell in found:
        if heading.part == "marked":
            raise cell.wrong(msg("This system counts what is left, not what is marked."))
        first, second = cell.gauge(halves)
        if second is not None:
            most.append((cell, second))
        is_most = second is None and (heading.part == "max" or (beside_now and not heading.part))
        (most if is_most else now).append((cell, first))
    value, maximum = agreed(now), agreed(most)
    value = maximum if value is None else value
    if value is None:
        raise cells.missing(field)
    return value, None if maximum == value else maximum


def _rank(cells: Cells, field: str) -> tuple[str, int | None]:
    cell, apart = cells.need(field), cells.get(f"{field} bonus")
    found = _RANKED.fullmatch(cell.key)
    if not found:
        raise cell.wrong(msg("Here goes a rank from E to S, perhaps with its bonus, as in C +2."))
    bonuses = [(cell, cell.number(found[2]))] if found[2] else []
    return found[1].upper(), agreed([*bonuses, *([(apart, apart.whole())] if apart else [])])


def _remarks(headings: Collection[Heading | None]) -> Iterator[Message]:
    if Heading("side") not in headings:
        yield msg('No column gives a side, so everyone is on the side "{side}".', side=SIDE)


PARTY = Party(
    fields={
        "side": "team|time|equipe|faction|faccao|grupo",
        "agi": "agility|agilidade",
        "est": "stamina|estamina",
        "ene": "energy|energia",
        "attack": "atk|attack bonus|bonus ataque|acerto",
        "user attack": "ataque usuario|ataque personagem|character attack",
        "stand": "stand name|nome stand",
        "power": "destructive power|stand power|poder stand",
        "power bonus": "bonus poder|bonus poder destrutivo",
        "speed": "vel|stand speed|velocidade stand",
        "speed bonus": "bonus velocidade",
        "dur": "durability|durabilidade|stand dur|dur stand",
        "stand attack": "ataque stand|stand atk|acerto stand",
    },
    telling=("agi", "est", "ene", "dur", "stand"),
    tracks=("est", "ene", "dur"),
    yields={"attack": "user attack"},
    commands=commands,
    remarks=_remarks,
    side="side",
)
