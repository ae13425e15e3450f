"""The things that the fake Discord holds."""

import time
from dataclasses import dataclass, field
from enum import IntFlag
from typing import NamedTuple
from weakref import WeakSet

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
ROW, BUTTON, SELECT, TEXT_INPUT, TEXT_DISPLAY = 1, 2, 3, 4, 10
_DISCORD_EPOCH_MS = 1420070400000


class Permission(IntFlag):
    MANAGE_GUILD = 1 << 5
    VIEW = 1 << 10
    SEND = 1 << 11
    EMBED = 1 << 14
    ATTACH = 1 << 15
    HISTORY = 1 << 16
    CREATE_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38
    INVITED = VIEW | SEND | EMBED | ATTACH | HISTORY | SEND_IN_THREADS


class Snowflakes:
    """Rising ids that carry the time, as discord.py reads it from them."""

    def __init__(self):
        self._last = 0

    def __call__(self):
        self._last = max(self._last + 1, (int(time.time() * 1000) - _DISCORD_EPOCH_MS) << 22)
        return self._last


@dataclass(eq=False)
class User:
    id: int
    name: str
    bot: bool = False
    manager: bool = False
    accepts_dms: bool = True
    locale: str = "en-US"


@dataclass(eq=False)
class Guild:
    """Without `has_bot`, only those who installed the app for themselves can use it here."""

    id: int
    has_bot: bool = True
    channels: list = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Channel:
    """A guild's channel, a thread under `parent`, or a DM with `recipient`."""

    id: int
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    name: str = "general"
    granted: Permission = Permission.INVITED
    has_bot: bool = True
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    by_id: dict = field(default_factory=dict, repr=False)
    listeners: WeakSet = field(default_factory=WeakSet, repr=False)

    @property
    def permissions(self):
        return (self.parent or self).granted

    @property
    def messages(self):
        """Oldest first, with ephemeral ones."""
        return list(self.by_id.values())

    @property
    def bot_messages(self):
        """What everyone in the channel sees of the bot."""
        return [each for each in self.messages if each.author.bot and not each.ephemeral]


class Attachment(NamedTuple):
    id: int
    filename: str
    data: bytes
    alt: str | None = None

    def __repr__(self):
        return f"<{self.filename}, {len(self.data)} bytes, alt={self.alt!r}>"


class Button(NamedTuple):
    label: str | None
    custom_id: str | None
    disabled: bool
    emoji: str | None


class Message(NamedTuple):
    """A message at one moment. An edit makes a new value, so a kept one goes stale."""

    id: int
    channel: Channel
    author: User
    content: str = ""
    components: tuple = ()
    embeds: tuple = ()
    attachments: tuple = ()
    flags: int = 0
    reply_to: int | None = None
    nonce: str | None = None
    allowed_mentions: dict | None = None
    edits: int = 0

    @property
    def ephemeral(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def text(self):
        """The content, with the words of embeds and text components."""
        shown = [part["content"] for part in walk(self.components) if part["type"] == TEXT_DISPLAY]
        embedded = [text for embed in self.embeds for text in embed_texts(embed)]
        return "\n".join(filter(None, [self.content, *embedded, *shown]))

    @property
    def buttons(self):
        return [
            Button(
                part.get("label"),
                part.get("custom_id"),
                part.get("disabled", False),
                (part.get("emoji") or {}).get("name"),
            )
            for part in walk(self.components)
            if part["type"] == BUTTON
        ]


def walk(components):
    for part in components:
        yield part
        yield from walk(part.get("components", ()))
        yield from walk(part[key] for key in ("accessory", "component") if key in part)


def embed_texts(embed):
    fields = (each[key] for each in embed.get("fields", ()) for key in ("name", "value"))
    yield from (embed.get("title", ""), embed.get("description", ""), *fields)
    yield from (embed.get("footer", {}).get("text", ""), embed.get("author", {}).get("name", ""))
