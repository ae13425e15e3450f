"""The moves of a position as controls: nine buttons, and a menu of the rest.

Only the kind of a move decides where it goes, never the solver, so the buttons give nothing away.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.views.reply import MOST_CHOICES, Button, Choice, Control, Rows, Select, Style, Tap, rows_of
from bot.views.words import Words
from freecell.cards import Card
from freecell.moves import COLUMNS, Area, Move, Place
from freecell.notation import format_move
from freecell.position import Position
from freecell.rules import is_idle, moves_from, run_length

# One for each column, and one for the cells.
BUTTON_PLACES = len(COLUMNS) + 1
_BUTTONS_IN_ROW = 3


def distinct_moves(position: Position, sources: Sequence[Place]) -> list[Move]:
    """Commonest kinds first. The first empty cell or column stands for all of them."""
    alike = {*position.empty_cells[1:], *position.empty_columns[1:]}
    ranked = []
    for source in sources:
        pile = position.cards_at(source)
        run = run_length(position.variant, pile)
        ranked += [
            (_rarity(position, move, run, len(pile)), move)
            for move in moves_from(position, source)
            if move.target not in alike and not is_idle(position, move)
        ]
    return [move for _, move in sorted(ranked, key=lambda pair: pair[0])]


def _rarity(position: Position, move: Move, run: int, height: int) -> int:
    splits_run = move.count < run
    if move.target.area is Area.FOUNDATION:
        return 0
    if position.cards_at(move.target):
        return 4 if splits_run else 1
    if splits_run:
        return 7
    if move.target.area is Area.CELL:
        return 3 if height > 1 else 6
    return 5 if move.source.area is Area.CELL else 2


def arrange(moves: Sequence[Move]) -> list[Move | None]:
    """A column's first move takes that column's own place, and the others fill the gaps."""
    places: list[Move | None] = [None] * BUTTON_PLACES
    others = []
    for move in moves:
        own = move.source.slot if move.source.area is Area.COLUMN else len(COLUMNS)
        if places[own] is None:
            places[own] = move
        else:
            others.append(move)
    for move in others:
        places[places.index(None)] = move
    return places


def fit(moves: Sequence[Move], room: int) -> tuple[Sequence[Move], list[Place]]:
    """The moves that a menu can list, and the sources of the rest, which take an entry each."""
    for kept in range(min(len(moves), room), 0, -1):
        sources = sorted({move.source for move in moves[kept:]})
        if kept + len(sources) <= room:
            return moves[:kept], sources
    return [], sorted({move.source for move in moves})


def move_label(position: Position, move: Move) -> str:
    """The card that leads, and where it goes. With an arrow, three would not fit across a phone."""
    if under := position.cards_at(move.target):
        target = under[-1].label
    elif move.target.area is Area.COLUMN:
        target = f"[{move.target}]"
    else:
        target = str(move.target) if move.target.area is Area.CELL else "🏠"
    return f"{position.cards_at(move.source)[-move.count].label}›{target}"


@dataclass(frozen=True, slots=True)
class MoveControls:
    words: Words
    position: Position
    # Makes the tap that carries a command.
    tap: Callable[[str], Tap]
    hint: Move | None = None

    def rows(
        self, source: Place | None = None, redo: Sequence[Choice] = (), after: Sequence[Choice] = ()
    ) -> Rows:
        """With a `source`, only the moves from there.

        The menu lists `redo` first, then the moves, then `after`.
        """
        moves = distinct_moves(self.position, [source] if source else self.position.sources)
        if hint := self.hint:
            # The hint is sure of a button, with the very cell or column that it names.
            moves = [hint, *(move for move in moves if self._meaning(move) != self._meaning(hint))]
        rows: list[Sequence[Control]] = []
        # A move in words is too long for a button, so text mode has the menu alone.
        if not self.words.spoken:
            buttons = [self._button(move) for move in arrange(moves[:BUTTON_PLACES])]
            rows += rows_of(buttons, _BUTTONS_IN_ROW)
            moves = moves[BUTTON_PLACES:]
        if moves or after:
            rows.append([self._menu(moves, redo, after)])
        return rows

    def _meaning(self, move: Move) -> object:
        onto_card = self.position.cards_at(move.target)
        return move.source, move.count, move.target if onto_card else move.target.area

    def _button(self, move: Move | None) -> Button:
        if move is None:
            return Button("·", self.tap("board"), enabled=False)
        if self.hint:
            style = Style.PRIMARY if move == self.hint else Style.PLAIN
        else:
            style = Style.GOOD if move.target.area is Area.FOUNDATION else Style.PLAIN
        tap = self.tap(format_move(self.position, move))
        return Button(move_label(self.position, move), tap, style)

    def _menu(
        self, moves: Sequence[Move], redo: Sequence[Choice], after: Sequence[Choice]
    ) -> Select:
        words = self.words
        listed, sources = fit(moves, MOST_CHOICES - len(redo) - len(after))
        by_source = sorted(listed, key=lambda move: (move.source, move.target, -move.count))
        more = [
            Choice(words("menu.more_from", place=source), self.tap(f"pick {source}").command)
            for source in sources
        ]
        name = "moves" if words.spoken else "other_moves" if moves else "no_other_moves"
        label = words(f"menu.{name}_redo" if redo else f"menu.{name}")
        return Select(label, self.tap(""), [*redo, *map(self._choice, by_source), *more, *after])

    def _choice(self, move: Move) -> Choice:
        position = self.position
        card, under = position.cards_at(move.source)[-move.count], position.cards_at(move.target)
        label = _choice_label(self.words, card, move.count, under[-1] if under else move.target)
        return Choice(label, self.tap(format_move(position, move)).command)


@lru_cache(maxsize=10_000, typed=True)
def _choice_label(words: Words, card: Card, count: int, target: Card | Place) -> str:
    area = target.area.name.lower() if isinstance(target, Place) else "card"
    moved = words("menu.run", card=card, count=count) if count > 1 else card
    return words(f"menu.to_{area}", cards=moved, target=target)
