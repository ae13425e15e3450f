"""How many cards can move at once, and why. Nothing here changes a game."""

from bot.commands.arguments import PLACE, Text, number
from bot.commands.declaration import Section, command
from bot.commands.parser import TypedMoves, read_moves
from bot.commands.play.moves import move_option
from bot.commands.request import Request
from bot.service.errors import RefusedError
from bot.service.play import games
from bot.service.session import Audience
from bot.views.coach.rules import show_limit, show_steps
from bot.views.reply import Reply
from freecell.cards import Card
from freecell.errors import IllegalMoveError
from freecell.moves import COLUMNS, Move, Place
from freecell.phrases import play_phrases
from freecell.position import Position, empty_foundations
from freecell.variants import FREECELL, MOST_CELLS, AutoPlay

_EXAMPLE_COLUMNS = ("KD 7S 6H 5C", "JC 8H", "QS", "3D", "TC", "4S", "9D", "2C")
_EXAMPLE_MOVE = Move(COLUMNS[0], COLUMNS[1], 3)
_NUMBER = number(None, 0)


@(
    command("limit", Section.LEARN, Audience.ASKER, on_board=True)
    .taking(number("cells", None, least=0, most=MOST_CELLS, unit="cells"))
    .taking(number("columns", None, least=0, most=len(COLUMNS), unit="columns"))
)
async def limit(request: Request, cells: int | None, columns: int | None) -> Reply:
    if cells is None and columns is None:
        position = request.front.cards.position
        cells, columns = len(position.empty_cells), len(position.empty_columns)
    cells, columns = cells or 0, columns or 0
    if cells > MOST_CELLS or columns > len(COLUMNS):
        raise RefusedError("limit_range", cells=MOST_CELLS, columns=len(COLUMNS))
    return show_limit(request.words, request.player.variant, cells, columns)


def _read_move(text: str) -> TypedMoves | None:
    return read_moves(text) if text.strip("` \t\n.!?") else None


@command("steps", Section.LEARN, on_board=True).taking(
    Text(_read_move, lambda: move_option(required=False))
)
async def steps(request: Request, typed: TypedMoves | None) -> Reply:
    # The pages of a move are found again by the number of the player's own game.
    if typed is None or request.other:
        return await lesson.run(request, 0)
    game = request.player.game()
    if len(typed.phrases) > 1:
        raise IllegalMoveError("one_move_only")
    step, *others = play_phrases(game.position, typed.phrases, AutoPlay.OFF)
    if others or step.move is None:
        raise IllegalMoveError("one_move_only")
    return _page(request, game.position, step.move, 0, game.id, game.moves)


@command("lesson", None, Audience.ASKER, at_table=True).taking(_NUMBER)
async def lesson(request: Request, page: int) -> Reply:
    columns = tuple(tuple(map(Card.parse, column.split())) for column in _EXAMPLE_COLUMNS)
    cells = (None, None, Card.parse("KS"), Card.parse("QH"))
    position = Position(FREECELL, columns, cells, empty_foundations(FREECELL))
    return show_steps(request.viewer, position, _EXAMPLE_MOVE, page, "lesson {page}")


@(
    command("run", None, at_table=True)
    .taking(_NUMBER)
    .taking(_NUMBER)
    .taking(_NUMBER)
    .taking(_NUMBER)
    .taking(PLACE)
    .taking(PLACE)
)
async def run(
    request: Request,
    page: int,
    game: int,
    after: int,
    count: int,
    source: Place | None,
    target: Place | None,
) -> Reply:
    """A later page of `steps`, from the stored position, so the game may have gone on."""
    found = await games.earlier_position(request.player, game, after)
    if found is None or source is None or target is None:
        raise RefusedError("steps_gone")
    position, private = found
    try:
        reply = _page(request, position, Move(source, target, count), page, game, after)
    except IllegalMoveError as error:
        raise RefusedError("steps_gone") from error
    reply.confidential = private
    return reply


def _page(
    request: Request, position: Position, move: Move, page: int, game: int, after: int
) -> Reply:
    turning = f"run {{page}} {game} {after} {move.count} {move.source} {move.target}"
    reply = show_steps(request.viewer, position, move, page, turning)
    reply.reopen = turning.format(page=page)
    return reply
