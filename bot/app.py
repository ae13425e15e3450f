"""The path of every command: parse, load, decide and commit, present."""

import itertools
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.catalogues import DEFAULT_LANGUAGE, language_for
from bot.commands import listening
from bot.commands.arguments import Suggest
from bot.commands.coach.tutorial import redirected
from bot.commands.declaration import Audience
from bot.commands.listening import Parsed
from bot.commands.parser import Call
from bot.commands.request import Request
from bot.service import accounts, servers
from bot.service.caller import Caller
from bot.service.coach import tutorial
from bot.service.errors import ChannelId, RefusedError
from bot.service.play import sharing
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.workers.limits import MAX_WAITING, MAX_WAITING_PER_PLAYER
from bot.service.workers.queues import PlayerQueues
from bot.service.workers.solver_pool import WarmingUpError
from bot.settings import PRIVATE
from bot.views.play.sharing import show_offer
from bot.views.refusals import refuse
from bot.views.reply import Reply, Role, Tap
from data.errors import ConflictError, StoreError
from freecell.errors import FreeCellError
from freecell.phrases import AmbiguousMoveError, ChainError

log = logging.getLogger(__name__)

Work = Callable[[Request], Awaitable[Reply]]
# Told each command's name, whether it succeeded, and how many seconds it took.
OnCommand = Callable[[str, bool, float], None]

_CONFLICT_TRIES = 8
_REFUSALS = (AmbiguousMoveError, ChainError, FreeCellError, RefusedError)


class Application:
    """Its methods never raise: whatever goes wrong becomes a refusal."""

    def __init__(self, resources: Resources, on_command: OnCommand | None = None) -> None:
        self.resources = resources
        self._on_command = on_command
        self._queues = PlayerQueues(MAX_WAITING_PER_PLAYER, MAX_WAITING)
        self._order = itertools.count(1)
        # When each player was last answered in each channel. Only this process serves a channel.
        self._answered: LRUCache[tuple[int, int | None], float] = LRUCache(20_000)

    def queue_depths(self) -> dict[str, int]:
        return {
            "commands": self._queues.depth,
            "searches": self.resources.solver_pool.depth,
            "slow_jobs": self.resources.slow_jobs.depth,
        }

    async def command(self, caller: Caller, text: str) -> Reply:
        """Text that is certainly for the bot: a slash command, a DM, a mention, the terminal."""
        parsed = _read_addressed(text)
        return await self._answer(caller, _name_of(parsed), partial(_perform_typed, parsed))

    async def tap(self, caller: Caller, tap: Tap, typed: str | None = None) -> Reply:
        """`typed` is what the player wrote in the box that the tap opened."""
        parsed = (
            listening.read(tap.command, tapped=True) if typed is None else _read_addressed(typed)
        )
        return await self._answer(caller, _name_of(parsed), partial(_perform_tap, tap, parsed))

    async def overhear(
        self, caller: Caller, text: str, *, answering_bot: bool = False
    ) -> Reply | None:
        """A message in a server's chat; None if it is not for the bot."""
        if caller.server is None:
            return await self.command(caller, text)
        message = listening.overheard(text, answering_bot=answering_bot)
        if message is None:
            return None
        began = time.perf_counter()
        try:
            # Decided in the player's turn, or a move could overtake the one before it.
            async with self._queues.turn_of(caller.id) as release:
                request = self._request(caller, release)
                await request.player.load()
                addressed = self._was_just_answered(caller)
                parsed = await listening.meant_for_bot(request, message, addressed=addressed)
                if parsed is None:
                    return None
                with suppress(WarmingUpError):
                    reply = await self._attempt(
                        request, partial(_perform_typed, parsed), loaded=True
                    )
                    return self._counted(_name_of(parsed), reply, began)
        except (RefusedError, StoreError) as error:
            log.warning("A message went unread: %s", error)
            # Without the saves, only a player who was just answered here is known to be playing.
            expected = self._was_just_answered(caller) and listening.is_plainly_a_command(message)
            if expected and isinstance(error, StoreError):
                return refuse(self._request(caller).words, error)
            return None
        return await self._answer(caller, _name_of(parsed), partial(_perform_typed, parsed))

    async def suggest(self, caller: Caller, suggest: Suggest, typed: str) -> list[tuple[str, str]]:
        """Completions of a slash command's option, which do not wait for the player's turn."""
        request = self._request(caller)
        with suppress(RefusedError, StoreError):
            await request.player.load()
            return await suggest(request, typed)
        return []

    def _was_just_answered(self, caller: Caller) -> bool:
        answered = self._answered.get((caller.id, caller.channel))
        return accounts.is_recent(answered, self.resources.clock())

    def _request(self, caller: Caller, release: Callable[[], None] = lambda: None) -> Request:
        player = Player(
            self.resources,
            caller.id,
            caller.name,
            caller.server,
            caller.channel,
            limited=not caller.in_terminal,
            release=release,
        )
        return Request(caller, player)

    async def _answer(self, caller: Caller, name: str, work: Work) -> Reply:
        began = time.perf_counter()
        while True:
            try:
                async with self._queues.turn_of(caller.id) as release:
                    reply = await self._attempt(self._request(caller, release), work)
            except RefusedError as error:
                reply = refuse(self._request(caller).words, error)
            except WarmingUpError:
                # Outside the player's turn, so that their moves go on meanwhile.
                await self.resources.solver_pool.until_ready()
                continue
            return self._counted(name, reply, began)

    def _counted(self, name: str, reply: Reply, began: float) -> Reply:
        if self._on_command:
            self._on_command(name, reply.ok, time.perf_counter() - began)
        return reply

    async def _attempt(self, request: Request, work: Work, *, loaded: bool = False) -> Reply:
        caller, player = request.caller, request.player
        try:
            reply = await self._on_fresh_state(request, work, loaded=loaded)
        except WarmingUpError:
            raise
        except Exception as error:
            if isinstance(error, StoreError):
                log.error("%s", error)
            elif not isinstance(error, _REFUSALS):
                log.exception("A command failed")
            reply = refuse(request.words, error)
        reply.player, reply.save, reply.order = player.id, player.current_game, next(self._order)
        self._answered[caller.id, caller.channel] = player.now
        if reply.role is Role.BOARD and reply.table is None:
            await tutorial.leave(player)
        if reply.ok and (reply.save or reply.race or reply.table):
            language = caller.locale and (language_for(caller.locale) or DEFAULT_LANGUAGE)
            await accounts.note_visit(player, language, played=reply.role is not Role.NOTE)
        return reply

    async def _on_fresh_state(self, request: Request, work: Work, *, loaded: bool) -> Reply:
        """A command that loses to another process runs again on what that one left."""
        player = request.player
        for tries in range(_CONFLICT_TRIES):
            if tries or not loaded:
                await player.load()
            if not tries and player.limited:
                self.resources.commands.spend(player.id)
            with suppress(ConflictError):
                return await work(request)
        raise RefusedError("busy")


