"""A player's record."""

from collections import Counter
from datetime import date
from functools import partial

from babel.dates import get_day_names

from bot.service.days import day_after, monday_of
from bot.service.stats import BadgeList, DayPlayed, Record, Stats
from bot.views.reply import Button, Picture, Reply, Tap
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, escape, isolated
from freecell.variants import VARIANTS, Variant
from render import (
    Calendar,
    DayResult,
    Highlight,
    HighlightKind,
    StatsRow,
    Tile,
    Trend,
    draw_badges,
    draw_stats,
    drawable_name,
)

_NAME_LENGTH = 20
_FIGURES = ("played", "won", "streak", "best_streak")
# The calendar shows this week and the four before it.
_CALENDAR_DAYS_BEFORE = 28


def show_stats(viewer: Viewer, stats: Stats) -> Reply:
    words, current = viewer.words, stats.variant
    rows = [_row(words, stats, *each) for each in {current: Record(), **stats.records}.items()]
    footer = words("daily.streak", days=stats.daily_streak)
    calendar, honours = _calendar(words, stats), honours_of(words, stats)
    figures, earned = stats.skill.get(current.key, []), _earned(stats)
    said = [*map(_in_words, rows), footer, *_history_in_words(words, calendar, stats)]
    in_words = "\n".join(
        filter(None, [*said, *(each.text for each in honours), _names(words, earned)])
    )
    draw = partial(
        draw_stats,
        title=_title(words("stats.title"), stats),
        rows=rows,
        footer=footer,
        calendar=calendar,
        trend=Trend(words("stats.skill_in", game=current.name), figures),
        records=honours,
        badges=earned,
        look=viewer.look,
    )
    record = stats.records.get(current, Record())
    text = words("stats.summary", game=current, won=record.won, played=record.played)
    text += f" {words('stats.skill_is', skill=figures[-1])}" if figures else ""
    reply = _reply(
        viewer, stats, text, Picture("stats.png", draw, in_words, partial(str, in_words)), "badges"
    )
    reply.screen = stats
    return reply


def show_badges(viewer: Viewer, stats: Stats) -> Reply:
    words, earned = viewer.words, _earned(stats)
    counts = {"earned": len(earned), "all": len(stats.badges)}
    tiles = [
        Tile(each.badge.key, words(f"badge.{each.badge.key}"), each.count, each.badge.goal)
        for each in stats.badges
    ]
    # The nearest first.
    left = sorted(
        (each for each in tiles if each.reached < each.goal),
        key=lambda each: -each.reached / each.goal,
    )
    tasks = [
        words("badges.left", name=name, task=words(f"task.{key}"))
        + (f" ({count}/{goal})" if goal > 1 else "")
        for key, name, count, goal in left
    ]
    title = _title(words("badges.title"), stats)
    draw = partial(
        draw_badges,
        title=title,
        detail=words("badges.count", **counts),
        tiles=tiles,
        look=viewer.look,
    )
    picture = Picture(
        "badges.png", draw, _names(words, earned) or title, partial(_names, words, earned)
    )
    reply = _reply(
        viewer, stats, "\n".join([words("badges.summary", **counts), *tasks]), picture, "stats"
    )
    reply.screen = BadgeList(stats)
    return reply


def _reply(viewer: Viewer, stats: Stats, text: str, picture: Picture, other_page: str) -> Reply:
    words, record = viewer.words, stats.records.get(stats.variant, Record())
    if stats.player != viewer.caller.id:
        text = f"**{escape(stats.name)}** · {text}"
    turn = Tap(f"{other_page} <@{stats.player}>", viewer.caller.id, edits=True)
    reply = Reply(
        text, words, picture=picture, buttons=[[Button(words(f"button.{other_page}"), turn)]]
    )
    reply.facts["stats"] = {
        **{figure: getattr(record, figure) for figure in _FIGURES},
        "fewest_moves": record.fewest_moves and record.fewest_moves.moves,
        "fastest_seconds": record.fastest and round(record.fastest.seconds),
        "daily_streak": stats.daily_streak,
        "puzzles_tried": stats.puzzles.tried,
        "puzzles_solved": stats.puzzles.solved,
        "best_run": stats.best_run,
        "skill": stats.skill_in(stats.variant),
        "badges": _earned(stats),
    }
    return reply


def _title(heading: str, stats: Stats) -> str:
    return " · ".join(filter(None, [heading, drawable_name(stats.name)]))


def _earned(stats: Stats) -> list[str]:
    return [each.badge.key for each in stats.badges if each.earned]


def _names(words: Words, earned: list[str]) -> str:
    return words("badges.earned", names=[words(f"badge.{key}") for key in earned]) if earned else ""


def levels_in_words(words: Words, record: Record) -> str:
    return " · ".join(
        words("stats.level", level=words(f"menu.level_{level}"), won=won, played=played)
        for level, (won, played) in record.levels
    )


def _row(words: Words, stats: Stats, variant: Variant, record: Record) -> StatsRow:
    figures = [(words(f"figure.{name}"), str(getattr(record, name))) for name in _FIGURES]
    if (
        variant.key != stats.variant.key
        and variant == VARIANTS[variant.key]
        and (skill := stats.skill_in(variant))
    ):
        figures.append((words("stats.skill"), str(skill)))
    notes = [
        words(key, moves=win.moves, time=duration(win.seconds))
        + ("" if win.deal is None else f" · #{win.deal}")
        for key, win in (("stats.fewest", record.fewest_moves), ("stats.fastest", record.fastest))
        if win
    ] or [words("stats.no_wins")]
    if record.mean_moves and record.won > 1:
        time = duration(record.mean_seconds or 0)
        notes.append(words("stats.means", moves=round(record.mean_moves), time=time))
    note = "\n".join(filter(None, [*notes, levels_in_words(words, record)]))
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
    if rivalry.events_won:
        found.append(
            Highlight(HighlightKind.RACE, words("stats.events", won=rivalry.events_won), 1)
        )
    for name, score in rivalry.rivals:
        said = words(
            "stats.rival", won=score.won, lost=score.lost, name=isolated(name[:_NAME_LENGTH])
        )
        found.append(Highlight(HighlightKind.CHALLENGE, said))
    tried, solved, longest = stats.puzzles
    if tried:
        key = "stats.puzzles_longest" if longest else "stats.puzzles"
        said = words(key, tried=tried, solved=solved, longest=longest)
        found.append(Highlight(HighlightKind.SHORTEST, said))
    if stats.best_run:
        found.append(Highlight(HighlightKind.STREAK, words("stats.best_run", best=stats.best_run)))
    for journey in stats.journeys.values():
        if stars := sum(journey.stars.values()):
            said = words("stats.journey", game=journey.variant, stars=stars)
            found.append(Highlight(HighlightKind.BEST, said))
    return found


def _in_words(row: StatsRow) -> str:
    figures = ", ".join(f"{label} {value}" for label, value in row.figures)
    return f"{row.name}: {figures}. " + row.note.replace("\n", ". ")


def _history_in_words(words: Words, calendar: Calendar | None, stats: Stats) -> list[str]:
    said = []
    if calendar:
        counts = Counter(calendar.days.values())
        days = [f"{label} {counts[result]}" for result, label in calendar.legend.items()]
        said.append(words("stats.calendar_in_words", days=days))
    for key, figures in stats.skill.items():
        if figures:
            said.append(words("stats.skill_in_words", game=VARIANTS[key], figures=figures[-5:]))
    return said
