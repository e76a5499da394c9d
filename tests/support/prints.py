"""Writes the prints by which `add` knows the published texts: `python -m tests.support.prints`."""

import json

from engine.games.daggerheart import mechanics
from engine.games.daggerheart.importers.adding import likeness
from tests.support.mechanics import published

#: The layout whose numbers the declarations follow.
LAYOUT = "srd-2026"


def prints():
    texts, blocks = {}, {}
    for group, entry, feature in published(LAYOUT):
        if (mechanics.key(entry.name), mechanics.key(feature.name)) in mechanics.by_name(group):
            texts[likeness.address(group, entry.name, feature.name)] = likeness.stored(feature.text)
        if group == "adversaries":
            names = [entry.name, *(each.name for each in entry.block.features)]
            blocks.setdefault(likeness.signature(entry.block), {})[entry.name] = names
    # Two blocks with the same numbers cannot be told apart by them.
    return {
        "texts": texts,
        "blocks": {key: next(iter(own.values())) for key, own in blocks.items() if len(own) == 1},
        "files": _features_by_file(),
    }


def _features_by_file():
    """Each record's name and its features' in their order, once for each number of them."""
    found = {}
    for layout in (LAYOUT, "srd"):
        records = {}
        for group, entry, feature in published(layout):
            key = likeness.file_key(group, entry.name)
            records.setdefault(key, [entry.name]).append(feature.name)
        for key, names in records.items():
            if all(len(names) != len(other) for other in found.setdefault(key, [])):
                found[key].append(names)
    return found


def as_text(found):
    def rows(table):
        return ",\n".join(
            f"{json.dumps(key)}: {json.dumps(own)}" for key, own in sorted(table.items())
        )

    return (
        "{"
        + ",\n".join(f'"{name}": {{\n{rows(table)}\n}}' for name, table in found.items())
        + "}\n"
    )


if __name__ == "__main__":
    likeness.PRINTS.write_text(as_text(prints()), encoding="utf-8")
