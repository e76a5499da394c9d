"""A record's features, from a list of records or from numbered columns."""

import re

from attrs import evolve

from engine.commands.daggerheart import Limit
from engine.games.daggerheart.importers.features.feature_text import COST, Written, plain, written
from engine.importers import scalars
from engine.importers.record import Record
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import msg

FEATURES = ("feats", "features", "feature")


def features_of(
    record: Record, *fields: str, columns: str = "(?:class_)?feat(?:ure)?"
) -> list[Written]:
    """`columns` is what a heading such as `Feat 1 Name` starts with."""
    found: list[Written] = []
    for field in fields:
        # A page of Markdown has no fields inside a feature, and gives them ready.
        if isinstance(ready := record.raw(field), tuple):
            found += ready
        elif field == "feature" and isinstance(ready, str):
            found += in_one_line(record.need(field, scalars.text))
        else:
            found += filter(None, map(_feature, record.each(field).values()))
    numbered = re.compile(rf"{columns}_(\d{{1,3}})_(name|text)")
    cells = sorted(filter(None, map(numbered.fullmatch, record.fields)), key=lambda c: int(c[1]))
    for stem in dict.fromkeys(cell[0].removesuffix(cell[2]) for cell in cells):
        text = record.get(f"{stem}text", scalars.text, "")
        if text or record.raw(f"{stem}name"):
            found.append(written(record.need(f"{stem}name", scalars.name), "", text))
    if len(found) > limits.HELD:
        raise InputError(msg("A record has at most {most} features.", most=limits.HELD))
    return found


def in_one_line(text: str) -> tuple[Written, ...]:
    """`Name: text`, as a table of gear has it, or a dash for none."""
    if not text.strip("—–- "):
        return ()
    found = re.fullmatch(r"[*_]*([^*_:.]{1,60})[*_]*:[*_]* ?(.*)", text)
    return (
        written(scalars.name(found[1]), "", found[2]) if found else Written("Feature", "", text),
    )


def _feature(each: Record) -> Written | None:
    parts = [
        each.get(each.first("text", "desc", "description", "richContent"), scalars.text, ""),
        *(f"- {bullet}" for bullet in each.get("bullets", scalars.texts, ())),
        each.get("textAfter", scalars.text, ""),
    ]
    text, kind = " ".join(filter(None, parts)), each.get("type", scalars.text, "")
    text = _with_cost(each, text)
    # A template's empty feature is none.
    if not (text or each.raw("name")):
        return None
    feature = written(each.need("name", scalars.name), kind, text)
    uses, countdown = each.get("uses", scalars.integer, 0), each.get("countdown", scalars.text, "")
    return evolve(feature, uses=Limit(uses) if uses else None, more=feature.more or countdown)


def _with_cost(each: Record, text: str) -> str:
    """DaggerForge keeps a cost apart, and its own texts go on from it in mid-sentence."""
    cost = each.fields.get("cost")
    if not isinstance(cost, str) or not re.fullmatch(f"{COST}|none", plain(cost, "")):
        return text
    each.raw("cost")
    if plain(cost, "") == "none" or not (text or each.raw("name")):
        return text
    if re.match(r"(?:<[^<>]*>|\s)*[a-z]", text):
        return f"{cost} {text}"
    return text if plain(cost, "") in plain(text, "") else f"{cost} to {text}"
