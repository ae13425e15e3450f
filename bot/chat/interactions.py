"""Answering an interaction in time, whatever happens."""

import asyncio
from collections.abc import Awaitable

import discord

from bot.chat import callers, rest
from bot.chat.live import LiveMessages
from bot.chat.outgoing import MessageBuilder, OutgoingMessage
from bot.chat.posting import move_to_thread, post
from bot.views.reply import Reply, Role

# Discord allows 3 s. Answering directly saves a request, but must leave time for the upload.
DEFER_AFTER_SECONDS = 1.5
_LARGE_UPLOAD = 200_000
_FIRST_ANSWER_SECONDS = 4.0
_ALREADY_ACKNOWLEDGED = 40060


class InteractionResponder:
    """One interaction, from its arrival to its answer."""

    def __init__(
        self, interaction: discord.Interaction, builder: MessageBuilder, live: LiveMessages
    ) -> None:
        self._interaction = interaction
        self._builder = builder
        self._live = live
        self._deferral: asyncio.Task[object] | None = None
        # A slash command's deferral posts a public "thinking" message; a tap's posts nothing.
        self._thinks = interaction.message is None

    async def answer(self, work: Awaitable[Reply]) -> Reply:
        timer = asyncio.get_running_loop().call_later(DEFER_AFTER_SECONDS, self._defer)
        try:
            reply = await work
            if reply.role is Role.REMOVAL:
                await self._remove()
                return reply
            outgoing = await self._build(reply)
        finally:
            timer.cancel()
        if len(outgoing.data) > _LARGE_UPLOAD:
            self._defer()
        await self._send(outgoing)
        return reply

    def _defer(self) -> asyncio.Task[object]:
        if self._deferral is None:
            deferring = self._interaction.response.defer(thinking=self._thinks)
            self._deferral = asyncio.create_task(rest.best_effort("defer", deferring))
        return self._deferral

    async def _remove(self) -> None:
        await self._defer()
        await rest.best_effort("remove a post", self._interaction.delete_original_response())

    async def _build(self, reply: Reply) -> OutgoingMessage:
        interaction, tapped = self._interaction, self._interaction.message
        if (
            reply.secret
            and tapped
            and not (tapped.flags.ephemeral or interaction.context.dm_channel)
        ):
            reply.in_place = False
        seen_by_others = not interaction.context.dm_channel and not self._is_private(reply)
        name = interaction.user.display_name if seen_by_others else ""
        guild = callers.joined_guild(interaction)
        can_attach = guild is None or interaction.app_permissions.attach_files
        outgoing = await self._builder.build(reply, name=name, can_attach=can_attach)
        if reply.thread_name is None:
            return outgoing
        channel = guild and guild.get_channel(interaction.channel_id or 0)
        note = await move_to_thread(self._live, channel, interaction.user, outgoing)
        return await self._builder.build(note)

    def _is_private(self, reply: Reply) -> bool:
        message = self._interaction.message
        if reply.in_place and message:
            return message.flags.ephemeral
        # Nobody else reads a DM, and a private message there would vanish on a reload.
        return (reply.private or reply.secret) and not (
            reply.ok and self._interaction.context.dm_channel
        )

    async def _send(self, outgoing: OutgoingMessage) -> None:
        interaction, reply = self._interaction, outgoing.reply
        try:
            message = await self._respond(outgoing)
            reachable = callers.bot_is_present(interaction) and not self._is_private(reply)
        except rest.FAILURES as error:
            rest.note_failure("answer an interaction", error)
            message, reachable = await self._recover(outgoing, error)
        if message and interaction.channel_id:
            hook = None if reachable else interaction.followup
            await self._live.shown(reply, interaction.channel_id, message, hook)

    async def _respond(self, outgoing: OutgoingMessage) -> int | None:
        if self._deferral is not None:
            await self._deferral
            return await rest.within(self._finish(outgoing))
        response, message = self._interaction.response, self._interaction.message
        try:
            if outgoing.reply.in_place and message:
                editing = response.edit_message(**outgoing.for_editing())
                await rest.within(editing, _FIRST_ANSWER_SECONDS)
                return message.id
            private = self._is_private(outgoing.reply)
            sending = response.send_message(**outgoing.for_sending(), ephemeral=private)
            return (await rest.within(sending, _FIRST_ANSWER_SECONDS)).message_id
        except discord.HTTPException as error:
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            # An earlier try got through, though its answer did not come back.
            return message.id if outgoing.reply.in_place and message else None

    async def _finish(self, outgoing: OutgoingMessage) -> int:
        """Complete a deferred interaction."""
        interaction, private = self._interaction, self._is_private(outgoing.reply)
        if outgoing.reply.in_place or (self._thinks and not private):
            return (await interaction.edit_original_response(**outgoing.for_editing())).id
        if self._thinks:
            # While it is thinking, a follow-up would become that public message.
            await interaction.edit_original_response(content="…")
        sent = await interaction.followup.send(
            **outgoing.for_sending(), ephemeral=private, wait=True
        )
        if self._thinks:
            await rest.best_effort("remove a placeholder", interaction.delete_original_response())
        return sent.id

    async def _recover(
        self, outgoing: OutgoingMessage, error: Exception
    ) -> tuple[int | None, bool]:
        """The move is made, so get its board there another way: (message, is it in the channel)."""
        interaction, reply = self._interaction, outgoing.reply
        private = self._is_private(reply)
        if self._deferral is None and not rest.is_lasting(error):
            # The answer may have arrived after all, and then this only repeats it.
            editing = interaction.edit_original_response(**outgoing.for_editing())
            if message := await rest.best_effort("answer again", editing):
                return message.id, callers.bot_is_present(interaction) and not private
        if private or not callers.bot_is_present(interaction):
            return None, False
        guild = callers.joined_guild(interaction)
        if guild and not callers.can_post(interaction.channel):
            return None, False
        channel = interaction.client.get_partial_messageable(interaction.channel_id or 0)
        if reply.in_place and interaction.message:
            editing_board = channel.get_partial_message(interaction.message.id).edit
            if await rest.best_effort("edit a board", editing_board(**outgoing.for_editing())):
                return interaction.message.id, True
        try:
            return (await post(channel, outgoing)).id, True
        except rest.FAILURES as failure:
            rest.note_failure("post a board", failure)
            return None, False
