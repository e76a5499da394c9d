"""What the user is told of features that are not carried out in full."""

from collections.abc import Sequence

from engine.kernel.messages import Message, all_of, msg


def applied_in_part(name: str) -> Message:
    return msg("Of {name}, only the plain change is applied.", name=name)


def manual_features(names: Sequence[str]) -> list[Message]:
    message = msg("These features are manual, so type their effects: {names}.", names=all_of(names))
    return [message] if names else []
