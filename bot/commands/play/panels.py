"""Taps that change only the controls under a board."""

from functools import partial

from bot import settings
from bot.commands.arguments import GAME, PLACE
from bot.commands.declaration import command
from bot.commands.play.games import CELLS, LEVEL, heading
from bot.commands.request import Request
from bot.service import saves
from bot.views.play.board import Focus
from bot.views.play.move_buttons import distinct_moves
from bot.views.play.panels import NewGame, more_rows, new_game_rows
from bot.views.reply import Reply
from freecell.moves import Place
from freecell.solver.difficulty import Level, levels_for
from freecell.variants import Variant


@command("pick", None).taking(PLACE).taking(PLACE)
async def pick(request: Request, source: Place | None, _target: Place | None) -> Reply:
    """Every move from one place. Only the buttons of release 1.0 name a target too."""
    game = request.player.game()
    if not (source and game.playing and distinct_moves(game.position, [source])):
        return await request.board(request.words("board.outdated"))
    said = request.words("board.moves_from", place=source)
    return await request.board(said, focus=Focus(source=source))


@command("menu", None)
async def menu(request: Request) -> Reply:
    panel = partial(more_rows, in_server=request.viewer.in_server)
    return await request.board(heading(request), focus=Focus(panel=panel))


@command("choose", None).taking(GAME).taking(CELLS).taking(LEVEL)
async def choose(
    request: Request, game: Variant | None, cells: int | None, level: str | None
) -> Reply:
    player = request.player
    variant = game or player.rules
    variant = variant if cells is None else variant.with_cells(cells)
    levels = levels_for(variant, player.autoplay_for(variant))
    wanted = level or player.preferences[settings.LEVEL]
    kept = await saves.in_slot(player, variant.key)
    chosen = NewGame(
        variant,
        Level(wanted) if wanted in levels else None,
        levels,
        kept=kept is not None and kept.playing and kept.id != player.game().id,
    )
    panel = partial(new_game_rows, chosen=chosen)
    return await request.board(request.words("game.choose"), focus=Focus(panel=panel))
