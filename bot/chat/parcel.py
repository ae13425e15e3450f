"""A reply made ready for Discord: text within its limit, a drawn picture, buttons."""

import io
import logging
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

import discord

from bot.chat.painter import Painter
from bot.service.errors import RefusedError
from bot.service.queues import WorkerThread
from bot.views.reply import Picture, Reply, Role, Rows, Style
from bot.views.words import escape

log = logging.getLogger(__name__)

CONTENT_LIMIT = 2000
_LABEL_LIMIT = 80
_ROW = discord.ComponentType.action_row.value
_BUTTON = discord.ComponentType.button.value
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary.value,
    Style.PRIMARY: discord.ButtonStyle.primary.value,
    Style.GOOD: discord.ButtonStyle.success.value,
    Style.DANGER: discord.ButtonStyle.danger.value,
}


class Buttons(discord.ui.View):
    """Only a layout. Taps come back through `on_interaction`, so nothing waits on this view."""

    def __init__(self, rows: Rows) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return components(self._rows)


def components(rows: Rows) -> list[dict[str, Any]]:
    """Directly, since twenty `ui.Button` objects for each tap cost more than the move does."""
    index = count()
    return [
        {
            "type": _ROW,
            "components": [
                {
                    "type": _BUTTON,
                    "style": _STYLES[button.style],
                    "label": _visible(button.label)[:_LABEL_LIMIT],
                    "custom_id": button.tap.encode(next(index)),
                    "disabled": not button.enabled,
                }
                for button in row
            ],
        }
        for row in rows
    ]


def _visible(text: str) -> str:
    """As emoji, the black suits vanish on a dark theme; this asks for them as text."""
    return text.replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")


@dataclass(frozen=True, slots=True)
class Parcel:
    reply: Reply
    text: str
    # Whose board or refusal this is, where others can see it.
    signature: str = ""
    file_name: str = ""
    data: bytes = b""

    def for_sending(self) -> dict[str, Any]:
        return {"content": self.content, "files": self._files(), "view": self._view()}

    def for_editing(self) -> dict[str, Any]:
        return {"content": self.content, "attachments": self._files(), "view": self._view()}

    def without_file(self) -> "Parcel":
        reply = self.reply
        too_long = reply.document is not None and len(reply.text) > CONTENT_LIMIT
        text = reply.words("chat.cannot_attach") if too_long else reply.text_with_picture_in_words()
        return Parcel(reply, text, self.signature)

    def headed(self, line: str) -> "Parcel":
        return replace(self, text=f"{line}\n{self.text}", signature="")

    @property
    def alt(self) -> str | None:
        return self.reply.picture.alt if self.reply.picture else None

    @property
    def content(self) -> str:
        content = f"**{escape(self.signature)}** · {self.text}" if self.signature else self.text
        content = _visible(content)
        return content if len(content) <= CONTENT_LIMIT else content[: CONTENT_LIMIT - 1] + "…"

    def _view(self) -> Buttons:
        return Buttons(self.reply.buttons)

    def _files(self) -> list[discord.File]:
        """Fresh for each try, since sending uses a file up."""
        if not self.data:
            return []
        return [discord.File(io.BytesIO(self.data), self.file_name, description=self.alt)]


class Packer:
    def __init__(self, painter: Painter | None) -> None:
        self._painter = painter
        self._lane = WorkerThread("draw", depth=1000)

    async def pack(self, reply: Reply, *, name: str = "", can_attach: bool = True) -> Parcel:
        """Never fails: the move is saved by now, so a board that cannot be drawn is told."""
        signature = name if reply.role is Role.BOARD or not reply.ok else ""
        parcel, picture = Parcel(reply, reply.text, signature), reply.picture
        if not can_attach:
            return parcel.without_file()
        if reply.document is not None and len(reply.text) > CONTENT_LIMIT:
            return Parcel(
                reply, reply.words("chat.attached"), "", "game.txt", reply.document.encode()
            )
        if picture is None or (reply.words.spoken and not reply.for_others):
            return parcel.without_file()
        try:
            data = await self._draw(picture)
        except RefusedError:
            return parcel.without_file()
        except Exception:
            log.exception("A picture could not be drawn")
            return parcel.without_file()
        return Parcel(reply, reply.text, signature, picture.name, data)

    async def _draw(self, picture: Picture) -> bytes:
        drawn = await self._painter.draw(picture.draw) if self._painter else None
        return drawn or await self._lane.run(picture.draw)

    def close(self) -> None:
        self._lane.close()
