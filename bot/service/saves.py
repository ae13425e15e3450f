"""Which of a player's games is current, and the ways back to the others.

Every game with a move is in the player's list. The rest are short cuts: a slot for each variant
and kind of game, the game that was last put away, and the game that the current one came from.
Each function that is given a transaction needs the player's lock.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from bot.service import streaks
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import CONTESTS, VisibleGame, is_open, public_origin
from bot.service.workers.limits import DEAL_IN_MOVES
from bot.settings import PRIVATE
from data import attempts, games, players, slots
from data.engines import Transaction
from data.errors import StoreError
from data.records import Kind, Listed, Origin, Save, Status
from data.slots import Slots, Summary
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import AutoPlay, Variant

PAST_DAILY_SLOT = "past"
GAMES_ON_A_PAGE = 10


@dataclass(frozen=True, slots=True)
class Page:
    """Part of the list of a player's games, without the numbers of those that are open."""

    number: int
    games: list[Listed]
    has_more: bool
    # Whether it tells how far the player is in a challenge, or they keep their games private.
    secret: bool


def daily_slot(variant: Variant) -> str:
    return f"daily {variant.key}"


def is_side_game(game: Origin | Summary) -> bool:
    """Whether it is played beside the player's own game, which keeps its slot meanwhile."""
    return game.kind not in {Kind.CASUAL, Kind.IMPORTED}


def slot_of(origin: Origin) -> str:
    """A player has one for each variant, one for each variant's daily, one for races, and so on."""
    if not is_side_game(origin):
        return origin.variant.key
    if origin.kind is Kind.PAST_DAILY:
        return PAST_DAILY_SLOT
    return daily_slot(origin.variant) if origin.kind is Kind.DAILY else origin.kind.value


async def page_of_games(player: Player, number: int) -> Page:
    async with player.database.read() as tx:
        skipped = (number - 1) * GAMES_ON_A_PAGE
        found = await games.listed(tx, player.id, skipped, GAMES_ON_A_PAGE + 1)
    shown, now = found[:GAMES_ON_A_PAGE], player.now
    in_challenge = any(each.origin.challenge and is_open(each.origin, now) for each in shown)
    return Page(
        number,
        [replace(each, origin=public_origin(each.origin, now)) for each in shown],
        has_more=len(found) > GAMES_ON_A_PAGE,
        secret=in_challenge or player.preferences[PRIVATE],
    )


async def begin(
    player: Player,
    origin: Origin,
    game: Game,
    mode: AutoPlay,
    par: int | None,
    came_from: int | None = None,
) -> None:
    """Make a new game the current one. Its way back leads to `came_from`, if that is given."""
    player.charge_storage(DEAL_IN_MOVES + game.moves)
    async with player.database.write() as tx:
        await players.lock(tx, player.id)
        attempt = await attempts.add(tx, player.id, origin, game.start, player.now)
        save = await games.add(tx, attempt, game, mode, par)
        save = await make_current(tx, save, player.now, came_from)
        await player.store_receipt(tx, save)
    await player.reload(save)


async def game_in_contest(
    tx: Transaction, player: int, origin: Origin, par: int, now: float, mode: AutoPlay | None = None
) -> Save:
    """The player's game of a daily, race or challenge, which is dealt if there is none."""
    await players.lock(tx, player)
    if found := await slots.game_of(tx, player, origin):
        return await games.fetch(tx, found[0])
    assert origin.deal is not None
    # The same for everyone, whatever mode each prefers.
    mode, start = mode or origin.variant.default_autoplay, deal(origin.deal, origin.variant)
    attempt = await attempts.add(tx, player, origin, start, now)
    save = await games.add(tx, attempt, Game.begin(start, mode), mode, par)
    await games.set_visit(tx, save.id, now, None)
    return replace(save, played_at=now)


async def make_current(
    tx: Transaction, save: Save, now: float, came_from: int | None = None, *, put_away: bool = True
) -> Save:
    """Return the game as it is then stored. `put_away` lets `resume` undo this."""
    player, slot = save.owner, slot_of(save.origin)
    before = await slots.load(tx, player)
    left, displaced = before.current, None
    # A finished game is only being looked at, so it takes the place of no other.
    in_play = save.status is Status.PLAYING or save.played_at is None
    if in_play:
        displaced = before.games.get(slot)
        await slots.fill(tx, player, slot, save.id)
        await streaks.note_replacement(tx, before, save, now)
    save = replace(
        save,
        played_at=now if in_play else save.played_at,
        came_from=came_from or _way_back(save, left),
    )
    await games.set_visit(tx, save.id, save.played_at, save.came_from)
    await slots.set_current(tx, player, save.id)
    if left and left.id != save.id and not left.recorded and left.kind not in CONTESTS:
        await games.set_visit(tx, left.id, None, left.came_from)
    restarted = left is not None and left.attempt == save.attempt
    if put_away and (restarted or not is_side_game(save.origin)):
        others = (each for each in (displaced, left) if each and each.id != save.id)
        await set_put_away(tx, player, next(filter(_is_unfinished, others), None))
    return save


