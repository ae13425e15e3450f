"""A game's clock, which runs while its cards are in front of the player.

Chat cannot tell when a player looks away, so there the clock runs from the showing of the cards
until something else is shown. The table can tell, so a page carries the clock on by itself, and
sends its reading with each action. A contest is timed apart from this, from its deal.
"""

from dataclasses import replace

from bot.service.caller import Caller
from bot.service.visibility import CONTESTS
from data.records import Clock, Save, Status

# A longer pause between two moves is a break, and counts as only this long.
LONGEST_PAUSE_SECONDS = 10 * 60


def _with_pause(clock: Clock, now: float) -> float | None:
    pause = min(max(now - clock.counted_to, 0), LONGEST_PAUSE_SECONDS)
    return None if clock.seconds is None else clock.seconds + pause


def stopped(clock: Clock, now: float, *, playing: bool) -> Clock:
    """Once chat no longer shows the cards."""
    running = clock.shown_at is not None and playing
    return Clock(_with_pause(clock, now) if running else clock.seconds, now, None)


def shown_in_chat(clock: Clock, now: float) -> Clock:
    return replace(
        clock, counted_to=now if clock.shown_at is None else clock.counted_to, shown_at=now
    )


def after_command(save: Save, caller: Caller, now: float) -> Clock:
    """Whoever types a move has been looking at the cards, at the table if not in chat."""
    playing = save.status is Status.PLAYING
    if caller.at_table:
        return stopped(save.clock, now, playing=playing)
    return Clock(_with_pause(save.clock, now) if playing else save.clock.seconds, now, now)


def after_page(save: Save, seconds: float, at: float) -> Clock:
    """The page's reading stands, since whatever chat counted meanwhile was the same time.

    Only if the game has been played elsewhere since can the stored reading be the later one.
    """
    clock = save.clock
    if clock.seconds is None:
        return clock
    if (save.played_at or 0) > at:
        return replace(clock, seconds=max(clock.seconds, seconds))
    if clock.shown_at is not None and clock.shown_at > at:
        return Clock(seconds, clock.shown_at, clock.shown_at)
    return Clock(seconds, at, None)


def reading(save: Save, now: float) -> float:
    """A contest's clock never stops. A clock that was set back gives no negative time."""
    if save.clock.seconds is None or save.origin.kind in CONTESTS:
        return max(now - save.began_at, 0)
    return save.clock.seconds
