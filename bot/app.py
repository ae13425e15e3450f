"""The path of a typed or tapped command: parse it, run it in a session, and make the reply."""

import itertools
import logging
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from cachetools import LRUCache

from bot.catalogues import DEFAULT_LANGUAGE, language_for
from bot.commands import listening
from bot.commands.arguments import Suggest
from bot.commands.declaration import commands
from bot.commands.listening import Exchange, Parsed
from bot.commands.parser import Call
from bot.commands.request import Request
from bot.service import accounts
from bot.service.caller import Caller
from bot.service.coach import tutorial
from bot.service.days import is_recent
from bot.service.errors import RefusedError
from bot.service.kinds import finding
from bot.service.kinds.lesson import LessonBoard
from bot.service.play import sharing
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.session import Action, Audience, Done, Outcome, Refusal, Refused, Session, Stale
from bot.service.visibility import OWN, Address
from bot.views.play.board import show_board
from bot.views.play.sharing import show_offer
from bot.views.refusals import refuse
from bot.views.reply import STALE, Reply, Role, Tap
from bot.views.viewer import Viewer

log = logging.getLogger(__name__)

# After so long without play in a channel, the board there is left as it is.
_BOARD_FOLLOWS_SECONDS = 24 * 60 * 60

# Told each command's name, the reply, and how many seconds it took.
OnCommand = Callable[[str, Reply, float], None]


class Application:
    """Its methods never raise: whatever goes wrong becomes a refusal."""

    def __init__(self, resources: Resources, on_command: OnCommand | None = None) -> None:
        # A command's file may also declare a kind of play, which a stored game may be of.
        commands()
        self.resources = resources
        self._on_command = on_command
        self._order = itertools.count(1)
        # By player and channel. Only this process serves a channel, so it cannot go stale.
        self._answered: LRUCache[tuple[int, int | None], Exchange] = LRUCache(20_000)

    async def command(self, caller: Caller, text: str) -> Reply:
        """Text that is certainly for the bot: a slash command, a DM, a mention, the terminal."""
        began, parsed = time.perf_counter(), listening.read_addressed(text)
        outcome = await Session(self.resources, caller).run_for(partial(_typed_action, parsed))
        return await self._reply(caller, parsed, outcome, began)

    async def tap(self, caller: Caller, tap: Tap, typed: str | None = None) -> Reply:
        """`typed` is what the player wrote in the box that the tap opened, or in reply to it."""
        caller = replace(caller, tapped=typed is None and not caller.at_table)
        began, session = time.perf_counter(), Session(self.resources, caller)
        parsed = (
            listening.read(tap.command, tapped=True)
            if typed is None
            else listening.read_addressed(typed)
        )
        if caller.tapped and not isinstance(parsed, Call):
            return await self._reply(caller, None, await session.run(_OLD_BUTTON), began)
        if tap.owner not in {0, caller.id}:
            offer = Action(partial(_offer_same_cards, tap.on), audience=Audience.ASKER)
            return await self._reply(caller, parsed, await session.run(offer), began)
        aimed = tap.on or caller.at_table
        choose = partial(_action, parsed, tap.on) if aimed else partial(_typed_action, parsed)
        outcome = await session.run_for(choose)
        reply = await self._reply(caller, parsed, outcome, began, tap)
        if tap.on and not tap.owner:
            # Everyone taps a shared board's message, so nothing but that board may take its place.
            reply.in_place = tap.edits and reply.role is Role.SHARED
        else:
            on_board = tap.on and reply.role is Role.BOARD and reply.thread_name is None
            reply.in_place = not reply.refused and (tap.edits or bool(on_board))
        return reply

    async def overhear(
        self, caller: Caller, text: str, *, answering_bot: bool = False
    ) -> Reply | None:
        """A message in a server's chat; None if it is not for the bot."""
        if caller.server is None:
            return await self.command(caller, text)
        reply = await self._answer_if_meant(caller, text, answering_bot=answering_bot)
        # One move that is passed over must not silence the next.
        if reply is None and self._last_exchange(caller) and not listening.looks_like_a_move(text):
            self.note_talk(caller)
        return reply

    def note_talk(self, caller: Caller) -> None:
        """The player has said something that is not for the bot, and so may their next word be."""
        if last := self._last_exchange(caller):
            self._answered[caller.id, caller.channel] = last._replace(talked_since=True)

    async def _answer_if_meant(
        self, caller: Caller, text: str, *, answering_bot: bool
    ) -> Reply | None:
        message = listening.overheard(text, answering_bot=answering_bot)
        if message is None:
            return None
        began = time.perf_counter()
        parsed: Parsed | None = None

        async def choose(player: Player) -> Action[Reply] | None:
            nonlocal parsed
            last = self._last_exchange(caller)
            parsed = await listening.meant_for_bot(Request(player), message, last)
            return _typed_action(parsed, player) if parsed else None

        outcome = await Session(self.resources, caller).run_chosen(choose)
        if outcome and parsed:
            return await self._reply(caller, parsed, outcome, began)
        # If the saves cannot be read, only a player who was just answered here is known to play.
        saves_down = isinstance(outcome, Refused) and outcome.error.code == "not_saved"
        expected = self._last_exchange(caller) and listening.is_plainly_a_command(message)
        if outcome and saves_down and expected:
            return await self._reply(caller, None, outcome, began)
        return None

    async def redraw(self, caller: Caller) -> Reply | None:
        """The player's game for the message that last showed it there, if that is still in use."""
        return await Session(self.resources, caller).peek(_redrawn)

    async def suggest(self, caller: Caller, suggest: Suggest, typed: str) -> list[tuple[str, str]]:
        """Completions of a slash command's option."""
        session = Session(self.resources, caller)
        return await session.peek(lambda player: suggest(Request(player), typed)) or []

    def _last_exchange(self, caller: Caller) -> Exchange | None:
        last = self._answered.get((caller.id, caller.channel))
        return last if last and is_recent(last.at, self.resources.clock()) else None

    async def _reply(
        self,
        caller: Caller,
        parsed: Parsed | None,
        outcome: Outcome[Reply],
        began: float,
        tap: Tap | None = None,
    ) -> Reply:
        if isinstance(outcome, Stale):
            outcome = await Session(self.resources, caller).run(Action(_show_newer_board))
        if isinstance(outcome, Refused):
            own = Tap("", caller.id, outcome.game.address) if outcome.game else None
            on = tap._replace(edits=False) if tap and tap.on else own
            reply = refuse(Viewer(caller, outcome.preferences).words, outcome.error, on)
        else:
            assert isinstance(outcome, Done)
            reply = outcome.value
        reply.confidential |= outcome.secret
        reply.player, reply.game, reply.order = caller.id, outcome.game, next(self._order)
        reply.server = caller.server
        name = parsed.command.name if isinstance(parsed, Call) else "unknown"
        if reply.role is Role.SHARED or (tap and tap.on and not tap.owner):
            # A bare `undo` after a move on the shared board must not reach the player's own game.
            self._answered.pop((caller.id, caller.channel), None)
        else:
            self._answered[caller.id, caller.channel] = Exchange(self.resources.clock())
        log.debug("Player %d: %s, %s", caller.id, name, reply.code or "done")
        if self._on_command:
            self._on_command(name, reply, time.perf_counter() - began)
        return reply


