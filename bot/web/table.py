"""One open table: a browser that is signed in, and its socket."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

import orjson
from aiohttp import WSCloseCode, web

from bot.app import Application
from bot.commands import listening
from bot.commands.parser import Call
from bot.commands.together import action_meant
from bot.service.caller import Caller
from bot.service.session import Action, Done, Refused, Session, Stale
from bot.service.table import company, queued, showing, sign_ins
from bot.service.table.company import Company
from bot.service.visibility import VisibleGame
from bot.service.workers.drawing import DrawingPool
from bot.settings import VERDICT, Preferences
from bot.views.refusals import explain
from bot.views.reply import Reply, Role, Tap
from bot.views.together import command_on
from bot.views.viewer import Viewer
from bot.web import views
from bot.web.activity import Activity
from bot.web.messages import Act, Ahead, Ask, Hello, Question, SignOut, Watch
from bot.web.views import Json
from data.errors import StoreError
from data.sign_ins import SignIn, Stamp

log = logging.getLogger(__name__)

# Answers a tap in the caller's channel, and returns whether that was posted.
Post = Callable[[Caller, Tap], Awaitable[bool]]

# These say nothing against an action, so the browser keeps it and sends it again.
_PASSING = frozenset({"busy", "too_fast", "not_saved", "uncertain", "broken", "stopping"})
_POSTED = frozenset({"share", "replay"})
# In the Activity these can be begun too. They are refused with such a code until they have been.
_BEGUN_IN_CHANNEL = frozenset({"race", "together"})
_NOT_BEGUN = frozenset({"cannot_post", "table_none_shared"})


@dataclass(frozen=True, slots=True)
class Shared:
    """What all of a server's tables have in common."""

    app: Application
    drawing: DrawingPool
    # None where there is no Discord to post to.
    post: Post | None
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


async def send(socket: web.WebSocketResponse, message: Json) -> None:
    """A browser that has gone is no fault: it asks again when it is back."""
    with suppress(ConnectionError):
        await socket.send_str(orjson.dumps(message).decode())


async def refuse(socket: web.WebSocketResponse, code: str) -> None:
    """Say why, and close the socket."""
    await send(socket, {"type": "refused", "code": code})
    await socket.close(code=WSCloseCode.POLICY_VIOLATION, message=code.encode())


