"""A player's record."""

from functools import partial

from bot.core.turn import Turn
from bot.views.reply import Picture, Reply
from bot.views.words import Words, duration
from data import dailies
from data import stats as stored
from data.stats import Record
from freecell.variants import VARIANTS, Variant
from render import StatsRow, can_draw, draw_stats

_FIGURES = ("played", "won", "streak", "best_streak")


async def stats(turn: Turn) -> Reply:
    words, name = turn.words, turn.caller.name
    records = await stored.records(turn.database, turn.caller.id, turn.today)
    streak = await dailies.streak(turn.database, turn.caller.id, turn.today)
    shown = [VARIANTS[key] for key in records if records[key].played or key == turn.variant.key]
    rows = [_row(words, variant, records[variant.key]) for variant in shown]
    title = words("stats.title") + (f" · {name}" if name and can_draw(name) else "")
    footer = words("daily.streak", days=streak)
    in_words = "\n".join([*map(_in_words, rows), footer])
    draw = partial(draw_stats, title=title, rows=rows, footer=footer, look=turn.look)
    record = records[turn.variant.key]
    reply = turn.note("stats.summary", game=turn.variant, won=record.won, played=record.played)
    reply.picture = Picture("stats.png", draw, in_words, lambda: in_words)
    reply.secret = turn.preferences.private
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
    return StatsRow(variant.name, figures, record.won / max(record.played, 1), note)


def _in_words(row: StatsRow) -> str:
    figures = ", ".join(f"{label} {value}" for label, value in row.figures)
    return f"{row.name}: {figures}. " + row.note.replace("\n", ". ")
