"""The live board: its words, its picture and its buttons."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from bot.core.turn import Turn
from bot.core.views import phrases
from bot.core.views.keypad import Keypad, Pick
from bot.core.views.pictures import position_picture
from bot.views.reply import Picture, Reply, Role
from bot.views.words import Words
from data.records import Save, Status
from freecell.moves import Move
from freecell.rules import is_stuck
from freecell.solver import Verdict
from render import Badge, Tone, draw_board

_TONES = {Verdict.WINNABLE: Tone.GOOD, Verdict.LOST: Tone.BAD, Verdict.UNKNOWN: Tone.NEUTRAL}


@dataclass(frozen=True, slots=True)
class Marks:
    """What is shown besides the position."""

    hint: Move | None = None
    pick: Pick | None = None
    verdict: Verdict | None = None
    menu: bool = False


NO_MARKS = Marks()


def title_of(turn: Turn, save: Save) -> str:
    return phrases.title(turn.words, save.origin, secret=turn.is_secret(save))


def progress(words: Words, moves: int, par: int | None) -> str:
    return words("picture.moves" if par is None else "picture.moves_par", moves=moves, par=par)


def against_par(words: Words, moves: int, par: int | None) -> str:
    if par is None:
        return words("win.no_par", moves=moves)
    key = "win.at_par" if moves == par else "win.over_par" if moves > par else "win.under_par"
    return words(key, moves=moves, par=par, gap=abs(moves - par))


def win_banner(words: Words, save: Save) -> list[str]:
    if save.status is not Status.WON:
        return []
    return [
        words("picture.solved"),
        against_par(words, save.moves, save.par),
        words("win.help", hints=save.hints, undos=save.undos),
    ]


async def show_board(
    turn: Turn, save: Save, *lines: str, marks: Marks = NO_MARKS, closing: Sequence[str] = ()
) -> Reply:
    """Make the save the turn's current game, and show it under the given lines."""
    turn.current = save
    words = turn.words
    stuck = save.status is Status.PLAYING and is_stuck(save.position)
    verdict = marks.verdict or await _running_verdict(turn, save)
    badge = _badge(words, save, stuck, verdict)
    said = [*lines, *_status_lines(turn, save, stuck), *closing]
    keypad = Keypad(words, save, in_server=turn.caller.server is not None)
    lost = stuck or verdict is Verdict.LOST
    return Reply(
        "\n".join(filter(None, said)),
        words,
        role=Role.BOARD,
        picture=_picture(turn, save, marks, badge),
        buttons=keypad.rows(marks.pick, marks.hint, menu=marks.menu, lost=lost, stuck=stuck),
        # Onlookers could copy a racer, or study a daily before starting their clock.
        private=turn.is_secret(save),
        secret=turn.preferences.private,
    )


def _picture(turn: Turn, save: Save, marks: Marks, badge: Badge | None) -> Picture:
    words = turn.words
    title, detail = title_of(turn, save), progress(words, save.moves, save.par)
    pick = marks.pick
    draw = partial(
        draw_board,
        save.position,
        title=title,
        detail=detail,
        last=None if pick else save.step,
        hint=marks.hint,
        chosen=(pick.source, max(move.count for move in pick.moves)) if pick else None,
        targets=tuple(dict.fromkeys(move.target for move in pick.moves)) if pick else (),
        badge=badge,
        banner=win_banner(words, save),
        look=turn.look,
        labels=turn.labels,
    )
    heading = ". ".join([title, detail, *([badge.text] if badge else [])])
    return position_picture(words, heading, save.position, draw)


async def _running_verdict(turn: Turn, save: Save) -> Verdict | None:
    """The setting is silent in an open daily or race, so that it cannot help by accident."""
    if not turn.preferences.verdict or save.status is not Status.PLAYING or turn.is_secret(save):
        return None
    if save.line:
        return Verdict.WINNABLE
    return await turn.solver_pool.glance(save.position, save.autoplay)


def _badge(words: Words, save: Save, stuck: bool, verdict: Verdict | None) -> Badge | None:
    if save.status is Status.RESIGNED:
        return Badge(words("picture.resigned"), Tone.NEUTRAL)
    if stuck:
        return Badge(words("picture.stuck"), Tone.BAD)
    return Badge(words(f"picture.{verdict}"), _TONES[verdict]) if verdict else None


def _status_lines(turn: Turn, save: Save, stuck: bool) -> list[str]:
    words = turn.words
    if save.status is Status.WON:
        _, score, help_used = win_banner(words, save)
        return [words("win.won", title=title_of(turn, save), score=score, help=help_used)]
    if save.status is Status.RESIGNED:
        return [words("board.resigned")]
    if stuck:
        return [words("board.stuck_racing" if save.race_running else "board.stuck")]
    return []
