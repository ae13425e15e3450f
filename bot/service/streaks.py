"""What ends a player's streak of wins, and how long a streak of dailies is."""

import itertools

from bot.service.days import day_after
from bot.service.visibility import CONTESTS, is_open
from data import attempts, slots
from data.attempts import Outcome
from data.engines import Transaction
from data.records import Kind, Save
from data.slots import Slots, Summary

# The kinds of game that count in stats and streaks.
COUNTED_KINDS = CONTESTS | {Kind.CASUAL}


async def leave(tx: Transaction, game: Summary, now: float) -> None:
    """Resigning or replacing an attempt ends the streak, if it was started and never won."""
    if game.left_at is None and game.started_at is not None and game.won_at is None:
        await attempts.set_left(tx, game.attempt, now)


async def note_replacement(tx: Transaction, before: Slots, save: Save, now: float) -> None:
    """A casual game replaces the one before it in its variant. An import or a contest does not."""
    if save.origin.kind is Kind.CASUAL:
        slot = f"counted {save.variant.key}"
        if (replaced := before.games.get(slot)) and replaced.attempt != save.attempt:
            await leave(tx, replaced, now)
        await slots.fill(tx, save.owner, slot, save.id)


async def take_leaving_back(tx: Transaction, save: Save) -> None:
    """Going back to a game restores the streak, unless another of its variant was started since."""
    left_at = await attempts.left_at(tx, save.attempt)
    if left_at is not None and not await attempts.any_started_after(
        tx, save.owner, save.variant, COUNTED_KINDS, left_at, save.attempt
    ):
        await attempts.set_left(tx, save.attempt, None)


def ended_at(outcome: Outcome, now: float) -> float | None:
    """When a started attempt was left, or its daily or race closed before it was won."""
    won_or_open = outcome.won_at or is_open(outcome, now)
    return outcome.left_at or (None if won_or_open else outcome.closes_at)


def days_in_a_row(won: set[str], last: str) -> int:
    return next(days for days in itertools.count() if day_after(last, -days) not in won)


def of_dailies(today: str, won: set[str]) -> int:
    """The days won in a row up to today, or up to yesterday while today is not won yet."""
    return days_in_a_row(won, today if today in won else day_after(today, -1))
