"""What is said when a game begins."""

from bot.service.games import Begun
from bot.service.visibility import VisibleGame
from bot.views.descriptions import move_in_words
from bot.views.viewer import Viewer
from bot.views.words import Words
from freecell.moves import CELLS, COLUMNS, Move
from freecell.notation import format_move
from freecell.rules import legal_moves
from freecell.solver import Verdict

_USUAL_EXAMPLE = Move(COLUMNS[2], CELLS[0])


def warning(words: Words, begun: Begun) -> str:
    if begun.verdict is Verdict.WINNABLE:
        return ""
    if begun.verdict is Verdict.UNKNOWN:
        return words("game.unchecked")
    only_eager = words("game.only_eager") if begun.only_eager_loses else ""
    return f"{words('game.lost_deal')} {only_eager}".strip()


def ways_back(words: Words, begun: Begun) -> str:
    put_away = words("game.put_away") if begun.put_away else ""
    kept = words("game.kept", slot=begun.kept_in) if begun.kept_in else ""
    return f"{put_away} {kept}".strip()


def how_to_move(viewer: Viewer, game: VisibleGame) -> str:
    """For a first board, with an example that is legal on it."""
    moves = legal_moves(game.position)
    if not moves:
        return ""
    example = _USUAL_EXAMPLE if _USUAL_EXAMPLE in moves else moves[0]
    command, words = format_move(game.position, example), viewer.words
    way = "terminal" if viewer.in_terminal else "chat" if viewer.bot_reads_chat else "slash"
    how = words(
        f"help.first_{way}",
        command=command,
        places=command.removeprefix("m "),
        move=move_in_words(words, game.position, example),
    )
    return f"{how}\n{words('help.no_chat')}" if way == "slash" and viewer.in_server else how
