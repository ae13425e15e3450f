"""A link that works once is exchanged for a browser's session. Only hashes are stored."""

import hashlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass

from bot.service.caller import Caller
from bot.service.daily import memberships
from bot.service.days import day_of, number_of
from bot.service.errors import RefusedError
from bot.service.events import PlayerChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.session import Action, Audience, Done, Refused, Session
from data import players, sign_ins
from data.sign_ins import Seat, SignIn, Stamp

LINK_SECONDS = 10 * 60
_DAY_SECONDS = 24 * 60 * 60
# Counted from the last visit.
SESSION_SECONDS = 90 * _DAY_SECONDS
MOST_LINKS = MOST_SESSIONS = 10
_SECRET_BYTES = 24
_STAMPS_AT_ONCE = 250


@dataclass(frozen=True, slots=True)
class Admitted:
    sign_in: SignIn
    # The secret of a session that has just begun.
    new_session: str | None = None
    # Whether a link was of no use, and the browser got in by its session.
    link_refused: bool = False


async def new_link(player: Player) -> str:
    """The address that signs the player in. Its fragment never reaches a server's log."""
    address = player.resources.table_address
    if address is None:
        raise RefusedError("no_table_here" if player.caller.in_terminal else "no_table")
    return f"{address}#{await _new_secret(player)}"


async def _new_secret(player: Player) -> str:
    caller = player.caller
    player.charge()
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    seat = Seat(caller.name, caller.server, caller.channel, caller.parent_channel)
    async with player.database.write() as tx:
        await players.lock(tx, player.id)
        await sign_ins.delete_expired(tx, player.now)
        await sign_ins.add_link(tx, player.id, _hashed(secret), player.now + LINK_SECONDS, seat)
        await sign_ins.keep_newest(tx, player.id, MOST_LINKS, opened=False)
    await memberships.note_presence(player)
    return secret


async def admit_known(resources: Resources, caller: Caller, secret: str | None) -> Admitted:
    """Let in someone whom Discord has vouched for, as if they had asked for a link there.

    The browser keeps its session if that is theirs. Another account's is replaced.
    """
    outcome = await Session(resources, caller).run(Action(_new_secret, audience=Audience.ASKER))
    if not isinstance(outcome, Done):
        raise RefusedError(outcome.error.code if isinstance(outcome, Refused) else "busy")
    session = await _find(resources, secret, opened=True)
    own = session is not None and session.player == caller.id
    return await admit(resources, outcome.value, secret if own else None)


async def admit(resources: Resources, link_secret: str | None, secret: str | None) -> Admitted:
    """Let a browser in by a link, by its session's secret, or both. Raises RefusedError."""
    link = await _find(resources, link_secret, opened=False)
    session = await _find(resources, secret, opened=True)
    if link and session and link.player != session.player:
        # Otherwise a link from a stranger could make a player's moves land in the stranger's game.
        raise RefusedError("other_player")
    if link and (admitted := await _spend(resources, link, session)):
        return admitted
    if session is None:
        raise RefusedError("link_unknown" if link_secret else "signed_out")
    expiry = resources.clock() + SESSION_SECONDS
    if expiry - session.expires_at > _DAY_SECONDS:
        async with resources.database.write() as tx:
            await sign_ins.renew(tx, session.id, expiry)
    return Admitted(session, link_refused=link_secret is not None)


async def _find(resources: Resources, secret: str | None, *, opened: bool) -> SignIn | None:
    if secret is None:
        return None
    async with resources.database.read() as tx:
        found = await sign_ins.by_secret(tx, _hashed(secret), opened=opened)
    return found if found and resources.clock() < found.expires_at else None


async def _spend(resources: Resources, link: SignIn, session: SignIn | None) -> Admitted | None:
    """None if another browser was first. A browser that has a session keeps it."""
    expiry, secret = resources.clock() + SESSION_SECONDS, secrets.token_urlsafe(_SECRET_BYTES)
    async with resources.database.write() as tx:
        await tx.lock("player", link.player)
        if session and await sign_ins.delete_link(tx, link.id):
            await sign_ins.set_seat(tx, session.id, link.seat)
            admitted = Admitted(session._replace(seat=link.seat))
        elif not session and await sign_ins.open_link(tx, link.id, _hashed(secret)):
            admitted = Admitted(link, secret)
        else:
            return None
        await sign_ins.renew(tx, admitted.sign_in.id, expiry)
        await sign_ins.keep_newest(tx, link.player, MOST_SESSIONS, opened=True)
    return admitted


def caller_for(sign_in: SignIn, browser_locale: str, instance: str | None = None) -> Caller:
    """The browser's language counts only for a player whose Discord has never shown one."""
    name, server, channel, parent = sign_in.seat
    return Caller(
        sign_in.player,
        name,
        local_locale=browser_locale,
        server=server,
        channel=channel,
        parent_channel=parent,
        at_table=True,
        instance=instance,
    )


async def reread(resources: Resources, sign_in: int) -> SignIn | None:
    """None once it has ended."""
    async with resources.database.read() as tx:
        return await sign_ins.by_id(tx, sign_in)


async def stamps(resources: Resources, ids: Sequence[int]) -> dict[int, Stamp]:
    """Those that have ended are left out. A long list is a slow read, and holds up no move."""
    now = resources.clock()
    found: dict[int, Stamp] = {}
    async with resources.database.read(slow=len(ids) > 1) as tx:
        for first in range(0, len(ids), _STAMPS_AT_ONCE):
            some = ids[first : first + _STAMPS_AT_ONCE]
            found |= await sign_ins.stamps(tx, some, now, number_of(day_of(now)))
    return found


async def end(resources: Resources, sign_in: SignIn) -> None:
    async with resources.change() as change:
        await sign_ins.delete(change.tx, sign_in.id)
        change.events.append(PlayerChanged(sign_in.player))


async def end_all(player: Player) -> None:
    """Every session and every link that is not yet opened."""
    async with player.resources.change() as change:
        await change.tx.lock("player", player.id)
        await sign_ins.delete_all(change.tx, player.id)
        change.events.append(PlayerChanged(player.id))


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
