"""The review of a game."""

from functools import partial

from bot.service.review import Mistake, Review
from bot.views.descriptions import move_in_words, position_picture
from bot.views.reply import Reply
from bot.views.viewer import Viewer
from freecell.notation import format_move
from render import Panel, Tone, draw_comparison


def show_review(viewer: Viewer, title: str, review: Review) -> Reply:
    loss = review.loss
    if review.mistake:
        reply = _compare(viewer, title, review.mistake)
        if loss and not loss.exact:
            reply.text += f" {viewer.words('review.roughly')}"
        return reply
    if loss:
        return viewer.note("coach.lost_at_deal" if loss.exact else "coach.lost_early")
    return viewer.note(f"review.{review.verdict or 'flawless'}")


def _compare(viewer: Viewer, title: str, mistake: Mistake) -> Reply:
    words, position, number = viewer.words, mistake.position, mistake.number
    played, better, saved = mistake.played, mistake.better, mistake.saved
    key = "review.loss" if saved is None else "review.detour"
    reply = viewer.note(
        key,
        number=number,
        played=move_in_words(words, position, played),
        better=move_in_words(words, position, better),
        command=format_move(position, better),
        saved=saved,
    )
    first, second = (
        Panel(
            position,
            move,
            words(f"{key}_{side}", command=format_move(position, move), saved=saved),
            tone,
        )
        for move, side, tone in (
            (played, "played", Tone.BAD if saved is None else Tone.NEUTRAL),
            (better, "better", Tone.GOOD),
        )
    )
    title = words("review.title", title=title, number=number)
    draw = partial(
        draw_comparison, first, second, title=title, look=viewer.look, labels=viewer.labels
    )
    reply.picture = position_picture(words, title, position, draw)
    return reply
