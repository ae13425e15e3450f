"""When a server's morning post comes, by the clock on its members' wall."""

import re
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from bot.service.days import day_of

_REGIONS = ("Africa", "America", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific")
# Other names that people use. As a zone of its own, `EST` would not follow summer time.
_OTHER_NAMES = {
    "America/Los_Angeles": "pt pst pdt pacific california seattle",
    "America/Denver": "mt mst mdt mountain",
    "America/Chicago": "ct cdt central",
    "America/New_York": "et est edt eastern boston miami",
    "Europe/London": "bst uk",
    "Europe/Berlin": "cet cest mez mesz germany deutschland munich",
    "Asia/Kolkata": "india delhi mumbai",
    "Asia/Shanghai": "china beijing",
    "Asia/Tokyo": "jst japan",
    "Australia/Sydney": "aest aedt",
    "UTC": "utc gmt",
}
# Each of these is in daily use for several zones.
AMBIGUOUS = {"ist": ("Kolkata", "Jerusalem", "Dublin"), "cst": ("Chicago", "Shanghai", "Havana")}
# The zones that are named after an offset have only whole hours, and the opposite sign.
_OFFSETS = {f"{hours:+}": f"Etc/GMT{-hours:+}" for hours in range(-12, 15) if hours} | {
    "+0": "UTC",
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}


@cache
def zones_by_spelling() -> dict[str, str]:
    """In small letters, with spaces for underscores: a zone's name, its city, or a short form."""
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    cities = {zone.rpartition("/")[2]: zone for zone in zones if zone.startswith(_REGIONS)}
    short = {word: zone for zone, words in _OTHER_NAMES.items() for word in words.split()}
    spelt = {zone: zone for zone in zones} | cities | short
    return {word.lower().replace("_", " "): zone for word, zone in spelt.items()}


def zone_at_offset(text: str) -> str | None:
    """For `utc+2`, `gmt -03:00` or `+5:30`."""
    match = re.fullmatch(r"(?:utc|gmt)? ?([+-]) ?0?([0-9]{1,2}?):?(?:00|(30|45))?", text)
    return (
        _OFFSETS.get(f"{match[1]}{match[2]}{f':{match[3]}' if match[3] else ''}") if match else None
    )


def zone_name(zone: str) -> str:
    offset = next((each for each, named in _OFFSETS.items() if named == zone), "")
    return f"UTC{offset}" if zone.startswith("Etc/") and offset else zone.replace("_", " ")


def around(minute: int, zone: str, now: float) -> tuple[float, float]:
    """The last time that the wall clock showed that minute of the day, and the next."""
    local = ZoneInfo(zone)
    today, at = datetime.fromtimestamp(now, local).date(), time(*divmod(minute, 60))
    times = [datetime.combine(today + timedelta(n), at, local).timestamp() for n in range(-2, 3)]
    return max(each for each in times if each <= now), min(each for each in times if each > now)


def seconds_until_due(minute: int, zone: str, now: float) -> float:
    """0 once that time has come since today's daily opened."""
    last, following = around(minute, zone, now)
    return 0 if day_of(last) == day_of(now) else following - now
