"""Remembering that a player is in the tutorial, so that what they type goes there."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from bot.service.coach.lessons import COURSES, Progress
from bot.service.days import is_recent
from bot.service.player import Player
from data.errors import StoreError
from freecell.phrases import AmbiguousMoveError, Phrase, play_phrases

_KEY = "tutorial"


def _bookmark(player: Player) -> Mapping[str, Any] | None:
    """It lapses when another game becomes current, as when someone else starts a race."""
    stored = player.preferences.stored.get(_KEY)
    if isinstance(stored, dict) and stored.get("course") in COURSES:
        return stored if stored.get("game") == _game_id(player) else None
    return None


def _game_id(player: Player) -> int:
    game = player.current_game
    return game.id if game else 0


def is_in(player: Player) -> bool:
    return _bookmark(player) is not None


def is_learning_here(player: Player) -> bool:
    """Whether they were shown a lesson in this channel a short while ago."""
    mark = _bookmark(player) or {}
    return mark.get("channel") == player.caller.channel and is_recent(mark.get("at"), player.now)


def progress_of(player: Player) -> Progress:
    mark = _bookmark(player)
    assert mark is not None
    return Progress.at(mark["course"], mark["path"])


async def keep(player: Player, progress: Progress) -> None:
    """A finished course is kept too: its table is still the one that the player sees."""
    place = {"game": _game_id(player), "channel": player.caller.channel, "at": player.now}
    await player.prefer({_KEY: {"course": progress.course, "path": progress.path, **place}})


async def leave(player: Player) -> None:
    """Never a refusal, since the command that showed a real board is already done."""
    if player.preferences.stored.get(_KEY):
        with suppress(StoreError):
            await player.prefer({_KEY: None})


def after_typing(progress: Progress, phrases: Sequence[Phrase]) -> Progress:
    """All of the moves or none. Of two readings, the one that the lesson asks for counts."""
    for phrase in phrases:
        if progress.lesson is None:
            break
        try:
            steps = play_phrases(progress.position, [phrase], progress.lesson.mode)
            moves = [step.move for step in steps if step.move]
        except AmbiguousMoveError as error:
            moves = [max(error.moves, key=progress.right_moves.__contains__)]
        for move in moves:
            progress = progress.after(move) if progress.lesson else progress
    return progress
