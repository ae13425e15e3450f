"""Events: a manager's contest of a few deals, which members play when they like."""

from dataclasses import dataclass, replace

from bot.service import dealing, saves, servers
from bot.service.daily import dailies, event_standings, standings
from bot.service.daily.dailies import WinnersGame
from bot.service.daily.standings import Rank, Standing
from bot.service.errors import Name, RefusedError
from bot.service.events import Change, DeadlineAdded, LiveChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import is_open
from bot.service.workers.limits import REPLAY_COST
from data import attempts, events, live_messages, members, players
from data import servers as stored_servers
from data.engines import Transaction
from data.events import EventStage, ServerEvent
from data.live_messages import Live, LiveKind, Subject
from data.records import Kind, Origin, Save, Status, Terms

MOST_DEALS = 10
MOST_HOURS = 31 * 24
MOST_DAYS_AHEAD = 90
MOST_OPEN = 3
NAME_LENGTH = 40
# As many mentions as one message holds.
MOST_SIGN_UPS = 75


@dataclass(frozen=True, slots=True)
class Plan:
    terms: Terms
    deals: int
    hours: int
    by_time: bool
    # None for now.
    starts_at: float | None
    name: str


@dataclass(frozen=True, slots=True)
class Overview:
    """What anyone in its server may see of an event."""

    event: ServerEvent
    standings: list[Standing]
    signed_up: list[int]
    # The deals on which the winner's game may be watched.
    watchable: list[int]
    usernames: dict[int, str]


@dataclass(frozen=True, slots=True)
class OwnPart:
    """How one player stands in an event."""

    event: ServerEvent
    # The deal to play next, if any is neither won nor resigned.
    next: int | None
    standing: Standing | None = None
    rank: Rank | None = None


