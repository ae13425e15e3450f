"""A server's standings in the dailies."""

from dataclasses import replace

from bot.service.daily.leaderboards import Listing, Span, period_of
from bot.service.daily.standings import (
    FOR_A_HELPED_WIN,
    FOR_PLAYING,
    LEAST_FOR_A_WIN,
    POINTS_AT_PAR,
    Standing,
)
from bot.service.days import day_after, monday_of
from bot.views.descriptions import gap_to_par
from bot.views.reply import Button, Choice, Control, Reply, Rows, Select, Style, Tap
from bot.views.words import Words, duration, escape
from freecell.variants import VARIANTS

_MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def _command(listing: Listing) -> str:
    when = {Span.DAY: listing.day, Span.ALL: "all"}.get(
        listing.span, f"{listing.span} {listing.day}"
    )
    return f"leaderboard {listing.game.key} {when}" if listing.game else f"leaderboard {when}"


def show_leaderboard(words: Words, listing: Listing) -> Reply:
    span, shown, page, pages = listing.span, listing.standings, listing.page, listing.pages
    lines = [_heading(words, listing)]
    lines += [_line(words, span, each) for each in shown if not each.helped]
    if helped := [_line(words, span, each) for each in shown if each.helped]:
        lines += [words("leaderboard.helped"), *helped]
    if listing.unlisted_wins:
        lines.append(words("leaderboard.unlisted", wins=listing.unlisted_wins))
    elif not shown:
        closed = span is not Span.ALL and not _is_current(listing)
        command = f"daily {listing.game.key}" if listing.game else "daily"
        lines.append(
            words("leaderboard.nobody" if closed else "leaderboard.empty", command=command)
        )
    if pages > 1:
        lines.append(words("leaderboard.page", page=page, pages=pages))
    if span in {Span.WEEK, Span.MONTH}:
        lines.append(_scoring(words))
    return Reply("\n".join(lines), words, buttons=_controls(words, listing), screen=listing)


def _heading(words: Words, listing: Listing) -> str:
    game = listing.game or words("leaderboard.every_game")
    day = monday_of(listing.day) if listing.span is Span.WEEK else listing.day
    return words(f"leaderboard.{listing.span}", game=game, day=day, month=day[:7])


def _is_current(listing: Listing) -> bool:
    return period_of(listing.span, listing.day) == period_of(listing.span, listing.today)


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
        Span.MONTH: [words.count("point", standing.points), wins],
        Span.ALL: [wins],
    }[span]
    return " · ".join([f"{_rank(standing)} {escape(standing.name)}", *figures])


def medal_line(words: Words, standing: Standing) -> str:
    """A day's win, short enough for one line of a phone."""
    said = f"{escape(standing.name)} · {words.count('move', standing.moves)}"
    if standing.helped:
        return f"💡 {said}, {words('daily.helped')}"
    against_par = gap_to_par(words, standing.moves - (standing.par or standing.moves))
    return f"{medal(standing)} {said}, {against_par}"


def medal(standing: Standing) -> str:
    return _MEDALS.get(standing.rank or 0) or _rank(standing)


def _rank(standing: Standing) -> str:
    return f"`{standing.rank}.`" if standing.rank else "`–`"


def _controls(words: Words, listing: Listing) -> Rows:
    game, span, day, today = listing.game, listing.span, listing.day, listing.today
    page, pages = listing.page, listing.pages

    def period(word: str, label: str, *, chosen: bool) -> Button:
        tap = Tap(f"leaderboard {game.key} {word}" if game else f"leaderboard {word}", edits=True)
        return Button(words(label), tap, Style.PRIMARY if chosen else Style.PLAIN)

    def turn(label: str, to: int) -> Button:
        tap = Tap(f"{_command(listing)} {to}", edits=True)
        return Button(words(label), tap, enabled=1 <= to <= pages)

    periods = [
        period("today", "button.today", chosen=(span, day) == (Span.DAY, today)),
        period("yesterday", "button.yesterday", chosen=(span, day_after(day)) == (Span.DAY, today)),
        period("week", "button.week", chosen=span is Span.WEEK and _is_current(listing)),
        period("month", "button.month", chosen=span is Span.MONTH and _is_current(listing)),
        period("all", "button.all_time", chosen=span is Span.ALL),
    ]
    games = [*([None] if span is Span.ALL else []), *VARIANTS.values()]
    choices = [
        Choice(
            each.name if each else words("button.every_game"),
            _command(replace(listing, game=each)),
            chosen=each == game,
        )
        for each in games
    ]
    rows: list[list[Control]] = [[*periods[:2]], [*periods[2:]]]
    rows.append([Select(words("leaderboard.choose_game"), Tap("", edits=True), choices)])
    if pages > 1:
        rows.append([turn("button.back", page - 1), turn("button.next", page + 1)])
    return rows
