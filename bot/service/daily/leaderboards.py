"""One page of a server's standings, as both fronts show it."""

from dataclasses import dataclass
from enum import StrEnum, auto

from bot.service.daily import memberships, standings
from bot.service.daily.standings import Standing, day_period, month_period, week_period
from bot.service.player import Player
from data.periods import Period
from freecell.variants import Variant

PAGE_SIZE = 10


class Span(StrEnum):
    DAY = auto()
    WEEK = auto()
    MONTH = auto()
    ALL = auto()


@dataclass(frozen=True, slots=True)
class Listing:
    # Only that of all time can be of every game.
    game: Variant | None
    span: Span
    day: str
    today: str
    page: int
    pages: int
    # The first page also has the asker's own line.
    standings: list[Standing]
    # The period's wins, if none of those who made them is listed.
    unlisted_wins: int


def period_of(span: Span, day: str) -> Period:
    return {Span.WEEK: week_period, Span.MONTH: month_period}.get(span, day_period)(day)


def page_of(ranked: list[Standing], page: int, asker: int) -> tuple[list[Standing], int, int]:
    """The lines of the nearest page that there is, its number, and how many there are."""
    pages = max(1, -(-len(ranked) // PAGE_SIZE))
    page = min(max(page, 1), pages)
    shown = ranked[(page - 1) * PAGE_SIZE : page * PAGE_SIZE]
    if page == 1:
        shown += [each for each in ranked[PAGE_SIZE:] if each.player == asker][:1]
    return shown, page, pages


async def listing(player: Player, game: Variant | None, span: Span, day: str, page: int) -> Listing:
    resources, server = player.resources, player.server().id
    await memberships.note_presence(player)
    if game is None or span is Span.ALL:
        found, won = await standings.of_all_time(resources, server, game), 0
    else:
        board = await standings.of_period(resources, server, period_of(span, day), game)
        found, won = board.standings, board.won
    shown, page, pages = page_of(found, page, player.id)
    unlisted = 0 if any(each.wins for each in found) else won
    return Listing(game, span, day, player.today, page, pages, shown, unlisted)
