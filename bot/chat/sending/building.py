"""A reply made ready for Discord: text within its limit, a drawn picture, buttons.

Messages use classic components. Components V2 would give discord.py more to parse on every tap, and
a message cannot be edited back from them.
"""

import io
import logging
from dataclasses import dataclass, replace
from typing import Any

import discord

from bot.service.workers.drawing import DrawingPool
from bot.views.reply import Button, Control, Reply, Role, Rows, Style
from bot.views.words import escape

log = logging.getLogger(__name__)

CONTENT_LIMIT = 2000
_LABEL_LIMIT = 80
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.PRIMARY: discord.ButtonStyle.primary,
    Style.GOOD: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}


def _view(rows: Rows) -> discord.ui.View:
    """Only a layout. Taps come back through `on_interaction`, so nothing waits on this view."""
    view = discord.ui.View(timeout=None)
    placed = ((row, control) for row, controls in enumerate(rows) for control in controls)
    for index, (row, control) in enumerate(placed):
        view.add_item(_item(control, control.tap.encode(index), row))
    view.stop()
    return view


def _item(control: Control, custom_id: str, row: int) -> discord.ui.Item[discord.ui.View]:
    if isinstance(control, Button):
        return discord.ui.Button(
            style=_STYLES[control.style],
            label=_label(control.label),
            custom_id=custom_id,
            disabled=not control.enabled,
            row=row,
        )
    options = [
        discord.SelectOption(
            label=_label(choice.label),
            value=choice.command,
            description=_label(choice.description) or None,
            default=choice.chosen,
        )
        for choice in control.choices
    ]
    return discord.ui.Select(
        placeholder=_label(control.label),
        options=options,
        custom_id=custom_id,
        disabled=not control.enabled,
        row=row,
    )


def _label(text: str) -> str:
    return _visible(text)[:_LABEL_LIMIT]


def _visible(text: str) -> str:
    """As emoji, the black suits vanish on a dark theme; this asks for them as text."""
    return text.replace("♠", "♠\ufe0e").replace("♣", "♣\ufe0e")


@dataclass(frozen=True, slots=True)
class OutgoingMessage:
    reply: Reply
    text: str
    # Whose board or refusal this is, where others can see it.
    signature: str = ""
    file_name: str = ""
    data: bytes = b""

    def for_sending(self) -> dict[str, Any]:
        return {
            "content": self.content,
            "files": self._files(),
            "view": self._view(),
            "allowed_mentions": self._mentions(),
        }

    def for_editing(self) -> dict[str, Any]:
        return {"content": self.content, "attachments": self._files(), "view": self._view()}

    def without_file(self) -> "OutgoingMessage":
        reply = self.reply
        too_long = reply.document is not None and len(reply.text) > CONTENT_LIMIT
        text = reply.words("chat.cannot_attach") if too_long else reply.text_with_picture_in_words()
        return OutgoingMessage(reply, text, self.signature)

    def headed(self, line: str) -> "OutgoingMessage":
        return replace(self, text=f"{line}\n{self.text}", signature="")

    @property
    def alt(self) -> str | None:
        return self.reply.picture.alt if self.reply.picture else None

    @property
    def content(self) -> str:
        content = f"**{escape(self.signature)}** · {self.text}" if self.signature else self.text
        content = _visible(content)
        return content if len(content) <= CONTENT_LIMIT else content[: CONTENT_LIMIT - 1] + "…"

    def _mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(user) for user in self.reply.pings]
        roles = [discord.Object(role) for role in (self.reply.pinged_role,) if role]
        return discord.AllowedMentions(everyone=False, users=users, roles=roles, replied_user=False)

    def _view(self) -> discord.ui.View:
        return _view(self.reply.buttons)

    def _files(self) -> list[discord.File]:
        """Fresh for each try, since sending uses a file up."""
        if not self.data:
            return []
        return [discord.File(io.BytesIO(self.data), self.file_name, description=self.alt)]


class MessageBuilder:
    def __init__(self, drawing: DrawingPool) -> None:
        self._drawing = drawing

    async def build(
        self, reply: Reply, *, name: str = "", can_attach: bool = True
    ) -> OutgoingMessage:
        """Never fails: the move is saved by now, so a board that cannot be drawn is told."""
        signature = name if reply.role is Role.BOARD or reply.refused else ""
        signature = signature or reply.signature
        outgoing, picture = OutgoingMessage(reply, reply.text, signature), reply.picture
        if not can_attach:
            return outgoing.without_file()
        if reply.document is not None and len(reply.text) > CONTENT_LIMIT:
            return OutgoingMessage(
                reply, reply.words("chat.attached"), "", "game.txt", reply.document.encode()
            )
        if picture is None or (reply.words.spoken and not reply.for_others):
            return outgoing.without_file()
        try:
            data = await self._drawing.draw(picture.draw)
        except Exception:
            log.exception("A picture could not be drawn")
            data = None
        if data is None:
            return outgoing.without_file()
        return OutgoingMessage(reply, reply.text, signature, picture.name, data)
