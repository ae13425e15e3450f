"""Discord's refusals."""

from enum import IntEnum
from typing import NamedTuple


class Code(IntEnum):
    """Each of Discord's error codes, with its HTTP status."""

    def __new__(cls, code, status):
        member = int.__new__(cls, code)
        member._value_, member.status = code, status
        return member

    UNKNOWN_ROUTE = 0, 404
    UNKNOWN_CHANNEL = 10003, 404
    UNKNOWN_GUILD = 10004, 404
    UNKNOWN_MEMBER = 10007, 404
    UNKNOWN_MESSAGE = 10008, 404
    UNKNOWN_USER = 10013, 404
    UNKNOWN_WEBHOOK = 10015, 404
    UNKNOWN_INTERACTION = 10062, 404
    UNKNOWN_COMMAND = 10063, 404
    TOO_MANY_OLD_EDITS = 30046, 429
    UNAUTHORIZED = 40001, 401
    OPENING_DMS_TOO_FAST = 40003, 403
    TOO_LARGE = 40005, 413
    ALREADY_ACKNOWLEDGED = 40060, 400
    TOO_MANY_FOLLOW_UPS = 40094, 400
    NO_USER_AGENT = 40333, 403
    MISSING_ACCESS = 50001, 403
    NOT_THE_AUTHOR = 50005, 403
    EMPTY_MESSAGE = 50006, 400
    CANNOT_DM = 50007, 403
    NOT_A_TEXT_CHANNEL = 50008, 400
    MISSING_PERMISSIONS = 50013, 403
    WRONG_CHANNEL_TYPE = 50024, 400
    INVALID_WEBHOOK_TOKEN = 50027, 401
    INVALID_FORM = 50035, 400
    THREAD_ARCHIVED = 50083, 400
    ENTRY_POINT_REMOVED = 50240, 400
    # Discord's documentation gives these two no number.
    INVALID_GRANT = -1, 400
    UNKNOWN_INSTANCE = -2, 404
    NO_HISTORY = 160002, 403
    THREAD_LOCKED = 160005, 403
    UPLOADS_LIMITED = 400001, 403


# What a careful bot never causes. The rest can happen to anyone: things vanish, tokens die.
VIOLATIONS = frozenset(
    {
        Code.UNKNOWN_ROUTE,
        Code.NO_USER_AGENT,
        Code.UNKNOWN_INTERACTION,
        Code.TOO_LARGE,
        Code.ALREADY_ACKNOWLEDGED,
        Code.TOO_MANY_FOLLOW_UPS,
        Code.MISSING_ACCESS,
        Code.NOT_THE_AUTHOR,
        Code.EMPTY_MESSAGE,
        Code.MISSING_PERMISSIONS,
        Code.WRONG_CHANNEL_TYPE,
        Code.INVALID_FORM,
        Code.NO_HISTORY,
        Code.NOT_A_TEXT_CHANNEL,
        Code.ENTRY_POINT_REMOVED,
    }
)


class ApiError(Exception):
    def __init__(self, code, detail="", retry_after=0):
        super().__init__(f"{code.name}: {detail}" if detail else code.name)
        self.code, self.retry_after = code, retry_after


class Refusal(NamedTuple):
    request: str
    status: int
    code: int
    detail: str
