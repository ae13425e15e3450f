"""The daily, its leaderboard and its reminder."""

import re
from contextlib import suppress
from datetime import date

from bot.commands.arguments import GAME, Option, Word, keyword, number
from bot.commands.declaration import Section, command
from bot.commands.play.games import show_again
from bot.commands.request import Request
from bot.service.daily import dailies, reminders
from bot.service.daily.leaderboards import Span, listing
from bot.service.days import day_after
from bot.service.errors import RefusedError
from bot.service.session import Audience
from bot.views.daily.dailies import show_reminder_setting
from bot.views.daily.leaderboards import show_leaderboard
from bot.views.daily.winners import show_winners_game, winners_replay
from bot.views.reply import Reply
from freecell.variants import Variant

_DAYS_SUGGESTED = 14


def _read_date(text: str) -> str | None:
    if match := re.fullmatch(r"(2[0-9]{3})-([0-9]{1,2})-([0-9]{1,2})", text):
        with suppress(ValueError):
            return date(*map(int, match.groups())).isoformat()
    return None


async def _recent_days(request: Request, typed: str) -> list[tuple[str, str]]:
    days = (day_after(request.player.today, -n) for n in range(1, _DAYS_SUGGESTED + 1))
    return [(day, day) for day in days if typed.strip() in day]


DATE: Word[str | None] = Word(_read_date, None, Option("date", most=20, suggest=_recent_days))
DAY = keyword("day", "today", "yesterday", offered=())
_PERIOD = keyword("period", "today", "yesterday", "week", "month", "all", "last week", "last month")


def day_meant(request: Request, word: str | None, named: str | None) -> str:
    today = request.player.today
    if named and named > today:
        raise RefusedError("future_daily", today=today)
    return named or (day_after(today, -1) if word == "yesterday" else today)


@command("daily", Section.TOGETHER, at_table=True).taking(GAME).taking(DAY).taking(DATE)
async def daily(
    request: Request, game: Variant | None, word: str | None, named: str | None
) -> Reply:
    player, words = request.player, request.words
    variant, day = game or dailies.game_meant(player), day_meant(request, word, named)
    if day == player.today:
        return await show_daily(request, variant)
    await dailies.enter_past(player, variant, day)
    if player.game().started:
        return await show_again(request)
    at_stake = await dailies.streak_at_stake(player) if day_after(day) == player.today else 0
    key = "daily.begin_for_streak" if at_stake else "daily.begin_past"
    opening = words(key, title=request.title, days=at_stake)
    moving = await request.introduction()
    return await request.board(opening, moving, await request.way_back())


async def show_daily(request: Request, variant: Variant) -> Reply:
    await dailies.enter(request.player, variant)
    words, game = request.words, request.player.game()
    if game.started or not game.playing:
        return await show_again(request, await request.way_back())
    opening = words("daily.begin", title=request.title)
    moving = await request.introduction()
    at_stake = await dailies.streak_at_stake(request.player)
    reply = await request.board(
        opening,
        words("daily.make_up", days=at_stake) if at_stake else "",
        words("reminder.refused") if await reminders.was_refused(request.player) else "",
        moving,
        await request.way_back(),
    )
    reply.reopen = f"daily {variant.key}"
    return reply


@(
    command("leaderboard", Section.TOGETHER, Audience.CHANNEL, at_table=True)
    .taking(GAME)
    .taking(_PERIOD)
    .taking(number("page", 1, least=1))
    .taking(DATE)
)
async def leaderboard(
    request: Request, game: Variant | None, word: str | None, page: int, named: str | None
) -> Reply:
    player, day = request.player, day_meant(request, word, named)
    if word == "last week":
        word, day = "week", day_after(day, -7)
    if word == "last month":
        word, day = "month", day_after(f"{day[:7]}-01", -1)
    span = Span(word) if word in {"week", "month", "all"} else Span.DAY
    game = game if span is Span.ALL else game or dailies.game_meant(player)
    return show_leaderboard(request.words, await listing(player, game, span, day, page))


@command("watch", None, Audience.ASKER, at_table=True).taking(GAME).taking(DATE)
async def watch(request: Request, game: Variant | None, named: str | None) -> Reply:
    player, day = request.player, day_meant(request, "yesterday", named)
    won = await dailies.winners_game(player, game or dailies.game_meant(player), day)
    if request.caller.at_table:
        return request.screen(won)
    animation = await player.animate(winners_replay(request.viewer, won))
    return show_winners_game(request.viewer, won, animation, has_table=player.has_table)


@(
    command("reminder", Section.YOU, Audience.ASKER, anywhere=True)
    .taking(keyword("state", "on", "off"))
    .taking(number("hours", None, least=1, most=reminders.MOST_HOURS, unit="hours"))
)
async def reminder(request: Request, state: str | None, hours: int | None) -> Reply:
    player = request.player
    if request.caller.in_terminal:
        raise RefusedError("discord_only")
    if state == "off":
        await reminders.turn_off(player)
    elif state or hours is not None:
        await reminders.turn_on(player, hours)
    reply = show_reminder_setting(request.words, player.id, await reminders.hours_of(player))
    if await reminders.was_refused(player):
        reply.text += f"\n{request.words('reminder.refused')}"
    return reply
