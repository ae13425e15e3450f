"""The running score between two players."""

from bot.service.errors import Name
from bot.views.words import Words
from data.rivals import Score


def score_line(words: Words, first: str, second: str, score: Score) -> str:
    key = "challenge.score_drawn" if score.drawn else "challenge.score"
    return words(key, first=Name(first), second=Name(second), **score._asdict())
