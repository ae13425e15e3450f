"""One deal a day for each game."""

import hashlib
import itertools
from collections.abc import Iterable
from contextlib import suppress

from bot.core.actions import dealing
from bot.core.actions.leaving import way_to_switch_back
from bot.core.actions.manual import how_to_move
from bot.core.turn import Turn
from bot.core.views.board import show_board, title_of
from bot.service.resources import Resources, day_of
from bot.views.reply import Button, Reply, Style
from bot.views.taps import Tap
from bot.views.words import Words, duration
from data import dailies, slots
from data.dailies import Daily
from data.errors import StoreError
from data.records import Kind, Origin, Save, Status
from freecell.deals import deal
from freecell.game import Game
from freecell.variants import VARIANTS, Variant


async def daily(turn: Turn, game: Variant | None = None) -> Reply:
    variant, today = game or turn.variant, turn.today
    chosen = await _daily_of(turn.resources, today, variant)
    fresh = Game.begin(deal(chosen.deal, variant), variant.default_autoplay)
    origin = Origin(Kind.DAILY, variant, chosen.deal, day=today)
    save = await slots.enter_daily(
        turn.database, turn.caller.id, origin, fresh, chosen.par, turn.now
    )
    words, title = turn.words, title_of(turn, save)
    if save.started or save.status is not Status.PLAYING:
        lines = [words("game.back", title=title, moves=save.moves)]
    else:
        lines = [words("daily.begin", title=title), how_to_move(turn, save)]
    lines.append(way_to_switch_back(turn, origin))
    return await show_board(turn, save, *lines, closing=await daily_lines(turn, save))


async def _daily_of(resources: Resources, day: str, variant: Variant) -> Daily:
    if known := await dailies.find(resources.database, day, variant):
        return known
    mode, numbers = variant.default_autoplay, _candidates(day, variant)
    found = Daily(*await dealing.winnable_deal(resources.solver_pool, variant, mode, numbers))
    return await dailies.fix(resources.database, day, variant, found)


def _candidates(day: str, variant: Variant) -> Iterable[int]:
    """From the date alone, so that every host deals the same daily."""
    for attempt in itertools.count():
        digest = hashlib.sha256(f"{day} {variant.key} {attempt}".encode()).digest()
        yield int.from_bytes(digest) % dealing.SECRET_DEALS + 1


async def daily_lines(turn: Turn, save: Save) -> list[str]:
    """Under a won daily: the first win's result, as a line to paste that gives nothing away."""
    result, day = save.result, save.origin.day
    if save.status is not Status.WON or result is None or day is None:
        return []
    words = turn.words
    if day_of(result.won_at) != day:
        return [words("daily.late")]
    line = words(
        "daily.line",
        game=save.variant,
        day=day,
        moves=result.moves,
        par=result.par,
        time=duration(result.seconds),
        hints=result.hints,
        undos=result.undos,
    )
    if result.helped:
        line += f" · {words('daily.helped')}"
    lines = [words("daily.result", line=line)]
    # The win is saved by now, so a failure here must not turn its reply into a refusal.
    with suppress(StoreError):
        streak = await dailies.streak(turn.database, save.owner, turn.today)
        lines.append(words("daily.streak", days=streak))
    return lines


def announcement(words: Words, day: str) -> Reply:
    """It shows no board, since a player's clock starts when the cards are first seen."""
    buttons = [
        Button(variant.name, Tap(f"daily {key}"), Style.PRIMARY)
        for key, variant in VARIANTS.items()
    ]
    rows = [buttons[:2], buttons[2:], [Button(words("button.leaderboard"), Tap("leaderboard"))]]
    return Reply(words("daily.announcement", day=day), words, buttons=rows)
