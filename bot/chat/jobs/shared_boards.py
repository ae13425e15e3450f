"""Keeping a shared board's message up to date, and in sight in a busy channel."""

import math
from dataclasses import dataclass, field
from functools import partial

import discord

from bot.chat.jobs.rounds import ALONE_SECONDS, SHARED_SECONDS, Rounds
from bot.chat.sending.background import BackgroundSender, TryLaterError
from bot.chat.sending.live_boards import LiveBoards
from bot.chat.shards import serves
from bot.service.caller import Caller
from bot.service.events import Event, SharedBoardChanged
from bot.service.kinds import shared as together
from bot.service.resources import Resources
from bot.settings import Preferences
from bot.views.play.board import show_board
from bot.views.viewer import Viewer
from data.shared_boards import Stage

# It follows the chat once this many messages are below it, but no more often than this.
BURIED_UNDER = 12
FOLLOW_SECONDS = 120


@dataclass(eq=False)
class SharedBoardJobs:
    client: discord.AutoShardedClient
    background: BackgroundSender
    live: LiveBoards
    resources: Resources
    rounds: Rounds = field(init=False)

    def __post_init__(self) -> None:
        pause = SHARED_SECONDS if self.client.shard_ids else ALONE_SECONDS
        self.rounds = Rounds(self.background, self.resources.clock, self._look, pause)

    def hear(self, event: Event) -> None:
        # Not at once: the answer to a tap usually shows the change, and leaves nothing to do.
        if isinstance(event, SharedBoardChanged):
            self.rounds.soon()

    def message_arrived(self, channel: int) -> None:
        """A board that nobody plays on follows the chat once, and is then left behind."""
        place = self.live.shared_places.get(channel)
        if place is None:
            return
        place.messages_below += 1
        settled = self.resources.clock() - place.posted_at >= FOLLOW_SECONDS
        if place.wanted and settled and place.messages_below >= BURIED_UNDER:
            place.wanted = False
            self.background.start(("follow", channel), partial(self.post, place.board))

    async def post(self, board: int) -> None:
        """As a new message, in place of the one that it had."""
        found = await together.by_id(self.resources, board)
        if found is None or found.game.stage is not Stage.PLAYING:
            return
        reply, channel = (
            show_board(
                Viewer(Caller(0), Preferences()),
                await together.seen_by(self.resources, found, Caller(0)),
            ),
            found.game.channel,
        )
        if message := (await self.background.post(channel, reply)).message:
            await self.live.shown(reply, channel, message)
            if place := self.live.shared_places.get(channel):
                place.wanted = False

    async def _look(self) -> float:
        for board, server in await together.outdated(self.resources):
            if serves(self.client, server):
                self.rounds.run(("shared", board), partial(self._refresh, board))
        return math.inf

    async def _refresh(self, board: int) -> None:
        found = await together.by_id(self.resources, board)
        if found is None or found.game.message is None:
            return
        shown = found.game
        # A deleted message is not posted anew, since a moderator may have meant it.
        delivery = await self.background.update(
            shown.channel,
            found.game.message,
            show_board(
                Viewer(Caller(0), Preferences()),
                await together.seen_by(self.resources, found, Caller(0)),
            ),
            repost=False,
        )
        if delivery.retry:
            raise TryLaterError
        await together.note_refreshed(self.resources, shown, delivery.message)
        if place := self.live.shared_places.get(shown.channel):
            place.wanted = True
