"""Moves as players type them, and as the program writes them."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass

from freecell.cards import CARDS_BY_NAME, Card
from freecell.errors import UnreadableMoveError
from freecell.moves import HOME, PLACES_BY_NAME, Area, Move, Place
from freecell.position import Position


@dataclass(frozen=True, slots=True)
class Intent:
    """A typed move before it meets a position. `Area.CELL` means the first empty cell."""

    source: Place | Card
    target: Place | Card | Area | None = None
    count: int | None = None


_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0e\ufe0f\ufeff]")
_SEPARATOR = re.compile(r"[,;\n、]")
_VERB = re.compile(r"^[!/]?(?:move|m)(?:(?![a-z])|(?=c[0-9]))")
_FILLER = re.compile(r"[-–—=>→⇒➡➔➜]+|(?<![a-z])(?:onto|into|to|from|on|column|col)(?![a-z])")
_CELL_WORD = re.compile(r"(?<![a-z])(?:free ?cell|cell)(?![a-z])")
_HOME_WORD = re.compile(r"(?<![a-z])(?:foundations?|home)(?![a-z])(?: *[1-4]$)?")
# As text mode reads cards out.
_SPELT_CARD = re.compile(
    r"\b(10|[2-9]|a(?=ce)|j(?=ack)|q(?=ueen)|k(?=ing))[a-z]*"
    r" of (?=club|diamond|heart|spade)(.)[a-z]*"
)
_SPACED_CELL = re.compile(r"(?<!\S)c +(?=[0-9](?:\s|$))")
_SPACED_CARD = re.compile(r"(?<!\S)(10|[atjqk]) +([cdhs♣♦♥♠])(?!\S)")
_LONG_NUMBER = re.compile(r"[0-9]{2}(?![cdhs♣♦♥♠])")
_TOKEN = re.compile(
    r"""\s*(?:
        [x×*]\s*(?P<count>[0-9]{1,3})
      | (?P<column_before_cell>[1-8])(?=c[0-9])
      | (?P<card>(?:10|[2-9atjqk])[cdhs♣♦♥♠♧♢♡♤])
      | (?P<cell>c[0-9]?)
      | (?P<home>f[1-4]?|h)
      | (?P<number>1[0-3](?=\s*$)|[0-9])
    )""",
    re.VERBOSE,
)


def plain(text: str) -> str:
    """The text with ordinary spaces and digits, and without invisible marks."""
    return _INVISIBLE.sub("", unicodedata.normalize("NFKC", text))


def tidy(text: str) -> str:
    """Undo what phones and chat add: odd spaces, wide digits, capitals, backticks, a full stop."""
    return plain(text).replace("`", " ").lower().strip().rstrip(".。!? \t\n")


def split_moves(text: str) -> list[str]:
    """The text of each move in a chain."""
    parts = (part.strip(" \t\r.") for part in _SEPARATOR.split(tidy(text)))
    return [part for part in parts if part]


def without_verb(part: str) -> str:
    return _VERB.sub("", part).lstrip(": ")


def parse_moves(text: str) -> list[Intent]:
    """Read one move or several; the leading `m` is optional. Raise UnreadableMoveError."""
    intents = [_parse_move(part) for part in split_moves(text)]
    if not intents:
        raise UnreadableMoveError("no_move")
    return intents


def format_move(position: Position, move: Move) -> str:
    """The plain command for a move, with `xN` where N cards go into an empty column."""
    command = f"m {move.source} {move.target}"
    into_empty_column = move.target.area is Area.COLUMN and not position.cards_at(move.target)
    return f"{command} x{move.count}" if into_empty_column else command


def _parse_move(part: str) -> Intent:
    tokens = _tokens(part)
    if not tokens:
        raise UnreadableMoveError("no_move")
    count = None
    if (len(tokens), tokens[-1][0]) in {(2, "count"), (3, "count"), (3, "number")}:
        count = int(tokens.pop()[1])
    elif len(tokens) == 1 and tokens[0][1] in {"11", "12", "13"}:
        tokens = [("number", digit) for digit in tokens[0][1]]
    if len(tokens) > 2 or any(kind == "count" for kind, _ in tokens):
        raise UnreadableMoveError("too_many_places", text=part, nearest=_nearest(part, tokens))
    source, *target = (_meaning(kind, word) for kind, word in tokens)
    if isinstance(source, Area):
        raise UnreadableMoveError("which_cell")
    return Intent(source, target[0] if target else None, count)


def _tokens(part: str) -> list[tuple[str, str]]:
    text = _FILLER.sub(" ", _SPELT_CARD.sub(r"\1\2", without_verb(part)))
    text = _SPACED_CELL.sub("c", _HOME_WORD.sub(" f ", _CELL_WORD.sub(" c", text))).strip()
    tokens: list[tuple[str, str]] = []
    offset = 0
    while offset < len(text):
        match = _TOKEN.match(text, offset)
        if match is None or match.lastgroup is None:
            raise UnreadableMoveError("not_a_move", text=part, nearest=_nearest(part, tokens))
        kind = "number" if match.lastgroup == "column_before_cell" else match.lastgroup
        tokens.append((kind, match[match.lastgroup]))
        offset = match.end()
    return tokens


def _meaning(kind: str, word: str) -> Place | Card | Area:
    if kind == "card":
        return CARDS_BY_NAME[word.upper()]
    if kind == "home":
        return HOME
    if word == "c":
        return Area.CELL
    if word not in PLACES_BY_NAME:
        raise UnreadableMoveError("no_such_cell" if kind == "cell" else "no_such_column", text=word)
    return PLACES_BY_NAME[word]


def _nearest(part: str, tokens: list[tuple[str, str]]) -> str:
    """A valid command that keeps as much as could be read, and takes no number apart."""
    if (joined := _SPACED_CARD.sub(r"\1\2", part)) != part:
        with suppress(UnreadableMoveError):
            _parse_move(joined)
            return f"m {without_verb(joined)}"
    if _LONG_NUMBER.search(part):
        tokens = []
    words = [
        word
        for kind, word in tokens[:2]
        if kind in {"card", "home"} or (kind != "count" and word in {*PLACES_BY_NAME, "c"})
    ]
    if not words or words[0][0] in "fh" or words[0] == "c":
        return "m 3 c1"
    return f"m {words[0]} {words[1] if len(words) > 1 else 'f' if words[0][0] == 'c' else 'c'}"
