"""What a person does in Discord, and the bot's answers to it."""

import asyncio
from collections import deque

from tests.loopback import payloads
from tests.loopback.interactions import AUTOCOMPLETE, COMMAND, COMPONENT, MODAL_SUBMIT
from tests.loopback.model import BUTTON, ROW, SELECT, TEXT_INPUT, Attachment, Message, walk

_SUBCOMMANDS = {1, 2}
_USER, _CHANNEL, _ATTACHMENT = 6, 7, 11
_ROLE, _LABEL = 8, 18


class Exchange:
    """One act of a player's, already sent. Each `await` gives the bot's next answer to it.

    An answer is a Message, the JSON of a modal or of autocomplete choices, or the id of a launched
    Activity's instance; deferring is none.
    A typed `message` is answered by any new message of the bot's in that channel, unless it is a
    reply to another, and by an edit there whose buttons carry the player's id. `repeat()`
    delivers the act's event again.
    """

    def __init__(self):
        self.message = self.interaction = self.repeat = None
        self.unread = deque(maxlen=100)
        self._arrived = asyncio.Event()

    def deliver(self, answer):
        self.unread.append(answer)
        self._arrived.set()

    async def answer(self, seconds=20):
        async with asyncio.timeout(seconds):
            while not self.unread:
                self._arrived.clear()
                await self._arrived.wait()
        return self.unread.popleft()

    def __await__(self):
        return self.answer().__await__()


class Player:
    def __init__(self, server, user):
        self._server, self.user = server, user

    @property
    def id(self):
        return self.user.id

    @property
    def dm(self):
        return self._server.dm_with(self.user)

    def say(self, channel, text, files=None, reply_to=None):
        """Type a message; `files` maps names to bytes."""
        if channel.forum:
            raise LookupError("a forum holds only threads")
        server, exchange = self._server, Exchange()
        attached = tuple(Attachment(server.new_id(), *file) for file in (files or {}).items())
        message = Message(server.new_id(), channel, self.user, text, attachments=attached)
        message = message._replace(reply_to=reply_to and reply_to.id)
        if channel.archived and not channel.locked:
            server.unarchive(channel)
        channel.listeners.add(exchange)
        payload = server.store(message)
        exchange.message = message
        exchange.repeat = lambda: server.tell_bot("MESSAGE_CREATE", message, payload)
        return exchange

    def slash(self, channel, command, /, **options):
        """Use a synced command, such as `"settings daily"`. A file is `(name, bytes)`."""
        return self._interact(COMMAND, channel, self._command(channel, command, options))

    def autocomplete(self, channel, command, /, **options):
        """The last option is the one being typed."""
        data = self._command(channel, command, options, focused=list(options)[-1])
        return self._interact(AUTOCOMPLETE, channel, data)

    def click(self, message, name):
        """Press the button with this label, custom id or emoji, on a copy that may be stale."""
        for button in message.buttons:
            if name in {button.label, button.custom_id, button.emoji} and not button.disabled:
                return self.press(message, button.custom_id)
        raise LookupError(f"no enabled button {name!r} among {message.buttons}")

    def press(self, message, custom_id):
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return self._interact(COMPONENT, message.channel, data, message)

    def select(self, message, *names):
        """Choose the options with these labels or values, from the menu that offers them."""
        for menu in message.menus:
            values = [menu.options.get(name, name) for name in names]
            offered = set(values) <= set(menu.options.values())
            if offered and not menu.disabled and len(values) <= menu.most:
                data = {"component_type": SELECT, "custom_id": menu.custom_id, "values": values}
                return self._interact(COMPONENT, message.channel, data, message)
        raise LookupError(f"no enabled menu offers {names} among {message.menus}")

    def submit(self, channel, modal, *texts, message=None):
        """Fill a modal's inputs in order. `message` is the one whose button opened it."""
        rows = []
        for row, text in zip(modal["components"], texts, strict=True):
            field = next(part for part in walk([row]) if part["type"] == TEXT_INPUT)
            filled = {"type": TEXT_INPUT, "custom_id": field["custom_id"], "value": text}
            labelled = {"type": _LABEL, "component": filled}
            rows.append({"type": ROW, "components": [filled]} if row["type"] == ROW else labelled)
        data = {"custom_id": modal["custom_id"], "components": rows}
        return self._interact(MODAL_SUBMIT, channel, data, message)

    def _interact(self, kind, channel, data, message=None):
        server, exchange = self._server, Exchange()
        event = server.interactions.begin(
            kind, self.user, channel, message and message.id, exchange
        )
        payload = payloads.interaction(event, kind, data, server)
        if message:
            payload["message"] = payloads.message(message, server)

        def send():
            # With an endpoint URL, Discord posts interactions there instead.
            if not server.portal.interactions_endpoint_url:
                server.gateway.dispatch(channel.guild, "INTERACTION_CREATE", payload)

        exchange.interaction, exchange.repeat = event, send
        send()
        return exchange

    def _command(self, channel, command, options, focused=None):
        name, *subcommands = command.split()
        spec = self._server.commands[name]
        if not channel.has_bot and 1 not in (spec.get("integration_types") or ()):
            raise LookupError(f"/{name} is not offered to user installs")
        data = level = {"id": spec["id"], "name": name, "type": spec["type"], "resolved": {}}
        for word in subcommands:
            spec = _options(spec)[word]
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        offered = _options(spec)
        for key, option in offered.items():
            needed = option.get("required") and key not in options and not focused
            if needed or option["type"] in _SUBCOMMANDS:
                raise LookupError(f"/{command} needs {key}")
        level["options"] = [
            {
                "name": key,
                "type": offered[key]["type"],
                "value": self._value(offered[key], value, data["resolved"]),
                "focused": key == focused,
            }
            for key, value in options.items()
        ]
        return data

    def _value(self, option, value, resolved):
        server = self._server
        if option.get("choices") and value not in [each["value"] for each in option["choices"]]:
            raise LookupError(f"{option['name']} does not offer {value!r}")
        if option["type"] == _ATTACHMENT:
            file = Attachment(server.new_id(), *value)
            group, found = "attachments", payloads.attachment(file, server.upload(file))
        elif option["type"] == _CHANNEL:
            group, found = "channels", payloads.channel(value, server.bot) | {"permissions": "0"}
            if found["type"] not in option.get("channel_types", [found["type"]]):
                raise LookupError(f"{option['name']} does not offer this kind of channel")
        elif option["type"] == _ROLE:
            guild = next(each for each in server.guilds if value in each.roles)
            group, found = "roles", payloads.role(guild, value)
        elif option["type"] == _USER:
            group, found = "users", payloads.user(value.user)
        else:
            return value
        resolved.setdefault(group, {})[found["id"]] = found
        return found["id"]


def _options(spec):
    return {option["name"]: option for option in spec.get("options", ())}
