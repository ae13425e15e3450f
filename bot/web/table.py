"""One open table: a browser that is signed in, and its socket."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Protocol

import orjson
from aiohttp import WSCloseCode, web

from bot.app import Application
from bot.commands import listening
from bot.commands.declaration import commands
from bot.commands.parser import Call
from bot.service.boards.board import AnyView
from bot.service.boards.own import policy_of
from bot.service.caller import Caller
from bot.service.kinds import shared
from bot.service.kinds.shared import Together
from bot.service.kinds.watched import WatchedBoard
from bot.service.session import Action, Done, Refused, Session, Stale
from bot.service.table import company, queued, showing, sign_ins
from bot.service.table.company import Company
from bot.service.visibility import Address, VisibleGame
from bot.service.workers.drawing import DrawingPool
from bot.settings import VERDICT, Preferences
from bot.views.refusals import explain
from bot.views.reply import Reply, Tap
from bot.views.viewer import Viewer
from bot.web import boards, views
from bot.web.activity import Activity
from bot.web.messages import Act, Ahead, Ask, Hello, Play, Question, Show, SignOut, Try
from bot.web.protocol import Answer, FromServer, Saved, State, Unsaved
from data.errors import StoreError
from data.sign_ins import SignIn, Stamp

log = logging.getLogger(__name__)


class Channels(Protocol):
    """The channels in Discord that tables belong to."""

    async def post(self, caller: Caller, tap: Tap) -> Reply | None:
        """Answer the tap in the caller's channel. Return what was posted, or else a refusal."""

    async def may_speak(self, caller: Caller) -> bool: ...


# These say nothing against an action, so the browser keeps it and sends it again.
_PASSING = frozenset({"busy", "too_fast", "not_saved", "uncertain", "broken", "stopping"})
_POSTED = frozenset({"share", "replay"})
# These need their message in the channel, and are refused with such a code until they have it.
_BEGUN_IN_CHANNEL = frozenset({"race", "together", "challenge"})
_NOT_BEGUN = frozenset({"cannot_post", "table_none_shared"})
_ON_BOARD: Answer = {"type": "answer", "ok": True, "text": "", "onBoard": True}


@dataclass(frozen=True, slots=True)
class TableServices:
    """What all of a server's tables have in common."""

    app: Application
    drawing: DrawingPool
    # None where there is no Discord to post to.
    channels: Channels | None
    activity: Activity | None = None
    tasks: set[asyncio.Task[None]] = field(default_factory=set)

    def start(self, work: Coroutine[object, object, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self._ended)
        return task

    def _ended(self, task: asyncio.Task[None]) -> None:
        self.tasks.discard(task)
        if error := not task.cancelled() and task.exception():
            log.error("A table's work failed", exc_info=error)


async def send(socket: web.WebSocketResponse, message: FromServer) -> None:
    """A browser that has gone is no fault: it asks again when it is back."""
    with suppress(ConnectionError):
        await socket.send_str(orjson.dumps(message).decode())


async def refuse(socket: web.WebSocketResponse, code: str) -> None:
    """Say why, and close the socket."""
    await send(socket, {"type": "refused", "code": code})
    await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=code.encode())


def _watched_on(front: Address | None) -> int:
    """The player whose game that board is, or 0."""
    return front.id if front and front.store == WatchedBoard.kind else 0


