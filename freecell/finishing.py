"""Winning by moves to the foundations alone."""

from collections.abc import Iterator

from freecell.game import Step, play, position_after
from freecell.moves import HOME, Move
from freecell.position import Position
from freecell.rules import legal_moves
from freecell.variants import AutoPlay


def moves_home(position: Position) -> Iterator[Move]:
    fitting = position.fitting_cards
    for source in position.sources:
        if not fitting.isdisjoint(position.cards_at(source)[-1:]):
            yield Move(source, HOME)


def can_finish(position: Position, mode: AutoPlay) -> bool:
    return bool(_any_finish(position, mode))


def _any_finish(position: Position, mode: AutoPlay) -> tuple[Move, ...]:
    pending: list[tuple[Position, tuple[Move, ...]]] = [(position, ())]
    seen = set()
    while pending:
        now, line = pending.pop()
        if now.won:
            return line
        moves = list(moves_home(now))
        # With a pile for each suit, one card going home never keeps another from it.
        for move in moves if now.variant.twin_foundations else moves[:1]:
            after = position_after(now, move, mode)
            if (key := _key(after)) not in seen:
                seen.add(key)
                pending.append((after, (*line, move)))
    return ()


def shortest_finish(position: Position, mode: AutoPlay) -> tuple[Move, ...]:
    """The fewest moves that win, of which all but the last go home; none unless `can_finish`.

    Their order matters, because each lets auto-play send other cards for nothing. For the same
    reason, a last move that only uncovers a card can save several.
    """
    found = _any_finish(position, mode)
    if mode is AutoPlay.OFF or not found:
        return found
    reached: dict[object, tuple[Position, tuple[Move, ...]]] = {None: (position, ())}
    for _ in found:
        earlier, reached = reached, {}
        for now, line in earlier.values():
            for move in sorted(legal_moves(now), key=lambda each: each.target != HOME):
                after = position_after(now, move, mode)
                if after.won:
                    return (*line, move)
                if move.target == HOME:
                    reached.setdefault(_key(after), (after, (*line, move)))
    return found


def _key(position: Position) -> object:
    """Cards only leave, so what is left of each pile tells two positions apart."""
    return position.cells, *map(len, position.columns), *map(len, position.foundations)


def steps_home(position: Position, mode: AutoPlay) -> list[Step]:
    """The shortest finish, or else a move for each card that fits."""
    finish, steps = iter(shortest_finish(position, mode)), []
    while move := next(finish, None) or next(moves_home(position), None):
        steps.append(play(position, move, mode))
        position = steps[-1].position
    return steps
