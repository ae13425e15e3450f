"""One deal a day for each game."""

import hashlib
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from bot.service import dealing, games, slots
from bot.service.days import day_after, end_of
from bot.service.player import Player
from bot.service.resources import Resources
from data import dailies, players, servers
from data import games as stored_games
from data import slots as stored_slots
from data.dailies import Daily
from data.records import Kind, Origin, Result, Save
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import Variant


@dataclass(frozen=True, slots=True)
class DailyResult:
    """The first win of a daily, which is the one that counts."""

    day: str
    result: Result
    in_time: bool
    streak: int


async def enter(player: Player, variant: Variant) -> games.Begun:
    """Make the player's game of today's daily the current one, dealing it if there is none."""
    day, mode = player.today, variant.default_autoplay
    chosen = await _daily_of(player, day, variant)
    origin = Origin(Kind.DAILY, variant, chosen.deal, day=day, closes_at=end_of(day))
    begun = games.Begun(kept_in=games.slot_left(player, origin))
    async with player.database.write() as tx:
        await players.lock(tx, player.id)
        if game_id := await dailies.game_of(tx, player.id, day, variant):
            save = await stored_games.fetch(tx, game_id)
            await slots.make_current(tx, await stored_slots.load(tx, player.id), save, player.now)
        else:
            game = Game.begin(deal(chosen.deal, variant), mode)
            save, _ = await slots.begin(tx, player.id, origin, game, mode, chosen.par, player.now)
    await player.reload(save)
    return begun


async def _daily_of(player: Player, day: str, variant: Variant) -> Daily:
    async with player.database.read() as tx:
        known = await dailies.find(tx, day, variant)
    if known:
        return known
    pool, mode = player.resources.solver_pool, variant.default_autoplay
    found = await dealing.winnable_deal(pool, player.id, variant, mode, _candidates(day, variant))
    async with player.database.write() as tx:
        return await dailies.add(tx, day, variant, Daily(*found))


def _candidates(day: str, variant: Variant) -> Iterable[int]:
    """From the date alone, so that every host deals the same daily."""
    for attempt in itertools.count():
        digest = hashlib.sha256(f"{day} {variant.key} {attempt}".encode()).digest()
        yield int.from_bytes(digest) % dealing.SECRET_DEALS + 1


async def streak(player: Player) -> int:
    async with player.database.read(slow=True) as tx:
        return days_in_a_row(await dailies.days_won(tx, player.id), player.today)


def days_in_a_row(won: set[str], today: str) -> int:
    """Up to today or, since today is not over, up to yesterday."""
    last = today if today in won else day_after(today, -1)
    return next(days for days in itertools.count() if day_after(last, -days) not in won)


async def result_of(player: Player, save: Save) -> DailyResult | None:
    result, day = save.result, save.origin.day
    if save.origin.kind is not Kind.DAILY or result is None or day is None:
        return None
    return DailyResult(day, result, result.won_at < end_of(day), await streak(player))


async def awaiting_post(resources: Resources, day: str) -> list[tuple[int, int]]:
    """Each server, with its channel, where that day's daily is still to be posted."""
    async with resources.database.read() as tx:
        return await servers.awaiting_daily(tx, day)


async def claim_post(resources: Resources, server: int, day: str) -> bool:
    async with resources.database.write() as tx:
        return await servers.claim_daily(tx, server, day)


async def release_post(resources: Resources, server: int) -> None:
    async with resources.database.write() as tx:
        await servers.release_daily(tx, server)
