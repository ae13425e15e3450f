"""A server's events: planning one, playing it, and its standings."""

import re
from dataclasses import dataclass, replace
from typing import Any

from bot.catalogues import fold, phrases, spellings
from bot.commands.arguments import GAME, PLAYER, Option, OptionType, Text, Word, number, one_of
from bot.commands.declaration import Section, Signature, command
from bot.commands.parser import MistypedError
from bot.commands.play.games import CELLS, LEVEL, MODE, show_again, terms_from
from bot.commands.request import Request
from bot.commands.times import length_of_start, read_start
from bot.service import servers
from bot.service.contests import events
from bot.service.contests.events import MOST_DEALS, MOST_HOURS, NAME_LENGTH, Plan
from bot.service.daily import memberships
from bot.service.errors import RefusedError
from bot.service.session import Audience
from bot.views.contests import events as views
from bot.views.contests.event_planning import Planner
from bot.views.daily.winners import show_winners_game, winners_replay
from bot.views.play.captions import captions_of
from bot.views.reply import Reply
from bot.views.words import Echo
from data.events import ServerEvent
from freecell.variants import AutoPlay, Variant

_USUAL_DEALS, _USUAL_HOURS = 3, 24
_LONGEST_PHRASE = 3
_QUOTED = re.compile(r'["“„«](.*?)["”“»]?\s*$', re.DOTALL)
_CLOCK_OR_DATE = re.compile(r"[0-9](?:[:/-][0-9]| ?[ap]\.?m| uhr)")
_HOURS_IN = {"hours": 1, "days": 24, "weeks": 7 * 24, "months": 30 * 24}


def _read_length(text: str) -> int | None:
    for unit, hours in _HOURS_IN.items():
        if (count := number(None, None, unit=unit, needs_unit=True).read(text)) is not None:
            return count * hours
    return None


_DEALS = number("deals", None, least=1, most=MOST_DEALS, unit="deals", needs_unit=True)
_LENGTH: Word[int | None] = Word(
    _read_length,
    None,
    Option(
        "hours",
        OptionType.NUMBER,
        least=1,
        most=MOST_HOURS,
        typed_as="{} hours",
        described_as="event_hours",
    ),
)
_RANKING = one_of("ranking", {"by points": False, "by time": True}, None)
_WORDS: dict[str, Word[object]] = {
    "game": GAME, "mode": MODE, "cells": CELLS, "level": LEVEL,
    "deals": _DEALS, "hours": _LENGTH, "by_time": _RANKING,
}  # fmt: skip


@dataclass(frozen=True, slots=True)
class Asked:
    game: Variant | None = None
    mode: AutoPlay | None = None
    cells: int | None = None
    level: str | None = None
    deals: int | None = None
    hours: int | None = None
    by_time: bool | None = None
    start: str = ""
    name: str = ""


