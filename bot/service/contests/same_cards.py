"""Having had a contest's cards in another game is help, since the coach may have been asked there.

Only ranks are compared, with the columns in any order, so exchanging suits hides nothing.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import partial

from bot.service.player import Player
from bot.service.resources import Resources
from data import attempts, codec, dailies, shared_boards
from data.records import Kind, Save
from freecell.deals import deal
from freecell.game import Step
from freecell.position import Pile
from freecell.variants import VARIANTS

# Of 52. Two unrelated deals share four on average, and none of 3 million pairs shared over 14.
_ALIKE_STACKINGS = 17
# Unrelated games can meet in their last few moves, so a position with few cards proves nothing.
_FEWEST_CARDS_IMPORTED, _FEWEST_CARDS_REACHED = 8, 20
# A challenge is open for two days, and a daily for one.
_RECENT_SECONDS = 2 * 24 * 60 * 60

Ranks = tuple[tuple[int, ...], ...]


async def were_played_elsewhere(player: Player, save: Save, coming: Sequence[Step]) -> bool:
    """For a contest's game that the coming steps win."""
    start, day = await player.start_of(save), save.origin.day
    async with player.database.read(slow=True) as tx:
        if day and await dailies.has_mark(tx, day, _mark(player.id, day, save.variant.key)):
            return True
        if await shared_boards.has_played(tx, player.id, save.origin.deal or 0):
            return True
        recent = await attempts.starts_since(tx, player.id, save.began_at - _RECENT_SECONDS)
        others = [each for each in recent if each[0] != save.attempt]
        if await player.run_slow(partial(_any_from, start.columns, others)):
            return True
        # Late in a game too little of the deal is left to know it by, so positions are compared.
        imports = [(attempt, text) for attempt, kind, text in others if kind == Kind.IMPORTED]
        if not imports:
            return False
        reached = [step for each, _ in imports for step in await attempts.steps_of(tx, each)]
        own = [*await attempts.steps_of(tx, save.attempt), *map(codec.encode_step, coming)]
    return await player.run_slow(partial(_meet, own, [text for _, text in imports], reached))


async def mark_dailies_seen(player: Player) -> None:
    """Before `forget`, which would otherwise give a fresh go at cards that the player knows."""
    day = player.today
    async with player.database.read(slow=True) as tx:
        deals = await dailies.of_day(tx, day)
        recent = await attempts.starts_since(tx, player.id, player.now - _RECENT_SECONDS)
    for game, number in deals.items():
        if await player.run_slow(partial(_any_from, deal(number, VARIANTS[game]).columns, recent)):
            async with player.database.write() as tx:
                await dailies.add_mark(tx, day, _mark(player.id, day, game))


async def delete_old_marks(resources: Resources, today: str) -> None:
    async with resources.database.write() as tx:
        deleted = await dailies.delete_marks_before(tx, today)
    if deleted:
        await resources.database.scrub()


def _mark(player: int, day: str, game: str) -> str:
    return hashlib.sha256(f"{day} {game} {player}".encode()).hexdigest()


def _any_from(dealt: Sequence[Pile], starts: Iterable[tuple[int, str, str]]) -> bool:
    """Whether any of the starts is that deal, or a position that came from it."""
    stackings = _stackings(dealt)
    shared = (stackings & _stackings(codec.columns_in(text)) for _, _, text in starts)
    return any(len(each) >= _ALIKE_STACKINGS for each in shared)


def _stackings(columns: Iterable[Pile]) -> set[tuple[int, ...]]:
    """Each card's rank with those of the two under it, where 0 stands for the bare table."""
    padded = ((0, 0, *(card.rank for card in column)) for column in columns)
    return {ranks[n : n + 3] for ranks in padded for n in range(len(ranks) - 2)}


def _meet(own: Iterable[str], imported: Iterable[str], reached: Iterable[str]) -> bool:
    telling = _ranks(imported, _FEWEST_CARDS_IMPORTED) | _ranks(reached, _FEWEST_CARDS_REACHED)
    return not telling.isdisjoint(_ranks(own, 0))


def _ranks(stored: Iterable[str], fewest_cards: int) -> set[Ranks]:
    return {
        tuple(sorted(tuple(card.rank for card in column) for column in columns))
        for columns in map(codec.columns_in, stored)
        if sum(map(len, columns)) >= fewest_cards
    }
