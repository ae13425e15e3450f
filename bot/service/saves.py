"""Which of a player's games is current, and the way back to another.

Only the current game is stored as such. The rest is worked out from when each game was last played.
Each function that is given a transaction needs the player's lock.
"""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service import clocks
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import VisibleGame, is_open, public_origin
from bot.service.workers.limits import DEAL_IN_MOVES
from bot.settings import PRIVATE
from data import attempts, games, last_played, players
from data.engines import Transaction
from data.errors import StoreError, UnreadableSaveError
from data.records import Clock, Kind, Listed, Origin, Save, Status
from freecell.deals import deal
from freecell.game import Game
from freecell.position import Position
from freecell.variants import AutoPlay, Variant

GAMES_ON_A_PAGE = 10
# The games that a player deals for themselves. Every other kind is played beside these.
OWN_KINDS = (Kind.CASUAL, Kind.IMPORTED)
# A choice is dated this far after one that is no earlier, so that their times tell their order.
_TICK_SECONDS = 0.001
# A time further in the future than this comes from when the host's clock was wrong.
AHEAD_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Page:
    """Part of the list of a player's games, without the numbers of those that are open."""

    number: int
    games: list[Listed]
    has_more: bool
    current: int | None
    # Whether it tells how far the player is in a challenge, or they keep their games private.
    secret: bool
    # By game, for the table alone.
    positions: dict[int, Position]


@dataclass(frozen=True, slots=True)
class WayBack:
    """Where Back and `resume` lead."""

    game: VisibleGame
    # Whether the player has only stepped aside from it, and has not dealt another in its place.
    waiting: bool


async def page_of_games(player: Player, number: int) -> Page:
    async with player.database.read() as tx:
        skipped = (number - 1) * GAMES_ON_A_PAGE
        found = await games.listed(tx, player.id, skipped, GAMES_ON_A_PAGE + 1)
        shown, now, positions = found[:GAMES_ON_A_PAGE], player.now, {}
        for each in shown if player.caller.at_table else ():
            with suppress(UnreadableSaveError):
                save = await games.fetch(tx, each.id)
                won = save.status is Status.WON
                positions[each.id] = await games.start(tx, save) if won else save.position
    in_challenge = any(each.origin.challenge and is_open(each.origin, now) for each in shown)
    return Page(
        number,
        [replace(each, origin=public_origin(each.origin, now)) for each in shown],
        positions=positions,
        has_more=len(found) > GAMES_ON_A_PAGE,
        current=player.saved.id if isinstance(player.saved, Save) else None,
        secret=in_challenge or player.preferences[PRIVATE],
    )


async def begin(
    player: Player,
    origin: Origin,
    game: Game,
    mode: AutoPlay,
    par: int | None,
    reviewed: int | None = None,
) -> None:
    """Make a new game the current one. A practice names the game that was `reviewed`."""
    player.charge_storage(DEAL_IN_MOVES + game.moves)
    async with player.database.write() as tx:
        await players.lock(tx, player.id)
        now = _after(await players.choice(tx, player.id), player.now)
        attempt = await attempts.add(tx, player.id, origin, game.start, now, reviewed=reviewed)
        save = await make_current(tx, await games.add(tx, attempt, game, mode, par), now)
    await player.reload(save)


async def game_in_contest(
    tx: Transaction, player: int, origin: Origin, par: int, now: float, mode: AutoPlay | None = None
) -> Save:
    """The player's game of a contest, which is dealt if there is none."""
    await players.lock(tx, player)
    if found := await last_played.of_origin(tx, player, origin):
        return await games.fetch(tx, found[0])
    assert origin.deal is not None
    # The same for everyone, whatever mode each prefers.
    mode, start = mode or origin.variant.default_autoplay, deal(origin.deal, origin.variant)
    attempt = await attempts.add(tx, player, origin, start, now)
    save = await games.add(tx, attempt, Game.begin(start, mode), mode, par)
    await games.set_played(tx, save.id, now)
    return replace(save, played_at=now)