def _typed_action(parsed: Parsed, player: Player) -> Action[Reply]:
    """A command that names no board means the tutorial if the player is in it."""
    lesson = finding.lesson_in_front(player)
    return _action(parsed, lesson.address if lesson else None, player)


def _action(parsed: Parsed, on: Address | None, player: Player) -> Action[Reply]:
    if not isinstance(parsed, Call):
        return Action(partial(_raise, parsed), Audience.ASKER, anywhere=True)
    audience = parsed.command.signature.audience
    if on and on.store != OWN:
        meant = finding.meaning(player, on, parsed.command.name)
        if not (meant and parsed.command.signature.on_board):
            on = None
        elif meant != parsed.command.name:
            parsed = replace(parsed, command=commands()[meant], values=())
        if on and audience is Audience.BOARD and parsed.command.signature.on_board:
            # How secret the player's own game is says nothing of this board.
            audience = Audience.CHANNEL
    return Action(partial(_perform, parsed, on), audience, parsed.command.signature.anywhere)


async def _raise(error: Refusal, player: Player) -> Reply:
    raise error


async def _perform(call: Call, on: Address | None, player: Player) -> Reply:
    signature, other = call.command.signature, None
    if on:
        board = await finding.at(player, on)
        other = board if on.store != OWN and signature.on_board else None
    elif signature.moves_cards:
        finding.require_seen(player)
    reply = await call.command.run(Request(player, other), *call.values)
    reply.prefer_ephemeral |= signature.audience is Audience.ASKER
    return await _noted(player, reply)


async def _show_newer_board(player: Player) -> Reply:
    if player.current_game is None:
        request = Request(player, LessonBoard(player, tutorial.progress_of(player)))
        reply = await request.board()
        reply.text += f"\n{request.words('board.lesson_again')}"
    else:
        request, unseen = Request(player), player.stored.unseen or tutorial.has_lapsed(player)
        reply = await request.board(
            request.words("board.unseen" if unseen else "board.outdated", title=request.title)
        )
    return await _noted(player, replace(reply, code=STALE))


async def _redrawn(player: Player) -> Reply | None:
    """Nobody has asked for it, so it counts as neither seen nor played."""
    in_use = is_recent(player.stored.played_here_at, player.now, _BOARD_FOLLOWS_SECONDS)
    if not in_use or tutorial.is_learning_here(player):
        return None
    request = Request(player)
    reply = show_board(request.viewer, await request.front.view(), request.heading)
    reply.signature = player.stored.name_here or ""
    return reply


async def _answer_old_button(player: Player) -> Reply:
    request = Request(player)
    if player.current_game is None:
        raise RefusedError("old_button")
    reply = await request.board(request.words("board.old_button"))
    return await _noted(player, replace(reply, code=STALE))


_OLD_BUTTON = Action(_answer_old_button)


async def _offer_same_cards(on: Address | None, player: Player) -> Reply:
    """The answer to a tap on someone else's button."""
    if on is None or on.store != OWN:
        raise RefusedError("not_yours")
    return show_offer(Request(player).viewer, await sharing.offer(player, on.id))


async def _noted(player: Player, reply: Reply) -> Reply:
    """Remember where the player plays, and in which language."""
    playing = player.current_game or reply.race or reply.board
    if playing and not (player.caller.at_table or reply.role is Role.SHARED):
        locale = player.caller.locale
        language = locale and (language_for(locale) or DEFAULT_LANGUAGE)
        await accounts.note_visit(player, language, played=reply.role is not Role.NOTE)
    return reply
