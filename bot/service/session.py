"""The one way into the service. Every front's request passes the same checks here.

Whatever acts for a player takes a `Player`, and only a session makes one.
"""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import Generic, TypeVar

from bot.service import servers
from bot.service.caller import Caller
from bot.service.errors import RefusedError, StaleError
from bot.service.events import PlayerChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import VisibleGame
from bot.service.workers.solver_pool import WarmingUpError
from bot.settings import PRIVATE, Preferences
from data.errors import (
    ConflictError,
    StoreError,
    UnavailableError,
    UncertainError,
    UnreadableSaveError,
)
from freecell.errors import FreeCellError
from freecell.phrases import AmbiguousMoveError, ChainError

log = logging.getLogger(__name__)

T = TypeVar("T")
Refusal = AmbiguousMoveError | ChainError | FreeCellError | RefusedError

_CONFLICT_TRIES = 8
_STORE_CODES: dict[type[Exception], str] = {
    UnavailableError: "not_saved",
    UncertainError: "uncertain",
    UnreadableSaveError: "unreadable_save",
}


class Audience(Enum):
    """Who may see an action's result, or the reason why it was refused."""

    # It may show or name the player's cards, and so goes only where the player's board may.
    BOARD = auto()
    # It holds no cards, and is of no use to others.
    ASKER = auto()
    # It holds nothing secret, and is for everyone.
    CHANNEL = auto()


@dataclass(frozen=True, slots=True)
class Action(Generic[T]):
    """`run` is called again if another process changes the same rows first."""

    run: Callable[[Player], Awaitable[T]]
    audience: Audience = Audience.BOARD
    # Whether it works in channels that the server does not allow, so that nobody is locked out.
    anywhere: bool = False


@dataclass(frozen=True, slots=True)
class _Outcome:
    # The player's current game and settings, as the action left them.
    game: VisibleGame | None
    preferences: Preferences
    # Whether only the player may see the answer.
    secret: bool


@dataclass(frozen=True, slots=True)
class Done(_Outcome, Generic[T]):
    """The action's changes are committed."""

    value: T


@dataclass(frozen=True, slots=True)
class Stale(_Outcome):
    """The game has moved on, or another is current, so nothing was done."""


@dataclass(frozen=True, slots=True)
class Refused(_Outcome):
    error: Refusal


Outcome = Done[T] | Stale | Refused


@dataclass(frozen=True, slots=True)
class Session:
    """One caller's access to the service. Whatever goes wrong comes back as `Refused`."""

    resources: Resources
    caller: Caller

    async def run(self, action: Action[T]) -> Outcome[T]:
        return await self.run_for(lambda _: action)

    async def run_for(self, choose: Callable[[Player], Action[T]]) -> Outcome[T]:
        async def always(player: Player) -> Action[T]:
            return choose(player)

        outcome = await self.run_chosen(always)
        assert outcome is not None
        return outcome

    async def run_chosen(
        self, choose: Callable[[Player], Awaitable[Action[T] | None]]
    ) -> Outcome[T] | None:
        """For a request whose meaning depends on the player's state. None if it has no meaning.

        The choice is made in the player's turn, so that no request overtakes the one before it.
        """
        while True:
            player = Player(self.resources, self.caller)
            try:
                async with self.resources.turns.take(self.caller.id) as player.end_turn:
                    await player.load()
                    action = await choose(player)
                    return await _carry_out(action, player) if action else None
            except WarmingUpError:
                # The wait is outside the player's turn, so that their moves go on meanwhile.
                await self.resources.solver_pool.until_ready()
            except Exception as error:
                return Refused(player.current_game, player.preferences, False, _refusal_for(error))

    async def peek(self, read: Callable[[Player], Awaitable[T]]) -> T | None:
        """For a quick look that writes nothing, and so need not wait for the player's turn."""
        player = Player(self.resources, self.caller)
        with suppress(RefusedError, StoreError):
            await player.load()
            return await read(player)
        return None


async def _carry_out(action: Action[T], player: Player) -> Outcome[T]:
    if not player.caller.in_terminal:
        player.resources.commands.spend(player.id)
    if not action.anywhere:
        servers.require_allowed_channel(player)
    for _ in range(_CONFLICT_TRIES):
        with suppress(ConflictError):
            saved, preferences = player.saved, player.preferences
            outcome = await _try_once(action, player)
            if player.saved is not saved or player.preferences is not preferences:
                player.resources.publish(PlayerChanged(player.id, player.caller.at_table))
            return outcome
        await player.load()
    raise RefusedError("busy")


async def _try_once(action: Action[T], player: Player) -> Outcome[T]:
    shows_cards = action.audience is Audience.BOARD
    try:
        value = await action.run(player)
    except StaleError:
        game = player.current_game
        return Stale(game, player.preferences, bool(game and game.private))
    except (AmbiguousMoveError, ChainError, FreeCellError, RefusedError) as error:
        # The reason why a move is illegal names cards, so it is as secret as the board.
        game = player.current_game
        return Refused(game, player.preferences, shows_cards and bool(game and game.private), error)
    game = player.current_game
    private = game.private if game else player.preferences[PRIVATE]
    return Done(game, player.preferences, shows_cards and private, value)


def _refusal_for(error: Exception) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if isinstance(error, StoreError):
        log.error("%s", error)
    else:
        log.error("A command failed", exc_info=error)
    return RefusedError(_STORE_CODES.get(type(error), "broken"))