class Table:
    def __init__(
        self, services: TableServices, socket: web.WebSocketResponse, sign_in: SignIn, hello: Hello
    ) -> None:
        self.socket = socket
        self.sign_in = sign_in
        # What the stored rows looked like when the page was last brought up to date.
        self.stamp: Stamp | None = None
        # That of Discord's Activity, if the table is open there.
        self.instance = hello.instance
        self._company: Company | None = None
        # The board that is on the table in place of the player's own game, and its last view.
        self.front = hello.front
        self._front_view: AnyView | None = None
        self._services = services
        self._resources = services.app.resources
        self._caller = self._caller_for(sign_in, hello.locale)
        # Whose game the sign-in is stored as watching. 0 is nobody's, and None is not known.
        self._watching: int | None = None
        self._game: VisibleGame | None = None
        self._preferences = Preferences()
        self._profile_of: Viewer | None = None
        # Held from reading the game to sending it, so that an older state never follows a newer.
        self._turn = asyncio.Lock()
        self._answering = False

    def _caller_for(self, sign_in: SignIn, locale: str) -> Caller:
        caller = sign_ins.caller_for(sign_in, locale, self.instance)
        if channels := self._services.channels:
            return replace(caller, may_speak_here=partial(channels.may_speak, caller))
        return caller

    @property
    def busy(self) -> bool:
        """Whether it is about to tell its page how things stand anyway."""
        return self._turn.locked()

    @property
    def _session(self) -> Session:
        return Session(self._resources, self._caller)

    @property
    def _viewer(self) -> Viewer:
        return Viewer(self._caller, self._preferences)

    def is_behind(self, now: Company) -> bool:
        """Whether the page would show something else of its company now."""
        before, watched = self._company, _watched_on(self.front)
        return before is None or (
            (views.company(self._viewer, before), before.person(watched))
            != (views.company(self._viewer, now), now.person(watched))
        )

    async def refresh(self) -> None:
        async with self._turn:
            if state := await self._state():
                await send(self.socket, {"type": "state", "state": state})

    async def put_in_front(self, board: Address | None) -> None:
        """With None, the player's own game."""
        async with self._turn:
            self.front = board
        await self.refresh()

    def lacks(self, together: Together) -> bool:
        """Whether the page shows an earlier state of that shared board."""
        shown = self._front_view.facts if self._front_view else None
        if not isinstance(shown, Together) or shown.game.id != together.game.id:
            return False
        return shown.game.revision < together.game.revision

    async def follow(self, together: Together) -> None:
        if not await self._caller.may_speak_here():
            await self.refresh()
            return
        async with self._turn:
            if self.lacks(together):
                await self._show(await shared.seen_by(self._resources, together, self._caller))

    async def _show(self, view: AnyView) -> None:
        self.front, self._front_view = view.address, view
        front = boards.front(self._viewer, view, self._works)
        await send(self.socket, {"type": "front", "front": front})

    def _works(self, command: str) -> bool:
        """For a command that the bot has written, and which so starts with its name."""
        words = command.split()
        if words and words[0] in _BEGUN_IN_CHANNEL:
            return self._can_post
        found = commands().get(" ".join(words[:2])) or commands().get(" ".join(words[:1]))
        return found is not None and found.signature.at_table

    @property
    def _can_post(self) -> bool:
        return self._services.channels is not None and self._caller.in_server

    async def act(self, message: Act) -> None:
        """The answer is `saved` if all of the actions are, and otherwise `unsaved`."""
        storing = partial(queued.store, sign_in=self.sign_in.id, arrival=message.arrival)
        async with self._turn:
            before = self._game
            outcome = await self._session.run(Action(storing))
            if not isinstance(outcome, Done):
                await send(self.socket, await self._unsaved(outcome))
                return
            self._game, stored = outcome.game, outcome.value
            saved: Saved = {"type": "saved", "madeAt": stored.made_at}
            self._announce_a_win(before)
            if before and before.address == stored.applied_to and self._page_can_tell(before):
                assert self._game is not None
                saved["address"] = str(self._game.address)
                if self.stamp:
                    self.stamp = self.stamp._replace(version=self._game.version)
            elif state := await self._state():
                saved["state"] = state
            else:
                # Without the state the page could not carry on, so it asks again.
                self._game = None
                await send(self.socket, {"type": "unsaved", "wait": True})
                return
            await send(self.socket, saved)

    async def _unsaved(self, outcome: Stale | Refused) -> Unsaved:
        assert isinstance(outcome, Refused)
        code, words = outcome.error.code, self._viewer.words
        if code in _PASSING:
            return {"type": "unsaved", "wait": True}
        if code == "daily_limit":
            return {"type": "unsaved", "wait": True, "text": words("table.limit_waits")}
        state = await self._state()
        wait = state is None or code in {"wrong_channel", "no_channel_left"}
        text = explain(words, outcome.error)
        return {"type": "unsaved", "wait": wait, "text": text, "state": state}

    def _page_can_tell(self, before: VisibleGame) -> bool:
        """Whether the page can work out all that has changed. Most moves need nothing sent."""
        now = self._game
        if now is None or now.id != before.id:
            return False
        has_news = policy_of(now.origin.kind).has_news_in_play or self._preferences[VERDICT]
        return now.version == before.version or (before.playing and now.playing and not has_news)

    def _announce_a_win(self, before: VisibleGame | None) -> None:
        """As in chat, where the won board is there for the channel to see unless it is private."""
        game, channels, caller = self._game, self._services.channels, self._caller
        if not (channels and game and game.result) or game.playing or game.private:
            return
        if not policy_of(game.origin.kind).announces_win:
            return

        async def announce() -> None:
            await channels.post(caller, Tap("board", caller.id, game.address))

        if before and not (before.result and before.origin == game.origin):
            self._services.start(announce())

    async def _state(self) -> State | None:
        """None if the saves cannot be read, or the sign-in has ended."""
        try:
            stamps = await sign_ins.stamps(self._resources, [self.sign_in.id])
            stored = await sign_ins.reread(self._resources, self.sign_in.id)
            if self.instance:
                channel = self.sign_in.seat.channel
                self._company = await company.of_instance(self._resources, self.instance, channel)
        except StoreError:
            return None
        if not (stamps and stored):
            self._services.start(refuse(self.socket, "signed_out"))
            return None
        self._caller = self._caller_for(stored, self._caller.local_locale)
        shown = await self._session.peek(partial(showing.showing, front=self.front))
        if shown is None:
            return None
        before, front = self._game, shown.front
        self._game = shown.game.view.facts.game if shown.game else None
        if before and self._game and self._game.id != before.id:
            # Another game has become current, as when a race starts, and that is the one to see.
            front = None
        if not await self._note_watching(front.address if front else None):
            return None
        self.front, self._front_view = front.address if front else None, front
        self.stamp, self._preferences = stamps[self.sign_in.id], shown.preferences
        viewer, works = self._viewer, self._works
        state: State = {
            "game": boards.game(viewer, shown.game, works) if shown.game else None,
            "back": boards.game(viewer, shown.back, works) if shown.back else None,
            "front": boards.front(viewer, front, works) if front else None,
        }
        if self._company:
            state["company"] = views.company(viewer, self._company)
            if wanted := company.screen_wanted(shown.preferences, self._resources.clock()):
                state["screenWanted"] = wanted
        if viewer != self._profile_of:
            self._profile_of = viewer
            working = sorted(filter(works, commands()))
            state["profile"] = views.profile(viewer, working, can_post=self._can_post)
        return state

    async def _note_watching(self, front: Address | None) -> bool:
        """False if it cannot be stored: no game is shown without its player being told."""
        watched = _watched_on(front)
        if self.instance and watched != self._watching:
            try:
                await company.note_watching(self._resources, self.sign_in.id, watched)
            except StoreError:
                return not watched
            self._watching = watched
        return True

    async def close(self) -> None:
        async with self._turn:
            self.front = None
            await self._note_watching(None)

    def begin_answer(self, question: Question) -> bool:
        """False if another is under way. It is a task of its own, so that moves go on meanwhile."""
        if self._answering:
            return False
        self._answering = True
        self._services.start(self._answer(question))
        return True

    async def _answer(self, question: Question) -> None:
        answer = self._refusal("broken")
        try:
            match question:
                case Ask():
                    answer = await self._run(question)
                case Ahead():
                    answer = await self._deal_ahead(question)
                case Play():
                    answer = await self._play(question)
                case Try():
                    answer = await self._try(question)
                case Show():
                    await self.put_in_front(question.board)
                    gone = question.board and self.front is None
                    answer = self._refusal("not_watchable") if gone else _ON_BOARD
                case SignOut():
                    await sign_ins.end(self._resources, self.sign_in)
                    answer = views.plain_answer("", ok=True)
        except StoreError:
            answer = self._refusal("not_saved")
        finally:
            self._answering = False
            await send(self.socket, answer)

    def _refusal(self, code: str) -> Answer:
        return views.plain_answer(self._viewer.words(f"refusal.{code}"), ok=False)

    async def _deal_ahead(self, question: Ahead) -> Answer:
        outcome = await self._session.run(showing.deal_ahead(question.rules, question.level))
        if not isinstance(outcome, Done):
            return self._refusal("no_deal_found")
        ahead = boards.deal_ahead(self._viewer.words, outcome.value, self._works)
        return {**views.plain_answer("", ok=True), "ahead": ahead}

    async def _try(self, question: Try) -> Answer:
        if not await self._is_signed_in():
            return self._refusal("signed_out")
        outcome = await self._session.run(showing.try_moves(question.trial))
        if isinstance(outcome, Refused):
            return views.plain_answer(explain(self._viewer.words, outcome.error), ok=False)
        assert isinstance(outcome, Done)
        found, answer = outcome.value, views.plain_answer("", ok=True)
        steps = list(map(boards.move, found.line))
        answer["tried"] = {"verdict": found.verdict, "needed": found.needed, "steps": steps}
        return answer

    async def _is_signed_in(self) -> bool:
        """A sign-out in another process may not have been noticed yet."""
        return await sign_ins.reread(self._resources, self.sign_in.id) is not None

    async def _play(self, question: Play) -> Answer:
        if not await self._is_signed_in():
            return self._refusal("signed_out")
        async with self._turn:
            outcome = await self._session.run(showing.move_on(question.on, question.move))
            if isinstance(outcome, Done) and not outcome.value.is_own_game:
                await self._show(outcome.value)
                return _ON_BOARD
        await self.refresh()
        if isinstance(outcome, Refused):
            return views.plain_answer(explain(self._viewer.words, outcome.error), ok=False)
        return _ON_BOARD

    async def _run(self, question: Ask) -> Answer:
        text, before = question.command, self._game
        parsed = (
            listening.read_addressed(text) if question.typed else listening.read(text, tapped=True)
        )
        signature = parsed.command.signature if isinstance(parsed, Call) else None
        name = signature.name if signature else ""
        if signature and not (signature.at_table or self._works(name)):
            return self._refusal("chat_only")
        if not await self._is_signed_in():
            return self._refusal("signed_out")
        tap = Tap(text, self._caller.id, question.on)
        if question.post:
            postable = name in _POSTED
            return await self._post(tap, "not_posted") if postable else self._refusal("not_posted")
        reply = await self._services.app.tap(self._caller, tap, text if question.typed else None)
        if name in _BEGUN_IN_CHANNEL and reply.code in _NOT_BEGUN and self._works(name):
            answer = await self._post(Tap(text), "not_begun")
            # A challenge's clock starts with its cards, so those wait until they are asked for.
            if not answer["ok"] or name == "challenge":
                return {**answer, "onBoard": True}
            reply = await self._services.app.tap(self._caller, Tap(name))
        if reply.board and name != "settings":
            await self.put_in_front(None if reply.board.is_own_game else reply.board.address)
        elif reply.screen is None or name == "review":
            await self.refresh()
        if reply.race or (name == "challenge" and reply.ok and not (reply.board or reply.buttons)):
            return _ON_BOARD
        if reply.ok and signature and signature.moves_cards:
            self._announce_a_win(before)
        answer = views.answer(reply, await self._drawn(reply), self._works)
        return {**answer, "postable": self._can_post and name in _POSTED}

    async def _drawn(self, reply: Reply) -> bytes | None:
        if reply.picture is None or reply.screen or (reply.words.spoken and not reply.for_others):
            return None
        return await self._services.drawing.draw(reply.picture.draw)

    async def _post(self, tap: Tap, refusal: str) -> Answer:
        """Answer the tap in the player's channel, within their allowance of such posts."""
        channels, words = self._services.channels, self._viewer.words
        allowed = await self._session.run(showing.ASK_TO_POST)
        if isinstance(allowed, Refused):
            return views.plain_answer(explain(words, allowed.error), ok=False)
        if reply := channels and await channels.post(self._caller, tap):
            return views.plain_answer(
                words("table.posted") if reply.ok else reply.text, ok=reply.ok
            )
        return self._refusal(refusal)
