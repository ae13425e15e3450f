"""The REST routes that take the bot's token."""

import time

from tests.loopback import bodies, payloads, validation
from tests.loopback.errors import ApiError, Code
from tests.loopback.model import Message, Permission, walk

# Discord says "a few minutes".
_NONCE_SECONDS = 120


def me(world, body):
    return payloads.user(world.bot)


def gateway(world, body):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": world.gateway_url, "shards": world.shards, "session_start_limit": limit}


def list_guilds(world, body):
    after, most = int(body.query.get("after", 0)), int(body.query.get("limit", 200))
    joined = sorted(guild.id for guild in world.guilds if guild.has_bot and guild.id > after)
    return [{"id": str(guild_id), "name": "Card room"} for guild_id in joined[:most]]


def get_guild(world, body, guild_id):
    return payloads.guild(_guild(world, guild_id), world.bot)


def get_member(world, body, guild_id, user_id):
    guild, user = _guild(world, guild_id), _user(world, user_id)
    if user.id in guild.departed:
        raise ApiError(Code.UNKNOWN_MEMBER)
    return payloads.member(user, guild)


def add_role(world, body, guild_id, user_id, role_id):
    _role_to_change(world, guild_id, user_id, role_id).holders.add(int(user_id))


def remove_role(world, body, guild_id, user_id, role_id):
    _role_to_change(world, guild_id, user_id, role_id).holders.discard(int(user_id))


def _role_to_change(world, guild_id, user_id, role_id):
    """It takes Manage Roles, and a higher role."""
    get_member(world, None, guild_id, user_id)
    roles = _guild(world, guild_id).roles
    (role,) = (each for each in roles if each.id == int(role_id))
    own = [each for each in roles if world.bot.id in each.holders]
    may = any(each.permissions & Permission.MANAGE_ROLES for each in own)
    if not (may and roles.index(own[-1]) > roles.index(role)):
        raise ApiError(Code.MISSING_PERMISSIONS)
    return role


def get_user(world, body, user_id):
    return payloads.user(_user(world, user_id))


def create_dm(world, body):
    if world.dm_openings_left <= 0:
        raise ApiError(Code.OPENING_DMS_TOO_FAST)
    world.dm_openings_left -= 1
    return payloads.channel(world.dm_with(_user(world, body.json["recipient_id"])), world.bot)


def get_channel(world, body, channel_id):
    return payloads.channel(_channel(world, channel_id), world.bot)


def typing(world, body, channel_id):
    _channel(world, channel_id)


def create_message(world, body, channel_id):
    channel, fields = _channel(world, channel_id), body.json
    if channel.recipient and not channel.recipient.accepts_dms:
        raise ApiError(Code.CANNOT_DM)
    if channel.forum:
        raise ApiError(Code.NOT_A_TEXT_CHANNEL)
    if channel.locked:
        raise ApiError(Code.THREAD_LOCKED)
    bodies.need(channel, Permission.SEND_IN_THREADS if channel.parent else Permission.SEND)
    bodies.need_for_files(channel, body)
    nonce = str(fields["nonce"]) if "nonce" in fields else None
    if nonce and fields.get("enforce_nonce"):
        # A nonce belongs to its author, whatever the channel.
        sent, payload = world.nonces.get(nonce, (None, None))
        if payload and time.monotonic() - sent < _NONCE_SECONDS:
            return payload
    reply_to = _reply_target(channel, fields.get("message_reference"))
    blank = Message(world.new_id(), channel, world.bot, reply_to=reply_to, nonce=nonce)
    message = bodies.posted(blank, body, world, ["users", "roles", "everyone"])
    if channel.archived:
        world.unarchive(channel)
    for exchange in channel.listeners:
        if reply_to in {None, exchange.message.id}:
            exchange.deliver(message)
    payload = world.store(message)
    if nonce:
        world.nonces[nonce] = time.monotonic(), payload
    return payload


def get_message(world, body, channel_id, message_id):
    message = _message(world, channel_id, message_id)
    bodies.need(message.channel, Permission.HISTORY)
    return payloads.message(message, world)


def list_messages(world, body, channel_id):
    """Without the permission Discord gives none, and no error. The newest comes first."""
    channel, after = _channel(world, channel_id), int(body.query.get("after", 0))
    found = [each for each in channel.messages if each.id > after and not each.ephemeral]
    if Permission.HISTORY not in channel.permissions:
        return []
    return [payloads.message(each, world) for each in found[: int(body.query["limit"])][::-1]]


