"""Legal moves, offered while a move is being typed."""

from bot.commands.request import Request
from bot.service.coach import tutorial
from bot.views.descriptions import move_in_words
from freecell.errors import FreeCellError
from freecell.game import play
from freecell.intents import parse_move
from freecell.moves import Area, Move
from freecell.notation import format_move, tidy
from freecell.position import Position
from freecell.rules import is_idle, legal_moves
from freecell.variants import AutoPlay

_MOST = 25
_LENGTH = 100


async def suggest_moves(request: Request, typed: str) -> list[tuple[str, str]]:
    """(label, text to submit) pairs. After a comma, they continue the chain."""
    player, save = request.player, request.player.current_game
    if len(typed) > _LENGTH:
        return []
    if tutorial.is_in(player):
        position, mode = tutorial.progress_of(player).position, AutoPlay.SAFE
    elif save and save.playing:
        position, mode = save.position, save.autoplay
    else:
        return []
    *earlier, last = (part.strip() for part in tidy(typed).replace(";", ",").split(","))
    try:
        for text in earlier:
            position = play(position, parse_move(position, text), mode).position
    except FreeCellError:
        return []
    words = request.words
    suggestions = []
    for move in _matching(position, last):
        text = ", ".join([*earlier, _places(position, move)])
        if len(text) <= _LENGTH:
            suggestions.append((f"{text} · {move_in_words(words, position, move)}"[:_LENGTH], text))
    return suggestions[:_MOST]


def _places(position: Position, move: Move) -> str:
    return format_move(position, move).removeprefix("m ")


def _matching(position: Position, typed: str) -> list[Move]:
    """What the text already means comes first, since Enter picks the first."""
    start = typed.removeprefix("move").removeprefix("m").replace(" ", "")
    spare = {*position.empty_cells[1:], *position.empty_columns[1:]}

    def begins_so(move: Move) -> bool:
        card = position.cards_at(move.source)[-move.count]
        names = (_places(position, move), f"{card}{move.target}", f"{card.label}{move.target}")
        return any(name.replace(" ", "").lower().startswith(start) for name in names)

    def usefulness(move: Move) -> tuple[bool, bool, bool]:
        onto_card = move.target.area is Area.COLUMN and bool(position.cards_at(move.target))
        return move.target.area is not Area.FOUNDATION, not onto_card, move.target.area is Area.CELL

    moves = [
        move
        for move in legal_moves(position)
        if move.target not in spare and not is_idle(position, move) and begins_so(move)
    ]
    moves.sort(key=usefulness)
    try:
        return list(dict.fromkeys([parse_move(position, typed), *moves]))
    except FreeCellError:
        return moves
