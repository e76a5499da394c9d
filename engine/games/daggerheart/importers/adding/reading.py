"""What each feature of a record comes to: a shipped declaration, its file's own, or its prose."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from attrs import evolve

from engine.commands.daggerheart import AddAdversary, AddEnvironment, AddFeature
from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers.adding import likeness, translated
from engine.games.daggerheart.importers.features.adversaries import with_features
from engine.games.daggerheart.importers.features.feature_text import Written, plain
from engine.games.daggerheart.importers.things import StatBlock
from engine.games.daggerheart.mechanics import AUTOMATIC, MANUAL, PARTIAL, Mechanic
from engine.importers.adding import Listed
from engine.kernel.messages import Message, joined, msg

#: A sentence with none of these, no rules term and no number, is flavour.
_ABOUT_OTHERS = re.compile(
    r"\b(?:targets?|creatures?|pcs?|all(?:y|ies)|adversar\w+|they|them|anyone|you|must|can(?:not|'t)?"
    r"|until|while|when|if|instead|only|roll|spend|mark|clear|push\w*|knock\w*|move\w*|summon\w*"
    r"|spotlight\w*|condition)\b"
)


class Reading(NamedTuple):
    """With no `mechanic`, it is for the readers of prose."""

    feature: Written
    mechanic: Mechanic | None = None
    remarks: tuple[Message, ...] = ()

    @property
    def listed(self) -> Listed:
        name, mechanic = self.feature.name, self.mechanic
        if mechanic is None:
            return Listed(name, MANUAL)
        return Listed(name, mechanic.status, mechanic.left or mechanic.judged)

    @property
    def notices(self) -> Iterator[Message]:
        yield from self.remarks
        name, status, left = self.listed
        if self.mechanic and "when session" in self.mechanic.does:
            yield msg("{name} starts with `gm session`.", name=name)
        if status == PARTIAL:
            yield msg(
                "Of {name}, this is left to the table: {left}.",
                name=name,
                left=str(left).rstrip("."),
            )


def read(group: str, of: str, feature: Written) -> Reading:
    """A name that is not a published one may be a translation's, which its file's name tells."""
    found = _read(group, of, feature, feature.name)
    if found.mechanic or found.remarks or not feature.filed or likeness.is_english(feature.text):
        return found
    stem, *own = feature.filed
    english = likeness.english_names_by_file(group, stem, len(own))
    return _translated(group, english, own, feature) if english else found


def _translated(
    group: str, english: Sequence[str], own: Sequence[str], feature: Written
) -> Reading:
    """`english` has the record's name and then its features', in the order of `own`."""
    of, *names = english
    if own.count(feature.name) != 1:
        return _read(group, "", feature, feature.name)
    name = names[own.index(feature.name)]
    found = _read(group, of, feature, name)
    if found.mechanic is None:
        return found
    found = found._replace(
        mechanic=translated.renamed(found.mechanic, dict(zip(names, own, strict=True)))
    )
    if not translated.stays_english(group, name):
        return found
    said = msg(
        "{name} goes by its English name, {english}, which other abilities refer to.",
        name=feature.name,
        english=name,
    )
    return Reading(evolve(feature, name=name), found.mechanic, (*found.remarks, said))


def _read(group: str, of: str, feature: Written, known_as: str) -> Reading:
    theirs = likeness.print_of(feature.text)
    owner, name = _published_as(group, of, known_as, theirs)
    mechanic = mechanics.by_name(group).get((mechanics.key(owner), mechanics.key(name)))
    ours = likeness.published(group, owner, name)
    own = (
        Mechanic(group, (of,), feature.name, feature.does, left=feature.left)
        if feature.does
        else None
    )
    if mechanic is None or ours is None:
        return Reading(feature, own)
    if not feature.text.strip():
        said = msg("{name} has no text here, and plays as the published one.", name=feature.name)
    elif not likeness.is_the_same(ours, theirs):
        said = msg(
            "{name} has a published name and another text, so it does not play as that one.",
            name=feature.name,
        )
        return Reading(feature, own, (said,))
    elif ours.numbers != theirs.numbers and mechanic.does:
        said = msg(
            "The text of {name} has {theirs} where the published one has {ours}. The published "
            "one is played.",
            name=feature.name,
            theirs=_only(theirs.numbers, ours.numbers),
            ours=_only(ours.numbers, theirs.numbers),
        )
    else:
        return Reading(feature, mechanic)
    return Reading(feature, mechanic, (said,))


def _published_as(group: str, of: str, name: str, theirs: likeness.Print) -> tuple[str, str]:
    """Transcriptions differ in names too. A feature's words then tell which one it is."""
    if likeness.published(group, of, name):
        return of, name
    owners, own = mechanics.by_owner(group), mechanics.key(of)
    for owner in [own] if own in owners else get_close_matches(own, owners, cutoff=0.8):
        for each in owners[owner]:
            ours = likeness.published(group, owner, each.name)
            if ours and likeness.is_copy(ours, theirs):
                return owner, each.name
    return of, name


def _only(some: Sequence[str], others: Sequence[str]) -> object:
    own = [number for number in some if number not in others]
    return joined(own) if own else msg("no number")


class Block(NamedTuple):
    """A stat block's sheet with its keywords, its `feature` lines, and its abilities."""

    sheet: AddAdversary | AddEnvironment
    lines: list[AddFeature]
    readings: list[Reading]
    listed: list[Listed]
    notices: list[Message]
    #: By the English name of a feature, the name that the file has for it.
    names: dict[str, str]


def read_block(block: StatBlock) -> Block:
    group = "adversaries" if isinstance(block.sheet, AddAdversary) else "environments"
    of, names = block.sheet.name, [feature.name for feature in block.features]
    readings = [read(group, of, feature) for feature in block.features]
    # Some names are the same in both languages, so one known feature says nothing of the rest.
    if english := likeness.english_names(block):
        readings = [
            each
            if each.mechanic or each.remarks or mechanics.key(of) == mechanics.key(english[0])
            else _translated(group, english, names, each.feature)
            for each in readings
        ]
    declared = [each for each in readings if each.mechanic and each.mechanic.status != MANUAL]
    others = [each for each in readings if each not in declared]
    prose = with_features(block.sheet, [_without_flavour(block.sheet, each) for each in others])
    listed = [
        Listed(each.feature.name, AUTOMATIC)
        if each.feature.name in prose.automatic
        else each.listed
        for each in readings
    ]
    notices = [*prose.notices, *(notice for each in readings for notice in each.notices)]
    names = [
        each.mechanic.name if each.mechanic else name
        for each, name in zip(readings, names, strict=True)
    ]
    renamed = {
        name: each.name
        for name, each in zip(names, block.features, strict=True)
        if name != each.name
    }
    return Block(prose.sheet, prose.lines, declared, listed, notices, renamed)


def _without_flavour(sheet: AddAdversary | AddEnvironment, reading: Reading) -> Written:
    """Where the whole text defeats the reader of prose, and the rest of it does not."""
    feature = reading.feature

    def has_rules(sentence: str) -> bool:
        numbers, terms, _ = likeness.print_of(sentence)
        return bool(numbers or terms or _ABOUT_OTHERS.search(plain(sentence, sheet.name)))

    sentences = re.split(r"(?<=[.!])\s+", re.sub(r"</?p>", " ", feature.text).strip())
    bare = evolve(feature, text=" ".join(filter(has_rules, sentences)))
    helps = bare.text and not with_features(sheet, [feature]).automatic
    return bare if helps and with_features(sheet, [bare]).automatic else feature