def _read_plan(text: str) -> Asked:
    """The choices come first, in any order. The name is in quotes, or is all that follows."""
    quoted = _QUOTED.search(text)
    typed = text[: quoted.start() if quoted else None].replace("`", "").split()
    words, at = [fold(each).strip(",") for each in typed], 0
    found: dict[str, Any] = {}
    while at < len(words) and (reading := _choice_at(words, at) or _start_at(words, at)):
        end, key, value = reading
        if key in found and any(map(str.isdigit, words[at])):
            raise MistypedError("event_twice", text=Echo(" ".join(typed[at:end])))
        if key in found:
            break
        at, found[key] = end, value
    if number(None, None, unit="minutes", needs_unit=True).read(" ".join(words[at : at + 2])):
        raise MistypedError("event_length", days=MOST_HOURS // 24)
    rest = " ".join(typed[at:])
    if rest and quoted:
        raise MistypedError("bad_word", word=Echo(typed[at]), command="event new")
    if rest.lstrip("#").isdigit():
        raise MistypedError("event_number")
    return Asked(**found, name=" ".join(quoted[1].split()) if quoted else rest)


def _choice_at(words: list[str], at: int) -> tuple[int, str, object] | None:
    """Where the choice that begins there ends, which it is, and its value."""
    for end in range(min(at + _LONGEST_PHRASE, len(words)), at, -1):
        for key, word in _WORDS.items():
            if (value := word.read(" ".join(words[at:end]))) is not None:
                return end, key, value
    return None


def _start_at(words: list[str], at: int) -> tuple[int, str, object] | None:
    """A weekday alone, as in "Friday night", begins a name."""
    first = at + (words[at] in phrases("spelling.before_a_start"))
    last = first + length_of_start(words[first:])
    end = next((each for each in range(first, last) if _choice_at(words, each)), last)
    start = " ".join(words[first:end])
    if not start and words[at] in spellings("starting"):
        raise MistypedError("bad_start", text=Echo(" ".join(words[first:])))
    is_plain = first > at or start in spellings("tomorrow") or _CLOCK_OR_DATE.search(start)
    return (end, "start", start) if start and is_plain else None


def _plan_options() -> list[Option]:
    start = Option("start", most=40, typed_as="starting {}", described_as="event_start")
    name = Option("name", least=1, most=NAME_LENGTH, typed_as='"{}"', described_as="event_name")
    return [*(each.option for each in _WORDS.values() if each.option), start, name]


def _read_event(text: str) -> int | None:
    return int(text[1:]) if re.fullmatch(r"e[0-9]{1,18}", text) else None


_PLAN = Text(_read_plan, _plan_options)
# Buttons name their event. Typed commands need not.
_EVENT: Word[int | None] = Word(_read_event, None)


def _subcommand(
    name: str, audience: Audience = Audience.ASKER, *, at_table: bool = False
) -> Signature[()]:
    return command(f"event {name}", Section.TOGETHER, audience, at_table=at_table)


def _plan(request: Request, asked: Asked) -> Plan:
    player, server = request.player, servers.managed_by(request.player)
    game = asked.game or servers.featured_game(server)
    plan = Plan(
        terms_from(game, asked.mode, asked.cells, asked.level),
        _USUAL_DEALS if asked.deals is None else asked.deals,
        _USUAL_HOURS if asked.hours is None else asked.hours,
        bool(asked.by_time),
        read_start(asked.start, server.post_zone, player.now),
        asked.name or request.words("event.usual_name", game=game.name),
    )
    events.check(player, plan)
    return plan


def _planner(request: Request, asked: Asked) -> Planner:
    plan, player = _plan(request, asked), request.player
    return Planner(request.words, plan, player.server().post_zone, player.now)


@command("event plan", None, Audience.ASKER).taking(_PLAN)
async def plan(request: Request, asked: Asked) -> Reply:
    return _planner(request, asked).show(second_page=False)


@command("event when", None, Audience.ASKER).taking(_PLAN)
async def plan_start(request: Request, asked: Asked) -> Reply:
    return _planner(request, asked).show(second_page=True)


@_subcommand("new").taking(_PLAN)
async def new(request: Request, asked: Asked) -> Reply:
    made = await events.create(request.player, _plan(request, asked), request.words.language)
    return views.show_made(request.words, made)


@new.meant_when
async def _new_is_meant(request: Request, asked: Asked) -> bool | None:
    """From a manager. With nothing but a name, it may be talk about some other event."""
    return (request.caller.manages_server and replace(asked, name="") != Asked()) or None


@_subcommand("show", at_table=True).taking(_EVENT).taking(number("page", 1, least=1))
async def show(request: Request, event_id: int | None, page: int) -> Reply:
    player = request.player
    if event_id is None and request.caller.in_server and not await events.recent(player):
        return views.show_none(request.words, may_plan=request.caller.manages_server)
    return await _standings(request, await events.meant(player, event_id), page)


async def _standings(request: Request, event: ServerEvent, page: int = 1) -> Reply:
    player = request.player
    await memberships.note_presence(player)
    if (found := await events.overview(player.resources, event.id)) is None:
        raise RefusedError("no_event")
    listed = await events.recent(player) if request.caller.in_server else []
    others = [each for each in listed if each.id != event.id]
    played_all = await events.has_played_all(player, event)
    return views.show_standings(request.viewer, found, page, others, played_all=played_all)


@(
    _subcommand("play", Audience.BOARD, at_table=True)
    .taking(_EVENT)
    .taking(number("number", None, least=1, most=MOST_DEALS))
)
async def play(request: Request, event_id: int | None, deal: int | None) -> Reply:
    player = request.player
    event = await events.to_play(player, event_id)
    await events.enter(player, event, deal)
    game = player.game()
    if game.started or not game.playing:
        reply = await show_again(request)
    else:
        opening = captions_of(request.viewer, await request.front.view()).introduction()
        reply = await request.board(opening, await request.introduction(), await request.way_back())
    reply.reopen = f"event play e{event.id} {game.origin.stage}"
    return reply


@play.meant_when
async def _play_is_meant(request: Request, *_: object) -> bool | None:
    return any(each.is_open for each in await events.recent(request.player)) or None


@_subcommand("join", at_table=True).taking(_EVENT)
async def join(request: Request, event_id: int | None) -> Reply:
    return await _sign_up(request, event_id, wanted=True)


@_subcommand("leave", at_table=True).taking(_EVENT)
async def leave(request: Request, event_id: int | None) -> Reply:
    return await _sign_up(request, event_id, wanted=False)


async def _sign_up(request: Request, event_id: int | None, *, wanted: bool) -> Reply:
    event = await events.to_come(request.player, event_id)
    await events.sign_up(request.player, event, wanted=wanted)
    return views.show_sign_up(request.words, event, wanted=wanted)


@_subcommand("end").taking(_EVENT)
async def end(request: Request, event_id: int | None) -> Reply:
    player = request.player
    servers.managed_by(player)
    still_open = [each for each in await events.recent(player) if each.is_open]
    if event_id is None and len(still_open) > 1:
        raise RefusedError("which_event", commands=views.ways_to_end(still_open))
    return await _standings(request, await events.end(player, await events.meant(player, event_id)))


@command("event ending", None, Audience.ASKER).taking(_EVENT)
async def ask_to_end(request: Request, event_id: int | None) -> Reply:
    """The menu asks first, since a slip of the thumb there could not be taken back."""
    servers.managed_by(request.player)
    event = await events.meant(request.player, event_id)
    if not event.is_open:
        return await _standings(request, event)
    return views.ask_to_end(request.words, event)


@command("event move", None, Audience.ASKER).taking(_EVENT)
async def move(request: Request, event_id: int | None) -> Reply:
    event = await events.meant(request.player, event_id)
    await events.move_here(request.player, event)
    return await _standings(request, event)


@(
    command("watch event", None, Audience.ASKER, at_table=True)
    .taking(_EVENT)
    .taking(number(None, 1))
    .taking(PLAYER)
)
async def watch(request: Request, event_id: int | None, deal: int, whose: int | None) -> Reply:
    player = request.player
    event = await events.meant(player, event_id)
    won = await events.watch(player, event, min(deal, MOST_DEALS + 1), whose)
    if request.caller.at_table:
        return request.screen(won)
    animation = await player.animate(winners_replay(request.viewer, won))
    reply = show_winners_game(
        request.viewer, won, animation, has_table=player.has_table and not whose
    )
    reply.confidential = reply.stays_in_server = bool(whose)
    reply.reopen = f"watch event e{event.id} {deal} <@{whose}>" if whose else reply.reopen
    return reply
