"""The table's pages: the list of fights, a fight, and a refusal."""

from functools import cache
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from jinja2 import Template
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from engine import catalogue
from engine.kernel.errors import RefightError
from engine.kernel.messages import ENGLISH, msg
from engine.session.discretion import audience_of
from engine.table.calls import Call, Endpoints, status_of
from engine.table.labels import LABELS
from engine.table.room import seat_at
from engine.viewer.content import frame
from engine.viewer.page import STYLES, templates
from engine.viewer.texts import Texts

PAGES = Endpoints()
ASSETS = Path(__file__).parent / "assets"


@cache
def _template(name: str) -> Template:
    return templates(ASSETS).get_template(name)


@cache
def _labels() -> dict[str, list[str]]:
    languages = [catalogue.language(code) for code in catalogue.LANGUAGES]
    return {key: [each.say(words) for each in languages] for key, words in LABELS.items()}


def _page(name: str, call: Call, **values: Any) -> Response:
    link = call.link
    seat = None if link.is_gm else link.combatants
    table = {"root": f"/t/{link.key}", "fight": call.request.path_params.get("fight"), "seat": seat}
    html = _template(name).render(
        lang="en",
        is_chosen=False,
        title="Refight",
        no_script=ENGLISH.say(msg("This page needs JavaScript. Open it in a browser.")),
        styles=STYLES,
        table=table | {"labels": _labels()},
        **values,
    )
    return HTMLResponse(html.encode(errors="replace"))


@PAGES.at("GET", "/", seated=True)
def home(call: Call) -> Response:
    if call.link.fight is not None:
        return RedirectResponse(f"/t/{call.link.key}/fights/{quote(call.link.fight, safe='')}")
    return _page("home.html", call)


@PAGES.at("GET", "/fights/{fight}", seated=True)
def fight(call: Call) -> Response:
    """It holds no step. Those come by its stream."""
    history, texts = call.history(), Texts()
    found = frame(audience_of(history, seat_at(history, call.link)), texts)
    tables: dict[str, Any] = {"names": [], "pieces": [], "rules": [], "steps": []}
    content = found | tables | {"texts": texts.table(), "plays": [{"index": 0}]}
    return _page("fight.html", call, content=content)


def refusal(error: RefightError, request: Request, home: str | None) -> Response:
    asked = request.headers.get("accept-language", "")
    language = catalogue.language("pt" if asked.lower().startswith("pt") else "en")
    lines = [language.say(words) for words in (error.message, error.hint, *error.notes) if words]
    html = _template("refusal.html").render(
        lang=language.code,
        file=PurePath(error.place.file).name,
        lines=lines,
        home=home,
        back=language.say(LABELS["fights"]),
    )
    return HTMLResponse(html.encode(errors="replace"), status_of(error))