class Table:
    def __init__(
        self, shared: Shared, socket: web.WebSocketResponse, sign_in: SignIn, hello: Hello
    ) -> None:
        self.socket = socket
        self.sign_in = sign_in
        # What the stored rows looked like when the page was last brought up to date.
        self.stamp: Stamp | None = None
        # That of Discord's Activity, if the table is open there.
        self.instance = hello.instance
        self._company: Company | None = None
        # The player whose game is on the table, in front of this one's own.
        self._watching = int(hello.watching) if hello.watching else None
        self._shared = shared
        self._resources = shared.app.resources
        self._caller = sign_ins.caller_for(sign_in, hello.locale)
        # The shared board that is on the table, in front of the player's own game.
        self._shared_board = hello.shared
        self._game: VisibleGame | None = None
        self._preferences = Preferences()
        self._profile_of: Viewer | None = None
        # Held from reading the game to sending it, so that an older state never follows a newer.
        self._turn = asyncio.Lock()
        self._answering = False

    @property
    def busy(self) -> bool:
        """Whether it is about to tell its page how things stand anyway."""
        return self._turn.locked()

    @property
    def _viewer(self) -> Viewer:
        return Viewer(self._caller, self._preferences)

    def is_behind(self, now: Company) -> bool:
        """Whether the page would show something else of its company now."""
        before, watched = self._company, self._watching
        return before is None or (
            (views.company(self._viewer, before), before.person(watched))
            != (views.company(self._viewer, now), now.person(watched))
        )

    async def refresh(self) -> None:
        async with self._turn:
            if state := await self._state():
                await send(self.socket, {"type": "state", "state": state})

    async def put_in_front(self, watched: int | None) -> None:
        """Show that player's game, or with None this one's own."""
        async with self._turn:
            self._shared_board, self._watching = None, watched
        await self.refresh()

    async def act(self, message: Act) -> None:
        """The answer is `saved` if all of the actions are, and otherwise `unsaved`."""
        storing = partial(queued.store, sign_in=self.sign_in.id, arrival=message.arrival)
        async with self._turn:
            before = self._game
            outcome = await Session(self._resources, self._caller).run(Action(storing))
            if not isinstance(outcome, Done):
                await send(self.socket, await self._unsaved(outcome))
                return
            self._game, stored = outcome.game, outcome.value
            saved: Json = {"type": "saved", "madeAt": stored.made_at}
            self._announce_a_win(before)
            if before and before.state == stored.applied_to and self._page_can_tell(before):
                assert self._game is not None
                saved["version"] = self._game.version
                if self.stamp:
                    self.stamp = self.stamp._replace(version=self._game.version)
            elif state := await self._state():
                saved["state"] = state
            else:
                # Without the state the page could not carry on, so it asks again.
                saved, self._game = {"type": "unsaved", "wait": True}, None
            await send(self.socket, saved)

    async def _unsaved(self, outcome: Stale | Refused) -> Json:
        assert isinstance(outcome, Refused)
        code, words = outcome.error.code, self._viewer.words
        if code in _PASSING:
            return {"type": "unsaved", "wait": True}
        if code == "daily_limit":
            return {"type": "unsaved", "wait": True, "text": words("table.limit_waits")}
        state = await self._state()
        wait = state is None or code == "wrong_channel"
        text = explain(words, outcome.error)
        return {"type": "unsaved", "wait": wait, "text": text, "state": state}

    def _page_can_tell(self, before: VisibleGame) -> bool:
        """Whether the page can work out all that has changed. Most moves need nothing sent."""
        now = self._game
        if now is None or now.id != before.id:
            return False
        has_news = now.is_contest or self._preferences[VERDICT]
        return now.version == before.version or (before.playing and now.playing and not has_news)

    def _announce_a_win(self, before: VisibleGame | None) -> None:
        """As in chat, where the won board is there for the channel to see unless it is private."""
        game, post, caller = self._game, self._shared.post, self._caller
        if not (post and game and game.result) or game.playing or game.private:
            return
        if game.is_puzzle:
            # One a minute would flood the channel.
            return

        async def announce() -> None:
            await post(caller, Tap("board", caller.id, *game.state))

        if before and not (before.result and before.origin == game.origin):
            self._shared.start(announce())

    async def _state(self) -> Json | None:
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
            self._shared.start(refuse(self.socket, "signed_out"))
            return None
        self._caller = sign_ins.caller_for(stored, self._caller.local_locale)
        shown = await Session(self._resources, self._caller).peek(
            partial(
                showing.showing,
                shared_board=self._shared_board,
                company=self._company,
                watching=self._watching,
            )
        )
        if shown is None:
            return None
        if self._game and shown.game and shown.game.board.game.id != self._game.id:
            # Another game has become current, as when a race starts, and that is the one to see.
            self._shared_board, shown = None, replace(shown, together=None, watched=None)
        self.stamp, self._preferences = stamps[self.sign_in.id], shown.preferences
        self._game = shown.game.board.game if shown.game else None
        viewer = self._viewer
        state: Json = {"game": shown.game and views.game(viewer.words, shown.game)}
        state["back"] = shown.back and views.game(viewer.words, shown.back)
        state["together"] = shown.together and views.together(viewer.words, shown.together)
        if self._company:
            state["company"] = views.company(viewer, self._company)
        if shown.watched:
            state["together"] = views.watched(viewer.words, shown.watched)
        else:
            self._watching = None
        if viewer != self._profile_of:
            self._profile_of = viewer
            can_post = self._shared.post is not None and self._caller.in_server
            state["profile"] = views.profile(viewer, can_post=can_post)
        return state

    def begin_answer(self, question: Question) -> bool:
        """False if another is under way. It is a task of its own, so that moves go on meanwhile."""
        if self._answering:
            return False
        self._answering = True
        self._shared.start(self._answer(question))
        return True

    async def _answer(self, question: Question) -> None:
        answer = self._refusal("broken")
        try:
            match question:
                case Ask():
                    answer = await self._run(question)
                case Ahead():
                    answer = await self._deal_ahead(question)
                case Watch():
                    answer = await self._watch(question)
                case SignOut():
                    await sign_ins.end(self._resources, self.sign_in)
                    answer = views.plain_answer("", ok=True)
        except StoreError:
            answer = self._refusal("not_saved")
        finally:
            self._answering = False
            await send(self.socket, answer)

    def _refusal(self, code: str) -> Json:
        return views.plain_answer(self._viewer.words(f"refusal.{code}"), ok=False)

    async def _watch(self, question: Watch) -> Json:
        await self.put_in_front(int(question.player) if question.player else None)
        if question.player and self._watching is None:
            return self._refusal("not_watchable")
        return views.plain_answer("", ok=True)

    async def _deal_ahead(self, question: Ahead) -> Json:
        session = Session(self._resources, self._caller)
        outcome = await session.run(showing.deal_ahead(question.rules, question.level))
        if not isinstance(outcome, Done):
            return self._refusal("no_deal_found")
        ahead = views.deal_ahead(self._viewer.words, outcome.value)
        return views.plain_answer("", ok=True) | {"ahead": ahead}

    async def _run(self, question: Ask) -> Json:
        text, before = question.command, self._game
        parsed = (
            listening.read_addressed(text) if question.typed else listening.read(text, tapped=True)
        )
        name = parsed.command.name if isinstance(parsed, Call) else None
        if name and not (views.is_offered(parsed) or (self.instance and name == "race")):
            return self._refusal("chat_only")
        # A sign-out in another process may not have been noticed yet.
        if await sign_ins.reread(self._resources, self.sign_in.id) is None:
            return self._refusal("signed_out")
        tap = Tap(text, self._caller.id, *((0, 0) if question.shared else question.state))
        if question.post:
            return await self._post(tap, parsed)
        typed = text if question.typed else None
        if question.shared and (action := action_meant(text, tapped=typed is None)) is not None:
            tap, typed = Tap(command_on(*question.state, action or "show")), None
        self._watching = None
        reply = await self._shared.app.tap(self._caller, tap, typed)
        if self.instance and name in _BEGUN_IN_CHANNEL and reply.code in _NOT_BEGUN:
            return await self._begin_in_channel(Tap(text), name)
        if reply.shared:
            self._shared_board = reply.shared.id
        elif (
            reply.role is Role.BOARD
            and isinstance(parsed, Call)
            and parsed.command.name != "settings"
        ):
            self._shared_board = None
        await self.refresh()
        if reply.shared or reply.race:
            return views.plain_answer("", ok=True) | {"onBoard": True}
        if reply.ok and isinstance(parsed, Call) and parsed.command.signature.moves_cards:
            self._announce_a_win(before)
        return views.answer(reply, await self._drawn(reply))

    async def _begin_in_channel(self, tap: Tap, name: str) -> Json:
        """A race or a shared board needs its message there, so it is begun as a post."""
        answer = await self._post_for_a_price(tap, "not_begun")
        if not answer["ok"]:
            return answer
        if name == "together":
            board = (await self._shared.app.tap(self._caller, Tap(name))).shared
            self._shared_board = board.id if board else None
        await self.refresh()
        return views.plain_answer("", ok=True) | {"onBoard": True}

    async def _drawn(self, reply: Reply) -> bytes | None:
        if reply.picture is None or (reply.words.spoken and not reply.for_others):
            return None
        return await self._shared.drawing.draw(reply.picture.draw)

    async def _post(self, tap: Tap, parsed: listening.Parsed) -> Json:
        if not (isinstance(parsed, Call) and parsed.command.name in _POSTED):
            return self._refusal("not_posted")
        return await self._post_for_a_price(tap, "not_posted")

    async def _post_for_a_price(self, tap: Tap, refusal: str) -> Json:
        post, words = self._shared.post, self._viewer.words
        allowed = await Session(self._resources, self._caller).run(showing.ASK_TO_POST)
        if isinstance(allowed, Refused):
            return views.plain_answer(explain(words, allowed.error), ok=False)
        if post and await post(self._caller, tap):
            return views.plain_answer(words("table.posted"), ok=True)
        return self._refusal(refusal)
