"""Days, which are written YYYY-MM-DD and change at midnight UTC."""

from datetime import UTC, date, datetime, time, timedelta


def day_of(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).date().isoformat()


def day_after(day: str, days: int = 1) -> str:
    return (date.fromisoformat(day) + timedelta(days)).isoformat()


def end_of(day: str) -> float:
    return datetime.combine(date.fromisoformat(day_after(day)), time(), UTC).timestamp()
