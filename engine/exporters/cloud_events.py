"""JSON Lines as CloudEvents 1.0, in the JSON event format."""

from collections.abc import Iterable, Iterator
from hashlib import sha256
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from engine.kernel.names import printable
from engine.store.jsonl import json_line


def cloud_events(file: str, lines: Iterable[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """An id vouches for its event and all before it, so it holds as the fight grows."""
    source = f"urn:refight:fight:{quote(PurePath(file).stem, safe='')}"
    chain = sha256()
    for line in lines:
        # Only the players' copy has a `text`.
        keys = (key for key in ("id", "type", "rule", "data", "text") if key in line)
        chain.update(json_line([line[key] for key in keys]).encode())
        who = line["data"].get("who")
        yield {
            "specversion": "1.0",
            "id": f"{line['seq']}-{chain.hexdigest()[:16]}",
            "source": source,
            "type": f"refight.{line['system']}.{line['type']}.v{line['version']}",
            **({"subject": printable(who)} if who else {}),
            "datacontenttype": "application/json",
            # The sequence extension compares its values as text.
            "sequence": f"{line['seq']:010}",
            "step": line["step"],
            "stepid": line["id"],
            "branch": line["branch"],
            "active": line["active"],
            **({"rule": line["rule"]} if line["rule"] else {}),
            **({"text": printable(line["text"])} if "text" in line else {}),
            "data": line["data"],
        }