def _way_back(save: Save, left: Summary | None) -> int | None:
    if left is None or save.id in {left.id, left.came_from}:
        # Going back to a game keeps its own way back, so that several steps can be retraced.
        return save.came_from
    if not is_side_game(save.origin):
        return None
    # However many puzzles follow each other, the way back is to the game before the first.
    in_a_row = left.attempt == save.attempt or left.kind == save.origin.kind == Kind.PUZZLE
    return left.came_from if in_a_row else left.id


async def set_put_away(tx: Transaction, player: int, game: Summary | None) -> None:
    """An untouched deal does not push out a game with moves, so `new` typed twice costs nothing.

    Practice and puzzles never do.
    """
    if game is None or game.kind in {Kind.PRACTICE, Kind.PUZZLE}:
        return
    if not game.recorded:
        now_kept = await slots.load(tx, player)
        kept = now_kept.put_away
        if kept and kept.recorded and _is_unfinished(kept) and kept not in now_kept.games.values():
            return
    await slots.set_put_away(tx, player, game.id)


def _is_unfinished(game: Summary | None) -> bool:
    return game is not None and game.status != Status.WON


def game_to_resume(kept: Slots) -> Summary | None:
    """In order: a resignation, what a restart put away, the way back, any other put away."""
    current, aside = kept.current, kept.put_away
    if current is None or current.status == Status.RESIGNED:
        return current
    if aside and (aside.id == current.id or not _is_unfinished(aside)):
        aside = None
    restarted = aside and aside.attempt == current.attempt and _is_unfinished(current)
    return aside if restarted else kept.way_back or aside


async def next_resumed(player: Player) -> VisibleGame | None:
    """The game that `resume` would go to, if that can be found out."""
    with suppress(StoreError):
        async with player.database.read() as tx:
            if wanted := game_to_resume(await slots.load(tx, player.id)):
                return player.see(await games.fetch(tx, wanted.id))
    return None


async def way_back(player: Player) -> VisibleGame | None:
    """The game that the current one came from."""
    if came_from := player.save().came_from:
        async with player.database.read() as tx:
            return player.see(await games.fetch(tx, came_from))
    return None


async def open_game(player: Player, game: int) -> None:
    """Make any of the player's games the current one, as it stands."""
    async with player.database.write() as tx:
        await tx.lock("player", player.id)
        save, left = await games.find(tx, game), (await slots.load(tx, player.id)).current
        if save is None or save.owner != player.id:
            raise RefusedError("no_such_game")
        came_from = None
        if left and left.id != game and save.status is not Status.PLAYING:
            # However many finished games are looked at, the way back is to the one being played.
            came_from = left.id if left.status == Status.PLAYING else left.came_from
        save = await make_current(tx, save, player.now, None if came_from == game else came_from)
        if save.status is Status.PLAYING:
            await streaks.take_leaving_back(tx, save)
    await player.reload(save)


async def go_back(player: Player) -> None:
    """Go to the game that the current one came from, if it came from any."""
    if came_from := player.save().came_from:
        await go_to(player, came_from)


async def go_to(player: Player, game: int) -> None:
    """Make one of the player's games current, and put nothing away for it."""
    async with player.database.write() as tx:
        await tx.lock("player", player.id)
        save = await make_current(tx, await games.fetch(tx, game), player.now, put_away=False)
    await player.reload(save)


async def switch(player: Player, names: Sequence[str]) -> bool:
    """Go back to the newest game in any of the slots, if there is one."""
    async with player.database.read() as tx:
        kept = (await slots.load(tx, player.id)).games
    if found := [kept[name].id for name in names if name in kept]:
        await go_to(player, max(found))
    return bool(found)


async def in_slot(player: Player, name: str) -> VisibleGame | None:
    async with player.database.read() as tx:
        kept = (await slots.load(tx, player.id)).games.get(name)
        save = await games.find(tx, kept.id) if kept else None
    return player.see(save) if save else None


async def note_seen(player: Player) -> None:
    """The player is being shown their current game. A failure only shows it to them once more."""
    if player.stored.unseen:
        with suppress(StoreError):
            async with player.database.write() as tx:
                await players.set_unseen(tx, player.id, unseen=False)
