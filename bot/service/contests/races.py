"""Races: the lobby, the start, how one goes on and ends, and keeping track of its message."""

from dataclasses import replace

from bot.service import dealing, saves
from bot.service.errors import RefusedError
from bot.service.play import games
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import is_open
from data import announcements, players, races
from data import games as stored_games
from data.announcements import Announcement, Event
from data.engines import Transaction
from data.races import Race, Racer, RaceStage
from data.records import Kind, Origin, Save, Status
from freecell.variants import Variant

FEWEST_RACERS, MOST_RACERS = 2, 20
# From its opening: joining and leaving do not keep a lobby open.
LOBBY_SECONDS = 15 * 60
IDLE_SECONDS = 15 * 60
# Once there is a winner, or all the others are out, an idle racer is not waited for so long.
STRAGGLER_SECONDS = 3 * 60
LONGEST_SECONDS = 2 * 60 * 60


def _visible(race: Race) -> Race:
    """In the order of the standings, and without the deal until the race is over."""
    number = race.deal if race.stage is RaceStage.FINISHED else None
    return replace(race, deal=number, racers=tuple(sorted(race.racers, key=standing)))


async def find(player: Player, race_id: int | None = None) -> Race | None:
    """That race if it belongs to this channel, or else the one that is open here."""
    player.server()
    await close_overdue(player.resources)
    async with player.database.read() as tx:
        race_id = race_id or await races.open_in(tx, player.channel or 0)
        race = await races.find(tx, race_id) if race_id else None
    return _visible(race) if race and race.channel == player.channel else None


async def by_id(resources: Resources, race_id: int) -> Race | None:
    async with resources.database.read() as tx:
        race = await races.find(tx, race_id)
    return race and _visible(race)


async def open_lobby(player: Player, variant: Variant, language: str) -> Race:
    """Or join the one that somebody else has opened meanwhile."""
    server, channel = player.server().id, player.channel or 0
    player.charge()
    number, par = await dealing.secret_deal(player, variant)
    async with player.database.write() as tx:
        await races.add(
            tx,
            server=server,
            channel=channel,
            language=language,
            variant=variant,
            deal=number,
            par=par,
            now=player.now,
        )
        race = await _join(tx, player, await races.open_in(tx, channel) or 0)
    return _visible(race)


async def join(player: Player, race_id: int) -> Race:
    async with player.database.write() as tx:
        return _visible(await _join(tx, player, race_id))


async def _join(tx: Transaction, player: Player, race_id: int) -> Race:
    race = await _locked(tx, race_id)
    if race.racer(player.id) or not is_under_way(race):
        return race
    if race.stage is RaceStage.RUNNING:
        raise RefusedError("race_started")
    if len(race.racers) >= MOST_RACERS:
        raise RefusedError("race_full", limit=MOST_RACERS)
    await players.lock(tx, player.id)
    latest = max((racer.joined_at + 1e-3 for racer in race.racers), default=0)
    racer = Racer(player.id, player.name, max(player.now, latest))
    return await with_racer(tx, race, racer, player.now)


async def leave(player: Player, race_id: int) -> Race:
    async with player.database.write() as tx:
        race = await _locked(tx, race_id)
        if is_under_way(race):
            _require_racer(race, player)
            if race.stage is RaceStage.RUNNING:
                raise RefusedError("race_resign")
            race = await without_racer(tx, race, player.id, player.now)
    return _visible(race)


async def start(player: Player, race_id: int) -> Race:
    """Deal to every racer at once. Starting twice deals once."""
    async with player.database.write() as tx:
        race, now = await _locked(tx, race_id), player.now
        if race.stage is not RaceStage.LOBBY:
            return _visible(race)
        _require_racer(race, player)
        if len(race.racers) < FEWEST_RACERS:
            raise RefusedError("race_alone")
        race = replace(race, stage=RaceStage.RUNNING, started_at=now, active_at=now)
        race = await store(tx, race, now)
        await announce(tx, race, Event.RACE_STARTED, now)
        closes_at = now + LONGEST_SECONDS
        origin = Origin(Kind.RACE, race.variant, race.deal, race=race.id, closes_at=closes_at)
        for racer in sorted(race.racers, key=lambda racer: racer.player):
            await _drop_out_elsewhere(tx, race, racer.player, now)
            await players.lock(tx, racer.player)
            save = await saves.enter_contest(tx, racer.player, None, origin, race.par, now)
            await note_progress(tx, save, now)
        race = await _locked(tx, race_id)
    await player.reload()
    return _visible(race)


async def enter(player: Player, race: Race) -> None:
    """Make the player's game of that race their current one."""
    if race.stage is RaceStage.LOBBY:
        raise RefusedError("race_not_started")
    kept = await games.in_slot(player, Kind.RACE.value)
    if kept is None or kept.origin.race != race.id:
        raise RefusedError("not_racing")
    await games.switch(player, [Kind.RACE.value])


async def _locked(tx: Transaction, race_id: int) -> Race:
    race = await races.locked(tx, race_id)
    if race is None:
        raise RefusedError("no_race_here")
    return race


def _require_racer(race: Race, player: Player) -> None:
    if race.racer(player.id) is None:
        raise RefusedError("not_racing")


async def _drop_out_elsewhere(tx: Transaction, starting: Race, player: int, now: float) -> None:
    """A player has one race game at a time."""
    for race_id in await races.open_for(tx, player):
        other = await races.locked(tx, race_id) if race_id != starting.id else None
        racer = other.racer(player) if other and other.stage is RaceStage.RUNNING else None
        if other and racer and racer.status is Status.PLAYING:
            await with_racer(tx, other, replace(racer, status=Status.RESIGNED), now)


