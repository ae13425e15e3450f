"""What a day holds for one player."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.service import streaks
from bot.service.contests import challenges, events, races
from bot.service.contests.challenges import VisibleChallenge
from bot.service.daily import dailies, leaderboards
from bot.service.daily.leaderboards import Span
from bot.service.daily.standings import Standing
from bot.service.player import Player
from bot.service.stats import DayPlayed, days_of
from data import attempts, puzzles, shared_boards
from data import dailies as stored_dailies
from data import events as stored_events
from data.events import ServerEvent
from data.races import Race
from freecell.variants import Variant

_RESULT_SHOWN_SECONDS = 24 * 60 * 60


class ListedEvent(NamedTuple):
    event: ServerEvent
    has_deal_left: bool
    signed_up: bool


@dataclass(frozen=True, slots=True)
class Today:
    day: str
    # Whether they have neither moved a card nor been in the tutorial.
    newcomer: bool
    daily: Variant
    daily_won: bool
    days: dict[str, DayPlayed]
    streak: int
    # The best of the server's members in today's daily, and the player.
    standings: list[Standing]
    puzzle_solved: bool
    challenges: list[VisibleChallenge]
    # Those that are open in the player's channel.
    race: Race | None
    has_shared_board: bool
    # The server's that are open, or have just closed.
    events: list[ListedEvent]


async def today_of(player: Player) -> Today:
    day, game, caller = player.today, dailies.game_meant(player), player.caller
    async with player.database.read() as tx:
        streak = (await streaks.of_dailies(tx, player.id)).on(day)
        played = await stored_dailies.played_by(tx, player.id)
        solved = await puzzles.has_solved(tx, player.id, day)
        shared = await shared_boards.open_in(tx, caller.channel or 0)
        new = not (player.preferences.taught or await attempts.has_started_any(tx, player.id))
    won = any(
        each.helped is not None for each in played if (each.day, each.variant) == (day, game.key)
    )
    days, standings, race, parts = days_of(played), [], None, []
    if caller.in_server:
        standings = (await leaderboards.listing(player, game, Span.DAY, day, 1)).standings
        race = await races.find(player)
        parts = await _events(player)
    waiting = await challenges.open_to(player)
    return Today(
        day, new, game, won, days, streak, standings, solved, waiting, race, bool(shared), parts
    )


async def _events(player: Player) -> list[ListedEvent]:
    since = player.now - _RESULT_SHOWN_SECONDS
    current = [each for each in await events.recent(player) if each.ends_at > since]
    async with player.database.read() as tx:
        return [
            ListedEvent(
                each,
                await events.next_deal(tx, each, player.id) is not None,
                player.id in await stored_events.sign_ups(tx, each.id),
            )
            for each in current
        ]
