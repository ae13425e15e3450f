"""A player's record."""

from collections import Counter
from datetime import date
from functools import partial

from babel.dates import get_day_names

from bot.service.days import day_after, monday_of
from bot.service.stats import DayPlayed, Record, Stats
from bot.views.reply import Picture, Reply
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, escape
from freecell.variants import Variant
from render import (
    Calendar,
    DayResult,
    Highlight,
    HighlightKind,
    StatsRow,
    Trend,
    draw_stats,
    drawable_name,
)

_FIGURES = ("played", "won", "streak", "best_streak")
# The calendar shows this week and the four before it.
_CALENDAR_DAYS_BEFORE = 28


def show_stats(viewer: Viewer, stats: Stats) -> Reply:
    words, current = viewer.words, stats.variant
    record = stats.records.get(current, Record())
    rows = [_row(words, *each) for each in {current: record, **stats.records}.items()]
    footer = words("daily.streak", days=stats.daily_streak)
    calendar, honours = _calendar(words, stats), honours_of(words, stats)
    trend = Trend(words("stats.trend"), record.over_par, words("stats.par"))
    said = [*map(_in_words, rows), footer, *_history_in_words(words, calendar, record)]
    in_words = "\n".join([*said, *(each.text for each in honours)])
    draw = partial(
        draw_stats,
        title=" · ".join(filter(None, [words("stats.title"), drawable_name(stats.name)])),
        rows=rows,
        footer=footer,
        calendar=calendar,
        trend=trend if len(record.over_par) > 1 else None,
        records=honours,
        look=viewer.look,
    )
    reply = viewer.note("stats.summary", game=current, won=record.won, played=record.played)
    if stats.player != viewer.caller.id:
        reply.text = f"**{escape(stats.name)}** · {reply.text}"
    reply.picture = Picture("stats.png", draw, in_words, lambda: in_words)
    reply.screen = stats
    reply.facts["stats"] = {
        **{figure: getattr(record, figure) for figure in _FIGURES},
        "fewest_moves": record.fewest_moves and record.fewest_moves.moves,
        "fastest_seconds": record.fastest and round(record.fastest.seconds),
        "daily_streak": stats.daily_streak,
        "puzzles_tried": stats.puzzles.tried,
        "puzzles_solved": stats.puzzles.solved,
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


def _calendar(words: Words, stats: Stats) -> Calendar | None:
    first = day_after(monday_of(stats.today), -_CALENDAR_DAYS_BEFORE)
    days = {
        date.fromisoformat(day): DayResult[played.name]
        for day, played in stats.days.items()
        if first <= day <= stats.today
    }
    if not days:
        return None
    names = get_day_names("narrow", "stand-alone", words.language.replace("-", "_"))
    legend = {DayResult[each.name]: words(f"stats.day_{each.name.lower()}") for each in DayPlayed}
    today = date.fromisoformat(stats.today)
    return Calendar(words("stats.calendar"), today, days, [names[n] for n in range(7)], legend)


def honours_of(words: Words, stats: Stats) -> list[Highlight]:
    rivalry, found = stats.rivalry, []
    if stats.weeks_won:
        found.append(Highlight(HighlightKind.DAILY, words("stats.weeks", weeks=stats.weeks_won), 1))
    if rivalry.races:
        said = words("stats.races", won=rivalry.races_won, races=rivalry.races)
        found.append(Highlight(HighlightKind.RACE, said))
    won, lost, drawn = rivalry.challenges_won, rivalry.challenges_lost, rivalry.challenges_drawn
    if won or lost or drawn:
        key = "stats.challenges_drawn" if drawn else "stats.challenges"
        found.append(
            Highlight(HighlightKind.CHALLENGE, words(key, won=won, lost=lost, drawn=drawn))
        )
    tried, solved, longest = stats.puzzles
    if tried:
        key = "stats.puzzles_longest" if longest else "stats.puzzles"
        said = words(key, tried=tried, solved=solved, longest=longest)
        found.append(Highlight(HighlightKind.SHORTEST, said))
    return found


def _in_words(row: StatsRow) -> str:
    figures = ", ".join(f"{label} {value}" for label, value in row.figures)
    return f"{row.name}: {figures}. " + row.note.replace("\n", ". ")


def _history_in_words(words: Words, calendar: Calendar | None, record: Record) -> list[str]:
    said = []
    if calendar:
        counts = Counter(calendar.days.values())
        days = [f"{label} {counts[result]}" for result, label in calendar.legend.items()]
        said.append(words("stats.calendar_in_words", days=days))
    if record.over_par:
        said.append(words("stats.trend_in_words", gaps=[f"{n:+}" for n in record.over_par[-5:]]))
    return said