def edit_message(world, body, channel_id, message_id):
    message = _own_message(world, channel_id, message_id)
    channel = message.channel
    if message.id < channel.old_before and (seconds := world.limits.wait_for_old_edit(channel)):
        raise ApiError(Code.TOO_MANY_OLD_EDITS, retry_after=seconds)
    bodies.need_for_files(channel, body)
    message = bodies.edited(message, body, world)
    custom_ids = " ".join(part.get("custom_id", "") for part in walk(message.components))
    for exchange in channel.listeners:
        if str(exchange.message.author.id) in custom_ids:
            exchange.deliver(message)
    return world.store(message)


def delete_message(world, body, channel_id, message_id):
    message = _own_message(world, channel_id, message_id)
    if message.channel.archived:
        raise ApiError(Code.THREAD_ARCHIVED)
    world.delete_message(message)


def create_thread(world, body, channel_id, message_id):
    channel = _channel(world, channel_id)
    if channel.guild is None or channel.parent:
        raise ApiError(Code.WRONG_CHANNEL_TYPE)
    validation.require(not channel.forum, "a forum's thread needs a first message")
    bodies.need(channel, Permission.CREATE_THREADS)
    validation.require(1 <= len(body.json["name"]) <= 100, "the thread's name")
    thread_id = message_id and _message(world, channel_id, message_id).id
    return payloads.channel(world.add_thread(channel, body.json["name"], thread_id), world.bot)


def add_thread_member(world, body, channel_id, user_id):
    thread = _channel(world, channel_id)
    if thread.parent is None:
        raise ApiError(Code.WRONG_CHANNEL_TYPE)
    if thread.archived:
        raise ApiError(Code.THREAD_ARCHIVED)
    bodies.need(thread, Permission.SEND_IN_THREADS)
    thread.members.add(_user(world, user_id).id)


def get_thread_member(world, body, channel_id, user_id):
    if int(user_id) not in _channel(world, channel_id).members:
        raise ApiError(Code.UNKNOWN_MEMBER)
    joined = "2020-01-01T00:00:00+00:00"
    return {"id": channel_id, "user_id": user_id, "join_timestamp": joined, "flags": 0}


def _guild(world, guild_id):
    for guild in world.guilds:
        if guild.id == int(guild_id) and guild.has_bot:
            return guild
    raise ApiError(Code.UNKNOWN_GUILD)


def _user(world, user_id):
    if int(user_id) not in world.users:
        raise ApiError(Code.UNKNOWN_USER)
    return world.users[int(user_id)]


def _channel(world, channel_id):
    channel = world.channels.get(int(channel_id))
    if channel is None or channel.deleted:
        raise ApiError(Code.UNKNOWN_CHANNEL)
    if not channel.has_bot or channel.shuts_bot_out or Permission.VIEW not in channel.permissions:
        raise ApiError(Code.MISSING_ACCESS)
    return channel


def _message(world, channel_id, message_id):
    message = world.find_message(_channel(world, channel_id), int(message_id))
    if message.ephemeral:
        raise ApiError(Code.UNKNOWN_MESSAGE, "ephemeral")
    return message


def _own_message(world, channel_id, message_id):
    message = _message(world, channel_id, message_id)
    if message.author is not world.bot:
        raise ApiError(Code.NOT_THE_AUTHOR)
    return message


def _reply_target(channel, reference):
    if not reference:
        return None
    if Permission.HISTORY not in channel.permissions:
        raise ApiError(Code.NO_HISTORY)
    if int(reference["message_id"]) in channel.by_id:
        return int(reference["message_id"])
    validation.require(
        not reference.get("fail_if_not_exists", True), "a reply to a deleted message"
    )
    return None


_MESSAGE = r"/channels/(\d+)/messages/(\d+)"
ROUTES = (
    (r"POST /channels/(\d+)/messages", create_message),
    (r"GET /channels/(\d+)/messages", list_messages),
    (f"DELETE {_MESSAGE}", delete_message),
    (f"PATCH {_MESSAGE}", edit_message),
    (f"GET {_MESSAGE}", get_message),
    (r"POST /channels/(\d+)(?:/messages/(\d+))?/threads", create_thread),
    (r"POST /channels/(\d+)/typing", typing),
    (r"GET /channels/(\d+)", get_channel),
    (r"POST /users/@me/channels", create_dm),
    (r"GET /users/@me", me),
    (r"GET /users/(\d+)", get_user),
    (r"GET /users/@me/guilds", list_guilds),
    (r"GET /guilds/(\d+)", get_guild),
    (r"GET /guilds/(\d+)/members/(\d+)", get_member),
    (r"PUT /guilds/(\d+)/members/(\d+)/roles/(\d+)", add_role),
    (r"DELETE /guilds/(\d+)/members/(\d+)/roles/(\d+)", remove_role),
    (r"PUT /channels/(\d+)/thread-members/(\d+)", add_thread_member),
    (r"GET /channels/(\d+)/thread-members/(\d+)", get_thread_member),
    (r"GET /gateway/bot", gateway),
)
