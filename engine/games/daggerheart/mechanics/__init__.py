"""Our own declarations of published cards, features and gear, by their owner and name.

They hold no published text. The user brings that, and `add` checks that it is the same card.
"""

import re
import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from textwrap import indent

from attrs import frozen

from engine.kernel.names import fold
from engine.script.tokens import quote

AUTOMATIC, CONFIRMED, STORY, PARTIAL, MANUAL = (
    "automatic",
    "confirmed",
    "story",
    "partial",
    "manual",
)
CLASSES = (AUTOMATIC, CONFIRMED, STORY, PARTIAL, MANUAL)
#: A file's name starts with its group.
GROUPS = ("cards", "features", "gear", "adversaries", "environments")
_FOLDER = Path(__file__).parent


@frozen
class Mechanic:
    """In quotes, `$owner` stands for the one who has it, and `$item` for the record it is on."""

    group: str
    #: The records that have it.
    of: tuple[str, ...]
    name: str
    #: The lines of its ability.
    does: str = ""
    #: Script lines that have to come before it, such as its countdown.
    first: tuple[str, ...] = ()
    #: Whether it changes no number, beyond any cost.
    story: bool = False
    #: What the table has to judge before it is used, where no `confirm` line asks that.
    judged: str = ""
    #: What is left to the table.
    left: str = ""

    @property
    def status(self) -> str:
        if self.story:
            return STORY
        if self.left or not self.does:
            return PARTIAL if self.does else MANUAL
        return CONFIRMED if self.judged or re.search(r'\bconfirm "', self.does) else AUTOMATIC

    @property
    def summons(self) -> list[str]:
        return list(dict.fromkeys(re.findall(r'\bsummon [^"\n]*"([^"]+)"', self.does)))

    def body(self, owner: str, item: str) -> str:
        return _filled(self.does, owner, item).strip()

    def lines(self, owner: str, item: str, name: str = "", more: str = "") -> Iterator[str]:
        """As a script has them. `more` are further lines of the ability."""
        yield from (_filled(line, owner, item) for line in self.first)
        if body := "\n".join(filter(None, (more, self.body(owner, item)))):
            yield f"ability {quote(owner)} {quote(name or self.name)}:\n{indent(body, '  ')}"


def _filled(text: str, owner: str, item: str) -> str:
    names = {"$owner": owner, "$item": item}

    def quoted(found: re.Match[str]) -> str:
        return quote(re.sub(r"\$(?:owner|item)", lambda word: names[word[0]], found[1]))

    return re.sub(r'"([^"\n]*)"', quoted, text)


def key(name: str) -> str:
    """Straight and curly apostrophes are the same."""
    return fold(name).replace("’", "'")


@cache
def of_group(group: str) -> tuple[Mechanic, ...]:
    files = sorted(_FOLDER.glob(f"{group}*.toml"))
    rows = (
        row for file in files for row in tomllib.loads(file.read_text(encoding="utf-8"))["entry"]
    )
    return tuple(_mechanic(group, **row) for row in rows)


def _mechanic(group: str, of: str | list[str], **row: object) -> Mechanic:
    owners = (of,) if isinstance(of, str) else tuple(of)
    first: tuple[str, ...] = tuple(row.pop("first", ()))  # type: ignore[arg-type]
    return Mechanic(group, owners, **{"name": owners[0], **row}, first=first)  # type: ignore[arg-type]


@cache
def by_name(group: str) -> Mapping[tuple[str, str], Mechanic]:
    return {(key(of), key(each.name)): each for each in of_group(group) for of in each.of}


@cache
def by_owner(group: str) -> Mapping[str, list[Mechanic]]:
    found: dict[str, list[Mechanic]] = {}
    for (of, _), each in by_name(group).items():
        found.setdefault(of, []).append(each)
    return found
