"""Races: the lobby, the start, how one goes on and ends, and keeping track of its message.

Each function that is given a race and a `Change` needs that race's lock.
"""

from dataclasses import replace

from bot.service import dealing, live, saves, servers
from bot.service.errors import RefusedError
from bot.service.events import AnnouncementAdded, Change, RaceChanged
from bot.service.player import Player
from bot.service.resources import Resources
from bot.service.visibility import is_open
from data import announcements, attempts, last_played, players, races, rivals
from data.announcements import Announcement, Occasion
from data.engines import Transaction
from data.live_messages import LiveKind, Subject
from data.races import Race, Racer, RaceStage
from data.records import Kind, Origin, Save, Status, Terms

FEWEST_RACERS, MOST_RACERS = 2, 20
# Counted from the lobby's opening, so joining and leaving do not keep it open.
LOBBY_SECONDS = 15 * 60
IDLE_SECONDS = 15 * 60
# Once there is a winner, or all the others are out, an idle racer is not waited for so long.
STRAGGLER_SECONDS = 3 * 60
LONGEST_SECONDS = 2 * 60 * 60


async def note_change(change: Change, save: Save, *, first_win: bool) -> None:
    """A finish is final: undoing a won race game does not give the place back."""
    still_open = is_open(save.origin, change.now)
    race = await races.locked(change.tx, save.origin.race or 0) if still_open else None
    racer = race.racer(save.owner) if race and race.stage is RaceStage.RUNNING else None
    if race is None or racer is None or racer.status is Status.WON:
        return
    if _is_overdue(race, change.now):
        await _close(change, race)
        return
    racer = replace(
        racer, status=save.status, cards_home=save.position.cards_home, moves=save.moves
    )
    race = replace(race, active_at=change.now)
    if first_win:
        racer = replace(racer, finished_at=change.now, helped=save.helped)
        if not racer.helped:
            race = replace(race, places_given=race.places_given + 1)
            racer = replace(racer, place=race.places_given)
        if racer.place == 1:
            await _announce(change, race, Occasion.RACE_WON)
    await _store_racer(change, race, racer)


async def find(player: Player, race_id: int | None = None) -> Race | None:
    """That race if it belongs to this channel, or else the one that is open here."""
    player.server()
    await close_overdue(player.resources)
    async with player.database.read() as tx:
        race_id = race_id or await races.open_in(tx, player.caller.channel or 0)
        race = await races.find(tx, race_id) if race_id else None
    return _visible(race) if race and race.channel == player.caller.channel else None


async def by_id(resources: Resources, race_id: int) -> Race | None:
    async with resources.database.read() as tx:
        race = await races.find(tx, race_id)
        winner = race and next((each for each in race.racers if each.place == 1), None)
        if race and winner:
            scores = {
                rival: each.reversed
                for rival, each in (await rivals.scores(tx, winner.player)).items()
            }
            racers = (replace(each, score=scores.get(each.player)) for each in race.racers)
            race = replace(race, racers=tuple(racers))
    return race and _visible(race)


async def open_lobby(player: Player, terms: Terms, language: str) -> Race:
    """If somebody else has opened one here meanwhile, the player joins that."""
    server, channel = player.server().id, player.caller.channel or 0
    servers.require_posting(player, channel)
    player.charge()
    number, par = await dealing.deal_on(player, terms)
    async with player.resources.change() as change:
        await races.add(
            change.tx,
            server=server,
            channel=channel,
            language=language,
            terms=terms,
            deal=number,
            par=par,
            now=change.now,
        )
        return await _join(change, player, await races.open_in(change.tx, channel) or 0)


async def join(player: Player, race_id: int) -> Race:
    async with player.resources.change() as change:
        return await _join(change, player, race_id)


async def _join(change: Change, player: Player, race_id: int) -> Race:
    race = await _locked(change.tx, race_id)
    if race.racer(player.id) or not _is_under_way(race):
        return _visible(race)
    if race.stage is RaceStage.RUNNING:
        raise RefusedError("race_started")
    if len(race.racers) >= MOST_RACERS:
        raise RefusedError("race_full", limit=MOST_RACERS)
    await players.lock(change.tx, player.id)
    latest = max((racer.joined_at + 1e-3 for racer in race.racers), default=0)
    racer = Racer(player.id, player.caller.name, max(change.now, latest))
    return _visible(await _store_racer(change, race, racer))


async def leave(player: Player, race_id: int) -> Race:
    async with player.resources.change() as change:
        race = await _locked(change.tx, race_id)
        if _is_under_way(race):
            _require_racer(race, player)
            if race.stage is RaceStage.RUNNING:
                raise RefusedError("race_resign")
            race = await _remove_racer(change, race, player.id)
    return _visible(race)


async def start(player: Player, race_id: int) -> Race:
    """Deal to every racer at once. Starting twice deals once."""
    async with player.resources.change() as change:
        tx = change.tx
        race, now = await _locked(tx, race_id), change.now
        if race.stage is not RaceStage.LOBBY:
            return _visible(race)
        _require_racer(race, player)
        if len(race.racers) < FEWEST_RACERS:
            raise RefusedError("race_alone")
        race = replace(race, stage=RaceStage.RUNNING, started_at=now, active_at=now)
        race = await _store(change, race)
        await _announce(change, race, Occasion.RACE_STARTED)
        for racer in sorted(race.racers, key=lambda racer: racer.player):
            save = await saves.game_in_contest(
                tx, racer.player, _origin(race), race.par, now, race.terms.autoplay
            )
            # Someone in the middle of another race stays at those cards, and has these too.
            if not await _is_in_another(tx, racer.player, race):
                await saves.make_current(tx, save, now)
                await players.set_unseen(tx, racer.player, unseen=True)
            await note_change(change, save, first_win=False)
        race = await _locked(tx, race_id)
    await player.reload()
    return _visible(race)


