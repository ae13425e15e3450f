"""The path of every command: parse, load, apply, commit, reply."""

import itertools
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cachetools import TTLCache

from bot.commands.caller import Caller
from bot.core import listening
from bot.core.actions.daily import daily_lines
from bot.core.actions.sharing import offer
from bot.core.actions.table import ACTIONS
from bot.core.grammar import ChainError, parse
from bot.core.turn import Turn, words_of
from bot.core.views.board import show_board
from bot.service.errors import RefusedError
from bot.service.queues import PlayerQueues
from bot.service.resources import Resources
from bot.service.solver_pool import WarmingUpError
from bot.views.refusals import refuse
from bot.views.reply import Reply, Role
from bot.views.taps import Tap
from bot.views.words import language_for
from data import players, seats
from data.errors import ConflictError, StoreError
from data.players import Preferences
from freecell.errors import FreeCellError

log = logging.getLogger(__name__)

Work = Callable[[Turn], Awaitable[Reply]]
_CONFLICT_TRIES = 8
_SEAT_REFRESH_SECONDS = 60


class Application:
    """Its methods always return a reply: whatever goes wrong becomes a refusal."""

    def __init__(self, resources: Resources) -> None:
        self.resources = resources
        self._queues = PlayerQueues()
        self._order = itertools.count(1)
        self._seated: TTLCache[int, int] = TTLCache(20_000, _SEAT_REFRESH_SECONDS, resources.clock)

    async def command(self, caller: Caller, text: str) -> Reply:
        """Text that is certainly for the bot: a slash command, a DM, a mention, the terminal."""
        bare = listening.without_prefix(text, "!") or listening.without_prefix(text, "/") or text
        return await self._in_turn(caller, partial(self._perform, bare))

    async def overhear(
        self, caller: Caller, text: str, *, answering_bot: bool = False
    ) -> Reply | None:
        """A message in a server's chat; None if it is not for the bot."""
        try:
            # Decided in the player's turn, or a move could overtake the one before it.
            async with self._queues.turn_of(caller.id) as release:
                command = await listening.meant_for_bot(
                    self.resources, caller, text, answering_bot=answering_bot
                )
                if command is None:
                    return None
                work = partial(self._perform, command)
                with suppress(WarmingUpError):
                    return await self._attempt(caller, work, release)
        except (RefusedError, StoreError) as error:
            log.warning("A message went unread: %s", error)
            return None
        return await self._in_turn(caller, work)

    async def tap(self, caller: Caller, tap: Tap) -> Reply:
        return await self._in_turn(caller, partial(self._perform_tap, tap))

    async def _in_turn(self, caller: Caller, work: Work) -> Reply:
        while True:
            try:
                async with self._queues.turn_of(caller.id) as release:
                    return await self._attempt(caller, work, release)
            except RefusedError as error:
                return refuse(words_of(caller, Preferences()), error)
            except WarmingUpError:
                # Outside the player's turn, so that their moves go on meanwhile.
                await self.resources.solver_pool.until_ready()

    async def _attempt(self, caller: Caller, work: Work, release: Callable[[], None]) -> Reply:
        self.resources.last_command = time.perf_counter()
        turn = Turn(self.resources, caller, Preferences(), None, release)
        try:
            reply = await self._work_on_fresh_state(turn, work)
        except WarmingUpError:
            raise
        except (ChainError, FreeCellError, RefusedError) as error:
            reply = refuse(turn.words, error)
        except StoreError as error:
            log.error("%s", error)
            reply = refuse(turn.words, error)
        except Exception as error:
            log.exception("A command failed")
            reply = refuse(turn.words, error)
        reply.save, reply.order = turn.save, next(self._order)
        if reply.ok and (turn.save or reply.race):
            await self._remember_visit(turn, reply)
        elif not turn.save:
            self._seated.pop(caller.id, None)
        return reply

    async def _work_on_fresh_state(self, turn: Turn, work: Work) -> Reply:
        for tries in range(_CONFLICT_TRIES):
            player = await players.load(turn.database, turn.caller.id)
            turn.preferences, turn.current = player.preferences, player.save
            if tries == 0 and not turn.caller.in_terminal:
                self.resources.commands.spend(turn.caller.id)
            with suppress(ConflictError):
                return await work(turn)
        raise RefusedError("busy")

    async def _perform(self, text: str, turn: Turn, *, tapped: bool = False) -> Reply:
        command = parse(text, tapped=tapped)
        if turn.caller.server is not None and command.name not in listening.UNRESTRICTED:
            server = await self.resources.server(turn.caller.server)
            if not listening.allows(server, turn.caller):
                channels = [f"<#{channel}>" for channel in server.channels]
                raise RefusedError("wrong_channel", channels=channels)
        log.debug("Player %d: %s", turn.caller.id, command.name)
        return await ACTIONS[command.name](turn, **command.arguments)

    async def _perform_tap(self, tap: Tap, turn: Turn) -> Reply:
        if tap.owner and tap.owner != turn.caller.id:
            if tap.game:
                return await offer(turn, tap.game)
            raise RefusedError("not_yours")
        if tap.game and (tap.game, tap.version) != (turn.game().id, turn.game().version):
            result = await daily_lines(turn, turn.game())
            reply = await show_board(
                turn, turn.game(), turn.words("board.outdated"), closing=result
            )
        else:
            reply = await self._perform(tap.command, turn, tapped=True)
        on_board = reply.role is Role.BOARD and reply.thread_name is None
        reply.in_place = on_board if tap.game else tap.edits
        return reply

    async def _remember_visit(self, turn: Turn, reply: Reply) -> None:
        """For the quiet-guest rule, the leaderboard and typed replies; never worth a refusal."""
        caller = turn.caller
        language = caller.locale and (language_for(caller.locale) or "en")
        with suppress(StoreError):
            if language and language != turn.preferences.seen_language:
                await players.set_preferences(turn.database, caller.id, {"seen_language": language})
            played_here = reply.role is not Role.NOTE
            if played_here and caller.channel and self._seated.get(caller.id) != caller.channel:
                await seats.sit(
                    turn.database, caller.id, caller.channel, caller.server, caller.name, turn.now
                )
                self._seated[caller.id] = caller.channel
