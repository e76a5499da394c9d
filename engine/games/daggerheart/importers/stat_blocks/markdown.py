"""The SRD's pages of Markdown, in English or Portuguese -> the keys that its JSON has."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from pathlib import PurePath
from typing import Any, NamedTuple

from attrs import evolve

from engine.games.daggerheart.importers import things
from engine.games.daggerheart.importers.characters.classes import CharacterClass
from engine.games.daggerheart.importers.characters.gear import Gear
from engine.games.daggerheart.importers.entries import SYSTEM
from engine.games.daggerheart.importers.features.feature_text import Written, written
from engine.games.daggerheart.importers.features.translations import understood
from engine.games.daggerheart.importers.stat_blocks import blocks, keys
from engine.games.daggerheart.importers.stat_blocks import markdown_words as words
from engine.games.daggerheart.importers.stat_blocks.listed_features import in_one_line
from engine.games.daggerheart.importers.things import StatBlock, Thing
from engine.importers import scalars
from engine.importers.document import Document
from engine.importers.result import Entry, Imported
from engine.kernel import limits
from engine.kernel.errors import InputError
from engine.kernel.messages import all_of, msg
from engine.kernel.names import fold
from engine.script.text import lines

Pairs = list[tuple[str, Any]]
_HEADING = re.compile(r"(#{1,6}) (.+)")
_MARGIN = re.compile(r"^(?:[> ]|[-*+] )+")
_RULE = re.compile(r"[-*_ ]+")
#: `**Label:**`, `**Label**:` or `**LABEL -**`.
_LABEL = re.compile(r"(?<![*_])\*\*(?![*_])([^*|:]{1,200}?)(?:(?::| -)\*\*|\*\*:)")
#: The same in bold italics, which a list's item never is.
_FEATURE = re.compile(r"[*_]{3}([^*_]{1,300}?)(?::[*_]{3}|[*_]{3}:)(.*)")
_BOLD_FEATURE = re.compile(r"\*\*([^*_]{1,300}?)(?::\*\*|\*\*:)(.*)")


class _Section(NamedTuple):
    level: int
    title: str
    line: int
    rows: list[str]

    @property
    def holds(self) -> str | None:
        return words.section(self.title)


def read(document: Document) -> Imported | None:
    if document.json is not None:
        return None
    entries: list[Entry] = []
    for kind, head, parts, others in _records(_sections(document.text)):
        entries.append(_entry(kind, head, parts, others, len(entries) + 1))
    if len(entries) == 1:
        # An installed library numbers its files.
        entries = [_filed(entries[0], re.sub(r"^\d{4} ", "", PurePath(document.file).stem))]
    return Imported(SYSTEM, tuple(entries), is_prose=True) if entries else None


def _sections(text: str) -> list[_Section]:
    found: list[_Section] = []
    for n, row in enumerate(lines(unicodedata.normalize("NFC", text)), 1):
        row = " ".join(row.split())
        if heading := _HEADING.fullmatch(row.lstrip("> ")):
            found.append(_Section(len(heading[1]), heading[2].strip("#*_ "), n, []))
        elif found and not _RULE.fullmatch(row):
            found[-1].rows.append(row)
    return found


def _records(
    sections: Sequence[_Section],
) -> Iterator[tuple[str, _Section, list[_Section], list[_Section]]]:
    """Each record's kind, its head, the sections that are its own, and the others under it."""
    heads = [
        (n, kind)
        for n, head in enumerate(sections)
        # The repository's templates have the shape of records.
        if "{{" not in head.title and (kind := _kind(head, sections[n + 1 : n + 3]))
    ]
    for (n, kind), (end, _) in zip(heads, [*heads[1:], (len(sections), "")], strict=False):
        head, parts, others = sections[n], list[_Section](), list[_Section]()
        for section in sections[n + 1 : end]:
            if section.level <= head.level and not section.holds:
                # What follows the only record of a page is about it, as a Druid's forms are.
                others += [section] * (len(heads) == 1)
                break
            (parts if section.holds else others).append(section)
        yield kind, head, parts, others


