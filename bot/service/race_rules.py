"""How a race goes on and ends. Each function that writes needs the race's lock."""

from dataclasses import replace

from bot.service.visibility import is_open
from data import announcements, games, races
from data.announcements import Announcement, Event
from data.engines import Transaction
from data.races import Race, Racer, RaceStage
from data.records import Kind, Save, Status

FEWEST_RACERS, MOST_RACERS = 2, 20
# From its opening: joining and leaving do not keep a lobby open.
LOBBY_SECONDS = 15 * 60
IDLE_SECONDS = 15 * 60
# Once there is a winner, or all the others are out, an idle racer is not waited for so long.
STRAGGLER_SECONDS = 3 * 60
LONGEST_SECONDS = 2 * 60 * 60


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
        racer = replace(racer, finished_at=now, helped=(await games.fetch(tx, save.id)).helped)
        if not racer.helped:
            race = replace(race, places_given=race.places_given + 1)
            racer = replace(racer, place=race.places_given)
        if racer.place == 1:
            await announce(tx, race, Event.RACE_WON, now)
    await with_racer(tx, race, racer, now)
