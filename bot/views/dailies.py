"""A daily's result, and the post that announces it."""

from bot.service.dailies import DailyResult
from bot.views.reply import Button, Reply, Style, rows_of
from bot.views.taps import Tap
from bot.views.words import Words, duration
from freecell.variants import VARIANTS, Variant
from render import Highlight, HighlightKind


def highlights(words: Words, daily: DailyResult) -> list[Highlight]:
    """For the picture of the win."""
    if not daily.in_time or not daily.streak:
        return []
    return [Highlight(HighlightKind.STREAK, words("daily.streak", days=daily.streak))]


def result_lines(words: Words, variant: Variant, daily: DailyResult) -> list[str]:
    """The first win's result, as a line to paste that gives nothing away."""
    if not daily.in_time:
        return [words("daily.late")]
    result = daily.result
    line = words(
        "daily.line",
        game=variant,
        day=daily.day,
        moves=result.moves,
        par=result.par,
        time=duration(result.seconds),
        hints=result.hints,
        undos=result.undos,
    )
    if result.helped:
        line += f" · {words('daily.helped')}"
    return [words("daily.result", line=line), words("daily.streak", days=daily.streak)]


def announcement(words: Words, day: str) -> Reply:
    """It shows no board, since a player's clock starts when the cards are first seen."""
    buttons = [
        Button(variant.name, Tap(f"daily {key}"), Style.PRIMARY)
        for key, variant in VARIANTS.items()
    ]
    rows = [*rows_of(buttons, 2), [Button(words("button.leaderboard"), Tap("leaderboard"))]]
    return Reply(words("daily.announcement", day=day), words, buttons=rows)
