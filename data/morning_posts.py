"""Which servers have had their morning post, and the latest one's message."""

from typing import NamedTuple

from data.engines import Transaction


class PostDue(NamedTuple):
    server: int
    channel: int
    # The days of the last few posts, oldest first.
    posted: tuple[str, ...]
    minute: int = 0
    zone: str = "UTC"
    # Whether the server has been told that the bot cannot post in that channel.
    warned: bool = False


class Outdated(NamedTuple):
    post: PostDue
    day: str
    message: int
    rulings: int


async def missing(tx: Transaction, day: str) -> list[PostDue]:
    rows = await tx.all(
        """SELECT id, daily_channel, coalesce(daily_posted, ''), post_minute, post_zone, warned
           FROM servers WHERE daily_channel IS NOT NULL AND coalesce(daily_posted, '') NOT LIKE $1
           ORDER BY id""",
        f"%{day}%",
    )
    return [
        PostDue(server, channel, tuple(posted.split()), minute, zone, bool(warned))
        for server, channel, posted, minute, zone, warned in rows
    ]


async def swap_posted(
    tx: Transaction, server: int, before: tuple[str, ...], after: tuple[str, ...]
) -> bool:
    """True for one caller, however many processes ask."""
    query = "UPDATE servers SET daily_posted = $3 WHERE id = $1 AND coalesce(daily_posted, '') = $2"
    return await tx.execute(query, server, " ".join(before), " ".join(after)) == 1


async def note_sent(tx: Transaction, post: PostDue, day: str, message: int) -> None:
    await tx.execute(
        """INSERT INTO morning_posts SELECT id, $2, $3, $4, 0 FROM servers WHERE id = $1
           ON CONFLICT (server) DO UPDATE SET day = excluded.day, channel = excluded.channel,
               message = excluded.message, outdated = 0""",
        *(post.server, day, post.channel, message),
    )


async def note_ruling(tx: Transaction, server: int) -> None:
    await tx.execute("UPDATE morning_posts SET outdated = outdated + 1 WHERE server = $1", server)


async def outdated(tx: Transaction) -> list[Outdated]:
    rows = await tx.all(
        """SELECT server, channel, coalesce(daily_posted, ''), day, message, outdated
           FROM morning_posts JOIN servers ON id = server WHERE outdated > 0"""
    )
    return [
        Outdated(PostDue(server, channel, tuple(posted.split())), *rest)
        for server, channel, posted, *rest in rows
    ]


async def note_rewritten(tx: Transaction, shown: Outdated) -> None:
    """A ruling that came meanwhile leaves it outdated."""
    query = "UPDATE morning_posts SET outdated = 0 WHERE server = $1 AND outdated = $2"
    await tx.execute(query, shown.post.server, shown.rulings)
