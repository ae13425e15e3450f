"""An event's standings, by the dailies' scoring and rulings."""

from functools import lru_cache

from bot.service import live
from bot.service.daily import standings
from bot.service.daily.standings import Standing
from bot.service.days import day_numbered
from bot.service.events import Change
from data import events
from data.dailies import Entry
from data.engines import Transaction
from data.events import EventStage, ServerEvent
from data.live_messages import LiveKind, Subject

_DAY_SECONDS = 24 * 60 * 60
# For this long after its end, an event's messages follow who is listed, and rulings reach it.
KEPT_UP_SECONDS = 31 * _DAY_SECONDS
_day_numbered = lru_cache(100)(day_numbered)


async def entries(tx: Transaction, event: ServerEvent) -> list[Entry]:
    """Each has the day on which it was won, so that a void of that day takes it out."""
    return await events.entries(tx, event, lambda at: _day_numbered(int(at // _DAY_SECONDS)))


async def _ranked(tx: Transaction, event: ServerEvent, own: int = 0) -> list[Standing]:
    counted, _ = await standings.judge(tx, event.server, await entries(tx, event))
    rank = standings.by_time if event.by_time else standings.by_points
    ranked = rank(counted, standings.listed_names(counted, own))
    for each in ranked:
        # As in a week, merely playing wins no place.
        each.rank = each.rank if each.wins else None
    return ranked


async def read(tx: Transaction, event: ServerEvent, own: int = 0) -> list[Standing]:
    """The player `own` is ranked even if they opted out."""
    ranked = await _ranked(tx, event, own)
    if event.stage is EventStage.OVER:
        final = await events.places(tx, event.id)
        for each in ranked:
            each.rank = final.get(each.player)
    return ranked


async def settle(tx: Transaction, event: ServerEvent) -> None:
    """It needs the event's lock."""
    places = {each.player: each.rank for each in await _ranked(tx, event) if each.rank}
    await events.set_places(tx, event.id, places)


async def touch(change: Change, event: int) -> None:
    await live.touch(change, [Subject(LiveKind.EVENT, event), Subject(LiveKind.EVENT_END, event)])


async def note_change(change: Change, server: int, *, ruling: bool) -> None:
    """Who is listed there has changed. A ruling also reaches final places."""
    for event in await events.of_server(change.tx, server, change.now - KEPT_UP_SECONDS):
        if ruling:
            await change.tx.lock("event", event.id)
            now = await events.find(change.tx, event.id)
            if now and now.stage is EventStage.OVER:
                await settle(change.tx, now)
        await touch(change, event.id)
