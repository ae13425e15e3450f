"""Activities: their instances, and the codes and tokens by which a page's user is known."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field

from tests.loopback import payloads
from tests.loopback.errors import ApiError, Code


@dataclass
class Activities:
    """`tokens` maps each access token that was given out to its user."""

    portal: Callable
    client_secret: str = "loopback-client-secret"
    enabled: bool = False
    verified: bool = True
    # By instance, its channel and its users.
    instances: dict = field(default_factory=dict)
    codes: dict = field(default_factory=dict)
    tokens: dict = field(default_factory=dict)

    def opens_for(self, user, channel):
        """An application that is not verified is for its team, in servers of under 25 members."""
        guild, team = channel.guild, self.portal().team
        small = guild is None or guild.member_count < 25
        permitted = guild is None or user.uses_activities
        return self.enabled and permitted and (self.verified or (user in team and small))

    def join(self, channel, user):
        """The id of the channel's instance, which the user is then in."""
        instance = f"i-{channel.id}-{'gc' if channel.guild else 'pc'}"
        self.instances.setdefault(instance, (channel, set()))[1].add(user)
        return instance

    def leave(self, instance, user):
        self.instances[instance][1].remove(user)

    def authorize(self, user):
        """What Discord's client gives the page."""
        if not self.portal().redirects:
            return {"error": 'OAuth2 Error: invalid_request: Missing "redirect_uri" in request.'}
        code = secrets.token_urlsafe(22)
        self.codes[code] = user
        return code


def exchange_code(world, body):
    """It takes a form, and no JSON."""
    form, activities = body.form, world.activities
    given = form.get("client_id"), form.get("client_secret")
    if given != (str(world.bot.id), activities.client_secret):
        raise ApiError(Code.UNAUTHORIZED, "invalid_client")
    if form.get("grant_type") != "authorization_code" or form.get("code") not in activities.codes:
        raise ApiError(Code.INVALID_GRANT)
    token = secrets.token_urlsafe(22)
    activities.tokens[token] = activities.codes.pop(form["code"])
    return {
        "access_token": token,
        "token_type": "Bearer",
        "expires_in": 604800,
        "scope": "identify",
    }


def bearer(world, authorization):
    if (user := world.activities.tokens.get(authorization.removeprefix("Bearer "))) is None:
        raise ApiError(Code.UNAUTHORIZED)
    return payloads.user(user)


def get_instance(world, body, instance):
    channel, users = world.activities.instances.get(instance, (None, ()))
    if not users:
        raise ApiError(Code.UNKNOWN_INSTANCE)
    location = {"id": instance, "kind": instance[-2:], "channel_id": str(channel.id)}
    location |= {"guild_id": str(channel.guild.id)} if channel.guild else {}
    return {
        "application_id": str(world.bot.id),
        "instance_id": instance,
        "launch_id": "1",
        "location": location,
        "users": [str(user.id) for user in users],
    }


ROUTES = (
    (r"POST /oauth2/token", exchange_code),
    (r"GET /applications/\d+/activity-instances/([^/]+)", get_instance),
)
