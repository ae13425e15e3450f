"""Times, and days, which are written YYYY-MM-DD and change at midnight UTC."""

from datetime import UTC, date, datetime, time, timedelta

_CONVERSATION_SECONDS = 30 * 60


def day_of(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def end_of(day: str) -> float:
    return datetime.combine(date.fromisoformat(day_after(day)), time(), UTC).timestamp()


def number_of(day: str) -> int:
    """Counted from 1970-01-01."""
    return (date.fromisoformat(day) - date(1970, 1, 1)).days


def day_numbered(number: int) -> str:
    return day_after("1970-01-01", number)


def monday_of(day: str) -> str:
    return day_after(day, -date.fromisoformat(day).weekday())


def is_recent(then: float | None, now: float, seconds: float = _CONVERSATION_SECONDS) -> bool:
    """A time in the near future counts too, since the clock may have been put back."""
    return then is not None and abs(now - then) <= seconds
