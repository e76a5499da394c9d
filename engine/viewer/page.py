"""One HTML file: the content, with the styles and scripts inlined under a strict policy."""

import re
from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from engine.kernel.history import History
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.names import printable
from engine.viewer.audience import Audience
from engine.viewer.board import Board
from engine.viewer.content import Fights, content, title_of

if TYPE_CHECKING:
    from engine.simulation.chances import Chances

ASSETS = Path(__file__).parent / "assets"
STYLES = ("theme", "layout", "board", "story")
# In one file they share a scope, so no two have the same name at their top level.
_MODULES = (
    *("dom", "settings", "model", "pairs", "words", "cards", "scene", "map", "comparison"),
    *("board", "chart", "chances", "story", "why", "controls", "place", "app"),
)
_LINKS = re.compile(r'^import \{[^}]*\} from "[^"]*";\n|^export ', re.MULTILINE)


def page(
    fights: Fights,
    language: Language | None = None,
    audience: Audience | None = None,
    chances: "Sequence[Chances]" = (),
    explained: int | None = None,
) -> bytes:
    """The page, by default the GM's. It opens on the first fight.

    It starts in `language`, or else in the browser's. `chances` has an entry for each fight's
    current line of play, or none.
    """
    audience = audience or Audience(fights[0][1].game)
    style = "".join(_read(f"{name}.css") for name in STYLES)
    script = "".join(_LINKS.sub("", _read(f"{name}.js")) for name in _MODULES)
    is_chosen, language = language is not None, language or ENGLISH
    html = (
        templates()
        .get_template("page.html")
        .render(
            lang=language.code,
            is_chosen=is_chosen,
            title=printable(language.say(title_of(*fights[0], audience))),
            no_script=language.say(msg("This page needs JavaScript. Open it in a browser.")),
            content=content(fights, audience, chances, explained=explained),
            style=Markup(style),
            style_hash=_hash(style),
            script=Markup(script),
            script_hash=_hash(script),
        )
    )
    return f"{html}\n".encode()


def templates(*folders: Path) -> Environment:
    loader = FileSystemLoader([*folders, ASSETS])
    environment = Environment(loader=loader, autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


def players_of(history: History, sides: Sequence[str] = ()) -> Audience:
    """The audience of `--player`."""
    return history.game.part(Board).players(history.game, history.state, sides)


def _read(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
