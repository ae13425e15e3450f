"""Which of a player's games is current, and which they can go back to.

Each function that is given a transaction needs the player's lock.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from bot.service import streaks
from bot.service.errors import RefusedError
from bot.service.player import Player
from bot.service.visibility import CONTESTS, VisibleGame, is_open
from bot.service.workers.limits import DEAL_IN_MOVES
from data import attempts, games, players, slots
from data.engines import Transaction
from data.records import Kind, Origin, Save, Status
from data.slots import Slots, Summary
from freecell.deals import deal
from freecell.game import Game
from freecell.solver import Verdict
from freecell.solver.difficulty import Level
from freecell.variants import AutoPlay, Variant

PAST_DAILY_SLOT = "past"


def daily_slot(variant: Variant) -> str:
    return f"daily {variant.key}"


def interrupts(game: Origin | Summary) -> bool:
    """Whether it is played beside the player's own game, which keeps its slot meanwhile."""
    return game.kind not in {Kind.CASUAL, Kind.IMPORTED}


def slot_of(origin: Origin) -> str:
    """A player has one for each variant, one for each variant's daily, one for races, and so on."""
    if not interrupts(origin):
        return origin.variant.key
    if origin.kind is Kind.PAST_DAILY:
        return PAST_DAILY_SLOT
    return daily_slot(origin.variant) if origin.kind is Kind.DAILY else origin.kind.value


def is_unfinished(game: Summary | None) -> bool:
    return game is not None and game.status != Status.WON


async def _add(
    tx: Transaction,
    player: int,
    origin: Origin,
    game: Game,
    autoplay: AutoPlay,
    par: int | None,
    now: float,
) -> tuple[Save, Slots]:
    """Store a new attempt as the current game. Return it, and the slots as they were before."""
    before = await slots.load(tx, player)
    attempt = await attempts.add(tx, player, origin, game.start, now)
    save = await games.add(tx, attempt, game, autoplay, par)
    left = await make_current(tx, before, save, now)
    if not interrupts(origin):
        await put_away(tx, player, left)
    return save, before


async def enter_contest(tx: Transaction, player: int, origin: Origin, par: int, now: float) -> Save:
    """Go back to the player's game of a daily, race or challenge, or deal it if there is none."""
    await players.lock(tx, player)
    if found := await slots.game_of(tx, player, origin):
        return await go_back_to(tx, player, found[0], now)
    assert origin.deal is not None
    # The same for everyone, whatever mode each prefers.
    mode = origin.variant.default_autoplay
    fresh = Game.begin(deal(origin.deal, origin.variant), mode)
    return (await _add(tx, player, origin, fresh, mode, par, now))[0]


async def go_back_to(tx: Transaction, player: int, game: int, now: float) -> Save:
    save = await games.fetch(tx, game)
    await make_current(tx, await slots.load(tx, player), save, now)
    return save


async def make_current(tx: Transaction, before: Slots, save: Save, now: float) -> Summary | None:
    """Return the unfinished game that lost its slot, or else the one that was current."""
    slot = slot_of(save.origin)
    displaced, current = (
        game if game and game.id != save.id and is_unfinished(game) else None
        for game in (before.games.get(slot), before.current)
    )
    # A contest that loses its slot can still be won, until it closes.
    if displaced and displaced.attempt != save.attempt and displaced.kind not in CONTESTS:
        await streaks.leave(tx, displaced, now)
    interrupted = _interrupted_by(save, before, now) if interrupts(save.origin) else None
    await slots.set_current(tx, save.owner, slot, save.id, interrupted.id if interrupted else None)
    return displaced or current


def _interrupted_by(save: Save, before: Slots, now: float) -> Summary | None:
    """The game to go back to: the one in hand, unless that is a side game with nothing at stake."""
    left, earlier = before.current, before.interrupted
    if left is None or not interrupts(left):
        return left
    if earlier and earlier.id == save.id:
        # Only one is remembered, so from there the way back is to the player's newest own game.
        own = (each for each in before.games.values() if _is_under_way(each))
        return max(
            (each for each in own if not interrupts(each)), key=lambda each: each.id, default=None
        )
    at_stake = left.kind in CONTESTS and is_open(left, now)
    other_slot = left != before.games.get(slot_of(save.origin))
    return left if at_stake and other_slot and _is_under_way(left) else earlier


