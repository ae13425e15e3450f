"""The moves of a position as controls: nine buttons, and a menu of the rest."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.views.move_choices import BUTTON_PLACES, arrange, distinct_moves, fit
from bot.views.reply import MOST_CHOICES, Button, Choice, Control, Rows, Select, Style, rows_of
from bot.views.taps import Tap
from bot.views.words import Words
from freecell.cards import Card
from freecell.moves import Area, Move, Place
from freecell.notation import format_move
from freecell.position import Position

_BUTTONS_IN_ROW = 3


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
        """With a `source`, only the moves from there. `redo` and `after` go round the menu's."""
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
