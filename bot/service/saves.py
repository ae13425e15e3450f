"""Which game is current, which is put away, and when leaving one ends a streak.

Each function needs the player's lock.
"""

from data import attempts, games, slots
from data.engines import Transaction
from data.records import Kind, Origin, Save, Status
from data.slots import Slots, Summary
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import AutoPlay, Variant

PAST_DAILY_SLOT = "past"


def daily_slot(variant: Variant) -> str:
    return f"daily {variant.key}"


def interrupts(game: Origin | Summary) -> bool:
    """Whether it is played beside the player's own game, which keeps its slot meanwhile."""
    return game.closes_at is not None or game.kind in {Kind.PRACTICE, Kind.PAST_DAILY}


def slot_of(origin: Origin) -> str:
    """A player has one for each variant, one for each variant's daily, one for races, and so on."""
    if not interrupts(origin):
        return origin.variant.key
    if origin.kind is Kind.PAST_DAILY:
        return PAST_DAILY_SLOT
    return daily_slot(origin.variant) if origin.kind is Kind.DAILY else origin.kind.value


def is_unfinished(game: Summary | None) -> bool:
    return game is not None and game.status != Status.WON


async def begin(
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


async def enter_contest(
    tx: Transaction, player: int, game: int | None, origin: Origin, par: int, now: float
) -> Save:
    """Go back to the player's game of a daily, race or challenge, or deal it if there is none."""
    if game is not None:
        return await go_back_to(tx, player, game, now)
    assert origin.deal is not None
    # The same for everyone, whatever mode each prefers.
    mode = origin.variant.default_autoplay
    fresh = Game.begin(deal(origin.deal, origin.variant), mode)
    return (await begin(tx, player, origin, fresh, mode, par, now))[0]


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
    if displaced and displaced.attempt != save.attempt and displaced.closes_at is None:
        await leave(tx, displaced, now)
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
    at_stake = left.kind != Kind.PRACTICE and left.closes_at is not None and now < left.closes_at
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


async def leave(tx: Transaction, game: Summary, now: float) -> None:
    """Resigning or replacing an attempt ends the streak, if it was started and never won."""
    if game.left_at is None and game.started_at is not None and game.won_at is None:
        await attempts.set_left(tx, game.attempt, now)


async def take_leaving_back(tx: Transaction, save: Save, game: Summary) -> None:
    """`resume` restores the streak, unless another game of the variant was started meanwhile."""
    if game.left_at is not None and not await attempts.any_started_after(
        tx, save.owner, save.variant, game.left_at, game.attempt
    ):
        await attempts.set_left(tx, game.attempt, None)
