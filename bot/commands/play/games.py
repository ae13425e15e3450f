"""Choosing, starting, showing, leaving and going back to games."""

import re
from dataclasses import replace
from functools import partial

from bot import settings
from bot.catalogues import spellings
from bot.commands.arguments import (
    GAME,
    PLACE,
    Option,
    OptionType,
    Word,
    autoplay_mode,
    game_names,
    keyword,
    number,
)
from bot.commands.declaration import Section, command
from bot.commands.request import Request
from bot.service import saves
from bot.service.boards import acting
from bot.service.boards.own import own_game
from bot.service.coach import tutorial
from bot.service.errors import RefusedError
from bot.service.play import games
from bot.service.session import Audience
from bot.views.play.beginnings import warning
from bot.views.play.board import Focus
from bot.views.play.controls import NewGame, more_rows, new_game_rows
from bot.views.play.game_list import show_games
from bot.views.play.move_buttons import distinct_moves
from bot.views.reply import Reply
from data.records import Kind, Terms
from freecell.moves import Place
from freecell.solver.difficulty import Level, levels_for
from freecell.variants import MOST_CELLS, VARIANTS, AutoPlay, Variant

_LAST_PAGE = 1_000_000
# What `switch` takes in place of a game's name.
_KINDS = {
    **{
        each.value: each
        for each in (Kind.DAILY, Kind.RACE, Kind.CHALLENGE, Kind.EVENT, Kind.PRACTICE, Kind.PUZZLE)
    },
    "past": Kind.PAST_DAILY,
}


def _read_deal(text: str) -> int | None:
    """Any integer, so that one out of range is refused as such."""
    return int(text) if re.fullmatch(r"-?[0-9]{1,40}", text) else None


def _read_cells(text: str) -> int | None:
    count, _, unit = text.partition(" ")
    for cells in range(MOST_CELLS + 1):
        if count in spellings(f"count_{cells}"):
            text = f"{cells} {unit}"
    return number(None, None, unit="cells", needs_unit=True).read(text)


DEAL: Word[int | None] = Word(_read_deal, None, Option("deal", OptionType.NUMBER))
MODE = autoplay_mode("autoplay")
CELLS: Word[int | None] = Word(
    _read_cells,
    None,
    Option(
        "cells",
        OptionType.NUMBER,
        least=0,
        most=MOST_CELLS,
        typed_as="{} cells",
        described_as="cell_count",
    ),
    lambda: spellings("cells"),
)
LEVEL = keyword("level", *settings.LEVEL.values)
SAVED_GAME = replace(
    GAME,
    option=Option(
        "game", required=True, choices=lambda: game_names() | {e: e.title() for e in _KINDS}
    ),
)


def terms_from(
    variant: Variant, mode: AutoPlay | None, cells: int | None, level: str | None
) -> Terms:
    """For a game of several players: what is left out is as usual, not as the asker has it."""
    variant = variant if cells is None else variant.with_cells(cells)
    return Terms(variant, mode or variant.default_autoplay, None if level == "any" else level)


def fits(
    terms: Terms, game: Variant | None, mode: AutoPlay | None, cells: int | None, level: str | None
) -> bool:
    """Whether the terms are all that was asked for."""
    asked = game and game.key, cells, mode, level
    return all(one in {None, "any", its} for one, its in zip(asked, terms.for_row, strict=True))


_NEW = (
    command("new", Section.GAMES, at_table=True)
    .taking(GAME)
    .taking(DEAL)
    .taking(MODE)
    .taking(CELLS)
    .taking(LEVEL)
)


@_NEW
async def new(
    request: Request,
    game: Variant | None,
    deal: int | None,
    mode: AutoPlay | None,
    cells: int | None,
    level: str | None,
) -> Reply:
    variant = game or request.player.variant
    variant = variant if cells is None else variant.with_cells(cells)
    return await show_new(request, await games.new(request.player, variant, deal, mode, level))


async def show_new(request: Request, begun: games.Begun) -> Reply:
    words, game = request.words, request.player.game()
    terms = [words(f"level.dealt_{begun.level}")] if begun.level else []
    if game.autoplay is not game.variant.default_autoplay:
        terms.append(words("word.autoplay", mode=game.autoplay))
    return await request.board(
        " · ".join([f"**{request.title}**", *terms]),
        warning(words, begun),
        await request.way_back(),
        await request.introduction(),
    )


