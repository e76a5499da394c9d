"""What the table's own pages ask for. It is no part of the API, and may change with them."""

from typing import Any, NamedTuple

import segno
from attrs import field, frozen

from engine.importers import shelf
from engine.importers.part import formats
from engine.installed import working_games
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import Keyword, Language, msg
from engine.kernel.names import fold
from engine.kernel.seats import GM, Seat
from engine.script.lines import read_intent
from engine.script.scan import Names
from engine.session.answers import head_of
from engine.session.completion import complete
from engine.session.dice_requests import Request, written
from engine.session.discretion import Discretion
from engine.table import arguing, keypad
from engine.table.api import stocked
from engine.table.calls import Call, Endpoints
from engine.table.errors import not_found
from engine.table.forms import Values, line_of
from engine.table.openings import sample_titles, starters
from engine.table.pad import Pad, Taps
from engine.table.paperwork import adjusting, declaration, forms_of, paperwork
from engine.table.room import seat_at
from engine.viewer.board import Board
from engine.viewer.reasons import reasons
from engine.viewer.texts import Texts

PANELS = Endpoints()
_FIGHT = "/panels/{fight}"
#: Of the records that fit a search.
_SHOWN = 60


@frozen
class Asked:
    """The little that most panels are asked with."""

    text: str = ""
    step: int = 0
    who: str | None = None
    form: str = ""
    values: Values = field(factory=dict)


@PANELS.at("POST", "/panels")
def beginnings(call: Call) -> object:
    say = call.language.say
    games = [
        {
            "system": game.name,
            "name": say(board.name),
            "starters": list(starters(game)),
            "sides": {side: say(words) for side, words in board.headings.items()},
        }
        for game in working_games()
        for board in [game.part(Board)]
    ]
    return {"games": games, "samples": sample_titles()}


@PANELS.at("POST", f"{_FIGHT}/pad", seated=True)
def pad(call: Call) -> object:
    room, desk = call.room, call.room.aside()
    history, language = desk.history, call.language
    seat = seat_at(history, call.link)
    found: dict[str, Any] = {"head": head_of(history)}
    if waiting := desk.to_roll(seat):
        ways = keypad.keypad(history.game, waiting.request, language)
        is_own = seat in (GM, waiting.seat)
        line = written(history.game, waiting.request.so_far, language) if is_own else ""
        return found | {"keypad": ways | {"line": line}}
    return found | Pad(history, seat, room.moves(history, seat), language).after(call.read(Taps))


class _Typing(NamedTuple):
    history: History
    language: Language
    seat: Seat
    request: Request | None
    begun: bool = True
    has_words: bool = False

    def names(self) -> Names:
        if self.seat.is_gm:
            return Names(self.history.game, self.history.state)
        return Discretion(self.history, self.seat).names()


def _typing(call: Call) -> _Typing:
    desk = call.room.aside()
    seat = seat_at(desk.history, call.link)
    waiting = desk.to_roll(seat)
    return _Typing(desk.history, call.language, seat, waiting.request if waiting else None)


@PANELS.at("POST", f"{_FIGHT}/complete", seated=True)
def completions(call: Call) -> object:
    typed, words = complete(_typing(call), call.read(Asked).text)
    return {"typed": typed, "words": words[:_SHOWN]}


@PANELS.at("POST", f"{_FIGHT}/outcomes", seated=True)
def outcomes(call: Call) -> object:
    names = _typing(call).names()
    command = read_intent(call.read(Asked).text, names).command
    return keypad.lacking(names.game, command, call.language)


@PANELS.at("POST", f"{_FIGHT}/paperwork")
def forms(call: Call) -> object:
    return paperwork(call.history(), call.language)


@PANELS.at("POST", f"{_FIGHT}/line")
def filled_form(call: Call) -> object:
    asked, game = call.read(Asked), call.room.game
    if asked.form not in forms_of(game):
        raise not_found()
    return {"line": line_of(game, forms_of(game)[asked.form], asked.values)}


