"""Knowing which messages in Discord show what, and which of them are out of date.

Whatever changes a subject touches it in the same write. Each later step is committed before the
next, so after a crash the stored row says what is left to do.
"""

from collections.abc import Iterable

from bot.service.events import Change, LiveChanged
from bot.service.resources import Resources
from data import live_messages, players
from data.live_messages import Live, LiveKind, Subject


async def touch(change: Change, subjects: Iterable[Subject], *, answered: bool = False) -> None:
    """`answered` says that the reply to the command will probably show the change by itself."""
    await live_messages.touch(change.tx, subjects)
    change.events.append(LiveChanged(at_once=not answered))


async def touch_boards(resources: Resources, whose: Iterable[int]) -> None:
    async with resources.database.write() as tx:
        await live_messages.touch(tx, (Subject(LiveKind.BOARD, each) for each in whose))


async def want(resources: Resources, wanted: Iterable[Live]) -> None:
    """Have each posted, once however often it is asked for."""
    async with resources.change() as change:
        for each in wanted:
            await live_messages.add(change.tx, each)
        change.events.append(LiveChanged(at_once=True))


async def due(resources: Resources) -> list[Live]:
    async with resources.database.read() as tx:
        return await live_messages.due(tx)


async def reread(resources: Resources, live: Live) -> Live | None:
    async with resources.database.read() as tx:
        return await live_messages.reread(tx, live)


async def advance(
    resources: Resources, before: Live, after: Live, *, touched: bool = False
) -> bool:
    """Record a step of sending. False if the row has moved on, through an answer or a process."""
    async with resources.change() as change:
        await change.tx.lock("live message", before.channel)
        stored = await live_messages.reread(change.tx, before)
        if stored is None or stored._replace(version=before.version) != before:
            return False
        await live_messages.store(change.tx, after, touched=touched)
        change.events += [LiveChanged(at_once=False)] * touched
    return True


async def post_anew(resources: Resources, live: Live) -> None:
    """In place of the message that it has."""
    stored = await reread(resources, live)
    if stored and await advance(resources, stored, stored._replace(shown=0)):
        resources.publish(LiveChanged(at_once=True))


async def note_answered(resources: Resources, answer: Live) -> int | None:
    """An answer to a command is now the subject's message. Return the one that it replaces."""
    kind, subject, _ = answer.subject
    async with resources.change() as change:
        tx = change.tx
        if kind is LiveKind.BOARD:
            await tx.lock("player", subject)
            await players.note_played(tx, subject, answer.server, answer.channel, change.now)
        await tx.lock("live message", answer.channel)
        await live_messages.add(tx, answer)
        if (stored := await live_messages.reread(tx, answer)) is None:
            return None
        # Others may have changed the subject since the answer was drawn, so it is drawn once more.
        if is_shared := kind is not LiveKind.BOARD:
            change.events.append(LiveChanged(at_once=False))
        await live_messages.store(tx, answer._replace(shown=stored.version), touched=is_shared)
    return stored.message if stored.message != answer.message else None
