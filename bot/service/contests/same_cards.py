"""Playing the cards of a daily, race or challenge in another game is help.

The cards are the same if the columns are, in any order, at the start or at a position reached.
"""

from collections.abc import Iterable, Sequence

from bot.service.player import Player
from data import attempts
from data.attempts import Columns
from data.records import Kind, Save
from freecell.game import Game, Step

# Unrelated games can meet in their last few moves, but not with half the deck still out.
_FEWEST_CARDS = 26
# A daily's cards can be known to others for a day before the player looks at them.
_EARLIER_SECONDS = 2 * 24 * 60 * 60


def _meets(contest: set[Columns], starts: Iterable[Columns], reached: Iterable[Columns]) -> bool:
    telling = (columns for columns in reached if sum(map(len, columns)) >= _FEWEST_CARDS)
    return not (contest.isdisjoint(filter(None, starts)) and contest.isdisjoint(telling))


async def played_elsewhere(player: Player, save: Save, coming: Sequence[Step]) -> bool:
    """Whether another of the player's games has this contest's cards, with the steps to come."""
    since = save.began_at - _EARLIER_SECONDS
    async with player.database.read() as tx:
        if set(await attempts.of_deal(tx, player.id, save.origin.deal)) - {save.attempt}:
            return True
        starts = await attempts.starts(tx, player.id, Kind.IMPORTED)
        if not starts:
            return False
        reached = await attempts.reached_since(tx, player.id, Kind.IMPORTED, since)
        contest = await attempts.reached_in(tx, save.attempt)
    return _meets(
        contest | {attempts.columns_of(each.position) for each in coming}, starts, reached
    )


async def contests_in(player: Player, imported: Game) -> list[int]:
    """The player's open attempts whose cards the import has.

    `played_elsewhere` would miss these once the position has been undone and played over.
    """
    start = [attempts.columns_of(imported.start)]
    last = [attempts.columns_of(imported.position)]
    async with player.database.read() as tx:
        return [
            attempt
            for attempt in await attempts.closing_after(tx, player.id, player.now)
            if _meets(await attempts.reached_in(tx, attempt), start, last)
        ]
