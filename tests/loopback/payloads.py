"""The model as Discord's JSON."""

import re

from tests.loopback.model import Permission

_LONG_AGO = "2020-01-01T00:00:00+00:00"
_EVERY_PERMISSION = sum(Permission)
_MENTION = re.compile(r"<@!?([0-9]+)>")
_TEXT, _DM, _PUBLIC_THREAD, _PRIVATE_THREAD, _FORUM = 0, 1, 11, 12, 15
_EVERYONE = int(Permission.INVITED & ~Permission.CREATE_THREADS)
_GRANTED = {
    "manager": Permission.MANAGE_GUILD,
    "starts_threads": Permission.CREATE_THREADS,
    "uses_activities": Permission.USE_ACTIVITIES,
}
_REPLY = 19


def user(person):
    return {
        "id": str(person.id),
        "username": person.name,
        "global_name": person.display_name,
        "discriminator": "0",
        "avatar": None,
        "bot": person.bot,
    }


def member(person, server):
    roles, permissions = [], _everyone(server)
    for role, (trait, granted) in enumerate(_GRANTED.items(), server.id + 1):
        if getattr(person, trait):
            roles.append(str(role))
            permissions |= granted.value
    for held in (each for each in server.roles if person.id in each.holders):
        roles.append(str(held.id))
        permissions |= int(held.permissions)
    return {
        "user": user(person),
        "roles": roles,
        "permissions": str(permissions),
        "joined_at": server.joined_at,
        "communication_disabled_until": "2999-01-01T00:00:00+00:00" if person.timed_out else None,
        "flags": 0,
    }


def _everyone(server):
    return _EVERYONE | (Permission.EXTERNAL_APPS.value if server.external_apps else 0)


def role(server, given):
    return {
        "id": str(given.id),
        "name": "role",
        "permissions": str(int(given.permissions)),
        "mentionable": given.mentionable,
        "position": 1 + len(_GRANTED) + server.roles.index(given),
    }


def guild(server, bot):
    granted = (_everyone(server), *_GRANTED.values())
    roles = {str(role): each for role, each in enumerate(granted, server.id)}
    return {
        "id": str(server.id),
        "name": "Card room",
        "owner_id": str(server.owner),
        "preferred_locale": server.locale,
        "unavailable": False,
        "member_count": server.member_count,
        "members": [member(bot, server)],
        "roles": [
            {"id": role, "name": "role", "permissions": str(int(granted)), "position": position}
            for position, (role, granted) in enumerate(roles.items())
        ]
        + [role(server, each) for each in server.roles],
        "channels": [channel(each, bot) for each in server.channels if not each.parent],
        "threads": [channel(each, bot) for each in server.channels if _is_open_thread(each)],
    }


def _is_open_thread(place):
    return place.parent and not place.archived and not place.shuts_bot_out


def channel(place, bot):
    if place.guild is None:
        return {"id": str(place.id), "type": _DM, "recipients": [user(place.recipient)]}
    common = {"id": str(place.id), "guild_id": str(place.guild.id), "name": place.name}
    if place.parent is None:
        allow = int(place.granted)
        overwrite = {
            "id": str(bot.id),
            "type": 1,
            "allow": str(allow),
            "deny": str(_EVERY_PERMISSION & ~allow),
        }
        hiding = [
            {"id": str(each), "type": 1, "allow": "0", "deny": str(int(Permission.VIEW))}
            for each in place.hidden_from
        ]
        kind = _FORUM if place.forum else _TEXT
        return {
            **common,
            "type": kind,
            "position": 0,
            "permission_overwrites": [overwrite, *hiding],
        }
    return {
        **common,
        "type": _PRIVATE_THREAD if place.private else _PUBLIC_THREAD,
        "parent_id": str(place.parent.id),
        "owner_id": str(bot.id),
        "message_count": len(place.by_id),
        "member_count": 1,
        "thread_metadata": {
            "archived": place.archived,
            "locked": place.locked,
            "auto_archive_duration": 1440,
            "archive_timestamp": _LONG_AGO,
        },
    }


def attachment(file, url):
    return {
        "id": str(file.id),
        "filename": file.filename,
        "size": len(file.data),
        "description": file.alt,
        "url": url,
        "proxy_url": url,
    }


def message(post, world):
    place = post.channel
    folder = f"{world.url}/attachments/{place.id}/{post.id}"
    mentioned = (world.users.get(int(each)) for each in _MENTION.findall(post.content))
    payload = {
        "id": str(post.id),
        "channel_id": str(place.id),
        "type": _REPLY if post.reply_to else 0,
        "author": user(post.author),
        "content": post.content,
        "timestamp": _LONG_AGO,
        "edited_timestamp": _LONG_AGO if post.edits else None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [user(each) for each in mentioned if each],
        "mention_roles": [],
        "attachments": [attachment(file, f"{folder}/{file.id}") for file in post.attachments],
        "embeds": post.embeds,
        "components": post.components,
        "flags": post.flags,
        "nonce": post.nonce,
    }
    if post.reply_to:
        payload["message_reference"] = {
            "message_id": str(post.reply_to),
            "channel_id": str(place.id),
        }
        replied = place.by_id.get(post.reply_to)
        payload["referenced_message"] = replied and message(replied._replace(reply_to=None), world)
    return payload


def interaction(event, kind, data, world):
    place, person = event.channel, event.user
    if place.guild:
        where = {
            "guild_id": str(place.guild.id),
            "guild": {"id": str(place.guild.id), "locale": place.guild.locale, "features": []},
            "guild_locale": place.guild.locale,
            "member": member(person, place.guild),
            "context": 0,
        }
    else:
        where = {"user": user(person), "context": 1 if place.has_bot else 2}
    owners = {"0": where.get("guild_id", "0")} if place.has_bot else {"1": str(person.id)}
    return {
        "id": str(event.id),
        "application_id": str(world.bot.id),
        "type": kind,
        "token": event.token,
        "version": 1,
        "data": data,
        "channel_id": str(place.id),
        "channel": channel(place, world.bot),
        "locale": person.locale,
        "app_permissions": str(int(place.permissions)),
        "attachment_size_limit": world.file_limit,
        "authorizing_integration_owners": owners,
        **where,
    }
