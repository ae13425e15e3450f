"""What is remembered of a player besides their games, and forgetting all of it."""

from contextlib import suppress

from bot.service.contests import challenges, races
from bot.service.daily import memberships
from bot.service.player import Player
from bot.service.resources import Resources
from bot.settings import Preferences
from data import players
from data.errors import StoreError

ACTIVE_SECONDS = 30 * 60
_VISIT_REFRESH_SECONDS = 60
_CONFIRM_SECONDS = 10 * 60
# Few enough that other players' moves get their turn between two deletions.
_GAMES_AT_ONCE = 40


def is_recent(then: float | None, now: float, seconds: float = ACTIVE_SECONDS) -> bool:
    """Either way, since the clock may have been put back."""
    return then is not None and abs(now - then) <= seconds


def is_playing_here(player: Player) -> bool:
    return is_recent(player.stored.played_here_at, player.now)


async def note_visit(player: Player, language: str | None, *, played: bool) -> None:
    """For listening in chat, leaderboards and the language of typed replies; never a refusal."""
    stored, server, channel = player.stored, player.server_id, player.channel
    fresh = is_recent(stored.played_here_at, player.now, _VISIT_REFRESH_SECONDS)
    with suppress(StoreError):
        if language and language != player.preferences.seen_language:
            await player.prefer({"seen_language": language})
        if played and channel and not fresh:
            async with player.database.write() as tx:
                await players.note_played(tx, player.id, server, channel, player.now)
        await memberships.note_presence(player)


async def swap_board(
    resources: Resources, player: int, channel: int, message: int | None
) -> int | None:
    """Make the message the player's live board in the channel, and return the one before."""
    async with resources.database.write() as tx:
        return await players.swap_board(tx, player, channel, message, resources.clock())


async def ask_to_forget(player: Player, *, asking: bool) -> None:
    await player.prefer({"forget_asked": player.now if asking else None})


async def forget(player: Player) -> bool:
    """Delete everything about the player, if they were asked to confirm just before."""
    # With nothing left to lose, as on a double tap, asking again would only store the player anew.
    blank = player.saved is None and not player.preferences.stored
    if not (blank or is_recent(player.preferences.forget_asked, player.now, _CONFIRM_SECONDS)):
        return False
    servers = await memberships.settle_places(player)
    while True:
        async with player.database.write() as tx:
            await races.withdraw(tx, player.id, player.now)
            await challenges.withdraw(tx, player.id, player.now)
            await tx.lock("player", player.id)
            if await players.delete_games(tx, player.id, _GAMES_AT_ONCE) < _GAMES_AT_ONCE:
                await players.delete(tx, player.id)
                break
    await memberships.refresh_results(player, servers)
    await player.database.scrub()
    player.stored, player.saved = players.Stored(server=player.stored.server), None
    player.preferences = Preferences()
    return True