def _read_addressed(text: str) -> Parsed:
    bare = listening.without_prefix(text, "!") or listening.without_prefix(text, "/")
    return listening.read(bare or text)


def _name_of(parsed: Parsed) -> str:
    return parsed.command.name if isinstance(parsed, Call) else "unknown"


async def _perform_typed(parsed: Parsed, request: Request) -> Reply:
    """A button names the cards that it is for. Typing means those that were last shown."""
    meant = redirected(parsed, request.player) if isinstance(parsed, Call) else parsed
    return await _perform(meant, request)


async def _perform(parsed: Parsed, request: Request) -> Reply:
    if isinstance(parsed, Exception):
        raise parsed
    caller, player, signature = request.caller, request.player, parsed.command.signature
    if caller.server is not None and not signature.anywhere:
        server = player.server()
        if not servers.allows(server, caller.channel, caller.parent_channel):
            raise RefusedError("wrong_channel", channels=list(map(ChannelId, server.channels)))
    log.debug("Player %d: %s", caller.id, signature.name)
    try:
        reply = await parsed.command.run(request, *parsed.values)
    except _REFUSALS as error:
        reply = refuse(request.words, error, player.current_game)
    # Here for every command, so that none can leak a private game by an oversight.
    if signature.audience is Audience.BOARD:
        game = player.current_game
        reply.secret |= game.private if game else player.preferences[PRIVATE] and reply.ok
    reply.private |= signature.audience is Audience.ASKER
    return reply


async def _perform_tap(tap: Tap, parsed: Parsed, request: Request) -> Reply:
    player = request.player
    if tap.owner and tap.owner != player.id:
        if tap.game:
            return show_offer(request.viewer, await sharing.offer(player, tap.game))
        raise RefusedError("not_yours")
    if tap.game and (tap.game, tap.version) != (player.save().id, player.save().version):
        reply = await request.board(request.words("board.outdated"))
    else:
        reply = await _perform(parsed, request)
    on_board = reply.role is Role.BOARD and reply.thread_name is None
    reply.in_place = reply.ok and (on_board if tap.game else tap.edits)
    return reply
