"""From an HTTP request to a handler and back: its link, its limits, its body and its errors."""

import json
from collections.abc import Callable
from http import HTTPStatus
from pathlib import PurePath
from time import monotonic
from typing import Any, NamedTuple, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response

from engine import catalogue
from engine.kernel.errors import INCONSISTENT, InputError, RefightError, malformed
from engine.kernel.history import History
from engine.kernel.messages import Language, msg
from engine.narration.problems import problem_json
from engine.script.os_errors import cause_of
from engine.session.seating import senseless
from engine.store.json_text import parse_json
from engine.store.plain import Misshapen, from_dict
from engine.table import limits
from engine.table.errors import Denied, not_found, too_many
from engine.table.house import House
from engine.table.links import Link
from engine.table.room import Room

T = TypeVar("T")


class Call(NamedTuple):
    """A request whose link may make it."""

    house: House
    link: Link
    language: Language
    request: Request
    body: bytes

    @property
    def fight(self) -> str:
        return str(self.request.path_params["fight"])

    @property
    def room(self) -> Room:
        return self.house.room(self.fight)

    def history(self) -> History:
        """A copy of the fight as it stands."""
        return self.room.aside().history

    def query(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    @property
    def data(self) -> dict[str, Any]:
        try:
            data = parse_json(self.body.decode("utf-8-sig").strip() or "{}")
        except UnicodeDecodeError:
            data = None
        if not isinstance(data, dict):
            raise _unreadable()
        return data

    def read(self, shape: type[T]) -> T:
        try:
            found: T = from_dict(self.data, shape)
        except Misshapen as error:
            raise malformed(f"{error!s:.300}") from None
        return found


def _unreadable() -> InputError:
    return InputError(msg("The body of a request is one JSON object, in UTF-8."))


#: It gives a response, data to send as JSON, or for the loop a coroutine that gives either.
Handler = Callable[[Call], Any]


class Endpoint(NamedTuple):
    method: str
    path: str
    handler: Handler
    #: Whether a player's link may call it, for its own fight.
    seated: bool
    most_bytes: int


class Endpoints(list[Endpoint]):
    def at(
        self, method: str, path: str, *, seated: bool = False, most: int = limits.REQUEST_BYTES
    ) -> Callable[[Handler], Handler]:
        def add(handler: Handler) -> Handler:
            self.append(Endpoint(method, path, handler, seated, most))
            return handler

        return add


class Rates:
    """Each link has a store of requests, which fills with time."""

    def __init__(self) -> None:
        self._left: dict[str, tuple[float, float]] = {}

    def spend(self, link: Link) -> None:
        now = monotonic()
        left, then = self._left.get(link.key, (limits.BURST, now))
        left = min(limits.BURST, left + (now - then) * limits.RATE)
        if left < 1:
            raise too_many(msg("A link makes at most {most} requests a second.", most=limits.RATE))
        self._left[link.key] = left - 1, now


def language_of(request: Request) -> Language:
    code = request.query_params.get("lang")
    return catalogue.language(code if code in catalogue.LANGUAGES else "en")


async def admitted(house: House, rates: Rates, endpoint: Endpoint, request: Request) -> Call:
    link, fight = house.links.find(request.path_params["key"]), request.path_params.get("fight")
    if link is None or not (link.is_gm or fight in (None, link.fight)):
        raise not_found()
    rates.spend(link)
    if not (link.is_gm or endpoint.seated):
        raise Denied(HTTPStatus.FORBIDDEN, msg("Only the GM can send this."))
    return Call(
        house, link, language_of(request), request, await _body(request, endpoint.most_bytes)
    )


async def _body(request: Request, most: int) -> bytes:
    body = bytearray()
    declared = request.headers.get("content-length", "")
    if not (declared.isdecimal() and int(declared) > most):
        try:
            async for piece in request.stream():
                if len(body) + len(piece) > most:
                    break
                body += piece
            else:
                return bytes(body)
        except ClientDisconnect:
            raise _unreadable() from None
    message = msg("This is larger than the limit of {most} bytes.", most=most)
    raise Denied(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, message)


async def handled(endpoint: Endpoint, call: Call) -> Response:
    """In a thread, since the rules and the disk would hold every stream up."""

    def work() -> Any:
        try:
            found = endpoint.handler(call)
        except OSError as error:
            raise InputError(
                msg("The table's folder cannot be used: {cause}", cause=cause_of(error))
            ) from None
        except INCONSISTENT as error:
            raise senseless(error, call.link.is_gm) from error
        return as_json(found) if isinstance(found, dict | list) else found

    found = await run_in_threadpool(work)
    response: Response = found if isinstance(found, Response) else await found
    return response


def as_json(data: object, status: int = HTTPStatus.OK) -> Response:
    return Response(json.dumps(_without_folders(data)), status, media_type="application/json")


def _without_folders(data: Any) -> Any:
    """A file's name says which it is, and its folders are nobody's business."""
    for key in ("errors", "notices") if isinstance(data, dict) else ():
        for problem in data.get(key) or ():
            problem["file"] = problem["file"] and PurePath(problem["file"]).name
    return data


def status_of(error: RefightError) -> HTTPStatus:
    return error.status if isinstance(error, Denied) else HTTPStatus.BAD_REQUEST


def refusal(error: RefightError, language: Language) -> Response:
    return as_json({"errors": [problem_json(error, language)]}, status_of(error))
