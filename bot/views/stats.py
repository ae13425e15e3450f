"""A player's record."""

from collections.abc import Mapping
from functools import partial

from bot.service.stats import Record
from bot.views.reply import Picture, Reply
from bot.views.viewer import Viewer
from bot.views.words import Words, duration
from freecell.variants import Variant
from render import StatsRow, can_draw, draw_stats

_FIGURES = ("played", "won", "streak", "best_streak")


def show_stats(
    viewer: Viewer, records: Mapping[Variant, Record], current: Variant, streak: int
) -> Reply:
    words, name, record = viewer.words, viewer.name, records.get(current, Record())
    rows = [_row(words, *each) for each in {current: record, **records}.items()]
    title = words("stats.title") + (f" · {name}" if name and can_draw(name) else "")
    footer = words("daily.streak", days=streak)
    in_words = "\n".join([*map(_in_words, rows), footer])
    draw = partial(draw_stats, title=title, rows=rows, footer=footer, look=viewer.look)
    reply = viewer.note("stats.summary", game=current, won=record.won, played=record.played)
    reply.picture = Picture("stats.png", draw, in_words, lambda: in_words)
    reply.facts["stats"] = {
        **{figure: getattr(record, figure) for figure in _FIGURES},
        "fewest_moves": record.fewest_moves and record.fewest_moves.moves,
        "fastest_seconds": record.fastest and round(record.fastest.seconds),
        "daily_streak": streak,
    }
    return reply


def _row(words: Words, variant: Variant, record: Record) -> StatsRow:
    figures = [(words(f"figure.{name}"), str(getattr(record, name))) for name in _FIGURES]
    best = [
        words(key, moves=win.moves, time=duration(win.seconds))
        + ("" if win.deal is None else f" · #{win.deal}")
        for key, win in (("stats.fewest", record.fewest_moves), ("stats.fastest", record.fastest))
        if win
    ]
    note = "\n".join(best) or words("stats.no_wins")
    return StatsRow(words.show(variant), figures, record.won / max(record.played, 1), note)


def _in_words(row: StatsRow) -> str:
    figures = ", ".join(f"{label} {value}" for label, value in row.figures)
    return f"{row.name}: {figures}. " + row.note.replace("\n", ". ")
