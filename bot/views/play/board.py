"""A board of any kind in chat: its words, its picture and its buttons."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.service.boards.board import AnyView
from bot.service.caller import Caller
from bot.settings import Preferences
from bot.views import descriptions
from bot.views.play import own_captions  # noqa: F401
from bot.views.play.captions import Captions, captions_of
from bot.views.play.controls import Controls
from bot.views.play.move_buttons import distinct_moves
from bot.views.reply import Picture, Reply, Role, Rows, Table
from bot.views.viewer import Viewer
from data.live_messages import LiveKind, Subject
from freecell.moves import Move, Place
from render import draw_board


@dataclass(frozen=True, slots=True)
class Focus:
    """What the player has asked to see on the board, besides the cards."""

    hint: Move | None = None
    # The one place whose moves are offered.
    source: Place | None = None
    # Makes other controls, to show in place of the moves.
    panel: Callable[[Controls], Rows] | None = None


NO_FOCUS = Focus()


def show_board(viewer: Viewer, view: AnyView, *lines: str, focus: Focus = NO_FOCUS) -> Reply:
    """The board under the given lines, of which the empty ones are left out."""
    hint = view.cards.hint or focus.hint
    if viewer.caller.at_table:
        text = "\n".join(filter(None, lines)) if view.is_own_game else ""
        return Reply(text, viewer.words, role=Role.BOARD, board=view, hint=hint)
    if view.language and focus.source:
        # Everyone sees the board's own message, so the asker gets these in one of their own.
        rows = Controls(viewer.words, view, edits=False).moves(hint).rows(focus.source)
        return Reply(lines[0], viewer.words, buttons=rows, prefer_ephemeral=True)
    if view.language:
        viewer = Viewer(Caller(0, locale=view.language), Preferences())
    captions, controls = captions_of(viewer, view), Controls(viewer.words, view)
    title, progress = captions.title(), captions.progress()
    heading = " · ".join(filter(None, [title, progress]))
    return Reply(
        "\n".join(filter(None, captions.in_chat(lines))),
        viewer.words,
        role=Role.BOARD if view.owner else Role.SHARED,
        board=view,
        picture=_picture(captions, title, progress, hint, focus.source),
        table=Table(heading, view.cards.position, view.cards.step.cards),
        buttons=focus.panel(controls) if focus.panel else controls.for_playing(hint, focus.source),
        confidential=view.private,
        for_others=not view.owner,
        subject=None if view.owner else Subject(LiveKind.SHARED, view.address.id),
    )


def _picture(
    captions: Captions[Any], title: str, progress: str, hint: Move | None, source: Place | None
) -> Picture:
    cards, badge = captions.cards, captions.badge()
    moves = distinct_moves(cards.position, [source]) if source else []
    draw = partial(
        draw_board,
        cards.position,
        title=title,
        detail=progress,
        last=cards.step if captions.marks_last_move and not source else None,
        hint=hint,
        chosen=(source, max(move.count for move in moves)) if source else None,
        targets=tuple(dict.fromkeys(move.target for move in moves)),
        badge=badge,
        banner=captions.banner(),
        highlights=captions.highlights(),
        look=captions.viewer.look,
        labels=captions.viewer.labels,
    )
    heading = ". ".join(filter(None, [title, progress, badge.text if badge else ""]))
    return descriptions.position_picture(captions.words, heading, cards.position, draw)
