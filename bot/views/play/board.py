"""The live board: its words, its picture and its buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.service.play.boards import Board
from bot.views import descriptions
from bot.views.play import endings
from bot.views.play.controls import Controls, can_rescue, can_review
from bot.views.play.move_buttons import distinct_moves
from bot.views.reply import Picture, Reply, Role, Rows
from bot.views.viewer import Viewer
from bot.views.words import Words
from data.records import Status
from freecell.moves import Move, Place
from freecell.solver import Verdict
from render import Badge, Tone, draw_board

_TONES = {Verdict.WINNABLE: Tone.GOOD, Verdict.LOST: Tone.BAD, Verdict.UNKNOWN: Tone.NEUTRAL}


@dataclass(frozen=True, slots=True)
class Focus:
    """What the player has asked to see on the board, besides the cards."""

    hint: Move | None = None
    # The one place whose moves are offered.
    source: Place | None = None
    # Makes other controls, to show in place of the moves.
    panel: Callable[[Controls], Rows] | None = None


NO_FOCUS = Focus()


def show_board(viewer: Viewer, board: Board, *lines: str, focus: Focus = NO_FOCUS) -> Reply:
    """The board under the given lines, of which the empty ones are left out."""
    words = viewer.words
    if viewer.caller.at_table:
        return Reply("\n".join(filter(None, lines)), words, role=Role.BOARD, hint=focus.hint)
    said = [*lines, *status_lines(words, board), *endings.lines(words, board)]
    controls = Controls(words, board)
    rows = focus.panel(controls) if focus.panel else controls.for_playing(focus.hint, focus.source)
    return Reply(
        "\n".join(filter(None, said)),
        words,
        role=Role.BOARD,
        picture=_picture(viewer, board, focus),
        buttons=rows,
        secret=board.game.private,
    )


def _picture(viewer: Viewer, board: Board, focus: Focus) -> Picture:
    words, game, source = viewer.words, board.game, focus.source
    moves = distinct_moves(game.position, [source]) if source else []
    title = descriptions.title(words, game.origin)
    detail, badge = descriptions.progress_in(words, game), _badge(words, board)
    draw = partial(
        draw_board,
        game.position,
        title=title,
        detail=detail,
        last=None if source else game.step,
        hint=focus.hint,
        chosen=(source, max(move.count for move in moves)) if source else None,
        targets=tuple(dict.fromkeys(move.target for move in moves)),
        badge=badge,
        banner=endings.banner(words, game),
        highlights=endings.highlights(words, game, board.ending) if game.position.won else (),
        look=viewer.look,
        labels=viewer.labels,
    )
    heading = ". ".join([title, detail, *([badge.text] if badge else [])])
    return descriptions.position_picture(words, heading, game.position, draw)


def _badge(words: Words, board: Board) -> Badge | None:
    if board.game.status is Status.RESIGNED:
        return Badge(words("picture.resigned"), Tone.NEUTRAL)
    if board.stuck and not board.game.out_of_moves:
        return Badge(words("picture.stuck"), Tone.BAD)
    verdict = board.verdict
    return Badge(words(f"picture.{verdict}"), _TONES[verdict]) if verdict else None


def status_lines(words: Words, board: Board) -> list[str]:
    """They advise only what can be done."""
    game = board.game
    if game.is_puzzle:
        missed = board.stuck or game.status is Status.RESIGNED
        return (
            [words("puzzle.out_of_moves" if board.stuck else "puzzle.given_up")] if missed else []
        )
    if game.status is Status.RESIGNED:
        if not game.coached:
            return [words("board.resigned_racing")]
        if game.is_contest and not game.open:
            return [words("board.resigned_for_good")]
        return [words("board.resigned" if can_review(board) else "board.resigned_at_deal")]
    if not board.stuck:
        return []
    if not game.moves:
        return [words("board.stuck_at_deal")]
    return [words("board.stuck" if can_rescue(board) else "board.stuck_no_rescue")]