@replace(_NEW, name="play", slash=False)
async def play(
    request: Request,
    game: Variant | None,
    deal: int | None,
    mode: AutoPlay | None,
    cells: int | None,
    level: str | None,
) -> Reply:
    """Like `new`, but unless a deal is described it carries on with an unfinished game."""
    player = request.player
    kept = await saves.last_of(player, saves.OWN_KINDS, game) if game else player.current_game
    if kept and kept.playing and {deal, mode, cells, level} == {None}:
        await saves.go_to(player, kept.id)
        if not request.front.cards.out_of_moves:
            return await show_again(request)
    if tutorial.is_in(player) and deal is None and player.preferences[settings.LEVEL] == "any":
        level = level or (Level.EASY if cells is None else None)
    return await new.run(request, game, deal, mode, cells, level)


@play.meant_when
async def _play_is_meant(request: Request, *_: object) -> bool | None:
    """It is ordinary talk, except where the tutorial has just ended by asking for it."""
    player = request.player
    asked = tutorial.is_learning_here(player) and tutorial.progress_of(player).lesson is None
    return True if asked else None


@command("board", Section.GAMES, on_board=True)
async def board(request: Request) -> Reply:
    return await request.board(request.heading)


@command("restart", Section.GAMES, moves_cards=True)
async def restart(request: Request) -> Reply:
    await acting.restart(request.front)
    return await request.board(
        request.words("game.restarted", title=request.title), await request.way_back()
    )


@command("resign", Section.GAMES, moves_cards=True)
async def resign(request: Request) -> Reply:
    await acting.resign(request.front)
    return await request.board()


@command("games", Section.GAMES, Audience.ASKER, at_table=True).taking(
    number("page", 1, least=1, most=_LAST_PAGE)
)
async def list_games(request: Request, page: int) -> Reply:
    found = await saves.page_of_games(request.player, min(max(page, 1), _LAST_PAGE))
    return show_games(request.viewer, found)


@command("resume", Section.GAMES, at_table=True).taking(number("id", None, least=1))
async def resume(request: Request, game: int | None) -> Reply:
    if game is not None:
        await saves.go_to(request.player, game)
    elif await games.resume(request.player):
        return await show_again(request, request.words("game.resignation_taken_back"))
    return await show_again(request)


@command("return", None, at_table=True)
async def return_to_game(request: Request) -> Reply:
    await saves.go_back(request.player)
    return await show_again(request)


@(
    command("switch", Section.GAMES, at_table=True)
    .taking(SAVED_GAME)
    .taking(keyword("event", *_KINDS, offered=()))
)
async def switch(request: Request, game: Variant | None, event: str | None) -> Reply:
    if not (event or game):
        raise RefusedError("usage", command="switch")
    kinds = [_KINDS[event]] if event else saves.OWN_KINDS
    variant = game if event in {None, Kind.DAILY} else None
    if found := await saves.last_of(request.player, kinds, variant):
        await saves.go_to(request.player, found.id)
        return await show_again(request)
    if event or game is None:
        raise RefusedError(f"no_{event}_yet")
    return await show_new(request, await games.new(request.player, game))


async def show_again(request: Request, *lines: str) -> Reply:
    game = request.player.game()
    first_sight = own_game(request.player).is_contest and not game.started
    said = request.heading if first_sight else request.words("game.back", title=request.title)
    return await request.board(said, *lines or [await request.way_back(just_begun=False)])


@command("pick", None, on_board=True).taking(PLACE)
async def pick(request: Request, source: Place | None) -> Reply:
    """Every move from one place."""
    cards = request.front.cards
    if not (source and cards.playing and distinct_moves(cards.position, [source])):
        return await request.board(request.words("board.outdated"))
    said = request.words("board.moves_from", place=source)
    return await request.board(said, focus=Focus(source=source))


@command("menu", None)
async def menu(request: Request) -> Reply:
    caller = request.caller
    panel = partial(
        more_rows,
        in_server=caller.in_server,
        challenges_on=request.player.preferences[settings.CHALLENGES],
        threads=caller.in_server and caller.may_start_threads and caller.parent_channel is None,
    )
    return await request.board(request.heading, focus=Focus(panel=panel))


@command("choose", None).taking(GAME).taking(CELLS).taking(LEVEL)
async def choose(
    request: Request, game: Variant | None, cells: int | None, level: str | None
) -> Reply:
    player = request.player
    variant = VARIANTS[(game or player.variant).key]
    cells = player.own_rules.cells if cells is None else cells
    variant = variant if variant.deals_to_cells else variant.with_cells(cells)
    level = level or player.preferences.last_level or player.preferences[settings.LEVEL]
    kept = await saves.last_of(player, saves.OWN_KINDS, variant)
    chosen = NewGame(
        variant,
        cells,
        None if level == "any" else Level(level),
        levels_for(variant, player.autoplay_for(variant)),
        kept=kept is not None and kept.playing and kept.id != player.game().id,
    )
    said = request.words("game.choose" if chosen.possible else "game.choose_other")
    return await request.board(said, focus=Focus(panel=partial(new_game_rows, chosen=chosen)))
