"""What the tests of imports share, and the count of automatic features that the manual gives.

`python -m tests.support.imports FOLDER` prints that count for the SRD's files in a folder.
"""

import json
import os
import sys
from collections import Counter
from pathlib import Path

from engine import Fight, import_file
from engine.games.daggerheart.importers.features.remarks import manual_features
from tests.support import ROOT, refight

FILES = ROOT / "tests/imports/files"
SRD = Path(os.environ.get("REFIGHT_SRD", ROOT.parent / "shared/data/srd"))
NEWT = {
    "name": "Giant Newt",
    "difficulty": "12",
    "thresholds": "6/12",
    "hp": "4",
    "stress": "2",
    "atk": "+1",
    "range": "Melee",
    "damage": "1d8 phy",
}
NEWT_LINE = (
    'adversary "Giant Newt" difficulty 12 thresholds 6/12 hp 4 stress 2 attack +1 range melee '
    "dice 1d8 physical"
)


def with_files(script):
    return Fight.parse(script, allow_files=True)


def imported(data, *arguments):
    text = data if isinstance(data, str | bytes) else json.dumps(data, indent=1)
    return refight("import", "-", *arguments, stdin=text)


def records(path):
    return json.loads(path.read_text(encoding="utf-8-sig"))


def reported_manual(path):
    template = manual_features([""])[0].template
    said = [notice.message.values["message"] for notice in import_file(path).notices]
    return sum(len(each.values["names"].parts) for each in said if each.template == template)


def automatic_shares(folder):
    """For each file, the features that are not reported as manual, and all its features."""
    totals = Counter()
    for record in records(folder / "adversaries.json"):
        totals["adversaries"] += len(record["feats"])
    for kind in ("weapons", "armor"):
        totals[kind] = sum("feat_text" in record for record in records(folder / f"{kind}.json"))
    for record in records(folder / "classes.json"):
        totals["classes"] += 1 + len(record["class_feats"])
    return {kind: (n - reported_manual(folder / f"{kind}.json"), n) for kind, n in totals.items()}


def share_rows(folder):
    shares = automatic_shares(folder).items()
    return [f"| `{kind}.json` | {n} | {done} | {done / n:.0%} |" for kind, (done, n) in shares]


if __name__ == "__main__":
    print("\n".join(share_rows(Path(sys.argv[1]) if sys.argv[1:] else SRD)))
