"""Every kind of question that each game can ask, from the rules' own tables."""

from engine.games.daggerheart.rules.questions import KINDS
from engine.games.stand.rules.questions import ANSWERS

#: For each game and kind, the verbs that can answer it.
VERBS = {
    "stand": {kind: set(verbs) for kind, verbs in ANSWERS.items()},
    "daggerheart": {kind: set(own.answers.values()) for kind, own in KINDS.items()},
}
