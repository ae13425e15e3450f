"""Links to the table, browsers' sessions, and what an open table must notice."""

from collections.abc import Sequence
from typing import NamedTuple

from data import challenges, races
from data.engines import Transaction

_COLUMNS = "id, player, expires_at, name, server, channel, parent_channel"
_NOWHERE = "UPDATE sign_ins SET server = NULL, channel = NULL, parent_channel = NULL"


class Seat(NamedTuple):
    """Under what name, and where in Discord, the player asked for their link."""

    name: str
    server: int | None
    channel: int | None
    parent_channel: int | None


class SignIn(NamedTuple):
    id: int
    player: int
    expires_at: float
    seat: Seat


class Stamp(NamedTuple):
    """It differs whenever the table has something new to show. `rest` is only for comparing."""

    game: int | None
    version: int | None
    rest: tuple[object, ...]


async def add_link(
    tx: Transaction, player: int, secret_hash: str, expires_at: float, seat: Seat
) -> None:
    await tx.execute(
        """INSERT INTO sign_ins
               (player, secret_hash, expires_at, name, server, channel, parent_channel)
           VALUES ($1, $2, $3, $4, $5, $6, $7)""",
        *(player, secret_hash, expires_at, *seat),
    )


async def by_secret(tx: Transaction, secret_hash: str, *, opened: bool) -> SignIn | None:
    query = f"SELECT {_COLUMNS} FROM sign_ins WHERE secret_hash = $1 AND opened = $2"
    return await _one(tx, query, secret_hash, int(opened))


async def by_id(tx: Transaction, sign_in: int) -> SignIn | None:
    return await _one(tx, f"SELECT {_COLUMNS} FROM sign_ins WHERE id = $1", sign_in)


async def _one(tx: Transaction, query: str, *args: int | str) -> SignIn | None:
    row = await tx.one(query, *args)
    if row is None:
        return None
    return SignIn(row[0], row[1], row[2], Seat(*row[3:]))


async def open_link(tx: Transaction, link: int, secret_hash: str) -> bool:
    """Make the link a session with another secret. True for one caller only."""
    query = "UPDATE sign_ins SET opened = 1, secret_hash = $2 WHERE id = $1 AND opened = 0"
    return await tx.execute(query, link, secret_hash) == 1


async def delete_link(tx: Transaction, link: int) -> bool:
    """True for one caller only."""
    return await tx.execute("DELETE FROM sign_ins WHERE id = $1 AND opened = 0", link) == 1


async def renew(tx: Transaction, sign_in: int, expires_at: float) -> None:
    await tx.execute("UPDATE sign_ins SET expires_at = $2 WHERE id = $1", sign_in, expires_at)


async def set_seat(tx: Transaction, sign_in: int, seat: Seat) -> None:
    await tx.execute(
        """UPDATE sign_ins SET name = $2, server = $3, channel = $4, parent_channel = $5
           WHERE id = $1""",
        *(sign_in, *seat),
    )


async def keep_newest(tx: Transaction, player: int, most: int, *, opened: bool) -> None:
    await tx.execute(
        """DELETE FROM sign_ins WHERE player = $1 AND opened = $2 AND id NOT IN (
               SELECT id FROM sign_ins WHERE player = $1 AND opened = $2
               ORDER BY expires_at DESC, id DESC LIMIT $3)""",
        *(player, int(opened), most),
    )


async def delete(tx: Transaction, sign_in: int) -> None:
    await tx.execute("DELETE FROM sign_ins WHERE id = $1", sign_in)


async def delete_all(tx: Transaction, player: int) -> None:
    await tx.execute("DELETE FROM sign_ins WHERE player = $1", player)


async def delete_expired(tx: Transaction, now: float) -> None:
    await tx.execute("DELETE FROM sign_ins WHERE expires_at <= $1", now)


async def leave_server(tx: Transaction, server: int, player: int | None = None) -> None:
    """The sign-ins go on as if they were asked for in a DM: that player's, or everyone's."""
    if player is None:
        await tx.execute(f"{_NOWHERE} WHERE server = $1", server)
    else:
        await tx.execute(f"{_NOWHERE} WHERE player = $2 AND server = $1", server, player)


async def stamps(tx: Transaction, ids: Sequence[int], now: float, day: int) -> dict[int, Stamp]:
    """One that has ended or expired is left out. `day` is today's number."""
    listed = ", ".join(f"${number}" for number in range(3, len(ids) + 3))
    rows = await tx.all(
        f"""SELECT s.id, g.id, g.version, s.channel, p.preferences, a.helped, a.closes_at,
                a.closes_at <= $1,
                (SELECT revision FROM races WHERE id = a.race),
                (SELECT count(*) FROM attempts WHERE challenge = a.challenge),
                (SELECT count(*) FROM challengers
                    WHERE challenge = a.challenge AND status != 'playing'),
                (SELECT revision FROM periods
                    WHERE server = s.server AND days = 1 AND first_day = $2 AND a.day IS NOT NULL),
                (SELECT count(*) + max(race) FROM racers WHERE race =
                    (SELECT id FROM races WHERE channel = s.channel AND {races.IS_OPEN})),
                (SELECT max(id) FROM challenges WHERE invited = s.player AND {challenges.IS_OPEN}),
                (SELECT max(id) FROM challenges
                    WHERE channel = s.channel AND stage = 'offered' AND invited IS NULL)
            FROM sign_ins s JOIN players p ON p.id = s.player
            LEFT JOIN games g ON g.id = p.current_game LEFT JOIN attempts a ON a.id = g.attempt
            WHERE s.expires_at > $1 AND s.id IN ({listed})""",
        *(now, day, *ids),
    )
    # With the day, so that a table's Today turns at midnight.
    return {sign_in: Stamp(game, version, (*rest, day)) for sign_in, game, version, *rest in rows}


class Present(NamedTuple):
    player: int
    name: str
    # As stored, for `players.decode_preferences`.
    preferences: str
    # Of their current game.
    game: int | None
    version: int | None
    closes_at: float | None


async def set_instance(tx: Transaction, sign_in: int, instance: str) -> None:
    await tx.execute("UPDATE sign_ins SET instance = $2 WHERE id = $1", sign_in, instance)


async def set_watching(tx: Transaction, sign_in: int, player: int | None) -> None:
    await tx.execute("UPDATE sign_ins SET watching = $2 WHERE id = $1", sign_in, player)


async def watchers(tx: Transaction, instance: str) -> set[tuple[int, int]]:
    """Each player who is watching, with whom."""
    query = "SELECT player, watching FROM sign_ins WHERE instance = $1 AND watching IS NOT NULL"
    return {(row[0], row[1]) for row in await tx.all(query, instance)}


async def leave_instance(tx: Transaction, instance: str, player: int) -> None:
    query = "UPDATE sign_ins SET instance = NULL WHERE instance = $1 AND player = $2"
    await tx.execute(query, instance, player)


async def in_instance(tx: Transaction, instance: str) -> list[Present]:
    """Each player once."""
    rows = await tx.all(
        """SELECT s.player, s.name, p.preferences, g.id, g.version, a.closes_at
           FROM sign_ins s JOIN players p ON p.id = s.player
           LEFT JOIN games g ON g.id = p.current_game LEFT JOIN attempts a ON a.id = g.attempt
           WHERE s.instance = $1 ORDER BY s.name, s.player""",
        instance,
    )
    return list({row[0]: Present(*row) for row in rows}.values())
