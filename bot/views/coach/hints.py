"""The coach's advice in words."""

from collections.abc import Sequence

from bot.service.boards.advice import Advice, EagerBlame
from bot.service.boards.board import Cards
from bot.views.descriptions import move_in_words
from bot.views.viewer import Viewer
from bot.views.words import Words
from freecell.notation import format_move
from freecell.reasons import Aim, Reason
from freecell.solver import Verdict

_MOST_NAMED = 4


def advice_lines(viewer: Viewer, cards: Cards, advice: Advice, *, hidden: bool) -> list[str]:
    """`hidden` is for cards that others are competing on."""
    words = viewer.words
    if advice.line:
        position, move = cards.position, advice.line[0]
        said = move_in_words(words, position, move)
        typed = viewer.how_to_type(format_move(position, move), hidden=hidden)
        hint = words(
            "table.hint" if viewer.caller.at_table else "coach.hint", move=said, command=typed
        )
        return [hint, reason_in_words(words, advice.reasons)]
    if cards.limit and advice.verdict is Verdict.LOST:
        return [words("puzzle.missed")]
    loss = advice.loss
    if loss is None:
        return [words(f"coach.{advice.verdict}")]
    if loss.last_winnable is None:
        since = words("coach.lost_at_deal" if loss.exact else "coach.lost_early")
    else:
        key = "coach.lost_since" if loss.exact else "coach.lost_within"
        since = words(key, count=cards.moves - loss.last_winnable)
    blames = {
        EagerBlame.POSITION: "coach.only_eager_fixed" if hidden else "coach.only_eager",
        EagerBlame.MOVE: "coach.eager_lost_it",
        EagerBlame.DEAL: "game.only_eager",
    }
    return [f"{words('coach.lost')} {since}", words(blames[advice.blame]) if advice.blame else ""]


def advice_json(words: Words, cards: Cards, advice: Advice) -> dict[str, object]:
    command = format_move(cards.position, advice.line[0]) if advice.line else None
    reason = reason_in_words(words, advice.reasons) or None
    return {"verdict": advice.verdict.value, "command": command, "reason": reason}


def reason_in_words(words: Words, reasons: Sequence[Reason]) -> str:
    return " ".join(_sentence(words, reason) for reason in reasons)


def _sentence(words: Words, reason: Reason) -> str:
    cards = reason.cards
    if reason.aim is Aim.SENDS and len(cards) > _MOST_NAMED:
        return words("reason.sends_many", count=len(cards))
    return words(
        f"reason.{reason.aim}",
        cards=cards,
        card=cards[:1],
        other=cards[1:2],
        place=reason.place,
        later=reason.later,
    )
