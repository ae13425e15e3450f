"""An interaction's life: its deadline, its one callback, and its token's later requests."""

import asyncio
import time
import weakref
from collections import OrderedDict

from tests.loopback import bodies, payloads, validation
from tests.loopback.errors import ApiError, Code, Refusal
from tests.loopback.model import EPHEMERAL, LOADING, Message

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL_SUBMIT = 2, 3, 4, 5
_REPLY, _DEFER, _DEFER_UPDATE, _UPDATE, _CHOICES, _MODAL = range(4, 10)
_LAUNCH = 12
_TOKEN_SECONDS = 15 * 60
_TOKENS_KEPT = 30_000
_USER_INSTALL_FOLLOW_UPS = 5


class Interaction:
    """It holds ids and a weak reference, so that old tokens keep no pictures alive."""

    def __init__(self, interaction_id, kind, user, channel, source_id, exchange):
        self.id, self.kind, self.user, self.channel = interaction_id, kind, user, channel
        self.token = f"token-{interaction_id}"
        self.source_id, self.original_id = source_id, None
        self.created = time.monotonic()
        self.acknowledged_after = None
        self.expired = False
        self.follow_ups = []
        self.alarm = None
        self._exchange = weakref.ref(exchange)

    def deliver(self, answer):
        if exchange := self._exchange():
            exchange.deliver(answer)

    def allows(self, response):
        if self.kind == AUTOCOMPLETE:
            return response == _CHOICES
        if response in {_UPDATE, _DEFER_UPDATE}:
            return self.source_id is not None
        return response in {_REPLY, _DEFER, _LAUNCH} or (
            response == _MODAL and self.kind != MODAL_SUBMIT
        )


class Interactions:
    """`deadline` is the seconds allowed for the callback."""

    def __init__(self, world):
        self._world = world
        self._by_token = OrderedDict()
        self.deadline = 3.0
        message = r"/webhooks/\d+/([^/]+)/messages/(@original|\d+)"
        self.routes = (
            (r"POST /interactions/\d+/([^/]+)/callback", self._callback),
            (f"PATCH {message}", self._edit),
            (f"DELETE {message}", self._delete),
            (f"GET {message}", self._get),
            (r"POST /webhooks/\d+/([^/]+)", self._follow_up),
        )

    def begin(self, kind, user, channel, source_id, exchange):
        event = Interaction(self._world.new_id(), kind, user, channel, source_id, exchange)
        event.alarm = asyncio.get_running_loop().call_later(self.deadline, self._missed, event)
        self._by_token[event.token] = event
        if len(self._by_token) > _TOKENS_KEPT:
            self._by_token.popitem(last=False)
        return event

    def expire_tokens(self):
        """As if fifteen minutes had passed for every interaction so far."""
        for event in self._by_token.values():
            event.expired = True

    def close(self):
        for event in self._by_token.values():
            event.alarm.cancel()

    def _missed(self, event):
        detail = f"not acknowledged in {self.deadline} s"
        self._world.violations.append(
            Refusal(f"interaction {event.id}", 0, Code.UNKNOWN_INTERACTION, detail)
        )

    def _callback(self, world, body, token):
        event = self._by_token.get(token)
        if event and event.acknowledged_after is not None:
            raise ApiError(Code.ALREADY_ACKNOWLEDGED)
        if event is None or event.expired or time.monotonic() - event.created > self.deadline:
            raise ApiError(Code.UNKNOWN_INTERACTION)
        response = body.json["type"]
        validation.require(
            event.allows(response), f"response {response} to interaction {event.kind}"
        )
        message = self._respond(event, response, body._replace(json=body.json.get("data") or {}))
        event.acknowledged_after = time.monotonic() - event.created
        event.alarm.cancel()
        summary, resource = {"id": str(event.id), "type": event.kind}, {"type": response}
        if response == _LAUNCH:
            instance = world.activities.join(event.channel, event.user)
            summary["activity_instance_id"], resource["activity_instance"] = (
                instance,
                {"id": instance},
            )
        if message:
            event.original_id = message.id
            resource["message"] = self._publish(event, message)
            summary |= {
                "response_message_id": str(message.id),
                "response_message_loading": response == _DEFER,
                "response_message_ephemeral": message.ephemeral,
            }
        return {"interaction": summary, "resource": resource}

    def _respond(self, event, response, body):
        world = self._world
        if response == _UPDATE:
            return bodies.edited(world.find_message(event.channel, event.source_id), body, world)
        if response == _REPLY:
            return bodies.posted(self._blank(event, body), body, world, ["users"])
        if response == _DEFER:
            blank = self._blank(event, body)
            return blank._replace(flags=blank.flags | LOADING)
        if response == _LAUNCH:
            if world.activities.opens_for(event.user, event.channel):
                event.deliver(world.activities.join(event.channel, event.user))
            else:
                # The bot is not told, and cannot answer again. The member sees Discord's own error.
                world.violations.append(Refusal("launch", 204, 0, "refused in the client"))
                event.deliver("Discord's own error")
        elif response == _DEFER_UPDATE:
            event.original_id = event.source_id
        elif response == _CHOICES:
            validation.check_choices(body.json["choices"])
            event.deliver(body.json["choices"])
        else:
            validation.check_modal(body.json)
            event.deliver(body.json)
        return None

    def _blank(self, event, body):
        if event.channel.deleted:
            raise ApiError(Code.UNKNOWN_CHANNEL)
        flags = (body.json.get("flags") or 0) & EPHEMERAL
        guild = event.channel.guild
        if guild and not (guild.has_bot or guild.external_apps):
            flags = EPHEMERAL
        if event.channel.locked and not flags:
            raise ApiError(Code.THREAD_LOCKED)
        return Message(self._world.new_id(), event.channel, self._world.bot, flags=flags)

    def _publish(self, event, message):
        if event.channel.archived and not message.ephemeral:
            self._world.unarchive(event.channel)
        if not message.flags & LOADING:
            event.deliver(message)
        return self._world.store(message)

    def _live(self, token):
        event = self._by_token.get(token)
        if event is None or event.acknowledged_after is None:
            raise ApiError(Code.UNKNOWN_WEBHOOK)
        if event.expired or time.monotonic() - event.created > _TOKEN_SECONDS:
            raise ApiError(Code.INVALID_WEBHOOK_TOKEN)
        return event

    def _message(self, event, name):
        message_id = event.original_id if name == "@original" else int(name)
        if message_id != event.original_id and message_id not in event.follow_ups:
            raise ApiError(Code.UNKNOWN_MESSAGE, "not this token's")
        return self._world.find_message(event.channel, message_id)

    def _get(self, world, body, token, name):
        return payloads.message(self._message(self._live(token), name), world)

    def _edit(self, world, body, token, name):
        event = self._live(token)
        return self._publish(event, bodies.edited(self._message(event, name), body, world))

    def _delete(self, world, body, token, name):
        world.delete_message(self._message(self._live(token), name))

    def _follow_up(self, world, body, token):
        event = self._live(token)
        original = event.channel.by_id.get(event.original_id)
        # The first follow-up fills a deferred reply, and cannot change who sees it.
        if original and original.flags & LOADING:
            return self._edit(world, body, token, "@original")
        if not event.channel.has_bot and len(event.follow_ups) >= _USER_INSTALL_FOLLOW_UPS:
            raise ApiError(Code.TOO_MANY_FOLLOW_UPS)
        message = bodies.posted(self._blank(event, body), body, world, ["users"])
        event.follow_ups.append(message.id)
        return self._publish(event, message)