def _after(last: players.Choice, now: float) -> float:
    return last.at + _TICK_SECONDS if now <= last.at < now + AHEAD_SECONDS else now


async def make_current(tx: Transaction, save: Save, now: float) -> Save:
    """Return the game as it is then stored."""
    last = await players.choice(tx, save.owner)
    at = _after(last, now)
    if last.game and last.game != save.id and last.clock.shown_at is not None:
        await games.set_clock(tx, last.game, clocks.stopped(last.clock, now, playing=last.playing))
    if last.game != save.id:
        save = replace(save, clock=Clock(save.clock.seconds, now, None))
        await games.set_clock(tx, save.id, save.clock)
    # A finished game is only being looked at.
    if save.status is Status.PLAYING or save.played_at is None:
        save = replace(save, played_at=at)
        await games.set_played(tx, save.id, at)
    await players.set_current(tx, save.owner, save.id, at)
    return save


async def way_back_from(tx: Transaction, player: Player) -> Save | None:
    """From a practice, the game that was reviewed; otherwise the own game that was last played."""
    current = player.saved if isinstance(player.saved, Save) else None
    game = None
    if current and current.origin.kind == Kind.PRACTICE:
        game = await attempts.reviewed_game(tx, current.attempt)
    besides = (await players.choice(tx, player.id)).game or 0
    game = game or await last_played.unfinished(tx, player.id, besides, player.now)
    return await games.find(tx, game) if game else None


async def way_back(player: Player) -> WayBack | None:
    """None also if it cannot be read."""
    current, found = player.save(), None
    with suppress(StoreError):
        async with player.database.read() as tx:
            found = await way_back_from(tx, player)
    if found is None:
        return None
    only_looking = (found.played_at or 0) > (current.played_at or 0)
    beside = current.origin.kind not in OWN_KINDS and found.attempt != current.attempt
    wanted = found.status is Status.PLAYING or current.origin.kind == Kind.PRACTICE
    return WayBack(player.see(found), waiting=wanted and (beside or only_looking))


async def go_back(player: Player) -> bool:
    """Return whether there was a game to go back to."""
    async with player.database.read() as tx:
        found = await way_back_from(tx, player)
    if found:
        await go_to(player, found.id)
    return found is not None


async def go_to(player: Player, game: int) -> None:
    """Make any of the player's games the current one, as it stands."""
    async with player.database.write() as tx:
        await tx.lock("player", player.id)
        save = await games.find(tx, game)
        if save is None or save.owner != player.id:
            raise RefusedError("no_such_game")
        save = await make_current(tx, save, player.now)
    await player.reload(save)


async def last_of(
    player: Player, kinds: Collection[Kind], variant: Variant | None
) -> VisibleGame | None:
    """The game of those kinds that was last played, in that variant or in any."""
    async with player.database.read() as tx:
        game = await last_played.of_kinds(tx, player.id, kinds, variant)
        return player.see(await games.fetch(tx, game)) if game else None


async def note_seen(player: Player) -> None:
    """Chat is showing the player their current game. A failure only shows it to them once more."""
    save, now = player.save(), player.now
    just_shown = save.clock.shown_at is not None and abs(now - save.clock.shown_at) < 1
    if player.stored.unseen or not just_shown:
        with suppress(StoreError):
            async with player.database.write() as tx:
                await players.set_unseen(tx, player.id, unseen=False)
                await games.set_clock(
                    tx, save.id, clocks.shown_in_chat(save.clock, now), save.version
                )


async def note_other_cards_seen(player: Player) -> None:
    """Chat is showing a lesson or the shared board, so the clock of the player's game stops."""
    save = player.saved
    if isinstance(save, Save) and save.clock.shown_at is not None:
        clock = clocks.stopped(save.clock, player.now, playing=save.status is Status.PLAYING)
        with suppress(StoreError):
            async with player.database.write() as tx:
                await games.set_clock(tx, save.id, clock, save.version)
