"""A refusal that has an HTTP status of its own."""

from http import HTTPStatus

from engine.kernel.errors import InputError
from engine.kernel.messages import Message, msg


class Denied(InputError):
    def __init__(self, status: HTTPStatus, message: Message, hint: Message | None = None) -> None:
        super().__init__(message, hint)
        self.status = status


def not_found() -> Denied:
    """The same for a wrong link and for a missing fight, so that neither can be told apart."""
    return Denied(
        HTTPStatus.NOT_FOUND,
        msg("This link opens nothing."),
        msg("It may have been revoked, or its fight removed. Ask the GM for another."),
    )


def too_many(message: Message) -> Denied:
    return Denied(HTTPStatus.TOO_MANY_REQUESTS, message, msg("Try again in a moment."))
