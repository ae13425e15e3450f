"""A game's history: its start, and explicit steps."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

from freecell.autoplay import next_automatic
from freecell.cards import Card
from freecell.errors import IllegalMoveError
from freecell.moves import HOME, Move, Place
from freecell.position import Pile, Position
from freecell.rules import apply_move, send_home
from freecell.variants import AutoPlay


class Sent(NamedTuple):
    """A card that auto-play sent home."""

    source: Place
    card: Card


@dataclass(frozen=True, slots=True)
class Step:
    """A player's move with the automatic ones after it: one undo, and one in the move count.

    `cards` are the ones the player moved and `position` is the result. The step that opens a
    game has no move.
    """

    move: Move | None
    cards: Pile
    automatic: tuple[Sent, ...]
    position: Position

    @property
    def all_moves(self) -> list[Move]:
        automatic = [Move(sent.source, HOME) for sent in self.automatic]
        return automatic if self.move is None else [self.move, *automatic]


def play(position: Position, move: Move, autoplay: AutoPlay) -> Step:
    """Make the move and then the automatic ones; raise IllegalMoveError with the reason."""
    after = apply_move(position, move)
    cards = position.cards_at(move.source)[-move.count :]
    return Step(move, cards, *_auto_play(after, autoplay))


def position_after(position: Position, move: Move, autoplay: AutoPlay) -> Position:
    """As `play`, with no record of the step."""
    position = apply_move(position, move)
    while (source := next_automatic(position, autoplay)) is not None:
        position = send_home(position, source, position.cards_at(source)[-1])
    return position


def wins(position: Position, line: Iterable[Move], autoplay: AutoPlay) -> bool:
    """Whether every move is legal, and the last leaves the game won."""
    try:
        for move in line:
            position = position_after(position, move, autoplay)
    except IllegalMoveError:
        return False
    return position.won


def opening(start: Position, autoplay: AutoPlay) -> Step:
    """Only eager auto-play touches the deal: published solutions assume the untouched one."""
    return settle(start, autoplay if autoplay is AutoPlay.EAGER else AutoPlay.OFF)


def settle(position: Position, autoplay: AutoPlay) -> Step:
    """The automatic moves alone."""
    return Step(None, (), *_auto_play(position, autoplay))


def _auto_play(position: Position, mode: AutoPlay) -> tuple[tuple[Sent, ...], Position]:
    sent = []
    while (source := next_automatic(position, mode)) is not None:
        sent.append(Sent(source, position.cards_at(source)[-1]))
        position = send_home(position, source, sent[-1].card)
    return tuple(sent), position


@dataclass(frozen=True, slots=True)
class Game:
    """An immutable history. `steps[0]` is the opening, so `steps[n]` is move n."""

    start: Position
    steps: tuple[Step, ...]

    @classmethod
    def begin(cls, start: Position, autoplay: AutoPlay) -> Self:
        return cls(start, (opening(start, autoplay),))

    @property
    def position(self) -> Position:
        return self.steps[-1].position

    @property
    def moves(self) -> int:
        return len(self.steps) - 1

    def play(self, move: Move, autoplay: AutoPlay) -> Self:
        return type(self)(self.start, (*self.steps, play(self.position, move, autoplay)))

    def between(self, first: int, last: int) -> Self:
        """The moves after `first` up to `last`, as a game that starts where they do."""
        start = self.steps[first].position
        return type(self)(start, (Step(None, (), (), start), *self.steps[first + 1 : last + 1]))


def played_from(position: Position, line: Iterable[Move], autoplay: AutoPlay) -> Game:
    """A game that starts from the position as it stands, with nothing sent home first."""
    steps = [Step(None, (), (), position)]
    for move in line:
        steps.append(play(steps[-1].position, move, autoplay))
    return Game(position, tuple(steps))


def spelt_out(game: Game, autoplay: AutoPlay) -> set[int]:
    """The numbers of the moves that this auto-play would have made by itself."""
    # Safe auto-play leaves the deal alone, so there the first move is always the player's.
    first = 1 if autoplay is AutoPlay.EAGER else 2
    return {
        number
        for number, (before, step) in enumerate(pairwise(game.steps), 1)
        if number >= first
        and step.move
        and step.move.target == HOME
        and any(sent.card == step.cards[0] for sent in settle(before.position, autoplay).automatic)
    }
