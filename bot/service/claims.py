"""The right to send a message that nobody asked for, which only one sender gets."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from data.engines import Transaction


class Claim(NamedTuple):
    """It is committed before the message is sent, so a crash can skip one but never double it."""

    # True for one caller only, however many processes ask.
    take: Callable[[Transaction], Awaitable[bool]]
    # For a message that certainly did not arrive, so that it is due again.
    release: Callable[[Transaction], Awaitable[object]]
