"""The tutorial's lessons, and remembering that a player is in one, so that typing goes there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.service.days import is_recent
from bot.service.errors import RefusedError
from bot.service.player import Player
from data.errors import StoreError
from freecell.cards import Card
from freecell.game import Step, opening, play
from freecell.moves import HOME, SOURCES, Area, Move
from freecell.phrases import AmbiguousMoveError, Phrase, play_phrases
from freecell.position import Position, empty_foundations
from freecell.rules import is_idle, legal_moves, moves_from, parent_for
from freecell.variants import FREECELL, HALFCELL, AutoPlay, Variant

# A path has one of these letters for each move made, naming where it went.
_ALPHABET = "abcd12345678h"
_LETTERS = dict(zip((*SOURCES, HOME), _ALPHABET, strict=True))
_KEY = "tutorial"


@dataclass(frozen=True, slots=True)
class Lesson:
    """Worded by `lesson.KEY`. `onto` is a card or an area to move to, or None for anywhere."""

    key: str
    card: Card
    onto: Card | Area | None
    mode: AutoPlay
    # Whether the learner is left to find the move.
    puzzle: bool

    def asks_for(self, position: Position, move: Move) -> bool:
        reached = (None, move.target.area, *position.cards_at(move.target)[-1:])
        return position.cards_at(move.source)[-move.count] == self.card and self.onto in reached


@dataclass(frozen=True, slots=True)
class Course:
    start: Position
    lessons: tuple[Lesson, ...]


def _table(variant: Variant, cells: str, *columns: str) -> Position:
    held, *piles = (tuple(map(Card.parse, text.split())) for text in (cells, *columns))
    empty = [None] * (variant.cells - len(held))
    return Position(variant, tuple(piles), (*held, *empty), empty_foundations(variant))


def _lesson(
    key: str,
    card: str,
    onto: str | Area | None,
    mode: AutoPlay = AutoPlay.SAFE,
    *,
    puzzle: bool = False,
) -> Lesson:
    target = Card.parse(onto) if isinstance(onto, str) else onto
    return Lesson(key, Card.parse(card), target, mode, puzzle)


COURSES = {
    FREECELL.key: Course(
        _table(
            FREECELL,
            "8S 4S",
            *("2D 2H AH", "8C 2C 7C 5H", "8H 5C 4C 3D AC 6S", "5D 4D 3H AS 8D"),
            *("7D", "6H 3S 2S 5S 4H 3C", "7S 6D", "7H AD 6C"),
        ),
        (
            _lesson("home", "AH", Area.FOUNDATION),
            _lesson("build", "5H", "6S"),
            _lesson("cell", "8D", Area.CELL),
            _lesson("run", "6S", "7D"),
            _lesson("limit", "4S", "5H"),
            _lesson("long_run", "5S", "6D"),
            _lesson("plan", "6C", Area.CELL, puzzle=True),
            _lesson("way_out", "6C", "7H"),
            _lesson("finish", "7C", None, puzzle=True),
        ),
    ),
    HALFCELL.key: Course(
        _table(
            HALFCELL,
            "",
            *("KH 5H AH", "QC 6S 2C", "JD 7H AS", "TS 8C 3D", "9D 4S 9C", "AC 5S", "TH", "QH 6D"),
        ),
        (
            _lesson("red_ace", "AH", Area.FOUNDATION, AutoPlay.OFF),
            _lesson("alternate", "2C", Area.FOUNDATION, AutoPlay.OFF),
            _lesson("black_ace", "AS", Area.FOUNDATION, AutoPlay.OFF),
            _lesson("find", "3D", Area.FOUNDATION, AutoPlay.OFF, puzzle=True),
            _lesson("eager", "9C", None, AutoPlay.EAGER),
            _lesson("wrap", "5S", None, AutoPlay.EAGER, puzzle=True),
        ),
    ),
}


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a learner is. `course` and `path` say it all."""

    course: str
    path: str
    step: Step
    before: Position | None = None

    @classmethod
    def at(cls, course: str, path: str = "") -> Self:
        """As far as the path can be followed, since it may come from an older course."""
        progress = cls(course, "", opening(COURSES[course].start, AutoPlay.OFF))
        for letter in path:
            move = next((m for m in progress.right_moves if _LETTERS[m.target] == letter), None)
            if move is None:
                break
            progress = progress.after(move)
        return progress

    @classmethod
    def numbered(cls, course: str, number: int) -> Self:
        digits = f"{number:x}" if number else ""
        return cls.at(course, "".join(f"?{_ALPHABET}??"[int(digit, 16)] for digit in digits))

    @property
    def number(self) -> int:
        """The path, with a hexadecimal digit for each move."""
        return int("0" + "".join(f"{_ALPHABET.index(each) + 1:x}" for each in self.path), 16)

    @property
    def position(self) -> Position:
        return self.step.position

    @property
    def lessons(self) -> Sequence[Lesson]:
        return COURSES[self.course].lessons

    @property
    def lesson(self) -> Lesson | None:
        """None once the course is finished."""
        return next(iter(self.lessons[len(self.path) :]), None)

    @property
    def right_moves(self) -> list[Move]:
        lesson, position = self.lesson, self.position
        return [
            move for move in legal_moves(position) if lesson and lesson.asks_for(position, move)
        ]

    def after(self, move: Move) -> Self:
        """Raise IllegalMoveError as a game would, or RefusedError for another legal move."""
        lesson = self.lesson
        assert lesson is not None
        step = play(self.position, move, lesson.mode)
        if lesson.asks_for(self.position, move):
            path = self.path + _LETTERS[move.target]
            return replace(self, path=path, step=step, before=self.position)
        card, left = step.cards[0], step.position
        ways_out = (out for out in moves_from(left, move.target) if not is_idle(left, out))
        if lesson.puzzle and lesson.onto is move.target.area is Area.CELL and not any(ways_out):
            raise RefusedError("no_way_out", card=card, wanted=parent_for(left.variant, card))
        if lesson.puzzle:
            raise RefusedError("not_the_answer")
        raise RefusedError("not_this_lesson", card=lesson.card)


