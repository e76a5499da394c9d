"""Fantasy Statblocks and BeastVault: YAML in a Markdown fence, in front matter or by itself."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from engine.games.daggerheart.importers.entries import SYSTEM
from engine.games.daggerheart.importers.stat_blocks import blocks
from engine.importers.document import Document
from engine.importers.result import Entry, Imported
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg
from engine.script.text import lines

if TYPE_CHECKING:
    from yaml import Node

_FENCE = re.compile(r"([ \t>]*+)(`{3,}+|~{3,}+)[ \t]*+([\w-]*+)[ \t]*+")
_NAME = re.compile(r"^[- ]*name:[ \t]*+(.{1,200})", re.MULTILINE | re.IGNORECASE)
_STAT = re.compile(r"^[- ]*(?:difficulty|atk|feats):", re.MULTILINE | re.IGNORECASE)
_BLOCK_CHARACTERS = 1_000_000
_DEPTH, _CHARACTERS_A_VALUE = 8, 20


class _Unfolded(Exception):
    pass


class _Budget:
    """How many values a file may come to. Without aliases, each takes a character or more."""

    def __init__(self, text: str) -> None:
        self.left = limits.ALIASED_VALUES + len(text)

    def spend(self, node: "Node") -> None:
        self.left -= 1 + len(node.value) // _CHARACTERS_A_VALUE * isinstance(node.value, str)
        if self.left < 0:
            raise _Unfolded


def read(document: Document) -> Imported | None:
    if document.json is not None:
        return None
    entries: list[Entry] = []
    budget = _Budget(document.text)
    for line, text in _blocks([each.replace("\xa0", " ") for each in lines(document.text)]):
        try:
            entries += _entries(text, line, len(entries) + 1, budget)
        except _Unfolded:
            raise InputError(
                msg(
                    "The YAML aliases of this file unfold to more than {most} values.",
                    most=limits.ALIASED_VALUES,
                ),
                msg("Write the values out, or use fewer aliases."),
            ).at(line=line) from None
    return Imported(SYSTEM, tuple(entries)) if entries else None


def _blocks(rows: list[str]) -> Iterator[tuple[int, str]]:
    """Each block's text, with the number of its first line."""
    at, found = next((n for n, row in enumerate(rows) if row.strip()), 0), False
    if rows[at].rstrip() == "---":
        end = next((n for n in range(at + 1, len(rows)) if rows[n].rstrip() == "---"), len(rows))
        # Front matter that only says `statblock: inline` points to a fence below.
        if found := bool(
            _STAT.search(text := "\n".join(rows[at + 1 : end])) and _NAME.search(text)
        ):
            yield at + 2, text
        at = end + 1
    while at < len(rows):
        opening, at = _FENCE.fullmatch(rows[at]), at + 1
        if opening:
            start = at
            while at < len(rows) and not rows[at].lstrip(" \t>").startswith(opening[2]):
                at += 1
            if opening[3].lower() in ("statblock", "daggerheart"):
                found = True
                # Inside a callout or a list, each line repeats the fence's margin.
                body = (_without(opening[1], row) for row in rows[start:at])
                yield start + 1, "\n".join(body)
            at += 1
    if not found and _STAT.search(text := "\n".join(rows)) and _NAME.search(text):
        yield 1, text


def _without(margin: str, row: str) -> str:
    return row[len(margin) :] if row.startswith(margin) else row.lstrip(" \t>")


def _entries(text: str, line: int, number: int, budget: _Budget) -> list[Entry]:
    import yaml

    name = _NAME.search(text)
    label = name[1].strip("\"' ") if name else f"#{number}"
    try:
        if len(text) > _BLOCK_CHARACTERS:
            raise _too_large()
        # Only composed, so every value stays text: `no` is not false, and `010` is not 8.
        top = yaml.compose(text, yaml.SafeLoader)
        nodes = top.value if isinstance(top, yaml.SequenceNode) else [top]
        return [
            blocks.entry(_pairs(node, budget), n, line + (node.start_mark.line if node else 0))
            for n, node in enumerate(nodes, number)
        ]
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        line += mark.line if mark else 0
        message = msg("Its YAML is broken here. Text that holds a colon goes in quotes.")
    except RecursionError:
        message = _too_large().message
    except InputError as error:
        message = error.message
    return [Entry(label, error=message, line=line)]


def _too_large() -> InputError:
    return InputError(msg("Its YAML is too large or nested too deeply."))


def _pairs(node: "Node | None", budget: _Budget, depth: int = 0) -> list[tuple[str, Any]]:
    if node and not depth:
        budget.spend(node)
    if node is None or not node.tag.endswith(":map") or not isinstance(node.value, list):
        return []
    return [(str(_plain(k, budget, _DEPTH)), _plain(v, budget, depth + 1)) for k, v in node.value]


def _plain(node: "Node", budget: _Budget, depth: int) -> Any:
    budget.spend(node)
    if depth > _DEPTH:
        raise _too_large()
    if isinstance(node.value, str):
        return None if node.tag.endswith(":null") else node.value
    if node.tag.endswith(":seq"):
        return [_plain(each, budget, depth + 1) for each in node.value]
    pairs = _pairs(node, budget, depth)
    if len(found := dict(pairs)) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(msg("The field `{field}` is given twice.", field=twice[:80]))
    return found