def check(manager: Player, plan: Plan) -> None:
    servers.managed_by(manager)
    if not 1 <= plan.deals <= MOST_DEALS:
        raise RefusedError("event_deals", most=MOST_DEALS)
    if not 1 <= plan.hours <= MOST_HOURS:
        raise RefusedError("event_length", days=MOST_HOURS // 24)
    if len(plan.name) > NAME_LENGTH:
        raise RefusedError("event_name", most=NAME_LENGTH)


async def create(manager: Player, plan: Plan, language: str) -> ServerEvent:
    check(manager, plan)
    server, channel = manager.server().id, manager.caller.channel or 0
    if plan.starts_at is not None and plan.starts_at < manager.now:
        raise RefusedError("event_past", start=f"<t:{plan.starts_at:.0f}:f>")
    if (plan.starts_at or 0) > manager.now + MOST_DAYS_AHEAD * 24 * 3600:
        raise RefusedError("event_far", days=MOST_DAYS_AHEAD)
    servers.require_posting(manager, channel)
    await advance_overdue(manager.resources)
    async with manager.database.read() as tx:
        await _require_room(tx, server, manager.now)
    manager.charge()
    deals: dict[int, int] = {}
    while len(deals) < plan.deals:
        deals.update([await dealing.deal_on(manager, plan.terms)])
    async with manager.resources.change() as change:
        await change.tx.lock("server", server)
        await _require_room(change.tx, server, change.now)
        start = plan.starts_at or change.now
        stage = EventStage.COMING if plan.starts_at else EventStage.RUNNING
        about = server, channel, language, plan.name, plan.terms, plan.deals, plan.by_time
        event = ServerEvent(0, *about, start, start + 3600 * plan.hours, stage)
        event = replace(event, id=await events.add(change.tx, event, [*deals.items()]))
        await _want(change, event, LiveKind.EVENT)
        change.events.append(DeadlineAdded())
    return event


async def _require_room(tx: Transaction, server: int, now: float) -> None:
    if sum(each.is_open for each in await events.of_server(tx, server, now)) >= MOST_OPEN:
        raise RefusedError("too_many_events", most=MOST_OPEN)


async def recent(player: Player) -> list[ServerEvent]:
    """The server's: those that are running, then those to come, and then the latest."""
    await advance_overdue(player.resources)
    async with player.database.read() as tx:
        since = player.now - event_standings.KEPT_UP_SECONDS
        found = await events.of_server(tx, player.server().id, since)
    running = [each for each in found[::-1] if each.stage is EventStage.RUNNING]
    coming = [each for each in found if each.stage is EventStage.COMING]
    over = [each for each in found if each.stage is EventStage.OVER]
    return [*running, *sorted(coming, key=lambda each: each.starts_at), *over]


async def meant(player: Player, event_id: int | None) -> ServerEvent:
    """That one, or else the one being played, or else the server's first.

    Outside a server, where secret boards go, it must be of a server that the player is in.
    """
    game, server = player.current_game, player.caller.server
    listed = await recent(player) if server else []
    in_hand = game.origin.event if game and game.open else None
    if event_id is None and server and in_hand not in {each.id for each in listed}:
        if not listed:
            raise RefusedError("no_event")
        return listed[0]
    if (event_id := event_id or in_hand) is None:
        raise RefusedError("servers_only")
    if not server:
        await advance_overdue(player.resources)
    async with player.database.read() as tx:
        event = await events.find(tx, event_id)
        theirs = [server] if server else await members.servers_of(tx, player.id)
    if event is None or event.server not in theirs:
        raise RefusedError("no_event")
    return event


async def to_play(player: Player, event_id: int | None) -> ServerEvent:
    """As `meant`, but an event that the player has finished gives way to one that they have not."""
    found = await meant(player, event_id)
    others = await recent(player) if event_id is None and player.caller.in_server else []
    async with player.database.read() as tx:
        for each in (found, *others):
            if each.stage is EventStage.RUNNING and await next_deal(tx, each, player.id):
                return each
    return found


async def to_come(player: Player, event_id: int | None) -> ServerEvent:
    """That one, or else the next to begin."""
    listed = [] if event_id else await recent(player)
    coming = (each for each in listed if each.stage is EventStage.COMING)
    return next(coming, None) or await meant(player, event_id)


async def overview(resources: Resources, event_id: int) -> Overview | None:
    async with resources.database.read(slow=True) as tx:
        if (event := await events.find(tx, event_id)) is None:
            return None
        ranked, watchable = await event_standings.read(tx, event), []
        known = {
            each.player: await members.find(tx, event.server, each.player) for each in ranked[:3]
        }
        if event.stage is EventStage.OVER and (winner := await _shown_winner(tx, event, ranked)):
            watchable = [
                number
                for number in range(1, event.deals + 1)
                if await events.games_as_long_as_win(tx, event.id, winner.player, number)
            ]
        usernames = {player: each.username for player, each in known.items() if each}
        return Overview(event, ranked, await events.sign_ups(tx, event.id), watchable, usernames)


async def _shown_winner(
    tx: Transaction, event: ServerEvent, ranked: list[Standing]
) -> Standing | None:
    winner = next((each for each in ranked if each.rank == 1), None)
    member = winner and await members.find(tx, event.server, winner.player)
    return winner if member and standings.is_public(member.preferences) else None


async def sign_up(player: Player, event: ServerEvent, *, wanted: bool) -> None:
    async with player.resources.change() as change:
        event = await _locked(change.tx, event.id)
        await players.lock(change.tx, player.id)
        if event.stage is not EventStage.COMING:
            raise RefusedError(f"event_{event.stage}", name=Name(event.name))
        others = set(await events.sign_ups(change.tx, event.id)) - {player.id}
        if wanted and len(others) >= MOST_SIGN_UPS:
            raise RefusedError("event_full", most=MOST_SIGN_UPS)
        await events.set_signed_up(change.tx, event.id, player.id, wanted=wanted)
        await event_standings.touch(change, event.id)


async def next_deal(tx: Transaction, event: ServerEvent, player: int) -> int | None:
    """One that is under way comes first, since its clock is running."""
    done = await events.progress(tx, event.id, player)
    playing = (number for number, status in done.items() if status is Status.PLAYING)
    undealt = (number for number in range(1, event.deals + 1) if number not in done)
    return min(playing, default=None) or min(undealt, default=None)


async def has_played_all(player: Player, event: ServerEvent) -> bool:
    async with player.database.read() as tx:
        return await next_deal(tx, event, player.id) is None


async def enter(player: Player, event: ServerEvent, number: int | None) -> None:
    """Make that deal, or the player's next, their current game."""
    async with player.database.write() as tx:
        event, now = await _locked(tx, event.id), player.now
        if event.stage is not EventStage.RUNNING or now >= event.ends_at:
            stage = EventStage.OVER if event.stage is EventStage.RUNNING else event.stage
            start = f"<t:{event.starts_at:.0f}:R>"
            raise RefusedError(f"event_{stage}", name=Name(event.name), start=start)
        if number is not None and not 1 <= number <= event.deals:
            raise RefusedError("no_such_event_deal", deals=event.deals)
        if (number := number or await next_deal(tx, event, player.id)) is None:
            raise RefusedError("event_played", name=Name(event.name))
        deal, par = await events.deal(tx, event.id, number)
        terms, closing = event.terms, event.ends_at
        origin = Origin(
            Kind.EVENT, terms.variant, deal, closes_at=closing, stage=number, event=event.id
        )
        save = await saves.game_in_contest(tx, player.id, origin, par, now, terms.autoplay)
        save = await saves.make_current(tx, save, now)
    await player.reload(save)


async def note_change(change: Change, save: Save, *, first_win: bool) -> None:
    """It needs the event's lock."""
    if not (is_open(save.origin, change.now) and (first_win or save.recorded == save.moves == 1)):
        return
    if event := await events.find(change.tx, save.origin.event or 0):
        # Another process, whose clock is a moment ahead, may have closed it.
        if event.stage is EventStage.OVER:
            await event_standings.settle(change.tx, event)
        await event_standings.touch(change, event.id)


async def part_of(player: Player, save: Save) -> OwnPart | None:
    """The standings are read only once the game is won, since a move waits for this."""
    async with player.database.read() as tx:
        if (event := await events.find(tx, save.origin.event or 0)) is None:
            return None
        still_open = is_open(save.origin, player.now)
        part = OwnPart(event, await next_deal(tx, event, player.id) if still_open else None)
        if save.result is None or save.status is not Status.WON:
            return part
        ranked = await event_standings.read(tx, event, player.id)
    own = next((each for each in ranked if each.player == player.id), None)
    rank = standings.rank_of(player.id, ranked)
    if rank and own and rank.passed and not _was_behind(event, save, own, ranked[1]):
        rank = rank._replace(passed=None)
    return replace(part, standing=own, rank=rank)


def _was_behind(event: ServerEvent, won: Save, own: Standing, other: Standing) -> bool:
    """Before that win, which must be the player's latest."""
    if won.result is None or won.result.won_at != own.won_at:
        return False
    if event.by_time:
        before = 1 - own.wins, own.seconds - won.result.seconds
        return not won.result.helped and before > (-other.wins, other.seconds)
    return own.points - standings.points(won.result) < other.points


async def watch(player: Player, event: ServerEvent, number: int, whose: int | None) -> WinnersGame:
    """The winner's game of one deal. A manager may name any member who is ranked."""
    if event.is_open:
        raise RefusedError("event_still_open", closing=f"<t:{event.ends_at:.0f}:R>")
    if whose:
        servers.managed_by(player)
    async with player.database.read(slow=True) as tx:
        named = await event_standings.entries(tx, event)
        if not whose and (
            first := await _shown_winner(tx, event, await event_standings.read(tx, event))
        ):
            whose = first.player
        name = standings.listed_names(named).get(whose or 0)
        games = await events.games_as_long_as_win(tx, event.id, whose or 0, number)
        save = await dailies.first_won(tx, games)
    if name is None or save is None:
        raise RefusedError("no_event_game")
    player.charge(REPLAY_COST)
    game = await player.history(save)
    player.end_turn()
    return WinnersGame(
        Standing(save.owner, name, moves=save.moves, par=save.par), save.origin, game, None
    )


async def end(manager: Player, event: ServerEvent) -> ServerEvent:
    """One that has not begun is cancelled."""
    servers.managed_by(manager)
    async with manager.resources.change() as change:
        event = await _locked(change.tx, event.id)
        if not event.is_open:
            raise RefusedError(f"event_{event.stage}", name=Name(event.name))
        return await _close(change, event)


async def move_here(manager: Player, event: ServerEvent) -> None:
    servers.managed_by(manager)
    servers.require_posting(manager, manager.caller.channel or 0)
    async with manager.resources.change() as change:
        await _move(change, await _locked(change.tx, event.id), manager.caller.channel or 0)


async def channel_deleted(resources: Resources, server: int, channel: int) -> None:
    """Its open events move to the daily's channel, if there is another."""
    async with resources.database.read() as tx:
        found = await events.of_server(tx, server, resources.clock())
        daily = (await stored_servers.load(tx, server)).daily_channel
    for event in found:
        if event.is_open and event.channel == channel and daily and daily != channel:
            async with resources.change() as change:
                await _move(change, await _locked(change.tx, event.id), daily)


async def _move(change: Change, event: ServerEvent, channel: int) -> None:
    event = replace(event, channel=channel)
    await events.update(change.tx, event)
    await _want(change, event, LiveKind.EVENT if event.is_open else LiveKind.EVENT_END)


async def close_in_server(change: Change, server: int) -> None:
    for event in await events.of_server(change.tx, server, change.now):
        if (event := await _locked(change.tx, event.id)).is_open:
            await _close(change, event)


async def advance_overdue(resources: Resources) -> float | None:
    """Start and close those whose time has come. Return when the next one's does."""
    async with resources.database.read() as tx:
        found = await events.still_open(tx)
    deadlines = []
    for event in found:
        now = (
            await _advance(resources, event.id) if _deadline(event) <= resources.clock() else event
        )
        deadlines += [_deadline(now)] if now.is_open else []
    return min(deadlines, default=None)


def _deadline(event: ServerEvent) -> float:
    return event.starts_at if event.stage is EventStage.COMING else event.ends_at


async def _advance(resources: Resources, event_id: int) -> ServerEvent:
    async with resources.change() as change:
        event = await _locked(change.tx, event_id)
        if event.is_open and event.ends_at <= change.now:
            return await _close(change, event)
        if event.stage is EventStage.COMING and event.starts_at <= change.now:
            event = replace(event, stage=EventStage.RUNNING)
            await events.update(change.tx, event)
            await event_standings.touch(change, event.id)
            await _want(change, event, LiveKind.EVENT_START)
        return event


async def _close(change: Change, event: ServerEvent) -> ServerEvent:
    stage = EventStage.OVER if event.starts_at <= change.now else EventStage.CANCELLED
    event = replace(event, stage=stage, ends_at=min(event.ends_at, change.now))
    await attempts.close(change.tx, "event", event.id, event.ends_at)
    await events.update(change.tx, event)
    await event_standings.touch(change, event.id)
    if stage is EventStage.OVER:
        await event_standings.settle(change.tx, event)
        await _want(change, event, LiveKind.EVENT_END)
    return event


async def _locked(tx: Transaction, event_id: int) -> ServerEvent:
    await tx.lock("event", event_id)
    if (event := await events.find(tx, event_id)) is None:
        raise RefusedError("no_event")
    return event


async def _want(change: Change, event: ServerEvent, kind: LiveKind) -> None:
    await live_messages.add(change.tx, Live(Subject(kind, event.id), event.channel, event.server))
    change.events.append(LiveChanged(at_once=True))
