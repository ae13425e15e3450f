"""Other ways to write a card: `J:clubs:`, `♣J`, `CJ`, `C11`, `0C`, `JCKD`."""

import re

from freecell.cards import RANK_LETTERS, SUIT_SYMBOLS
from freecell.formats.text import Line

_EMOJI = dict(zip((":clubs:", ":diamonds:", ":hearts:", ":spades:"), SUIT_SYMBOLS, strict=True))
_EMOJI_NAME = re.compile("|".join(_EMOJI))
_SUIT_FIRST = re.compile(r"(?<![\w-])([CDHS♣♦♥♠♧♢♡♤])(1[0-3]|[1-9ATJQK])(?![\w:.)-])")
_ZERO_FOR_TEN = re.compile(r"(?<![\w.-])0([CDHS♣♦♥♠])(?!\w)")
_CARD = re.compile(r"(?:10|[2-9ATJQK])[CDHS♣♦♥♠]")
_RUN_TOGETHER = re.compile(rf"(?<!\w)(?:{_CARD.pattern}){{2,52}}(?!\w)")
# Fewer could be words or moves, such as `C7` or `5H3H`.
_ENOUGH_TO_TELL = 8


def respelt(lines: list[Line]) -> list[Line]:
    """A spelling that moves or words could have is changed only if a whole board has it."""
    texts = [_EMOJI_NAME.sub(lambda name: _EMOJI[name[0]], line.raw) for line in lines]
    whole = "\n".join(texts)
    if (
        sum(suit == "S" or not suit.isascii() for suit, _ in _SUIT_FIRST.findall(whole))
        >= _ENOUGH_TO_TELL
    ):
        texts = [_SUIT_FIRST.sub(_rank_first, text) for text in texts]
    if (
        sum(run.count("S") + run.count("♠") for run in _RUN_TOGETHER.findall(whole))
        >= _ENOUGH_TO_TELL
    ):
        texts = [
            _RUN_TOGETHER.sub(lambda run: " ".join(_CARD.findall(run[0])), text) for text in texts
        ]
    if len(_CARD.findall(whole)) >= _ENOUGH_TO_TELL:
        texts = [_ZERO_FOR_TEN.sub(r"T\1", text) for text in texts]
    return [Line(line.number, text) for line, text in zip(lines, texts, strict=True)]


def _rank_first(card: re.Match[str]) -> str:
    suit, rank = card.groups()
    return (RANK_LETTERS[int(rank) - 1] if rank.isdigit() else rank) + suit
