"""A player's record in each variant, and with each number of cells."""

from collections import defaultdict
from dataclasses import dataclass
from functools import partial

from bot.service.player import Player
from bot.service.visibility import is_open
from data import attempts
from data.attempts import Outcome
from data.records import Kind
from freecell.variants import VARIANTS, Variant

COUNTED_KINDS = frozenset({Kind.CASUAL, Kind.DAILY, Kind.RACE, Kind.CHALLENGE})


@dataclass(frozen=True, slots=True)
class Win:
    """`deal` is None while it is a secret."""

    deal: int | None
    moves: int
    seconds: float


@dataclass(slots=True)
class Record:
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    fewest_moves: Win | None = None
    fastest: Win | None = None

    def add_win(self, win: Win) -> None:
        self.won += 1
        self.streak += 1
        self.best_streak = max(self.best_streak, self.streak)
        if self.fewest_moves is None or win.moves < self.fewest_moves.moves:
            self.fewest_moves = win
        if self.fastest is None or win.seconds < self.fastest.seconds:
            self.fastest = win


async def records(player: Player) -> dict[Variant, Record]:
    """Only the variants that have been played. An attempt counts once, from its first move."""
    async with player.database.read(slow=True) as tx:
        outcomes = await attempts.outcomes(tx, player.id)
    return await player.run_slow(partial(_records, outcomes, player.now))


def streak_ended_at(outcome: Outcome, now: float) -> float | None:
    """When a started attempt was left, or its daily or race closed before it was won."""
    won_or_open = outcome.won_at or is_open(outcome, now)
    return outcome.left_at or (None if won_or_open else outcome.closes_at)


def _records(outcomes: list[Outcome], now: float) -> dict[Variant, Record]:
    by_rules: defaultdict[tuple[str, int], Record] = defaultdict(Record)
    events: list[tuple[float, int, Record, Win | None]] = []
    for each in outcomes:
        if each.kind not in COUNTED_KINDS:
            continue
        record = by_rules[each.variant, each.cells]
        record.played += 1
        if ended_at := streak_ended_at(each, now):
            events.append((ended_at, each.id, record, None))
        if each.won_at:
            deal = None if is_open(each, now) else each.deal
            win = Win(deal, each.fewest_moves or 0, each.seconds or 0)
            events.append((each.won_at, each.id, record, win))
    for _, _, record, outcome in sorted(events, key=lambda event: event[:2]):
        if outcome:
            record.add_win(outcome)
        else:
            record.streak = 0
    return {
        variant.with_cells(cells): by_rules[key, cells]
        for key, variant in VARIANTS.items()
        for cells in range(variant.cells, -1, -1)
        if (key, cells) in by_rules
    }
