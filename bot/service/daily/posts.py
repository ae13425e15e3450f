"""What a server's daily channel is told, and when."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from bot.service import live
from bot.service.daily import event_standings, standings
from bot.service.daily.schedule import around, seconds_until_due
from bot.service.daily.standings import (
    Leaderboard,
    Standing,
    day_period,
    is_champion,
    month_period,
    preferences_in,
    week_period,
)
from bot.service.days import day_after, day_numbered, day_of, end_of
from bot.service.events import Change, ServerChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.streaks import days_in_a_row
from bot.settings import PRIVATE
from data import dailies, live_messages, members, periods, rulings, servers
from data.engines import Transaction
from data.live_messages import Live, LiveKind, Subject, Unposted
from data.periods import Period
from data.servers import Server
from freecell.variants import FREECELL, VARIANTS, Variant

PODIUM = 3
_FINAL_TABLE = 5
# So that a clock that jumps and returns doubles no post, and a period's first post is known.
_DAYS_REMEMBERED = 9


@dataclass(frozen=True, slots=True)
class MorningPost:
    day: str
    yesterday: Leaderboard
    podium: list[Standing]
    # In every game, the featured one first.
    today: list[Leaderboard]
    # Days in a row, up to yesterday, on which someone here won a daily.
    streak: int
    # The top of the last one's table, in the first post of a week or a month.
    last_week: list[Standing]
    last_month: list[Standing]
    # Whether rulings have left yesterday without a win.
    ruled_out: bool
    can_watch: bool
    has_activity: bool
    # As they were last seen, by player.
    usernames: dict[int, str]
    server: Server

    @property
    def champions(self) -> list[Standing]:
        return [each for each in self.last_week if is_champion(each.rank, each.wins)]


def featured_in(post: Live) -> Variant:
    return VARIANTS.get(post.variant or "", FREECELL)


async def unposted(resources: Resources, now: float) -> tuple[list[Unposted], float]:
    """Today's posts that are due, and the seconds until more are."""
    async with resources.database.read(slow=True) as tx:
        missing = await live_messages.unposted(tx, day_of(now))
    waits = {each: seconds_until_due(each.minute, each.zone, now) for each in missing}
    due = [each for each, wait in waits.items() if not wait]
    return due, min(filter(None, waits.values()), default=math.inf)


async def next_morning(player: Player, server: Server) -> float:
    """When the next morning post comes. Each day has one, whatever time is chosen after it."""
    now, today = player.now, player.today
    async with player.database.read() as tx:
        posted = await live_messages.of_days(tx, LiveKind.MORNING, server.id, today, today)
    if not posted:
        return now + seconds_until_due(server.post_minute, server.post_zone, now)
    return around(server.post_minute, server.post_zone, end_of(today) - 1)[1]


async def note_change(change: Change, server: int, *, ruling: bool = False) -> None:
    """Who is listed there has changed. A ruling also reaches what has closed."""
    today = day_of(change.now)
    days = [day_after(today, -1), today] if ruling else [today]
    await event_standings.note_change(change, server, ruling=ruling)
    await live.touch(change, [Subject(LiveKind.MORNING, server, day) for day in days])
    change.events.append(ServerChanged(server))


async def note_reachable(resources: Resources, server: int) -> None:
    """So that the server is warned again if the bot is shut out again."""
    async with resources.database.write() as tx:
        await servers.set_told(tx, server, "warned", told=False)


async def forget_old(resources: Resources, today: str) -> None:
    async with resources.database.write() as tx:
        await live_messages.delete_old(tx, today, _DAYS_REMEMBERED)


async def morning_post(resources: Resources, post: Live) -> MorningPost:
    (_, server, day), variant = post.subject, featured_in(post)
    before = day_after(day, -1)
    async with resources.database.read(slow=True) as tx:
        board = await standings.read(tx, server, day_period(before), variant, day)
        week = await _final_table(tx, post, week_period)
        month = await _final_table(tx, post, month_period)
        podium = [s for s in board.standings if not s.helped and s.rank and s.rank <= PODIUM]
        named = [each.player for each in (*podium[:PODIUM], *week)]
        known = {player: await members.find(tx, server, player) for player in named}
        winner = known[podium[0].player] if podium else None
        streak, settings = await _streak(tx, server, before), await servers.load(tx, server)
        ruled_out = not board.won and await standings.is_ruled_out(tx, server, before)
    today = await standings.of_every_game(resources, server, day_period(day))
    shown = winner and podium[0].rank == 1 and not preferences_in(winner.preferences)[PRIVATE]
    return MorningPost(
        day,
        board,
        podium[:PODIUM],
        sorted(today, key=lambda each: each.variant != variant),
        streak,
        week,
        month,
        ruled_out,
        bool(shown),
        resources.has_activity,
        {player: each.username for player, each in known.items() if each},
        settings,
    )


async def _final_table(
    tx: Transaction, post: Live, period_of: Callable[[str], Period]
) -> list[Standing]:
    """Of the period before, if this is the first post of its own."""
    _, server, day = post.subject
    first = day_numbered(period_of(day).first_day)
    if await live_messages.of_days(tx, LiveKind.MORNING, server, first, day_after(day, -1)):
        return []
    last = await standings.read(tx, server, period_of(day_after(first, -1)), featured_in(post), day)
    return [each for each in last.standings if each.wins and each.rank][:_FINAL_TABLE]


async def _streak(tx: Transaction, server: int, last: str) -> int:
    days = days_in_a_row(set(map(day_numbered, await periods.days_won(tx, server))), last)
    doubted = {each.day for each in await rulings.voids(tx, server)}
    for player in await rulings.excluded(tx, server, await members.of_server(tx, server)):
        doubted |= await dailies.days_won(tx, player)
    for back in range(days):
        day = day_after(last, -back)
        if day in doubted and await standings.is_ruled_out(tx, server, day):
            return back
    return days
