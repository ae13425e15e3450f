"""Guilds, channels and messages, and the events that their changes cause."""

import math
from collections import deque
from datetime import UTC, datetime

from cachetools import FIFOCache

from tests.loopback import application, payloads
from tests.loopback.activities import Activities
from tests.loopback.errors import ApiError, Code
from tests.loopback.gateway import DIRECT_MESSAGES, GUILD_MESSAGES, GUILDS, MESSAGE_CONTENT, Gateway
from tests.loopback.limits import CHANNEL_RATE, GLOBAL_RATE, Limits
from tests.loopback.model import Channel, Guild, Permission, Snowflakes, User

_EMBEDDED = 1 << 17
_RECORDS_KEPT = 10_000


class World:
    """`history` is how many messages a channel keeps; older ones count as deleted.

    Each of `watchers` is called with every message that is posted or edited.
    """

    def __init__(
        self,
        *,
        message_content=True,
        shards=1,
        history=200,
        portal=None,
        channel_rate=CHANNEL_RATE,
        global_rate=GLOBAL_RATE,
    ):
        self.portal = portal or application.Portal()
        self.activities = Activities(lambda: self.portal)
        self.limits = Limits(channel_rate, global_rate)
        self.nonces = FIFOCache(_RECORDS_KEPT)
        self.pings = deque(maxlen=_RECORDS_KEPT)
        self.message_content, self.shards, self.history = message_content, shards, history
        self.token = "loopback.bot.token"
        # How many more DMs the bot may open before Discord stops it.
        self.dm_openings_left = math.inf
        self.file_limit = 10 * 2**20
        self.url = None
        self.new_id = Snowflakes()
        self.bot = User(self.new_id(), "FreeCell", bot=True)
        self.users = {self.bot.id: self.bot}
        self.guilds, self.channels, self._dms = [], {}, {}
        self.commands = {}
        self.watchers = []
        self.gateway = Gateway(self)
        self.requests = deque(maxlen=_RECORDS_KEPT)
        self.refused = deque(maxlen=_RECORDS_KEPT)
        self.violations = deque(maxlen=_RECORDS_KEPT)

    @property
    def gateway_url(self):
        return self.url.replace("http", "ws", 1) + "/gateway"

    @property
    def application_flags(self):
        embedded = _EMBEDDED if self.activities.enabled else 0
        return embedded | (application.MESSAGE_CONTENT_LIMITED if self.message_content else 0)

    def enable_activities(self):
        """This gives the application an Entry Point command, `launch`."""
        self.activities.enabled = True
        application.add_entry_point(self)

    def expire_nonces(self):
        self.nonces.clear()

    def age_messages(self, channel):
        """As if an hour had passed for the messages that are in the channel now."""
        channel.old_before = self.new_id()

    def add_guild(self, *, shard=0, has_bot=True, **traits):
        """`traits` are `external_apps` and `locale`."""
        guild = Guild(((len(self.guilds) + 1) * self.shards + shard) << 22, has_bot, **traits)
        self.guilds.append(guild)
        if has_bot:
            self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild, self.bot), GUILDS)
        return guild

    def invite_bot(self, guild):
        """To a guild that was made without it."""
        guild.has_bot, guild.joined_at = True, datetime.now(UTC).isoformat()
        for channel in guild.channels:
            channel.has_bot = True
        joined = payloads.guild(guild, self.bot)
        del joined["unavailable"]
        self.gateway.dispatch(guild, "GUILD_CREATE", joined, GUILDS)

    def remove_guild(self, guild):
        """The bot is kicked. A bot that is offline is not told."""
        guild.has_bot = False
        for channel in guild.channels:
            channel.has_bot = False
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)}, GUILDS)

    def set_available(self, guild, available):
        """An outage begins or ends."""
        guild.available = available
        if available:
            self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild, self.bot), GUILDS)
        else:
            outage = {"id": str(guild.id), "unavailable": True}
            self.gateway.dispatch(guild, "GUILD_DELETE", outage, GUILDS)

    def add_channel(self, guild, permissions=Permission.INVITED, *, forum=False):
        return self._add(
            Channel(self.new_id(), guild, granted=permissions, has_bot=guild.has_bot, forum=forum)
        )

    def add_thread(self, parent, name="thread", thread_id=None, *, private=False):
        thread_id = thread_id or self.new_id()
        return self._add(
            Channel(
                thread_id, parent.guild, parent, name=name, has_bot=parent.has_bot, private=private
            )
        )

    def add_private_chat(self, user):
        """A DM between people, which only a user install reaches."""
        return self._add(Channel(self.new_id(), recipient=user, has_bot=False))

    def dm_with(self, user):
        if user not in self._dms:
            self._dms[user] = self._add(Channel(self.new_id(), recipient=user))
        return self._dms[user]

    def set_permissions(self, channel, permissions, *, announce=True):
        """Without `announce` the bot's cache stays behind, as it does for a moment on Discord."""
        channel.granted = permissions
        if announce:
            self._announce(channel, "UPDATE")

    def archive(self, thread, *, locked=False):
        thread.archived, thread.locked = True, locked
        self._announce(thread, "UPDATE")

    def unarchive(self, thread):
        thread.archived = thread.locked = False
        self._announce(thread, "UPDATE")

    def delete_channel(self, channel, *, announce=True):
        """Its threads go with it, unannounced."""
        for thread in [each for each in channel.guild.channels if each.parent is channel]:
            self.delete_channel(thread, announce=False)
        channel.deleted = True
        channel.guild.channels.remove(channel)
        if announce:
            self._announce(channel, "DELETE")

    def _add(self, channel):
        self.channels[channel.id] = channel
        if channel.guild:
            channel.guild.channels.append(channel)
            self._announce(channel, "CREATE")
        return channel

    def _announce(self, channel, change):
        if channel.has_bot and not channel.shuts_bot_out:
            name = f"{'THREAD' if channel.parent else 'CHANNEL'}_{change}"
            self.gateway.dispatch(channel.guild, name, payloads.channel(channel, self.bot), GUILDS)

    def find_message(self, channel, message_id):
        if channel.deleted:
            raise ApiError(Code.UNKNOWN_CHANNEL)
        if message_id not in channel.by_id:
            raise ApiError(Code.UNKNOWN_MESSAGE)
        return channel.by_id[message_id]

    def store(self, message):
        """Add the message or replace its earlier self, and return its payload."""
        kept = message.channel.by_id
        name = "MESSAGE_UPDATE" if message.id in kept else "MESSAGE_CREATE"
        kept[message.id] = message
        if len(kept) > self.history:
            del kept[next(iter(kept))]
        for watch in self.watchers:
            watch(message)
        payload = payloads.message(message, self)
        self.tell_bot(name, message, payload)
        return payload

    def delete_message(self, message):
        del message.channel.by_id[message.id]
        payload = {"id": str(message.id), "channel_id": str(message.channel.id)}
        self.tell_bot("MESSAGE_DELETE", message, payload)

    def tell_bot(self, name, message, payload):
        channel, guild = message.channel, message.channel.guild
        session = self.gateway.session_for(guild)
        if channel.shuts_bot_out and f"<@{self.bot.id}>" in message.content:
            channel.members.add(self.bot.id)
            self._announce(channel, "CREATE")
        visible = channel.has_bot and Permission.VIEW in channel.permissions
        visible = visible and not channel.shuts_bot_out
        if session is None or message.ephemeral or not visible:
            return
        if guild:
            member = payloads.member(message.author, guild)
            payload = {**payload, "guild_id": str(guild.id), "member": member}
            for_bot = message.author is self.bot or f"<@{self.bot.id}>" in message.content
            if not for_bot and not session.intents & MESSAGE_CONTENT:
                payload |= {"content": "", "attachments": [], "embeds": [], "components": []}
        self.gateway.dispatch(guild, name, payload, GUILD_MESSAGES if guild else DIRECT_MESSAGES)
