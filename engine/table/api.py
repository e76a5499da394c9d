"""The HTTP API, which `docs/reference/http.md` and `openapi.py` describe."""

from asyncio import get_running_loop
from contextlib import suppress
from functools import partial
from io import BytesIO
from typing import Any
from urllib.parse import quote

from attrs import frozen
from sse_starlette import EventSourceResponse, ServerSentEvent
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from engine.exporters.formats import FORMATS, Export
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.messages import Language, msg
from engine.kernel.names import suggest
from engine.moves import seat_of
from engine.narration.problems import problem_json
from engine.session.requests import only_reads
from engine.store.log import encode
from engine.table import limits
from engine.table.calls import Call, Endpoints
from engine.table.errors import not_found
from engine.table.folder import Outline
from engine.table.links import Link
from engine.table.openings import Opening, opened
from engine.table.room import Room, speaking
from engine.table.screens import Screen
from engine.table.uploads import take_file

API = Endpoints()
_FIGHT = "/api/fights/{fight}"
#: The suffix of each download.
DOWNLOADS = {
    "log": "fightlog",
    "fight": "fight",
    "jsonl": "jsonl",
    "html": "html",
    "markdown": "md",
}
_PING_SECONDS = 10


def _outline(each: Outline, language: Language) -> dict[str, Any]:
    own = each._asdict()
    error = own.pop("error")
    problems = [problem_json(error, language) | {"file": None}] if error else []
    return own | {"sides": dict(each.sides), "errors": problems}


@API.at("GET", "/api/fights", seated=True)
def list_fights(call: Call) -> object:
    """List the fights, the latest first. A player's link gets the id of its own."""
    if not call.link.is_gm:
        return {"fights": [{"id": call.link.fight}]}
    return {"fights": [_outline(each, call.language) for each in call.house.folder.outlines()]}


def _fresh(call: Call, fight: str) -> str:
    """A removed fight of the same name may have left links behind."""
    call.house.links.revoke(call.house.links.of(fight))
    return fight


@API.at("POST", "/api/fights")
def start_fight(call: Call) -> object:
    """Start a fight."""

    def earlier(fight: str) -> Fight:
        return Fight.open(call.house.folder.log_of(fight))

    with call.house.reporting():
        history = opened(call.read(Opening), earlier)
    return {"fight": _fresh(call, call.house.folder.add(history))}


@API.at("POST", "/api/files", most=limits.UPLOAD_BYTES)
def upload(call: Call) -> object:
    """Take in a file. With `lines`, a script is given back, and not made a fight."""
    name, is_in_a_fight = call.query("name"), call.query("lines") == "true"
    with call.house.reporting():
        found = take_file(call.house.folder, name, call.body, call.language, is_in_a_fight)
    return found | {"fight": found["fight"] and _fresh(call, found["fight"])}


def stocked(call: Call) -> Room:
    """The room, with what `add` may take from."""
    room = call.room
    if call.link.is_gm:
        room.stock(call.house.libraries())
    return room


@API.at("POST", _FIGHT, seated=True)
def send(call: Call) -> object:
    """Send one request of the pipe's protocol."""
    request = call.data
    if not only_reads(request):
        return stocked(call).send(call.link, request, call.language)
    desk = call.room.aside()
    request.pop("key", None)
    request = speaking(desk.history, call.link, request)
    if request["request"] in ("state", "moves"):
        return desk.send(request, desk.turn(call.language))
    with call.house.reporting():
        return desk.send(request, desk.turn(call.language))


class _Stream(EventSourceResponse):
    """However it ends, its screen leaves the room."""

    def __init__(self, room: Room, screen: Screen) -> None:
        ping = partial(ServerSentEvent, "{}", event="ping")
        super().__init__(
            screen.messages(),
            ping=_PING_SECONDS,
            ping_message_factory=ping,
            send_timeout=3 * _PING_SECONDS,
        )
        self._leave = partial(room.leave, screen)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            with suppress(TimeoutError, OSError):
                await super().__call__(scope, receive, send)
        finally:
            get_running_loop().run_in_executor(None, self._leave)


