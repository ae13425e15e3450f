"""The moves of a position as controls: nine buttons, and a menu of the rest.

Only what anyone can see of a move decides where it goes, never the solver, so the buttons give
nothing away.

Each button is a whole move, because choosing a card and then a target costs two round trips to
Discord. Three labels fit a row on a phone, with `›` because an arrow is too wide, and five rows fit
on the screen with the picture. Text mode has the menu alone, since a move in words is too long for
a button.

Moves are ranked by how often people make their kind, and one that is never useful, such as an Ace
to a cell, is left to the menu. No move is green, since sending a card home by hand often wastes a
move. The nine places stand for the eight columns and the cells. A column's first move takes that
column's place, other moves fill the gaps, and spare places hold a disabled dot, so the rows never
shift.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from bot.views.descriptions import move_in_words
from bot.views.reply import MOST_CHOICES, Button, Choice, Control, Rows, Select, Style, Tap, rows_of
from bot.views.words import Words
from freecell.autoplay import is_safe_home
from freecell.cards import KING, Card
from freecell.game import Game
from freecell.moves import COLUMNS, HOME, Area, Move, Place
from freecell.notation import format_move
from freecell.position import Pile, Position
from freecell.rules import is_idle, moves_from, run_length

# One for each column, and one for the cells.
BUTTON_PLACES = len(COLUMNS) + 1
_BUTTONS_IN_ROW = 3
_DIGS_FOR_HOME = 2
_KING_TO_EMPTY_COLUMN = 3
_WASTES_A_SPACE = -4


def distinct_moves(position: Position, sources: Sequence[Place]) -> list[Move]:
    """Likeliest first. The first empty cell or column stands for all of them."""
    alike = {*position.empty_cells[1:], *position.empty_columns[1:]}
    scored = []
    for source in sources:
        moves = [
            move
            for move in moves_from(position, source)
            if move.target not in alike and not is_idle(position, move)
        ]
        pile = position.cards_at(source)
        run = run_length(position.variant, pile)
        built = {move.count for move in moves if position.cards_at(move.target)}
        scored += [(_likelihood(position, move, pile, run, built), move) for move in moves]
    return [move for _, move in sorted(scored, key=lambda pair: -pair[0])]


def _likelihood(position: Position, move: Move, pile: Pile, run: int, built: set[int]) -> int:
    """Points fitted to how often people make each kind of move; see benchmarks/README.md.

    `built` holds the numbers of cards that could go from this pile onto another card.
    """
    splits_run = move.count < run
    points = 0 if position.fitting_cards.isdisjoint(pile[: -move.count]) else _DIGS_FOR_HOME
    if move.target.area is Area.FOUNDATION:
        return points + (2 if splits_run else 9)
    if position.cards_at(move.target):
        return points + (-2 if splits_run else 7)
    if move.count in built:
        points += _WASTES_A_SPACE
    if move.target.area is Area.CELL:
        return points + (-10 if splits_run else 2)
    if pile[-move.count].rank == KING:
        points += _KING_TO_EMPTY_COLUMN
    return points + (-8 if splits_run else 2)


def split_for_buttons(position: Position, moves: Sequence[Move]) -> tuple[list[Move], list[Move]]:
    """The moves that get a button, and those for the menu, with the pointless ones last."""
    pointless = [move for move in moves if _is_pointless(position, move)]
    useful = [move for move in moves if move not in pointless]
    return useful[:BUTTON_PLACES], useful[BUTTON_PLACES:] + pointless


def _is_pointless(position: Position, move: Move) -> bool:
    """Whether a card is moved about that could go home, and that nothing could need."""
    return move.count == 1 and move.target != HOME and is_safe_home(position, move.source)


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


def line_in_words(words: Words, line: Game) -> str:
    def named(position: Position, move: Move) -> str:
        if words.spoken:
            return move_in_words(words, position, move)
        run = f" ({words.count('card', move.count)})" if move.count > 1 else ""
        return move_label(position, move) + run

    steps = pairwise(line.steps)
    return ", ".join(named(before.position, step.move) for before, step in steps if step.move)


@dataclass(frozen=True, slots=True)
class MoveControls:
    words: Words
    position: Position
    # Makes the tap that carries a command.
    tap: Callable[[str], Tap]
    hint: Move | None = None
    # The key of the menu's label for when every move is on a button.
    menu_without_moves: str = "menu.type_or_more"

    def rows(
        self, source: Place | None = None, redo: Sequence[Choice] = (), after: Sequence[Choice] = ()
    ) -> Rows:
        """With a `source`, only the moves from there.

        The menu lists `redo` first, then the moves, then `after`.
        """
        moves = distinct_moves(self.position, [source] if source else self.position.sources)
        first = [self.hint] if self.hint else []
        # The hint is sure of a button, with the very cell or column that it names.
        moves = [move for move in moves if self._meaning(move) not in map(self._meaning, first)]
        likely, others = split_for_buttons(self.position, moves)
        likely = first + likely
        # A move in words is too long for a button, so text mode has the menu alone.
        room = 0 if self.words.spoken else BUTTON_PLACES
        buttons = [self._button(move) for move in arrange(likely[:room])[:room]]
        rows: list[Sequence[Control]] = [*rows_of(buttons, _BUTTONS_IN_ROW)]
        if (listed := likely[room:] + others) or after:
            rows.append([self._menu(listed, redo, after)])
        return rows

    def _meaning(self, move: Move) -> object:
        onto_card = self.position.cards_at(move.target)
        return move.source, move.count, move.target if onto_card else move.target.area

    def _button(self, move: Move | None) -> Button:
        if move is None:
            return Button("·", self.tap("board"), enabled=False)
        style = Style.PRIMARY if move == self.hint else Style.PLAIN
        tap = self.tap(format_move(self.position, move))
        return Button(move_label(self.position, move), tap, style)

    def _menu(
        self, moves: Sequence[Move], redo: Sequence[Choice], after: Sequence[Choice]
    ) -> Control:
        words, others = self.words, [*redo, *after]
        if not moves and len(others) == 1:
            return Button(others[0].label, self.tap("")._replace(command=others[0].command))
        if not moves:
            label = words("menu.redo_or_type" if redo else self.menu_without_moves)
            return Select(label, self.tap(""), others)
        listed, sources = fit(moves, MOST_CHOICES - len(redo) - len(after))
        more = [
            Choice(words("menu.more_from", place=source), self.tap(f"pick {source}").command)
            for source in sources
        ]
        name = "moves" if words.spoken else "other_moves"
        label = words(f"menu.{name}_redo" if redo else f"menu.{name}")
        return Select(label, self.tap(""), [*redo, *map(self._choice, listed), *more, *after])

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
