"""KPatience's saved games: XML with a `state` for the deal and for each move."""

from xml.parsers import expat

from freecell.cards import Card, Suit
from freecell.formats.boards.headers import Header
from freecell.formats.boards.written_board import WrittenBoard
from freecell.formats.contents import Contents
from freecell.formats.errors import FormatError, quote
from freecell.formats.solutions.written_moves import (
    Convention,
    Dialect,
    WrittenMove,
    WrittenSolution,
)
from freecell.formats.text import Line, Word, check_pasted_size, split_at
from freecell.moves import CELLS, COLUMNS

_ROOT = "<kpat-game"
_RANKS = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_CARDS = {
    (name, suit.name.lower()): Card(rank, suit)
    for rank, name in enumerate(_RANKS, 1)
    for suit in Suit
}
_PILES = {"store": len(COLUMNS), "freecell": len(CELLS), "target": len(Suit)}


def recognise(lines: list[Line]) -> Contents | None:
    first = next((index for index, line in enumerate(lines) if _ROOT in line.raw), None)
    if first is None:
        return None
    # Parsing starts at the root, so the file cannot declare entities.
    above, document = split_at(lines, first, lines[first].raw.index(_ROOT))
    check_pasted_size(above)
    saved, parser = _SavedGame(), expat.ParserCreate()
    parser.StartElementHandler, parser.EndElementHandler = saved.start_tag, saved.end_tag
    try:
        for line in document:
            saved.line = line
            parser.Parse(line.raw.encode(errors="replace") + b"\n")
        parser.Parse(b"", True)
    except expat.ExpatError:
        raise FormatError("broken_file", line=saved.line.number) from None
    if not saved.boards:
        raise FormatError("no_game")
    moves = tuple(
        WrittenMove(line.number, line.text, after=board) for line, board in saved.boards[1:]
    )
    solution = WrittenSolution(moves, (Convention(Dialect.BOARDS),), by_suit=True)
    return Contents(
        above, boards=[saved.boards[0][1]], solutions=[solution], taken_back=saved.undone
    )


class _SavedGame:
    """The piles as the tags move their cards, and the board at the end of each state."""

    def __init__(self) -> None:
        self.line = self.state_line = Line(0, "")
        self.boards: list[tuple[Line, WrittenBoard]] = []
        # The states after the current one, which are moves that were taken back.
        self.undone = 0
        self._past_current = self._current = self._moved = False
        self._piles: dict[str, list[Card]] = {
            f"{kind}{slot}": [] for kind, count in _PILES.items() for slot in range(count)
        }
        self._pile: list[Card] = []

    def start_tag(self, tag: str, values: dict[str, str]) -> None:
        if self._past_current:
            self.undone += tag == "state"
        elif tag == "kpat-game" and values.get("game-type") != "freecell":
            raise self._other_game(values.get("game-type", ""))
        elif tag == "state":
            self.state_line, self._current = self.line, values.get("current") == "true"
        elif tag == "move":
            if values.get("pile") not in self._piles:
                raise self._other_game(values.get("pile", ""))
            self._pile = self._piles[values["pile"]]
        elif tag == "card":
            self._place((values.get("rank", ""), values.get("suit", "")))

    def end_tag(self, tag: str) -> None:
        if tag == "state" and not self._past_current:
            if self._moved:
                self.boards.append((self.state_line, self._board()))
            self._past_current, self._moved = self._current, False

    def _place(self, name: tuple[str, str]) -> None:
        if name not in _CARDS:
            raise FormatError("bad_card", line=self.line.number, text=quote(" of ".join(name)))
        for pile in self._piles.values():
            if _CARDS[name] in pile:
                pile.remove(_CARDS[name])
        self._pile.append(_CARDS[name])
        self._moved = True

    def _board(self) -> WrittenBoard:
        columns, cells, targets = (
            [tuple(self._piles[f"{kind}{slot}"]) for slot in range(count)]
            for kind, count in _PILES.items()
        )
        line = self.state_line
        if any(len(cell) > 1 for cell in cells):
            raise FormatError("cells_overfull", line=line.number, cells=len(cells))
        home = [card for pile in targets for card in pile]
        homes = tuple(
            tuple(Card(rank + 1, suit) for rank in range(sum(card.suit == suit for card in home)))
            for suit in Suit
        )
        words = tuple(tuple(Word(line.number, str(card)) for card in pile) for pile in columns)
        return WrittenBoard(
            (Header("suits", line, homes), Header("cells", line, tuple(cells))), words
        )

    def _other_game(self, name: str) -> FormatError:
        return FormatError("other_game", line=self.line.number, text=quote(name))