async def enter(player: Player, race_id: int) -> None:
    """Make the player's game of that race their current one."""
    async with player.database.read() as tx:
        race = await races.find(tx, race_id)
        found = race and await last_played.of_origin(tx, player.id, _origin(race))
    if not found:
        in_lobby = race and race.stage is RaceStage.LOBBY
        raise RefusedError("race_not_started" if in_lobby else "not_racing")
    await saves.go_to(player, found[0])


async def withdraw(change: Change, player: int) -> None:
    """Take a player out of the races under way. Those that are over stay as they ended."""
    for race_id in await races.open_for(change.tx, player):
        race = await races.locked(change.tx, race_id)
        if race and _is_under_way(race):
            await _remove_racer(change, race, player)


async def close_in_server(change: Change, server: int) -> None:
    for race_id in await races.open_in_server(change.tx, server):
        await _close(change, await _locked(change.tx, race_id))


async def close_overdue(resources: Resources) -> None:
    now = resources.clock()
    async with resources.database.read() as tx:
        quiet = await races.open_unless_between(
            tx, now - STRAGGLER_SECONDS + 1, now + IDLE_SECONDS - 1, now - LONGEST_SECONDS
        )
        found = [await races.find(tx, race_id) for race_id in quiet]
    for overdue in (race for race in found if race and _is_overdue(race, now)):
        async with resources.change() as change:
            race = await _locked(change.tx, overdue.id)
            if _is_overdue(race, now):
                await _close(change, race)


async def servers_racing(resources: Resources) -> list[int]:
    async with resources.database.read() as tx:
        return await races.servers_with_open(tx)


def _visible(race: Race) -> Race:
    """In the order of the standings, and without the deal until the race is over."""
    number = race.deal if race.stage is RaceStage.FINISHED else None
    return replace(race, deal=number, racers=tuple(sorted(race.racers, key=_standing)))


def _standing(racer: Racer) -> tuple[object, ...]:
    """Sorts the placed, then those who finished with help, then the rest by progress."""
    unplaced = racer.place is None
    finish = (racer.finished_at is None, racer.finished_at or 0)
    return unplaced, racer.place or 0, *finish, racer.status is Status.RESIGNED, -racer.cards_home


def _is_under_way(race: Race) -> bool:
    return race.stage in {RaceStage.LOBBY, RaceStage.RUNNING}


def closing_time(race: Race) -> float:
    """When the race ends unless somebody moves before then."""
    if race.started_at is None:
        return race.active_at + LOBBY_SECONDS
    playing = sum(racer.status is Status.PLAYING for racer in race.racers)
    # A racer whose only rival has used `forget` is not a straggler.
    others_done = playing <= 1 < len(race.racers)
    idle = STRAGGLER_SECONDS if race.places_given or others_done else IDLE_SECONDS
    return min(race.active_at + idle, race.started_at + LONGEST_SECONDS)


def _is_overdue(race: Race, now: float) -> bool:
    """A race dated far in the future is overdue too: the host's clock was wrong when it began."""
    return _is_under_way(race) and not race.active_at - IDLE_SECONDS < now < closing_time(race)


async def _locked(tx: Transaction, race_id: int) -> Race:
    race = await races.locked(tx, race_id)
    if race is None:
        raise RefusedError("no_race_here")
    return race


def _require_racer(race: Race, player: Player) -> None:
    if race.racer(player.id) is None:
        raise RefusedError("not_racing")


async def _is_in_another(tx: Transaction, player: int, starting: Race) -> bool:
    """Whether the player is still playing in a race that started earlier."""
    for race_id in await races.open_for(tx, player):
        other = await races.find(tx, race_id) if race_id != starting.id else None
        racer = other.racer(player) if other and other.stage is RaceStage.RUNNING else None
        if racer and racer.status is Status.PLAYING:
            return True
    return False


def _origin(race: Race) -> Origin:
    closes_at = (race.started_at or 0) + LONGEST_SECONDS
    return Origin(Kind.RACE, race.variant, race.deal, race=race.id, closes_at=closes_at)


async def _announce(change: Change, race: Race, occasion: Occasion) -> None:
    due = Announcement(occasion, race.id, race.server, race.channel, change.now)
    await announcements.add(change.tx, due)
    change.events.append(AnnouncementAdded())


async def _store_racer(change: Change, race: Race, racer: Racer) -> Race:
    """Add a racer, or replace their entry."""
    await races.store_racer(change.tx, race.id, racer)
    racers = {each.player: each for each in (*race.racers, racer)}
    return await _store(change, replace(race, racers=tuple(racers.values())))


async def _remove_racer(change: Change, race: Race, player: int) -> Race:
    await races.delete_racer(change.tx, race.id, player)
    racers = tuple(racer for racer in race.racers if racer.player != player)
    return await _store(change, replace(race, racers=racers))


async def _store(change: Change, race: Race) -> Race:
    """Store the race as changed, and end it if nobody is left playing."""
    if _is_under_way(race) and not any(each.status is Status.PLAYING for each in race.racers):
        return await _close(change, race)
    race = replace(race, revision=race.revision + 1)
    await races.update(change.tx, race)
    change.events.append(RaceChanged(race.id, race.stage))
    in_lobby = race.started_at is None
    await live.touch(change, [Subject(LiveKind.RACE, race.id)], answered=in_lobby)
    return race


async def _close(change: Change, race: Race) -> Race:
    await attempts.close(change.tx, "race", race.id, min(change.now, closing_time(race)))
    stage = RaceStage.CANCELLED if race.started_at is None else RaceStage.FINISHED
    return await _store(change, replace(race, stage=stage))
