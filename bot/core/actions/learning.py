"""How many cards can move, and why. Nothing here touches a save."""

from functools import partial

from bot.core.turn import Turn
from bot.core.views.phrases import move_in_words
from bot.core.views.pictures import position_picture
from bot.service.errors import RefusedError
from bot.views.reply import Button, Reply, Style
from bot.views.taps import Tap
from data import saves
from freecell.cards import Card
from freecell.errors import IllegalMoveError
from freecell.game import Game
from freecell.intents import resolve
from freecell.moves import CELLS, COLUMNS, Move, Place
from freecell.notation import Intent
from freecell.position import Position, empty_foundations
from freecell.rules import run_limit
from freecell.runs import single_moves
from freecell.variants import FREECELL, AutoPlay
from render import draw_board

_LESSON_COLUMNS = ("KD 7S 6H 5C", "JC 8H", "QS", "3D", "TC", "4S", "9D", "2C")
_LESSON_MOVE = Move(COLUMNS[0], COLUMNS[1], 3)
_LISTED_AT_ONCE = 12


async def limit(turn: Turn, cells: int | None = None, columns: int | None = None) -> Reply:
    if cells is None:
        position = turn.game().position
        cells, columns = len(position.empty_cells), len(position.empty_columns)
    columns = columns or 0
    if cells > len(CELLS) or columns > len(COLUMNS):
        raise RefusedError("limit_range", cells=len(CELLS), columns=len(COLUMNS))
    words, variant = turn.words, turn.variant

    def line(key: str, spare: int) -> str:
        doublings = "" if variant.kings_only else " × 2" * spare
        total = run_limit(variant, cells, spare)
        return words(key, limit=total, sum=f"({cells} + 1){doublings} = {total}")

    lines = [
        words("limit.with", cells=cells, columns=columns),
        line("limit.onto_card", columns),
        line("limit.into_empty", columns - 1) if columns else words("limit.no_empty"),
        words("limit.why_kings" if variant.kings_only else "limit.why"),
    ]
    return Reply("\n".join(lines), words, private=True)


async def steps(turn: Turn, moves: list[tuple[str, Intent]]) -> Reply:
    if not moves:
        return await lesson(turn)
    if len(moves) > 1:
        raise IllegalMoveError("one_move_only")
    save = turn.game()
    move = resolve(save.position, moves[0][1])
    reply = _page(turn, save.position, move, 0, _run_command(save.id, save.moves, move))
    reply.secret = turn.preferences.private
    return reply


async def lesson(turn: Turn, page: int = 0) -> Reply:
    columns = tuple(tuple(map(Card.parse, column.split())) for column in _LESSON_COLUMNS)
    cells = (None, None, Card.parse("KS"), Card.parse("QH"))
    position = Position(FREECELL, columns, cells, empty_foundations(FREECELL))
    return _page(turn, position, _LESSON_MOVE, page, "lesson {page}")


async def run(
    turn: Turn, page: int, game_id: int, number: int, count: int, source: Place, target: Place
) -> Reply:
    """A later page of `steps`, from the stored position, so the game may have gone on."""
    save = await saves.find(turn.database, game_id)
    if save is None or number > save.recorded:
        raise RefusedError("steps_gone")
    position = (await saves.step(turn.database, save, number)).position
    move = Move(source, target, count)
    try:
        return _page(turn, position, move, page, _run_command(game_id, number, move))
    except IllegalMoveError as error:
        raise RefusedError("steps_gone") from error


def _run_command(game_id: int, number: int, move: Move) -> str:
    return f"run {{page}} {game_id} {number} {move.count} {move.source} {move.target}"


def _page(turn: Turn, start: Position, move: Move, page: int, command: str) -> Reply:
    """The table after `page` single moves, with the next one marked."""
    words, singles = turn.words, single_moves(start, move)
    page = min(page, len(singles))
    game = Game.begin(start, AutoPlay.OFF)
    for single in singles:
        game = game.play(single, AutoPlay.OFF)
    listed = [
        f"{number}. {words.show(step.cards[0])} → {words.show(single.target)}"
        for number, (single, step) in enumerate(zip(singles, game.steps[1:], strict=True), 1)
    ]
    if page < len(singles):
        listed[page] = listed[page].replace(". ", ". **", 1) + "**"
    if not turn.caller.in_terminal:
        first = min(page, len(singles) - 1) // _LISTED_AT_ONCE * _LISTED_AT_ONCE
        listed = listed[first : first + _LISTED_AT_ONCE]
    intro = words("steps.intro", move=move_in_words(words, start, move), count=len(singles))
    step = game.steps[page]
    title = words("steps.title")
    detail = words(
        "steps.done" if page == len(singles) else "steps.page", page=page + 1, pages=len(singles)
    )
    draw = partial(
        draw_board,
        step.position,
        title=title,
        detail=detail,
        last=step,
        hint=singles[page] if page < len(singles) else None,
        look=turn.look,
        labels=turn.labels,
    )

    def button(name: str, goal: int, style: Style) -> Button:
        tap = Tap(command.format(page=max(goal, 0)), turn.caller.id, edits=True)
        return Button(words(f"button.{name}"), tap, style, 0 <= goal <= len(singles))

    return Reply(
        "\n".join([intro, *listed]),
        words,
        picture=position_picture(words, f"{title}. {detail}", step.position, draw),
        buttons=[[button("back", page - 1, Style.PLAIN), button("next", page + 1, Style.PRIMARY)]],
        private=True,
    )