def _kind(head: _Section, after: Sequence[_Section]) -> str | None:
    rows = [_MARGIN.sub("", row) for row in head.rows if row][:40]
    has = {words.label(label) for row in rows for label in _LABEL.findall(row)}
    bare = [_bare(row) for row in rows]
    if "difficulty" in has and has & {"hp", "atk", "thresholds"}:
        return keys.ADVERSARY
    if "difficulty" in has and has & {"impulses", "potential_adversaries"}:
        return keys.ENVIRONMENT
    if {"trait", "damage"} <= has:
        return keys.WEAPON
    if {"base_thresholds", "base_score"} <= has:
        return keys.ARMOR
    if {"evasion", "hp", "domains"} <= has:
        return keys.CLASS
    if bare and words.LEVEL.search(bare[0]) and words.RECALL.search(" ".join(bare[:2])):
        return things.CARD
    if bare[1:] and (_says_item(rows[0]) or _says_item(rows[-1])):
        return things.ITEM
    held = [each.holds for each in after if each.level > head.level]
    if not head.holds and (held[:1] == ["foundation"] or held == ["spellcast_trait", "foundation"]):
        return things.SUBCLASS
    if not head.holds and held[:1] == ["heritage"] and any(map(_FEATURE.match, after[0].rows)):
        return things.COMMUNITY
    return None


def _says_item(row: str) -> bool:
    return row[0] in "*_" and bool(words.ITEM.fullmatch(_bare(row)))


def _bare(row: str) -> str:
    return fold(re.sub(r"[*_]|^[> ]+", "", row[: limits.LINE_CHARACTERS]))


def _entry(
    kind: str, head: _Section, parts: list[_Section], others: list[_Section], number: int
) -> Entry:
    rows, skipped = [row for row in head.rows if row], list[str]()
    try:
        if kind == things.CARD:
            pairs = _card(head.rows)
        elif kind == things.ITEM:
            text = " ".join(row for row in rows if not _says_item(row))
            pairs = [("description", text)]
        elif kind in (things.SUBCLASS, things.COMMUNITY):
            pairs = []
            bare = (_MARGIN.sub("", row) for row in rows)
            skipped += (row for row in bare if _LABEL.match(row) or _FEATURE.match(row))
        else:
            pairs = _labelled(kind, rows, skipped)
        pairs += _from_sections(kind, parts, skipped)
    except InputError as error:
        return Entry(head.title[: limits.NAME_CHARACTERS], error=error.message, line=head.line)
    found = blocks.entry([("name", head.title), *pairs], number, head.line, kind)
    skipped += (each.title for each in others)
    names = all_of(f'"{each[:60]}"' for each in skipped[:10])
    said = msg("These parts of its page are left out: {names}.", names=names)
    return blocks.remarked(found, [said]) if skipped and not found.error else found


def _labelled(kind: str, rows: list[str], skipped: list[str]) -> Pairs:
    """The lines above a record's first section. Plain prose before its numbers describes it."""
    pairs: Pairs = []
    for n, whole in enumerate(rows):
        row = _MARGIN.sub("", whole)
        lead, *found = _LABEL.split(row)
        if _FEATURE.match(row) and not words.TIER.search(_bare(row)[:40]):
            return [*pairs, ("feature", _features(rows[n:], skipped))]
        if not found and words.TIER.search(_bare(row)[:40]) and row[:1] in ("*", "_"):
            pairs += _tier(kind, row)
        elif not found and any(key not in ("tier", "type") for key, _ in pairs):
            skipped.append(row)
        elif found and words.label(found[0]) == "feature":
            own = row.partition(found[0])[2].removeprefix(":**").removeprefix("**:").strip()
            pairs.append(("feature", tuple(map(understood, in_one_line(own)))))
        elif found:
            skipped += [lead] * bool(lead.strip())
            for label, value in zip(found[::2], found[1::2], strict=True):
                pairs += _pair(kind, label, value.strip(" |;"), pairs)
    return pairs


def _pair(kind: str, label: str, value: str, earlier: Pairs) -> Pairs:
    reach, bar, damage = value.partition("|")
    # The standard attack has its own name for a label, which may be any word.
    if kind == keys.ADVERSARY and bar and "damage" not in dict(earlier):
        return [("attack", label), ("range", reach), ("damage", damage)]
    return [(words.label(label), value)]


