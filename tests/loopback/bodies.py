"""A request's JSON and files, and the message that they make."""

import re
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple
from urllib.parse import parse_qsl

import orjson

from tests.loopback import validation
from tests.loopback.errors import ApiError, Code
from tests.loopback.model import COMPONENTS_V2, EPHEMERAL, LOADING, Attachment, Permission, media

_PART_NAME = re.compile(rb'\bname="([^"]*)"(?:; filename="([^"]*)")?')
_MENTION = re.compile(r"<@!?(\d+)>|<@(&\d+)>|@(?:everyone|here)")
_UPLOADED = "attachment://"


class Body(NamedTuple):
    """`files` maps the N of each `files[N]` to its name and bytes."""

    json: dict | list
    files: dict
    query: Mapping
    form: Mapping = MappingProxyType({})


def parse(content_type, raw, query):
    """Split the bytes by hand: aiohttp's streaming reader would be a load test's bottleneck."""
    if content_type == "application/x-www-form-urlencoded":
        return Body({}, {}, query, dict(parse_qsl(raw.decode())))
    if not content_type.startswith("multipart/"):
        return Body(orjson.loads(raw) if raw else {}, {}, query)
    boundary = content_type.partition("boundary=")[2].strip('"').encode()
    fields, files = {}, {}
    for part in raw.split(b"--" + boundary)[1:-1]:
        end = part.index(b"\r\n\r\n")
        name, filename = _PART_NAME.search(part, 0, end).groups()
        content = part[end + 4 : -2]
        if name == b"payload_json":
            fields = orjson.loads(content)
        else:
            files[int(name.removeprefix(b"files[").removesuffix(b"]"))] = filename.decode(), content
    return Body(fields, files, query)


def need(channel, permission):
    if permission not in channel.permissions:
        raise ApiError(Code.MISSING_PERMISSIONS, permission.name)


def need_for_files(channel, body):
    """Only with the bot's token: an interaction's reply may attach files anyway."""
    if body.files:
        need(channel, Permission.ATTACH)


def written(message, body, world):
    """The message with the body's fields set, once it has passed Discord's checks."""
    fields = body.json
    if body.files and message.channel.guild and message.channel.guild.uploads_limited:
        raise ApiError(Code.UPLOADS_LIMITED)
    if fields.get("embeds") and not message.ephemeral:
        need(message.channel, Permission.EMBED)
    changes = {key: tuple(fields[key] or ()) for key in ("components", "embeds") if key in fields}
    if "content" in fields:
        changes["content"] = fields["content"] or ""
    flags = (fields.get("flags") or 0) & ~EPHEMERAL | message.flags & (EPHEMERAL | COMPONENTS_V2)
    message = message._replace(
        attachments=_attachments(message, body, world),
        flags=flags & ~LOADING,
        allowed_mentions=fields.get("allowed_mentions"),
        **changes,
    )
    if message.flags & COMPONENTS_V2:
        message = message._replace(attachments=_shown(message))
    validation.check_message(message, world.file_limit)
    return message


def posted(blank, body, world, default_mentions):
    """A new message, with those whom it notifies."""
    message = written(blank, body, world)
    allowed = message.allowed_mentions
    allowed = {"parse": default_mentions} if allowed is None else allowed
    parse, pinged = allowed.get("parse") or (), set()
    if not (parse or allowed.get("users") or allowed.get("roles") or message.reply_to):
        return message
    for user, role in _MENTION.findall(message._replace(embeds=()).text):
        kind, name = ("users", user) if user else ("roles", role[1:]) if role else ("everyone", "")
        if kind in parse or name in map(str, allowed.get(kind) or ()):
            pinged.add(int(user) if user else role or kind)
    if message.reply_to and allowed.get("replied_user", message.allowed_mentions is None):
        pinged.add(message.channel.by_id[message.reply_to].author.id)
    if message.ephemeral or not pinged:
        return message
    message = message._replace(pinged=frozenset(pinged))
    world.pings.extend((each, message) for each in pinged)
    return message


def _shown(message):
    """Components V2 show only the files that they name, with the alt text given there."""
    files, shown = {_UPLOADED + file.filename: file for file in message.attachments}, []
    for url, alt in media(message.components):
        if url.startswith(_UPLOADED):
            validation.require(url in files, f"{url} is not attached")
            shown.append(files[url]._replace(alt=alt))
    return tuple(shown)


def edited(message, body, world):
    if message.channel.archived:
        raise ApiError(Code.THREAD_ARCHIVED)
    return written(message._replace(edits=message.edits + 1), body, world)


def _attachments(message, body, world):
    """An edit keeps the old files unless it has a list that leaves them out."""
    listed = {int(each["id"]): each for each in body.json.get("attachments") or ()}
    keeps_all = "attachments" not in body.json
    kept = [file for file in message.attachments if keeps_all or file.id in listed]
    added = [
        Attachment(world.new_id(), name, data, listed.get(index, {}).get("description"))
        for index, (name, data) in body.files.items()
    ]
    return (*kept, *added)
