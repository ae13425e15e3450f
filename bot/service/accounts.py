"""What is remembered of a player besides their games, and forgetting a player or a server."""

from collections.abc import Mapping
from contextlib import suppress

from bot.service import live
from bot.service.contests import challenges, events, races, same_cards
from bot.service.daily import memberships
from bot.service.days import is_recent
from bot.service.events import SharedBoardChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.settings import LEADERBOARD, Preferences
from data import players, servers, shared_boards, sign_ins
from data.errors import StoreError
from data.live_messages import LiveKind, Subject

_VISIT_REFRESH_SECONDS = 60
_CONFIRM_SECONDS = 10 * 60
# Few enough that other players' moves get their turn between two deletions.
_GAMES_AT_ONCE = 40


def is_playing_here(player: Player) -> bool:
    return is_recent(player.stored.played_here_at, player.now)


async def note_visit(player: Player, language: str | None, *, played: bool) -> None:
    """Remember where the player plays, and in which language. A failure is no refusal."""
    stored, server, channel = player.stored, player.caller.server, player.caller.channel
    fresh = is_recent(stored.played_here_at, player.now, _VISIT_REFRESH_SECONDS)
    with suppress(StoreError):
        if language and language != player.preferences.seen_language:
            await player.prefer({"seen_language": language})
        if played and channel and not fresh:
            async with player.database.write() as tx:
                await players.note_played(tx, player.id, server, channel, player.now)
        await memberships.note_presence(player)


async def ask_to_forget(player: Player, *, asking: bool) -> None:
    await player.prefer({"forget_asked": player.now if asking else None})


async def forget(player: Player) -> bool:
    """Delete the player and their games, if they were asked to confirm just before."""
    # A second tap on Confirm finds nothing stored, and asking again would store the player anew.
    blank = player.saved is None and not player.preferences.stored
    if not (blank or is_recent(player.preferences.forget_asked, player.now, _CONFIRM_SECONDS)):
        return False
    await same_cards.mark_contests_seen(player)
    listed_in = await memberships.settle_places(player)
    while True:
        async with player.resources.change() as change:
            tx = change.tx
            await races.withdraw(change, player.id)
            await challenges.withdraw(change, player.id)
            await tx.lock("player", player.id)
            if await players.delete_games(tx, player.id, _GAMES_AT_ONCE) < _GAMES_AT_ONCE:
                named_on = await shared_boards.note_name_gone(tx, player.id)
                await live.touch(change, [Subject(LiveKind.SHARED, each) for each in named_on])
                change.events.append(SharedBoardChanged())
                await players.delete(tx, player.id)
                break
    await memberships.refresh_results(player, listed_in)
    await player.database.scrub()
    player.stored, player.saved = players.Stored(server=player.stored.server), None
    player.preferences = Preferences()
    return True


async def change_settings(player: Player, changes: Mapping[str, object]) -> None:
    await player.prefer(changes)
    if LEADERBOARD.name in changes:
        await memberships.refresh_results(player)


async def forget_server(resources: Resources, server: int) -> None:
    """Delete what is stored about a server. Its players keep their games and records."""
    async with resources.change() as change:
        await races.close_in_server(change, server)
        await change.tx.lock("server", server)
        await events.close_in_server(change, server)
        await servers.delete(change.tx, server)
        await sign_ins.leave_server(change.tx, server)
