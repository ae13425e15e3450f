"""Which moves are legal, and what they do."""

from collections.abc import Iterator
from functools import cache

from freecell.cards import KING, RED_SUITS, Card, Wanted
from freecell.errors import IllegalMoveError
from freecell.moves import COLUMNS, HOME, Area, Move, Place
from freecell.position import Pile, Position
from freecell.variants import Variant

# Looking a member up in its enum takes a tenth of the time of a whole move.
_COLUMN, _CELL, _FOUNDATION = Area.COLUMN, Area.CELL, Area.FOUNDATION


def builds_on(variant: Variant, card: Card, parent: Card) -> bool:
    if card.rank + 1 != parent.rank:
        return False
    if variant.builds_in_suit:
        return card.suit == parent.suit
    return (card.suit in RED_SUITS) != (parent.suit in RED_SUITS)


@cache
def parent_for(variant: Variant, card: Card) -> Wanted | None:
    """What the card may be put on in a column; None for a King."""
    if card.rank == KING:
        return None
    if variant.builds_in_suit:
        return Wanted(card.rank + 1, card.red, card.suit)
    return Wanted(card.rank + 1, not card.red)


def run_length(variant: Variant, pile: Pile) -> int:
    """How many cards at the open end of the pile are in order."""
    length = min(len(pile), 1)
    while length < len(pile) and builds_on(variant, pile[-length], pile[-length - 1]):
        length += 1
    return length


def run_limit(variant: Variant, empty_cells: int, spare_columns: int) -> int:
    """The longest run that could be moved one card at a time. The target is never spare."""
    return (empty_cells + 1) << (0 if variant.kings_only else spare_columns)


def spare_columns(position: Position, target: Place) -> list[Place]:
    return [column for column in position.empty_columns if column != target]


def limit_onto(position: Position, target: Place) -> int:
    spare = len(spare_columns(position, target))
    return run_limit(position.variant, position.cells.count(None), spare)


def foundation_for(position: Position, card: Card) -> int | None:
    """The pile that takes the card; where both HalfCell piles do, the shorter one."""
    if not position.variant.twin_foundations:
        return card.suit if len(position.foundations[card.suit]) + 1 == card.rank else None
    piles = piles_wanting(position, card)
    if len(piles) < 2:
        return piles[0] if piles else None
    return min(piles, key=lambda pile: len(position.foundations[pile]))


def piles_wanting(position: Position, card: Card) -> list[int]:
    """Which of HalfCell's two foundations take the card."""
    return [pile for pile in (0, 1) if (wanted := position.wanted(pile)) and wanted.matches(card)]


def legal_moves(position: Position) -> list[Move]:
    """Every move that `apply_move` accepts, with each length of run into an empty column."""
    return [move for source in position.sources for move in moves_from(position, source)]


def moves_from(position: Position, source: Place) -> Iterator[Move]:
    pile = position.cards_at(source)
    if not pile:
        return
    variant = position.variant
    if foundation_for(position, pile[-1]) is not None:
        yield Move(source, HOME)
    run = run_length(variant, pile)
    rank = pile[-1].rank
    for target, column in zip(COLUMNS, position.columns, strict=True):
        if column:
            count = column[-1].rank - rank
            fits = 1 <= count <= run and builds_on(variant, pile[-count], column[-1])
            if fits and count <= limit_onto(position, target):
                yield Move(source, target, count)
        else:
            for count in range(1, min(run, limit_onto(position, target)) + 1):
                if not variant.kings_only or pile[-count].rank == KING:
                    yield Move(source, target, count)
    if None in position.cells:
        for cell in position.empty_cells:
            yield Move(source, cell)


def is_idle(position: Position, move: Move) -> bool:
    """Whether the move only swaps two cells or two columns."""
    return (
        move.source.area is move.target.area
        and not position.cards_at(move.target)
        and move.count == len(position.cards_at(move.source))
    )


def is_stuck(position: Position) -> bool:
    """Whether the game is unfinished and no move would change anything."""
    if None in position.cells and any(position.columns):
        return False
    return not position.won and all(
        is_idle(position, move)
        for source in position.sources
        for move in moves_from(position, source)
    )


