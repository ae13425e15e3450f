"""Reading a time of day, and a day, as people type them."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.catalogues import phrases, spellings
from bot.commands.parser import MistypedError
from bot.views.words import Echo

_TIME = re.compile(r"(?<!\S)([0-9]{1,2})(?:[:.h]?([0-9]{2}))? ?(?:([ap])\.?m\.?|h|uhr)?(?![^\s,])")
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")


def take_time(typed: str, code: str) -> tuple[int | None, str]:
    """The minute of the day, and the rest of the folded text. `code` refuses a wrong one."""
    typed = re.sub(r"\bnoon\b", "12:00", typed.replace("midnight", "0:00"))
    if (found := _TIME.search(typed)) is None:
        return None, typed
    hour, minutes, half = int(found[1]), int(found[2] or 0), found[3]
    if minutes > 59 or hour not in (range(1, 13) if half else range(24)):
        raise MistypedError(code, text=Echo(found[0].strip()))
    minute = (hour % 12 + 12 * (half == "p") if half else hour) * 60 + minutes
    return minute, f"{typed[: found.start()]} {typed[found.end() :]}"


def length_of_start(words: Sequence[str]) -> int:
    """How many of the folded words, from the first, can be a day and a time."""
    named = {spelling for day in (*_WEEKDAYS, "today", "tomorrow") for spelling in spellings(day)}
    seen: set[str | None] = set()
    for count, word in enumerate(words):
        is_day = word in named or re.fullmatch(r"[0-9]+([./-][0-9]+){2}", word)
        is_time = re.fullmatch(r"[0-9][0-9:./-]*(h|[ap]\.?m\.?)?", word)
        part = "day" if is_day else "time" if is_time else None
        if part in seen or not (part or word in phrases("spelling.in_a_start")):
            return count
        seen |= {part} - {None}
    return len(words)


def read_start(typed: str, zone: str, now: float) -> float | None:
    """On that zone's clocks, or None for now. A weekday or a time alone means its next coming."""
    if not typed or typed in spellings("now"):
        return None
    local = datetime.fromtimestamp(now, ZoneInfo(zone))
    minute, rest = take_time(typed, "bad_start")
    day = " ".join(word for word in rest.split() if word not in phrases("spelling.in_a_start"))
    days = _days_meant(day, local.date())
    if not days or not (day or minute is not None):
        raise MistypedError("bad_start", text=Echo(typed))
    at = time(*divmod(minute or 0, 60))
    starts = [datetime.combine(each, at, local.tzinfo).timestamp() for each in days]
    return next((each for each in starts if each >= now), starts[-1])


def _days_meant(text: str, today: date) -> list[date]:
    """The earliest first."""
    ahead: dict[str, tuple[int, ...]] = {"": (0, 1), **dict.fromkeys(spellings("today"), (0,))}
    ahead |= dict.fromkeys(spellings("tomorrow"), (1,))
    for number, name in enumerate(_WEEKDAYS):
        first = (number - today.weekday()) % 7
        ahead |= dict.fromkeys(spellings(name), (first, first + 7))
    if match := re.fullmatch(r"(2[0-9]{3})[-/]([0-9]{1,2})[-/]([0-9]{1,2})", text):
        with suppress(ValueError):
            return [date(*map(int, match.groups()))]
    return [today + timedelta(days) for days in ahead.get(text, ())]
