"""The table as an ASGI application."""

import asyncio
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from engine.kernel.errors import RefightError
from engine.table import calls, limits, pages
from engine.table.api import API
from engine.table.errors import not_found
from engine.table.guard import Guard
from engine.table.house import House
from engine.table.openapi import description
from engine.table.panels import PANELS
from engine.viewer import page as viewer


def application(house: House, hosts: Collection[str]) -> ASGIApp:
    rates = calls.Rates()

    def route(endpoint: calls.Endpoint) -> Route:
        async def respond(request: Request) -> Response:
            try:
                call = await calls.admitted(house, rates, endpoint, request)
                return await calls.handled(endpoint, call)
            except RefightError as error:
                if endpoint in pages.PAGES:
                    return _instead(house, request, error)
                return calls.refusal(error, calls.language_of(request))

        return Route(f"/t/{{key}}{endpoint.path}", respond, methods=[endpoint.method])

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        tidying = asyncio.create_task(_tidy(house))
        yield
        tidying.cancel()

    routes: list[BaseRoute] = [
        *map(route, (*API, *PANELS, *pages.PAGES)),
        Route("/openapi.json", lambda _: calls.as_json(description())),
        Route("/", lambda request: pages.refusal(not_found(), request, None)),
        # The modules name each other by these paths, on disk as well.
        Mount("/viewer/assets", StaticFiles(directory=viewer.ASSETS)),
        Mount("/table/assets", StaticFiles(directory=pages.ASSETS)),
    ]
    return Guard(Starlette(routes=routes, lifespan=lifespan), hosts)


def _instead(house: House, request: Request, error: RefightError) -> Response:
    """A player who was brought to another fight follows the link there."""
    link = house.links.find(request.path_params["key"])
    if link and not link.is_gm and request.path_params.get("fight") not in (None, link.fight):
        return RedirectResponse(f"/t/{link.key}/")
    return pages.refusal(error, request, f"/t/{link.key}/" if link and link.is_gm else None)


async def _tidy(house: House) -> None:
    while True:
        await asyncio.sleep(limits.IDLE_SECONDS / 4)
        await run_in_threadpool(house.tidy)
