"""What a server's daily channel is told, and making sure that it is told once."""

from dataclasses import dataclass

from bot.service.claims import Claim
from bot.service.daily import standings
from bot.service.daily.schedule import seconds_until_due
from bot.service.daily.standings import (
    Leaderboard,
    Standing,
    day_period,
    is_champion,
    preferences_in,
    week_period,
)
from bot.service.days import day_after, day_numbered, day_of, monday_of, number_of
from bot.service.resources import Resources
from bot.service.servers import featured_game
from bot.service.streaks import days_in_a_row
from bot.settings import PRIVATE
from data import members, morning_posts, periods, servers
from data.engines import Transaction
from data.morning_posts import Outdated, PostDue
from data.periods import ResultsDue

PODIUM = 3
# Several days are remembered, so that a clock that jumps and returns doubles no post.
_POSTS_REMEMBERED = 8


@dataclass(frozen=True, slots=True)
class MorningPost:
    day: str
    yesterday: Leaderboard
    podium: list[Standing]
    # Days in a row, up to yesterday, on which someone here won a daily.
    streak: int
    # Last week's, in the first post of a week.
    champions: list[Standing]
    can_watch: bool
    has_activity: bool


@dataclass(frozen=True, slots=True)
class Results:
    day: str
    # The featured game first.
    boards: list[Leaderboard]
    streak: int


@dataclass(frozen=True, slots=True)
class Due:
    mornings: list[PostDue]
    outdated: list[Outdated]
    results: list[ResultsDue]
    # By server, the seconds until its morning post. Nothing new is posted there before that.
    waiting: dict[int, float]


async def due(resources: Resources, now: float) -> Due:
    day = day_of(now)
    async with resources.database.read(slow=True) as tx:
        missing = await morning_posts.missing(tx, day)
        outdated = await morning_posts.outdated(tx)
        results = await periods.results_due(tx, number_of(day))
    waits = {each.server: seconds_until_due(each.minute, each.zone, now) for each in missing}
    waiting = {server: seconds for server, seconds in waits.items() if seconds}
    return Due(
        [each for each in missing if each.server not in waiting],
        outdated,
        [each for each in results if each.message or each.server not in waiting],
        waiting,
    )


async def morning_post(resources: Resources, post: PostDue, day: str) -> MorningPost:
    server, before, monday = post.server, day_after(day, -1), monday_of(day)
    champions = []
    async with resources.database.read(slow=True) as tx:
        variant = featured_game(await servers.load(tx, server))
        board = await standings.read(tx, server, day_period(before), variant, day)
        if not any(monday <= posted < day for posted in post.posted):
            last_week = week_period(day_after(monday, -1))
            week = await standings.read(tx, server, last_week, variant, day)
            champions = [each for each in week.standings if is_champion(each.rank, each.wins)]
        podium = [s for s in board.standings if not s.helped and s.rank and s.rank <= PODIUM]
        winner = await members.find(tx, server, podium[0].player) if podium else None
        streak = await _streak(tx, server, before)
    shown = winner and podium[0].rank == 1 and not preferences_in(winner.preferences)[PRIVATE]
    return MorningPost(
        day, board, podium[:PODIUM], streak, champions[:PODIUM], bool(shown), resources.has_activity
    )


async def results(resources: Resources, wanted: ResultsDue) -> Results:
    day = day_numbered(wanted.period.first_day)
    boards = await standings.of_every_game(resources, wanted.server, wanted.period)
    async with resources.database.read(slow=True) as tx:
        featured = featured_game(await servers.load(tx, wanted.server))
        streak = await _streak(tx, wanted.server, day)
    return Results(day, sorted(boards, key=lambda board: board.variant != featured), streak)


async def _streak(tx: Transaction, server: int, last: str) -> int:
    return days_in_a_row(set(map(day_numbered, await periods.days_won(tx, server))), last)


def post_claim(post: PostDue, day: str) -> Claim:
    before, after = post.posted, (*post.posted, day)[-_POSTS_REMEMBERED:]
    return Claim(
        lambda tx: morning_posts.swap_posted(tx, post.server, before, after),
        lambda tx: morning_posts.swap_posted(tx, post.server, after, before),
    )


async def note_posted(resources: Resources, post: PostDue, day: str, message: int) -> None:
    async with resources.database.write() as tx:
        await morning_posts.note_sent(tx, post, day, message)
        await servers.set_told(tx, post.server, "warned", told=False)


async def note_rewritten(resources: Resources, shown: Outdated) -> None:
    async with resources.database.write() as tx:
        await morning_posts.note_rewritten(tx, shown)


def results_claim(wanted: ResultsDue) -> Claim:
    return Claim(
        lambda tx: periods.claim_results(tx, wanted),
        lambda tx: periods.release_results(tx, wanted),
    )


async def note_results(resources: Resources, wanted: ResultsDue, message: int | None) -> None:
    """With no message, the day's results are given up in that channel."""
    async with resources.database.write() as tx:
        await periods.note_results(tx, wanted, message)