@API.at("GET", f"{_FIGHT}/events", seated=True)
def events(call: Call) -> object:
    """Follow a fight: an `answer` with its state, and then one for each change."""
    room = call.room

    async def stream() -> Response:
        screen = Screen(call.link, call.language, call.query("board") == "true")
        await run_in_threadpool(room.enter, screen)
        # It may have been revoked while a long fight was being told.
        if call.house.links.find(call.link.key) != call.link:
            await run_in_threadpool(room.leave, screen)
            raise not_found()

        return _Stream(room, screen)

    return stream()


@API.at("GET", f"{_FIGHT}/export")
def export(call: Call) -> object:
    """Download a fight."""
    form, is_for_players = call.query("to") or "log", call.query("player") == "true"
    if form not in DOWNLOADS or (form == "log" and is_for_players):
        message = msg('There is no download "{name}".', name=form[:80])
        raise InputError(message, suggest(form, DOWNLOADS))
    history, out = call.history(), BytesIO()
    sides = call.request.query_params.getlist("side")
    with call.house.reporting():
        if form == "log":
            out.write(encode(history)[0])
        else:
            fights = [(f"{call.fight}.fightlog", history)]
            FORMATS[form](Export(fights, call.language, is_for_players, sides=sides), out)
    # A file's name may give the plot away.
    name = quote(f"{'fight' if is_for_players else call.fight}.{DOWNLOADS[form]}", safe="")
    headers = {"content-disposition": f"attachment; filename*=UTF-8''{name}"}
    return Response(out.getvalue(), headers=headers, media_type="application/octet-stream")


@frozen
class Seating:
    combatants: tuple[str, ...] = ()


def _seat(call: Call, link: Link) -> dict[str, Any]:
    own = {"id": link.id, "combatants": link.combatants, "path": f"/t/{link.key}/"}
    return own | {"screens": call.room.watching(link)}


@API.at("GET", f"{_FIGHT}/seats")
def list_seats(call: Call) -> object:
    """List the players' links."""
    seats = [_seat(call, link) for link in call.house.links.of(call.fight)]
    return {"seats": seats, "addresses": call.house.addresses}


@API.at("POST", f"{_FIGHT}/seats")
def add_seat(call: Call) -> object:
    """Make a link for whoever plays these combatants. With none, it only watches."""
    seat = seat_of(call.history(), call.read(Seating).combatants)
    return _seat(call, call.house.links.add(call.fight, seat.combatants))


@API.at("DELETE", f"{_FIGHT}/seats/{{seat}}")
def revoke_seat(call: Call) -> object:
    """Revoke a player's link, and end its streams."""
    wanted = call.request.path_params["seat"]
    if not (links := [link for link in call.house.links.of(call.fight) if link.id == wanted]):
        raise not_found()
    call.house.links.revoke(links)
    call.house.dismiss(links)
    return {}


@API.at("DELETE", "/api/link")
def renew_link(call: Call) -> object:
    """Replace the GM's link."""
    call.house.links.revoke([call.link])
    call.house.dismiss([call.link])
    return {"path": f"/t/{call.house.links.gm.key}/"}


@frozen
class Simulating:
    runs: int = 200


@API.at("POST", f"{_FIGHT}/simulation")
def simulate(call: Call) -> object:
    """Start a simulation from where the fight stands."""
    runs, history = call.read(Simulating).runs, call.history()
    return call.house.studies.start(call.fight, history, runs, call.language).status


@API.at("GET", f"{_FIGHT}/simulation")
def simulation(call: Call) -> object:
    """Get the latest simulation's progress, or its report."""
    study = call.house.studies.latest.get(call.fight)
    return dict(study.status) if study else {"status": "none"}


@API.at("DELETE", f"{_FIGHT}/simulation")
def cancel_simulation(call: Call) -> object:
    """Cancel the simulation."""
    if study := call.house.studies.latest.get(call.fight):
        study.cancel()
    return simulation(call)