def _tier(kind: str, row: str) -> Pairs:
    """Such as `Tier 1 Bruiser`, `Horda de Nível 1 (10/HP)` or `Primary Weapon - Tier 3`."""
    if kind == keys.WEAPON:
        place = re.search(r"sec[ou]ndar\w+", _bare(row))
        return [("primary_or_secondary", place[0] if place else "primary")]
    said = re.sub("[*_]", "", row[:200]).partition(". ")[0]
    tier = re.search(r"(?:de )?(?:tier|n[ií]vel|patamar) (\d+)", said, re.IGNORECASE)
    role = said.replace(tier[0], "").strip(" .") if tier else ""
    return [("tier", tier[1]), ("type", words.role(role))] if tier else []


def _written(heading: str, text: str) -> Written:
    heading = re.sub(r"(?i)(?<=[-–—] passiv)o\b", "a", heading)
    return understood(written(scalars.name(heading), "", scalars.text(text)))


def _features(rows: list[str], skipped: list[str]) -> tuple[Written, ...]:
    """Each goes on to the next name in bold italics, or in bold where there is none of those."""
    rows = [row for row in rows if row]
    # A quote among lines that are not quoted is a tip, and no feature.
    if all(row.startswith(">") for row in rows):
        rows = [row.lstrip("> ") for row in rows]
    opening = _FEATURE if any(map(_FEATURE.match, rows)) else _BOLD_FEATURE
    found: list[list[str]] = []
    for row in rows:
        # One that says its kind is a feature in any dress, even as an item of a list.
        bare = _MARGIN.sub("", row)
        other = _FEATURE.match(bare) or _BOLD_FEATURE.match(bare)
        has_kind = other and _written(other[1], "").kind
        if start := opening.match(row) or (other if has_kind else None):
            found.append([start[1], start[2]])
        else:
            (found[-1] if found else skipped).append(row)
    return tuple(_written(heading, " ".join(text)) for heading, *text in found)


def _from_sections(kind: str, parts: list[_Section], skipped: list[str]) -> Pairs:
    pairs: Pairs = []
    for part in parts:
        if (holds := part.holds or "") == "spellcast_trait":
            pairs.append((holds, " ".join(part.rows).strip("*_ ")))
        elif holds in words.OF_THE_STORY:
            pairs.append((holds, " ".join(part.rows)))
        elif holds == "hope" and kind == keys.CLASS:
            # A class's features start with this one.
            pairs.append(("class_feats", _features(part.rows, skipped)))
        else:
            own = "feature" if holds in ("heritage", "hope") else holds
            pairs.append((own, _features(part.rows, skipped)))
    return pairs


def _card(rows: list[str]) -> Pairs:
    start = next(n for n, row in enumerate(rows) if words.RECALL.search(_bare(row))) + 1
    heading = words.RECALL.split(" ".join(map(_bare, rows[:start])))[0]
    level = words.LEVEL.search(heading)
    domain, is_book = words.domain(heading)
    return [
        ("level", level and level[1]),
        ("domain", domain),
        ("type", "Grimoire" if is_book else ""),
        ("text", "\n".join(rows[start:]).strip()),
    ]


def _filed(entry: Entry, stem: str) -> Entry:
    """A translation often keeps the English names of its files."""
    whole = entry.block or entry.part
    later = whole.later if isinstance(whole, Thing) else ()
    if isinstance(whole, Gear) and whole.feature:
        feature = evolve(whole.feature, filed=(stem, whole.feature.name))
        return evolve(entry, part=evolve(whole, feature=feature))
    if not isinstance(whole, StatBlock | Thing | CharacterClass):
        return entry
    filed = (stem, *(f.name for f in (*whole.features, *(f for _, own in later for f in own))))

    def marked(features: Sequence[Written]) -> tuple[Written, ...]:
        return tuple(evolve(each, filed=filed) for each in features)

    if isinstance(whole, StatBlock):
        return evolve(entry, block=evolve(whole, features=marked(whole.features)))
    if isinstance(whole, Thing):
        whole = evolve(whole, later=tuple((rank, marked(own)) for rank, own in later))
    return evolve(entry, part=evolve(whole, features=marked(whole.features)))
