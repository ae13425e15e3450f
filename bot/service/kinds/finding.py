"""Which board an action is for. Importing this makes every kind of play known."""

from bot.service.boards.board import Board
from bot.service.boards.own import OwnGame, own_game
from bot.service.coach import tutorial
from bot.service.errors import RefusedError, StaleError
from bot.service.kinds import contests, puzzle, solo, stage  # noqa: F401
from bot.service.kinds.lesson import LessonBoard
from bot.service.kinds.shared import SharedBoard
from bot.service.kinds.watched import WatchedBoard
from bot.service.player import Player
from bot.service.visibility import OWN, Address

STORES: dict[str, type[Board]] = {
    OWN: OwnGame,
    **{each.kind: each for each in (LessonBoard, SharedBoard, WatchedBoard)},
}


def meaning(player: Player, address: Address, command: str) -> str | None:
    return STORES.get(address.store, OwnGame).meaning(player, command)


async def latest(player: Player, address: Address) -> Board:
    """That board as it is now. For a game of the player's own, it is their current one."""
    if address.store not in STORES:
        raise RefusedError("game_gone")
    return await STORES[address.store].find(player, address)


async def at(player: Player, address: Address) -> Board:
    """That board, if it is still in that state."""
    board = await latest(player, address)
    if board.address != address:
        raise board.outdated()
    return board


def lesson_in_front(player: Player) -> LessonBoard | None:
    """What is typed goes to the lesson that chat last showed, and otherwise to the own game."""
    return LessonBoard(player, tutorial.progress_of(player)) if tutorial.is_in(player) else None


def in_front(player: Player) -> Board | None:
    return lesson_in_front(player) or (own_game(player) if player.current_game else None)


def require_seen(player: Player) -> None:
    """For a move that names no board: the player must have seen their game as it is."""
    if tutorial.has_lapsed(player) or player.stored.unseen:
        raise StaleError