def _last_shown(player: Player) -> Mapping[str, Any] | None:
    """The lesson that the player was shown, unless they have been shown a game since."""
    stored = player.preferences.stored.get(_KEY)
    return stored if isinstance(stored, dict) and stored.get("course") in COURSES else None


def _game_id(player: Player) -> int:
    game = player.current_game
    return game.id if game else 0


def is_in(player: Player) -> bool:
    """Not after a long break, nor once another game is current, as when someone starts a race."""
    mark = _last_shown(player) or {}
    return mark.get("game") == _game_id(player) and is_recent(mark.get("at"), player.now)


def has_lapsed(player: Player) -> bool:
    """Whether a typed move might be meant for either the lesson or the game."""
    return _last_shown(player) is not None and not is_in(player)


def is_learning_here(player: Player) -> bool:
    return is_in(player) and (_last_shown(player) or {}).get("channel") == player.caller.channel


def progress_of(player: Player) -> Progress:
    mark = _last_shown(player)
    assert mark is not None
    return Progress.at(mark["course"], mark["path"])


async def keep(player: Player, progress: Progress) -> None:
    """A finished course is kept too: its table is still the one that the player sees."""
    place = {"game": _game_id(player), "channel": player.caller.channel, "at": player.now}
    mark = {"course": progress.course, "path": progress.path, **place}
    await player.prefer({_KEY: mark, "taught": True})


async def leave(player: Player) -> bool:
    """Whether a lesson was left unfinished. A failure is no refusal: the game is shown anyway."""
    if _last_shown(player) is None:
        return False
    unfinished = progress_of(player).lesson is not None
    with suppress(StoreError):
        await player.prefer({_KEY: None})
    return unfinished


def steps_typed(progress: Progress, phrases: Sequence[Phrase]) -> list[Step]:
    """Up to the first wrong move. Of two readings, the one that the lesson asks for counts."""
    steps = []
    for phrase in phrases:
        if progress.lesson is None:
            break
        try:
            found = play_phrases(progress.position, [phrase], progress.lesson.mode)
            moves = [step.move for step in found if step.move]
        except AmbiguousMoveError as error:
            moves = [max(error.moves, key=progress.right_moves.__contains__)]
        for move in moves:
            if progress.lesson is None:
                break
            steps.append(play(progress.position, move, progress.lesson.mode))
            if not progress.lesson.asks_for(progress.position, move):
                return steps
            progress = progress.after(move)
    return steps
