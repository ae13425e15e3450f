"""A lesson of the tutorial: its words, its table and its buttons."""

from functools import partial

from bot.service.coach.tutorial import COURSES, Progress
from bot.settings import PRIVATE
from bot.views import descriptions
from bot.views.play.move_buttons import MoveControls, move_label
from bot.views.reply import Button, Reply, Role, Rows, Style, Table, Tap
from bot.views.viewer import Viewer
from freecell.cards import DECK
from freecell.moves import Move
from freecell.notation import format_move
from freecell.position import Position
from freecell.variants import VARIANTS
from render import Badge, Tone, draw_board

# A lesson names a card as `{5H}`, so that text mode can spell it out.
_CARDS = {str(card): card for card in DECK}


def show_lesson(
    viewer: Viewer, progress: Progress, remark: str = "", *, hinted: bool = False
) -> Reply:
    """`hinted` gives a puzzle's move away, as the other lessons always do."""
    words, lesson, position = viewer.words, progress.lesson, progress.position
    move = progress.right_moves[0] if lesson and (hinted or not lesson.puzzle) else None
    taught = words(f"lesson.{lesson.key if lesson else progress.course + '_done'}", **_CARDS)
    # The remark comes last, since on a phone the first lines may have scrolled away.
    lines = [taught, _how(viewer, position, move) if move else "", remark]
    title = words("tutorial.title", game=position.variant)
    pages = {"page": len(progress.path) + 1, "pages": len(progress.lessons)}
    detail = words("steps.page", **pages) if lesson else ""
    draw = partial(
        draw_board,
        position,
        title=title,
        detail=detail,
        hint=move,
        badge=None if lesson else Badge(words("steps.done"), Tone.GOOD),
        look=viewer.look,
        labels=viewer.labels,
    )
    heading = " · ".join(filter(None, [title, detail]))
    return Reply(
        "\n".join(filter(None, lines)),
        words,
        role=Role.BOARD,
        picture=descriptions.position_picture(words, heading, position, draw),
        buttons=_controls(viewer, progress, move) if lesson else _onwards(viewer, progress),
        table=Table(heading, position, progress.step.cards),
        secret=viewer.preferences[PRIVATE],
        reopen=_command(progress.course, progress.path, "show"),
    )


def _how(viewer: Viewer, position: Position, move: Move) -> str:
    words, command = viewer.words, viewer.how_to_type(format_move(position, move))
    way = "terminal" if viewer.caller.in_terminal else "menu" if words.spoken else "button"
    return words(f"tutorial.how_{way}", command=command, label=move_label(position, move))


def _command(course: str, path: str, action: str) -> str:
    return f"tutor {course}:{path} {action}"


def _controls(viewer: Viewer, progress: Progress, hint: Move | None) -> Rows:
    words, position = viewer.words, progress.position

    def tap(action: str, path: str = progress.path) -> Tap:
        return Tap(_command(progress.course, path, action), viewer.caller.id, edits=True)

    return [
        *MoveControls(words, position, tap, hint).rows(),
        [
            Button(
                words("button.undo"), tap("show", progress.path[:-1]), enabled=bool(progress.path)
            ),
            Button(words("button.hint"), tap("hint"), enabled=hint is None),
            Button(words("button.leave_tutorial"), Tap("leave", viewer.caller.id, edits=True)),
        ],
    ]


def _onwards(viewer: Viewer, progress: Progress) -> Rows:
    """`play` carries on with an unfinished game, where `new` would put it away."""
    words = viewer.words
    label = words("button.play_game", game=VARIANTS[progress.course])
    rows = [
        [Button(label, Tap(f"play {progress.course}", viewer.caller.id, edits=True), Style.GOOD)]
    ]
    for other in COURSES.keys() - {progress.course}:
        label = words("button.learn_game", game=VARIANTS[other])
        rows.append([Button(label, Tap(f"tutorial {other}", viewer.caller.id, edits=True))])
    return rows
