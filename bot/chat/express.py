"""The busiest requests, a tap's new board and a refusal of overload, written out directly.

discord.py assembles a form, asks for the message back and parses that, which together cost more
than the move. A board that does not succeed here at once is left to discord.py.
"""

import secrets
from http import HTTPStatus

import aiohttp
import discord
import orjson

from bot.chat.parcel import Parcel, components

_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value
_NEW_MESSAGE = discord.InteractionResponseType.channel_message.value
_EPHEMERAL = discord.MessageFlags.ephemeral.flag


class Express:
    def __init__(self, session: aiohttp.ClientSession) -> None:
        self._session = session
        # Random, so that no name or picture can contain it.
        boundary = secrets.token_hex(16)
        self._form = f"multipart/form-data; boundary={boundary}"
        part = f"--{boundary}\r\nContent-Disposition: form-data; name="
        self._before_json = (
            f'{part}"payload_json"\r\nContent-Type: application/json\r\n\r\n'.encode()
        )
        self._before_picture = (
            f'\r\n{part}"files[0]"; filename="board.png"\r\nContent-Type: image/png\r\n\r\n'
        ).encode()
        self._end = f"\r\n--{boundary}--\r\n".encode()

    async def update_board(self, interaction: discord.Interaction, parcel: Parcel) -> bool:
        """Whether Discord took the parcel as the tapped message's new content."""
        if parcel.file_name != "board.png":
            return False
        message = {
            "content": parcel.content,
            "components": components(parcel.reply.buttons),
            "attachments": [{"id": 0, "filename": parcel.file_name, "description": parcel.alt}],
            "allowed_mentions": {"parse": []},
        }
        fields = orjson.dumps({"type": _UPDATE_MESSAGE, "data": message})
        body = b"".join((self._before_json, fields, self._before_picture, parcel.data, self._end))
        return await self._answer(interaction, body, self._form)

    async def refuse(self, interaction: discord.Interaction, text: str) -> bool:
        """Under overload this must cost far less than the work it turns away."""
        body = orjson.dumps({"type": _NEW_MESSAGE, "data": {"content": text, "flags": _EPHEMERAL}})
        return await self._answer(interaction, body, "application/json")

    async def _answer(self, interaction: discord.Interaction, body: bytes, kind: str) -> bool:
        path = f"/interactions/{interaction.id}/{interaction.token}/callback"
        headers = {"Content-Type": kind, "User-Agent": interaction.client.http.user_agent}
        request = self._session.post(discord.http.Route.BASE + path, data=body, headers=headers)
        async with request as response:
            await response.read()
            return response.status in {HTTPStatus.OK, HTTPStatus.NO_CONTENT}
