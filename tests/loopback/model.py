"""The things that the fake Discord holds."""

import time
from dataclasses import dataclass, field
from enum import IntFlag
from typing import NamedTuple
from weakref import WeakSet

EPHEMERAL = 1 << 6
LOADING = 1 << 7
COMPONENTS_V2 = 1 << 15
ROW, BUTTON, SELECT, TEXT_INPUT = 1, 2, 3, 4
SECTION, TEXT_DISPLAY, THUMBNAIL, GALLERY, FILE, SEPARATOR, CONTAINER = 9, 10, 11, 12, 13, 14, 17
_DISCORD_EPOCH_MS = 1420070400000


class Permission(IntFlag):
    MANAGE_GUILD = 1 << 5
    VIEW = 1 << 10
    SEND = 1 << 11
    EMBED = 1 << 14
    ATTACH = 1 << 15
    HISTORY = 1 << 16
    MANAGE_ROLES = 1 << 28
    CREATE_THREADS = 1 << 35
    SEND_IN_THREADS = 1 << 38
    USE_ACTIVITIES = 1 << 39
    EXTERNAL_APPS = 1 << 50
    INVITED = VIEW | SEND | EMBED | ATTACH | HISTORY | CREATE_THREADS | SEND_IN_THREADS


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
    starts_threads: bool = True
    uses_activities: bool = True
    timed_out: bool = False
    accepts_dms: bool = True
    locale: str = "en-US"
    display_name: str | None = None


@dataclass(eq=False)
class Guild:
    """Without `has_bot`, only those who installed the app for themselves can use it here.

    Without `external_apps` as well, every reply to them is made ephemeral. Everyone is a member
    but the users whose ids are in `departed`.
    """

    id: int
    has_bot: bool = True
    external_apps: bool = True
    locale: str = "en-US"
    available: bool = True
    uploads_limited: bool = False
    owner: int = 1
    member_count: int = 5
    # When the bot was added.
    joined_at: str = "2020-01-01T00:00:00+00:00"
    departed: set = field(default_factory=set, repr=False)
    # Beyond those that players' traits stand for, the lowest first.
    roles: list = field(default_factory=list, repr=False)
    channels: list = field(default_factory=list, repr=False)


@dataclass(eq=False)
class Role:
    """The bot sees a change to a role, other than to its holders, only when it next connects."""

    id: int
    permissions: int = 0
    mentionable: bool = False
    holders: set = field(default_factory=set)


@dataclass(eq=False)
class Channel:
    """A guild's channel or forum, a thread under `parent`, or a DM with `recipient`."""

    id: int
    guild: Guild | None = None
    parent: "Channel | None" = None
    recipient: User | None = None
    name: str = "general"
    granted: Permission = Permission.INVITED
    has_bot: bool = True
    forum: bool = False
    # A private thread has the bot only once it is added, but its interactions arrive anyway.
    private: bool = False
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    # Messages with a lower id count as over an hour old.
    old_before: int = 0
    members: set = field(default_factory=set, repr=False)
    # The ids of users who may not view it.
    hidden_from: set = field(default_factory=set, repr=False)
    by_id: dict = field(default_factory=dict, repr=False)
    listeners: WeakSet = field(default_factory=WeakSet, repr=False)

    @property
    def shuts_bot_out(self):
        return self.private and not self.members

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


class Menu(NamedTuple):
    """A string select. `options` maps each label to its value."""

    placeholder: str | None
    custom_id: str
    disabled: bool
    options: dict
    most: int


class Message(NamedTuple):
    """A message at one moment. An edit makes a new value, so a kept one goes stale.

    `pinged` has those whom it notified when it was posted: user ids, "everyone", and "&ID" for a
    role. An edit notifies nobody.
    """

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
    pinged: frozenset = frozenset()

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

    @property
    def menus(self):
        return [
            Menu(
                part.get("placeholder"),
                part["custom_id"],
                part.get("disabled", False),
                {option["label"]: option["value"] for option in part["options"]},
                part.get("max_values", 1),
            )
            for part in walk(self.components)
            if part["type"] == SELECT
        ]


def walk(components):
    for part in components:
        yield part
        if "components" in part:
            yield from walk(part["components"])
        if inner := part.get("accessory") or part.get("component"):
            yield inner


def media(components):
    """The address and alt text of each picture or file that Components V2 show."""
    for part in walk(components):
        if part["type"] in {GALLERY, THUMBNAIL, FILE}:
            for item in part.get("items", [part]):
                yield (item.get("media") or item["file"])["url"], item.get("description")


def embed_texts(embed):
    fields = (each[key] for each in embed.get("fields", ()) for key in ("name", "value"))
    yield from (embed.get("title", ""), embed.get("description", ""), *fields)
    yield from (embed.get("footer", {}).get("text", ""), embed.get("author", {}).get("name", ""))
