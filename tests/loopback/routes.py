"""The REST routes that take the bot's token."""

from tests.loopback import bodies, payloads, sizes
from tests.loopback.errors import ApiError, Code
from tests.loopback.model import Message, Permission


def me(world, body):
    return payloads.user(world.bot)


def application(world, body):
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": payloads.user(world.bot),
        "verify_key": "",
        "flags": world.application_flags,
    }


def gateway(world, body):
    limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": world.gateway_url, "shards": world.shards, "session_start_limit": limit}


def list_commands(world, body):
    return list(world.commands.values())


def sync_commands(world, body):
    sizes.check_commands(body.json)
    world.commands = {
        each["name"]: {**each, "id": str(world.new_id()), "application_id": str(world.bot.id)}
        for each in body.json
    }
    return list_commands(world, body)


def get_user(world, body, user_id):
    return payloads.user(_user(world, user_id))


def create_dm(world, body):
    return payloads.channel(world.dm_with(_user(world, body.json["recipient_id"])), world.bot)


def get_channel(world, body, channel_id):
    return payloads.channel(_channel(world, channel_id), world.bot)


def typing(world, body, channel_id):
    _channel(world, channel_id)


def create_message(world, body, channel_id):
    channel, fields = _channel(world, channel_id), body.json
    if channel.recipient and not channel.recipient.accepts_dms:
        raise ApiError(Code.CANNOT_DM)
    if channel.locked:
        raise ApiError(Code.THREAD_LOCKED)
    bodies.need(channel, Permission.SEND_IN_THREADS if channel.parent else Permission.SEND)
    nonce = str(fields["nonce"]) if "nonce" in fields else None
    if nonce and fields.get("enforce_nonce"):
        for earlier in channel.by_id.values():
            if earlier.nonce == nonce:
                return payloads.message(earlier, world)
    reply_to = _reply_target(channel, fields.get("message_reference"))
    blank = Message(world.new_id(), channel, world.bot, reply_to=reply_to, nonce=nonce)
    message = bodies.written(blank, body, world)
    if channel.archived:
        world.unarchive(channel)
    for exchange in channel.listeners:
        if reply_to in {None, exchange.message.id}:
            exchange.deliver(message)
    return world.store(message)


def get_message(world, body, channel_id, message_id):
    message = _message(world, channel_id, message_id)
    bodies.need(message.channel, Permission.HISTORY)
    return payloads.message(message, world)


def edit_message(world, body, channel_id, message_id):
    return world.store(bodies.edited(_own_message(world, channel_id, message_id), body, world))


def delete_message(world, body, channel_id, message_id):
    message = _own_message(world, channel_id, message_id)
    if message.channel.archived:
        raise ApiError(Code.THREAD_ARCHIVED)
    world.delete_message(message)


def create_thread(world, body, channel_id, message_id):
    channel = _channel(world, channel_id)
    if channel.guild is None or channel.parent:
        raise ApiError(Code.WRONG_CHANNEL_TYPE)
    bodies.need(channel, Permission.CREATE_THREADS)
    sizes.require(1 <= len(body.json["name"]) <= 100, "the thread's name")
    thread_id = message_id and _message(world, channel_id, message_id).id
    return payloads.channel(world.add_thread(channel, body.json["name"], thread_id), world.bot)


def _user(world, user_id):
    if int(user_id) not in world.users:
        raise ApiError(Code.UNKNOWN_USER)
    return world.users[int(user_id)]


def _channel(world, channel_id):
    channel = world.channels.get(int(channel_id))
    if channel is None or channel.deleted:
        raise ApiError(Code.UNKNOWN_CHANNEL)
    if not channel.has_bot or Permission.VIEW not in channel.permissions:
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
    sizes.require(not reference.get("fail_if_not_exists", True), "a reply to a deleted message")
    return None


_MESSAGE = r"/channels/(\d+)/messages/(\d+)"
ROUTES = (
    (r"POST /channels/(\d+)/messages", create_message),
    (f"DELETE {_MESSAGE}", delete_message),
    (f"PATCH {_MESSAGE}", edit_message),
    (f"GET {_MESSAGE}", get_message),
    (r"POST /channels/(\d+)(?:/messages/(\d+))?/threads", create_thread),
    (r"POST /channels/(\d+)/typing", typing),
    (r"GET /channels/(\d+)", get_channel),
    (r"POST /users/@me/channels", create_dm),
    (r"GET /users/@me", me),
    (r"GET /users/(\d+)", get_user),
    (r"GET (?:/oauth2)?/applications/@me", application),
    (r"GET /gateway/bot", gateway),
    (r"GET /applications/\d+/commands", list_commands),
    (r"PUT /applications/\d+/commands", sync_commands),
)