@PANELS.at("POST", f"{_FIGHT}/adjust")
def adjust(call: Call) -> object:
    asked = call.read(Asked)
    return {"ways": adjusting(call.history(), asked.who, asked.text)}


@PANELS.at("POST", f"{_FIGHT}/check")
def check(call: Call) -> object:
    """What a script would give, with nothing stored."""
    desk = stocked(call).aside()
    with call.house.reporting():
        return desk.send({"script": call.read(Asked).text}, desk.turn(call.language))


@PANELS.at("POST", f"{_FIGHT}/ability")
def ability(call: Call) -> object:
    asked = call.read(Asked)
    return {"script": declaration(asked.who, asked.form, asked.text)}


@PANELS.at("POST", f"{_FIGHT}/library")
def library(call: Call) -> object:
    say, system, wanted = (
        call.language.say,
        call.room.game.name,
        fold(call.read(Asked).text).split(),
    )
    shelves = [*shelf.libraries(formats()), *call.house.libraries()]
    rows = {
        (kind, name): {"name": name, "kind": say(Keyword(kind)), "has": [a.name for a in abilities]}
        for each in shelves
        for kind, name, abilities in call.house.rows(each, system)
    }
    found = [
        row
        for (kind, name), row in sorted(rows.items(), key=lambda pair: fold(pair[0][1]))
        if all(word in fold(f"{name} {kind} {row['kind']} {row['has']}") for word in wanted)
    ]
    found.sort(key=lambda row: not all(word in fold(str(row["name"])) for word in wanted))
    return {"records": found[:_SHOWN], "found": len(found), "names": sorted({n for _, n in rows})}


@PANELS.at("POST", f"{_FIGHT}/reasons")
def step_reasons(call: Call) -> object:
    with call.house.reporting():
        return reasons(call.history(), call.read(Asked).step, Texts().whole)


@PANELS.at("POST", f"{_FIGHT}/editable")
def editable(call: Call) -> object:
    return arguing.editable(call.history(), call.read(Asked).step, call.language)


@PANELS.at("POST", f"{_FIGHT}/whatif")
def what_if(call: Call) -> object:
    history = call.history()
    with call.house.reporting():
        found = arguing.tried(history, call.read(arguing.Edit), call.language)
    return found | {"head": head_of(history)}


@PANELS.at("POST", f"{_FIGHT}/branches")
def branches(call: Call) -> object:
    return {"branches": arguing.tree(call.history(), call.language)}


@PANELS.at("POST", f"{_FIGHT}/branch")
def branch(call: Call) -> object:
    history = call.history()
    with call.house.reporting():
        return arguing.against_branch(history, call.read(Asked).text) | {"head": head_of(history)}


@PANELS.at("POST", f"{_FIGHT}/code")
def qr_code(call: Call) -> object:
    if len(text := call.read(Asked).text) > 500:
        raise InputError(msg("This is larger than the limit of {most} bytes.", most=500))
    return {"image": segno.make_qr(text, error="m").svg_data_uri(light="#fff", omitsize=True)}


@PANELS.at("POST", f"{_FIGHT}/guests")
def guests(call: Call) -> object:
    """The players of other fights who are in this one too. With `text`, that fight's come over."""
    house, here, source = call.house, call.history().state.vitals, call.read(Asked).text
    found = {
        each.id: (each.title, own)
        for each in house.folder.outlines()
        if each.id != call.fight and each.system == call.room.game.name
        if (
            own := [
                s
                for s in house.links.of(each.id)
                if s.combatants and set(s.combatants) <= set(here)
            ]
        )
    }
    if source in found:
        links = found.pop(source)[1]
        house.links.move(links, call.fight)
        house.dismiss(links)
    return {
        "guests": [
            {
                "fight": fight,
                "title": title or fight,
                "names": [w for s in own for w in s.combatants],
            }
            for fight, (title, own) in found.items()
        ]
    }