async def withdraw(tx: Transaction, player: int, now: float) -> None:
    """Take a player out of the races under way. Those that are over stay as they ended."""
    for race_id in await races.open_for(tx, player):
        race = await races.locked(tx, race_id)
        if race and is_under_way(race):
            await without_racer(tx, race, player, now)


async def close_overdue(resources: Resources) -> None:
    now = resources.clock()
    async with resources.database.read() as tx:
        quiet = await races.open_unless_between(
            tx,
            now - STRAGGLER_SECONDS + 1,
            now + IDLE_SECONDS - 1,
            now - LONGEST_SECONDS,
        )
        found = [await races.find(tx, race_id) for race_id in quiet]
    for overdue in (race for race in found if race and is_overdue(race, now)):
        async with resources.database.write() as tx:
            race = await races.locked(tx, overdue.id)
            if race and is_overdue(race, now):
                await close(tx, race, now)


async def outdated(resources: Resources) -> list[Race]:
    """The races whose message no longer shows how they stand."""
    async with resources.database.read() as tx:
        found = [await races.find(tx, race_id) for race_id in await races.outdated(tx)]
    return [_visible(race) for race in found if race]


async def note_shown(resources: Resources, race: Race, message: int | None) -> int | None:
    """Record what the message shows, and return the race's earlier message if it had another."""
    async with resources.database.write() as tx:
        stored = await races.locked(tx, race.id)
        await races.set_message(tx, race.id, message, race.revision)
    return stored.message if stored and stored.message != message else None


async def note_refreshed(resources: Resources, race: Race, message: int | None) -> None:
    """Like `note_shown`, unless the race got another message meanwhile."""
    async with resources.database.write() as tx:
        stored = await races.locked(tx, race.id)
        if stored and stored.message == race.message:
            await races.set_message(tx, race.id, message, race.revision)


def is_under_way(race: Race) -> bool:
    return race.stage in {RaceStage.LOBBY, RaceStage.RUNNING}


def closing_time(race: Race) -> float:
    """Unless somebody moves before then."""
    if race.started_at is None:
        return race.active_at + LOBBY_SECONDS
    playing = sum(racer.status is Status.PLAYING for racer in race.racers)
    # A racer whose only rival has used `forget` is not a straggler.
    others_done = playing <= 1 < len(race.racers)
    idle = STRAGGLER_SECONDS if race.places_given or others_done else IDLE_SECONDS
    return min(race.active_at + idle, race.started_at + LONGEST_SECONDS)


def is_overdue(race: Race, now: float) -> bool:
    """A race from the far future was left by a clock that has been put right since."""
    return is_under_way(race) and not race.active_at - IDLE_SECONDS < now < closing_time(race)


def standing(racer: Racer) -> tuple[object, ...]:
    """Sorts the placed, then those who finished with help, then the rest by progress."""
    unplaced = racer.place is None
    finish = (racer.finished_at is None, racer.finished_at or 0)
    return unplaced, racer.place or 0, *finish, racer.status is Status.RESIGNED, -racer.cards_home


async def announce(tx: Transaction, race: Race, event: Event, now: float) -> None:
    await announcements.add(tx, Announcement(event, race.id, race.server, race.channel, now))


async def store(tx: Transaction, race: Race, now: float) -> Race:
    """Store the race as changed, and end it if nobody is left playing."""
    if not any(racer.status is Status.PLAYING for racer in race.racers):
        return await close(tx, race, now)
    race = replace(race, revision=race.revision + 1)
    await races.update(tx, race)
    return race


async def close(tx: Transaction, race: Race, now: float) -> Race:
    stage = RaceStage.CANCELLED if race.started_at is None else RaceStage.FINISHED
    closed = replace(race, stage=stage, revision=race.revision + 1)
    await races.update(tx, closed)
    await races.close_attempts(tx, race.id, min(now, closing_time(race)))
    return closed


async def with_racer(tx: Transaction, race: Race, racer: Racer, now: float) -> Race:
    """Add a racer, or replace their entry."""
    await races.store_racer(tx, race.id, racer)
    racers = {each.player: each for each in (*race.racers, racer)}
    return await store(tx, replace(race, racers=tuple(racers.values())), now)


async def without_racer(tx: Transaction, race: Race, player: int, now: float) -> Race:
    await races.delete_racer(tx, race.id, player)
    racers = tuple(racer for racer in race.racers if racer.player != player)
    return await store(tx, replace(race, racers=racers), now)


async def note_progress(tx: Transaction, save: Save, now: float) -> None:
    """A finish is final: undoing a won race game does not give the place back."""
    origin = save.origin
    if origin.kind is not Kind.RACE or origin.race is None or not is_open(origin, now):
        return
    race = await races.locked(tx, origin.race)
    racer = race.racer(save.owner) if race and race.stage is RaceStage.RUNNING else None
    if race is None or racer is None or racer.status is Status.WON:
        return
    racer = replace(
        racer, status=save.status, cards_home=save.position.cards_home, moves=save.moves
    )
    race = replace(race, active_at=now)
    if save.status is Status.WON:
        racer = replace(
            racer, finished_at=now, helped=(await stored_games.fetch(tx, save.id)).helped
        )
        if not racer.helped:
            race = replace(race, places_given=race.places_given + 1)
            racer = replace(racer, place=race.places_given)
        if racer.place == 1:
            await announce(tx, race, Event.RACE_WON, now)
    await with_racer(tx, race, racer, now)
