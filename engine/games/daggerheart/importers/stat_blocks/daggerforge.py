"""DaggerForge's `data.json`. A bare list of its records is read as the SRD's JSON is."""

from engine.games.daggerheart.importers.entries import SYSTEM
from engine.games.daggerheart.importers.stat_blocks import blocks, keys
from engine.importers.document import Document
from engine.importers.record import Record
from engine.importers.result import Imported

_LISTS = {"adversaries": keys.ADVERSARY, "environments": keys.ENVIRONMENT}


def read(document: Document) -> Imported | None:
    data = document.json
    if not isinstance(data, dict) or "name" in data:
        return None
    if not any(isinstance(data.get(field), list) for field in _LISTS):
        return None
    whole = Record(data)
    records = [
        (kind, each.take_all())
        for field, kind in _LISTS.items()
        for each in whole.each(field).values()
    ]
    entries = (blocks.entry(pairs, n, 0, kind) for n, (kind, pairs) in enumerate(records, 1))
    left_out = tuple(keys.left_out(whole, keys.FILE))
    return Imported(SYSTEM, tuple(entries), left_out) if records else None
