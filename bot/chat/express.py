"""The busiest request, a tap's new board, written out directly.

discord.py assembles a form for it, asks for the message back and parses that, which together
cost more than the move. Whatever does not succeed here at once is left to discord.py.
"""

import secrets
from http import HTTPStatus

import aiohttp
import discord
import orjson

from bot.chat.parcel import Parcel, components

_UPDATE_MESSAGE = discord.InteractionResponseType.message_update.value


class Express:
    def __init__(self, session: aiohttp.ClientSession, user_agent: str) -> None:
        self._session = session
        # Random, so that no name or picture can contain it.
        boundary = secrets.token_hex(16)
        self._headers = {
            "Content-Type": f"multipart/form-data; boundary={boundary}",
            "User-Agent": user_agent,
        }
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
        url = (
            f"{discord.http.Route.BASE}/interactions/{interaction.id}/{interaction.token}/callback"
        )
        async with self._session.post(url, data=body, headers=self._headers) as response:
            await response.read()
            return response.status in {HTTPStatus.OK, HTTPStatus.NO_CONTENT}
