"""The one message of a shared board."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from bot.service.errors import Name
from bot.service.together import Together, can_undo
from bot.views import descriptions
from bot.views.play.move_buttons import MoveControls, move_label
from bot.views.play.sharing import replay_picture
from bot.views.reply import Button, Choice, Picture, Reply, Role, Rows, Style, Tap
from bot.views.words import Words, words_for
from data.shared_boards import Deed, SharedBoard, Stage
from freecell.finishing import can_finish
from freecell.moves import Place
from render import (
    Badge,
    Highlight,
    HighlightKind,
    Labels,
    Look,
    Tone,
    draw_board,
    draw_replay,
    drawable_name,
)

COMMAND = "shared"
_LOOK = Look(mark_next=True)
_MOST_CREDITED = 20
_PICTURED_NAME_LENGTH = 16


def command_on(board: int, version: int, action: str) -> str:
    return f"{COMMAND} {board} {version} {action}"


def title_of(words: Words, board: SharedBoard) -> str:
    return f"{words.show(board.terms.variant)} #{board.deal} · {words('together.name')}"


def show_together(together: Together) -> Reply:
    board = together.board
    words = words_for(board.language)
    text = "\n".join([f"🤝 **{title_of(words, board)}**", *notes(words, together)])
    return Reply(
        text,
        words,
        role=Role.SHARED,
        picture=_picture(words, together),
        buttons=_controls(words, together),
        for_others=True,
        shared=board,
    )


def notes(words: Words, together: Together) -> list[str]:
    """What was last done and by whom, and what may be done now."""
    board, history = together.board, together.history
    if board.stage is Stage.WON:
        return _credits(words, together)
    if board.hint:
        move = move_label(together.position, board.hint)
    else:
        last = history[-1].step.move
        move = move_label(history[-2].step.position, last) if last else ""
    deed = "checked" if board.deed is Deed.HINTED and board.lost else board.deed
    said = words(f"together.{deed}", name=together.doer, move=move)
    if board.stage is Stage.ENDED:
        return [said]
    return [said, words("together.lost" if board.lost else "together.how")]


def _by_moves(together: Together) -> list[tuple[str | None, int]]:
    """Each player's name and moves, the most first. Those who are gone count as one."""
    counts = Counter((each.name and each.player, each.name) for each in together.history[1:])
    return [(name, moves) for (_, name), moves in counts.most_common()]


def _is_best(together: Together) -> bool:
    board, best = together.board, together.best_before
    return not board.helped and (best is None or board.moves - board.par < best)


def _credits(words: Words, together: Together) -> list[str]:
    board, players = together.board, _by_moves(together)
    score = descriptions.against_par(words, board.moves, board.par)
    score += f", {words('share.helped')}" if board.helped else ""
    named = [f"{words.show(Name(name))} ({moves})" for name, moves in players[:_MOST_CREDITED]]
    more = ["…"] if len(players) > _MOST_CREDITED else []
    said = [words("together.won", score=score), words("together.credits", names=named + more)]
    best = together.best_before
    if _is_best(together):
        said.append(words("together.new_best"))
    elif best is not None:
        said.append(words("together.best", score=descriptions.gap_to_par(words, best)))
    return said


def _pictured(words: Words, name: str | None) -> str:
    return drawable_name(name or "")[:_PICTURED_NAME_LENGTH] or words("word.someone")


def _celebration(words: Words, together: Together) -> tuple[list[str], list[Highlight]]:
    board = together.board
    named = [f"{_pictured(words, name)} ({moves})" for name, moves in _by_moves(together)]
    rows = [" · ".join(named[first : first + 3]) for first in range(0, min(len(named), 9), 3)]
    banner = [words("together.solved"), descriptions.against_par(words, board.moves, board.par)]
    best = Highlight(HighlightKind.SERVER_BEST, words("highlight.server_best"))
    return [*banner, *rows], [best] if _is_best(together) else []


def _labels(words: Words) -> Labels:
    return Labels(words("picture.home"), words("picture.next"))


def _picture(words: Words, together: Together) -> Picture:
    board, position = together.board, together.position
    title, detail = title_of(words, board), descriptions.progress(words, board.moves, board.par)
    banner, highlights = _celebration(words, together) if position.won else ([], [])
    draw = partial(
        draw_board,
        position,
        title=title,
        detail=detail,
        last=together.history[-1].step,
        hint=board.hint,
        badge=Badge(words("picture.lost"), Tone.BAD) if board.lost else None,
        banner=banner,
        highlights=highlights,
        look=_LOOK,
        labels=_labels(words),
    )
    return descriptions.position_picture(words, f"{title}. {detail}", position, draw)


def _tap(board: SharedBoard, action: str, *, edits: bool = True) -> Tap:
    return Tap(command_on(board.id, board.version, action), edits=edits)


def _controls(words: Words, together: Together) -> Rows:
    board = together.board
    tap = partial(_tap, board)
    if board.stage is not Stage.PLAYING:
        again = Tap(f"together {descriptions.as_typed(board.terms)}")
        won = board.stage is Stage.WON
        replay = Button(words("button.replay"), tap("replay", edits=False), enabled=won)
        return [[Button(words("button.together_again"), again, Style.GOOD), replay]]
    ending = [Choice(words(f"button.together_{x}"), tap(x).command) for x in ("restart", "end")]
    if board.lost:
        coach = Button(words("button.rescue"), tap("rescue"), Style.PRIMARY)
    elif can_finish(together.position, board.terms.autoplay):
        coach = Button(words("button.finish"), tap("finish"), Style.GOOD)
    else:
        coach = Button(words("button.hint"), tap("hint"), enabled=board.hint is None)
    undo = Button(words("button.undo"), tap("undo"), enabled=can_undo(together))
    moves = MoveControls(words, together.position, tap, board.hint, "menu.restart_or_end")
    return [*moves.rows(after=ending), [undo, coach]]


def show_moves_from(words: Words, together: Together, source: Place) -> Reply:
    """For moves that the board's menu had no room for. It is the asker's alone."""
    moves = MoveControls(words, together.position, partial(_tap, together.board, edits=False))
    said = words("board.moves_from", place=source)
    return Reply(said, words, buttons=moves.rows(source), private=True)


def together_replay(together: Together) -> Callable[[], bytes]:
    """Each move's caption names who made it."""
    words = words_for(together.board.language)
    movers = [_pictured(words, each.name) for each in together.history[1:]]
    banner, highlights = _celebration(words, together)
    return partial(
        draw_replay,
        together.game,
        title=title_of(words, together.board),
        detail=["", *(f"{number} · {name}" for number, name in enumerate(movers, 1))],
        banner=banner,
        highlights=highlights,
        labels=_labels(words),
    )


def show_together_replay(together: Together, asker: int, animation: bytes) -> Reply:
    board = together.board
    words = words_for(board.language)
    said = words("share.replay", title=title_of(words, board), moves=board.moves)
    buttons = [[Button(words("button.remove"), Tap("remove", asker))]]
    picture = replay_picture(words, said, animation)
    return Reply(said, words, picture=picture, buttons=buttons, for_others=True)