def apply_move(position: Position, move: Move) -> Position:
    """The position after the move, with no auto-play; raise IllegalMoveError with the reason."""
    source, target, count = move.source, move.target, move.count
    cards = cards_to_move(position, source, count)
    if source == target:
        raise IllegalMoveError("same_place", place=source)
    columns, cells = list(position.columns), list(position.cells)
    if target.area is _COLUMN:
        _check_column(position, cards, target)
        columns[target.slot] += cards
    elif count > 1:
        raise IllegalMoveError("one_at_a_time", card=cards[0], cover=cards[-1])
    elif target.area is _CELL:
        _check_cell_exists(position, target)
        if (occupant := cells[target.slot]) is not None:
            raise IllegalMoveError("cell_taken", place=target, card=occupant)
        cells[target.slot] = cards[0]
    else:
        return send_home(position, source, cards[0])
    if source.area is _CELL:
        cells[source.slot] = None
    else:
        columns[source.slot] = columns[source.slot][:-count]
    return Position(position.variant, tuple(columns), tuple(cells), position.foundations)


def send_home(position: Position, source: Place, card: Card) -> Position:
    """As `apply_move`, for the open card of the source."""
    foundations = list(position.foundations)
    foundations[_check_foundation(position, card)] += (card,)
    columns, cells, slot = position.columns, position.cells, source.slot
    if source.area is _CELL:
        cells = (*cells[:slot], None, *cells[slot + 1 :])
    else:
        shortened = list(columns)
        shortened[slot] = columns[slot][:-1]
        columns = tuple(shortened)
    return Position(position.variant, columns, cells, tuple(foundations))


def cards_to_move(position: Position, source: Place, count: int) -> Pile:
    """The last `count` cards of the source, which must be an ordered run."""
    if source.area is _FOUNDATION:
        raise IllegalMoveError("stays_home")
    pile = position.columns[source.slot] if source.area is _COLUMN else position.cards_at(source)
    if not pile:
        _check_cell_exists(position, source)
        raise IllegalMoveError("empty_source", place=source)
    if count < 1:
        raise IllegalMoveError("no_cards")
    if count > len(pile):
        raise IllegalMoveError("too_few_cards", place=source, count=len(pile))
    if count > 1 and count > (run := run_length(position.variant, pile)):
        raise IllegalMoveError(
            "not_a_run", card=pile[-count], upper=pile[-run], lower=pile[-run - 1]
        )
    return pile[-count:]


def _check_cell_exists(position: Position, place: Place) -> None:
    if place.area is _CELL and place.slot >= len(position.cells):
        raise IllegalMoveError("cell_absent", place=place, cells=len(position.cells))


def _check_column(position: Position, cards: Pile, target: Place) -> None:
    variant, head = position.variant, cards[0]
    column = position.columns[target.slot]
    if not column and variant.kings_only and head.rank != KING:
        raise IllegalMoveError("kings_only", card=head)
    if column and not builds_on(variant, head, column[-1]):
        wanted = parent_for(variant, head)
        if wanted is None:
            raise IllegalMoveError("king_on_card", card=head, place=target, top=column[-1])
        raise IllegalMoveError(
            "wrong_parent", card=head, wanted=wanted, place=target, top=column[-1]
        )
    if len(cards) > 1 and len(cards) > (limit := limit_onto(position, target)):
        raise IllegalMoveError(
            "no_space_cells" if variant.kings_only else "no_space",
            count=len(cards),
            empty_cells=len(position.empty_cells),
            spare_columns=len(spare_columns(position, target)),
            limit=limit,
        )


def _check_foundation(position: Position, card: Card) -> int:
    pile = foundation_for(position, card)
    if pile is not None:
        return pile
    piles = (0, 1) if position.variant.twin_foundations else (card.suit,)
    wanted = tuple(dict.fromkeys(filter(None, map(position.wanted, piles))))
    raise IllegalMoveError("not_next_home", card=card, wanted=wanted)
