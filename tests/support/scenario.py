"""Given, when, then, in the notation of the script.

given(DUEL).when("Lia move 4").then("Lia pa 1 moved 4").refuses("Rui move", "stand.pa")
"""

import pytest

from engine import Fight, InputError, Refused


def given(*parts):
    """A fight that begins with these lines, `system` first. Open questions stay open."""
    first, *rest = _lines(parts)
    return Scenario(Fight.parse(first)).when(*rest)


class Scenario:
    def __init__(self, fight):
        self.fight = fight
        #: The steps of the latest `when`, implied ones included.
        self.steps = []

    def when(self, *parts):
        self.steps = [step for line in _lines(parts) for step in self.fight.submit(line)]
        return self

    def then(self, *claims):
        """Each claim is an `expect` line without that word, so defaults are applied first."""
        for claim in claims:
            self.steps.extend(self.fight.submit(f"expect {claim}"))
        return self

    def then_asks(self, who, verb):
        """The question in turn is theirs, and this verb answers it."""
        assert [(q.who, verb in q.answers) for q in self.fight.questions] == [(who, True)]
        return self

    def refuses(self, line, rule, *saying):
        """The line is refused under this rule, with these words, and changes nothing."""
        assert self._fails(line, Refused, saying).rule == rule
        return self

    def cannot_read(self, line, *saying):
        self._fails(line, InputError, saying)
        return self

    def _fails(self, line, kind, saying):
        before = self.fight.steps, self.fight.state()
        with pytest.raises(kind) as caught:
            self.fight.submit(line)
        for words in saying:
            assert words in str(caught.value)
        assert (self.fight.steps, self.fight.state()) == before
        return caught.value

    def events(self, kind=object):
        """The events of the latest `when`, in order."""
        return [event for step in self.steps for event in step.events if isinstance(event, kind)]

    def event(self, kind):
        (only,) = self.events(kind)
        return only

    @property
    def event_names(self):
        return [type(event).__name__ for event in self.events()]

    @property
    def questions(self):
        """Who is asked, and the answers."""
        return [(question.who, *question.answers) for question in self.fight.questions]


def _lines(parts):
    return [line.strip() for part in parts for line in part.split("\n") if line.strip()]
