"""What is said when a game begins."""

from bot.service.saves import Begun
from bot.service.visibility import VisibleGame
from bot.views.descriptions import move_in_words
from bot.views.play.move_buttons import BUTTON_PLACES, distinct_moves, move_label
from bot.views.viewer import Viewer
from bot.views.words import Words
from freecell.moves import CELLS, COLUMNS, Move
from freecell.notation import format_move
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
    """For a new board, with an example that is on one of its buttons."""
    position, words = game.position, viewer.words
    moves = distinct_moves(position, position.sources)[:BUTTON_PLACES]
    if not moves:
        return ""
    example = _USUAL_EXAMPLE if _USUAL_EXAMPLE in moves else moves[0]
    command, move = format_move(position, example), move_in_words(words, position, example)
    if viewer.in_terminal:
        return words("help.first_terminal", command=command, move=move)
    how = words(
        "help.first_menu" if words.spoken else "help.first_button",
        label=move_label(position, example),
        command=command if viewer.bot_reads_chat else f"/move {command.removeprefix('m ')}",
        move=move,
    )
    unread = viewer.in_server and not viewer.bot_reads_chat
    return f"{how}\n{words('help.no_chat')}" if unread else how
