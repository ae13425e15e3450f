"""A server's standings in the dailies."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto

from bot.service.daily.standings import (
    FOR_A_HELPED_WIN,
    FOR_PLAYING,
    LEAST_FOR_A_WIN,
    POINTS_AT_PAR,
    Standing,
)
from bot.service.days import day_after, monday_of
from bot.views.descriptions import gap_to_par, how_entered
from bot.views.reply import Button, Choice, Control, Reply, Rows, Select, Style, Tap, rows_of
from bot.views.viewer import Viewer
from bot.views.words import Words, duration, escape
from freecell.variants import VARIANTS, Variant

PAGE_SIZE = 10
_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


class Span(StrEnum):
    DAY = auto()
    WEEK = auto()
    ALL = auto()


@dataclass(frozen=True, slots=True)
class Listing:
    """Which leaderboard. Only that of all time can be of every game."""

    game: Variant | None
    span: Span
    day: str

    def command(self) -> str:
        when = {Span.DAY: self.day, Span.WEEK: f"week {self.day}", Span.ALL: "all"}[self.span]
        return f"leaderboard {self.game.key} {when}" if self.game else f"leaderboard {when}"


def show_leaderboard(
    viewer: Viewer, listing: Listing, standings: list[Standing], today: str, page: int, won: int
) -> Reply:
    """`won` counts the period's wins, also by those who are not listed."""
    words, span = viewer.words, listing.span
    pages = max(1, -(-len(standings) // PAGE_SIZE))
    page = min(max(page, 1), pages)
    shown = standings[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    if page == 1:
        shown += [each for each in standings[PAGE_SIZE:] if each.player == viewer.caller.id][:1]
    lines = [_heading(words, listing)]
    lines += [_line(words, span, each) for each in shown if not each.helped]
    if helped := [_line(words, span, each) for each in shown if each.helped]:
        lines += [words("leaderboard.helped"), *helped]
    last = day_after(monday_of(listing.day), 6) if span is Span.WEEK else listing.day
    if won and not any(each.wins for each in standings):
        lines.append(words("leaderboard.unlisted", wins=won))
    elif not standings:
        closed = span is not Span.ALL and last < today
        command = f"daily {listing.game.key}" if listing.game else "daily"
        lines.append(
            words("leaderboard.nobody" if closed else "leaderboard.empty", command=command)
        )
    if pages > 1:
        lines.append(words("leaderboard.page", page=page, pages=pages))
    if span is Span.WEEK:
        lines.append(_scoring(words))
    return Reply("\n".join(lines), words, buttons=_controls(words, listing, today, page, pages))


def _heading(words: Words, listing: Listing) -> str:
    game = listing.game or words("leaderboard.every_game")
    day = monday_of(listing.day) if listing.span is Span.WEEK else listing.day
    return words(f"leaderboard.{listing.span}", game=game, day=day)


def _scoring(words: Words) -> str:
    return words(
        "leaderboard.scoring",
        at_par=POINTS_AT_PAR,
        least=LEAST_FOR_A_WIN,
        helped=FOR_A_HELPED_WIN,
        played=FOR_PLAYING,
    )


def _line(words: Words, span: Span, standing: Standing) -> str:
    wins = words.count("win", standing.wins)
    figures = {
        Span.DAY: [
            words.count("move", standing.moves),
            words.count("undo", standing.undos),
            duration(standing.seconds),
        ],
        Span.WEEK: [words.count("point", standing.points), wins],
        Span.ALL: [wins],
    }[span]
    said = " · ".join([f"{_rank(standing)} {escape(standing.name)}", *figures])
    return said + how_entered(words, standing.messages)


def medal_line(words: Words, standing: Standing) -> str:
    """A day's win, short enough for one line of a phone."""
    said = f"{escape(standing.name)} · {words.count('move', standing.moves)}"
    if standing.helped:
        return f"💡 {said}, {words('daily.helped')}"
    against_par = gap_to_par(words, standing.moves - (standing.par or standing.moves))
    against_par += how_entered(words, standing.messages)
    return f"{_MEDALS.get(standing.rank or 0) or _rank(standing)} {said}, {against_par}"


def _rank(standing: Standing) -> str:
    return f"`{standing.rank}.`" if standing.rank else "`–`"


def _controls(words: Words, listing: Listing, today: str, page: int, pages: int) -> Rows:
    game, span, day = listing.game, listing.span, listing.day

    def period(word: str, label: str, *, chosen: bool) -> Button:
        tap = Tap(f"leaderboard {game.key} {word}" if game else f"leaderboard {word}", edits=True)
        return Button(words(label), tap, Style.PRIMARY if chosen else Style.PLAIN)

    def turn(label: str, to: int) -> Button:
        tap = Tap(f"{listing.command()} {to}", edits=True)
        return Button(words(label), tap, enabled=1 <= to <= pages)

    periods = [
        period("today", "button.today", chosen=(span, day) == (Span.DAY, today)),
        period("yesterday", "button.yesterday", chosen=(span, day_after(day)) == (Span.DAY, today)),
        period(
            "week", "button.week", chosen=(span, monday_of(day)) == (Span.WEEK, monday_of(today))
        ),
        period("all", "button.all_time", chosen=span is Span.ALL),
    ]
    games = [*([None] if span is Span.ALL else []), *VARIANTS.values()]
    choices = [
        Choice(
            each.name if each else words("button.every_game"),
            replace(listing, game=each).command(),
            chosen=each == game,
        )
        for each in games
    ]
    rows: list[list[Control]] = [[*row] for row in rows_of(periods, 2)]
    rows.append([Select(words("leaderboard.choose_game"), Tap("", edits=True), choices)])
    if pages > 1:
        rows.append([turn("button.back", page - 1), turn("button.next", page + 1)])
    return rows
