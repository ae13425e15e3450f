"""Answering an interaction in time, whatever happens.

If Discord does not take an answer within 2.3 seconds, the interaction is acknowledged and the
answer sent as an edit.
"""

import asyncio
import time
from collections.abc import Awaitable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import discord

from bot.chat.incoming import callers
from bot.chat.sending import rest
from bot.chat.sending.answers import MessageAnswers
from bot.chat.sending.building import OutgoingMessage
from bot.chat.sending.channels import with_file_if_allowed
from bot.chat.sending.live_boards import LiveBoard
from bot.chat.sending.permissions import can_post
from bot.views.reply import Reply, Role

# Discord allows 3 s. Answering directly saves a request, but must leave time for the upload, and
# after that for a deferral in case the upload fails.
DEFER_AFTER_SECONDS = 1.5
_ANSWER_BY_SECONDS = 2.3
_LEAST_UPLOAD_SECONDS = 0.8
_LAUNCH_SECONDS = 1.2
_LARGE_UPLOAD = 200_000
_ALREADY_ACKNOWLEDGED = 40060


class Shown(NamedTuple):
    message: int
    # Discord's word for it, since a server can make any reply ephemeral.
    ephemeral: bool


class InteractionResponder:
    """One interaction, from its arrival to its answer."""

    def __init__(self, interaction: discord.Interaction, answers: MessageAnswers) -> None:
        self._interaction = interaction
        self._answers = answers
        self._arrived = time.monotonic()
        self._deferral: asyncio.Task[None] | None = None
        # Whether the deferral posted a "thinking" message, and if so whether that is ephemeral.
        self._thinks = self._thinks_privately = False

    async def answer(self, work: Awaitable[Reply]) -> None:
        timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        try:
            reply = await work
            if reply.role is Role.REMOVAL:
                await self._defer()
                await rest.persist("remove a post", self._interaction.delete_original_response)
                return
            if reply.launches and self._deferral is None:
                timer.cancel()
                if await self._launch():
                    return
            outgoing = await self._build(reply)
        finally:
            timer.cancel()
        try:
            shown = await with_file_if_allowed(self._respond_even_if_deleted, outgoing)
        except rest.FAILURES as error:
            rest.note_failure("answer an interaction", error)
            await self._recover(outgoing)
        else:
            await self._record(outgoing.reply, shown)

    async def _launch(self) -> bool:
        """False if Discord will not open the Activity here."""
        with rest.optional("launch the Activity"):
            await rest.within(self._interaction.response.launch_activity(), _LAUNCH_SECONDS)
            return True
        return False

    def show_progress(self, text: str, secret: bool) -> None:
        """Show "thinking" at once, also for a tap, which is otherwise deferred without a sign."""
        if self._deferral is None:
            self._thinks = True
            self._thinks_privately = secret and not self._interaction.context.dm_channel
            self._deferral = asyncio.create_task(self._acknowledge())

    async def _build(self, reply: Reply) -> OutgoingMessage:
        interaction = self._interaction
        guild = callers.joined_guild(interaction)
        if reply.thread_name is not None:
            channel = guild and guild.get_channel(interaction.channel_id or 0)
            reply = await self._answers.in_new_thread(interaction.user, channel, reply)
        seen_by_others = not interaction.context.dm_channel and not self._is_private(reply)
        name = interaction.user.display_name if seen_by_others else ""
        # An interaction's reply may have a file even where the bot lacks Attach Files.
        return await self._answers.builder.build(reply, name=name)

    def _to_edit(self, reply: Reply) -> discord.Message | None:
        """The tapped message, if the reply replaces it.

        A secret reply is sent as a new message: editing a public one would show it to everyone.
        """
        tapped = self._interaction.message
        if not (reply.in_place and tapped):
            return None
        public = not (tapped.flags.ephemeral or self._interaction.context.dm_channel)
        if reply.confidential:
            return None if public else tapped
        return None if reply.made_public and tapped.flags.ephemeral else tapped

    def _is_private(self, reply: Reply) -> bool:
        if tapped := self._to_edit(reply):
            return tapped.flags.ephemeral
        # Nobody else reads a DM, and an ephemeral message there would vanish on a reload.
        stays = self._interaction.context.dm_channel and not reply.refused
        return (reply.prefer_ephemeral or reply.confidential) and not stays

    def _defer(self, reply: Reply | None = None) -> asyncio.Task[None]:
        """With no reply yet, a slash command gets a public "thinking" message, and a tap none."""
        if self._deferral is None:
            self._thinks = not (self._to_edit(reply) if reply else self._interaction.message)
            self._thinks_privately = self._thinks and reply is not None and self._is_private(reply)
            self._deferral = asyncio.create_task(self._acknowledge())
        return self._deferral

    async def _acknowledge(self) -> None:
        deferring = partial(
            self._interaction.response.defer,
            thinking=self._thinks,
            ephemeral=self._thinks_privately,
        )
        try:
            await rest.with_retries(deferring)
        except rest.FAILURES as error:
            # That code means that an earlier try got through, though its answer did not come back.
            if rest.code_of(error) != _ALREADY_ACKNOWLEDGED:
                rest.note_failure("defer", error)

    async def _respond_even_if_deleted(self, outgoing: OutgoingMessage) -> Shown | None:
        """The tapped board may have gone since the tap, and then the answer is a new message."""
        try:
            return await self._respond(outgoing)
        except discord.NotFound as error:
            tapped = self._to_edit(outgoing.reply)
            if error.code != rest.UNKNOWN_MESSAGE or tapped is None:
                raise
        outgoing.reply.in_place = False
        outgoing.reply.prefer_ephemeral |= tapped.flags.ephemeral
        return await self._respond(outgoing)

    async def _respond(self, outgoing: OutgoingMessage) -> Shown | None:
        if self._deferral is None and len(outgoing.data) <= _LARGE_UPLOAD:
            left = _ANSWER_BY_SECONDS - (time.monotonic() - self._arrived)
            try:
                return await rest.within(self._answer(outgoing), max(left, _LEAST_UPLOAD_SECONDS))
            except rest.FAILURES as error:
                if rest.code_of(error) == _ALREADY_ACKNOWLEDGED:
                    # Another process has answered, as when two overlap during an upgrade.
                    return None
                if rest.is_lasting(error):
                    raise
        # Whether or not a failed answer arrived, the deferral leaves a message that it can edit.
        await self._defer(outgoing.reply)
        return await self._finish(outgoing)

    async def _answer(self, outgoing: OutgoingMessage) -> Shown | None:
        response = self._interaction.response
        if tapped := self._to_edit(outgoing.reply):
            await response.edit_message(**outgoing.for_editing())
            return Shown(tapped.id, tapped.flags.ephemeral)
        private = self._is_private(outgoing.reply)
        sent = await response.send_message(**outgoing.for_sending(), ephemeral=private)
        return Shown(sent.message_id, sent.is_ephemeral()) if sent.message_id else None

    async def _finish(self, outgoing: OutgoingMessage) -> Shown:
        """Complete a deferred interaction."""
        interaction, reply = self._interaction, outgoing.reply
        private, edit = self._is_private(reply), interaction.edit_original_response
        # Filling in the thinking message is an edit, which would notify nobody.
        fills = self._thinks and private == self._thinks_privately and not reply.pings
        if fills and private and not interaction.response.is_done():
            # The acknowledgement may be another process's, and then its message may be public.
            original = await rest.with_retries(interaction.original_response)
            fills, self._thinks = original.flags.ephemeral, original.flags.loading
        if fills or self._to_edit(reply):
            edited = await rest.with_retries(lambda: edit(**outgoing.for_editing()))
            return Shown(edited.id, edited.flags.ephemeral)
        if self._thinks:
            # While it is thinking, a follow-up would become that message.
            await rest.with_retries(lambda: edit(content="…"))
        sent = await rest.with_retries(
            lambda: interaction.followup.send(
                **outgoing.for_sending(), ephemeral=private, wait=True
            )
        )
        if self._thinks:
            await rest.persist("remove a placeholder", interaction.delete_original_response)
        return Shown(sent.id, sent.flags.ephemeral)

    async def _record(self, reply: Reply, shown: Shown | None) -> None:
        interaction = self._interaction
        if shown and interaction.channel_id:
            reachable = callers.bot_is_present(interaction) and not shown.ephemeral
            if reachable and interaction.context.dm_channel:
                self._answers.channels.note_dm_channel(interaction.user.id, interaction.channel_id)
            hook = None if reachable else interaction.followup
            await self._answers.live.shown(
                reply, interaction.channel_id, shown.message, hook, ephemeral=shown.ephemeral
            )

    async def _recover(self, outgoing: OutgoingMessage) -> None:
        """The command is carried out, so get its answer there without the interaction's token."""
        interaction, reply = self._interaction, outgoing.reply
        tapped, in_dm = self._to_edit(reply), interaction.context.dm_channel
        edit = LiveBoard(tapped.id, reply.order) if tapped and not tapped.flags.ephemeral else None
        present = callers.joined_guild(interaction) and callers.bot_is_present(interaction)
        may_post = present and can_post(interaction.channel)
        if may_post and not self._is_private(reply):
            channel = interaction.channel_id or 0
            await self._answers.in_channel(interaction.user, channel, outgoing, edit)
        elif in_dm or reply.confidential or reply.role is Role.BOARD:
            unsigned = replace(outgoing, signature="")
            await self._answers.by_dm(interaction.user, unsigned, edit if in_dm else None)
