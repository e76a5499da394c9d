"""Requests that take a fight to another of its branches, or give it a new one."""

from itertools import takewhile

from attrs import evolve

from engine.analysis.whatif import WhatIf
from engine.fight import Fight
from engine.kernel.errors import InputError
from engine.kernel.history import History
from engine.kernel.messages import msg
from engine.kernel.steps import Step
from engine.script.reader import Reading
from engine.session import requests


def what_if(history: History, asked: requests.WhatIf) -> WhatIf[Fight]:
    return Fight(Reading(history)).whatif(
        options=asked.options,
        replace=asked.replace,
        insert=asked.insert,
        drop=asked.drop,
        skip_illegal=asked.skip_illegal,
    )


def branch(history: History, asked: requests.Rewind | requests.Switch | requests.WhatIf) -> None:
    if isinstance(asked, requests.Rewind):
        history.move(history.step(asked.step).id)
    elif isinstance(asked, requests.Switch):
        history.move(history.branch(asked.branch).tip)
    else:
        _graft(history, what_if(history, asked).fight._history.path)


def _graft(history: History, steps: list[Step]) -> None:
    """They become a branch from the last step that they share with the fight."""

    def is_same(pair: tuple[Step, Step]) -> bool:
        return (pair[0].command, pair[0].events) == (pair[1].command, pair[1].events)

    shared = len(list(takewhile(is_same, zip(history.path, steps, strict=False))))
    if not shared:
        raise InputError(
            msg("A what-if with `options` changes step 1, so it cannot be a branch."),
            msg("Insert an `option` line instead."),
        )
    trial = history.trial(history.step(shared).id)
    for step in steps[shared:]:
        trial.restore(trial.next_step(evolve(step.intent, line=0), step.events))
    history.adopt(trial)