def _is_under_way(game: Summary) -> bool:
    return game.status == Status.PLAYING and game.moves > 0 and game.won_at is None


async def put_away(tx: Transaction, player: int, game: Summary | None) -> None:
    """An untouched deal does not push out a game with moves, so `new` typed twice costs nothing.

    Nor does practice, ever.
    """
    if game is None or game.kind == Kind.PRACTICE:
        return
    if not game.recorded:
        now_kept = await slots.load(tx, player)
        kept = now_kept.put_away
        if kept and kept.recorded and is_unfinished(kept) and kept not in now_kept.games.values():
            return
    await slots.set_put_away(tx, player, game.id)


def game_to_resume(kept: Slots) -> Summary | None:
    """A resignation first, then what a restart put away, then what a daily or race interrupted."""
    current, aside = kept.current, kept.put_away
    if current and current.status == Status.RESIGNED:
        return current
    if current and aside and aside.id == current.id:
        aside = None
    restarted = current and aside and aside.attempt == current.attempt and is_unfinished(current)
    order = (aside, kept.interrupted) if restarted else (kept.interrupted, aside)
    return next(filter(is_unfinished, order), None)


@dataclass(frozen=True, slots=True)
class Begun:
    """What to say of a new game, which is now the player's current one."""

    verdict: Verdict = Verdict.WINNABLE
    only_eager_loses: bool = False
    level: Level | None = None
    # Whether an unfinished game lost its slot to this one.
    put_away: bool = False
    # The slot of the unfinished game that was current, if that is another.
    kept_in: str | None = None


async def begin(
    player: Player,
    origin: Origin,
    game: Game,
    mode: AutoPlay,
    par: int | None,
    helped: Sequence[int] = (),
) -> Begun:
    """Make a new game the current one. `helped` names open attempts that it counts as help for."""
    player.charge_storage(DEAL_IN_MOVES + game.moves)
    async with player.database.write() as tx:
        await players.lock(tx, player.id)
        save, before = await _add(tx, player.id, origin, game, mode, par, player.now)
        for attempt in helped:
            await attempts.add_help(tx, attempt)
    displaced, kept_in = before.games.get(slot_of(origin)), slot_left(player, origin)
    await player.reload(save)
    had_moves = displaced is not None and is_unfinished(displaced) and displaced.moves > 0
    return Begun(put_away=had_moves and not interrupts(origin), kept_in=kept_in)


def slot_left(player: Player, coming: Origin) -> str | None:
    """The current game's slot, if it is worth going back to after the coming game."""
    left = player.current_game
    if left and left.playing and left.moves and slot_of(left.origin) != slot_of(coming):
        return slot_of(left.origin)
    return None


async def switch(player: Player, names: Sequence[str]) -> bool:
    """Go back to the newest game in any of the slots, if there is one."""
    return await _switch(player, lambda kept: [kept.games.get(name) for name in names])


async def _switch(player: Player, choose: Callable[[Slots], list[Summary | None]]) -> bool:
    async with player.database.write() as tx:
        await tx.lock("player", player.id)
        before = await slots.load(tx, player.id)
        kept = [game.id for game in choose(before) if game]
        if not kept:
            return False
        save = await games.fetch(tx, max(kept))
        await make_current(tx, before, save, player.now)
    await player.reload(save)
    return True


async def in_slot(player: Player, name: str) -> VisibleGame | None:
    async with player.database.read() as tx:
        kept = (await slots.load(tx, player.id)).games.get(name)
        save = await games.find(tx, kept.id) if kept else None
    return player.see(save) if save else None


async def return_to_interrupted(player: Player) -> None:
    """Go back to the game that was being played before the current daily or race."""
    if not await _switch(player, lambda kept: [kept.interrupted]):
        raise RefusedError("nothing_to_resume")
