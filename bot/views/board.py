"""The live board: its words, its picture and its buttons."""

from dataclasses import dataclass
from functools import partial

from bot.service.boards import Board
from bot.views import descriptions, endings
from bot.views.controls import Controls, Pick
from bot.views.reply import Picture, Reply, Role
from bot.views.viewer import Viewer
from bot.views.words import Words
from data.records import Status
from freecell.moves import Move
from freecell.solver import Verdict
from render import Badge, Tone, draw_board

_TONES = {Verdict.WINNABLE: Tone.GOOD, Verdict.LOST: Tone.BAD, Verdict.UNKNOWN: Tone.NEUTRAL}


@dataclass(frozen=True, slots=True)
class Focus:
    """What the player has asked to see on the board, besides the cards."""

    hint: Move | None = None
    pick: Pick | None = None
    menu: bool = False


NO_FOCUS = Focus()


def show_board(viewer: Viewer, board: Board, *lines: str, focus: Focus = NO_FOCUS) -> Reply:
    """The board under the given lines, of which the empty ones are left out."""
    words = viewer.words
    said = [*lines, *_status_lines(words, board), *endings.lines(words, board.game, board.ending)]
    controls = Controls(words, board, in_server=viewer.in_server)
    return Reply(
        "\n".join(filter(None, said)),
        words,
        role=Role.BOARD,
        picture=_picture(viewer, board, focus),
        buttons=controls.rows(focus.pick, focus.hint, menu=focus.menu),
        secret=board.game.private,
    )


def _picture(viewer: Viewer, board: Board, focus: Focus) -> Picture:
    words, game, pick = viewer.words, board.game, focus.pick
    title = descriptions.title(words, game.origin)
    detail, badge = descriptions.progress(words, game.moves, game.par), _badge(words, board)
    draw = partial(
        draw_board,
        game.position,
        title=title,
        detail=detail,
        last=None if pick else game.step,
        hint=focus.hint,
        chosen=(pick.source, max(move.count for move in pick.moves)) if pick else None,
        targets=tuple(dict.fromkeys(move.target for move in pick.moves)) if pick else (),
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
    if board.stuck:
        return Badge(words("picture.stuck"), Tone.BAD)
    verdict = board.verdict
    return Badge(words(f"picture.{verdict}"), _TONES[verdict]) if verdict else None


def _status_lines(words: Words, board: Board) -> list[str]:
    """They advise only what can be done."""
    game = board.game
    if game.status is Status.RESIGNED:
        return [words("board.resigned" if game.coached else "board.resigned_racing")]
    if not board.stuck:
        return []
    if not game.moves:
        return [words("board.stuck_at_deal")]
    return [words("board.stuck" if game.coached else "board.stuck_racing")]
