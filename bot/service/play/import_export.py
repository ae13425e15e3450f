"""Boards and solutions in other programs' formats."""

from functools import partial

from bot.service.errors import RefusedError
from bot.service.play import games, sharing
from bot.service.player import Player
from bot.service.workers.limits import MAX_GAME_MOVES
from data.records import Kind, Origin
from freecell import formats
from freecell.game import Game
from freecell.variants import AutoPlay, Variant


def export_board(player: Player) -> str:
    return formats.write_board(sharing.require_closed(player).position)


async def export_moves(player: Player) -> str:
    save = sharing.require_closed(player)
    player.charge()
    game = await player.history(save)
    return await player.run_slow(partial(formats.write_moves, game, save.origin.deal))


async def read(player: Player, text: str, variant: Variant, caption: str = "") -> formats.Imported:
    reader = partial(formats.read, text, variant, max_moves=MAX_GAME_MOVES, caption=caption)
    return await player.run_slow(reader)


async def read_other_way(player: Player, reading: formats.Reading) -> formats.Imported:
    """The current game's start, which was imported by `reading`, by the other reading."""
    save = player.save()
    if save.origin.kind != Kind.IMPORTED or save.origin.deal is not None:
        raise RefusedError("not_imported")
    player.charge()
    start = await player.start_of(save)
    game = Game.begin(formats.other_reading(start, reading), AutoPlay.OFF)
    return formats.Imported(game, None, None, reading.other, start)


async def begin(
    player: Player, game: Game, number: int | None, mode: AutoPlay | None = None
) -> games.Begun:
    variant = game.start.variant
    origin = Origin(Kind.IMPORTED, variant, number)
    return await games.begin_unchecked(player, origin, game, mode or player.autoplay_for(variant))
