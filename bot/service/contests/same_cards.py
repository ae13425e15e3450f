"""Having had a contest's or a puzzle's cards in another game is help: it may have had hints.

Only ranks are compared, with the columns in any order, so exchanging suits hides nothing.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from bot.service.days import day_of
from bot.service.player import Player
from bot.service.resources import Resources
from data import attempts, codec, dailies, events, puzzles, shared_boards
from data.engines import Transaction
from data.records import Kind, Save
from freecell.deals import deal
from freecell.game import Step
from freecell.position import Pile, Position
from freecell.variants import VARIANTS

# Of 52. Two unrelated deals share four on average, and none of 3 million pairs shared over 14.
_ALIKE_STACKINGS = 17
# Unrelated games can meet in their last few moves, so a position with few cards proves nothing.
_FEWEST_CARDS_IMPORTED, _FEWEST_CARDS_REACHED = 8, 20
# A challenge is open for two days, and a daily for one.
_RECENT_SECONDS = 2 * 24 * 60 * 60

Ranks = tuple[tuple[int, ...], ...]


class _Seen(NamedTuple):
    """A player's recent positions, as they are stored."""

    starts: list[str]
    # The starts of those that were imported, and every position that play on them led to.
    imported: list[str]
    reached: list[str]

    def includes(self, start: Position, played: Iterable[str] = ()) -> bool:
        """Whether the player has had the game that begins so, and goes through those positions."""
        stackings = _stackings(start.columns)
        shared = (stackings & _stackings(codec.columns_in(text)) for text in self.starts)
        if any(len(each) >= _ALIKE_STACKINGS for each in shared):
            return True
        # Late in a game too little of the deal is left to know it by, so positions are compared.
        first = codec.encode_position(start)
        alike = _ranks(self.imported, 0) | _ranks(self.reached, _FEWEST_CARDS_IMPORTED)
        if first in self.starts or _ranks([first], 0) & alike:
            return True
        telling = _ranks(self.imported, _FEWEST_CARDS_IMPORTED)
        telling |= _ranks(self.reached, _FEWEST_CARDS_REACHED)
        return not telling.isdisjoint(_ranks(played, 0))


async def _seen_since(tx: Transaction, player: int, since: float, but: int | None = None) -> _Seen:
    recent = [each for each in await attempts.starts_since(tx, player, since) if each[0] != but]
    imports = {attempt: text for attempt, kind, text in recent if kind == Kind.IMPORTED}
    reached = [step for each in imports for step in await attempts.steps_of(tx, each)]
    return _Seen([text for _, _, text in recent], [*imports.values()], reached)


async def were_played_elsewhere(player: Player, save: Save, coming: Sequence[Step]) -> bool:
    """For a contest's game or a puzzle, which the coming steps win. Only a first win counts."""
    if save.result:
        return False
    start, (kind, day) = await player.start_of(save), (save.origin.kind, save.origin.day)
    game = save.variant.key
    if save.origin.event:
        day, game = day_of(save.origin.closes_at or 0), str(save.origin.deal)
    async with player.database.read(slow=True) as tx:
        if day and await dailies.has_mark(tx, day, _mark(player.id, day, kind, game)):
            return True
        if await shared_boards.has_played(tx, player.id, save.origin.deal or 0):
            return True
        seen = await _seen_since(tx, player.id, save.began_at - _RECENT_SECONDS, save.attempt)
        own = await attempts.steps_of(tx, save.attempt) if seen.imported else []
    own += map(codec.encode_step, coming)
    return await player.run_slow(partial(seen.includes, start, own))


async def mark_contests_seen(player: Player) -> None:
    """Before `forget`, which would otherwise give a fresh go at cards that the player knows."""
    day = player.today
    async with player.database.read(slow=True) as tx:
        deals = await dailies.of_day(tx, day)
        starts = [(Kind.DAILY, deal(number, VARIANTS[game])) for game, number in deals.items()]
        starts += [(Kind.PUZZLE, start) for start in await puzzles.starts_of_day(tx, day)]
        seen = await _seen_since(tx, player.id, player.now - _RECENT_SECONDS)
        in_events = await events.open_deals_of(tx, player.id, player.now)
    for number, closes_at in in_events:
        async with player.database.write() as tx:
            last = day_of(closes_at)
            await dailies.add_mark(tx, last, _mark(player.id, last, Kind.EVENT, str(number)))
    for kind, start in starts:
        if await player.run_slow(partial(seen.includes, start)):
            async with player.database.write() as tx:
                await dailies.add_mark(tx, day, _mark(player.id, day, kind, start.variant.key))


async def delete_old_marks(resources: Resources, today: str) -> None:
    async with resources.database.write() as tx:
        deleted = await dailies.delete_marks_before(tx, today)
    if deleted:
        await resources.database.scrub()


def _mark(player: int, day: str, kind: str, game: str) -> str:
    what = game if kind == Kind.DAILY else f"{game} {kind}"
    return hashlib.sha256(f"{day} {what} {player}".encode()).hexdigest()


def _stackings(columns: Iterable[Pile]) -> set[tuple[int, ...]]:
    """Each card's rank with those of the two under it, where 0 stands for the bare table."""
    padded = ((0, 0, *(card.rank for card in column)) for column in columns)
    return {ranks[n : n + 3] for ranks in padded for n in range(len(ranks) - 2)}


def _ranks(stored: Iterable[str], fewest_cards: int) -> set[Ranks]:
    return {
        tuple(sorted(tuple(card.rank for card in column) for column in columns))
        for columns in map(codec.columns_in, stored)
        if sum(map(len, columns)) >= fewest_cards
    }
