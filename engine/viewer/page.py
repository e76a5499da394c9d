"""One HTML file: the content, with the styles and scripts inlined under a strict policy."""

from base64 import b64encode
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING

from jinja2 import Environment, StrictUndefined
from markupsafe import Markup

from engine.kernel.history import History
from engine.kernel.messages import ENGLISH, Language, msg
from engine.kernel.names import printable
from engine.viewer.audience import Audience
from engine.viewer.board import Board
from engine.viewer.content import Fights, content, title_of

if TYPE_CHECKING:
    from engine.simulation.chances import Chances

_ASSETS = Path(__file__).parent / "assets"
_STYLES = ("theme", "layout", "board", "story")
# They share one scope, and each uses only those before it until `app` starts the page.
_SCRIPTS = (
    *("dom", "model", "words", "cards", "scene", "chart", "chances"),
    *("story", "why", "controls", "app"),
)


def page(
    fights: Fights,
    language: Language = ENGLISH,
    audience: Audience | None = None,
    chances: "Sequence[Chances]" = (),
) -> bytes:
    """The page, by default the GM's. It opens in `language`, on the first fight.

    `chances` has an entry for each fight's current line of play, or none.
    """
    audience = audience or Audience(fights[0][1].game)
    style = "".join(_read(f"{name}.css") for name in _STYLES)
    script = "".join(_read(f"{name}.js") for name in _SCRIPTS)
    environment = Environment(autoescape=True, undefined=StrictUndefined)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    html = environment.from_string(_read("page.html")).render(
        lang=language.code,
        title=printable(language.say(title_of(*fights[0], audience))),
        no_script=language.say(msg("This page needs JavaScript. Open it in a browser.")),
        content=content(fights, audience, chances),
        style=Markup(style),
        style_hash=_hash(style),
        script=Markup(script),
        script_hash=_hash(script),
    )
    return f"{html}\n".encode()


def players_of(history: History, sides: Sequence[str] = ()) -> Audience:
    """The audience of `--player`."""
    return history.game.part(Board).players(history.game, history.state, sides)


def _read(name: str) -> str:
    return (_ASSETS / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
