"""A position as a picture that can also be read out."""

from collections.abc import Callable
from functools import partial

from bot.core.views.phrases import alt_text, board_in_words
from bot.views.reply import Picture
from bot.views.words import Words
from freecell.position import Position


def position_picture(
    words: Words, heading: str, position: Position, draw: Callable[[], bytes]
) -> Picture:
    in_words = partial(board_in_words, words, heading, position)
    return Picture("board.png", draw, alt_text(words, heading, position), in_words)
